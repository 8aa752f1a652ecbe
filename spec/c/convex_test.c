/* The short cuts for two convex pieces, against the general ways that they stand in for. */
#include "../../src/geometry/trig.h"
#include "build.h"

enum { ROUNDS = 20000, MOST_CORNERS = 7 };

/* On a coarse grid, faces tie and corners meet head-on. */
static double random_length(uint64_t *seed, int reach, bool is_coarse) {
    int parts = is_coarse ? 1 : 1009;
    return random_int(seed, -reach * parts, reach * parts) / (double)parts;
}

static sc_vec random_vec(uint64_t *seed, int reach, bool is_coarse) {
    double x = random_length(seed, reach, is_coarse);
    return sc_v(x, random_length(seed, reach, is_coarse));
}

static const sc_shape *random_polygon(heap *on, uint64_t *seed, bool is_coarse) {
    for (;;) {
        sc_vec points[MOST_CORNERS];
        int count = random_int(seed, 3, MOST_CORNERS);
        for (int i = 0; i < count; i++) {
            double angle = (i + random_int(seed, 0, 80) / 100.0) * 2 * SC_PI / count;
            points[i] = sc_scale(sc_direction(angle), 8);
            if (is_coarse) points[i] = sc_v(floor(points[i].x), floor(points[i].y));
        }
        const sc_shape *shape = build_polygon(on, points, count);
        if (shape && sc_is_convex(shape) && !sc_piece_is_box(shape->figure.pieces)) return shape;
    }
}

static const sc_shape *random_round(heap *on, uint64_t *seed, bool is_coarse) {
    double radius = random_int(seed, 1, 6);
    return random_int(seed, 0, 1)
               ? build_ellipse(on, sc_v(0, 0), sc_v(radius, radius))
               : build_capsule(on, sc_v(-6, 0), random_vec(seed, 5, is_coarse), radius);
}

/* Of a circle, a capsule or an ellipse, some flatter than can be mapped to a circle. */
static const sc_shape *random_stretched(heap *on, uint64_t *seed, bool is_coarse) {
    static const double flatness[] = {0.9, 0.5, 0.2, 1.0 / 60, 1.0 / 300};
    sc_transform t = {.scale = {1, flatness[random_int(seed, 0, COUNT_OF(flatness) - 1)]}};
    t.turn = sc_direction(t.angle = is_coarse ? 0 : random_length(seed, 3, false));
    return &build_placement(on, random_round(on, seed, is_coarse), &t)->shape;
}

static sc_piece_pair pair_of(const sc_shape *a, const sc_shape *b, sc_vec offset) {
    return (sc_piece_pair){a->figure.pieces, b->figure.pieces, offset};
}

static double reach_along(const sc_piece_pair *pair, sc_vec direction) {
    return sc_dot(sc_pair_farthest(pair, direction), direction);
}

/* The way out is along a face's normal, or along the line between two points of the hulls. */
static double depth_by_every_direction(const sc_piece_pair *pair) {
    sc_vec points[2 * MOST_CORNERS];
    int count = 0;
    for (int i = 0; i < pair->a->count; i++) points[count++] = pair->a->points[i];
    for (int i = 0; i < pair->b->count; i++)
        points[count++] = sc_add(pair->b->points[i], pair->offset);
    double least = reach_along(pair, sc_v(1, 0));
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            if (sc_same(points[i], points[j])) continue;
            sc_vec along = sc_unit(sc_sub(points[j], points[i]));
            least = sc_min(least, reach_along(pair, along));
            least = sc_min(least, reach_along(pair, sc_outward(along)));
        }
    }
    return least;
}

static double depth_of_point(sc_vec point, const sc_piece *piece, sc_vec offset) {
    sc_piece dot = {.bounds = sc_box_at(point), .points = &point, .count = 1};
    return depth_by_every_direction(&(sc_piece_pair){&dot, piece, offset});
}

static void check_contact(const sc_shape *a, const sc_shape *b, sc_vec offset, int round) {
    sc_piece_pair pair = pair_of(a, b, offset);
    double depth = depth_by_every_direction(&pair);
    sc_separation way = sc_convex_separation(&pair);
    CHECK(fabs(way.depth - depth) < SC_ROUNDING, "round %d", round);
    CHECK(fabs(reach_along(&pair, way.normal) - depth) < SC_ROUNDING, "round %d", round);
    sc_hit hit;
    bool overlaps = sc_find_contact(a, b, offset, &hit);
    CHECK(overlaps == (depth > SC_EPSILON) && overlaps == sc_overlaps(a, b, offset), "round %d",
          round);
    if (!overlaps) return;
    CHECK(hit.t == way.depth && sc_same(hit.normal, way.normal), "round %d", round);
    CHECK(depth_of_point(hit.point, pair.a, sc_v(0, 0)) > -SC_ROUNDING &&
              depth_of_point(hit.point, pair.b, offset) > -SC_ROUNDING,
          "round %d", round);
}

/* A group is searched piece by piece, and has its normal settled among all that touches. */
static bool check_sweep(heap *on, const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path,
                        int round) {
    const sc_shape *group = build_group(on, b, build_rect(on, sc_v(1000, 1000), sc_v(1, 1)));
    sc_hit alone, grouped;
    bool hits = sc_sweep_from_clear(a, b, offset, path, &alone);
    CHECK(hits == sc_sweep_from_clear(a, group, offset, path, &grouped), "round %d", round);
    if (!hits) return false;
    CHECK(alone.t == grouped.t && sc_dot(alone.normal, grouped.normal) > SC_COSINE_NEAR &&
              sc_length(sc_sub(alone.point, grouped.point)) < SC_EPSILON,
          "round %d", round);
    return true;
}

static void test_hulls(void) {
    uint64_t seed = 1;
    int hits = 0;
    for (int round = 0; round < ROUNDS; round++) {
        heap on = {0};
        bool is_coarse = round % 2;
        const sc_shape *shapes[2];
        for (int i = 0; i < 2; i++)
            shapes[i] =
                (random_int(&seed, 0, 1) ? random_polygon : random_round)(&on, &seed, is_coarse);
        sc_vec offset = random_vec(&seed, 18, is_coarse), path = random_vec(&seed, 30, is_coarse);
        check_contact(shapes[0], shapes[1], offset, round);
        if (!sc_overlaps(shapes[0], shapes[1], offset))
            hits += check_sweep(&on, shapes[0], shapes[1], offset, path, round);
        heap_free(&on);
    }
    CHECK(hits > ROUNDS / 10, "the scenes are too easy");
}

/* A radius too small to change any sum still makes the ellipse go by searching and bisection. */
static bool check_ellipse(sc_piece_pair pair, sc_vec path, int round) {
    bool is_first = pair.a->stretched;
    sc_piece blunt = *(is_first ? pair.b : pair.a);
    blunt.radius = SC_TINY;
    sc_piece_pair general = {is_first ? pair.a : &blunt, is_first ? &blunt : pair.b, pair.offset};
    double depth = sc_convex_separation(&general).depth;
    CHECK(fabs(sc_convex_separation(&pair).depth - depth) < SC_ROUNDING, "round %d", round);
    CHECK((sc_convex_depth(&pair) > SC_EPSILON) == (depth > SC_EPSILON), "round %d", round);
    sc_entry scaled, searched;
    if (depth > -SC_EPSILON) return false;
    bool hits = sc_convex_sweep(&pair, path, &scaled);
    CHECK(hits == sc_convex_sweep(&general, path, &searched), "round %d", round);
    if (!hits) return false;
    CHECK(fabs(scaled.t - searched.t) < SC_ROUNDING &&
              sc_dot(scaled.normal, searched.normal) > SC_COSINE_NEAR,
          "round %d", round);
    /* Around the touch, where the tolerances decide. */
    for (int step = -3; step <= 3; step++) {
        sc_vec met = sc_along(sc_along(pair.offset, path, -scaled.t), scaled.normal,
                              step * 0.6 * SC_EPSILON);
        sc_piece_pair near = {pair.a, pair.b, general.offset = met};
        CHECK(fabs(sc_convex_depth(&near) - sc_convex_separation(&general).depth) < SC_ROUNDING,
              "round %d, step %d", round, step);
    }
    return true;
}

static void test_ellipses(void) {
    uint64_t seed = 2;
    int hits = 0;
    for (int round = 0; round < ROUNDS / 2; round++) {
        heap on = {0};
        bool is_coarse = round % 2, is_first = round % 4 < 2;
        const sc_shape *ellipse = random_stretched(&on, &seed, is_coarse);
        const sc_shape *polygon = random_polygon(&on, &seed, is_coarse);
        const sc_shape *a = is_first ? ellipse : polygon, *b = is_first ? polygon : ellipse;
        sc_vec offset = random_vec(&seed, 16, is_coarse), path = random_vec(&seed, 30, is_coarse);
        if (check_ellipse(pair_of(a, b, offset), path, round))
            hits += check_sweep(&on, a, b, offset, path, round);
        heap_free(&on);
    }
    CHECK(hits > ROUNDS / 20, "the scenes are too easy");
}

int main(void) {
    test_hulls();
    test_ellipses();
    puts("the short cuts agree with the general ways");
    return 0;
}
