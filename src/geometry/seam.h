/* A segment can lie between two pieces and overlap neither. It is in the solid all the same where
   there is solid on both its sides. */
#ifndef SC_SEAM_H
#define SC_SEAM_H

#include "collide.h"

/* Shapes that count as one solid, in the frame of what moves among them. To carry more, make this
   the first member of a larger struct. */
typedef struct sc_solids sc_solids;
struct sc_solids {
    uint32_t count;
    /* False for a place in the list that holds nothing solid. */
    bool (*get)(const sc_solids *solids, uint32_t i, sc_shape *shape, sc_vec *offset);
    const sc_shape *intruder; /* if set, the shapes that it is in already do not count */
};

/* Kept apart from `get`, since it is slow and few shapes get this far. */
static inline bool sc_solid_counts(const sc_solids *solids, const sc_shape *shape, sc_vec offset) {
    return !solids->intruder || !sc_deeper_than(solids->intruder, shape, offset, SC_SKIN);
}

typedef struct sc_lone_solid {
    sc_solids solids;
    const sc_shape *shape;
    sc_vec offset;
} sc_lone_solid;

sc_lone_solid sc_solid_of(const sc_shape *shape, sc_vec offset);

/* Replaces `hit`, whose t may be above 1, if a segment of `shape` runs into a seam or a joint
   before it. Segments that never come within `bounds` are passed over. */
bool sc_seam_sweep(const sc_shape *shape, sc_vec path, sc_box bounds, const sc_solids *solids,
                   sc_hit *hit);

/* Finds a stretch, longer than `length`, of a segment of `shape` that lies in a seam when the shape
   is at `at`. Its ends are in the shape's own frame. */
bool sc_seam_holds(const sc_shape *shape, sc_vec at, const sc_solids *solids, double length,
                   sc_vec ends[2]);

/* The margin for a search for overlaps: a segment must see the pixels on both sides of a seam. */
static inline double sc_overlap_margin(const sc_shape *a, const sc_shape *b) {
    return a->has_segments || b->has_segments ? SC_EPSILON : 0;
}

/* For the segments of either shape, and the seams of the other. The second treats `hit` as
   sc_seam_sweep does. */
bool sc_lies_in_seam(const sc_shape *a, const sc_shape *b, sc_vec offset);
bool sc_runs_into_seam(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path,
                       sc_hit *hit);

#endif
