/* Two pieces in motion: a ray from the origin against their difference.

   A line that cuts no more than SC_SKIN off the difference only grazes it, which is what lets
   shapes slide along each other. For any other, one walk finds where it enters: on a face, or on a
   rounded corner. An entry behind the start means that the pieces touch already, or are parting:
   then the cone of the touch decides whether the path goes deeper. */
#include "convex.h"

/* A line that passes this far from the ends of a face touches no other. */
#define WELL_INSIDE (1000 * SC_EPSILON)

/* Whether the line would have to shift by more than SC_SKIN to miss. `sides` holds the cross
   products of the path with the difference of the hulls, and the discs add `reach`. */
static inline bool cuts_into(sc_range sides, double reach, sc_vec path) {
    double cut = sc_min(-sides.from, sides.to);
    if (cut > SC_EPSILON * (fabs(path.x) + fabs(path.y))) return true;
    if (cut <= 0 && reach == 0) return false;
    return cut / sc_length(path) + reach > SC_SKIN;
}

static bool enter_box(sc_box box, sc_vec path, sc_entry *entry) {
    sc_vec near = sc_v(path.x > 0 ? box.min.x : box.max.x, path.y > 0 ? box.min.y : box.max.y);
    sc_vec far = sc_v(path.x > 0 ? box.max.x : box.min.x, path.y > 0 ? box.max.y : box.min.y);
    double one = sc_cross(path, sc_v(near.x, far.y)), other = sc_cross(path, sc_v(far.x, near.y));
    if (!cuts_into((sc_range){sc_min(one, other), sc_max(one, other)}, 0, path)) return false;
    double tx = path.x != 0 ? near.x / path.x : -HUGE_VAL,
           ty = path.y != 0 ? near.y / path.y : -HUGE_VAL;
    entry->t = sc_max(tx, ty);
    entry->normal = ty >= tx ? sc_v(0, path.y > 0 ? -1 : 1) : sc_v(path.x > 0 ? -1 : 1, 0);
    entry->is_plain = false;
    return true;
}

static void enter_circle(const sc_piece_pair *pair, sc_corner corner, sc_vec path,
                         sc_entry *entry) {
    sc_vec centre = corner.at;
    double radius = pair->a->radius + pair->b->radius;
    double speed = sc_dot(path, path), across = sc_cross(path, centre);
    double root = sqrt(sc_max(speed * radius * radius - across * across, 0));
    sc_vec normal = sc_along(sc_scale(sc_outward(path), across), path, -root);
    entry->t = (sc_dot(centre, path) - root) / speed;
    entry->normal = sc_unit(sc_is_zero(normal) ? sc_neg(path) : normal);
    entry->point = sc_along(corner.a->from, entry->normal, -pair->a->radius);
}

/* Where the discs together are one ellipse, the line meets the unit circle that it was mapped from.
   Nothing is divided by the ellipse's area, so a thin one does no harm. */
static bool enter_ellipse(const sc_piece_pair *pair, sc_corner corner, sc_vec path,
                          sc_entry *entry) {
    const sc_piece *ellipse = sc_pair_lone_ellipse(pair);
    if (!ellipse) return false;
    sc_vec u = ellipse->axes[0], v = ellipse->axes[1], way = sc_unit(path);
    if (sc_cross(u, v) < 0) v = sc_neg(v);
    /* The point w of the circle is on the line when its dot product with `sideways` is `across`. */
    sc_vec sideways = sc_v(sc_cross(way, u), sc_cross(way, v));
    double square = sc_dot(sideways, sideways), across = sc_cross(corner.at, way);
    if (!(square > SC_TINY) || sc_cross(u, v) < SC_TINY || across * across >= square) return false;
    sc_vec w = sc_along(sc_scale(sideways, across / square), sc_outward(sideways),
                        -sqrt(square - across * across) / square);
    sc_vec rim = sc_along(sc_scale(u, w.x), v, w.y);
    entry->t = sc_dot(sc_add(corner.at, rim), path) / sc_dot(path, path);
    entry->normal = sc_unit(sc_outward(sc_along(sc_scale(v, w.x), u, -w.y)));
    entry->point = ellipse == pair->a ? sc_sub(corner.a->from, rim) : corner.a->from;
    return true;
}

/* What the discs reach along a normal, as seen from a corner of the difference. */
typedef struct rim_point {
    sc_vec normal, of_a;
    double ahead, side; /* its dot and cross products with the path */
} rim_point;

static rim_point rim_at(const sc_piece_pair *pair, sc_vec corner, sc_vec path, sc_vec normal) {
    sc_vec of_a = sc_piece_disc_point(pair->a, normal);
    sc_vec point = sc_add(corner, sc_add(of_a, sc_piece_disc_point(pair->b, normal)));
    return (rim_point){normal, of_a, sc_dot(point, path), sc_cross(path, point)};
}

/* As a normal turns across the front, its rim point crosses the line once. On the flat of a thin
   ellipse even the least turn moves that point far, so the last two are joined by a chord. */
static void enter_stretched(const sc_piece_pair *pair, sc_corner corner, sc_vec path,
                            sc_entry *entry) {
    sc_vec back = sc_neg(sc_unit(path)), sideways = sc_outward(back);
    double turns[2] = {-1, 1};
    rim_point rims[2] = {rim_at(pair, corner.at, path, sc_neg(sideways)),
                         rim_at(pair, corner.at, path, sideways)};
    for (int step = 0; step < 56 && rims[0].side < 0 && rims[1].side > 0; step++) {
        double turn = (turns[0] + turns[1]) / 2;
        sc_vec normal = sc_unit(sc_along(sc_scale(back, 1 - fabs(turn)), sideways, turn));
        rim_point rim = rim_at(pair, corner.at, path, normal);
        turns[rim.side > 0] = turn;
        rims[rim.side > 0] = rim;
    }
    double share = rims[0].side >= 0   ? 0
                   : rims[1].side <= 0 ? 1
                                       : rims[0].side / (rims[0].side - rims[1].side);
    entry->t = (rims[0].ahead + share * (rims[1].ahead - rims[0].ahead)) / sc_dot(path, path);
    entry->normal = rims[share > 0.5].normal;
    entry->point = sc_sub(corner.a->from, sc_between(rims[0].of_a, rims[1].of_a, share));
}

static sc_corner foremost_corner(const sc_difference *difference, sc_vec path) {
    sc_edge_walk walk = sc_edges_begin(difference);
    sc_corner foremost = walk.to;
    while (sc_edges_next(&walk))
        if (sc_dot(sc_sub(walk.to.at, foremost.at), path) < 0) foremost = walk.to;
    return foremost;
}

/* Along the faces that look at the origin, the side of the line falls steadily. The line meets
   one of them, or else the rounded corner at which the side changes sign. */
static SC_ALWAYS_INLINE sc_entry enter(const sc_difference *difference, sc_edge_walk walk,
                                       sc_vec path, bool is_stretched) {
    const sc_piece_pair *pair = difference->pair;
    sc_entry entry;
    sc_corner corner = walk.to;
    double length = fabs(path.x) + fabs(path.y), tie = SC_ROUNDING * length, nearest_end = HUGE_VAL;
    double radius = pair->a->radius + pair->b->radius;
    while (sc_edges_next(&walk)) {
        if (sc_cross(path, walk.along) >= 0) continue;
        sc_vec normal = walk.normal;
        sc_vec disc = is_stretched ? sc_pair_disc_point(pair, normal) : sc_scale(normal, radius);
        double widening = sc_cross(path, disc), closing = -sc_dot(normal, path);
        double from = sc_cross(path, walk.from.at) + widening,
               to = sc_cross(path, walk.to.at) + widening;
        if (from >= 0 && to <= 0 && from > to && closing > 0) {
            double share = from / (from - to);
            entry.t =
                (sc_dot(normal, walk.from.at) + (is_stretched ? sc_dot(normal, disc) : radius)) /
                -closing;
            /* At a grazing angle that quotient is mostly rounding, and could be off the face. */
            if (closing < 1e3 * tie)
                entry.t = sc_dot(sc_add(sc_between(walk.from.at, walk.to.at, share), disc), path) /
                          sc_dot(path, path);
            entry.normal = normal;
            entry.point = sc_sub(sc_between(walk.from.a->from, walk.to.a->from, share),
                                 sc_piece_disc_point(pair->a, normal));
            entry.is_plain = sc_min(from, -to) > WELL_INSIDE * length;
            return entry;
        }
        /* Corners in line with the path are equally near it, and the foremost is met. */
        sc_corner end = to > 0 ? walk.to : walk.from;
        double miss = sc_min(fabs(from), fabs(to));
        if (miss < nearest_end - tie ||
            (miss <= nearest_end + tie && sc_dot(sc_sub(end.at, corner.at), path) < 0)) {
            nearest_end = miss;
            corner = end;
        }
    }
    if (nearest_end == HUGE_VAL) corner = foremost_corner(difference, path);
    entry.is_plain = nearest_end > WELL_INSIDE * length;
    if (!is_stretched) {
        enter_circle(pair, corner, path, &entry);
        entry.is_plain &= radius > WELL_INSIDE;
    } else if (!enter_ellipse(pair, corner, path, &entry)) {
        enter_stretched(pair, corner, path, &entry);
        entry.is_plain = false;
    }
    return entry;
}

sc_entry sc_difference_entry(const sc_difference *difference, sc_vec path) {
    sc_edge_walk walk = sc_edges_begin(difference);
    if (sc_pair_is_stretched(difference->pair)) return enter(difference, walk, path, true);
    if (walk.a_left == 0) return enter(difference, walk, path, false);
    return enter(difference, walk, path, false);
}

sc_entry sc_convex_entry(const sc_piece_pair *pair, sc_vec path) {
    sc_difference difference;
    sc_difference_init(&difference, pair);
    return sc_difference_entry(&difference, path);
}

/* The cross products of the path with a hull, taken from its first point. */
static inline sc_range sides_of(const sc_ring *ring, sc_vec path) {
    const sc_edge *edges = sc_ring_edges(ring);
    sc_range sides = {0, 0};
    for (int i = 1; i < ring->count; i++) {
        double side = sc_cross(path, sc_sub(edges[i].from, edges[0].from));
        sides = (sc_range){sc_min(sides.from, side), sc_max(sides.to, side)};
    }
    return sides;
}

static SC_NEVER_INLINE bool enter_hulls(const sc_piece_pair *pair, sc_vec path, sc_entry *entry) {
    sc_difference difference;
    sc_difference_init(&difference, pair);
    sc_range a = sides_of(difference.a, path), b = sides_of(difference.b, path);
    double side = sc_cross(
        path,
        sc_corner_of(sc_ring_edges(difference.a), sc_ring_edges(difference.b), pair->offset).at);
    double reach = sc_pair_is_stretched(pair) ? sc_pair_disc_reach(pair, sc_unit(sc_outward(path)))
                                              : pair->a->radius + pair->b->radius;
    if (!cuts_into((sc_range){b.from - a.to + side, b.to - a.from + side}, reach, path))
        return false;
    *entry = sc_difference_entry(&difference, path);
    return true;
}

/* So nearly that their difference is too thin for its two sides to be told apart. */
static bool are_parallel_segments(const sc_piece_pair *pair) {
    if (!sc_piece_is_segment(pair->a) || !sc_piece_is_segment(pair->b)) return false;
    sc_vec a = sc_sub(pair->a->points[1], pair->a->points[0]),
           b = sc_sub(pair->b->points[1], pair->b->points[0]);
    return fabs(sc_cross(a, b)) <= SC_EPSILON * sc_max(sc_length(a), sc_length(b));
}

bool sc_convex_sweep(const sc_piece_pair *pair, sc_vec path, sc_entry *entry) {
    if (sc_pair_is_boxes(pair) ? !enter_box(sc_pair_bounds(pair), path, entry)
                               : !enter_hulls(pair, path, entry))
        return false;
    if (are_parallel_segments(pair)) {
        entry->is_plain = false;
        /* Lying on each other, they could not tell which side is which. So they stop a little
           apart, and those that were put together may leave either way. */
        double closing = -sc_dot(entry->normal, path);
        if (entry->t * closing < SC_HAIR) return false;
        entry->t = sc_max(entry->t - SC_EPSILON / 2 / closing, 0);
    }
    if (!(entry->t <= 1 + SC_FRACTION_ROUNDING)) return false;
    if (entry->t < 0) {
        if (sc_convex_depth(pair) < -SC_EPSILON) return false;
        sc_cone cone = sc_convex_cone(pair);
        if (!sc_cone_blocks(&cone, path)) return false;
        entry->normal = cone.normals[0];
        entry->is_plain = false;
    }
    entry->t = sc_clamp(entry->t, 0, 1);
    return true;
}
