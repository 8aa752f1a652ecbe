/* Impacts are foreseen (foresee.c), and answered in order of time. During the step a
   body's box covers the rest of its way. An impact is answered in one of three ways:

     - a bounce, of the two bodies alone (bounce.c), up to SC_MAX_IMPACTS for a body;
     - a jam, which settles all that press on each other at once (jam.c), up to SC_MOST_JAMS;
     - past that, by holding the body still.

   A body that lies under a load jams at once, before its first bounce (is_leaning).

   Each answer changes a velocity, which voids what was foreseen for that body and has it foreseen
   again. So no overlap depends on how well a jam is solved, and the work is bounded for each body.
 */
#include "advance.h"
#include "../world/events.h"
#include "../world/pairs.h"
#include "bounce.h"
#include "foresee.h"
#include "pull.h"

/* Past this many impacts, one with no room is a jam unless it keeps the energy. */
enum { TIGHT_IMPACTS = SC_MAX_IMPACTS / 4 };

/* Whether bounces can go on for ever and change the energy: a moving immovable body adds some. */
static bool changes_energy(const sc_body *mover, const sc_body *other, bool both, sc_vec normal) {
    const sc_tuning *a = mover->tuning, *b = other->tuning;
    return sc_min(a->restitution, b->restitution) < 1 || sc_max(a->friction, b->friction) > 0 ||
           (!both && sc_heads_into(normal, sc_neg(sc_trajectory_velocity(other))));
}

static inline void set_box(sc_step *s, const sc_body *body, sc_vec way) {
    sc_box box = sc_box_grow(sc_box_shift(body->shape->bounds, body->position), 2 * SC_EPSILON);
    sc_world_set_box(s->world, body->slot, sc_box_swept(box, way));
}

static inline void set_trajectory(sc_step *s, sc_body *body) {
    sc_vec velocity = sc_root_velocity(body), way = sc_scale(velocity, s->end - body->clock);
    if (!sc_in_range(sc_add(body->position, way))) {
        double until = sc_time_at_limit(s, body);
        way = sc_scale(velocity, until - body->clock);
        if (until < s->end)
            sc_push_impact(s, body, body, SC_REACHES_LIMIT, (sc_hit){.t = until}, false);
    }
    if (sc_has_children(body)) {
        SC_EACH_IN_TREE(part, body) set_box(s, part, way);
    } else {
        set_box(s, body, way);
    }
}

static void foresee_for(sc_step *s, sc_body *body) {
    sc_foresee_neighbours(s, body, false);
    sc_foresee_for_children(s, body);
}

/* The body has been carried to now, and has a new velocity. */
static void set_impacts(sc_step *s, sc_body *body, int impacts) {
    sc_body_keep_advancing(body);
    body->impacts = (uint8_t)impacts;
    s->world->pairs_cover_step = false;
    set_trajectory(s, body);
}

static inline void catch_up(sc_step *s, sc_body *body) {
    sc_trajectory_carry(body, s->now);
    if (body->impacts > 0) sc_jam_rebound(s->jam, body);
}

static void log_hit(sc_step *s, const sc_pair_hit *hit) {
    sc_world *world = s->world;
    if (!sc_pair_is_wanted(world->records[hit->mover].body, world->records[hit->other].body))
        return;
    if (sc_hit_log_reserve(&world->hit_log, &world->allocator, 1))
        sc_hit_log_add(&world->hit_log, hit);
    else
        s->status = SC_NO_MEMORY;
}

static void bounce(sc_step *s, sc_impact *impact, sc_body *mover, sc_body *other) {
    bool both = impact->kind == SC_BOTH_BOUNCE;
    catch_up(s, mover);
    if (both) catch_up(s, other);
    if (!sc_bounce(mover, other, both, s->end, &impact->swept.hit)) s->status = SC_NO_MEMORY;
    set_impacts(s, mover, mover->impacts + 1);
    if (both) set_impacts(s, other, other->impacts + 1);
    foresee_for(s, mover);
    if (both) foresee_for(s, other);
}

static void hold(sc_step *s, sc_body *body) {
    catch_up(s, body);
    set_impacts(s, body, SC_HELD);
    foresee_for(s, body);
}

/* A contact that pushed is a hit. */
static void log_contacts(sc_step *s) {
    const sc_jam *jam = s->jam;
    for (size_t i = 0; i < jam->contacts.list.count; i++) {
        if (jam->solver.constraints.items[i].push == 0) continue;
        const sc_jam_contact *contact = &jam->contacts.list.items[i];
        const sc_body *mover = contact->is_own_cell ? contact->other : contact->mover,
                      *other = contact->is_own_cell ? contact->mover : contact->other;
        sc_pair_hit hit = {.mover = mover->slot,
                           .other = other->slot,
                           .hit = contact->hit,
                           .resets = mover->resets + other->resets,
                           .was_overlapping = contact->hit.t < -SC_EPSILON};
        hit.hit.t = s->now;
        if (contact->is_own_cell) hit.hit.normal = sc_neg(hit.hit.normal);
        log_hit(s, &hit);
    }
}

/* Takes a group that has been begun. */
static void settle(sc_step *s, sc_body *other, sc_hit hit) {
    sc_jam *jam = s->jam;
    bool is_settled = sc_jam_settle(jam, other, hit);
    sc_take_status(s);
    if (!is_settled) return;
    log_contacts(s);
    sc_body **bodies = jam->bodies.items, **end = bodies + jam->bodies.count;
    for (sc_body **body = bodies; body < end; body++) set_impacts(s, *body, (*body)->impacts + 1);
    for (sc_body **body = bodies; body < end; body++) {
        if (sc_jam_is_open(jam, *body)) sc_foresee_neighbours(s, *body, true);
        sc_foresee_for_children(s, *body);
    }
}

static void jam_at(sc_step *s, const sc_impact *impact, sc_body *mover, sc_body *other) {
    sc_jam_begin(s->jam, mover);
    settle(s, other, impact->swept.hit);
    sc_jam_disband(s->jam);
}

static void jam_if_pinned(sc_step *s, const sc_impact *impact, sc_body *mover, sc_body *ground) {
    sc_hit hit = impact->swept.hit;
    sc_vec landed = sc_landing_velocity(mover, ground, &hit);
    sc_jam_begin(s->jam, mover);
    if (sc_jam_is_pinned(s->jam, hit.normal, landed)) settle(s, NULL, hit);
    sc_take_status(s);
    sc_jam_disband(s->jam);
}

/* Bodies that have been settled, or have bounced often, jam when they meet with hardly any room. */
static bool is_jam(const sc_step *s, const sc_impact *impact, const sc_body *mover,
                   const sc_body *other) {
    bool both = impact->kind == SC_BOTH_BOUNCE;
    int impacts = sc_max_int(mover->impacts, both ? other->impacts : 0);
    if (impacts >= SC_MAX_IMPACTS) return true;
    bool are_settled = sc_jam_count(s->jam, mover) && (!both || sc_jam_count(s->jam, other));
    if (!are_settled &&
        !(impacts >= TIGHT_IMPACTS && changes_energy(mover, other, both, impact->swept.hit.normal)))
        return false;
    double since = sc_max(mover->clock, both ? other->clock : 0);
    return (s->now - since) * sc_length(sc_trajectory_heading(mover, other)) <=
           sc_pair_reach(mover, other);
}

static void answer(sc_step *s, sc_impact *impact, sc_body *mover, sc_body *other) {
    if (!is_jam(s, impact, mover, other))
        bounce(s, impact, mover, other);
    else if (sc_jam_count(s->jam, mover) == SC_MOST_JAMS)
        hold(s, mover);
    else if (impact->kind == SC_BOTH_BOUNCE && sc_jam_count(s->jam, other) == SC_MOST_JAMS)
        hold(s, other);
    else
        jam_at(s, impact, mover, other);
}

/* Rounding may leave a body just short of the limit that it has reached. */
static double onto_limit(double coordinate) {
    return SC_MAX_COORDINATE - fabs(coordinate) < SC_HAIR ? copysign(SC_MAX_COORDINATE, coordinate)
                                                          : coordinate;
}

static void stop_at_limit(sc_step *s, sc_body *body) {
    catch_up(s, body);
    body->position = sc_v(onto_limit(body->position.x), onto_limit(body->position.y));
    body->velocity = sc_v(0, 0);
    hold(s, body);
}

static void take_impact(sc_step *s) {
    sc_world *world = s->world;
    sc_impact impact = sc_pop_impact(world);
    sc_body *mover = world->records[impact.swept.mover].body,
            *other = world->records[impact.swept.other].body;
    if (sc_body_root(mover)->impacts != impact.mover_impacts ||
        sc_body_root(other)->impacts != impact.other_impacts)
        return;
    s->now = s->jam->now = impact.swept.hit.t;
    if (impact.kind == SC_REACHES_LIMIT) {
        stop_at_limit(s, mover);
    } else if (impact.kind == SC_LEANS) {
        jam_if_pinned(s, &impact, mover, other);
    } else {
        if (impact.kind != SC_PASSES) answer(s, &impact, mover, other);
        log_hit(s, &impact.swept);
    }
}

static sc_vec slowed(sc_vec velocity, double loss) {
    double speed = sc_length(velocity);
    return speed > loss ? sc_scale(sc_unit(velocity), speed - loss) : sc_v(0, 0);
}

static inline sc_body *advancing_body(const sc_world *world, uint32_t place) {
    return world->records[world->advancing.slots[place]].body;
}

/* `far` is twice as many turns away as `near`; either may be past an end of the list. */
static inline void fetch_advancing(const sc_world *world, uint32_t near, uint32_t far) {
    if (near >= world->advancing.count || far >= world->advancing.count) return;
    SC_PREFETCH(advancing_body(world, far));
    SC_PREFETCH(&advancing_body(world, far)->tuning);
    SC_PREFETCH(advancing_body(world, near)->tuning);
    SC_PREFETCH(&advancing_body(world, near)->shape->bounds);
}

/* Backward, because a body that stops leaves the list. */
static void finish(sc_step *s) {
    sc_world *world = s->world;
    for (uint32_t i = world->advancing.count; i-- > 0;) {
        fetch_advancing(world, i - SC_LOOK_AHEAD, i - 2 * SC_LOOK_AHEAD);
        sc_body *body = advancing_body(world, i);
        catch_up(s, body);
        body->clock = 0;
        body->impacts = 0;
        double loss = body->tuning->deceleration * s->now;
        if (loss > 0 || sc_is_zero(body->velocity))
            sc_body_set_velocity(body, slowed(body->velocity, loss));
        sc_pull_end_step(body);
    }
    sc_jam_finish(s->jam);
}

sc_status sc_world_advance(sc_world *world, double dt) {
    world->pairs_cover_step = false;
    if (world->advancing.count == 0 || dt == 0) return SC_OK;
    if (!sc_world_mover(world)) return SC_NO_MEMORY;
    sc_step s = {.world = world, .jam = &world->mover->jam, .end = dt};
    s.jam->now = 0;
    s.jam->end = dt;
    world->mover->status = SC_OK;
    sc_world_trim_hit_log(world);
    world->mover->impacts.count = 0;
    for (uint32_t i = 0; i < world->advancing.count; i++) {
        fetch_advancing(world, i + SC_LOOK_AHEAD, i + 2 * SC_LOOK_AHEAD);
        sc_body *body = advancing_body(world, i);
        sc_pull_begin_step(body, dt);
        set_trajectory(&s, body);
        if (body->shape->has_segments) sc_foresee_seam(&s, body);
    }
    if (s.status == SC_OK) s.status = sc_find_pairs(world, SC_APPROACHING);
    world->pairs_cover_step = world->pairs.count < sc_pairs_kept_unasked(world);
    if (s.status == SC_OK) s.status = sc_sort_pairs(world);
    sc_foresee_all_pairs(&s);
    while (s.status == SC_OK && world->mover->impacts.count > 0) take_impact(&s);
    if (s.status == SC_OK) s.now = dt;
    finish(&s);
    if (s.status == SC_TOO_MANY_PAIRS) sc_world_release_scratch(world);
    return s.status;
}

sc_status sc_step_begin(sc_world *world, double dt, size_t *pair_count) {
    sc_status status = sc_world_advance(world, dt);
    return status == SC_OK ? sc_dispatch_begin(world, world->pairs_cover_step, pair_count) : status;
}
