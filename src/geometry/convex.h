/* What two convex pieces do to each other. Normals point out of b. */
#ifndef SC_CONVEX_H
#define SC_CONVEX_H

#include "difference.h"

/* The shortest move of a that parts the pair. A negative depth is a gap. */
typedef struct sc_separation {
    double depth;
    sc_vec normal;
} sc_separation;

sc_separation sc_convex_separation(const sc_piece_pair *pair);

/* What sc_convex_depth and sc_convex_point call unless both pieces are boxes. */
double sc_hulls_depth(const sc_piece_pair *pair);
sc_vec sc_hulls_point(const sc_piece_pair *pair, sc_vec normal);

/* How far the origin is inside a box that is widened by a disc. */
static inline double sc_rounded_box_depth(sc_box box, double radius) {
    sc_vec gap = sc_v(sc_max(box.min.x, -box.max.x), sc_max(box.min.y, -box.max.y));
    return radius - (gap.x > 0 && gap.y > 0 ? sc_length(gap) : sc_max(gap.x, gap.y));
}

/* The separation's depth, but exact only within 2 * SC_EPSILON of zero, and faster for that. */
static inline double sc_convex_depth(const sc_piece_pair *pair) {
    if (!sc_pair_is_boxes(pair)) return sc_hulls_depth(pair);
    return sc_rounded_box_depth(sc_pair_bounds(pair), 0);
}

/* Ties prefer up, left, right, down. */
bool sc_wins_tie(sc_vec normal, sc_vec other);
/* Keeps the shorter move in `best`. */
void sc_keep_shorter(sc_separation *best, sc_separation other);
/* For pairs with an ellipse. The search may stop once the depth is known to be outside `exact`. */
sc_separation sc_stretched_separation(const sc_difference *difference, sc_range exact);

/* A point of both pieces, in a's frame. They touch or overlap, and `normal` parts them. */
static inline sc_vec sc_convex_point(const sc_piece_pair *pair, sc_vec normal) {
    if (!sc_pair_is_boxes(pair)) return sc_hulls_point(pair, normal);
    sc_box shared = sc_box_shared(pair->a->bounds, sc_box_shift(pair->b->bounds, pair->offset));
    return sc_between(shared.min, shared.max, 0.5);
}

/* The separation and such a point together. For a depth below `least`, neither is worked out: the
   depth given is merely below it too. */
sc_separation sc_convex_contact(const sc_piece_pair *pair, double least, sc_vec *point);

/* The faces on which two touching pieces rest: two at a corner, the preferred one first, and
   otherwise the same one twice. */
typedef struct sc_cone {
    sc_vec normals[2];
} sc_cone;

static inline sc_cone sc_cone_of_face(sc_vec normal) {
    return (sc_cone){{normal, normal}};
}
/* The more vertical face is preferred. */
sc_cone sc_cone_of_faces(sc_vec one, sc_vec other);
static inline bool sc_cone_is_corner(const sc_cone *cone) {
    return !sc_same(cone->normals[0], cone->normals[1]);
}

/* Whether a path goes into a face by more than rounding. */
static inline bool sc_heads_into(sc_vec normal, sc_vec path) {
    return sc_dot(normal, path) < -SC_SINE_ROUNDING * (fabs(path.x) + fabs(path.y));
}

static inline bool sc_cone_blocks(const sc_cone *cone, sc_vec path) {
    return sc_heads_into(cone->normals[0], path) && sc_heads_into(cone->normals[1], path);
}

sc_cone sc_hulls_cone(const sc_piece_pair *pair);

/* The pieces touch or overlap. */
static inline sc_cone sc_convex_cone(const sc_piece_pair *pair) {
    if (!sc_pair_is_boxes(pair)) return sc_hulls_cone(pair);
    sc_box box = sc_pair_bounds(pair);
    sc_vec across = sc_v(-box.min.x <= box.max.x ? -1 : 1, 0),
           upright = sc_v(0, -box.min.y <= box.max.y ? -1 : 1);
    bool beside = sc_min(-box.min.x, box.max.x) <= SC_SKIN,
         stacked = sc_min(-box.min.y, box.max.y) <= SC_SKIN;
    if (!beside && !stacked) return sc_cone_of_face(sc_convex_separation(pair).normal);
    return (sc_cone){{stacked ? upright : across, beside ? across : upright}};
}

/* Where a meets b when it moves along the whole line of a path, backward too. */
typedef struct sc_entry {
    double t;
    sc_vec normal;
    sc_vec point; /* on a, before it moves */
    /* Whether it is well inside one face or one rounded corner, so that no other is touched. */
    bool is_plain;
} sc_entry;

sc_entry sc_convex_entry(const sc_piece_pair *pair, sc_vec path);
sc_entry sc_difference_entry(const sc_difference *difference, sc_vec path);

/* Whether a would go on into b, deeper than SC_SKIN or than it already is, from some t in
   [0, 1]. The entry's point is for sc_entry_point to give. */
bool sc_convex_sweep(const sc_piece_pair *pair, sc_vec path, sc_entry *entry);

/* Where the pieces of a sweep meet: on a, before it moves. */
static inline sc_vec sc_entry_point(const sc_piece_pair *pair, sc_vec path, const sc_entry *entry) {
    if (entry->is_plain) return entry->point;
    sc_piece_pair met = {pair->a, pair->b, sc_along(pair->offset, path, -entry->t)};
    return sc_convex_point(&met, entry->normal);
}

/* A path this short has no direction that doubles can work with. */
static inline bool sc_is_still(sc_vec path) {
    return fabs(path.x) + fabs(path.y) < SC_TINY;
}

#endif
