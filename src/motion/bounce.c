#include "bounce.h"
#include "pull.h"

/* A pull that varies a little, as it does with drag, still counts as steady. */
#define PULL_MARGIN 1.25
/* A pixel slope is known to a few degrees only, so friction holds a body on one that seems this
   much too steep. It would otherwise crawl along a level tread for minutes. */
#define PIXEL_HOLD 1.25

typedef struct impact {
    sc_body *mover, *other;
    double time, dt, restitution, friction;
    double share; /* the mover's part of the change in velocity */
    double hold;  /* the factor on friction for a body that does not rebound, if that stops it */
} impact;

/* Adds the immovable bodies near a path, which make one surface with their neighbours. With
   a path, which is taken against the world, they must also be still. */
static void add_scenery(sc_mover *mover, const sc_body *except, sc_vec path) {
    sc_world *world = mover->world;
    const sc_body *body = mover->body;
    sc_box box = sc_box_shift(mover->shape->bounds, mover->at);
    sc_world_search(world, sc_box_grow(box, SC_OUTLINE_MARGIN * mover->grain), path);
    for (uint32_t i = 0; i < world->found.count; i++) {
        sc_body *other = world->records[world->found.slots[i]].body;
        if (other != except && !sc_is_free(other) && sc_can_interact(body, other) &&
            sc_is_blocked_by(body, other) &&
            (sc_is_zero(path) || sc_is_zero(sc_trajectory_velocity(other))))
            sc_mover_add_candidate(mover, other, sc_trajectory_position(other, body->clock));
    }
}

sc_body *sc_first_seam(sc_body *body, sc_vec path, sc_hit *hit) {
    sc_mover *mover = body->world->mover;
    sc_stop stop = {.hit.t = HUGE_VAL};
    sc_trajectory_begin(mover, body, body->clock, path);
    add_scenery(mover, NULL, path);
    if (mover->candidates.count > 1) sc_stop_at_seams(mover, mover->at, path, &stop);
    *hit = sc_stop_hit(&stop);
    return stop.obstacle.body;
}

/* A corner of one body may be a seam between two, and a mask's slope may go on in another. */
static sc_mover *gather_impact(const impact *self) {
    sc_mover *mover = self->mover->world->mover;
    sc_trajectory_begin(mover, self->mover, self->time,
                        sc_trajectory_heading(self->mover, self->other));
    sc_mover_add_candidate(mover, self->other, sc_trajectory_position(self->other, self->time));
    sc_mover_gather(mover, mover->at);
    bool needs_scenery = mover->grain > 0;
    SC_EACH_TOUCH(touch, mover) needs_scenery |= sc_cone_is_corner(&touch->cone);
    if (!needs_scenery) return mover;
    add_scenery(mover, self->other, sc_v(0, 0));
    if (mover->candidates.count > 1) sc_mover_forget_place(mover);
    sc_mover_gather(mover, mover->at);
    return mover;
}

/* Of the touches that stop it, the one that faces most as foreseen. A body that lies flat anywhere
   does not glance off the corners that it touches as well. */
static const sc_touch *acting_touch(const sc_mover *mover, const sc_body *other, sc_vec foreseen) {
    const sc_touch *best = NULL;
    double nearest = -HUGE_VAL;
    SC_EACH_TOUCH(touch, mover) {
        if (touch->obstacle.body != other || !sc_touch_blocks(touch, mover->heading)) continue;
        double cosine =
            sc_dot(touch->normal, foreseen) + SC_EPSILON * sc_dot(touch->slope.normal, foreseen);
        if (cosine <= nearest) continue;
        nearest = cosine;
        best = touch;
    }
    return best;
}

/* Whether a slope that pixels were drawn for turns it, before the pixel itself does. */
static bool glances(const sc_touch *touch, sc_vec heading) {
    return touch && touch->slope.step > 0 && sc_heads_into(touch->slope.normal, heading);
}

static sc_vec flattened(sc_vec heading, sc_vec normal) {
    return sc_along(heading, normal, -sc_min(sc_dot(heading, normal), 0));
}

sc_vec sc_landing_velocity(sc_body *mover, sc_body *other, const sc_hit *hit) {
    sc_vec heading = sc_trajectory_heading(mover, other);
    if (other->shape->grain > 0) {
        impact self = {.mover = mover, .other = other, .time = hit->t};
        const sc_touch *touch = acting_touch(gather_impact(&self), other, hit->normal);
        if (glances(touch, heading)) heading = flattened(heading, touch->slope.normal);
    }
    return sc_add(flattened(heading, hit->normal), sc_trajectory_velocity(other));
}

/* The speed at which they part. If one step's pull can make up for what the bounce loses, that much
   of the closing speed does not rebound. So each hop is lower than the last, until it lies still.
 */
static double parting_speed(const impact *self, double closing, sc_vec normal) {
    if (self->share < 1) return self->restitution * closing;
    double restitution = self->restitution;
    double pull = PULL_MARGIN * sc_steady_pull(self->mover, normal, self->dt);
    bool could_hop = restitution < 1 && (1 - restitution) * closing <= pull;
    return restitution * (could_hop ? sc_max(closing - pull, 0) : closing);
}

/* The change in the mover's velocity relative to the other, which it approaches. */
static sc_vec impulse(const impact *self, sc_vec heading, sc_vec normal) {
    sc_vec tangent = sc_outward(normal);
    double closing = -sc_dot(heading, normal), slide = sc_dot(heading, tangent);
    double push = closing + parting_speed(self, closing, normal), grip = self->friction * push;
    if (push == closing && fabs(slide) <= self->hold * grip) return sc_neg(heading);
    return sc_along(sc_scale(normal, push), tangent, sc_clamp(-slide, -grip, grip));
}

/* Rounding must not leave them approaching: they would meet again at once, until they jammed. */
static void exchange(const impact *self, sc_vec normal) {
    sc_vec a = self->mover->velocity, b = sc_trajectory_velocity(self->other);
    double rounding = 1e-15 * (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y));
    for (int tries = 0; tries < 4 && sc_dot(sc_sub(a, b), normal) < 0; tries++) {
        sc_vec heading = sc_sub(a, b);
        sc_vec change = tries == 0 ? impulse(self, heading, normal)
                                   : sc_scale(normal, tries * rounding - sc_dot(heading, normal));
        a = sc_along(a, change, self->share);
        b = sc_along(b, change, self->share - 1);
    }
    self->mover->velocity = sc_within_range(a);
    if (self->share < 1) self->other->velocity = sc_within_range(b);
}

bool sc_bounce(sc_body *mover, sc_body *other, bool both, double dt, sc_hit *hit) {
    const sc_tuning *own = mover->tuning, *others = other->tuning;
    impact self = {.mover = mover,
                   .other = other,
                   .time = hit->t,
                   .dt = dt,
                   .restitution = sc_min(own->restitution, others->restitution),
                   .friction = sc_max(own->friction, others->friction),
                   .hold = 1,
                   .share = both ? 1 / (1 + own->mass / others->mass) : 1};
    const sc_mover *gathered = gather_impact(&self);
    if (gathered->status != SC_OK) return false;
    const sc_touch *touch = acting_touch(gathered, other, hit->normal);
    sc_vec exact = hit->normal = touch ? touch->normal : hit->normal;
    if (glances(touch, gathered->heading)) {
        hit->normal = touch->slope.normal;
        impact glance = self;
        glance.hold = PIXEL_HOLD;
        exchange(&glance, hit->normal);
    }
    /* After a glance this acts only if they are still approaching. */
    exchange(&self, exact);
    return true;
}
