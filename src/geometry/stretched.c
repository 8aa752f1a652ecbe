/* The depth of pairs with an ellipse: the least reach of their difference over all directions.
   That has several local minima and no closed form, so arcs of directions are halved for as long
   as they might hold a lower one. */
#include "convex.h"

/* Past SURVEY_LEVELS halvings an arc is followed only if a minimum is known to lie in it. */
enum { SURVEY_LEVELS = 10, LEVELS = 46 };

typedef struct sample {
    sc_vec direction, point;
    double reach;
} sample;

typedef struct search {
    const sc_piece_pair *pair;
    sc_range exact;
    double rounding;
    sc_separation lowest; /* of all samples */
    sc_separation best;   /* of the axes, faces and minima: directions worth reporting */
} search;

static sample take_sample(search *s, sc_vec direction) {
    sc_vec point = sc_pair_farthest(s->pair, direction);
    sample taken = {direction, point, sc_dot(direction, point)};
    if (taken.reach < s->lowest.depth) s->lowest = (sc_separation){taken.reach, direction};
    return taken;
}

static void offer(search *s, sample taken) {
    sc_keep_shorter(&s->best, (sc_separation){taken.reach, taken.direction});
}

static bool in_arc(sc_vec from, sc_vec to, sc_vec direction) {
    return sc_cross(from, direction) > 0 && sc_cross(direction, to) > 0;
}

/* The difference holds the chord between the two points, and reaches at least as far. */
static double least_reach(sample from, sample to) {
    double least = sc_min(from.reach, to.reach);
    sc_vec across = sc_outward(sc_sub(to.point, from.point));
    sc_vec from_until = to.direction, to_since = from.direction;
    if (in_arc(from.direction, to.direction, across)) {
        from_until = to_since = sc_unit(across);
        least = sc_min(least, sc_dot(from_until, from.point));
    }
    if (in_arc(from.direction, from_until, sc_neg(from.point)))
        least = sc_min(least, -sc_length(from.point));
    if (in_arc(to_since, to.direction, sc_neg(to.point)))
        least = sc_min(least, -sc_length(to.point));
    return least;
}

static void search_arc(search *s, sample from, sample to, int level) {
    bool holds_minimum =
        sc_cross(from.direction, from.point) < 0 && sc_cross(to.direction, to.point) >= 0;
    if (s->lowest.depth < s->exact.from || (!holds_minimum && level >= SURVEY_LEVELS)) return;
    double wanted =
        sc_min(s->lowest.depth + (holds_minimum ? s->rounding : -s->rounding), s->exact.to);
    if (least_reach(from, to) > wanted) return;
    if (level == LEVELS) {
        offer(s, to);
        return;
    }
    sample middle = take_sample(s, sc_unit(sc_add(from.direction, to.direction)));
    bool falls_on = sc_cross(middle.direction, middle.point) < 0;
    search_arc(s, falls_on ? middle : from, falls_on ? to : middle, level + 1);
    search_arc(s, falls_on ? from : middle, falls_on ? middle : to, level + 1);
}

sc_separation sc_stretched_separation(const sc_piece_pair *pair, sc_range exact) {
    static const sc_vec axes[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    sc_box bounds = sc_pair_bounds(pair);
    /* Far apart, it is the gap that sets the size of the rounding. */
    sc_vec size = sc_box_size(sc_box_union(bounds, sc_box_at(sc_v(0, 0))));
    search s = {pair, exact, 1e-14 * (size.x + size.y), {HUGE_VAL, {0, -1}}, {HUGE_VAL, {0, -1}}};
    sample quarters[4];
    for (int i = 0; i < 4; i++) {
        quarters[i] = take_sample(&s, axes[i]);
        offer(&s, quarters[i]);
    }
    sc_edge_walk walk;
    for (sc_edges_begin(&walk, pair); sc_edges_next(&walk);) {
        sc_vec normal = sc_unit(sc_outward(walk.along));
        double reach = sc_dot(normal, walk.from.at) + sc_pair_disc_reach(pair, normal);
        sc_keep_shorter(&s.best, (sc_separation){reach, normal});
    }
    s.lowest = s.best;
    for (int i = 0; i < 4; i++) search_arc(&s, quarters[i], quarters[(i + 1) % 4], 0);
    return s.lowest.depth < s.best.depth - 10 * s.rounding - SC_LOCAL_ROUNDING ? s.lowest : s.best;
}
