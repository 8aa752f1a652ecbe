/* Where a body is during an advance. Times are in seconds from the start of the step, and each
   body has a clock of its own, so that an impact moves only the bodies that take part in it.
   An attached body goes by the velocity and the clock of its root. */
#ifndef SC_TRAJECTORY_H
#define SC_TRAJECTORY_H

#include "../world/tree.h"
#include "mover.h"

/* The count of impacts of a held body, which keeps its velocity, but stands still and immovable
   for the rest of the step. */
enum { SC_HELD = UINT8_MAX };

/* Whether an impact can change its velocity. */
static inline bool sc_is_free(const sc_body *body) {
    return body->tuning->mass > 0 && body->impacts != SC_HELD && !sc_body_parent(body);
}

static inline bool sc_bounces_off(const sc_body *body, const sc_body *other) {
    return sc_is_free(body) && sc_is_blocked_by(body, other);
}

static inline bool sc_can_meet(const sc_body *a, const sc_body *b) {
    return sc_can_interact(a, b) && !(a->settings.is_static && b->settings.is_static);
}

/* Of an active body that is attached to none. */
static inline sc_vec sc_root_velocity(const sc_body *root) {
    return root->impacts == SC_HELD ? sc_v(0, 0) : root->velocity;
}

static inline sc_vec sc_trajectory_velocity(const sc_body *body) {
    const sc_body *root = sc_body_root(body);
    return root == body || root->settings.is_active ? sc_root_velocity(root) : sc_v(0, 0);
}

static inline sc_vec sc_trajectory_heading(const sc_body *mover, const sc_body *other) {
    return sc_sub(sc_trajectory_velocity(mover), sc_trajectory_velocity(other));
}

static inline sc_vec sc_trajectory_position(const sc_body *body, double time) {
    return sc_along(body->position, sc_trajectory_velocity(body), time - sc_body_root(body)->clock);
}

/* Of `other`, in the mover's frame. */
static inline sc_vec sc_trajectory_offset(const sc_body *mover, const sc_body *other, double time) {
    return sc_sub(sc_trajectory_position(other, time), sc_trajectory_position(mover, time));
}

static inline sc_vec sc_within_range(sc_vec v) {
    return sc_v(sc_clamp(v.x, -SC_MAX_COORDINATE, SC_MAX_COORDINATE),
                sc_clamp(v.y, -SC_MAX_COORDINATE, SC_MAX_COORDINATE));
}

/* Of a root. This shrinks the boxes of its tree to where they are. */
static inline void sc_trajectory_carry(sc_body *body, double time) {
    sc_vec position = sc_along(body->position, sc_root_velocity(body), time - body->clock);
    sc_body_set_position(body, sc_within_range(position));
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
