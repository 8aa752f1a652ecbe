/* Where a body is during an advance. Times are in seconds from the start of the step, and each
   body has a clock of its own, so that an impact moves only the bodies that take part in it. */
#ifndef SC_TRAJECTORY_H
#define SC_TRAJECTORY_H

#include "mover.h"

/* A held body keeps its velocity, but stands still and immovable for the rest of the step. */
static inline bool sc_is_held(const sc_body *body) {
    return body->impacts >= SC_MAX_IMPACTS;
}

static inline sc_vec sc_trajectory_velocity(const sc_body *body) {
    return sc_is_held(body) ? sc_v(0, 0) : body->velocity;
}

static inline sc_vec sc_trajectory_heading(const sc_body *mover, const sc_body *other) {
    return sc_sub(sc_trajectory_velocity(mover), sc_trajectory_velocity(other));
}

static inline sc_vec sc_trajectory_position(const sc_body *body, double time) {
    return sc_along(body->position, sc_trajectory_velocity(body), time - body->clock);
}

static inline sc_vec sc_within_range(sc_vec v) {
    return sc_v(sc_clamp(v.x, -SC_MAX_COORDINATE, SC_MAX_COORDINATE),
                sc_clamp(v.y, -SC_MAX_COORDINATE, SC_MAX_COORDINATE));
}

static inline void sc_trajectory_carry(sc_body *body, double time) {
    body->position = sc_within_range(sc_trajectory_position(body, time));
    body->clock = time;
}

/* Begins a move of `body` at a time of the step, along a path that is relative to its candidates.
   The caller adds those. */
static inline void sc_trajectory_begin(sc_mover *mover, sc_body *body, double time, sc_vec path) {
    sc_mover_begin(mover, body, &(sc_move){.path = path, .response = SC_BOUNCE});
    mover->at = sc_trajectory_position(body, time);
    mover->has_fixed_candidates = true;
}

#endif
