#include "bounce.h"
#include "seams.h"
#include "trajectory.h"

enum { JAM_IMPACTS = SC_MAX_IMPACTS / 4 };

typedef struct impact {
    sc_world *world;
    sc_body *mover, *other;
    double time, restitution;
    double share; /* the mover's part of the change in velocity */
} impact;

/* What lies around a body that has been carried to its clock. */
static sc_seams scenery_of(const sc_body *mover) {
    return (sc_seams){mover, sc_body_shape(mover), mover->position, true, mover->clock};
}

const sc_body *sc_first_seam(const sc_body *mover, sc_vec path, sc_hit *hit) {
    sc_seams scenery = scenery_of(mover);
    sc_block block = {.hit.t = HUGE_VAL};
    uint32_t slot;
    sc_world_search(mover->world, sc_box_shift(scenery.shape->bounds, scenery.at), path);
    if (!sc_seams_sweep(scenery, path, &block, &slot)) return NULL;
    *hit = block.hit;
    return mover->world->records[slot].body;
}

static bool feel(const impact *self, const sc_body *body) {
    sc_obstacle obstacle = sc_trajectory_obstacle(self->mover, body, self->time);
    return sc_obstacle_touches(self->world, &obstacle);
}

/* A corner of one body may be a seam between two, so then all that it touches has a say. */
static bool feel_around(const impact *self) {
    sc_world *world = self->world;
    world->touches.count = 0;
    if (!feel(self, self->other)) return false;
    bool at_corner = false;
    for (size_t i = 0; i < world->touches.count; i++)
        at_corner |= sc_cone_is_corner(&world->touches.items[i].cone);
    if (!at_corner) return true;
    sc_seams scenery = scenery_of(self->mover);
    sc_world_search(world, sc_box_shift(self->mover->shape->bounds, self->mover->position),
                    sc_v(0, 0));
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_body *third = world->records[world->found.slots[i]].body;
        if (third != self->other && sc_seams_include(&scenery, third) && !feel(self, third))
            return false;
    }
    return true;
}

static bool stops_mover(const impact *self, const sc_touch *touch) {
    return touch->slot == self->other->slot &&
           sc_cone_blocks(&touch->cone, sc_trajectory_heading(self->mover, self->other));
}

/* Of the faces that no neighbour covers, the one nearest to the foreseen. */
static sc_vec exposed_normal(const impact *self, sc_vec foreseen) {
    const sc_world *world = self->world;
    sc_cones cones;
    sc_cones_of_touches(world, self->mover->shape->has_segments, &cones);
    sc_vec best = foreseen, exposed;
    double nearest = -HUGE_VAL;
    for (size_t i = 0; i < world->touches.count; i++) {
        const sc_touch *touch = &world->touches.items[i];
        if (!stops_mover(self, touch) || !sc_cones_exposed(&cones, &touch->cone, &exposed) ||
            sc_dot(exposed, foreseen) <= nearest)
            continue;
        nearest = sc_dot(exposed, foreseen);
        best = exposed;
    }
    return best;
}

/* Two masks touch by one pixel that stands for all, and it may be at the end of a level stretch.
   Returns a point well within that stretch. */
static sc_vec middle_of_touch(const impact *self, const sc_touch *touch, sc_vec exact) {
    const sc_shape *mover = self->mover->shape;
    if (mover->kind != SC_MASK) return touch->point;
    sc_vec ends[2] = {touch->point, touch->point};
    for (int end = 0; end < 2; end++) {
        for (int pixels = 0; pixels < 2 * SC_SMOOTHING_RADIUS; pixels++) {
            sc_vec next = sc_along(ends[end], sc_outward(exact), end ? 1 : -1);
            if (!sc_contains(mover, sc_along(next, exact, 0.5)) ||
                !sc_contains(touch->mask, sc_sub(sc_along(next, exact, -0.5), touch->mask_offset)))
                break;
            ends[end] = next;
        }
    }
    return sc_between(ends[0], ends[1], 0.5);
}

/* Pixels tilt a level floor's slope by less than this, between one and the next. */
#define LEVEL 0.02

/* The slope of a mask, where it differs from the exact normal. A body that lies flat anywhere does
   not glance off the corners that it touches as well. */
static bool glances(const impact *self, sc_vec exact, sc_vec *best) {
    const sc_world *world = self->world;
    double nearest = -HUGE_VAL;
    for (size_t i = 0; i < world->touches.count; i++) {
        sc_touch touch = world->touches.items[i];
        if (!touch.mask || !stops_mover(self, &touch)) continue;
        touch.point = middle_of_touch(self, &touch, exact);
        sc_vec slope;
        if (!sc_touch_smoothed(scenery_of(self->mover), &touch, exact, &slope) ||
            sc_dot(slope, exact) <= nearest)
            continue;
        if (fabs(sc_cross(slope, exact)) < LEVEL) return false;
        nearest = sc_dot(slope, exact);
        *best = slope;
    }
    return nearest > -HUGE_VAL &&
           sc_heads_into(*best, sc_trajectory_heading(self->mover, self->other));
}

/* Rounding must not leave them approaching: they would meet again at once, until both were held. */
static void exchange(const impact *self, sc_vec normal) {
    sc_vec a = self->mover->velocity, b = sc_trajectory_velocity(self->other);
    double rounding = 1e-15 * (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y));
    for (int tries = 0; tries < 4 && sc_dot(sc_sub(a, b), normal) < 0; tries++) {
        double closing = -sc_dot(sc_sub(a, b), normal),
               change = tries == 0 ? (1 + self->restitution) * closing : closing + tries * rounding;
        a = sc_along(a, normal, change * self->share);
        b = sc_along(b, normal, -change * (1 - self->share));
    }
    self->mover->velocity = sc_within_range(a);
    if (self->share < 1) self->other->velocity = sc_within_range(b);
}

/* Inelastic bodies in a row pass a blow back and forth without end, and would all be held. So
   impacts that keep coming with no room between them turn elastic by degrees, which parts the row
   and keeps its momentum. */
static double least_restitution(const sc_body *a, const sc_body *b, double time) {
    double run_up = (time - sc_max(a->clock, b->clock)) * sc_length(sc_trajectory_heading(a, b));
    int excess = sc_max_int(a->impacts, b->impacts) - JAM_IMPACTS;
    return run_up > SC_EPSILON ? 0 : sc_clamp(excess / (2.0 * JAM_IMPACTS), 0, 1);
}

bool sc_bounce(sc_body *mover, sc_body *other, bool both, sc_hit *hit) {
    double restitution = sc_min(mover->settings.restitution, other->settings.restitution);
    impact self = {mover->world, mover, other, hit->t, restitution, 1};
    if (both) {
        self.share = 1 / (1 + mover->settings.mass / other->settings.mass);
        self.restitution = sc_max(restitution, least_restitution(mover, other, hit->t));
        sc_trajectory_carry(other, hit->t);
    }
    sc_trajectory_carry(mover, hit->t);
    if (!feel_around(&self)) return false;
    sc_vec exact = exposed_normal(&self, hit->normal), slope = exact;
    hit->normal = exact;
    if (glances(&self, exact, &slope)) {
        exchange(&self, slope);
        hit->normal = slope;
    }
    /* After a glance this acts only if they are still approaching. */
    exchange(&self, exact);
    return true;
}
