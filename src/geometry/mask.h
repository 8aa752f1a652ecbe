/* One bit a pixel. Coordinates count from the mask's own top-left pixel.

   Bits are stored in strips 64 pixels wide, one word a row, so that a test reads consecutive
   rows as one vector. Bits past the width are zero, and so are SC_BLOCK_ROWS words around each
   strip: a kernel may read any block that holds one of its rows. The caller owns the storage. */
#ifndef SC_MASK_H
#define SC_MASK_H

#include "kernels.h"
#include "vec.h"

enum { SC_BLOCK_ROWS = 16 };

/* The pixels [x0, x1) by [y0, y1). */
typedef struct sc_area {
    int x0, y0, x1, y1;
} sc_area;

/* What src/saving notes in a mask or a tile map, so as not to read all of it again. */
typedef struct sc_grid_history {
    struct sc_grid_copy *latest_copy;
    uint64_t digest, digested_edits; /* a digest of 0 is none */
} sc_grid_history;

typedef struct sc_mask {
    const sc_kernels *kernels;
    uint64_t *words;
    /* For each strip, a bit for each block of rows that holds a pixel, between two zero words. */
    uint64_t *occupied;
    int width, height, strips;
    int stride, occupied_stride; /* words from one strip to the next */
    /* Edit n changed edits[n % edits_kept], and a transformed copy redoes only that part. Larger
   masks keep more, so that redoing the whole after too many costs little for each. */
    uint64_t edit_count, edits_kept;
    sc_area *edits;
    sc_grid_history history;
} sc_mask;

/* Bytes of 8-aligned storage that a mask needs. width * height is at most SC_MAX_MASK_PIXELS. */
size_t sc_mask_storage_size(int width, int height);
/* Makes a blank mask. */
void sc_mask_init(sc_mask *mask, int width, int height, void *storage, const sc_kernels *kernels);

static inline uint64_t *sc_mask_strip(const sc_mask *mask, int strip) {
    return mask->words + (size_t)strip * (size_t)mask->stride;
}

static inline uint64_t *sc_mask_occupied(const sc_mask *mask, int strip) {
    return mask->occupied + (size_t)strip * (size_t)mask->occupied_stride + 1;
}

static inline sc_area sc_mask_area(const sc_mask *mask) {
    return (sc_area){0, 0, mask->width, mask->height};
}

static inline sc_area sc_area_shared(sc_area a, sc_area b) {
    return (sc_area){sc_max_int(a.x0, b.x0), sc_max_int(a.y0, b.y0), sc_min_int(a.x1, b.x1),
                     sc_min_int(a.y1, b.y1)};
}

static inline sc_area sc_area_union(sc_area a, sc_area b) {
    return (sc_area){sc_min_int(a.x0, b.x0), sc_min_int(a.y0, b.y0), sc_max_int(a.x1, b.x1),
                     sc_max_int(a.y1, b.y1)};
}

static inline bool sc_area_is_empty(sc_area area) {
    return area.x0 >= area.x1 || area.y0 >= area.y1;
}

/* False outside. */
static inline bool sc_mask_get(const sc_mask *mask, int x, int y) {
    if (x < 0 || y < 0 || x >= mask->width || y >= mask->height) return false;
    return (sc_mask_strip(mask, x >> 6)[y] >> (x & 63)) & 1;
}

/* The 64 pixels of row y from x on; zero outside. */
static inline uint64_t sc_mask_read(const sc_mask *mask, int x, int y) {
    if (y < 0 || y >= mask->height) return 0;
    int strip = x >> 6, shift = x & 63;
    uint64_t left = strip >= 0 && strip < mask->strips ? sc_mask_strip(mask, strip)[y] : 0;
    uint64_t right =
        strip >= -1 && strip + 1 < mask->strips ? sc_mask_strip(mask, strip + 1)[y] : 0;
    return (left >> shift) | (right << 1 << (63 - shift));
}

/* The first x in [from, to) whose pixel in row y is as `solid` says, or `to`. All are inside. */
int sc_mask_find(const sc_mask *mask, int y, int from, int to, bool solid);
/* Whether a pixel of the area, which may reach outside, is solid. */
bool sc_mask_any(const sc_mask *mask, sc_area area);
int64_t sc_mask_count(const sc_mask *mask);
/* All zero for a blank mask. */
sc_area sc_mask_solid_area(const sc_mask *mask);
/* The mean of the solid pixels' centres. False for a blank mask. */
bool sc_mask_centroid(const sc_mask *mask, sc_vec *centroid);
/* The outline's normal at a point, from the pixels within `radius`. False where they balance. */
bool sc_mask_normal(const sc_mask *mask, sc_vec point, double radius, sc_vec *normal);

/* Writes pixels [from, to) of row y, all inside, and returns how many changed. Whoever writes
   spans or words calls sc_mask_edited before the mask is read again. */
int sc_mask_write_span(sc_mask *mask, int y, int from, int to, bool solid);
void sc_mask_edited(sc_mask *mask, sc_area area);

/* Whole edits. Areas are clipped to the mask. */
int64_t sc_mask_fill_area(sc_mask *mask, sc_area area, bool solid);
void sc_mask_invert(sc_mask *mask);
/* Fills `mask` with the pixels of `source` from (x, y) on. */
void sc_mask_copy(sc_mask *mask, const sc_mask *source, int x, int y);
/* Reads an area from an image of the mask's size: bytes R, G, B, A, `pitch` bytes a row. */
void sc_mask_pack(sc_mask *mask, sc_area area, const uint8_t *image, size_t pitch,
                  sc_solidity rule);

/* In these b's top-left pixel lies on a's pixel (dx, dy). */
static inline bool sc_masks_overlap(const sc_mask *a, const sc_mask *b, int dx, int dy) {
    return a->kernels->masks_overlap(a, b, dx, dy);
}

static inline int64_t sc_masks_shared_count(const sc_mask *a, const sc_mask *b, int dx, int dy) {
    return a->kernels->masks_shared_count(a, b, dx, dy);
}

/* Looks at every skip-th row and column of the shared area, and gives a shared pixel of a. */
bool sc_masks_find_shared(const sc_mask *a, const sc_mask *b, int dx, int dy, int skip, int *x,
                          int *y);

#endif
