/* Two pieces at rest: how far the origin is inside their difference.

   One walk round the difference of the hulls finds the face that the origin is least far behind,
   and the nearest corner. Inside the hull, or beside an edge, that face gives the depth and the
   normal; otherwise the corner does. Discs then add their radii. Two boxes need no walk, and
   ellipses need a search, which is in stretched.c.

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
static sc_separation hull_separation(const sc_piece_pair *pair) {
    sc_edge_walk walk;
    sc_edges_begin(&walk, pair);
    sc_separation face = {HUGE_VAL, {0, -1}};
    sc_vec corner = walk.to.at;
    double to_side = HUGE_VAL; /* the distance to the nearest edge that the origin is beside */
    while (sc_edges_next(&walk)) {
        sc_vec normal = sc_unit(sc_outward(walk.along));
        double depth = sc_dot(normal, walk.from.at);
        sc_keep_shorter(&face, (sc_separation){depth, normal});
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

sc_separation sc_convex_separation(const sc_piece_pair *pair) {
    if (sc_pair_is_boxes(pair)) return box_separation(sc_pair_bounds(pair));
    if (sc_pair_is_stretched(pair))
        return sc_stretched_separation(pair, (sc_range){-HUGE_VAL, HUGE_VAL});
    sc_separation separation = hull_separation(pair);
    double radius = pair->a->radius + pair->b->radius;
    bool on_hull = fabs(separation.depth) <= SC_LOCAL_ROUNDING;
    separation.depth += radius;
    /* From the centre of a rounded corner a whole arc of ways tie, and an axis may be one. */
    if (on_hull && radius > 0) sc_keep_shorter(&separation, box_separation(sc_pair_bounds(pair)));
    return separation;
}

/* A box or a point is its own bounds, and so is the difference of two. */
static bool hull_is_box(const sc_piece *piece, sc_box *box) {
    *box = piece->count == 1 ? sc_box_at(piece->points[0]) : piece->bounds;
    return sc_piece_is_box(piece) || piece->count == 1;
}

double sc_convex_depth(const sc_piece_pair *pair) {
    if (sc_pair_is_stretched(pair))
        return sc_stretched_separation(pair, (sc_range){-2 * SC_EPSILON, 2 * SC_EPSILON}).depth;
    double radius = pair->a->radius + pair->b->radius;
    sc_box a, b;
    if (!hull_is_box(pair->a, &a) || !hull_is_box(pair->b, &b))
        return hull_separation(pair).depth + radius;
    sc_box box = sc_box_difference(a, b, pair->offset);
    sc_vec gap = sc_v(sc_max(box.min.x, -box.max.x), sc_max(box.min.y, -box.max.y));
    return radius - (gap.x > 0 && gap.y > 0 ? sc_length(gap) : sc_max(gap.x, gap.y));
}

/* The origin lies between the two places where the normal's line crosses the difference, so the
   same blend of the points that make those places is in both pieces. */
sc_vec sc_convex_point(const sc_piece_pair *pair, sc_vec normal) {
    if (sc_pair_is_boxes(pair)) {
        sc_box shared = sc_box_shared(pair->a->bounds, sc_box_shift(pair->b->bounds, pair->offset));
        return sc_between(shared.min, shared.max, 0.5);
    }
    sc_entry near = sc_convex_entry(pair, sc_neg(normal));
    if (near.t > -SC_ROUNDING) return near.point;
    sc_entry far = sc_convex_entry(pair, normal);
    return far.t < 0 ? sc_between(near.point, far.point, near.t / (near.t + far.t)) : far.point;
}

sc_cone sc_cone_of_faces(sc_vec one, sc_vec other) {
    if (fabs(sc_cross(one, other)) < SC_SINE_ROUNDING && sc_dot(one, other) > 0)
        return sc_cone_of_face(one);
    double steeper = fabs(other.y) - fabs(one.y);
    bool swap = steeper > 0 || (steeper == 0 && sc_wins_tie(other, one));
    return swap ? (sc_cone){{other, one}} : (sc_cone){{one, other}};
}

static sc_cone box_cone(sc_box box) {
    sc_vec across = sc_v(-box.min.x <= box.max.x ? -1 : 1, 0),
           upright = sc_v(0, -box.min.y <= box.max.y ? -1 : 1);
    bool beside = sc_min(-box.min.x, box.max.x) <= SC_SKIN,
         stacked = sc_min(-box.min.y, box.max.y) <= SC_SKIN;
    if (!beside && !stacked) return sc_cone_of_face(box_separation(box).normal);
    return (sc_cone){{stacked ? upright : across, beside ? across : upright}};
}

/* Any face that the origin is no deeper behind than SC_SKIN is one to slide along. */
sc_cone sc_convex_cone(const sc_piece_pair *pair) {
    if (sc_pair_is_boxes(pair)) return box_cone(sc_pair_bounds(pair));
    sc_vec exact = sc_convex_separation(pair).normal;
    /* The faces that turn farthest from the exact normal, each way. */
    sc_vec faces[2] = {exact, exact};
    double alignments[2] = {2, 2};
    sc_edge_walk walk;
    for (sc_edges_begin(&walk, pair); sc_edges_next(&walk);) {
        sc_vec normal = sc_unit(sc_outward(walk.along));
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
