/* Two pieces in motion: a ray from the origin against their difference. */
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

static void enter_circle(sc_vec centre, double radius, sc_vec path, sc_entry *entry) {
    double speed = sc_dot(path, path), across = sc_cross(path, centre);
    double root = sqrt(sc_max(speed * radius * radius - across * across, 0));
    sc_vec normal = sc_along(sc_scale(sc_outward(path), across), path, -root);
    entry->t = (sc_dot(centre, path) - root) / speed;
    entry->normal = sc_unit(sc_is_zero(normal) ? sc_neg(path) : normal);
}

/* As a normal turns across the front, its farthest point crosses the line once. */
static void enter_stretched(const sc_pair *pair, sc_vec centre, sc_vec path, sc_entry *entry) {
    sc_vec back = sc_neg(sc_unit(path)), sideways = sc_outward(back), point = centre;
    double low = -1, high = 1;
    for (int step = 0; step < 56; step++) {
        double turn = (low + high) / 2;
        entry->normal = sc_unit(sc_along(sc_scale(back, 1 - fabs(turn)), sideways, turn));
        point = sc_add(centre, sc_pair_disc_point(pair, entry->normal));
        double side = sc_cross(path, point);
        if (side == 0) break;
        *(side > 0 ? &high : &low) = turn;
    }
    entry->t = sc_dot(point, path) / sc_dot(path, path);
}

/* Along the faces that look at the origin, the side of the line falls steadily. The line meets
   one of them, or else the rounded corner at which the side changes sign. */
sc_entry sc_convex_entry(const sc_pair *pair, sc_vec path) {
    sc_edge_walk walk;
    sc_edges_begin(&walk, pair);
    sc_entry entry = {0};
    sc_corner corner = walk.to, foremost = walk.to;
    double lowest = sc_cross(path, corner.at), highest = lowest, nearest_end = HUGE_VAL;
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
            entry.normal = normal;
            entry.point = sc_between(walk.from.on_a, walk.to.on_a, from / (from - to));
        } else if (sc_min(fabs(from), fabs(to)) < nearest_end) {
            nearest_end = sc_min(fabs(from), fabs(to));
            corner = to > 0 ? walk.to : walk.from;
        }
    }
    if (!on_face) {
        if (nearest_end == HUGE_VAL) corner = foremost;
        if (sc_pair_is_stretched(pair))
            enter_stretched(pair, corner.at, path, &entry);
        else
            enter_circle(corner.at, pair->a->radius + pair->b->radius, path, &entry);
        entry.point = corner.on_a;
    }
    entry.point = sc_sub(entry.point, sc_piece_disc_point(pair->a, entry.normal));
    entry.side_depth =
        side_depth(lowest, highest, path) + sc_pair_disc_reach(pair, sc_unit(sc_outward(path)));
    return entry;
}

static bool are_parallel_segments(const sc_pair *pair) {
    if (!sc_piece_is_segment(pair->a) || !sc_piece_is_segment(pair->b)) return false;
    sc_vec a = sc_sub(pair->a->points[1], pair->a->points[0]),
           b = sc_sub(pair->b->points[1], pair->b->points[0]);
    return fabs(sc_cross(a, b)) <= SC_EPSILON / 8 * sc_max(sc_length(a), sc_length(b));
}

bool sc_convex_sweep(const sc_pair *pair, sc_vec path, sc_entry *entry) {
    *entry = sc_pair_is_boxes(pair) ? box_entry(sc_pair_bounds(pair), path)
                                    : sc_convex_entry(pair, path);
    if (!(entry->side_depth > SC_SKIN)) return false;
    if (are_parallel_segments(pair)) {
        /* Lying on each other, they could not tell which side is which. So they stop a little
           apart, and those that were put together may leave either way. */
        double closing = -sc_dot(entry->normal, path);
        if (entry->t * closing < SC_EPSILON / 8) return false;
        entry->t = sc_max(entry->t - SC_EPSILON / 2 / closing, 0);
    }
    if (!(entry->t <= 1 + 1e-12)) return false;
    if (entry->t < 0) {
        if (sc_convex_depth(pair) < -SC_EPSILON) return false;
        sc_cone cone = sc_convex_cone(pair);
        if (!sc_cone_blocks(&cone, path)) return false;
        entry->normal = cone.normals[0];
    }
    entry->t = sc_clamp(entry->t, 0, 1);
    return true;
}
