/* Two pieces at rest: how far the origin is inside their difference.

   One walk round the difference of the hulls finds the face that the origin is least far behind.
   Inside the hull, or beside that face, it gives the depth and the normal; otherwise the corner at
   its end does. Where faces tie, or rounding leaves doubt, a second walk weighs every face and
   corner. Discs then add their radii. Two boxes need no walk, and ellipses are in stretched.c.

   A touch at a corner has more than one normal. Its cone is the two outermost faces that the origin
   is on, within SC_SKIN, and a path is blocked only if it heads into both. */
#include "convex.h"

/* Near the vertical, normals whose y differ by SC_SINE_TIE differ in x by the root of twice that.
 */
#define SIDEWAYS_TIE 1e-4

static int tie_rank(sc_vec normal) {
    if (fabs(normal.y) >= fabs(normal.x)) return normal.y < 0 ? 0 : 3;
    return normal.x < 0 ? 1 : 2;
}

/* Normals that are not on the axes go by the nearest one, and then the higher wins. */
bool sc_wins_tie(sc_vec normal, sc_vec other) {
    if (tie_rank(normal) != tie_rank(other)) return tie_rank(normal) < tie_rank(other);
    if (fabs(normal.y - other.y) > SC_SINE_TIE) return normal.y < other.y;
    return normal.x < other.x - SIDEWAYS_TIE;
}

void sc_keep_shorter(sc_separation *best, sc_separation other) {
    double tie = SC_FRACTION_TIE * (1 + fabs(other.depth));
    if (other.depth < best->depth - tie ||
        (other.depth <= best->depth + tie && sc_wins_tie(other.normal, best->normal)))
        *best = other;
}

static sc_separation box_separation(sc_box box) {
    sc_vec gap = sc_v(sc_max(box.min.x, 0) + sc_min(box.max.x, 0),
                      sc_max(box.min.y, 0) + sc_min(box.max.y, 0));
    if (gap.x != 0 && gap.y != 0) return (sc_separation){-sc_length(gap), sc_unit(sc_neg(gap))};
    sc_separation best = {-box.min.y, {0, -1}};
    sc_keep_shorter(&best, (sc_separation){-box.min.x, {-1, 0}});
    sc_keep_shorter(&best, (sc_separation){box.max.x, {1, 0}});
    sc_keep_shorter(&best, (sc_separation){box.max.y, {0, 1}});
    return best;
}

/* Of the hulls alone. */
static sc_separation weigh_every_feature(const sc_difference *difference) {
    sc_edge_walk walk = sc_edges_begin(difference);
    sc_separation face = {HUGE_VAL, {0, -1}};
    sc_vec corner = walk.to.at;
    double to_side = HUGE_VAL; /* the distance to the nearest edge that the origin is beside */
    while (sc_edges_next(&walk)) {
        double depth = sc_dot(walk.normal, walk.from.at);
        sc_keep_shorter(&face, (sc_separation){depth, walk.normal});
        if (sc_dot(walk.from.at, walk.along) <= 0 && sc_dot(walk.to.at, walk.along) >= 0)
            to_side = sc_min(to_side, fabs(depth));
        if (sc_dot(walk.to.at, walk.to.at) < sc_dot(corner, corner)) corner = walk.to.at;
    }
    double to_corner = sc_length(corner);
    /* Rounding can put the origin behind every face of a sliver that it is far beyond the tip of,
       or beside neither edge of a flat corner that it is well behind. */
    bool behind_corner = face.depth < HUGE_VAL && to_corner <= 2 * face.depth;
    if (to_side <= to_corner || behind_corner) return face;
    /* On a corner the way to it is mere rounding, and any of its faces will do. */
    return (sc_separation){-to_corner,
                           to_corner > SC_LOCAL_ROUNDING ? sc_unit(sc_neg(corner)) : face.normal};
}

/* Whether no point of a hull lies farther along a direction than the start of this edge. */
static inline bool is_farthest(const sc_ring *ring, const sc_edge *edge, sc_vec direction) {
    if (ring->count == 0) return true;
    const sc_edge *before = (edge == sc_ring_edges(ring) ? edge + ring->count : edge) - 1;
    return sc_dot(edge->along, direction) <= 0 && sc_dot(before->along, direction) >= 0;
}

/* The place on the difference of the hulls that is nearest to the origin. */
typedef struct nearest_feature {
    sc_separation separation;
    sc_vec on_a;
} nearest_feature;

/* False when there is doubt. Depths outside `exact` are given roughly, and with nothing else. */
static SC_ALWAYS_INLINE bool walk_to_nearest(const sc_difference *difference, sc_edge_walk walk,
                                             sc_range exact, nearest_feature *nearest) {
    const sc_edge *a = walk.to.a, *b = walk.to.b;
    double least = HUGE_VAL, second = HUGE_VAL;
    int order = 0;
    while (sc_edges_next(&walk)) {
        double depth = sc_dot(walk.normal, walk.from.at);
        if (depth < exact.from) {
            nearest->separation.depth = depth;
            return true;
        }
        second = sc_min(second, sc_max(least, depth));
        if (depth < least) {
            a = walk.from.a, b = walk.from.b;
            order = (walk.to.a != a) - (walk.to.b != b);
        }
        least = sc_min(least, depth);
    }
    sc_corner corner = walk.to = sc_corner_of(a, b, walk.offset);
    if (least < HUGE_VAL) {
        nearest->separation.depth = least;
        if (least > sc_max(exact.to, SC_EPSILON)) return true;
        if (second - least <= 2 * SC_FRACTION_TIE * (1 + fabs(least))) return false;
        sc_edges_take(&walk, order);
        double before = -sc_dot(walk.from.at, walk.along), after = sc_dot(walk.to.at, walk.along);
        if (before > 0 && after > 0) {
            nearest->separation.normal = walk.normal;
            nearest->on_a = sc_between(a->from, walk.to.a->from, before / (before + after));
            return true;
        }
        if (before == 0 || after == 0) return false;
        if (before > 0) corner = walk.to;
    }
    double distance = sc_length(corner.at);
    nearest->separation =
        (sc_separation){-distance, sc_v(-corner.at.x / distance, -corner.at.y / distance)};
    nearest->on_a = corner.a->from;
    return distance > SC_EPSILON && is_farthest(difference->a, corner.a, corner.at) &&
           is_farthest(difference->b, corner.b, sc_neg(corner.at));
}

/* The compiler leaves the merging out of a walk that is known to have one hull. */
static SC_ALWAYS_INLINE bool find_nearest(const sc_difference *difference, sc_range exact,
                                          nearest_feature *nearest) {
    sc_edge_walk walk = sc_edges_begin(difference);
    if (walk.a_left == 0) return walk_to_nearest(difference, walk, exact, nearest);
    return walk_to_nearest(difference, walk, exact, nearest);
}

/* True when it also gives the point of a that is deepest in b. */
static SC_ALWAYS_INLINE bool separate(const sc_difference *difference, double least,
                                      sc_separation *separation, sc_vec *deepest) {
    const sc_piece_pair *pair = difference->pair;
    if (sc_pair_is_stretched(pair)) {
        *separation = sc_stretched_separation(difference, (sc_range){least, HUGE_VAL});
        return false;
    }
    nearest_feature nearest = {0};
    double radius = pair->a->radius + pair->b->radius;
    bool is_sure = find_nearest(difference, (sc_range){least - radius, HUGE_VAL}, &nearest);
    *separation = is_sure ? nearest.separation : weigh_every_feature(difference);
    *deepest = sc_along(nearest.on_a, separation->normal, -pair->a->radius);
    bool on_hull = fabs(separation->depth) <= SC_LOCAL_ROUNDING;
    separation->depth += radius;
    if (!on_hull || radius == 0 || separation->depth < least) return is_sure;
    /* From the centre of a rounded corner a whole arc of ways tie, and an axis may be one. */
    sc_keep_shorter(separation, box_separation(sc_pair_bounds(pair)));
    return false;
}

static sc_separation separation_of(const sc_difference *difference) {
    sc_separation separation;
    separate(difference, -HUGE_VAL, &separation, &(sc_vec){0});
    return separation;
}

sc_separation sc_convex_separation(const sc_piece_pair *pair) {
    if (sc_pair_is_boxes(pair)) return box_separation(sc_pair_bounds(pair));
    sc_difference difference;
    sc_difference_init(&difference, pair);
    return separation_of(&difference);
}

static SC_NEVER_INLINE double walk_for_depth(const sc_piece_pair *pair) {
    sc_difference difference;
    sc_difference_init(&difference, pair);
    double radius = pair->a->radius + pair->b->radius;
    sc_range exact = {-2 * SC_EPSILON - radius, 2 * SC_EPSILON - radius};
    if (sc_pair_is_stretched(pair))
        return sc_stretched_separation(&difference, (sc_range){-2 * SC_EPSILON, 2 * SC_EPSILON})
            .depth;
    nearest_feature nearest;
    return radius + (find_nearest(&difference, exact, &nearest)
                         ? nearest.separation.depth
                         : weigh_every_feature(&difference).depth);
}

/* A box or a point is its own bounds, and so is the difference of two. */
static bool hull_is_box(const sc_piece *piece, sc_box *box) {
    *box = piece->count == 1 ? sc_box_at(piece->points[0]) : piece->bounds;
    return sc_piece_is_box(piece) || piece->count == 1;
}

double sc_hulls_depth(const sc_piece_pair *pair) {
    sc_box a, b;
    if (!hull_is_box(pair->a, &a) || !hull_is_box(pair->b, &b) || sc_pair_is_stretched(pair))
        return walk_for_depth(pair);
    return sc_rounded_box_depth(sc_box_difference(a, b, pair->offset),
                                pair->a->radius + pair->b->radius);
}

/* The origin lies between the two places where the normal's line crosses the difference, so the
   same blend of the points that make those places is in both pieces. */
static inline sc_vec point_in_both(const sc_difference *difference, sc_vec normal, double depth,
                                   sc_vec deepest) {
    if (depth < SC_ROUNDING) return deepest;
    sc_entry far = sc_difference_entry(difference, normal);
    return far.t < 0 ? sc_between(deepest, far.point, depth / (depth - far.t)) : far.point;
}

static sc_vec find_point(const sc_difference *difference, sc_vec normal) {
    sc_entry near = sc_difference_entry(difference, sc_neg(normal));
    return point_in_both(difference, normal, -near.t, near.point);
}

sc_vec sc_hulls_point(const sc_piece_pair *pair, sc_vec normal) {
    sc_difference difference;
    sc_difference_init(&difference, pair);
    return find_point(&difference, normal);
}

sc_separation sc_convex_contact(const sc_piece_pair *pair, double least, sc_vec *point) {
    sc_separation way;
    if (sc_pair_is_boxes(pair)) {
        way = box_separation(sc_pair_bounds(pair));
        *point = sc_convex_point(pair, way.normal);
        return way;
    }
    sc_difference difference;
    sc_difference_init(&difference, pair);
    sc_vec deepest = {0, 0};
    bool has_deepest = separate(&difference, least, &way, &deepest);
    if (way.depth < least) return way;
    *point = has_deepest ? point_in_both(&difference, way.normal, way.depth, deepest)
                         : find_point(&difference, way.normal);
    return way;
}

sc_cone sc_cone_of_faces(sc_vec one, sc_vec other) {
    if (fabs(sc_cross(one, other)) < SC_SINE_ROUNDING && sc_dot(one, other) > 0)
        return sc_cone_of_face(one);
    double steeper = fabs(other.y) - fabs(one.y);
    bool swap = steeper > 0 || (steeper == 0 && sc_wins_tie(other, one));
    return swap ? (sc_cone){{other, one}} : (sc_cone){{one, other}};
}

/* Any face that the origin is no deeper behind than SC_SKIN is one to slide along. */
sc_cone sc_hulls_cone(const sc_piece_pair *pair) {
    sc_difference difference;
    sc_difference_init(&difference, pair);
    sc_vec exact = separation_of(&difference).normal;
    /* The faces that turn farthest from the exact normal, each way. */
    sc_vec faces[2] = {exact, exact};
    double alignments[2] = {2, 2};
    for (sc_edge_walk walk = sc_edges_begin(&difference); sc_edges_next(&walk);) {
        sc_vec normal = walk.normal;
        if (sc_dot(normal, walk.from.at) + sc_pair_disc_reach(pair, normal) > SC_SKIN) continue;
        int way = sc_cross(exact, normal) > 0;
        if (sc_dot(exact, normal) >= alignments[way]) continue;
        alignments[way] = sc_dot(exact, normal);
        faces[way] = normal;
    }
    if (sc_pair_is_sharp(pair)) {
        /* Parallel segments make a difference without thickness: only the near side counts. */
        for (int way = 0; way < 2; way++)
            if (alignments[way] < -SC_COSINE_NEAR && sc_convex_depth(pair) < -SC_HAIR)
                faces[way] = exact;
        return sc_cone_of_faces(faces[0], faces[1]);
    }
    sc_vec face = faces[alignments[1] < alignments[0]];
    return fabs(sc_cross(exact, face)) < SC_SINE_ROUNDING ? sc_cone_of_face(face)
                                                          : (sc_cone){{exact, face}};
}
