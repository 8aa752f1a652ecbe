/* A segment can lie between two pieces and overlap neither. It is in the solid all the same where
   there is solid on both its sides. */
#ifndef SC_SEAM_H
#define SC_SEAM_H

#include "collide.h"

/* Casts a ray at whatever is solid. */
typedef bool sc_caster(const void *solid, sc_vec from, sc_vec path, sc_hit *hit);

/* The first moment at which a segment of `shape`, moving lengthwise, runs into a seam or a joint.
   Segments that never come within `bounds` are passed over. */
bool sc_seam_sweep(const sc_shape *shape, sc_vec path, sc_box bounds, sc_caster *cast,
                   const void *solid, sc_hit *hit);

/* Whether a segment of `shape`, within `bounds`, lies in a seam. */
bool sc_seam_holds(const sc_shape *shape, sc_box bounds, sc_caster *cast, const void *solid);

/* The margin for a search for overlaps: a segment must see the pixels on both sides of a seam. */
static inline double sc_overlap_margin(const sc_shape *a, const sc_shape *b) {
    return a->has_segments || b->has_segments ? SC_EPSILON : 0;
}

/* For the segments of either shape, and the seams of the other. */
bool sc_lies_in_seam(const sc_shape *a, const sc_shape *b, sc_vec offset);
bool sc_runs_into_seam(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path,
                       sc_hit *hit);

#endif
