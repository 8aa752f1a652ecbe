/* Any bytes as an image file. They are refused with a cause, or give a mask that agrees with the
   pixels; and cut shorter, they are refused or give the very same pixels. */
#include "../../src/image/codecs.h"
#include "support/input.h"
#include <string.h>

enum { MAX_PIXELS = 1 << 13 };

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed);

typedef struct loaded {
    sc_surface surface;
    void *storage;
    bool whole;
} loaded;

static void load(loaded *into, const uint8_t *bytes, size_t size) {
    uint8_t *copy = memcpy(allocate(size), bytes, size);
    sc_image image = {.bytes = copy, .size = size};
    sc_problem problem = {{0}};
    *into = (loaded){0};
    if (sc_image_measure(&image, MAX_PIXELS, &problem)) {
        int width = (int)image.width, height = (int)image.height;
        CHECK(width > 0 && height > 0 && image.width * image.height <= MAX_PIXELS, "%d x %d", width,
              height);
        into->storage = allocate(sc_surface_storage_size(width, height));
        sc_surface_init(&into->surface, width, height, into->storage, sc_kernels_choose(NULL));
        into->whole = sc_image_decode(&image, sc_library_codecs.decoders, &into->surface, &problem);
        if (into->whole) sc_surface_apply_rule(&into->surface, sc_default_solidity());
    }
    CHECK(into->whole || problem.text[0], "refused without a cause");
    free(copy);
}

static void check_mask(const sc_surface *surface) {
    for (int y = 0; y < surface->mask.height; y++)
        for (int x = 0; x < surface->mask.width; x++)
            CHECK(sc_mask_get(&surface->mask, x, y) == (sc_surface_pixel(surface, x, y)[3] >= 128),
                  "pixel %d, %d", x, y);
}

static void check_cut(const sc_surface *full, const uint8_t *bytes, size_t size) {
    loaded cut;
    load(&cut, bytes, size);
    CHECK(!cut.whole || (cut.surface.mask.width == full->mask.width &&
                         cut.surface.mask.height == full->mask.height &&
                         memcmp(cut.surface.pixels, full->pixels, sc_surface_bytes(full)) == 0),
          "the first %zu bytes give another image", size);
    free(cut.storage);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    loaded full;
    load(&full, bytes, size);
    sc_image start = {.bytes = bytes,
                      .size = size < SC_IMAGE_START_BYTES ? size : SC_IMAGE_START_BYTES};
    sc_problem problem;
    CHECK(sc_image_check_start(start, MAX_PIXELS, &problem) || !full.whole, "%s", problem.text);
    if (full.whole) {
        check_mask(&full.surface);
        check_cut(&full.surface, bytes, size - 1 - bytes[size - 1] % size);
    }
    free(full.storage);
    return 0;
}

static void mend_png_checksums(uint8_t *bytes, size_t size) {
    for (size_t at = 8; at + 12 <= size;) {
        size_t end = at + 8 + ((size_t)bytes[at + 2] << 8 | bytes[at + 3]);
        if (end + 4 > size) return;
        uint32_t crc = UINT32_MAX;
        for (at += 4; at < end; at++) {
            crc ^= bytes[at];
            for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320U;
        }
        for (int shift = 24; shift >= 0; shift -= 8) bytes[at++] = (uint8_t)(~crc >> shift);
    }
}

/* Left alone, nearly every changed PNG would stop at its first checksum. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed) {
    size = LLVMFuzzerMutate(bytes, size, max_size);
    if (seed % 8 != 0 && size > 4 && memcmp(bytes, "\x89PNG", 4) == 0)
        mend_png_checksums(bytes, size);
    return size;
}
