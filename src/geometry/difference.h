/* The Minkowski difference of two pieces: the moves of `a` that bring it into `b`. It is a
   polygon, widened by both discs. It is never stored: a walk merges the edges of b with the
   reversed edges of a, in the order of their directions. */
#ifndef SC_DIFFERENCE_H
#define SC_DIFFERENCE_H

#include "piece.h"

/* Two pieces in a's frame: b is shifted by `offset`. */
typedef struct sc_piece_pair {
    const sc_piece *a, *b;
    sc_vec offset;
} sc_piece_pair;

/* A corner of the polygon, and the hulls' edges that start at the points that make it. */
typedef struct sc_corner {
    sc_vec at;
    const sc_edge *a, *b;
} sc_corner;

/* Room for the ring of a piece that has none. */
typedef struct sc_small_ring {
    sc_ring ring;
    sc_edge edges[4];
} sc_small_ring;

/* A pair that is ready to be walked, any number of times. It must stay where it is. */
typedef struct sc_difference {
    const sc_piece_pair *pair;
    const sc_ring *a, *b;
    sc_small_ring spare[2];
} sc_difference;

/* For a box, or for two to four points. */
void sc_small_ring_init(sc_small_ring *small, const sc_piece *piece);

static inline const sc_ring *sc_ring_of(const sc_piece *piece, sc_small_ring *spare) {
    if (piece->ring) return piece->ring;
    if (piece->count > 1) {
        sc_small_ring_init(spare, piece);
    } else {
        spare->ring = (sc_ring){0, 0};
        spare->edges[0] = (sc_edge){.from = piece->points[0], .next = spare->edges};
    }
    return &spare->ring;
}

static inline void sc_difference_init(sc_difference *difference, const sc_piece_pair *pair) {
    difference->pair = pair;
    difference->a = sc_ring_of(pair->a, &difference->spare[0]);
    difference->b = sc_ring_of(pair->b, &difference->spare[1]);
}

typedef struct sc_edge_walk {
    int a_left, b_left;
    sc_vec offset;
    /* The current edge. `along` comes from one hull, so it is exact where `to - from` is not. */
    sc_corner from, to;
    sc_vec along, normal;
} sc_edge_walk;

static inline sc_corner sc_corner_of(const sc_edge *a, const sc_edge *b, sc_vec offset) {
    return (sc_corner){sc_add(sc_sub(b->from, a->from), offset), a, b};
}

/* Leaves the first corner in `to`. Two single points make no edge. */
static inline sc_edge_walk sc_edges_begin(const sc_difference *difference) {
    const sc_ring *a = difference->a, *b = difference->b;
    sc_vec offset = difference->pair->offset;
    return (sc_edge_walk){
        .a_left = a->count,
        .b_left = b->count,
        .offset = offset,
        .to = sc_corner_of(sc_ring_edges(a) + a->opposite, sc_ring_edges(b), offset),
        .along = {1, 0}};
}

/* Positive when edge a comes first, negative when b does, and zero when they are parallel. Both
   are within half a turn after the last edge. Comparing with that, and not with the axes, keeps
   the order when rounding has bent a hull a little. */
static inline double sc_edge_order(sc_vec a, sc_vec b, sc_vec last) {
    double turn = sc_cross(a, b);
    bool opposed = fabs(turn) < -sc_dot(a, b);
    return opposed ? sc_dot(a, last) : turn;
}

/* Goes on along a's edge, b's, or both, as `order` says. */
static SC_ALWAYS_INLINE void sc_edges_take(sc_edge_walk *walk, double order) {
    const sc_edge *a = walk->to.a, *b = walk->to.b;
    if (order < 0) {
        walk->along = b->along;
        walk->normal = b->normal;
        walk->b_left--, b = b->next;
    } else if (order > 0) {
        walk->along = sc_neg(a->along);
        walk->normal = sc_neg(a->normal);
        walk->a_left--, a = a->next;
    } else {
        walk->along = sc_sub(b->along, a->along);
        walk->normal = sc_scale(sc_sub(b->normal, a->normal), 0.5);
        walk->a_left--, a = a->next;
        walk->b_left--, b = b->next;
    }
    walk->from = walk->to;
    walk->to = sc_corner_of(a, b, walk->offset);
}

static SC_ALWAYS_INLINE bool sc_edges_next(sc_edge_walk *walk) {
    if (walk->a_left == 0) {
        if (walk->b_left == 0) return false;
        sc_edges_take(walk, -1);
    } else if (walk->b_left == 0) {
        sc_edges_take(walk, 1);
    } else {
        sc_edges_take(walk,
                      sc_edge_order(sc_neg(walk->to.a->along), walk->to.b->along, walk->along));
    }
    return true;
}

static inline bool sc_pair_is_boxes(const sc_piece_pair *pair) {
    return sc_piece_is_box(pair->a) && sc_piece_is_box(pair->b);
}
static inline bool sc_pair_is_sharp(const sc_piece_pair *pair) {
    return sc_piece_is_sharp(pair->a) && sc_piece_is_sharp(pair->b);
}
static inline bool sc_pair_is_stretched(const sc_piece_pair *pair) {
    return pair->a->stretched || pair->b->stretched;
}
/* The piece whose ellipse is the pair's only disc, if there is one. */
static inline const sc_piece *sc_pair_lone_ellipse(const sc_piece_pair *pair) {
    if (pair->a->stretched && sc_piece_is_sharp(pair->b)) return pair->a;
    return pair->b->stretched && sc_piece_is_sharp(pair->a) ? pair->b : NULL;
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
