/* Two pieces in motion: a ray from the origin against their difference.

   One walk round the difference finds where the path's whole line enters it, on a face or on a
   rounded corner, and how far the difference reaches to each side of that line. A line that cuts
   off no more than SC_SKIN only grazes, which is what lets shapes slide along each other. An entry
   behind the start means that the pieces touch already, or are parting: then the cone of the touch
   decides whether the path goes deeper. */
#include "convex.h"

/* How far the line would have to shift to miss, given the sides that the difference spans. */
static double side_depth(double lowest, double highest, sc_vec path) {
    return sc_min(-lowest, highest) / sc_length(path);
}

static sc_entry box_entry(sc_box box, sc_vec path) {
    sc_vec near = sc_v(path.x > 0 ? box.min.x : box.max.x, path.y > 0 ? box.min.y : box.max.y);
    sc_vec far = sc_v(path.x > 0 ? box.max.x : box.min.x, path.y > 0 ? box.max.y : box.min.y);
    double one = sc_cross(path, sc_v(near.x, far.y)), other = sc_cross(path, sc_v(far.x, near.y));
    double tx = path.x != 0 ? near.x / path.x : -HUGE_VAL,
           ty = path.y != 0 ? near.y / path.y : -HUGE_VAL;
    return (sc_entry){
        .t = sc_max(tx, ty),
        .normal = ty >= tx ? sc_v(0, path.y > 0 ? -1 : 1) : sc_v(path.x > 0 ? -1 : 1, 0),
        .side_depth = side_depth(sc_min(one, other), sc_max(one, other), path),
    };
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
    entry->point = sc_along(corner.on_a, entry->normal, -pair->a->radius);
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
    entry->point = sc_sub(corner.on_a, sc_between(rims[0].of_a, rims[1].of_a, share));
}

/* Along the faces that look at the origin, the side of the line falls steadily. The line meets
   one of them, or else the rounded corner at which the side changes sign. */
sc_entry sc_convex_entry(const sc_piece_pair *pair, sc_vec path) {
    sc_edge_walk walk;
    sc_edges_begin(&walk, pair);
    sc_entry entry = {0};
    sc_corner corner = walk.to, foremost = walk.to;
    double lowest = sc_cross(path, corner.at), highest = lowest, nearest_end = HUGE_VAL;
    double tie = SC_ROUNDING * (fabs(path.x) + fabs(path.y));
    bool on_face = false;
    while (sc_edges_next(&walk)) {
        lowest = sc_min(lowest, sc_cross(path, walk.to.at));
        highest = sc_max(highest, sc_cross(path, walk.to.at));
        if (sc_dot(sc_sub(walk.to.at, foremost.at), path) < 0) foremost = walk.to;
        if (on_face || sc_cross(path, walk.along) >= 0) continue;

        sc_vec normal = sc_unit(sc_outward(walk.along));
        double widening = sc_cross(path, sc_pair_disc_point(pair, normal));
        double from = sc_cross(path, walk.from.at) + widening,
               to = sc_cross(path, walk.to.at) + widening;
        if (from >= 0 && to <= 0 && from > to && sc_dot(normal, path) < 0) {
            on_face = true;
            entry.t = (sc_dot(normal, walk.from.at) + sc_pair_disc_reach(pair, normal)) /
                      sc_dot(normal, path);
            /* At a grazing angle that quotient is mostly rounding, and could be off the face. */
            if (-sc_dot(normal, path) < 1e3 * tie) {
                sc_vec met = sc_between(walk.from.at, walk.to.at, from / (from - to));
                entry.t = sc_dot(sc_add(met, sc_pair_disc_point(pair, normal)), path) /
                          sc_dot(path, path);
            }
            entry.normal = normal;
            entry.point = sc_sub(sc_between(walk.from.on_a, walk.to.on_a, from / (from - to)),
                                 sc_piece_disc_point(pair->a, normal));
            continue;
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
    if (!on_face) {
        if (nearest_end == HUGE_VAL) corner = foremost;
        if (sc_pair_is_stretched(pair))
            enter_stretched(pair, corner, path, &entry);
        else
            enter_circle(pair, corner, path, &entry);
    }
    entry.side_depth =
        side_depth(lowest, highest, path) + sc_pair_disc_reach(pair, sc_unit(sc_outward(path)));
    return entry;
}

/* So nearly that their difference is too thin for its two sides to be told apart. */
static bool are_parallel_segments(const sc_piece_pair *pair) {
    if (!sc_piece_is_segment(pair->a) || !sc_piece_is_segment(pair->b)) return false;
    sc_vec a = sc_sub(pair->a->points[1], pair->a->points[0]),
           b = sc_sub(pair->b->points[1], pair->b->points[0]);
    return fabs(sc_cross(a, b)) <= SC_EPSILON * sc_max(sc_length(a), sc_length(b));
}

bool sc_convex_sweep(const sc_piece_pair *pair, sc_vec path, sc_entry *entry) {
    *entry = sc_pair_is_boxes(pair) ? box_entry(sc_pair_bounds(pair), path)
                                    : sc_convex_entry(pair, path);
    if (!(entry->side_depth > SC_SKIN)) return false;
    if (are_parallel_segments(pair)) {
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
    }
    entry->t = sc_clamp(entry->t, 0, 1);
    return true;
}
