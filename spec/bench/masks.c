/* Pixel tests with no Lua call around them: masks CONTESTANT near-miss|shapes|area|terrain SIZE
   `kernel` is the module's; `loop` reads the shared pixels one by one, as SDL_Collide does; and
   `bitmask` is pygame-ce's, which is there when BENCH_BITMASK is defined. */
#include "../../src/geometry/mask.h"
#include "harness.h"

#ifdef BENCH_BITMASK
#include <bitmask.h>
#endif

enum { SPRITES = 8, QUERY_ROWS = 1 << 20, TERRAIN_WIDTH = 4096, TERRAIN_HEIGHT = 2048 };

typedef struct sprite {
    sc_mask mask;
    void *storage;
    uint8_t *pixels; /* RGBA */
    int width, height;
#ifdef BENCH_BITMASK
    bitmask_t *bitmask;
#endif
} sprite;

typedef struct query {
    const sprite *a, *b;
    int dx, dy;
} query;

typedef struct workload {
    sprite sprites[SPRITES];
    query *queries;
    int count;
} workload;

static void begin_sprite(sprite *self, int width, int height) {
    *self = (sprite){.width = width, .height = height};
    self->pixels = allocate((size_t)width * (size_t)height, 4);
}

static uint8_t *alpha_at(const sprite *self, int x, int y) {
    return &self->pixels[4 * (y * self->width + x) + 3];
}

static void paint_disc(sprite *self, int cx, int cy, int r, uint8_t alpha) {
    for (int y = sc_max_int(cy - r, 0); y < sc_min_int(cy + r, self->height); y++) {
        for (int x = sc_max_int(cx - r, 0); x < sc_min_int(cx + r, self->width); x++) {
            int u = 2 * (x - cx) + 1, v = 2 * (y - cy) + 1;
            if (u * u + v * v <= 4 * r * r) *alpha_at(self, x, y) = alpha;
        }
    }
}

static void make_near_miss(workload *work, int size) {
    int64_t seed = 1;
    for (int i = 0; i < 2; i++) {
        begin_sprite(&work->sprites[i], size, size);
        for (int y = 0; y < size; y++)
            for (int x = y % 2; x < size; x += 2) *alpha_at(&work->sprites[i], x, y) = 255;
    }
    for (int i = 0; i < work->count; i++) {
        int dx = draw(&seed, size / 2) - size / 4;
        int dy = draw(&seed, size / 2) - size / 4;
        work->queries[i] =
            (query){&work->sprites[0], &work->sprites[1], dx, dy + ((dx + dy) % 2 == 0)};
    }
}

static void make_shapes(workload *work, int size) {
    int64_t seed = 2;
    for (int i = 0; i < SPRITES; i++) {
        sprite *self = &work->sprites[i];
        begin_sprite(self, size, size);
        if (i < 2) paint_disc(self, size / 2, size / 2, size / 2, 255);
        if (i == 1) paint_disc(self, size / 2, size / 2, 3 * size / 8, 0);
        for (int disc = 0; i >= 2 && disc < 6; disc++) {
            int r = size / 8 + draw(&seed, size / 8);
            int cx = r + draw(&seed, size - 2 * r);
            paint_disc(self, cx, r + draw(&seed, size - 2 * r), r, 255);
        }
    }
    for (query *next = work->queries; next < work->queries + work->count; next++) {
        next->a = &work->sprites[draw(&seed, SPRITES)];
        next->b = &work->sprites[draw(&seed, SPRITES)];
        next->dx = draw(&seed, 2 * size - 1) - size + 1;
        next->dy = draw(&seed, 2 * size - 1) - size + 1;
    }
}

static void make_terrain(workload *work, int size) {
    int64_t seed = 3;
    sprite *ground = &work->sprites[0], *ball = &work->sprites[1];
    begin_sprite(ground, TERRAIN_WIDTH, TERRAIN_HEIGHT);
    for (int y = 0; y < TERRAIN_HEIGHT; y++)
        for (int x = 0; x < TERRAIN_WIDTH; x++)
            if (y >= 896 + abs(x % 512 - 256)) *alpha_at(ground, x, y) = 255;
    for (int cave = 0; cave < 200; cave++) {
        int x = draw(&seed, TERRAIN_WIDTH);
        int y = 1280 + draw(&seed, 768);
        paint_disc(ground, x, y, 16 + draw(&seed, 64), 0);
    }
    begin_sprite(ball, size, size);
    paint_disc(ball, size / 2, size / 2, size / 2, 255);
    for (int i = 0; i < work->count; i++) {
        int dx = draw(&seed, TERRAIN_WIDTH - size);
        work->queries[i] = (query){ground, ball, dx, draw(&seed, TERRAIN_HEIGHT - size)};
    }
}

static int64_t count_hits(void *context) {
    const workload *work = context;
    int64_t hits = 0;
    for (const query *q = work->queries; q < work->queries + work->count; q++)
        hits += sc_masks_overlap(&q->a->mask, &q->b->mask, q->dx, q->dy);
    return hits;
}

static int64_t count_pixels(void *context) {
    const workload *work = context;
    int64_t pixels = 0;
    for (const query *q = work->queries; q < work->queries + work->count; q++)
        pixels += sc_masks_shared_count(&q->a->mask, &q->b->mask, q->dx, q->dy);
    return pixels;
}

static bool share_a_pixel(const sprite *a, const sprite *b, int dx, int dy) {
    int right = sc_min_int(a->width, dx + b->width), bottom = sc_min_int(a->height, dy + b->height);
    for (int y = sc_max_int(dy, 0); y < bottom; y++)
        for (int x = sc_max_int(dx, 0); x < right; x++)
            if (*alpha_at(a, x, y) >= 128 && *alpha_at(b, x - dx, y - dy) >= 128) return true;
    return false;
}

static int64_t count_hits_by_loop(void *context) {
    const workload *work = context;
    int64_t hits = 0;
    for (const query *q = work->queries; q < work->queries + work->count; q++)
        hits += share_a_pixel(q->a, q->b, q->dx, q->dy);
    return hits;
}

#ifdef BENCH_BITMASK
static int64_t count_bitmask_hits(void *context) {
    const workload *work = context;
    int64_t hits = 0;
    for (const query *q = work->queries; q < work->queries + work->count; q++)
        hits += bitmask_overlap(q->a->bitmask, q->b->bitmask, q->dx, q->dy) != 0;
    return hits;
}

static int64_t count_bitmask_pixels(void *context) {
    const workload *work = context;
    int64_t pixels = 0;
    for (const query *q = work->queries; q < work->queries + work->count; q++)
        pixels += bitmask_overlap_area(q->a->bitmask, q->b->bitmask, q->dx, q->dy);
    return pixels;
}
#endif

static void pack(sprite *self, const sc_kernels *kernels) {
    self->storage = allocate(1, sc_mask_storage_size(self->width, self->height));
    sc_mask_init(&self->mask, self->width, self->height, self->storage, kernels);
    sc_mask_pack(&self->mask, sc_mask_area(&self->mask), self->pixels, 4 * (size_t)self->width,
                 (sc_solidity){128, SC_NO_KEY});
#ifdef BENCH_BITMASK
    self->bitmask = bitmask_create(self->width, self->height);
    require(self->bitmask != NULL, "out of memory");
    for (int y = 0; y < self->height; y++)
        for (int x = 0; x < self->width; x++)
            if (*alpha_at(self, x, y) >= 128) bitmask_setbit(self->bitmask, x, y);
#endif
}

int main(int argc, char **argv) {
    require(argc == 4, "arguments: kernel|loop|bitmask near-miss|shapes|area|terrain SIZE");
    const sc_kernels *kernels = sc_kernels_choose(getenv("SDLCOLLIDE_SIMD"));
    require(kernels != NULL, "SDLCOLLIDE_SIMD names no usable path");
    bool is_area = !strcmp(argv[2], "area");
    int64_t (*pass)(void *) = NULL;
    if (!strcmp(argv[1], "kernel")) pass = is_area ? count_pixels : count_hits;
    if (!strcmp(argv[1], "loop") && !is_area) pass = count_hits_by_loop;
#ifdef BENCH_BITMASK
    if (!strcmp(argv[1], "bitmask")) pass = is_area ? count_bitmask_pixels : count_bitmask_hits;
#endif
    require(pass != NULL, "there is no such contestant");
    int size = (int)strtol(argv[3], NULL, 10);
    require(size >= 8 && size <= 1024, "the size must be 8 to 1024");

    workload work = {.count = QUERY_ROWS / size};
    work.queries = allocate((size_t)work.count, sizeof *work.queries);
    if (!strcmp(argv[2], "near-miss")) {
        make_near_miss(&work, size);
    } else if (!strcmp(argv[2], "terrain")) {
        make_terrain(&work, size);
    } else {
        require(is_area || !strcmp(argv[2], "shapes"), "there is no such workload");
        make_shapes(&work, size);
    }
    for (int i = 0; i < SPRITES && work.sprites[i].pixels; i++) pack(&work.sprites[i], kernels);

    int64_t answer = 0;
    double nanoseconds = time_passes(pass, &work, &answer);
    char checksum[24];
    snprintf(checksum, sizeof checksum, "%lld", (long long)answer);
    report(nanoseconds / work.count, checksum);

    for (int i = 0; i < SPRITES; i++) {
        free(work.sprites[i].storage);
        free(work.sprites[i].pixels);
#ifdef BENCH_BITMASK
        if (work.sprites[i].bitmask) bitmask_free(work.sprites[i].bitmask);
#endif
    }
    free(work.queries);
    return 0;
}
