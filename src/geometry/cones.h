/* Everything that a shape touches at one place, reduced to directions. Seams are settled here,
   above the pieces, so pixels, tiles and separate bodies share one rule. */
#ifndef SC_CONES_H
#define SC_CONES_H

#include "convex.h"

/* Equal cones count once, so this many is rare. Sweeps still guard against any left out. */
enum { SC_MAX_CONES = 32 };

typedef struct sc_cones {
    int count;
    bool thin; /* whether a segment is involved, which no seam has room for */
    sc_cone cones[SC_MAX_CONES];
} sc_cones;

static inline void sc_cones_clear(sc_cones *set, bool thin) {
    set->count = 0;
    set->thin = thin;
}

/* Returns the cone's place in the set, or -1 when the set is full. */
static inline int sc_cones_add(sc_cones *set, sc_cone cone) {
    for (int i = 0; i < set->count; i++)
        if (sc_same(set->cones[i].normals[0], cone.normals[0]) &&
            sc_same(set->cones[i].normals[1], cone.normals[1]))
            return i;
    if (set->count == SC_MAX_CONES) return -1;
    set->cones[set->count] = cone;
    return set->count++;
}

static inline bool sc_cones_block(const sc_cones *set, sc_vec path) {
    for (int i = 0; i < set->count; i++)
        if (sc_cone_blocks(&set->cones[i], path)) return true;
    return false;
}

/* The way along one face of a corner that leads away from the other. */
static inline sc_vec sc_away_from_corner(sc_vec face, sc_vec other) {
    sc_vec along = sc_outward(face);
    return sc_dot(along, other) > 0 ? sc_neg(along) : along;
}

/* The normal that a touch shows to the world: its preferred face that others do not cover.
   False when they cover all. */
bool sc_cones_exposed(const sc_cones *set, const sc_cone *cone, sc_vec *normal);
/* What a corner is part of, among the cones of all the pieces that meet at its point, however the
   solids were cut: a wider corner, a face, or an inner corner's two faces. Returns 1 or 2. */
int sc_cones_outline(const sc_cones *set, sc_cone corner, sc_cone outline[2]);
/* The move nearest to `path` that nothing blocks: itself, a slide along a face, or zero. */
sc_vec sc_cones_slide(const sc_cones *set, sc_vec path);

#endif
