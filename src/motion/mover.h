/* One move of one body, leg by leg. Nothing in the world changes until it is finished, so a move
   that fails has changed nothing. */
#ifndef SC_MOVER_H
#define SC_MOVER_H

#include "obstacle.h"

typedef struct sc_mover {
    sc_world *world;
    sc_body *body;
    const sc_shape *shape;
    sc_vec at;
    bool descends;   /* whether the move as a whole comes down, so that one-way surfaces count */
    bool walks;      /* whether it is a walk, and no jump */
    sc_box searched; /* world->found holds all that matters to it in here */
    /* world->touches and the cones are those of `felt_at`. */
    bool has_felt;
    sc_vec felt_at;
    sc_cones cones;
    uint32_t first_unhit; /* no slot from this one on is among the hits */
    sc_status status;
} sc_mover;

typedef struct sc_stop {
    sc_block block;
    uint32_t slot;
} sc_stop;

void sc_mover_begin(sc_mover *mover, sc_body *body);
/* Fills world->found with the bodies that block it or are wanted, near a path. */
void sc_mover_search(sc_mover *mover, sc_vec from, sc_vec path);
/* What would stop it first. This changes nothing. */
bool sc_mover_probe(sc_mover *mover, sc_vec from, sc_vec path, sc_stop *stop);
/* Where a probed path ends. */
sc_vec sc_mover_end_of(const sc_mover *mover, sc_vec from, sc_vec path, const sc_stop *stop);
/* Goes there, noting for hooks what it passes through on the way. */
void sc_mover_travel(sc_mover *mover, sc_vec path, const sc_stop *stop);
/* Gathers what it touches at a place, unless it just did. */
void sc_mover_feel(sc_mover *mover, sc_vec at);
/* Feels, and makes sure that what stopped it is among what blocks `heading`. */
void sc_mover_feel_stop(sc_mover *mover, sc_vec heading, const sc_stop *stop);
/* Lists a hit, unless the same body and tile are listed from hit number `since` on. The point is
   in the mover's frame. */
void sc_mover_add_hit(sc_mover *mover, uint32_t slot, sc_hit hit, size_t since);
/* Notes a pair for hooks, if they want it. */
void sc_mover_add_meeting(sc_mover *mover, const sc_pair_hit *meeting);
/* Whether a touch blocks a heading with a face that is not buried, and that face. */
bool sc_mover_is_stopped_by(const sc_mover *mover, const sc_touch *touch, sc_vec heading,
                            sc_vec *normal);
/* sc_touch_smoothed, for a touch that it felt last. */
bool sc_mover_smoothed(const sc_mover *mover, const sc_touch *touch, sc_vec exact, sc_vec *normal);
bool sc_mover_is_floor(const sc_mover *mover, sc_vec normal);
/* Applies the move, and works out what the body now stands on or against. */
sc_status sc_mover_finish(sc_mover *mover);

/* Orders by time, then by age, then by row and column. */
int sc_compare_pair_hits(const void *first, const void *second);

#endif
