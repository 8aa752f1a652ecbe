/* A convex piece: a hull, widened by a disc. Every shape is made of these. */
#ifndef SC_PIECE_H
#define SC_PIECE_H

#include "vec.h"

typedef struct sc_edge {
    sc_vec from, along, normal;
    const struct sc_edge *next;
} sc_edge;

/* A hull's edges in a ring, clockwise from its top-left point. An edge as short as rounding has no
   direction to trust, and is left out. A hull with none has a single entry, for its point. */
typedef struct sc_ring {
    int count;
    int opposite; /* the edge that starts at the bottom-right point */
} sc_ring;

/* They follow the ring in memory. */
static inline const sc_edge *sc_ring_edges(const sc_ring *ring) {
    return (const sc_edge *)(ring + 1);
}

typedef struct sc_piece {
    sc_box bounds;
    /* Clockwise on screen. NULL for a box, whose hull is its bounds. */
    const sc_vec *points;
    /* NULL for a box or a point. A segment or a hull of up to four points can do without. */
    const sc_ring *ring;
    int count;
    /* A stretched disc is the unit disc mapped onto `axes`, and then `radius` is 0. */
    bool stretched;
    double radius;
    sc_vec axes[2];
} sc_piece;

static inline sc_piece sc_piece_box(sc_box box) {
    return (sc_piece){.bounds = box, .count = 4};
}
static inline bool sc_same_piece(const sc_piece *a, const sc_piece *b) {
    return a->points == b->points && sc_same(a->bounds.min, b->bounds.min) &&
           sc_same(a->bounds.max, b->bounds.max);
}
static inline bool sc_piece_is_box(const sc_piece *piece) {
    return !piece->points;
}
static inline bool sc_piece_is_sharp(const sc_piece *piece) {
    return piece->radius == 0 && !piece->stretched;
}
static inline bool sc_piece_is_segment(const sc_piece *piece) {
    return piece->count == 2 && sc_piece_is_sharp(piece);
}

/* A box's hull is written to `corners`. */
static inline const sc_vec *sc_piece_hull(const sc_piece *piece, sc_vec corners[4]) {
    if (piece->points) return piece->points;
    corners[0] = piece->bounds.min;
    corners[1] = sc_v(piece->bounds.max.x, piece->bounds.min.y);
    corners[2] = piece->bounds.max;
    corners[3] = sc_v(piece->bounds.min.x, piece->bounds.max.y);
    return corners;
}

/* The disc's farthest point along a unit direction. */
static inline sc_vec sc_piece_disc_point(const sc_piece *piece, sc_vec direction) {
    if (!piece->stretched) return sc_scale(direction, piece->radius);
    sc_vec unmapped = sc_v(sc_dot(piece->axes[0], direction), sc_dot(piece->axes[1], direction));
    if (sc_is_zero(unmapped)) return unmapped;
    unmapped = sc_unit(unmapped);
    return sc_along(sc_scale(piece->axes[0], unmapped.x), piece->axes[1], unmapped.y);
}

/* The hull's farthest point along a direction. */
sc_vec sc_piece_hull_point(const sc_piece *piece, sc_vec direction);
/* Fills in a ring that has room for an edge for each point. */
void sc_ring_init(sc_ring *ring, const sc_vec *points, int count);
/* Sets the bounds of a piece that has points. */
void sc_piece_measure(sc_piece *piece);
/* A range of x that holds all of the piece between two heights. */
sc_range sc_piece_span(const sc_piece *piece, double top, double bottom);

/* Points and rays use no tolerance: an edge belongs to the piece that lies to its right, or
   below it when it is level. */
bool sc_piece_contains(const sc_piece *piece, sc_vec point);

typedef struct sc_ray_entry {
    double t;
    sc_vec normal; /* zero from inside; at a corner, the more vertical face's */
} sc_ray_entry;

/* `path` is not zero. */
bool sc_piece_raycast(const sc_piece *piece, sc_vec from, sc_vec path, sc_ray_entry *entry);

#endif
