/* Impacts are foreseen pair by pair, and taken from a heap in order of time. Each body has a clock
   of its own, and during the step its box covers the rest of its way. */
#include "advance.h"
#include "obstacle.h"
#include "pairs.h"

typedef struct step {
    sc_world *world;
    double now, end;
    sc_status status;
} step;

static bool is_held(const sc_body *body) {
    return body->impacts >= SC_MAX_IMPACTS;
}

static sc_vec velocity_of(const sc_body *body) {
    return is_held(body) ? sc_v(0, 0) : body->velocity;
}

static sc_vec within_range(sc_vec v) {
    return sc_v(sc_clamp(v.x, -SC_MAX_COORDINATE, SC_MAX_COORDINATE),
                sc_clamp(v.y, -SC_MAX_COORDINATE, SC_MAX_COORDINATE));
}

static sc_vec position_at(const sc_body *body, double time) {
    return sc_along(body->position, velocity_of(body), time - body->clock);
}

static void carry(sc_body *body, double time) {
    body->position = within_range(position_at(body, time));
    body->clock = time;
}

/* When it reaches the coordinate limit, or else the end of the step. */
static double end_of_way(const step *s, const sc_body *body) {
    if (sc_in_range(position_at(body, s->end))) return s->end;
    sc_vec far = sc_v(SC_MAX_COORDINATE, SC_MAX_COORDINATE);
    sc_box room = sc_box_shift((sc_box){sc_neg(far), far}, sc_neg(body->position));
    double left = s->end - body->clock;
    return body->clock + left * sc_box_times(room, sc_scale(velocity_of(body), left)).to;
}

static bool is_earlier(const sc_impact *a, const sc_impact *b) {
    if (a->swept.hit.t != b->swept.hit.t) return a->swept.hit.t < b->swept.hit.t;
    sc_pair_key a_key = sc_key_of(a->swept.mover, a->swept.other),
                b_key = sc_key_of(b->swept.mover, b->swept.other);
    return a_key != b_key ? a_key < b_key : a->kind > b->kind;
}

static void push_impact(step *s, const sc_body *mover, const sc_body *other, sc_impact_kind kind,
                        sc_hit hit) {
    sc_world *world = s->world;
    sc_impact impact = {
        {mover->slot, other->slot, hit}, (uint8_t)kind, mover->impacts, other->impacts};
    if (world->impacts.count >= SC_MAX_PAIRS) s->status = SC_TOO_MANY_PAIRS;
    if (s->status == SC_OK && !SC_APPEND(&world->allocator, world->impacts, impact))
        s->status = SC_NO_MEMORY;
    if (s->status != SC_OK) return;
    sc_impact *heap = world->impacts.items;
    size_t i = world->impacts.count - 1;
    for (; i > 0 && is_earlier(&impact, &heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = impact;
}

static sc_impact pop_impact(sc_world *world) {
    sc_impact *heap = world->impacts.items, first = heap[0];
    size_t count = --world->impacts.count, i = 0;
    for (size_t child = 1; child < count; i = child, child = 2 * i + 1) {
        child += child + 1 < count && is_earlier(&heap[child + 1], &heap[child]);
        if (!is_earlier(&heap[child], &heap[count])) break;
        heap[i] = heap[child];
    }
    heap[i] = heap[count];
    return first;
}

static bool bounces_off(const sc_body *body, const sc_body *other) {
    return body->settings.mass > 0 && !is_held(body) && sc_is_blocked_by(body, other);
}

static sc_obstacle obstacle_now(const step *s, const sc_body *mover, const sc_body *other) {
    bool descends = velocity_of(mover).y > velocity_of(other).y;
    return (sc_obstacle){sc_body_shape(mover), other,
                         sc_sub(position_at(other, s->now), position_at(mover, s->now)),
                         descends && !mover->settings.drops_through};
}

static void foresee_impact(step *s, const sc_body *mover, const sc_body *other, sc_impact_kind kind,
                           double span) {
    sc_obstacle obstacle = obstacle_now(s, mover, other);
    sc_vec path = sc_scale(sc_sub(velocity_of(mover), velocity_of(other)), span);
    sc_block block = {.hit.t = HUGE_VAL};
    if (kind == SC_PASSES) {
        if (!sc_runs_into(obstacle.mover, sc_body_shape(other), obstacle.offset, path, &block.hit))
            return;
        block.hit.point = sc_along(block.hit.point, path, -block.hit.t);
    } else if (!sc_obstacle_sweep(&obstacle, path, &block)) {
        return;
    }
    block.hit.t = sc_min(s->now + block.hit.t * span, s->end);
    block.hit.point = sc_add(block.hit.point, position_at(mover, block.hit.t));
    push_impact(s, mover, other, kind, block.hit);
}

static void foresee_pair(step *s, const sc_body *a, const sc_body *b) {
    if (!sc_can_interact(a, b) || (a->settings.is_static && b->settings.is_static)) return;
    double span = sc_min(end_of_way(s, a), end_of_way(s, b)) - s->now;
    if (span <= 0 || sc_is_still(sc_scale(sc_sub(velocity_of(a), velocity_of(b)), span))) return;
    /* The same pair gives the same bits whichever body asks, and a tile map gives its cell. */
    bool a_is_map = a->shape->kind == SC_TILE_MAP, b_is_map = b->shape->kind == SC_TILE_MAP;
    if (a_is_map != b_is_map ? a_is_map : a->slot > b->slot) {
        const sc_body *first = b;
        b = a;
        a = first;
    }
    bool a_bounces = bounces_off(a, b), b_bounces = bounces_off(b, a),
         one_way = sc_has_one_way_part(a) || sc_has_one_way_part(b);
    if (a_bounces && b_bounces && !one_way) {
        foresee_impact(s, a, b, SC_BOTH_BOUNCE, span);
        return;
    }
    if (a_bounces) foresee_impact(s, a, b, SC_MOVER_BOUNCES, span);
    if (b_bounces) foresee_impact(s, b, a, SC_MOVER_BOUNCES, span);
    if ((one_way || !(a_bounces || b_bounces)) && sc_pair_is_wanted(a, b))
        foresee_impact(s, a, b, SC_PASSES, span);
}

static void set_course(step *s, const sc_body *body) {
    double until = end_of_way(s, body);
    sc_box box = sc_box_grow(sc_box_shift(body->shape->bounds, body->position), 2 * SC_EPSILON);
    sc_world_set_box(s->world, body->slot,
                     sc_box_swept(box, sc_scale(velocity_of(body), until - body->clock)));
    if (until < s->end) push_impact(s, body, body, SC_REACHES_LIMIT, (sc_hit){.t = until});
}

static void foresee_for(step *s, const sc_body *body) {
    sc_world *world = s->world;
    sc_vec path = sc_scale(velocity_of(body), end_of_way(s, body) - s->now);
    sc_world_search(world, sc_box_shift(body->shape->bounds, body->position), path);
    for (uint32_t i = 0; i < world->found.count; i++)
        foresee_pair(s, body, world->records[world->found.slots[i]].body);
}

/* A corner of one body may be a seam between two, so then all that it touches has a say. */
static void feel_around(step *s, const sc_body *mover, const sc_body *other) {
    sc_world *world = s->world;
    world->touches.count = 0;
    sc_obstacle obstacle = obstacle_now(s, mover, other);
    if (!sc_obstacle_touches(world, &obstacle)) s->status = SC_NO_MEMORY;
    bool at_corner = false;
    for (size_t i = 0; i < world->touches.count; i++)
        at_corner |= sc_cone_is_corner(&world->touches.items[i].cone);
    if (!at_corner) return;
    sc_world_search(world, sc_box_shift(mover->shape->bounds, mover->position), sc_v(0, 0));
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_body *third = world->records[world->found.slots[i]].body;
        if (third == other || third->settings.mass > 0 || !sc_can_interact(mover, third) ||
            !sc_is_blocked_by(mover, third))
            continue;
        obstacle = obstacle_now(s, mover, third);
        if (!sc_obstacle_touches(world, &obstacle)) s->status = SC_NO_MEMORY;
    }
}

/* Replaces the foreseen normal by an exposed one, and gives the touch that it belongs to. */
static const sc_touch *settle_normal(step *s, const sc_body *mover, const sc_body *other,
                                     sc_vec *normal) {
    const sc_world *world = s->world;
    feel_around(s, mover, other);
    sc_cones cones;
    sc_cones_of_touches(world, mover->shape->has_segments, &cones);
    sc_vec heading = sc_sub(velocity_of(mover), velocity_of(other)), foreseen = *normal, exposed;
    const sc_touch *best = NULL;
    for (size_t i = 0; i < world->touches.count; i++) {
        const sc_touch *touch = &world->touches.items[i];
        if (touch->slot != other->slot || !sc_cone_blocks(&touch->cone, heading) ||
            !sc_cones_exposed(&cones, &touch->cone, &exposed))
            continue;
        if (best && sc_dot(exposed, foreseen) <= sc_dot(*normal, foreseen)) continue;
        best = touch;
        *normal = exposed;
    }
    return best;
}

/* `share` is the mover's part of the change. Rounding must not leave them approaching: they would
   meet again at once, until both were held. */
static void exchange(sc_body *mover, sc_body *other, sc_vec normal, double share) {
    double restitution = sc_min(mover->settings.restitution, other->settings.restitution);
    sc_vec a = mover->velocity, b = velocity_of(other);
    double rounding = 1e-15 * (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y));
    for (int tries = 0; tries < 4 && sc_dot(sc_sub(a, b), normal) < 0; tries++) {
        double closing = -sc_dot(sc_sub(a, b), normal),
               change = tries == 0 ? (1 + restitution) * closing : closing + tries * rounding;
        a = sc_along(a, normal, change * share);
        b = sc_along(b, normal, -change * (1 - share));
    }
    mover->velocity = within_range(a);
    if (share < 1) other->velocity = within_range(b);
}

/* A body stays on the roster until the step ends, even if it has stopped. */
static void count_impact(step *s, sc_body *body) {
    sc_vec velocity = body->velocity;
    sc_body_set_velocity(body, sc_v(1, 0));
    body->velocity = velocity;
    body->impacts++;
    set_course(s, body);
}

static void bounce(step *s, sc_impact *impact, sc_body *mover, sc_body *other) {
    bool both = impact->kind == SC_BOTH_BOUNCE;
    carry(mover, s->now);
    if (both) carry(other, s->now);
    sc_vec *normal = &impact->swept.hit.normal, smoothed;
    const sc_touch *touch = settle_normal(s, mover, other, normal);
    double share = both ? 1 / (1 + mover->settings.mass / other->settings.mass) : 1;
    /* The exact normal then acts only if the smoothed one has not parted them. */
    bool glances = touch && sc_touch_smoothed(touch, *normal, &smoothed) &&
                   sc_heads_into(smoothed, sc_sub(mover->velocity, velocity_of(other)));
    if (glances) exchange(mover, other, smoothed, share);
    exchange(mover, other, *normal, share);
    if (glances) *normal = smoothed;
    count_impact(s, mover);
    if (both) count_impact(s, other);
    foresee_for(s, mover);
    if (both) foresee_for(s, other);
}

static void take_impact(step *s) {
    sc_world *world = s->world;
    sc_impact impact = pop_impact(world);
    sc_body *mover = world->records[impact.swept.mover].body,
            *other = world->records[impact.swept.other].body;
    if (mover->impacts != impact.mover_impacts || other->impacts != impact.other_impacts) return;
    s->now = sc_max(s->now, impact.swept.hit.t);
    if (impact.kind == SC_REACHES_LIMIT) {
        carry(mover, s->now);
        mover->velocity = sc_v(0, 0);
        mover->impacts = SC_MAX_IMPACTS;
        set_course(s, mover);
        foresee_for(s, mover);
        return;
    }
    if (impact.kind != SC_PASSES) bounce(s, &impact, mover, other);
    if (!sc_pair_is_wanted(mover, other)) return;
    if (sc_swept_reserve(&world->swept, &world->allocator, 1))
        sc_swept_add(&world->swept, &impact.swept);
    else
        s->status = SC_NO_MEMORY;
}

static sc_vec slowed(sc_vec velocity, double loss) {
    double speed = sc_length(velocity);
    return speed > loss ? sc_scale(sc_unit(velocity), speed - loss) : sc_v(0, 0);
}

/* Backward, because a body that stops leaves the roster. */
static void finish(step *s) {
    sc_world *world = s->world;
    for (uint32_t i = world->drifting.count; i-- > 0;) {
        sc_body *body = world->records[world->drifting.slots[i]].body;
        carry(body, s->now);
        body->clock = 0;
        body->impacts = 0;
        sc_body_set_position(body, body->position);
        double loss = body->settings.deceleration * s->now;
        if (loss > 0 || sc_is_zero(body->velocity))
            sc_body_set_velocity(body, slowed(body->velocity, loss));
    }
}

sc_status sc_world_advance(sc_world *world, double dt) {
    if (world->drifting.count == 0 || dt == 0) return SC_OK;
    step s = {world, 0, dt, SC_OK};
    sc_world_trim_swept(world);
    world->impacts.count = 0;
    for (uint32_t i = 0; i < world->drifting.count; i++)
        set_course(&s, world->records[world->drifting.slots[i]].body);
    if (s.status == SC_OK) s.status = sc_find_pairs(world, SC_APPROACHING);
    if (s.status == SC_OK) s.status = sc_sort_pairs(world);
    for (size_t i = 0; s.status == SC_OK && i < world->pairs.count; i++) {
        sc_pair_key key = world->pairs.items[i];
        foresee_pair(&s, world->records[sc_key_older(key)].body,
                     world->records[sc_key_younger(key)].body);
    }
    while (s.status == SC_OK && world->impacts.count > 0) take_impact(&s);
    if (s.status == SC_OK) s.now = dt;
    finish(&s);
    if (s.status == SC_TOO_MANY_PAIRS) sc_world_release_scratch(world);
    return s.status;
}
