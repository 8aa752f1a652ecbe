/* The velocity that a body's contacts leave it. */
#ifndef SC_HALF_PLANES_H
#define SC_HALF_PLANES_H

#include "../geometry/vec.h"

/* The velocities that have at least `least` along a normal. */
typedef struct sc_half_plane {
    sc_vec normal;
    double least;
} sc_half_plane;

/* The nearest to `wish` that misses none by more than `slack`. False when there is none. */
bool sc_nearest_in_half_planes(const sc_half_plane *planes, size_t count, sc_vec wish, double slack,
                               sc_vec *nearest);

#endif
