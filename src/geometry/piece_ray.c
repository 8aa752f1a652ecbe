/* Points and rays against one piece. A rounded piece is a point or a segment with a disc. */
#include "ray.h"

static bool owns_edge(sc_vec normal) {
    return normal.x < 0 || (normal.x == 0 && normal.y < 0);
}

/* Positive inside an edge. Two pieces that share the edge get exactly opposite values. */
static double side_of(sc_vec from, sc_vec to, sc_vec point) {
    sc_vec edge = sc_sub(to, from);
    return sc_cross(edge, sc_sub(point, owns_edge(sc_outward(edge)) ? from : to));
}

/* A rounded piece, seen from a frame in which its disc is a circle. */
typedef struct round_frame {
    sc_vec rows[2]; /* the map into the frame */
    double radius;
    sc_vec spine; /* from the first point, which is the origin, to the last */
} round_frame;

static sc_vec into_frame(const round_frame *frame, sc_vec v) {
    return sc_v(sc_dot(frame->rows[0], v), sc_dot(frame->rows[1], v));
}

static sc_vec normal_from_frame(const round_frame *frame, sc_vec normal) {
    return sc_along(sc_scale(frame->rows[0], normal.x), frame->rows[1], normal.y);
}

/* The adjugate, not the inverse: whole numbers stay whole. */
static round_frame frame_of(const sc_piece *piece) {
    round_frame frame = {{{1, 0}, {0, 1}}, piece->radius, {0, 0}};
    if (piece->stretched) {
        frame.rows[0] = sc_outward(piece->axes[1]);
        frame.rows[1] = sc_neg(sc_outward(piece->axes[0]));
        frame.radius = fabs(sc_cross(piece->axes[0], piece->axes[1]));
        /* Of a disc that is flattened further, only rounding is left. */
        double extent = sc_dot(frame.rows[0], frame.rows[0]) + sc_dot(frame.rows[1], frame.rows[1]);
        if (frame.radius < 1e-15 * extent) frame.radius = 0;
    }
    frame.spine = into_frame(&frame, sc_sub(piece->points[piece->count - 1], piece->points[0]));
    return frame;
}

/* The squares of so thin a piece underflow, and would put far points on its outline. */
static bool is_too_thin(const round_frame *frame) {
    return frame->radius < 1e-100;
}

/* Negative inside, zero on the outline, where `outward` is the normal. */
static double round_excess(const round_frame *frame, sc_vec point, sc_vec *outward) {
    double along = sc_dot(point, frame->spine), span = sc_dot(frame->spine, frame->spine);
    double squared = frame->radius * frame->radius;
    if (along > 0 && along < span) {
        double across = sc_cross(point, frame->spine);
        *outward = sc_scale(sc_outward(frame->spine), across);
        return across * across - squared * span;
    }
    *outward = along > 0 ? sc_sub(point, frame->spine) : point;
    return sc_dot(*outward, *outward) - squared;
}

/* A transform rounds the ends of an edge. If it is tiny that turns its line, which far away would
   cut off a sliver of the piece. */
static bool is_off_by_rounding(sc_vec from, sc_vec to, sc_vec point, double side) {
    double arm = sc_length(sc_sub(point, from));
    return sc_length(sc_sub(to, from)) < 1e-5 * arm &&
           -side < 1e-15 * (fabs(from.x) + fabs(from.y) + arm) * arm;
}

bool sc_piece_contains(const sc_piece *piece, sc_vec point) {
    sc_box box = piece->bounds;
    if (sc_piece_is_box(piece))
        return point.x >= box.min.x && point.x < box.max.x && point.y >= box.min.y &&
               point.y < box.max.y;
    if (!sc_piece_is_sharp(piece)) {
        round_frame frame = frame_of(piece);
        if (is_too_thin(&frame)) return false;
        sc_vec outward;
        double excess =
            round_excess(&frame, into_frame(&frame, sc_sub(point, piece->points[0])), &outward);
        return excess < 0 || (excess == 0 && owns_edge(normal_from_frame(&frame, outward)));
    }
    sc_vec from = piece->points[piece->count - 1];
    for (int i = 0; i < piece->count; from = piece->points[i++]) {
        double side = side_of(from, piece->points[i], point);
        if (side < 0 && piece->count > 2 && sc_boxes_meet(box, sc_box_at(point)) &&
            is_off_by_rounding(from, piece->points[i], point, side))
            continue;
        if (side < 0 || (side == 0 && !owns_edge(sc_outward(sc_sub(piece->points[i], from)))))
            return false;
    }
    return true;
}

static void leave_at(sc_crossing *line, double t, sc_vec normal) {
    if (t <= line->leaves) return;
    line->leaves = t;
    line->exit_normal = normal;
}

static void enter_at(sc_crossing *line, double t, sc_vec normal) {
    if (t > line->entry.t || sc_is_zero(normal)) return;
    normal = sc_unit(normal);
    if (t < line->entry.t || fabs(normal.y) > fabs(line->entry.normal.y))
        line->entry = (sc_ray_entry){t, normal};
}

static bool cross_box(sc_box box, sc_vec from, sc_vec path, sc_crossing *line) {
    if (path.x == 0 && !(from.x >= box.min.x && from.x < box.max.x)) return false;
    if (path.y == 0 && !(from.y >= box.min.y && from.y < box.max.y)) return false;
    sc_range always = {-HUGE_VAL, HUGE_VAL};
    sc_range x = sc_range_clip(always, path.x, box.min.x - from.x, box.max.x - from.x);
    sc_range y = sc_range_clip(always, path.y, box.min.y - from.y, box.max.y - from.y);
    if (y.from >= x.from) enter_at(line, y.from, sc_v(0, -path.y));
    if (x.from >= y.from) enter_at(line, x.from, sc_v(-path.x, 0));
    leave_at(line, sc_min(x.to, y.to), x.to < y.to ? sc_v(path.x, 0) : sc_v(0, path.y));
    /* Of the corners that a line can graze, only the top left belongs to the box. */
    if (line->entry.t == line->leaves && x.from < x.to && y.from < y.to)
        return x.from > y.from ? path.x > 0 && path.y < 0 : path.y > 0 && path.x < 0;
    return line->entry.t <= line->leaves;
}

static double time_abreast(sc_vec point, sc_vec from, sc_vec path) {
    return sc_dot(sc_sub(point, from), path) / sc_dot(path, path);
}

/* The edge's ends are on either side of the line. */
static double crossing_time(sc_vec start, sc_vec end, sc_vec from, sc_vec path) {
    sc_vec edge = sc_sub(end, start);
    double closing = sc_cross(path, edge), t = 0;
    if (side_of(start, end, sc_add(from, path)) == 0)
        t = 1;
    else if (closing != 0)
        t = side_of(start, end, from) / closing;
    if (fabs(closing) > 1e-6 * fabs(sc_dot(path, edge))) return t;
    /* All but parallel: rounding could put the crossing anywhere, even off the edge. */
    double first = time_abreast(start, from, path), last = time_abreast(end, from, path);
    return sc_clamp(t, sc_min(first, last), sc_max(first, last));
}

/* Each corner is put on one side of the line, the same for every piece that has it: no ray slips
   between two pieces. */
static bool cross_polygon(const sc_piece *piece, sc_vec from, sc_vec path, sc_crossing *line) {
    sc_vec start = piece->points[piece->count - 1];
    const sc_vec *corner = NULL; /* one that the line goes through */
    for (int i = 0; i < piece->count; start = piece->points[i++]) {
        sc_vec end = piece->points[i], edge = sc_sub(end, start);
        double start_side = sc_cross(path, sc_sub(start, from)),
               end_side = sc_cross(path, sc_sub(end, from));
        if (start_side == 0 && end_side == 0) {
            if (piece->count == 2 || !owns_edge(sc_outward(edge))) return false;
            continue;
        }
        if ((start_side > 0 && end_side > 0) || (start_side < 0 && end_side < 0)) continue;
        if (end_side == 0) corner = &piece->points[i];
        double t = start_side == 0 || end_side == 0
                       ? time_abreast(start_side == 0 ? start : end, from, path)
                       : crossing_time(start, end, from, path);
        if (start_side > end_side)
            enter_at(line, t, sc_outward(edge));
        else
            leave_at(line, t, sc_outward(edge));
    }
    /* A line that only grazes a corner hits if that point belongs to the piece. */
    if (corner && piece->count > 2 && line->entry.t == line->leaves)
        return sc_piece_contains(piece, *corner);
    return line->entry.t < HUGE_VAL;
}

static void cross_circle(const round_frame *frame, sc_vec from, sc_vec path, sc_crossing *line) {
    double speed = sc_dot(path, path), across = sc_cross(from, path);
    double discriminant = speed * frame->radius * frame->radius - across * across;
    if (discriminant < 0) return;
    double root = sqrt(discriminant), nearest = -sc_dot(from, path);
    sc_vec abreast = sc_scale(sc_outward(path), across);
    sc_vec normal = normal_from_frame(frame, sc_along(abreast, path, -root));
    if (discriminant == 0 && !owns_edge(normal)) return;
    enter_at(line, (nearest - root) / speed, normal);
    leave_at(line, (nearest + root) / speed,
             normal_from_frame(frame, sc_along(abreast, path, root)));
}

static bool cross_round(const sc_piece *piece, sc_vec from, sc_vec path, sc_crossing *line) {
    round_frame frame = frame_of(piece);
    from = into_frame(&frame, sc_sub(from, piece->points[0]));
    path = into_frame(&frame, path);
    if (is_too_thin(&frame) || sc_dot(path, path) == 0) return false;
    cross_circle(&frame, from, path, line);
    double span = sc_dot(frame.spine, frame.spine), closing = sc_cross(path, frame.spine);
    if (span > 0) cross_circle(&frame, sc_sub(from, frame.spine), path, line);
    for (int side = -1; side <= 1 && closing != 0; side += 2) {
        double t = (side * frame.radius * sqrt(span) - sc_cross(from, frame.spine)) / closing;
        double along = sc_dot(sc_along(from, path, t), frame.spine);
        if (!(along > 0 && along < span)) continue;
        sc_vec normal = normal_from_frame(&frame, sc_scale(sc_outward(frame.spine), side));
        leave_at(line, t, normal);
        if (side * closing < 0) enter_at(line, t, normal);
    }
    /* The outline itself says whether an end of the ray is on it; the roots are rounded. */
    for (int t = 0; t <= 1; t++) {
        sc_vec outward;
        if (round_excess(&frame, sc_along(from, path, t), &outward) != 0) continue;
        if (sc_dot(outward, path) < 0) line->entry.t = t;
        if (sc_dot(outward, path) > 0) line->leaves = t;
    }
    return !sc_is_zero(line->entry.normal);
}

bool sc_piece_crossing(const sc_piece *piece, sc_vec from, sc_vec path, sc_crossing *line) {
    *line = (sc_crossing){.entry.t = HUGE_VAL, .leaves = -HUGE_VAL};
    return sc_piece_is_box(piece)     ? cross_box(piece->bounds, from, path, line)
           : sc_piece_is_sharp(piece) ? cross_polygon(piece, from, path, line)
                                      : cross_round(piece, from, path, line);
}

/* A segment has no inside to enter, so a ray that starts on one is leaving it. One that starts in
   line with it, past its end, enters it unless it runs along it. */
static bool enters_segment(const sc_piece *piece, const sc_ray_entry *entry, sc_vec from,
                           sc_vec path) {
    double closing = fabs(sc_dot(entry->normal, path));
    return entry->t > 0 &&
           (entry->t * closing > SC_ROUNDING ||
            (!sc_boxes_meet(sc_box_grow(piece->bounds, 2 * SC_ROUNDING), sc_box_at(from)) &&
             closing > 1e-6 * sc_length(path)));
}

bool sc_crossing_entry(const sc_piece *piece, const sc_crossing *line, sc_vec from, sc_vec path,
                       sc_ray_entry *entry) {
    if (line->entry.t > 1) return false;
    *entry = line->entry;
    if (sc_piece_is_segment(piece)) return enters_segment(piece, entry, from, path);
    if (line->leaves <= 0) return false;
    if (entry->t < 0) *entry = (sc_ray_entry){0};
    return true;
}

bool sc_piece_raycast(const sc_piece *piece, sc_vec from, sc_vec path, sc_ray_entry *entry) {
    sc_crossing line;
    return sc_piece_crossing(piece, from, path, &line) &&
           sc_crossing_entry(piece, &line, from, path, entry);
}

bool sc_crossing_is_departure(const sc_crossing *line, sc_vec path) {
    return line->leaves <= 1 && sc_dot(line->exit_normal, path) > 0 &&
           line->entry.t * sc_length(path) <= SC_ROUNDING &&
           line->leaves * sc_dot(sc_unit(line->exit_normal), path) <= SC_ROUNDING;
}

int sc_piece_grazes(const sc_piece *piece, sc_vec from, sc_vec path, int side, sc_vec touching[2]) {
    if (!sc_piece_is_sharp(piece)) return 0;
    sc_vec corners[4];
    const sc_vec *hull = sc_piece_hull(piece, corners);
    double on_line = SC_ROUNDING / 2 * (fabs(path.x) + fabs(path.y));
    int count = 0;
    for (int i = 0; i < piece->count; i++) {
        double aside = side * sc_cross(path, sc_sub(hull[i], from));
        if (aside < -on_line) return 0;
        if (aside <= on_line && count < 2) touching[count++] = hull[i];
    }
    return count < piece->count ? count : 0;
}
