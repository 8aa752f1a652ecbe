/* Any points as a polygon. A simple outline is accepted, and an accepted one holds exactly the
   points that it winds round. Then it is transformed, and tested against other shapes. */
#include "../c/build.h"
#include "support/pair.h"

enum { MOST_POINTS = 64, CHOICE_BYTES = 32 };

typedef struct outline {
    sc_vec points[MOST_POINTS];
    int count;
    bool is_whole; /* whether it was given in whole numbers */
    double margin; /* nearer to an edge than this, rounding decides */
} outline;

static sc_vec point_at(const outline *ring, int i) {
    return ring->points[i % ring->count];
}

static double distance_to_edge(sc_vec point, sc_vec from, sc_vec to) {
    sc_vec edge = sc_sub(to, from), arm = sc_sub(point, from);
    double t = sc_is_zero(edge) ? 0 : sc_clamp(sc_dot(arm, edge) / sc_dot(edge, edge), 0, 1);
    return sc_length(sc_along(arm, edge, -t));
}

static double distance_to_outline(const outline *ring, sc_vec point) {
    double least = HUGE_VAL;
    for (int i = 0; i < ring->count; i++)
        least = sc_min(least, distance_to_edge(point, point_at(ring, i), point_at(ring, i + 1)));
    return least;
}

/* By adding up angles, which the code under test never does. */
static long winding_number(const outline *ring, sc_vec point) {
    double angle = 0;
    for (int i = 0; i < ring->count; i++) {
        sc_vec from = sc_sub(point_at(ring, i), point), to = sc_sub(point_at(ring, i + 1), point);
        angle += atan2(sc_cross(from, to), sc_dot(from, to));
    }
    return lround(angle / (2 * SC_PI));
}

static bool lie_either_side(sc_vec from, sc_vec to, sc_vec a, sc_vec b) {
    sc_vec edge = sc_sub(to, from);
    return sc_cross(edge, sc_sub(a, from)) * sc_cross(edge, sc_sub(b, from)) < 0;
}

/* Whether it neither crosses nor comes near itself. */
static bool is_simple(const outline *ring) {
    for (int i = 0; i < ring->count; i++) {
        sc_vec a = point_at(ring, i), b = point_at(ring, i + 1);
        for (int j = i + 2; j < i + ring->count; j++) {
            sc_vec c = point_at(ring, j), d = point_at(ring, j + 1);
            if (distance_to_edge(c, a, b) <= ring->margin ||
                (lie_either_side(a, b, c, d) && lie_either_side(c, d, a, b)))
                return false;
        }
    }
    return true;
}

static sc_vec transform_point(const sc_transform *t, sc_vec point) {
    sc_vec across = sc_scale(t->turn, (point.x - t->origin.x) * t->scale.x);
    return sc_along(across, sc_v(-t->turn.y, t->turn.x), (point.y - t->origin.y) * t->scale.y);
}

static void check_point(const outline *ring, const sc_shape *polygon, sc_vec point) {
    if (distance_to_outline(ring, point) <= ring->margin) return;
    long winding = winding_number(ring, point);
    /* Within rounding of one of its points a crossing may pass for a touch. */
    CHECK((ring->is_whole ? labs(winding) : winding != 0) == sc_contains(polygon, point),
          "it winds %ld times round %.17g, %.17g", winding, point.x, point.y);
}

/* Every region that the edges fence off is likely to hold one of these points. */
static void check_inside(const outline *ring, const sc_shape *polygon) {
    for (int i = 0; i < ring->count; i++) {
        sc_vec from = point_at(ring, i), edge = sc_sub(point_at(ring, i + 1), from);
        if (sc_is_zero(edge)) continue;
        sc_vec aside = sc_scale(sc_outward(sc_unit(edge)), 3 * ring->margin);
        check_point(ring, polygon, sc_add(sc_along(from, edge, 0.41), aside));
        check_point(ring, polygon, sc_sub(sc_along(from, edge, 0.57), aside));
    }
    for (int i = 0; i < polygon->figure.piece_count; i++) {
        sc_vec corners[4];
        const sc_vec *hull = sc_piece_hull(&polygon->figure.pieces[i], corners);
        check_point(ring, polygon, sc_between(hull[0], sc_between(hull[1], hull[2], 0.5), 0.6));
    }
}

/* The circle is centred on the origin. */
static void check_circle(const outline *ring, const sc_shape *polygon, const sc_shape *circle,
                         sc_vec at) {
    double radius = circle->size.x / 2, distance = distance_to_outline(ring, at);
    bool inside = winding_number(ring, at) != 0;
    if (inside && distance > ring->margin)
        CHECK(sc_overlaps(polygon, circle, at), "it misses a circle inside it");
    if (!inside && distance > radius + 2 * SC_EPSILON + ring->margin)
        CHECK(!sc_touches(polygon, circle, at), "it touches a circle %g away", distance - radius);
}

static void check_ray(const outline *ring, const sc_shape *polygon, sc_vec from, sc_vec path) {
    sc_hit hit;
    bool starts_inside = sc_contains(polygon, from);
    if (!sc_raycast(polygon, from, path, &hit)) {
        sc_vec end = sc_add(from, path);
        CHECK(distance_to_outline(ring, end) <= ring->margin || !winding_number(ring, end),
              "a ray ends inside it without a hit");
    } else if (!starts_inside) {
        CHECK(distance_to_outline(ring, sc_along(from, path, hit.t)) <= ring->margin,
              "a ray stops off the outline, at t = %.17g", hit.t);
    }
}

static void check_use(heap *memory, const outline *ring, const sc_shape *polygon, input *choices,
                      double unit) {
    sc_vec at = sc_add(ring->points[0], take_vec(choices, unit)), path = take_vec(choices, unit);
    double size = (1 + take_byte(choices) % 16) * sc_max(unit, 1e-3);
    const sc_shape *circle = build_ellipse(memory, sc_v(0, 0), sc_v(size, size));
    check_circle(ring, polygon, circle, at);
    check_ray(ring, polygon, at, path);
    /* The promises that involve SC_EPSILON end at a million units. */
    if (unit > 1000) return;
    const sc_shape *others[] = {circle, build_rect(memory, sc_v(0, 0), sc_v(size, size)),
                                build_ellipse(memory, sc_v(0, 0), sc_v(size, size / 3)),
                                build_capsule(memory, sc_v(0, 0), sc_v(size, size), 0), polygon};
    const sc_shape *other = others[take_byte(choices) % (ring->count > 16 ? 4 : 5)];
    if (other == polygon) at = sc_sub(at, ring->points[0]);
    check_contact(polygon, other, at);
    check_sweep(polygon, other, at, path);
}

static void check_transformed(heap *memory, outline *ring, const sc_shape *polygon, input *choices,
                              double unit) {
    sc_transform transform = take_transform(choices);
    if (sc_transform_check(polygon, &transform) != SC_TRANSFORM_OK) return;
    const sc_shape *turned = &build_placement(memory, polygon, &transform)->shape;
    for (int i = 0; i < ring->count; i++)
        ring->points[i] = transform_point(&transform, ring->points[i]);
    check_inside(ring, turned);
    check_use(memory, ring, turned, choices, unit);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const double units[] = {1, 1, 1, 16, 0.1, 1e-3, 1000, 7e5}, shifts[] = {0, 0, 0.7, 2e5};
    if (size < CHOICE_BYTES + 12) return 0;
    input choices = {bytes, CHOICE_BYTES}, points = {bytes + CHOICE_BYTES, size - CHOICE_BYTES};
    double unit = TAKE_FROM(&choices, units), shift = TAKE_FROM(&choices, shifts);
    outline ring = {.margin = 1e-9 * (unit + 1) + 1e-13 * shift};
    while (points.left > 0 && ring.count < MOST_POINTS)
        ring.points[ring.count++] = sc_add(take_vec(&points, unit), sc_v(shift, -shift));
    ring.is_whole = true;
    for (int i = 0; i < ring.count; i++)
        ring.is_whole &=
            sc_same(ring.points[i], sc_v(floor(ring.points[i].x), floor(ring.points[i].y)));

    heap memory = {0};
    const sc_shape *polygon = build_polygon(&memory, ring.points, ring.count);
    CHECK(polygon || !is_simple(&ring), "a simple outline is refused");
    if (polygon) {
        check_inside(&ring, polygon);
        check_use(&memory, &ring, polygon, &choices, unit);
        check_transformed(&memory, &ring, polygon, &choices, unit);
    }
    heap_free(&memory);
    return 0;
}
