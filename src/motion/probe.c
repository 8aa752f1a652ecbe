/* Sweeps the mover along one leg, piece against piece, and keeps the first stop.

   Most movers start free, so the scan assumes it. If it meets a piece that the mover is in, it
   starts again with the ways out known. A one-way piece is judged where it would be touched. */
#include "../geometry/seam.h"
#include "../world/crushers.h"
#include "mover.h"

typedef struct leg_scan {
    sc_scan scan;
    sc_vec from;
    sc_stop *stop;
    bool is_sunk;
    sc_stop
        buried; /* of a sunk mover: the first piece that it meets from below and cannot ignore */
} leg_scan;

/* Part by part, since compilers clear a struct this large with a slow string instruction. */
static inline void clear_stop(sc_stop *stop, bool came_near) {
    stop->obstacle = (sc_obstacle){0};
    stop->hit = (sc_hit){.t = HUGE_VAL};
    stop->is_flush = false;
    stop->flush = 0;
    stop->came_near = came_near;
}

void sc_stop_at_hit(const sc_mover *mover, sc_stop *stop, const sc_candidate *candidate,
                    sc_hit hit) {
    sc_obstacle obstacle = sc_obstacle_of(mover, candidate, hit.col, hit.row);
    if (hit.t < stop->hit.t) *stop = (sc_stop){.obstacle = obstacle, .hit = hit, .came_near = true};
}

static bool one_way_stops(const leg_scan *self, sc_touch *touch, sc_hit *hit) {
    sc_mover *mover = self->scan.mover;
    sc_vec path = self->scan.search.path, side = sc_side_normal(touch->obstacle.one_way);
    touch->obstacle.offset = sc_along(touch->obstacle.offset, path, -hit->t);
    sc_piece_pair met = sc_touch_pair(touch);
    touch->depth = sc_convex_depth(&met);
    touch->cone = sc_convex_cone(&met);
    /* A slide along the floor is still on its way down. */
    bool heads_against = sc_heads_into(side, path) || sc_heads_into(side, mover->heading);
    if (!sc_one_way_holds(mover, sc_along(self->from, path, hit->t), touch, !heads_against))
        return false;
    if (sc_heads_into(touch->normal, path)) hit->normal = touch->normal;
    return sc_cone_blocks(&touch->cone, path);
}

/* The rules that need more than the two pieces. They may change the hit. */
static bool passes_rules(leg_scan *self, const sc_piece_pair *pair, const sc_obstacle *obstacle,
                         sc_hit *hit) {
    sc_mover *mover = self->scan.mover;
    sc_touch touch = {.obstacle = *obstacle,
                      .own_piece = *pair->a,
                      .piece = *pair->b,
                      .own_offset = self->scan.own_offset,
                      .point = hit->point,
                      .normal = hit->normal};
    if (obstacle->one_way) return one_way_stops(self, &touch, hit);
    touch.depth = hit->t > 0 ? 0 : sc_convex_depth(pair);
    if (!sc_is_sunk_touch(mover, &touch, sc_scale(self->scan.search.path, hit->t))) return true;
    if (hit->t < self->buried.hit.t && sc_rises_past_ways_out(mover, &touch))
        self->buried = (sc_stop){.obstacle = *obstacle, .hit = *hit, .came_near = true};
    return false;
}

/* A rule may hang on a neighbour that the host has yet to answer about. That one is then the stop,
   so it is asked about only if the mover gets that far. */
static SC_NEVER_INLINE bool stops_by_rules(leg_scan *self, const sc_piece_pair *pair,
                                           sc_obstacle *obstacle, sc_hit *hit) {
    sc_plan *plan = &self->scan.mover->plan;
    const sc_body *asked = plan->question;
    bool stops = passes_rules(self, pair, obstacle, hit);
    if (plan->question == asked) return stops;
    *obstacle = (sc_obstacle){.body = plan->question,
                              .col = plan->question_col,
                              .row = plan->question_row,
                              .response = SC_ASK};
    plan->question = NULL;
    return true;
}

static bool keep_first_stop(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle) {
    leg_scan *self = (leg_scan *)scan;
    sc_stop *stop = self->stop;
    sc_vec path = scan->search.path;
    stop->came_near = true;
    if (!self->is_sunk && !obstacle->one_way && sc_pair_is_sunk(pair)) return false;
    sc_entry entry;
    if (!sc_convex_sweep(pair, path, &entry) || entry.t >= stop->hit.t) return true;
    sc_hit hit = {.t = entry.t,
                  .normal = entry.normal,
                  .point = sc_add(sc_entry_point(pair, path, &entry), scan->own_offset)};
    sc_obstacle stopper;
    if (obstacle->one_way || self->is_sunk) {
        stopper = *obstacle;
        if (!stops_by_rules(self, pair, &stopper, &hit)) return true;
        obstacle = &stopper;
    }

    sc_vec normal = hit.normal;
    sc_box faces = sc_box_difference(pair->a->bounds, pair->b->bounds,
                                     sc_sub(scan->offset_in_candidate, scan->own_offset));
    sc_vec flush = sc_add(scan->candidate->at, normal.x + normal.y < 0 ? faces.min : faces.max);
    stop->obstacle = *obstacle;
    stop->hit = hit;
    stop->is_flush = (normal.x == 0 || normal.y == 0) && sc_same(normal, entry.normal) &&
                     pair->a->count + pair->b->count > 4;
    stop->flush = normal.x == 0 ? flush.y : flush.x;
    scan->until = hit.t;
    return true;
}

/* False when it was taken to be free, and is not. */
static inline bool scan_leg(leg_scan *self, sc_mover *mover, sc_vec from, sc_vec path,
                            bool is_sunk) {
    sc_scan_begin(&self->scan, mover, path, is_sunk);
    self->scan.visit = keep_first_stop;
    self->from = from;
    self->is_sunk = is_sunk;
    clear_stop(self->stop, is_sunk);
    return sc_scan_run(&self->scan, from);
}

/* Lifted out, a tip may lie just in an inner corner, where a side or a ramp passes for a roof. A
   little farther out, it meets that face itself. */
static void look_past_corner(sc_mover *mover, sc_vec from, sc_vec path, sc_vec lift,
                             sc_stop *stop) {
    sc_stop farther;
    leg_scan self = {.stop = &farther};
    sc_vec out = sc_unit(lift);
    if (!scan_leg(&self, mover, sc_along(from, out, SC_CRAWL), path, false) ||
        !farther.obstacle.body || sc_heads_into(farther.hit.normal, out))
        return;
    farther.hit.t = sc_min(farther.hit.t, stop->hit.t);
    *stop = farther;
}

/* False when the lift does not free it. */
static bool probe_lifted(sc_mover *mover, sc_vec from, sc_vec path, sc_vec lift, sc_stop *stop) {
    leg_scan self = {.stop = stop};
    from = sc_add(from, lift);
    if (!scan_leg(&self, mover, from, path, false)) return false;
    if (mover->has_segments) sc_stop_at_seams(mover, from, path, stop);
    if (sc_heads_into(stop->hit.normal, lift)) look_past_corner(mover, from, path, lift, stop);
    /* A lift is exact only to within a touch, so one from farther on would leave the same gap. */
    if (stop->obstacle.body && -stop->hit.t * sc_dot(stop->hit.normal, path) <= SC_EPSILON)
        stop->hit.t = 0;
    stop->hit.point = sc_add(stop->hit.point, lift);
    stop->is_flush = false;
    return true;
}

/* A face is no roof if it only opposes a way out that the path has taken by then. */
static void look_past_roof(sc_mover *mover, sc_vec from, sc_vec path, sc_vec *lift, sc_stop *stop) {
    sc_vec gone = sc_scale(path, stop->hit.t), rest = sc_lift_out(mover, gone);
    sc_stop later;
    if (sc_is_zero(rest) ||
        !probe_lifted(mover, sc_add(from, gone), sc_sub(path, gone), rest, &later) ||
        !later.obstacle.body)
        return;
    later.hit.t = stop->hit.t + later.hit.t * (1 - stop->hit.t);
    *stop = later;
    *lift = rest;
}

static SC_NEVER_INLINE void probe_sunk(sc_mover *mover, sc_vec from, sc_vec path, sc_stop *stop) {
    /* A mover that is buried whole may meet no piece that rises, and nor may one in a seam. */
    bool is_hidden = mover->shape->has_segments;
    for (size_t i = 0; i < mover->ways_out.count; i++) {
        const sc_touch *way = &mover->ways_out.items[i];
        is_hidden |= way->piece.count == 0;
        if (!sc_heads_into(way->normal, path)) continue;
        *stop = (sc_stop){.obstacle = way->obstacle,
                          .hit = {.normal = way->normal, .point = way->point},
                          .came_near = true};
        return;
    }
    sc_stop lifted;
    leg_scan self = {.stop = stop, .buried.hit.t = HUGE_VAL};
    scan_leg(&self, mover, from, path, true);
    sc_vec lift = sc_lift_out(mover, sc_v(0, 0));
    if (probe_lifted(mover, from, path, lift, &lifted)) {
        if (!lifted.obstacle.body) return;
        if (sc_heads_into(lifted.hit.normal, lift))
            look_past_roof(mover, from, path, &lift, &lifted);
        /* A ramp is as much in the way of the mover itself, and so is a side along the lift that
           it reaches. A roof is not. */
        bool is_roof = sc_heads_into(lifted.hit.normal, lift);
        bool is_in_way = sc_heads_into(lifted.hit.normal, sc_neg(lift)) ||
                         sc_mover_reaches(mover, lifted.hit.point);
        if (!is_roof && (is_in_way || is_hidden || self.buried.obstacle.body)) self.buried = lifted;
    }
    if ((stop->hit.t - self.buried.hit.t) * sc_length(path) > SC_ROUNDING) *stop = self.buried;
}

static SC_ALWAYS_INLINE void probe_candidates(sc_mover *mover, sc_vec from, sc_vec path,
                                              sc_stop *stop) {
    leg_scan self;
    self.stop = stop;
    if (mover->candidates.count == 0) {
        clear_stop(stop, false);
        return;
    }
    if (!scan_leg(&self, mover, from, path, false) ||
        (stop->came_near && sc_may_be_in_seam(mover))) {
        sc_find_ways_out(mover, from);
        if (mover->ways_out.count > 0) probe_sunk(mover, from, path, stop);
    }
    if (mover->has_segments) sc_stop_at_seams(mover, from, path, stop);
}

/* False if it has none among its candidates. */
static bool hide_crushers(sc_mover *mover, bool hides) {
    bool found = false;
    for (size_t i = 0; i < mover->candidates.count; i++) {
        sc_candidate *candidate = &mover->candidates.items[i];
        if (!sc_names_crusher(mover->body, candidate->body)) continue;
        if (hides) candidate->hidden_response = candidate->response;
        candidate->response = hides ? SC_IGNORE : candidate->hidden_response;
        mover->knows_ways_out = false;
        found = true;
    }
    return found;
}

/* A crusher may reach into the level, and must not cover its faces as a neighbouring tile would. */
static SC_NEVER_INLINE void probe_without_crushers(sc_mover *mover, sc_vec from, sc_vec path,
                                                   sc_stop *stop) {
    sc_stop other;
    if (!hide_crushers(mover, true)) return;
    probe_candidates(mover, from, path, &other);
    hide_crushers(mover, false);
    if (other.hit.t < stop->hit.t) *stop = other;
}

bool sc_mover_probe(sc_mover *mover, sc_vec from, sc_vec path, sc_stop *stop) {
    if (sc_is_still(path)) {
        clear_stop(stop, true);
        return false;
    }
    bool is_whole = mover->shape->has_segments || mover->has_fixed_candidates;
    double part = is_whole ? 1 : sc_first_part(mover->shape, path);
    do {
        sc_mover_search(mover, from, sc_scale(path, part));
        probe_candidates(mover, from, path, stop);
        if (mover->body->ties) probe_without_crushers(mover, from, path, stop);
    } while (sc_grow_part(&part, stop->hit.t));
    sc_mover_need_answer(mover, &stop->obstacle);
    return stop->obstacle.body;
}

sc_vec sc_stop_position(sc_vec from, sc_vec path, const sc_stop *stop) {
    if (!stop->obstacle.body) return sc_add(from, path);
    sc_vec end = sc_along(from, path, stop->hit.t);
    if (!stop->is_flush || stop->hit.t == 0) return end;
    return stop->hit.normal.x == 0 ? sc_v(end.x, stop->flush) : sc_v(stop->flush, end.y);
}

bool sc_runs_into(const sc_shape *mover, const sc_shape *shape, sc_vec offset, sc_vec path,
                  sc_hit *hit) {
    if (sc_is_still(path)) return false;
    double length = sc_length(path), out_at = 0;
    if (sc_overlaps(mover, shape, offset)) {
        if (sc_overlaps(mover, shape, sc_sub(offset, path))) return false;
        *hit = sc_contact(mover, shape, offset);
        hit->t = 0;
        if (sc_heads_into(hit->normal, path)) return true;
        if (sc_is_convex(mover) && sc_is_convex(shape)) return false;
        out_at = sc_way_out(mover, shape, offset, sc_unit(path), length) / length;
    }
    if (out_at >= 1 || !sc_sweep_from_clear(mover, shape, sc_along(offset, path, -out_at),
                                            sc_scale(path, 1 - out_at), hit))
        return false;
    hit->point = sc_along(hit->point, path, out_at);
    hit->t = out_at + hit->t * (1 - out_at);
    /* Ending against it is touching. */
    return (1 - hit->t) * length > SC_EPSILON;
}
