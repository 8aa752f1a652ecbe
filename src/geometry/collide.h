/* What any two shapes do to each other. Everything is in a's frame, where b is shifted by
   `offset`, and normals point out of b. */
#ifndef SC_COLLIDE_H
#define SC_COLLIDE_H

#include "search.h"

typedef struct sc_hit {
    double t; /* along a path; for a contact, the depth */
    sc_vec normal, point;
    int col, row; /* b's cell, from 1, when b is a tile map */
} sc_hit;

/* Whether a reaches deeper into b than `depth`, which is near SC_EPSILON. */
bool sc_deeper_than(const sc_shape *a, const sc_shape *b, sc_vec offset, double depth);

static inline bool sc_overlaps(const sc_shape *a, const sc_shape *b, sc_vec offset) {
    if (a->kind == SC_MASK && b->kind == SC_MASK) { /* the commonest test of all, at whole pixels */
        sc_vec corner = sc_add(sc_sub(b->bounds.min, a->bounds.min), offset);
        if (fabs(corner.x) + fabs(corner.y) < 1 << 29 && (int)corner.x == corner.x &&
            (int)corner.y == corner.y)
            return sc_masks_overlap(a->mask, b->mask, (int)corner.x, (int)corner.y);
    }
    return sc_deeper_than(a, b, offset, SC_EPSILON);
}

bool sc_touches(const sc_shape *a, const sc_shape *b, sc_vec offset);

/* The shapes overlap. */
sc_hit sc_contact(const sc_shape *a, const sc_shape *b, sc_vec offset);
/* Whether they overlap, and if so their contact, for less than asking twice. */
bool sc_find_contact(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_hit *hit);
/* How far a must go along a unit direction to be out of b; HUGE_VAL if farther than `limit`. */
double sc_way_out(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec direction,
                  double limit);

bool sc_sweep(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path, sc_hit *hit);
/* The same, for shapes that are known not to overlap at the start. */
bool sc_sweep_from_clear(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path,
                         sc_hit *hit);

/* These are in the shape's own frame. */
bool sc_contains(const sc_shape *shape, sc_vec point);
bool sc_raycast(const sc_shape *shape, sc_vec from, sc_vec path, sc_hit *hit);

#endif
