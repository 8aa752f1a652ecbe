/* Pairs of convex shapes whose bounds meet, as a broad phase hands them over:
   convex ours|box2d overlap|contact|sweep hexagon|circle|ellipse
   The last word is the shape that meets a hexagon. Box2D is there when BENCH_BOX2D is defined. */
#include "../../src/geometry/collide.h"
#include "../../src/geometry/polygon.h"
#include "../../src/geometry/trig.h"
#include "harness.h"

#ifdef BENCH_BOX2D
#include <box2d/collision.h>
#endif

enum { HEXAGONS = 16, QUERIES = 4096, RADIUS = 10 };

/* Box2D keeps a skin round its shapes, so nearer misses than this are left out. */
#define CLEARANCE 0.1

typedef struct query {
    int a, b;
    sc_vec offset, path;
} query;

typedef struct workload {
    sc_shape *movers[HEXAGONS], *hexagons[HEXAGONS];
    query queries[QUERIES];
#ifdef BENCH_BOX2D
    b2Polygon polygons[HEXAGONS];
    b2ShapeProxy proxies[HEXAGONS];
#endif
} workload;

static sc_vec draw_vec(int64_t *seed, int reach) {
    double x = draw(seed, 128 * reach) / 64.0 - reach;
    return sc_v(x, draw(seed, 128 * reach) / 64.0 - reach);
}

static sc_shape *new_hexagon(int64_t *seed) {
    sc_vec points[6];
    double angle = draw(seed, 1000);
    for (int n = 0; n < 6; n++)
        points[n] = sc_scale(sc_direction(angle + n * SC_PI / 3 + draw(seed, 40) / 100.0), RADIUS);
    sc_polygon_plan plan;
    void *scratch = allocate(1, sc_polygon_scratch_size(6));
    require(sc_polygon_make_plan(&plan, points, 6, scratch), "a hexagon crosses itself");
    sc_shape *shape =
        allocate(1, sizeof *shape + sc_figure_storage_size(plan.piece_count, plan.point_count));
    sc_polygon_init(shape, &plan, shape + 1);
    free(scratch);
    return shape;
}

static sc_shape *new_round_shape(const char *name) {
    bool is_circle = !strcmp(name, "circle");
    require(is_circle || !strcmp(name, "ellipse"), "there is no such shape");
    sc_shape *shape = allocate(1, sizeof *shape + sc_figure_storage_size(1, 2));
    sc_ellipse_init(shape, is_circle ? SC_CIRCLE : SC_ELLIPSE, sc_v(0, 0),
                    sc_v(RADIUS, is_circle ? RADIUS : 0.6 * RADIUS), shape + 1);
    return shape;
}

/* 1 for a hit, and 2 for a sweep that starts in one. */
static int outcome(const workload *work, const query *q, sc_vec shift) {
    const sc_shape *a = work->movers[q->a], *b = work->hexagons[q->b];
    sc_vec offset = sc_add(q->offset, shift);
    return sc_overlaps(a, b, offset) + sc_sweep(a, b, offset, q->path, &(sc_hit){0});
}

static bool is_fair(const workload *work, const query *q) {
    sc_box bounds =
        sc_box_difference(work->movers[q->a]->bounds, work->hexagons[q->b]->bounds, q->offset);
    int first = outcome(work, q, sc_v(0, 0));
    if (!sc_box_on_path(bounds, q->path) || (first == 2 && !sc_is_zero(q->path))) return false;
    for (int n = 0; n < 4; n++)
        if (outcome(work, q, sc_scale(sc_direction(n * SC_PI / 2), CLEARANCE)) != first)
            return false;
    return true;
}

static void make_queries(workload *work, bool sweeps, int64_t *seed) {
    for (query *q = work->queries; q < work->queries + QUERIES; q += is_fair(work, q)) {
        q->a = draw(seed, HEXAGONS);
        q->b = draw(seed, HEXAGONS);
        q->offset = draw_vec(seed, sweeps ? 5 * RADIUS : 2 * RADIUS);
        if (sweeps) q->path = draw_vec(seed, 5 * RADIUS);
    }
}

#define EACH_QUERY(q, work)                                                                        \
    for (const query *(q) = (work)->queries; (q) < (work)->queries + QUERIES; (q)++)

static int64_t our_overlaps(void *context) {
    const workload *work = context;
    int64_t hits = 0;
    EACH_QUERY(q, work) hits += sc_overlaps(work->movers[q->a], work->hexagons[q->b], q->offset);
    return hits;
}

static int64_t our_contacts(void *context) {
    const workload *work = context;
    int64_t hits = 0;
    sc_hit hit;
    EACH_QUERY(q, work) {
        hits += sc_find_contact(work->movers[q->a], work->hexagons[q->b], q->offset, &hit);
    }
    return hits;
}

static int64_t our_sweeps(void *context) {
    const workload *work = context;
    int64_t hits = 0;
    sc_hit hit;
    EACH_QUERY(q, work) {
        hits += sc_sweep(work->movers[q->a], work->hexagons[q->b], q->offset, q->path, &hit);
    }
    return hits;
}

#ifdef BENCH_BOX2D
static b2Vec2 to_box2d(sc_vec v) {
    return (b2Vec2){(float)v.x, (float)v.y};
}

static void make_box2d_shapes(workload *work) {
    for (int i = 0; i < HEXAGONS; i++) {
        b2Vec2 points[6];
        for (int n = 0; n < 6; n++)
            points[n] = to_box2d(work->hexagons[i]->figure.pieces->points[n]);
        b2Hull hull = b2ComputeHull(points, 6);
        work->polygons[i] = b2MakePolygon(&hull, 0);
        work->proxies[i] = b2MakeProxy(points, 6, 0);
    }
}

static int64_t box2d_contacts(void *context) {
    const workload *work = context;
    int64_t hits = 0;
    EACH_QUERY(q, work) {
        b2Transform place = {to_box2d(q->offset), b2Rot_identity};
        hits +=
            b2CollidePolygons(&work->polygons[q->a], &work->polygons[q->b], place).pointCount > 0;
    }
    return hits;
}

static int64_t box2d_circle_contacts(void *context) {
    const workload *work = context;
    const b2Circle circle = {{0, 0}, RADIUS};
    int64_t hits = 0;
    EACH_QUERY(q, work) {
        b2Transform place = {to_box2d(sc_neg(q->offset)), b2Rot_identity};
        hits += b2CollidePolygonAndCircle(&work->polygons[q->b], &circle, place).pointCount > 0;
    }
    return hits;
}

static int64_t box2d_sweeps(void *context) {
    const workload *work = context;
    int64_t hits = 0;
    EACH_QUERY(q, work) {
        b2ShapeCastPairInput input = {.proxyA = work->proxies[q->b],
                                      .proxyB = work->proxies[q->a],
                                      .transform = {to_box2d(sc_neg(q->offset)), b2Rot_identity},
                                      .translationB = to_box2d(q->path),
                                      .maxFraction = 1};
        hits += b2ShapeCast(&input).hit;
    }
    return hits;
}
#endif

int main(int argc, char **argv) {
    require(argc == 4, "arguments: ours|box2d overlap|contact|sweep hexagon|circle|ellipse");
    bool sweeps = !strcmp(argv[2], "sweep"), contacts = !strcmp(argv[2], "contact");
    require(sweeps || contacts || !strcmp(argv[2], "overlap"), "there is no such workload");
    workload *work = allocate(1, sizeof *work);
    int64_t seed = 4, answer = 0;
    sc_shape *round = strcmp(argv[3], "hexagon") != 0 ? new_round_shape(argv[3]) : NULL;
    for (int i = 0; i < HEXAGONS; i++) {
        work->hexagons[i] = new_hexagon(&seed);
        work->movers[i] = round ? round : work->hexagons[i];
    }
    make_queries(work, sweeps, &seed);

    int64_t (*pass)(void *) = NULL;
    if (!strcmp(argv[1], "ours"))
        pass = sweeps ? our_sweeps : contacts ? our_contacts : our_overlaps;
#ifdef BENCH_BOX2D
    make_box2d_shapes(work);
    if (!strcmp(argv[1], "box2d") && !strcmp(argv[3], "hexagon"))
        pass = sweeps ? box2d_sweeps : box2d_contacts;
    if (!strcmp(argv[1], "box2d") && !strcmp(argv[3], "circle") && !sweeps)
        pass = box2d_circle_contacts;
#endif
    require(pass != NULL, "there is no such contestant");
    double nanoseconds = time_passes(pass, work, &answer);
    char checksum[24];
    snprintf(checksum, sizeof checksum, "%lld", (long long)answer);
    report(nanoseconds / QUERIES, checksum);
    for (int i = 0; i < HEXAGONS; i++) free(work->hexagons[i]);
    free(round);
    free(work);
    return 0;
}
