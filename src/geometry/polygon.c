/* Ears are clipped into triangles, and then every diagonal that convexity does not need goes. */
#include "polygon.h"
#include <string.h>

enum { NONE = -1 };

/* A ring of the corners that are not clipped yet, clockwise. */
typedef struct sc_polygon_corner {
    sc_vec at;
    int previous, next;
    int outer_edge; /* the clipped triangle's edge along the way to `next` */
    bool queued, gone;
} corner;

/* Each piece is a ring of these. */
typedef struct sc_polygon_edge {
    int from, previous, next, twin;
    bool gone;
} edge;

size_t sc_polygon_scratch_size(int count) {
    return (size_t)count * (sizeof(corner) + sizeof(sc_vec) + 3 * sizeof(edge) + sizeof(int));
}

/* Positive when the way turns clockwise at b; zero when that relative error could explain it. */
static double turn_beyond(sc_vec a, sc_vec b, sc_vec c, double error) {
    sc_vec in = sc_sub(b, a), out = sc_sub(c, b);
    double extent = fabs(in.x) + fabs(in.y) + fabs(out.x) + fabs(out.y);
    double area = sc_cross(in, out);
    return fabs(area) <= error * extent * (extent + fabs(b.x) + fabs(b.y)) ? 0 : area;
}

static double turn(sc_vec a, sc_vec b, sc_vec c) {
    return turn_beyond(a, b, c, 1e-15);
}

static double turn_at(const corner *corners, int i) {
    return turn(corners[corners[i].previous].at, corners[i].at, corners[corners[i].next].at);
}

static void remove_corner(sc_polygon_plan *plan, int i, int outer_edge) {
    corner *corners = plan->corners;
    corners[corners[i].previous].next = corners[i].next;
    corners[corners[i].previous].outer_edge = outer_edge;
    corners[corners[i].next].previous = corners[i].previous;
    corners[i].gone = true;
    plan->corner_count--;
}

/* Removes repeated and collinear points, and returns a corner that stays. */
static int remove_flat_corners(sc_polygon_plan *plan) {
    int i = 0;
    for (int sharp = 0; plan->corner_count >= 3 && sharp < plan->corner_count;) {
        bool flat = turn_at(plan->corners, i) == 0;
        if (flat) remove_corner(plan, i, NONE);
        sharp = flat ? 0 : sharp + 1;
        i = flat ? plan->corners[i].previous : plan->corners[i].next;
    }
    return i;
}

static void wind_clockwise(sc_polygon_plan *plan, int first, int count) {
    corner *corners = plan->corners;
    double area = 0;
    for (int i = corners[first].next; i != first; i = corners[i].next)
        area += sc_cross(sc_sub(corners[i].at, corners[first].at),
                         sc_sub(corners[corners[i].next].at, corners[first].at));
    for (int i = 0; area < 0 && i < count; i++) {
        int next = corners[i].next;
        corners[i].next = corners[i].previous;
        corners[i].previous = next;
    }
}

/* It always turns one way, and has one top, so it goes round once. */
static bool is_convex(const corner *corners, int count) {
    int tops = 0;
    for (int i = 0; i < count; i++) {
        if (corners[i].gone) continue;
        if (turn_at(corners, i) < 0) return false;
        tops += corners[corners[i].previous].at.y > corners[i].at.y &&
                corners[corners[i].next].at.y >= corners[i].at.y;
    }
    return tops == 1;
}

static bool straddles(sc_vec from, sc_vec to, sc_vec a, sc_vec b) {
    double first = turn(from, to, a), second = turn(from, to, b);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static bool edges_cross(sc_vec a, sc_vec b, sc_vec c, sc_vec d) {
    return straddles(a, b, c, d) && straddles(c, d, a, b);
}

static sc_box edge_bounds(sc_vec from, sc_vec to) {
    return sc_box_union(sc_box_at(from), sc_box_at(to));
}

static bool find_crossing(sc_polygon_plan *plan, int count) {
    const corner *corners = plan->corners;
    for (int i = 0; i < count; i++) {
        if (corners[i].gone) continue;
        sc_vec a = corners[i].at, b = corners[corners[i].next].at;
        sc_box box = edge_bounds(a, b);
        for (int j = i + 1; j < count; j++) {
            sc_vec c = corners[j].at, d = corners[corners[j].next].at;
            if (corners[j].gone || !sc_boxes_meet(box, edge_bounds(c, d)) ||
                !edges_cross(a, b, c, d))
                continue;
            const int crossing[] = {i, corners[i].next, j, corners[j].next};
            memcpy(plan->crossing, crossing, sizeof crossing);
            return true;
        }
    }
    return false;
}

/* Whether a corner, or an edge that leaves it, is in the triangle or on its diagonal. */
static bool intrudes(const corner *corners, int i, const sc_vec triangle[3]) {
    double sides[3];
    for (int s = 0; s < 3; s++) {
        sides[s] = turn(triangle[s], triangle[(s + 1) % 3], corners[i].at);
        if (sides[s] < 0) return false;
    }
    if (sides[0] > 0 && sides[1] > 0) return true;
    const int neighbours[] = {corners[i].previous, corners[i].next};
    for (int n = 0; n < 2; n++) {
        bool enters = true;
        for (int s = 0; s < 3; s++)
            enters &= sides[s] > 0 ||
                      turn(triangle[s], triangle[(s + 1) % 3], corners[neighbours[n]].at) > 0;
        if (enters) return true;
    }
    return false;
}

/* How many times the ring that holds `first` goes clockwise round a point. */
static int winding(const corner *corners, int first, sc_vec point) {
    int turns = 0, i = first;
    do {
        sc_vec from = sc_sub(corners[i].at, point), to = sc_sub(corners[corners[i].next].at, point);
        if (from.y <= 0 && to.y > 0) turns += sc_cross(from, to) > 0;
        if (from.y > 0 && to.y <= 0) turns -= sc_cross(from, to) < 0;
        i = corners[i].next;
    } while (i != first);
    return turns;
}

static bool is_ear(const corner *corners, int tip) {
    int previous = corners[tip].previous, next = corners[tip].next;
    const sc_vec triangle[] = {corners[previous].at, corners[tip].at, corners[next].at};
    sc_box box = sc_points_bounds(triangle, 3);
    for (int i = next; i != previous; i = corners[i].next) {
        sc_vec from = corners[i].at, to = corners[corners[i].next].at;
        if (!sc_boxes_meet(box, edge_bounds(from, to))) continue;
        /* An edge that runs through a corner can cut the triangle with both its ends outside. */
        for (int s = 0; s < 3; s++)
            if (edges_cross(from, to, triangle[s], triangle[(s + 1) % 3])) return false;
        if (sc_boxes_meet(box, sc_box_at(from)) && intrudes(corners, i, triangle)) return false;
    }
    /* Where the outline runs along itself, the triangle may be outside it, or inside it twice. A
       sliver has no point that rounding would keep within it, and does no harm. */
    if (turn_beyond(triangle[0], triangle[1], triangle[2], 1e-14) == 0) return true;
    sc_vec centre = sc_between(sc_between(triangle[0], triangle[2], 0.5), triangle[1], 1.0 / 3);
    return winding(corners, tip, centre) == 1;
}

/* Makes a piece of `count` corners from `first` on, and returns its closing edge. */
static int add_piece(sc_polygon_plan *plan, int first, int count) {
    int base = plan->edge_count;
    for (int n = 0, i = first; n < count; n++, i = plan->corners[i].next) {
        bool is_diagonal = n == count - 1 && count < plan->corner_count;
        plan->edges[plan->edge_count++] =
            (edge){i, base + (n + count - 1) % count, base + (n + 1) % count,
                   is_diagonal ? NONE : plan->corners[i].outer_edge, false};
    }
    plan->piece_count++;
    plan->point_count += count;
    return plan->edge_count - 1;
}

/* Clips until the queue runs dry. Taking turns round the ring keeps triangles from fanning out. */
static void clip_ears(sc_polygon_plan *plan, int count) {
    corner *corners = plan->corners;
    int head = 0, waiting = 0;
    for (int i = 0; i < count; i++) {
        corners[i].queued = !corners[i].gone;
        if (corners[i].queued) plan->queue[waiting++] = i;
    }
    for (; waiting > 0 && plan->corner_count >= 3; waiting--, head = (head + 1) % count) {
        int tip = plan->queue[head];
        double bend = turn_at(corners, tip);
        corners[tip].queued = false;
        if (bend < 0 || (bend > 0 && !is_ear(corners, tip))) continue;
        remove_corner(plan, tip, bend > 0 ? add_piece(plan, corners[tip].previous, 3) : NONE);
        const int neighbours[] = {corners[tip].previous, corners[tip].next};
        for (int n = 0; n < 2; n++) {
            if (corners[neighbours[n]].queued) continue;
            corners[neighbours[n]].queued = true;
            plan->queue[(head + waiting++) % count] = neighbours[n];
        }
    }
}

static sc_vec start_of(const sc_polygon_plan *plan, int e) {
    return plan->corners[plan->edges[e].from].at;
}

/* The corner at the start of `e`, were the diagonal between it and its twin gone. */
static bool stays_convex(const sc_polygon_plan *plan, int e, int twin) {
    const edge *edges = plan->edges;
    sc_vec before = start_of(plan, edges[e].previous), at = start_of(plan, e);
    sc_vec after = start_of(plan, edges[edges[twin].next].next);
    double bend = turn(before, at, after);
    /* Beside a tiny edge even a dent passes for flat, so the angle has to be small too. */
    sc_vec in = sc_sub(at, before), out = sc_sub(after, at);
    return bend > 0 || (bend == 0 && fabs(sc_cross(in, out)) < 1e-12 * sc_dot(in, out));
}

static void bypass(edge *edges, int e, int twin) {
    edges[edges[e].previous].next = edges[twin].next;
    edges[edges[twin].next].previous = edges[e].previous;
    edges[e].gone = true;
}

static void merge_pieces(sc_polygon_plan *plan) {
    for (int e = 0; e < plan->edge_count; e++) {
        int twin = plan->edges[e].twin;
        if (twin == NONE || !stays_convex(plan, e, twin) || !stays_convex(plan, twin, e)) continue;
        bypass(plan->edges, e, twin);
        bypass(plan->edges, twin, e);
        plan->piece_count--;
        plan->point_count -= 2;
    }
}

bool sc_polygon_make_plan(sc_polygon_plan *plan, const sc_vec *points, int count, void *scratch) {
    *plan = (sc_polygon_plan){.crossing = {NONE},
                              .bounds = sc_points_bounds(points, count),
                              .corners = scratch,
                              .corner_count = count};
    plan->hull = (void *)(plan->corners + count);
    plan->edges = (void *)(plan->hull + count);
    plan->queue = (void *)(plan->edges + 3 * (size_t)count);
    for (int i = 0; i < count; i++)
        plan->corners[i] =
            (corner){points[i], (i + count - 1) % count, (i + 1) % count, NONE, false, false};

    int first = remove_flat_corners(plan);
    if (plan->corner_count < 3) return true;
    wind_clockwise(plan, first, count);
    if (is_convex(plan->corners, count)) {
        add_piece(plan, first, plan->corner_count);
        return true;
    }
    if (find_crossing(plan, count)) return false;
    /* An outline that crosses at one of its points leaves a loop that winds the wrong way. */
    while (plan->corner_count >= 3) {
        int before = plan->corner_count;
        clip_ears(plan, count);
        if (plan->corner_count == before) return false;
    }
    merge_pieces(plan);
    return true;
}

/* Each is judged by the points that stay. Two that all but coincide may each look flat beside the
   other, though together they make a corner. */
static int keep_sharp_points(sc_vec *hull, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (turn(hull[(kept ? kept : count) - 1], hull[i], hull[(i + 1) % count]) != 0)
            hull[kept++] = hull[i];
    return kept;
}

void sc_polygon_init(sc_shape *shape, sc_polygon_plan *plan, void *storage) {
    sc_figure_begin(shape, SC_POLYGON, plan->piece_count, storage);
    edge *edges = plan->edges;
    for (int first = 0; first < plan->edge_count; first++) {
        sc_piece piece = {.points = plan->hull};
        for (int e = first; !edges[e].gone; e = edges[e].next) {
            edges[e].gone = true;
            plan->hull[piece.count++] = start_of(plan, e);
        }
        piece.count = keep_sharp_points(plan->hull, piece.count);
        if (piece.count >= 3) sc_figure_add(shape, &piece);
    }
    shape->bounds = plan->bounds;
    sc_figure_finish(shape);
}
