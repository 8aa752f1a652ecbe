/* Foresees the impacts of an advance, pair by pair, and keeps them in a heap in order of time.

   Each pair is probed as a move of one body against the other, along their relative path. A pair
   that does not bounce is foreseen only if hooks want to hear of it. */
#include "foresee.h"
#include "../world/pairs.h"
#include "bounce.h"
#include "pull.h"

double sc_time_at_limit(const sc_step *s, const sc_body *body) {
    sc_vec far = sc_v(SC_MAX_COORDINATE, SC_MAX_COORDINATE);
    sc_box room = sc_box_shift((sc_box){sc_neg(far), far}, sc_neg(body->position));
    double left = s->end - body->clock;
    return body->clock + left * sc_box_times(room, sc_scale(sc_trajectory_velocity(body), left)).to;
}

/* When it reaches the coordinate limit, or else the end of the step. */
static inline double end_of_way(const sc_step *s, const sc_body *body) {
    body = sc_body_root(body);
    return sc_in_range(sc_trajectory_position(body, s->end)) ? s->end : sc_time_at_limit(s, body);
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

void sc_push_impact(sc_step *s, const sc_body *mover, const sc_body *other, sc_impact_kind kind,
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

sc_impact sc_pop_impact(sc_world *world) {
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

/* Two bodies over the next `span` seconds. A t is a fraction of that, and a point is on the mover
   as it is now. */
typedef struct approach {
    sc_body *mover, *other;
    double span;
    sc_vec path;
} approach;

static sc_vec offset_now(const sc_step *s, const approach *pair) {
    return sc_trajectory_offset(pair->mover, pair->other, s->now);
}

/* Whether a body begins the step by settling onto an immovable one. If it is then pinned there, it
   must jam before it bounces, or a pile would bounce a wave through itself. */
static bool is_leaning(const sc_step *s, const approach *pair, sc_hit hit) {
    const sc_body *body = pair->mover;
    if (s->now > 0 || body->impacts > 0 || !sc_is_pulled_onto(body, hit.normal) ||
        sc_min(body->tuning->restitution, pair->other->tuning->restitution) == 1)
        return false;
    double closing = -sc_dot(hit.normal, pair->path) / pair->span;
    return sc_is_gentle(body, closing, closing * hit.t <= SC_EPSILON, s->end);
}

/* Queues a hit for its time, plus `delay`. Both are fractions of the pair's span. */
static void expect(sc_step *s, const approach *pair, sc_impact_kind kind, sc_hit hit,
                   double delay) {
    double time = s->now + hit.t * pair->span;
    bool was_overlapping =
        hit.t == 0 &&
        sc_overlaps(sc_body_shape(pair->mover), sc_body_shape(pair->other), offset_now(s, pair));
    hit.point = sc_add(hit.point, sc_trajectory_position(pair->mover, time));
    hit.t = sc_min(time + delay * pair->span, s->end);
    sc_push_impact(s, pair->mover, pair->other, kind, hit, was_overlapping);
    if (kind != SC_MOVER_BOUNCES || !is_leaning(s, pair, hit)) return;
    hit.t = 0;
    sc_push_impact(s, pair->mover, pair->other, SC_LEANS, hit, was_overlapping);
}

/* Its t is infinite when nothing stops the mover. Settled bodies may close by rounding, which
   must neither jam them again nor hide what lies beyond. */
static sc_hit first_block(sc_step *s, const approach *pair) {
    sc_mover *mover = s->world->mover;
    double slack = sc_jam_count(s->jam, pair->mover) ? SC_LOCAL_ROUNDING : 0;
    sc_stop stop = {.hit.t = HUGE_VAL};
    sc_trajectory_begin(mover, pair->mover, s->now, pair->path);
    if (fabs(pair->path.x) + fabs(pair->path.y) < slack) return stop.hit;
    sc_mover_add_candidate(mover, pair->other, sc_trajectory_position(pair->other, s->now));
    if (sc_mover_probe(mover, mover->at, pair->path, &stop) && slack > 0 &&
        -sc_dot(stop.hit.normal, pair->path) * (1 - stop.hit.t) < slack)
        sc_mover_probe(mover, mover->at, sc_along(pair->path, stop.hit.normal, 2 * slack), &stop);
    sc_take_status(s);
    return sc_stop_hit(&stop);
}

/* Passing counts once it is more than a touch, so a bounce at the same place comes first. */
static void foresee_passing(sc_step *s, const approach *pair) {
    sc_hit hit;
    if (!sc_runs_into(sc_body_shape(pair->mover), sc_body_shape(pair->other), offset_now(s, pair),
                      pair->path, &hit))
        return;
    hit.point = sc_along(hit.point, pair->path, -hit.t);
    expect(s, pair, SC_PASSES, hit, SC_EPSILON / sc_length(pair->path));
}

static bool are_heaped(sc_step *s, const approach *pair) {
    bool heaped = sc_are_heaped(s->jam, pair->mover, pair->other);
    sc_take_status(s);
    return heaped;
}

/* Returns whether one bounces. A one-way part makes the two bodies' views differ. */
static bool foresee_bounces(sc_step *s, const approach *pair, bool one_way) {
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

static void foresee_pair(sc_step *s, sc_body *a, sc_body *b) {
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
static bool is_uneventful(const sc_step *s, const sc_record *a, const sc_record *b) {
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

void sc_foresee_all_pairs(sc_step *s) {
    const sc_record *records = s->world->records;
    const sc_pair_key *pairs = s->world->pairs.items;
    for (size_t i = 0, count = s->world->pairs.count; s->status == SC_OK && i < count; i++) {
        if (i + 2 * SC_LOOK_AHEAD < count) {
            SC_PREFETCH(&records[sc_key_younger(pairs[i + 2 * SC_LOOK_AHEAD])].body->velocity);
            SC_PREFETCH(&records[sc_key_younger(pairs[i + SC_LOOK_AHEAD])].body->shape->bounds);
        }
        const sc_record *a = &records[sc_key_older(pairs[i])],
                        *b = &records[sc_key_younger(pairs[i])];
        if (!is_uneventful(s, a, b)) foresee_pair(s, a->body, b->body);
    }
}

void sc_foresee_seam(sc_step *s, sc_body *body) {
    if (!sc_is_free(body)) return;
    approach pair = {.mover = body, .span = end_of_way(s, body) - s->now};
    pair.path = sc_scale(sc_trajectory_velocity(body), pair.span);
    sc_hit hit;
    if (!sc_is_still(pair.path)) pair.other = sc_first_seam(body, pair.path, &hit);
    if (pair.other && !(body->settings.is_static && pair.other->settings.is_static))
        expect(s, &pair, SC_MOVER_BOUNCES, hit, 0);
}

/* Foreseeing a pair may search too, so what this search finds is copied. */
void sc_foresee_neighbours(sc_step *s, sc_body *body, bool is_settled) {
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
    if (body->shape->has_segments) sc_foresee_seam(s, body);
}

void sc_foresee_for_children(sc_step *s, sc_body *body) {
    if (!sc_has_children(body)) return;
    SC_EACH_IN_TREE(part, body) {
        if (part != body && part->settings.is_active) sc_foresee_neighbours(s, part, false);
    }
}
