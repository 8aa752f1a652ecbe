/* A world has no gravity: a game adds its own to the velocities between steps. It thus arrives in
   whole steps, and a body can land with up to one step's worth more than it took off with. With
   exact bounces it would hop for ever, so an advance works out the pull and allows for it. */
#ifndef SC_PULL_H
#define SC_PULL_H

#include "contacts.h"
#include "trajectory.h"

/* These two are called at the ends of a step, for each body that advances. */
static inline void sc_pull_begin_step(sc_body *body, double dt) {
    if (body->tuning->mass == 0) return;
    sc_pull *pull = &sc_body_own_tuning(body)->pull;
    sc_vec added = sc_sub(body->velocity, pull->last_velocity);
    pull->earlier = pull->latest;
    pull->latest = sc_within_range(sc_v(added.x / dt, added.y / dt));
}

static inline void sc_pull_end_step(sc_body *body) {
    if (body->tuning->mass == 0) return;
    sc_pull *pull = &sc_body_own_tuning(body)->pull;
    pull->last_velocity = body->velocity;
    pull->earlier = sc_v(0, 0);
}

/* Whether the game has just sped it up toward a face. */
static inline bool sc_is_pulled_onto(const sc_body *body, sc_vec normal) {
    return sc_dot(body->tuning->pull.latest, normal) < 0;
}

/* The speed toward a face that a steady pull adds in a step. A throw is none: it comes only once,
   or takes the body farther than its size in one step. */
static inline double sc_steady_pull(const sc_body *body, sc_vec normal, double dt) {
    const sc_pull *pull = &body->tuning->pull;
    double speed = -sc_max(sc_dot(pull->latest, normal), sc_dot(pull->earlier, normal)) * dt;
    return speed > 0 && speed * dt <= sc_jam_size(body) ? speed : 0;
}

/* Whether it closes on a face slowly enough to be lying there, rather than flying into it. */
static inline bool sc_is_gentle(const sc_body *body, double speed, bool starts_touching,
                                double dt) {
    return speed * dt <= sc_jam_reach(body) / (starts_touching ? 1 : 4);
}

#endif
