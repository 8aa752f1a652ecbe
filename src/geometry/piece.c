#include "piece.h"

sc_vec sc_piece_hull_point(const sc_piece *piece, sc_vec direction) {
    if (sc_piece_is_box(piece)) {
        sc_box box = piece->bounds;
        return sc_v(direction.x > 0 ? box.max.x : box.min.x,
                    direction.y > 0 ? box.max.y : box.min.y);
    }
    const sc_vec *hull = piece->points;
    sc_vec farthest = hull[0];
    for (int i = 1; i < piece->count; i++)
        if (sc_dot(sc_sub(hull[i], farthest), direction) > 0) farthest = hull[i];
    return farthest;
}

static bool comes_before(sc_vec a, sc_vec b) {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

void sc_ring_init(sc_ring *ring, const sc_vec *points, int count) {
    sc_edge *edges = (sc_edge *)(ring + 1);
    int first = 0, last = 0, kept = 0, opposite = 0;
    for (int i = 1; i < count; i++) {
        if (comes_before(points[i], points[first])) first = i;
        if (comes_before(points[last], points[i])) last = i;
    }
    for (int n = 0, i = first; n < count; n++) {
        int next = i + 1 < count ? i + 1 : 0;
        sc_vec along = sc_sub(points[next], points[i]);
        if (i == last) opposite = kept;
        if (fabs(along.x) + fabs(along.y) > SC_ROUNDING) {
            edges[kept] = (sc_edge){points[i], along, sc_unit(sc_outward(along)), edges + kept + 1};
            kept++;
        }
        i = next;
    }
    if (kept < 2) {
        kept = 0;
        edges[0] = (sc_edge){.from = points[first]};
    }
    edges[sc_max_int(kept - 1, 0)].next = edges;
    *ring = (sc_ring){kept, opposite < kept ? opposite : 0};
}

static sc_vec disc_reach(const sc_piece *piece) {
    if (!piece->stretched) return sc_v(piece->radius, piece->radius);
    return sc_v(sc_piece_disc_point(piece, sc_v(1, 0)).x, sc_piece_disc_point(piece, sc_v(0, 1)).y);
}

void sc_piece_measure(sc_piece *piece) {
    sc_box box = sc_box_at(piece->points[0]);
    for (int i = 1; i < piece->count; i++) box = sc_box_union(box, sc_box_at(piece->points[i]));
    sc_vec reach = disc_reach(piece);
    piece->bounds = (sc_box){sc_sub(box.min, reach), sc_add(box.max, reach)};
}

/* An ellipse's chords shrink from its middle as a circle's do, and their centres lean. */
static sc_range disc_span(const sc_piece *piece, double top, double bottom) {
    sc_vec lowest = sc_piece_disc_point(piece, sc_v(0, 1)),
           rightmost = sc_piece_disc_point(piece, sc_v(1, 0));
    if (!(lowest.y > 0)) return (sc_range){-rightmost.x, rightmost.x};
    double half_chord = sqrt(sc_max(rightmost.x * rightmost.x - lowest.x * lowest.x, 0));
    double left = sc_clamp(sc_clamp(-rightmost.y, top, bottom) / lowest.y, -1, 1);
    double right = sc_clamp(sc_clamp(rightmost.y, top, bottom) / lowest.y, -1, 1);
    double slack = rightmost.x * 1e-7; /* a root magnifies the rounding under it */
    return (sc_range){lowest.x * left - half_chord * sqrt(1 - left * left) - slack,
                      lowest.x * right + half_chord * sqrt(1 - right * right) + slack};
}

sc_range sc_piece_span(const sc_piece *piece, double top, double bottom) {
    if (sc_piece_is_box(piece)) return (sc_range){piece->bounds.min.x, piece->bounds.max.x};
    const sc_vec *hull = piece->points;
    if (piece->count == 1) {
        sc_range span = disc_span(piece, top - hull->y, bottom - hull->y);
        return (sc_range){hull->x + span.from, hull->x + span.to};
    }
    sc_vec reach = disc_reach(piece), from = hull[piece->count - 1];
    sc_range span = {HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < piece->count; from = hull[i++]) {
        sc_vec edge = sc_sub(hull[i], from);
        sc_range within = sc_range_clip((sc_range){0, 1}, edge.y, top - reach.y - from.y,
                                        bottom + reach.y - from.y);
        if (within.from > within.to) continue;
        double first = from.x + edge.x * within.from, last = from.x + edge.x * within.to;
        span = (sc_range){sc_min(span.from, sc_min(first, last)),
                          sc_max(span.to, sc_max(first, last))};
    }
    return (sc_range){span.from - reach.x, span.to + reach.x};
}
