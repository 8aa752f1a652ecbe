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

/* Zero when none is left. An edge as short as rounding has no direction to trust. */
static sc_vec next_edge(sc_hull_walk *walk) {
    for (; walk->edges_left > 0; take_edge(walk)) {
        sc_vec edge = sc_sub(walk->points[next_index(walk)], walk->points[walk->index]);
        if (fabs(edge.x) + fabs(edge.y) > SC_ROUNDING) return edge;
    }
    return sc_v(0, 0);
}

static sc_corner current_corner(const sc_edge_walk *walk) {
    sc_vec a = walk->a.points[walk->a.index], b = walk->b.points[walk->b.index];
    return (sc_corner){sc_add(sc_sub(b, a), walk->offset), a, b};
}

/* Positive when edge a comes first, negative when b does, and zero when they are parallel. Both
   are within half a turn after the last edge. Comparing with that, and not with the axes, keeps
   the order when rounding has bent a hull a little. */
static double edge_order(sc_vec a, sc_vec b, sc_vec last) {
    if (sc_is_zero(a) || sc_is_zero(b)) return sc_is_zero(b) ? 1 : -1;
    double turn = sc_cross(a, b);
    bool opposed = fabs(turn) < -sc_dot(a, b);
    return opposed ? sc_dot(a, last) : turn;
}

void sc_edges_begin(sc_edge_walk *walk, const sc_piece_pair *pair) {
    begin_hull(&walk->a, pair->a, -1);
    begin_hull(&walk->b, pair->b, 1);
    walk->offset = pair->offset;
    walk->to = current_corner(walk);
    walk->along = sc_v(1, 0);
}

bool sc_edges_next(sc_edge_walk *walk) {
    sc_vec a = sc_neg(next_edge(&walk->a)), b = next_edge(&walk->b);
    if (sc_is_zero(a) && sc_is_zero(b)) return false;
    double a_first = edge_order(a, b, walk->along);
    if (a_first >= 0) take_edge(&walk->a);
    if (a_first <= 0) take_edge(&walk->b);
    walk->along = a_first > 0 ? a : a_first < 0 ? b : sc_add(a, b);
    walk->from = walk->to;
    walk->to = current_corner(walk);
    return true;
}

sc_vec sc_pair_farthest(const sc_piece_pair *pair, sc_vec direction) {
    sc_vec hulls = sc_sub(sc_piece_hull_point(pair->b, direction),
                          sc_piece_hull_point(pair->a, sc_neg(direction)));
    return sc_add(sc_add(hulls, pair->offset), sc_pair_disc_point(pair, direction));
}
