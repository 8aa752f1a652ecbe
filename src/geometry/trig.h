/* Sine and cosine that give the same bits everywhere, as a C library's need not. */
#ifndef SC_TRIG_H
#define SC_TRIG_H

#include "vec.h"

#define SC_PI 3.14159265358979323846

/* (cos, sin) of an angle within SC_MAX_COORDINATE. Exact within 1e-9 of a quarter turn. */
sc_vec sc_direction(double angle);

#endif
