/* How far apart two shapes are. As in collide.h all is in a's frame, where b is shifted by
   `offset`. The hit's t is the distance, its point is on b, and its normal is zero in an overlap.
   Both calls are false when the distance is more than `limit`, or a shape is empty. */
#ifndef SC_DISTANCE_H
#define SC_DISTANCE_H

#include "collide.h"

bool sc_distance(const sc_shape *a, const sc_shape *b, sc_vec offset, double limit, sc_hit *hit);
/* From the origin. */
bool sc_point_distance(const sc_shape *b, sc_vec offset, double limit, sc_hit *hit);

/* How far it is cheap to look around in a shape, whatever it holds. HUGE_VAL for a figure. */
double sc_cheap_distance(const sc_shape *shape);

#endif
