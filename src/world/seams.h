/* The seams between separate bodies, into which a segment would fit without overlapping any. */
#ifndef SC_SEAMS_H
#define SC_SEAMS_H

#include "obstacle.h"

/* The bodies are those of world->found that block `body`, and that `shape` is not in already. */
typedef struct sc_seams {
    const sc_body *body;
    const sc_shape *shape;
    sc_vec at;
} sc_seams;

/* Whether a segment of the shape lies in one. */
bool sc_seams_hold(const sc_seams *seams);
/* Replaces the block, and the slot of what made it, if the shape runs into a seam before that.
   One that starts in a seam is free to move along it. */
void sc_seams_sweep(const sc_seams *seams, sc_vec path, sc_block *block, uint32_t *slot);

#endif
