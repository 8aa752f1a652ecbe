/* One impact during an advance: which way its surface faces, and the velocities after it. */
#ifndef SC_BOUNCE_H
#define SC_BOUNCE_H

#include "world.h"

/* Carries the mover to the time `hit->t` and bounces it; the other too, if `both`. The foreseen
   normal is replaced by the one that acted. False when memory runs out. */
bool sc_bounce(sc_body *mover, sc_body *other, bool both, sc_hit *hit);

#endif
