/* The Minkowski difference of two pieces: the moves of `a` that bring it into `b`. It is a
   polygon, walked edge by edge and never stored, widened by both discs. */
#ifndef SC_DIFFERENCE_H
#define SC_DIFFERENCE_H

#include "piece.h"

/* Two pieces in a's frame: b is shifted by `offset`. */
typedef struct sc_piece_pair {
    const sc_piece *a, *b;
    sc_vec offset;
} sc_piece_pair;

/* A corner of the polygon, and the hull points that make it. */
typedef struct sc_corner {
    sc_vec at, on_a, on_b;
} sc_corner;

typedef struct sc_hull_walk {
    sc_vec corners[4];
    const sc_vec *points;
    int count, index, edges_left;
} sc_hull_walk;

typedef struct sc_edge_walk {
    sc_hull_walk a, b;
    sc_vec offset;
    /* The current edge. `along` comes from one hull, so it is exact where `to - from` is not. */
    sc_corner from, to;
    sc_vec along;
} sc_edge_walk;

/* Leaves the first corner in walk->to. Two single points make no edge. */
void sc_edges_begin(sc_edge_walk *walk, const sc_piece_pair *pair);
bool sc_edges_next(sc_edge_walk *walk);

static inline bool sc_pair_is_boxes(const sc_piece_pair *pair) {
    return sc_piece_is_box(pair->a) && sc_piece_is_box(pair->b);
}
static inline bool sc_pair_is_sharp(const sc_piece_pair *pair) {
    return sc_piece_is_sharp(pair->a) && sc_piece_is_sharp(pair->b);
}
static inline bool sc_pair_is_stretched(const sc_piece_pair *pair) {
    return pair->a->stretched || pair->b->stretched;
}
static inline sc_box sc_pair_bounds(const sc_piece_pair *pair) {
    return sc_box_difference(pair->a->bounds, pair->b->bounds, pair->offset);
}

/* The farthest point of both discs together along a unit direction, and how far that is. */
static inline sc_vec sc_pair_disc_point(const sc_piece_pair *pair, sc_vec direction) {
    return sc_add(sc_piece_disc_point(pair->a, direction), sc_piece_disc_point(pair->b, direction));
}

static inline double sc_pair_disc_reach(const sc_piece_pair *pair, sc_vec direction) {
    if (!sc_pair_is_stretched(pair)) return pair->a->radius + pair->b->radius;
    return sc_dot(direction, sc_pair_disc_point(pair, direction));
}

/* The whole difference's farthest point along a unit direction. */
sc_vec sc_pair_farthest(const sc_piece_pair *pair, sc_vec direction);

#endif
