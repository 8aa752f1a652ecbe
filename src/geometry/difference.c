#include "difference.h"

/* Starts at the top-left point of the hull, or of its negation when `sign` is -1. */
static void begin_hull(sc_hull_walk *walk, const sc_piece *piece, double sign) {
    walk->points = sc_piece_hull(piece, walk->corners);
    walk->count = piece->count;
    walk->edges_left = piece->count > 1 ? piece->count : 0;
    walk->index = 0;
    for (int i = 1; i < piece->count; i++) {
        sc_vec step = sc_scale(sc_sub(walk->points[i], walk->points[walk->index]), sign);
        if (step.y < 0 || (step.y == 0 && step.x < 0)) walk->index = i;
    }
}

static int next_index(const sc_hull_walk *walk) {
    return walk->index + 1 < walk->count ? walk->index + 1 : 0;
}

static void take_edge(sc_hull_walk *walk) {
    walk->index = next_index(walk);
    walk->edges_left--;
}

/* Zero when none is left. Rounding can make two points of a tiny hull equal. */
static sc_vec next_edge(sc_hull_walk *walk) {
    for (; walk->edges_left > 0; take_edge(walk)) {
        sc_vec edge = sc_sub(walk->points[next_index(walk)], walk->points[walk->index]);
        if (!sc_is_zero(edge)) return edge;
    }
    return sc_v(0, 0);
}

static sc_corner current_corner(const sc_edge_walk *walk) {
    sc_vec a = walk->a.points[walk->a.index], b = walk->b.points[walk->b.index];
    return (sc_corner){sc_add(sc_sub(b, a), walk->offset), a, b};
}

/* 0 for the first half turn clockwise from +x, 1 for the second, 2 for no edge. */
static int half_turn(sc_vec edge) {
    if (sc_is_zero(edge)) return 2;
    return edge.y < 0 || (edge.y == 0 && edge.x < 0);
}

void sc_edges_begin(sc_edge_walk *walk, const sc_pair *pair) {
    begin_hull(&walk->a, pair->a, -1);
    begin_hull(&walk->b, pair->b, 1);
    walk->offset = pair->offset;
    walk->to = current_corner(walk);
}

bool sc_edges_next(sc_edge_walk *walk) {
    sc_vec a = sc_neg(next_edge(&walk->a)), b = next_edge(&walk->b);
    if (sc_is_zero(a) && sc_is_zero(b)) return false;
    int halves = half_turn(b) - half_turn(a);
    double a_first = halves != 0 ? halves : sc_cross(a, b);
    if (a_first >= 0) take_edge(&walk->a);
    if (a_first <= 0) take_edge(&walk->b);
    walk->along = a_first > 0 ? a : a_first < 0 ? b : sc_add(a, b);
    walk->from = walk->to;
    walk->to = current_corner(walk);
    return true;
}

sc_vec sc_pair_farthest(const sc_pair *pair, sc_vec direction) {
    sc_vec hulls = sc_sub(sc_piece_hull_point(pair->b, direction),
                          sc_piece_hull_point(pair->a, sc_neg(direction)));
    return sc_add(sc_add(hulls, pair->offset), sc_pair_disc_point(pair, direction));
}
