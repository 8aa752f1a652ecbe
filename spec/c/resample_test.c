/* Transformed masks, whole and sampled a part at a time, against the definition of each pixel. */
#include "../../src/geometry/trig.h"
#include "build.h"

static double pick(uint64_t *seed, const double *values, int count) {
    return values[random_int(seed, 0, count - 1)];
}

/* Round values put many centres exactly on the edges of source pixels, or within rounding. */
static sc_transform random_transform(uint64_t *seed) {
    static const double scales[] = {1, 1, 1, 2, 0.5, 0.25, 1.5, 1.0 / 3, 0.1, 1.37, 1 + 1e-9, 1e-7};
    static const double origins[] = {0, 0.5, 16, -7.25, 0.1, 1.0 / 3, 0.5 + 1e-11, 1e6, -4e7 + 0.5};
    static const double tilts[] = {0,    0,   0, 0, SC_PI / 4, SC_PI / 6, 0.6435011087932844,
                                   2e-9, 1e-5};
    sc_transform t;
    t.angle = random_int(seed, 0, 3) * SC_PI / 2;
    t.angle += random_int(seed, 0, 3) ? pick(seed, tilts, COUNT_OF(tilts))
                                      : random_int(seed, 0, 9999) / 6367.0;
    t.turn = sc_direction(t.angle);
    t.scale.x = pick(seed, scales, COUNT_OF(scales));
    t.scale.y = random_int(seed, 0, 1) ? t.scale.x : pick(seed, scales, COUNT_OF(scales));
    if (random_int(seed, 0, 1)) t.scale.x = -t.scale.x;
    if (random_int(seed, 0, 1)) t.scale.y = -t.scale.y;
    t.origin.x = pick(seed, origins, COUNT_OF(origins));
    t.origin.y = pick(seed, origins, COUNT_OF(origins) - 1);
    return t;
}

static void scribble(uint64_t *seed, sc_mask *mask, int blots, int largest) {
    for (; blots > 0; blots--) {
        sc_area blot;
        blot.x0 = random_int(seed, 0, mask->width - 1);
        blot.y0 = random_int(seed, 0, mask->height - 1);
        blot.x1 = blot.x0 + random_int(seed, 1, largest);
        blot.y1 = blot.y0 + random_int(seed, 1, largest);
        sc_mask_fill_area(mask, blot, !sc_mask_get(mask, blot.x0, blot.y0));
    }
}

static sc_shape *random_mask(heap *on, uint64_t *seed, bool is_dense) {
    static const double sides[] = {1, 2, 7, 32, 33, 63, 64, 65, 130};
    int width = (int)pick(seed, sides, COUNT_OF(sides));
    int height = (int)pick(seed, sides, COUNT_OF(sides)), corner = random_int(seed, -3, 3);
    sc_shape *shape = build_shape(on, sc_mask_shape_storage_size(width, height));
    sc_mask_shape_init(shape, (sc_area){corner, -corner, corner + width, height - corner},
                       shape + 1, on->kernels);
    scribble(seed, shape->mask, 1 + width * height / (is_dense ? 2 : 100), is_dense ? 1 : 3);
    return shape;
}

static double pixel_at(double coordinate, double to_right, double downward) {
    bool rises = to_right > 0 || (to_right == 0 && downward > 0);
    return rises ? floor(coordinate) : ceil(coordinate) - 1;
}

static bool is_solid_by_definition(const sc_shape *source, const sc_transform *t, sc_vec centre) {
    sc_vec origin = sc_sub(t->origin, source->bounds.min), turn = t->turn, scale = t->scale;
    double x =
        pixel_at(sc_dot(turn, centre) / scale.x + origin.x, turn.x / scale.x, turn.y / scale.x);
    double y =
        pixel_at(sc_cross(turn, centre) / scale.y + origin.y, -turn.y / scale.y, turn.x / scale.y);
    return fabs(x) + fabs(y) < 1000 && sc_mask_get(source->mask, (int)x, (int)y);
}

static int64_t check_pixels(const sc_shape *shape, const sc_shape *source, const sc_transform *t,
                            int round) {
    int64_t count = 0;
    for (int y = 0; y < shape->mask->height; y++) {
        for (int x = 0; x < shape->mask->width; x++) {
            sc_vec centre = sc_add(shape->bounds.min, sc_v(x + 0.5, y + 0.5));
            bool solid = is_solid_by_definition(source, t, centre);
            CHECK(sc_mask_get(shape->mask, x, y) == solid, "round %d, at %d, %d", round, x, y);
            count += solid;
        }
    }
    CHECK(sc_mask_count(shape->mask) == count, "round %d", round);
    return count;
}

static sc_shape *transformed(heap *on, const sc_shape *source, const sc_transform *t) {
    sc_shape *shape = build_shape(on, sc_transformed_storage_size(source, t));
    sc_transformed_init(shape, source, t, shape + 1);
    return shape;
}

static void test_whole(void) {
    uint64_t seed = 1;
    int64_t solid = 0;
    for (int round = 0; round < 4000; round++) {
        heap on = {.kernels = sc_kernels_choose(NULL)};
        sc_shape *source = random_mask(&on, &seed, true);
        sc_transform t = random_transform(&seed);
        if (sc_transform_check(source, &t) == SC_TRANSFORM_OK)
            solid += check_pixels(transformed(&on, source, &t), source, &t, round);
        heap_free(&on);
    }
    CHECK(solid > 1000000, "the scenes are too easy");
}

/* Small shapes probe a body here and there, between edits to its mask. */
static void test_in_parts(void) {
    uint64_t seed = 2;
    int hits = 0, partial = 0;
    for (int round = 0; round < 1500; round++) {
        heap on = {.kernels = sc_kernels_choose(NULL)};
        sc_shape *source = random_mask(&on, &seed, round % 2);
        sc_transform t = random_transform(&seed);
        t.origin = sc_v(fmod(t.origin.x, 100), fmod(t.origin.y, 100));
        const sc_shape *disc = build_ellipse(&on, sc_v(2, 2), sc_v(2, 2));
        const sc_shape *probes[] = {disc, build_mask(&on, 4, 4, disc),
                                    build_rect(&on, sc_v(-1, -1), sc_v(9, 0.5)),
                                    build_capsule(&on, sc_v(0, 0), sc_v(6, 0), 0)};
        sc_body body, probe;
        sc_body_init(&body, source, NULL);
        place_body(&on, &body, source, &t);
        const sc_shape *whole = transformed(&on, source, &t);
        for (int i = 0; i < 8; i++) {
            if (random_int(&seed, 0, 3) == 0) {
                scribble(&seed, source->mask, random_int(&seed, 1, 4), 9);
                whole = transformed(&on, source, &t);
            }
            sc_body_init(&probe, probes[random_int(&seed, 0, COUNT_OF(probes) - 1)], NULL);
            probe.position = whole->bounds.min;
            probe.position.x += random_int(&seed, -8, 2 * whole->mask->width) / 2.0;
            probe.position.y += random_int(&seed, -8, 2 * whole->mask->height) / 2.0;
            bool found =
                i % 2 ? sc_bodies_overlap(&body, &probe) : sc_bodies_overlap(&probe, &body);
            CHECK(found == sc_overlaps(whole, probe.shape, probe.position), "round %d", round);
            hits += found;
            partial += sc_mask_count(body.shape->mask) < sc_mask_count(whole->mask);
        }
        check_pixels(sc_body_shape(&body), source, &t, round);
        heap_free(&on);
    }
    CHECK(hits > 1000 && partial > 3000, "the scenes are too easy");
}

int main(void) {
    test_whole();
    test_in_parts();
    puts("transformed masks agree with the definition");
    return 0;
}
