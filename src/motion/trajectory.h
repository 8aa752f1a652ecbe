/* Where a body is during an advance. Times are in seconds from the start of the step, and each
   body has a clock of its own, so that an impact moves only the bodies that take part in it. */
#ifndef SC_TRAJECTORY_H
#define SC_TRAJECTORY_H

#include "obstacle.h"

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

static inline sc_obstacle sc_trajectory_obstacle(const sc_body *mover, const sc_body *other,
                                                 double time) {
    return (sc_obstacle){
        .mover = sc_body_shape(mover),
        .body = other,
        .offset = sc_sub(sc_trajectory_position(other, time), sc_trajectory_position(mover, time)),
        .lands = sc_trajectory_heading(mover, other).y > 0 && !mover->settings.drops_through};
}

#endif
