/* Impacts are foreseen pair by pair, and taken from a heap in order of time. During the step a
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
#include "pull.h"

/* Bodies lie all over memory, so loops fetch them this many turns early. */
enum { LOOK_AHEAD = 4 };
/* Past this many impacts, one with no room is a jam unless it keeps the energy. */
enum { TIGHT_IMPACTS = SC_MAX_IMPACTS / 4 };

typedef struct step {
    sc_world *world;
    sc_jam *jam;
    double now, end;
    sc_status status;
} step;

static double time_at_limit(const step *s, const sc_body *body) {
    sc_vec far = sc_v(SC_MAX_COORDINATE, SC_MAX_COORDINATE);
    sc_box room = sc_box_shift((sc_box){sc_neg(far), far}, sc_neg(body->position));
    double left = s->end - body->clock;
    return body->clock + left * sc_box_times(room, sc_scale(sc_trajectory_velocity(body), left)).to;
}

/* When it reaches the coordinate limit, or else the end of the step. */
static inline double end_of_way(const step *s, const sc_body *body) {
    body = sc_body_root(body);
    return sc_in_range(sc_trajectory_position(body, s->end)) ? s->end : time_at_limit(s, body);
}

/* At one moment the bodies that have had fewer impacts go first, so that a blow spreads evenly.
   But a load is found before anything bounces out from under it. */
static bool is_earlier(const sc_impact *a, const sc_impact *b) {
    if (a->swept.hit.t != b->swept.hit.t) return a->swept.hit.t < b->swept.hit.t;
    if ((a->kind == SC_LEANS) != (b->kind == SC_LEANS)) return a->kind == SC_LEANS;
    int more = a->mover_impacts + a->other_impacts - b->mover_impacts - b->other_impacts;
    if (more != 0) return more < 0;
    sc_pair_key a_key = sc_key_of(a->swept.mover, a->swept.other),
                b_key = sc_key_of(b->swept.mover, b->swept.other);
    return a_key != b_key ? a_key < b_key : a->kind > b->kind;
}

static void push_impact(step *s, const sc_body *mover, const sc_body *other, sc_impact_kind kind,
                        sc_hit hit, bool was_overlapping) {
    sc_world *world = s->world;
    sc_impact impact = {.swept = {.mover = mover->slot,
                                  .other = other->slot,
                                  .hit = hit,
                                  .resets = mover->resets + other->resets,
                                  .was_overlapping = was_overlapping},
                        .kind = (uint8_t)kind,
                        .mover_impacts = sc_body_root(mover)->impacts,
                        .other_impacts = sc_body_root(other)->impacts};
    if (world->mover->impacts.count >= SC_MAX_PAIRS) s->status = SC_TOO_MANY_PAIRS;
    if (s->status == SC_OK && !SC_APPEND(&world->allocator, world->mover->impacts, impact))
        s->status = SC_NO_MEMORY;
    if (s->status != SC_OK) return;
    sc_impact *heap = world->mover->impacts.items;
    size_t i = world->mover->impacts.count - 1;
    for (; i > 0 && is_earlier(&impact, &heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = impact;
}

static sc_impact pop_impact(sc_world *world) {
    sc_impact *heap = world->mover->impacts.items, first = heap[0];
    size_t count = --world->mover->impacts.count, i = 0;
    for (size_t child = 1; child < count; i = child, child = 2 * i + 1) {
        child += child + 1 < count && is_earlier(&heap[child + 1], &heap[child]);
        if (!is_earlier(&heap[child], &heap[count])) break;
        heap[i] = heap[child];
    }
    heap[i] = heap[count];
    return first;
}

static void take_status(step *s) {
    if (s->world->mover->status != SC_OK) s->status = s->world->mover->status;
}

/* Whether bounces can go on for ever and change the energy: a moving immovable body adds some. */
static bool changes_energy(const sc_body *mover, const sc_body *other, bool both, sc_vec normal) {
    const sc_tuning *a = mover->tuning, *b = other->tuning;
    return sc_min(a->restitution, b->restitution) < 1 || sc_max(a->friction, b->friction) > 0 ||
           (!both && sc_heads_into(normal, sc_neg(sc_trajectory_velocity(other))));
}

/* Two bodies over the next `span` seconds. A t is a fraction of that, and a point is on the mover
   as it is now. */
typedef struct approach {
    sc_body *mover, *other;
    double span;
    sc_vec path;
} approach;

static sc_vec offset_now(const step *s, const approach *pair) {
    return sc_trajectory_offset(pair->mover, pair->other, s->now);
}

/* Whether a body begins the step by settling onto an immovable one. If it is then pinned there, it
   must jam before it bounces, or a pile would bounce a wave through itself. */
static bool is_leaning(const step *s, const approach *pair, sc_hit hit) {
    const sc_body *body = pair->mover;
    if (s->now > 0 || body->impacts > 0 || !sc_is_pulled_onto(body, hit.normal) ||
        sc_min(body->tuning->restitution, pair->other->tuning->restitution) == 1)
        return false;
    double closing = -sc_dot(hit.normal, pair->path) / pair->span;
    return sc_is_gentle(body, closing, closing * hit.t <= SC_EPSILON, s->end);
}

/* Queues a hit for its time, plus `delay`. Both are fractions of the pair's span. */
static void expect(step *s, const approach *pair, sc_impact_kind kind, sc_hit hit, double delay) {
    double time = s->now + hit.t * pair->span;
    bool was_overlapping =
        hit.t == 0 &&
        sc_overlaps(sc_body_shape(pair->mover), sc_body_shape(pair->other), offset_now(s, pair));
    hit.point = sc_add(hit.point, sc_trajectory_position(pair->mover, time));
    hit.t = sc_min(time + delay * pair->span, s->end);
    push_impact(s, pair->mover, pair->other, kind, hit, was_overlapping);
    if (kind != SC_MOVER_BOUNCES || !is_leaning(s, pair, hit)) return;
    hit.t = 0;
    push_impact(s, pair->mover, pair->other, SC_LEANS, hit, was_overlapping);
}

/* Its t is infinite when nothing stops the mover. Settled bodies may close by rounding, which
   must neither jam them again nor hide what lies beyond. */
static sc_hit first_block(step *s, const approach *pair) {
    sc_mover *mover = s->world->mover;
    double slack = sc_jam_count(s->jam, pair->mover) ? SC_LOCAL_ROUNDING : 0;
    sc_stop stop = {.hit.t = HUGE_VAL};
    sc_trajectory_begin(mover, pair->mover, s->now, pair->path);
    if (fabs(pair->path.x) + fabs(pair->path.y) < slack) return stop.hit;
    sc_mover_add_candidate(mover, pair->other, sc_trajectory_position(pair->other, s->now));
    if (sc_mover_probe(mover, mover->at, pair->path, &stop) && slack > 0 &&
        -sc_dot(stop.hit.normal, pair->path) * (1 - stop.hit.t) < slack)
        sc_mover_probe(mover, mover->at, sc_along(pair->path, stop.hit.normal, 2 * slack), &stop);
    take_status(s);
    return sc_stop_hit(&stop);
}

/* Passing counts once it is more than a touch, so a bounce at the same place comes first. */
static void foresee_passing(step *s, const approach *pair) {
    sc_hit hit;
    if (!sc_runs_into(sc_body_shape(pair->mover), sc_body_shape(pair->other), offset_now(s, pair),
                      pair->path, &hit))
        return;
    hit.point = sc_along(hit.point, pair->path, -hit.t);
    expect(s, pair, SC_PASSES, hit, SC_EPSILON / sc_length(pair->path));
}

static bool are_heaped(step *s, const approach *pair) {
    bool heaped = sc_are_heaped(s->jam, pair->mover, pair->other);
    take_status(s);
    return heaped;
}

/* Returns whether one bounces. A one-way part makes the two bodies' views differ. */
static bool foresee_bounces(step *s, const approach *pair, bool one_way) {
    approach reverse = {pair->other, pair->mover, pair->span, sc_neg(pair->path)};
    bool bounces = sc_bounces_off(pair->mover, pair->other),
         other_bounces = sc_bounces_off(pair->other, pair->mover);
    sc_hit hit = {.t = HUGE_VAL}, other_hit = hit;
    bool both = bounces && other_bounces;
    if (both && s->jam->has_heaps && are_heaped(s, pair)) return false;
    if (bounces) hit = first_block(s, pair);
    if (both && hit.t == 0 && s->world->mover->was_sunk && are_heaped(s, pair)) return false;
    if (other_bounces) other_hit = bounces && !one_way ? hit : first_block(s, &reverse);

    if (hit.t <= 1 && fabs(hit.t - other_hit.t) * sc_length(pair->path) <= SC_EPSILON)
        expect(s, pair, SC_BOTH_BOUNCE, hit, 0);
    else if (hit.t < other_hit.t)
        expect(s, pair, SC_MOVER_BOUNCES, hit, 0);
    else if (other_hit.t <= 1)
        expect(s, &reverse, SC_MOVER_BOUNCES, other_hit, 0);
    return bounces || other_bounces;
}

/* As the obstacle a tile map gives its cell, and a mask its slope. */
static int obstacle_rank(const sc_body *body) {
    return body->shape->kind == SC_TILE_MAP ? 2 : body->shape->kind == SC_MASK;
}

static void foresee_pair(step *s, sc_body *a, sc_body *b) {
    if (!sc_can_meet(a, b)) return;
    /* The same pair gives the same bits whichever body asks. */
    int rank = obstacle_rank(a) - obstacle_rank(b);
    bool swap = rank != 0 ? rank > 0 : a->slot > b->slot;
    approach pair = {.mover = swap ? b : a, .other = swap ? a : b};
    pair.span = sc_min(end_of_way(s, a), end_of_way(s, b)) - s->now;
    pair.path = sc_scale(sc_trajectory_heading(pair.mover, pair.other), pair.span);
    if (pair.span <= 0 || sc_is_still(pair.path)) return;
    sc_box meeting = sc_box_difference(pair.mover->shape->bounds, pair.other->shape->bounds,
                                       offset_now(s, &pair));
    if (!sc_box_on_path(sc_box_grow(meeting, 4 * SC_EPSILON), pair.path)) return;

    bool one_way = sc_has_one_way_part(a) || sc_has_one_way_part(b);
    if ((!foresee_bounces(s, &pair, one_way) || one_way) && sc_pair_is_wanted(a, b))
        foresee_passing(s, &pair);
}

/* Most pairs of a crowd are plain boxes that pass through each other, and overlap all the while or
   not at all. */
static bool is_uneventful(const step *s, const sc_record *a, const sc_record *b) {
    const sc_body *one = a->body, *other = b->body;
    if (!(a->flags & b->flags & SC_BOX) || one->tuning->mass > 0 || other->tuning->mass > 0)
        return false;
    sc_box gap = sc_box_difference(one->shape->bounds, other->shape->bounds,
                                   sc_sub(other->position, one->position));
    sc_vec path = sc_scale(sc_trajectory_heading(one, other), s->end);
    return sc_min(sc_box_depth(gap), sc_box_depth(sc_box_shift(gap, sc_neg(path)))) >
               2 * SC_EPSILON ||
           !sc_box_on_path(sc_box_grow(gap, 2 * SC_EPSILON), path);
}

static void foresee_all_pairs(step *s) {
    const sc_record *records = s->world->records;
    const sc_pair_key *pairs = s->world->pairs.items;
    for (size_t i = 0, count = s->world->pairs.count; s->status == SC_OK && i < count; i++) {
        if (i + 2 * LOOK_AHEAD < count) {
            SC_PREFETCH(&records[sc_key_younger(pairs[i + 2 * LOOK_AHEAD])].body->velocity);
            SC_PREFETCH(&records[sc_key_younger(pairs[i + LOOK_AHEAD])].body->shape->bounds);
        }
        const sc_record *a = &records[sc_key_older(pairs[i])],
                        *b = &records[sc_key_younger(pairs[i])];
        if (!is_uneventful(s, a, b)) foresee_pair(s, a->body, b->body);
    }
}

static inline void set_box(step *s, const sc_body *body, sc_vec way) {
    sc_box box = sc_box_grow(sc_box_shift(body->shape->bounds, body->position), 2 * SC_EPSILON);
    sc_world_set_box(s->world, body->slot, sc_box_swept(box, way));
}

static inline void set_trajectory(step *s, sc_body *body) {
    sc_vec velocity = sc_root_velocity(body), way = sc_scale(velocity, s->end - body->clock);
    if (!sc_in_range(sc_add(body->position, way))) {
        double until = time_at_limit(s, body);
        way = sc_scale(velocity, until - body->clock);
        if (until < s->end)
            push_impact(s, body, body, SC_REACHES_LIMIT, (sc_hit){.t = until}, false);
    }
    if (sc_has_children(body)) {
        SC_EACH_IN_TREE(part, body) set_box(s, part, way);
    } else {
        set_box(s, body, way);
    }
}

static void foresee_seam(step *s, sc_body *body) {
    if (!body->shape->has_segments || !sc_is_free(body)) return;
    approach pair = {.mover = body, .span = end_of_way(s, body) - s->now};
    pair.path = sc_scale(sc_trajectory_velocity(body), pair.span);
    sc_hit hit;
    if (!sc_is_still(pair.path)) pair.other = sc_first_seam(body, pair.path, &hit);
    if (pair.other && !(body->settings.is_static && pair.other->settings.is_static))
        expect(s, &pair, SC_MOVER_BOUNCES, hit, 0);
}

/* Foreseeing a pair may search too, so what this search finds is copied. */
static void foresee_neighbours(step *s, sc_body *body, bool is_settled) {
    sc_world *world = s->world;
    sc_vec path = sc_scale(sc_trajectory_velocity(body), end_of_way(s, body) - s->now);
    sc_world_search(world, sc_box_shift(body->shape->bounds, body->position), path);
    size_t count = world->found.count;
    if (!SC_RESERVE(&world->allocator, world->mover->neighbours, count)) {
        s->status = SC_NO_MEMORY;
        return;
    }
    sc_body **neighbours = world->mover->neighbours.items;
    for (size_t i = 0; i < count; i++) neighbours[i] = world->records[world->found.slots[i]].body;
    for (size_t i = 0; i < count; i++)
        if (!is_settled || sc_jam_leaves_open(s->jam, body, neighbours[i]))
            foresee_pair(s, body, neighbours[i]);
    foresee_seam(s, body);
}

static void foresee_for_children(step *s, sc_body *body) {
    if (!sc_has_children(body)) return;
    SC_EACH_IN_TREE(part, body) {
        if (part != body && part->settings.is_active) foresee_neighbours(s, part, false);
    }
}

static void foresee_for(step *s, sc_body *body) {
    foresee_neighbours(s, body, false);
    foresee_for_children(s, body);
}

/* The body has been carried to now, and has a new velocity. */
static void set_impacts(step *s, sc_body *body, int impacts) {
    sc_body_keep_advancing(body);
    body->impacts = (uint8_t)impacts;
    s->world->pairs_cover_step = false;
    set_trajectory(s, body);
}

static inline void catch_up(step *s, sc_body *body) {
    sc_trajectory_carry(body, s->now);
    if (body->impacts > 0) sc_jam_rebound(s->jam, body);
}

static void log_hit(step *s, const sc_pair_hit *hit) {
    sc_world *world = s->world;
    if (!sc_pair_is_wanted(world->records[hit->mover].body, world->records[hit->other].body))
        return;
    if (sc_hit_log_reserve(&world->hit_log, &world->allocator, 1))
        sc_hit_log_add(&world->hit_log, hit);
    else
        s->status = SC_NO_MEMORY;
}

static void bounce(step *s, sc_impact *impact, sc_body *mover, sc_body *other) {
    bool both = impact->kind == SC_BOTH_BOUNCE;
    catch_up(s, mover);
    if (both) catch_up(s, other);
    if (!sc_bounce(mover, other, both, s->end, &impact->swept.hit)) s->status = SC_NO_MEMORY;
    set_impacts(s, mover, mover->impacts + 1);
    if (both) set_impacts(s, other, other->impacts + 1);
    foresee_for(s, mover);
    if (both) foresee_for(s, other);
}

static void hold(step *s, sc_body *body) {
    catch_up(s, body);
    set_impacts(s, body, SC_HELD);
    foresee_for(s, body);
}

/* A contact that pushed is a hit. */
static void log_contacts(step *s) {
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
static void settle(step *s, sc_body *other, sc_hit hit) {
    sc_jam *jam = s->jam;
    bool is_settled = sc_jam_settle(jam, other, hit);
    take_status(s);
    if (!is_settled) return;
    log_contacts(s);
    sc_body **bodies = jam->bodies.items, **end = bodies + jam->bodies.count;
    for (sc_body **body = bodies; body < end; body++) set_impacts(s, *body, (*body)->impacts + 1);
    for (sc_body **body = bodies; body < end; body++) {
        if (sc_jam_is_open(jam, *body)) foresee_neighbours(s, *body, true);
        foresee_for_children(s, *body);
    }
}

static void jam_at(step *s, const sc_impact *impact, sc_body *mover, sc_body *other) {
    sc_jam_begin(s->jam, mover);
    settle(s, other, impact->swept.hit);
    sc_jam_disband(s->jam);
}

static void jam_if_pinned(step *s, const sc_impact *impact, sc_body *mover, sc_body *ground) {
    sc_hit hit = impact->swept.hit;
    sc_vec landed = sc_landing_velocity(mover, ground, &hit);
    sc_jam_begin(s->jam, mover);
    if (sc_jam_is_pinned(s->jam, hit.normal, landed)) settle(s, NULL, hit);
    take_status(s);
    sc_jam_disband(s->jam);
}

/* Bodies that have been settled, or have bounced often, jam when they meet with hardly any room. */
static bool is_jam(const step *s, const sc_impact *impact, const sc_body *mover,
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

static void answer(step *s, sc_impact *impact, sc_body *mover, sc_body *other) {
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

static void stop_at_limit(step *s, sc_body *body) {
    catch_up(s, body);
    body->position = sc_v(onto_limit(body->position.x), onto_limit(body->position.y));
    body->velocity = sc_v(0, 0);
    hold(s, body);
}

static void take_impact(step *s) {
    sc_world *world = s->world;
    sc_impact impact = pop_impact(world);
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
static void finish(step *s) {
    sc_world *world = s->world;
    for (uint32_t i = world->advancing.count; i-- > 0;) {
        fetch_advancing(world, i - LOOK_AHEAD, i - 2 * LOOK_AHEAD);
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
    step s = {.world = world, .jam = &world->mover->jam, .end = dt};
    s.jam->now = 0;
    s.jam->end = dt;
    world->mover->status = SC_OK;
    sc_world_trim_hit_log(world);
    world->mover->impacts.count = 0;
    for (uint32_t i = 0; i < world->advancing.count; i++) {
        fetch_advancing(world, i + LOOK_AHEAD, i + 2 * LOOK_AHEAD);
        sc_body *body = advancing_body(world, i);
        sc_pull_begin_step(body, dt);
        set_trajectory(&s, body);
        foresee_seam(&s, body);
    }
    if (s.status == SC_OK) s.status = sc_find_pairs(world, SC_APPROACHING);
    world->pairs_cover_step = world->pairs.count < sc_pairs_kept_unasked(world);
    if (s.status == SC_OK) s.status = sc_sort_pairs(world);
    foresee_all_pairs(&s);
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
