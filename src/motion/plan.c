/* What a move leaves behind: its hits, its supports, and the events that hooks will hear of. They
   pile up in the plan, and only sc_commit_plan changes the world. */
#include "../world/crushers.h"
#include "../world/tree.h"
#include "convoy.h"

/* A single piece touches body by body and tile by tile, so a repeated hit is a recent one. */
enum { RECENT_HITS = 32 };

/* Whether the move has this response to a body or one of its tiles; with no body, to anything. */
static bool has_response(const sc_move *move, const sc_body *other, sc_response response) {
    bool found = move->response == response;
    for (size_t i = 0; !found && i < move->answer_count; i++)
        found = move->answers[i].response == response &&
                (!other || move->answers[i].serial == other->serial);
    return found;
}

static bool may_be_passed(const sc_mover *mover, const sc_body *other) {
    return sc_has_one_way_part(other) || has_response(&mover->move, other, SC_IGNORE);
}

static bool list_hit(sc_mover *mover, sc_body_hit hit, size_t since, double alike) {
    const sc_body_hit *hits = mover->plan.hits.items;
    size_t count = mover->plan.hits.count;
    if (hit.other->slot >= mover->first_unhit) {
        mover->first_unhit = hit.other->slot + 1;
        since = count;
    }
    for (size_t i = count; i-- > since;)
        if (hits[i].other == hit.other && hits[i].col == hit.col && hits[i].row == hit.row &&
            sc_dot(hits[i].normal, hit.normal) >= alike)
            return false;
    return SC_MOVER_APPEND(mover, plan.hits, hit);
}

void sc_mover_add_hit(sc_mover *mover, const sc_touch *touch, sc_vec normal, size_t since,
                      double alike) {
    const sc_obstacle *obstacle = &touch->obstacle;
    if (sc_is_convex(mover->shape) && mover->plan.hits.count > since + RECENT_HITS)
        since = mover->plan.hits.count - RECENT_HITS;
    sc_body_hit hit = {obstacle->body, normal, sc_add(touch->point, mover->at), obstacle->col,
                       obstacle->row};
    if (list_hit(mover, hit, since, alike))
        sc_mover_add_event(mover, mover->body, hit.other,
                           (sc_hit){0, normal, hit.point, hit.col, hit.row},
                           mover->was_sunk || may_be_passed(mover, hit.other));
}

/* Notes the first stop among other candidates than the mover's own, as if they blocked. */
static void cross(sc_mover *mover, sc_candidate *candidates, size_t count, sc_vec path) {
    sc_candidate *own = mover->candidates.items;
    size_t own_count = mover->candidates.count;
    mover->candidates.items = candidates;
    mover->candidates.count = count;
    mover->has_fixed_candidates = mover->feels_crossed = true;
    sc_mover_forget_place(mover);
    sc_stop stop;
    if (sc_mover_probe(mover, mover->at, path, &stop) && stop.obstacle.response == SC_CROSS) {
        sc_pair_hit crossed = {.other = stop.obstacle.body->slot, .hit = sc_stop_hit(&stop)};
        crossed.hit.point = sc_add(sc_along(stop.hit.point, path, stop.hit.t), mover->at);
        (void)SC_MOVER_APPEND(mover, crossed, crossed);
    }
    mover->candidates.items = own;
    mover->candidates.count = own_count;
    mover->has_fixed_candidates = mover->feels_crossed = false;
    sc_mover_forget_place(mover);
}

typedef struct cross_scan {
    sc_scan scan;
    sc_obstacle last;
} cross_scan;

/* Each tile is crossed as if it were a body of its own. */
static bool cross_obstacle(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle) {
    sc_obstacle *last = &((cross_scan *)scan)->last;
    if (obstacle->body == last->body && obstacle->col == last->col && obstacle->row == last->row)
        return true;
    *last = *obstacle;
    sc_piece piece = *pair->b;
    sc_shape full_tile = sc_shape_of_piece(&piece);
    sc_candidate alone = {.body = obstacle->body,
                          .shape = obstacle->shape ? obstacle->shape : &full_tile,
                          .at = sc_add(scan->candidate->at, scan->offset_in_candidate),
                          .col = obstacle->col,
                          .row = obstacle->row,
                          .one_way = obstacle->one_way,
                          .response = obstacle->response};
    alone.box = sc_box_shift(alone.shape->bounds, alone.at);
    cross(scan->mover, &alone, 1, scan->search.path);
    return sc_mover_can_go_on(scan->mover);
}

static void list_crossed(sc_mover *mover, sc_vec path) {
    cross_scan self = {.scan = {.search = {.a = mover->shape, .path = path},
                                .mover = mover,
                                .visit = cross_obstacle,
                                .wants_crossed = true}};
    mover->crossed.count = 0;
    sc_scan_run(&self.scan, mover->at);
    sc_pair_hit *crossed = mover->crossed.items;
    size_t kept = 0, listed = mover->plan.hits.count;
    /* A segment may be blocked by a seam, and by none of the pieces alone. */
    size_t by_pieces = mover->crossed.count;
    if (mover->shape->has_segments) {
        cross(mover, mover->candidates.items, mover->candidates.count, path);
        crossed = mover->crossed.items;
        for (size_t i = 0; i < by_pieces && mover->crossed.count > by_pieces; i++) {
            if (sc_compare_cells(&crossed[i], &crossed[by_pieces]) != 0) continue;
            if (crossed[by_pieces].hit.t < crossed[i].hit.t) crossed[i] = crossed[by_pieces];
            mover->crossed.count--;
        }
    }
    /* The scan may come to a cell twice, with the same result. */
    sc_sort(crossed, mover->crossed.count, sizeof *crossed, sc_compare_cells);
    for (size_t i = 0; i < mover->crossed.count; i++)
        if (kept == 0 || sc_compare_cells(&crossed[kept - 1], &crossed[i]) != 0)
            crossed[kept++] = crossed[i];
    sc_sort(crossed, kept, sizeof *crossed, sc_compare_events);
    for (size_t i = 0; i < kept; i++) {
        sc_hit hit = crossed[i].hit;
        sc_body *other = mover->world->records[crossed[i].other].body;
        if (list_hit(mover, (sc_body_hit){other, hit.normal, hit.point, hit.col, hit.row},
                     listed ? 0 : mover->plan.hits.count, -HUGE_VAL))
            sc_mover_add_event(mover, mover->body, other, hit, true);
    }
}

static void note_passed(sc_mover *mover, sc_vec path) {
    for (size_t i = 0; i < mover->candidates.count; i++) {
        const sc_candidate *candidate = &mover->candidates.items[i];
        sc_hit hit;
        if ((candidate->response != SC_IGNORE && !may_be_passed(mover, candidate->body)) ||
            !sc_runs_into(mover->shape, candidate->shape, sc_sub(candidate->at, mover->at), path,
                          &hit))
            continue;
        hit.point = sc_add(hit.point, mover->at);
        sc_mover_add_event(mover, mover->body, candidate->body, hit, true);
    }
}

static SC_NEVER_INLINE void note_events(sc_mover *mover, sc_vec path) {
    size_t first = mover->plan.events.count;
    sc_mover_search(mover, mover->at, path);
    if (mover->move.response >= SC_CROSS) list_crossed(mover, path);
    note_passed(mover, path);
    if (sc_has_children(mover->body) && !mover->move.is_trial)
        sc_note_children_passing(
            mover, (sc_journey){mover->body, sc_sub(mover->at, mover->body->position), path});
    sc_mover_sort_events(mover, first);
}

static bool travel_to_stop(sc_mover *mover, sc_vec path, sc_stop *stop) {
    sc_vec end = sc_stop_position(mover->at, path, stop);
    sc_mover_note_landing(mover, &stop->obstacle);
    if (sc_same(end, mover->at) || !sc_mover_can_go_on(mover)) return true;
    bool is_whole = !mover->is_in_convoy || sc_haul(mover, path, stop, &end);
    if (mover->may_pass || mover->body->ties)
        note_events(mover, sc_scale(path, sc_min(stop->hit.t, 1)));
    mover->at = end;
    if (stop->came_near) return is_whole;
    /* Nothing was near the path, so nothing touches its end. */
    mover->touches.count = 0;
    sc_cones_clear(&mover->cones, false);
    mover->knows_touches = true;
    mover->touched_at = end;
    return true;
}

/* What it pushes may push away what was to stop it. Then it goes on. */
static SC_NEVER_INLINE bool travel_in_convoy(sc_mover *mover, sc_vec path, sc_stop *stop) {
    for (double gone = 0;;) {
        const sc_body *obstacle = stop->obstacle.body;
        sc_vec was_at = obstacle ? sc_convoy_position(mover->convoy, obstacle) : sc_v(0, 0);
        bool is_whole = travel_to_stop(mover, sc_scale(path, 1 - gone), stop);
        bool is_as_probed = is_whole && gone == 0;
        if (stop->obstacle.body) gone = stop->hit.t = gone + stop->hit.t * (1 - gone);
        if (!is_whole || !obstacle || !sc_haul_has_cleared(mover, obstacle, was_at))
            return is_as_probed;
        sc_mover_probe(mover, mover->at, sc_scale(path, 1 - gone), stop);
    }
}

bool sc_mover_travel(sc_mover *mover, sc_vec path, sc_stop *stop) {
    return (mover->is_in_convoy ? travel_in_convoy : travel_to_stop)(mover, path, stop);
}

/* The point of a touch that is nearest to the line through the mover's centre along `axis`. */
static sc_vec nearest_to_axis(const sc_mover *mover, const sc_touch *touch, sc_vec axis,
                              double *distance) {
    sc_vec centre = sc_mover_middle(mover);
    sc_vec point = touch->point, tangent = sc_outward(touch->normal);
    double off = sc_cross(axis, sc_sub(point, centre)), rate = sc_cross(axis, tangent);
    if (fabs(off) > SC_ROUNDING && rate != 0 && touch->piece.count > 0) {
        sc_range face = sc_face_of(&touch->piece, touch->obstacle.offset, touch->normal).span,
                 foot = sc_footprint(&touch->own_piece, touch->own_offset, touch->normal);
        sc_range span = {sc_max(face.from, foot.from), sc_min(face.to, foot.to)};
        double now = sc_dot(point, tangent);
        if (span.to - span.from > SC_ROUNDING)
            point = sc_along(point, tangent, sc_clamp(now - off / rate, span.from, span.to) - now);
    }
    *distance = fabs(sc_cross(axis, sc_sub(point, centre)));
    return point;
}

typedef struct support_choice {
    sc_mover *mover;
    double distances[SC_SUPPORT_KINDS];
} support_choice;

static void offer_support(support_choice *choice, sc_support kind, const sc_touch *touch,
                          sc_vec normal) {
    sc_mover *mover = choice->mover;
    double distance = 0;
    sc_vec point = nearest_to_axis(mover, touch,
                                   kind == SC_WALL ? sc_outward(mover->up) : mover->up, &distance);
    if (distance >= choice->distances[kind] - SC_ROUNDING) return;
    choice->distances[kind] = distance;
    mover->plan.supports[kind] =
        (sc_body_hit){touch->obstacle.body, normal, sc_add(point, mover->at), touch->obstacle.col,
                      touch->obstacle.row};
}

/* Walls that leave a body no way on are its floor, or its ceiling. */
static SC_NEVER_INLINE void offer_wedge(support_choice *choice, sc_support kind, sc_vec way,
                                        sc_vec held_back) {
    sc_mover *mover = choice->mover;
    bool is_held = sc_dot(held_back, way) > SC_ROUNDING;
    if (mover->plan.supports[kind].other || !sc_cones_block(&mover->cones, way) ||
        (sc_dot(held_back, way) <= 0 && !sc_is_zero(sc_mover_slide_direction(mover, way))))
        return;
    SC_EACH_TOUCH(touch, mover) {
        bool blocks = sc_touch_blocks(touch, way);
        if (touch->support == SC_WALL ? blocks || sc_heads_into(touch->slope.normal, way)
                                      : blocks && is_held)
            offer_support(choice, kind, touch, sc_neg(way));
    }
}

/* What a move crosses still supports it at the end, if it only rests against that. */
static void gather_at_end(sc_mover *mover) {
    if (has_response(&mover->move, NULL, SC_CROSS) && !mover->move.walks) {
        sc_mover_forget_place(mover);
        mover->feels_crossed = true;
        sc_mover_gather(mover, mover->at);
        mover->feels_crossed = false;
        if (mover->knows_ways_out && mover->ways_out.count > 0) sc_mover_forget_place(mover);
    }
    sc_mover_gather(mover, mover->at);
}

/* A step of a pixel slope that a `move` ends heading into is what its slope is. */
static sc_support support_at_end(const sc_mover *mover, const sc_touch *touch) {
    if (touch->slope.step == 0 || touch->support != SC_SUPPORT_KINDS || mover->move.walks ||
        !sc_touch_blocks(touch, mover->heading))
        return touch->support;
    if (touch->is_walkable) return SC_FLOOR;
    return sc_is_gentle_slope(mover->body, &touch->slope, sc_neg(mover->up)) ? SC_CEILING : SC_WALL;
}

void sc_mover_finish(sc_mover *mover, sc_vec held_back) {
    support_choice choice = {mover, {HUGE_VAL, HUGE_VAL, HUGE_VAL}};
    sc_vec up = mover->up, sideways = sc_along(held_back, up, -sc_dot(held_back, up));
    const sc_body_hit *last_wall =
        sc_is_zero(mover->move.path) ? sc_body_support(mover->body, SC_WALL) : NULL;
    for (int kind = 0; kind < SC_SUPPORT_KINDS; kind++) mover->plan.supports[kind].other = NULL;
    mover->plan.end = mover->at;
    if (mover->is_in_convoy) sc_haul_show_pushed(mover);
    gather_at_end(mover);
    SC_EACH_TOUCH(touch, mover) {
        if (!touch->is_exposed) continue;
        sc_support support = support_at_end(mover, touch);
        if (support != SC_SUPPORT_KINDS)
            offer_support(&choice, support, touch, touch->slope.normal);
        if (touch->support == SC_WALL ||
            (touch->slope.step == 0 && sc_is_within_slope(mover->body, touch->normal, up, 0)))
            continue;
        /* A step of a pixel slope, the edge of a stair or a mere corner is a wall when it holds a
           walker back, and for as long as that stands still. */
        bool was_wall = last_wall && last_wall->other == touch->obstacle.body &&
                        sc_same(last_wall->normal, touch->slope.normal);
        if (touch->support != SC_CEILING && (was_wall || (sc_length(sideways) > SC_EPSILON &&
                                                          sc_heads_into(touch->normal, sideways))))
            offer_support(&choice, SC_WALL, touch, touch->slope.normal);
    }
    if (!mover->body->settings.slides_on_walls) return;
    offer_wedge(&choice, SC_FLOOR, sc_neg(up), held_back);
    offer_wedge(&choice, SC_CEILING, up, held_back);
}

static bool reserve_entries(sc_body *body, size_t wanted) {
    size_t capacity = body->hit_capacity;
    if (wanted <= capacity) return true;
    if (!sc_array_resize(&body->world->allocator, &body->hits, &capacity, wanted,
                         sizeof *body->hits))
        return false;
    body->hit_capacity = (uint32_t)capacity;
    return true;
}

bool sc_reserve_for_others(sc_world *world, const sc_plan *plan) {
    if (plan->convoy && !sc_convoy_reserve(plan->convoy)) return false;
    if (plan->events.count == 0) return true;
    sc_world_trim_hit_log(world);
    return sc_hit_log_reserve(&world->hit_log, &world->allocator, plan->events.count);
}

void sc_commit_to_others(sc_world *world, const sc_plan *plan) {
    for (size_t i = 0; i < plan->events.count; i++)
        sc_hit_log_add(&world->hit_log, &plan->events.items[i]);
    if (plan->convoy) sc_convoy_commit(plan->convoy);
}

void sc_body_set_supports(sc_body *body, const sc_body_hit supports[SC_SUPPORT_KINDS]) {
    if (body->supports) sc_body_forget_supports(body);
    for (uint32_t kind = 0, place = body->hit_count; kind < SC_SUPPORT_KINDS; kind++) {
        if (!supports[kind].other) continue;
        body->hits[place++] = supports[kind];
        body->supports |= (uint8_t)(1 << kind);
        sc_world_pin(body->world, supports[kind].other->slot);
    }
}

sc_status sc_commit_plan(sc_body *body, const sc_plan *plan) {
    SC_ASSERT(!plan->question && sc_in_range(plan->end));
    sc_world *world = body->world;
    size_t entries = plan->hits.count;
    for (int kind = 0; kind < SC_SUPPORT_KINDS; kind++)
        entries += plan->supports[kind].other != NULL;
    if (!reserve_entries(body, entries) || !sc_reserve_for_others(world, plan)) return SC_NO_MEMORY;

    sc_body_forget_hits(body);
    for (; body->hit_count < plan->hits.count; body->hit_count++) {
        body->hits[body->hit_count] = plan->hits.items[body->hit_count];
        sc_world_pin(world, body->hits[body->hit_count].other->slot);
    }
    sc_body_set_supports(body, plan->supports);
    sc_body_set_position(body, plan->end);
    sc_commit_to_others(world, plan);
    if (body->ties) {
        body->ties->carry = sc_v(0, 0);
        sc_update_crushers(body, NULL);
    }
    return SC_OK;
}
