/* Separate bodies laid edge to edge make one surface. A segment would fit into the seams between
   them without overlapping any, and a mask's slope would tilt at its edge. */
#ifndef SC_SEAMS_H
#define SC_SEAMS_H

#include "obstacle.h"

/* The bodies that block `body`, as seen by its shape, or another, at a place. */
typedef struct sc_seams {
    const sc_body *body;
    const sc_shape *shape;
    sc_vec at;
    /* In an advance only bodies without mass make a surface, each where it is at `time`. */
    bool is_advancing;
    double time;
} sc_seams;

static inline sc_seams sc_seams_at(const sc_body *body, const sc_shape *shape, sc_vec at) {
    return (sc_seams){.body = body, .shape = shape, .at = at};
}

/* Whether a body is part of that surface. */
static inline bool sc_seams_include(const sc_seams *seams, const sc_body *other) {
    return (!seams->is_advancing || other->settings.mass == 0) &&
           sc_can_interact(seams->body, other) && sc_is_blocked_by(seams->body, other);
}

/* These two look at the bodies in world->found that the shape is not in already. */

/* Whether a segment of the shape lies in a seam. */
bool sc_seams_hold(sc_seams seams);
/* Replaces the block, and the slot of what made it, if the shape runs into a seam before that.
   One that starts in a seam is free to move along it. */
bool sc_seams_sweep(sc_seams seams, sc_vec path, sc_block *block, uint32_t *slot);

/* Whether the slope at a touch on a mask depends on what lies beyond that mask. */
bool sc_touch_is_near_edge(const sc_touch *touch);
/* The slope of a mask around a touch, unless it faces away from `exact`. Near the mask's edge this
   replaces world->found. */
bool sc_touch_smoothed(sc_seams seams, const sc_touch *touch, sc_vec exact, sc_vec *normal);

#endif
