/* The depth of pairs with an ellipse: the least reach of their difference over all directions.
   That has several local minima and no closed form, so arcs of directions are halved for as long
   as they might hold a lower one.

   An ellipse and a sharp piece mostly need no such search. Mapping the ellipse to a circle shows
   whether they are apart or overlap, and where they just touch it gives the direction too. */
#include "convex.h"

/* Past SURVEY_LEVELS halvings an arc is followed only if a minimum is known to lie in it. */
enum { SURVEY_LEVELS = 10, LEVELS = 46 };
/* Mapping a flatter ellipse to a circle would magnify the rounding too much. */
enum { FLATTEST_SCALED = 64 };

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

/* The least and the greatest radius of an ellipse are within this range. */
static sc_range radii_of(const sc_piece *ellipse) {
    const sc_vec *axes = ellipse->axes;
    double greatest = sqrt(sc_dot(axes[0], axes[0]) + sc_dot(axes[1], axes[1]));
    return (sc_range){fabs(sc_cross(axes[0], axes[1])) / greatest, greatest};
}

/* Into the plane where the ellipse is a circle whose radius is the cross product of its axes. */
static sc_vec unstretch(const sc_vec axes[2], sc_vec v) {
    return sc_v(sc_cross(v, axes[1]), sc_cross(axes[0], v));
}

/* The way out of the hulls' difference in that plane, as a normal in this one. The true depth is
   at least the one given if that is positive. */
static sc_separation separate_as_circle(const sc_difference *difference, const sc_vec axes[2],
                                        double least_radius) {
    sc_edge_walk walk = sc_edges_begin(difference);
    sc_vec nearest = unstretch(axes, walk.to.at);
    sc_separation face = {HUGE_VAL, {0, -1}};
    while (sc_edges_next(&walk)) {
        double depth = sc_dot(walk.normal, walk.from.at);
        if (depth < face.depth) face = (sc_separation){depth, walk.normal};
        if (depth > SC_EPSILON) continue;
        sc_vec from = unstretch(axes, walk.from.at), along = unstretch(axes, walk.along);
        sc_vec point =
            sc_along(from, along, sc_clamp(-sc_dot(from, along) / sc_dot(along, along), 0, 1));
        if (sc_dot(point, point) < sc_dot(nearest, nearest)) nearest = point;
    }
    sc_vec normal = sc_outward(sc_along(sc_scale(axes[0], nearest.y), axes[1], -nearest.x));
    if ((face.depth > SC_EPSILON && face.depth < HUGE_VAL) || sc_is_zero(normal))
        return (sc_separation){least_radius, face.normal};
    double inside = 1 - sc_length(nearest) / fabs(sc_cross(axes[0], axes[1]));
    return (sc_separation){inside * least_radius, sc_unit(normal)};
}

sc_separation sc_stretched_separation(const sc_difference *difference, sc_range exact) {
    static const sc_vec axes[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const sc_piece_pair *pair = difference->pair;
    sc_box bounds = sc_pair_bounds(pair);
    /* Far apart, it is the gap that sets the size of the rounding. */
    sc_vec size = sc_box_size(sc_box_union(bounds, sc_box_at(sc_v(0, 0))));
    search s = {pair, exact, 1e-14 * (size.x + size.y), {HUGE_VAL, {0, -1}}, {HUGE_VAL, {0, -1}}};

    const sc_piece *ellipse = sc_pair_lone_ellipse(pair);
    sc_range radii = ellipse ? radii_of(ellipse) : (sc_range){0, 1};
    bool is_found = false;
    if (ellipse && radii.from > SC_EPSILON && radii.to < FLATTEST_SCALED * radii.from) {
        sc_separation guess = separate_as_circle(difference, ellipse->axes, radii.from);
        double reach = take_sample(&s, guess.normal).reach, aspect = radii.to / radii.from;
        if (reach < exact.from || guess.depth > exact.to + s.rounding) return s.lowest;
        /* The guess is off by an angle in proportion to the depth. */
        is_found =
            sc_max(fabs(reach), guess.depth) * aspect * aspect < SC_SINE_TIE / 10 * radii.from;
        if (is_found && exact.to < HUGE_VAL) return s.lowest;
    }
    sc_separation guess = s.lowest;
    for (int i = 0; i < 4; i++) {
        double reach =
            axes[i].x + axes[i].y < 0 ? sc_dot(axes[i], bounds.min) : sc_dot(axes[i], bounds.max);
        sc_keep_shorter(&s.best, (sc_separation){reach, axes[i]});
    }
    for (sc_edge_walk walk = sc_edges_begin(difference); sc_edges_next(&walk);) {
        double reach = sc_dot(walk.normal, walk.from.at) + sc_pair_disc_reach(pair, walk.normal);
        sc_keep_shorter(&s.best, (sc_separation){reach, walk.normal});
    }
    s.lowest = is_found ? guess : s.best;
    if (!is_found) {
        sample quarters[4];
        for (int i = 0; i < 4; i++) quarters[i] = take_sample(&s, axes[i]);
        for (int i = 0; i < 4; i++) search_arc(&s, quarters[i], quarters[(i + 1) % 4], 0);
    }
    return s.lowest.depth < s.best.depth - 10 * s.rounding - SC_LOCAL_ROUNDING ? s.lowest : s.best;
}
