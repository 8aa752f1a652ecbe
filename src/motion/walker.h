/* The state of one walk, which walk.c and climb.c share. */
#ifndef SC_WALKER_H
#define SC_WALKER_H

#include "mover.h"

/* How far it goes onto a step, or past a crest, before it looks for the ground again. */
#define SC_FOOTHOLD 0.25

typedef struct sc_walker {
    sc_mover *mover;
    sc_vec asked, rest; /* of the way, in the upright frame */
    double step_height;
    double steepest;        /* the tangent of max_slope */
    double face_reach;      /* how far sideways the floor that it follows goes on */
    bool follows;           /* whether `rest` runs along the ground, rather than as asked */
    bool is_grounded;       /* whether it has been on the ground in this walk, unless it rises */
    bool has_slid;          /* whether a wall has turned some of its vertical part sideways */
    double lowest;          /* how far down it then follows the ground */
    bool has_crossed_tread; /* of a pixel cliff */
    int grain;              /* of the last mask that it stood on */
} sc_walker;

static inline sc_vec sc_walker_in_world(const sc_walker *w, sc_vec v) {
    return sc_from_upright(w->mover->up, v);
}

static inline sc_vec sc_walker_upright(const sc_walker *w, sc_vec v) {
    return sc_to_upright(w->mover->up, v);
}

/* From where the walk began. */
static inline sc_vec sc_walker_progress(const sc_walker *w, sc_vec at) {
    return sc_walker_upright(w, sc_sub(at, w->mover->body->position));
}

static inline bool sc_is_floor_face(const sc_walker *w, sc_vec normal) {
    return sc_is_within_slope(w->mover->body, normal, w->mover->up, 0);
}

static inline void sc_become_grounded(sc_walker *w) {
    if (w->is_grounded || w->asked.y < 0) return;
    w->is_grounded = true;
    w->lowest =
        sc_walker_progress(w, w->mover->at).y + fabs(w->rest.x) * w->steepest + w->step_height;
}

/* Takes it onto the step that blocks the rest of the way. Else false, with nothing moved. */
bool sc_climb(sc_walker *w);

#endif
