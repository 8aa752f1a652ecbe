/* Every kernel set that this processor has, against tests of each pixel and of each pair. */
#include "../../src/geometry/mask.h"
#include "driver.h"
#include <math.h>
#include <string.h>

/* Masks */

/* The same pixels twice: a byte each for the oracle, and as a mask. */
typedef struct sprite {
    uint8_t *solid;
    void *storage;
    sc_mask mask;
} sprite;

static void paint(sprite *s, sc_area area, bool solid) {
    sc_mask_fill_area(&s->mask, area, solid);
    for (int y = area.y0; y < area.y1 && y < s->mask.height; y++)
        for (int x = area.x0; x < area.x1 && x < s->mask.width; x++)
            s->solid[y * s->mask.width + x] = solid;
}

/* Sides lie around the edges of words, of blocks, and of words of blocks. */
static sprite random_sprite(uint64_t *seed, const sc_kernels *kernels) {
    static const int sides[] = {1, 2, 15, 16, 17, 31, 32, 33, 48, 63, 64, 65, 127, 128, 129, 200};
    static const int tall[] = {1023, 1024, 1025, 2100};
    int width = sides[random_int(seed, 0, COUNT_OF(sides) - 1)];
    int height = random_int(seed, 0, 5) ? sides[random_int(seed, 0, COUNT_OF(sides) - 1)]
                                        : tall[random_int(seed, 0, COUNT_OF(tall) - 1)];
    sprite s = {.solid = allocate((size_t)width * (size_t)height),
                .storage = allocate(sc_mask_storage_size(width, height))};
    sc_mask_init(&s.mask, width, height, s.storage, kernels);
    if (random_int(seed, 0, 4) == 0) paint(&s, sc_mask_area(&s.mask), true);
    int largest = random_int(seed, 0, 1) ? 1 : 40;
    for (int blots = random_int(seed, 1, 30); blots > 0; blots--) {
        sc_area blot;
        blot.x0 = random_int(seed, 0, width - 1);
        blot.y0 = random_int(seed, 0, height - 1);
        blot.x1 = blot.x0 + random_int(seed, 1, largest);
        blot.y1 = blot.y0 + random_int(seed, 1, largest);
        paint(&s, blot, random_int(seed, 0, 3) > 0);
    }
    return s;
}

static int64_t count_shared(const sprite *a, const sprite *b, int dx, int dy) {
    int64_t count = 0;
    for (int y = dy > 0 ? dy : 0; y < a->mask.height && y - dy < b->mask.height; y++)
        for (int x = dx > 0 ? dx : 0; x < a->mask.width && x - dx < b->mask.width; x++)
            count += a->solid[y * a->mask.width + x] & b->solid[(y - dy) * b->mask.width + x - dx];
    return count;
}

/* The first solid pixel from a random one on, as y * width + x; the last pixel if none is. */
static int pick_solid(uint64_t *seed, const sprite *s) {
    int last = s->mask.width * s->mask.height - 1, at = random_int(seed, 0, last);
    while (at < last && !s->solid[at]) at++;
    return at;
}

static void test_masks(const sc_kernels *kernels) {
    uint64_t seed = 1;
    int misses = 0, single_hits = 0;
    for (int round = 0; round < 1000; round++) {
        sprite a = random_sprite(&seed, kernels), b = random_sprite(&seed, kernels);
        for (int i = 0; i < 16; i++) {
            int dx = random_int(&seed, -b.mask.width - 1, a.mask.width + 1);
            int dy = random_int(&seed, -b.mask.height - 1, a.mask.height + 1);
            /* Sparse masks seldom meet by chance, and one shared pixel is the hardest to find. */
            if (i % 2) {
                int in_a = pick_solid(&seed, &a), in_b = pick_solid(&seed, &b);
                dx = in_a % a.mask.width - in_b % b.mask.width;
                dy = in_a / a.mask.width - in_b / b.mask.width;
            }
            int64_t shared = count_shared(&a, &b, dx, dy);
            CHECK(kernels->masks_shared_count(&a.mask, &b.mask, dx, dy) == shared,
                  "%s, round %d, at %d, %d", kernels->name, round, dx, dy);
            CHECK(kernels->masks_overlap(&a.mask, &b.mask, dx, dy) == (shared > 0),
                  "%s, round %d, at %d, %d", kernels->name, round, dx, dy);
            misses += shared == 0;
            single_hits += shared == 1;
        }
        free(a.solid), free(a.storage), free(b.solid), free(b.storage);
    }
    CHECK(misses > 1000 && single_hits > 1000, "the scenes are too easy");
}

/* One shared pixel in tall masks, on each row around the end of a word of blocks. */
static void test_lone_pixels(const sc_kernels *kernels) {
    enum { EDGE = 64 * SC_BLOCK_ROWS, HEIGHT = EDGE + 100 };
    size_t size = sc_mask_storage_size(1, HEIGHT);
    void *a_storage = allocate(size), *b_storage = allocate(size);
    for (int y = EDGE - 40; y < EDGE + 40; y++) {
        for (int dy = -40; dy <= 40; dy++) {
            sc_mask a, b;
            sc_mask_init(&a, 1, HEIGHT, a_storage, kernels);
            sc_mask_init(&b, 1, HEIGHT, b_storage, kernels);
            sc_mask_fill_area(&a, (sc_area){0, y, 1, y + 1}, true);
            sc_mask_fill_area(&b, (sc_area){0, y - dy, 1, y - dy + 1}, true);
            CHECK(kernels->masks_overlap(&a, &b, 0, dy) &&
                      kernels->masks_shared_count(&a, &b, 0, dy) == 1,
                  "%s, row %d, at 0, %d", kernels->name, y, dy);
        }
    }
    free(a_storage), free(b_storage);
}

/* Packing */

static void test_packing(const sc_kernels *kernels) {
    static const int thresholds[] = {0, 1, 127, 128, 129, 255, 256};
    static const uint8_t alphas[] = {0, 1, 126, 127, 128, 129, 254, 255};
    uint64_t seed = 2;
    for (int round = 0; round < 65 * 7 * 8; round++) {
        int count = round % 65, misalignment = random_int(&seed, 0, 3);
        bool keyed = random_int(&seed, 0, 1);
        uint8_t key[3];
        for (int i = 0; i < 3; i++) key[i] = (uint8_t)(round % 4 ? random_int(&seed, 0, 255) : 255);
        sc_solidity rule = {thresholds[round / 65 % 7],
                            keyed ? (uint32_t)(key[0] | key[1] << 8 | key[2] << 16) : SC_NO_KEY};

        uint8_t *memory = allocate((size_t)misalignment + 4 * (size_t)count);
        uint8_t *pixel = memory + misalignment;
        uint64_t expected = 0;
        for (int i = 0; i < count; i++, pixel += 4) {
            memcpy(pixel, key, 3);
            bool differs = random_int(&seed, 0, 1);
            int bit = random_int(&seed, 0, 23);
            if (differs) pixel[bit / 8] ^= (uint8_t)(1 << bit % 8);
            pixel[3] = alphas[random_int(&seed, 0, COUNT_OF(alphas) - 1)];
            if (pixel[3] >= rule.alpha_threshold && (differs || !keyed))
                expected |= (uint64_t)1 << i;
        }
        CHECK(kernels->pack_pixels(memory + misalignment, count, rule) == expected, "%s, round %d",
              kernels->name, round);
        free(memory);
    }
}

/* Box scans */

enum { BOXES = 40, MOST_ROOM = 9 };

/* Whole coordinates, so that many boxes only touch, which counts. */
static sc_float_box random_box(uint64_t *seed) {
    int x = random_int(seed, -6, 6), y = random_int(seed, -6, 6);
    int right = x + random_int(seed, 0, 6), bottom = y + random_int(seed, 0, 6);
    if (random_int(seed, 0, 30) == 0) return (sc_float_box){-INFINITY, (float)y, -INFINITY, -6};
    return (sc_float_box){(float)x, (float)y, -(float)right, -(float)bottom};
}

static bool boxes_meet(sc_float_box a, sc_float_box b) {
    return !(a.min_x > -b.negated_max_x || b.min_x > -a.negated_max_x ||
             a.min_y > -b.negated_max_y || b.min_y > -a.negated_max_y);
}

static void tally(sc_box_matches match, int found[BOXES][BOXES]) {
    CHECK(match.box < BOXES && match.lanes != 0 && (match.lanes & ~0x1111U) == 0, "lanes %x",
          match.lanes);
    for (uint32_t lane = 0; lane < SC_BOX_LANES; lane++) {
        if (!(match.lanes >> 4 * lane & 1)) continue;
        CHECK(match.first + lane < BOXES, "a match past the last target");
        found[match.box][match.first + lane]++;
    }
}

static void test_box_scans(const sc_kernels *kernels) {
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        sc_float_box askers[BOXES], targets[BOXES + SC_BOX_LANES];
        for (int i = 0; i < BOXES; i++) askers[i] = random_box(&seed);
        for (int i = 0; i < COUNT_OF(targets); i++) targets[i] = random_box(&seed);

        sc_box_scan scans[BOXES];
        int expected[BOXES][BOXES] = {{0}}, found[BOXES][BOXES] = {{0}};
        for (int i = 0; i < BOXES; i++) {
            int box = random_int(&seed, 0, BOXES - 1), from = random_int(&seed, 0, BOXES);
            int to = random_int(&seed, from, BOXES);
            scans[i] = (sc_box_scan){(uint32_t)box, (uint32_t)from, (uint32_t)to};
            for (int j = from; j < to; j++) expected[box][j] += boxes_meet(askers[box], targets[j]);
        }

        size_t room = (size_t)random_int(&seed, 1, MOST_ROOM);
        sc_box_matches *matches = allocate(room * sizeof *matches);
        for (sc_box_scan *next = scans, *end = scans + BOXES; next < end;) {
            const sc_box_scan *first = next;
            uint32_t from = next->from;
            size_t count = kernels->scan_boxes(askers, targets, &next, end, matches, room);
            CHECK(count <= room && (next > first || next->from > from), "%s, round %d",
                  kernels->name, round);
            for (size_t i = 0; i < count; i++) tally(matches[i], found);
        }
        free(matches);
        CHECK(memcmp(found, expected, sizeof found) == 0, "%s, round %d", kernels->name, round);
    }
}

int main(void) {
    static const char *const names[] = {"portable", "sse2", "avx2", "neon"};
    CHECK(sc_kernels_choose("portable"), "every processor has it");
#if defined(__x86_64__)
    CHECK(sc_kernels_choose("sse2"), "every x86-64 processor has it");
#elif defined(__AARCH64EL__)
    CHECK(sc_kernels_choose("neon"), "every 64-bit Arm processor has it");
#endif
    for (int i = 0; i < COUNT_OF(names); i++) {
        const sc_kernels *kernels = sc_kernels_choose(names[i]);
        if (!kernels) continue;
        test_masks(kernels);
        test_lone_pixels(kernels);
        test_packing(kernels);
        test_box_scans(kernels);
        printf("%s agrees with the oracles\n", kernels->name);
    }
    return 0;
}
