/* The kernels, written once over a vector type. A file that includes this has defined:

   KERNEL                     the attributes of its functions
   wide, WIDE_ROWS            a vector of that many 64-bit rows
   wide_zero, _load, _and, _or, _add, _any, _total
   wide_shift, wide_shift_by  a count from 0 to 64, where 64 clears the rows
   wide_left, wide_right      shifts by such a count
   wide_byte_counts           the number of set bits in each byte
   wide_sum_bytes             the sum of each row's bytes
   pack_eight                 the solid ones among eight pixels, as bits
   compare_sides              four bits for each of SC_BOX_LANES boxes: whether each of its sides
                              lets it meet a box */
#ifndef SC_KERNELS_TEMPLATE_H
#define SC_KERNELS_TEMPLATE_H

#include "bits.h"
#include "mask.h"

/* Heights. Up to the first, a test costs less than a wrong guess at a branch. Up to the second,
   summaries save nothing. */
enum { SMALL_MASK = 4 * SC_BLOCK_ROWS, SHORT_MASK = 8 * SC_BLOCK_ROWS };

/* A strip of a, and the two strips of b that lie under it. */
typedef struct strip_pair {
    const uint64_t *a, *b_left, *b_right;
    wide_shift left_shift, right_shift;
} strip_pair;

KERNEL static SC_ALWAYS_INLINE wide shared_rows(const strip_pair *pair, int a_row, int b_row) {
    wide b = wide_or(wide_right(wide_load(pair->b_left + b_row), pair->left_shift),
                     wide_left(wide_load(pair->b_right + b_row), pair->right_shift));
    return wide_and(wide_load(pair->a + a_row), b);
}

/* The block's shared pixels, counted or merely merged. */
KERNEL static SC_ALWAYS_INLINE wide compare_block(const strip_pair *pair, int a_row, int b_row,
                                                  bool counting) {
    wide result = wide_zero();
#if defined(__GNUC__)
#pragma GCC unroll 16
#endif
    for (int row = 0; row < SC_BLOCK_ROWS; row += WIDE_ROWS) {
        wide shared = shared_rows(pair, a_row + row, b_row + row);
        result = counting ? wide_add(result, wide_byte_counts(shared)) : wide_or(result, shared);
    }
    return counting ? wide_sum_bytes(result) : result;
}

/* 64 bits of two words, from bit `first` of the lower. */
KERNEL static SC_ALWAYS_INLINE uint64_t bits_from(uint64_t lower, uint64_t upper, int first) {
    return (lower >> (first & 63)) | (upper << 1 << (63 - (first & 63)));
}

/* Which of 64 blocks of a's strip, from `first` on, hold pixels and lie on blocks of b that do. */
KERNEL static SC_ALWAYS_INLINE uint64_t blocks_in_both(const uint64_t *a, int first,
                                                       const uint64_t *b_left,
                                                       const uint64_t *b_right, int dy) {
    int b_first = first + (-dy >> 4), word = b_first >> 6; /* -1 or more */
    uint64_t upper = b_left[word + 1] | b_right[word + 1];
    uint64_t b = bits_from(b_left[word] | b_right[word], upper, b_first);
    /* A block of a lies on two of b's. */
    b |= b >> 1 | upper >> (b_first & 63) << 63;
    return b & bits_from(a[first >> 6], a[(first >> 6) + 1], first);
}

KERNEL static SC_ALWAYS_INLINE wide merge(wide total, wide found, bool counting) {
    return counting ? wide_add(total, found) : wide_or(total, found);
}

/* A fixed number of blocks, since a loop's end could not be predicted. Spare blocks start at
   the area's end, where one of the masks has only its zero rows. */
KERNEL static SC_ALWAYS_INLINE wide compare_rows(const strip_pair *pair, sc_area area, int dy,
                                                 int blocks, bool counting) {
    wide total = compare_block(pair, area.y0, area.y0 - dy, counting);
    for (int block = 1; block < blocks; block++) {
        int y = sc_min_int(area.y0 + block * SC_BLOCK_ROWS, area.y1);
        total = merge(total, compare_block(pair, y, y - dy, counting), counting);
    }
    return total;
}

/* Which strips of b lie under one of a. Where there is none, its neighbour is shifted away. */
typedef struct strips_under {
    int left, right;
    strip_pair pair;
} strips_under;

KERNEL static SC_ALWAYS_INLINE strips_under look_under(const sc_mask *a, const sc_mask *b,
                                                       int strip, int dx) {
    int under = strip + (-dx >> 6), shift = -dx & 63;
    int left = sc_max_int(under, 0), right = sc_min_int(under + 1, b->strips - 1);
    return (strips_under){left,
                          right,
                          {sc_mask_strip(a, strip), sc_mask_strip(b, left), sc_mask_strip(b, right),
                           wide_shift_by(shift + (left - under) * (64 - shift)),
                           wide_shift_by(64 - (right - under) * shift)}};
}

/* Sprites that overlap mostly do so in the middle, and over many rows: a few of them show it. */
KERNEL static SC_ALWAYS_INLINE bool overlap_at_a_glance(const sc_mask *a, const sc_mask *b, int dx,
                                                        int dy, sc_area area) {
    strip_pair pair = look_under(a, b, (area.x0 + area.x1 - 1) >> 7, dx).pair;
    int quarter = (area.y1 - area.y0) >> 2;
    int middle = ((area.y0 + area.y1) >> 1) - WIDE_ROWS / 2;
    int upper = middle - quarter, lower = middle + quarter;
    return wide_any(wide_or(
        shared_rows(&pair, middle, middle - dy),
        wide_or(shared_rows(&pair, upper, upper - dy), shared_rows(&pair, lower, lower - dy))));
}

KERNEL static SC_ALWAYS_INLINE int64_t compare_short(const sc_mask *a, const sc_mask *b, int dx,
                                                     int dy, sc_area area, bool counting) {
    wide total = wide_zero();
    int strip = area.x0 >> 6;
    do {
        strip_pair pair = look_under(a, b, strip, dx).pair;
        for (int y = area.y0; y < area.y1; y += SC_BLOCK_ROWS)
            total = merge(total, compare_block(&pair, y, y - dy, counting), counting);
    } while (++strip * 64 < area.x1 && (counting || !wide_any(total)));
    return counting ? wide_total(total) : wide_any(total);
}

KERNEL static SC_ALWAYS_INLINE int64_t compare_tall(const sc_mask *a, const sc_mask *b, int dx,
                                                    int dy, sc_area area, bool counting) {
    int first_strip = area.x0 >> 6, last_strip = (area.x1 - 1) >> 6;
    int last_block = (area.y1 - 1) >> 4;
    wide total = wide_zero();
    int strip = (first_strip + last_strip + 1) / 2;
    for (int left = last_strip - first_strip; left >= 0;
         left--, strip = strip == last_strip ? first_strip : strip + 1) {
        strips_under under = look_under(a, b, strip, dx);
        for (int first = area.y0 >> 4; first <= last_block; first += 64) {
            uint64_t blocks =
                blocks_in_both(sc_mask_occupied(a, strip), first, sc_mask_occupied(b, under.left),
                               sc_mask_occupied(b, under.right), dy);
            for (blocks &= sc_bits_range(0, last_block + 1 - first); blocks; blocks &= blocks - 1) {
                int y = (first + sc_bits_lowest(blocks)) * SC_BLOCK_ROWS;
                wide found = compare_block(&under.pair, y, y - dy, counting);
                if (!counting && wide_any(found)) return 1;
                if (counting) total = wide_add(total, found);
            }
        }
    }
    return counting ? wide_total(total) : 0;
}

KERNEL static SC_ALWAYS_INLINE int64_t compare_masks(const sc_mask *a, const sc_mask *b, int dx,
                                                     int dy, bool counting) {
    sc_area area =
        sc_area_shared(sc_mask_area(a), (sc_area){dx, dy, dx + b->width, dy + b->height});
    if (sc_area_is_empty(area)) return 0;
    int height = sc_min_int(a->height, b->height);
    if (a->strips + b->strips > 2 || height > SMALL_MASK) {
        if (!counting && height > SMALL_MASK && overlap_at_a_glance(a, b, dx, dy, area)) return 1;
        return height <= SHORT_MASK ? compare_short(a, b, dx, dy, area, counting)
                                    : compare_tall(a, b, dx, dy, area, counting);
    }
    /* A negative count, as unsigned, is cut to 64. */
    unsigned right = (unsigned)-dx, left = (unsigned)dx;
    strip_pair pair = {a->words, b->words, b->words, wide_shift_by((int)(right < 64 ? right : 64)),
                       wide_shift_by((int)(left < 64 ? left : 64))};
    wide found = height <= 2 * SC_BLOCK_ROWS ? compare_rows(&pair, area, dy, 2, counting)
                                             : compare_rows(&pair, area, dy, 4, counting);
    return counting ? wide_total(found) : wide_any(found);
}

KERNEL static bool masks_overlap(const sc_mask *a, const sc_mask *b, int dx, int dy) {
    return compare_masks(a, b, dx, dy, false) != 0;
}

KERNEL static int64_t masks_shared_count(const sc_mask *a, const sc_mask *b, int dx, int dy) {
    return compare_masks(a, b, dx, dy, true);
}

KERNEL static uint64_t pack_pixels(const uint8_t *pixels, int count, sc_solidity rule) {
    uint64_t word = 0;
    int i = 0;
    for (; i + 8 <= count; i += 8, pixels += 32) word |= (uint64_t)pack_eight(pixels, rule) << i;
    for (; i < count; i++, pixels += 4) word |= (uint64_t)sc_pixel_is_solid(pixels, rule) << i;
    return word;
}

KERNEL static size_t scan_boxes(const sc_float_box *askers, const sc_float_box *targets,
                                sc_box_scan **scans, const sc_box_scan *end,
                                sc_box_matches *matches, size_t room) {

    sc_box_scan *scan = *scans;
    size_t count = 0;
    while (scan < end && count < room) {
        uint32_t box = scan->box, first = scan->from, left = scan->to - first;
        uint32_t lanes = compare_sides(askers + box, targets + first);
        lanes &= lanes >> 1;
        lanes &= (lanes >> 2) & 0x1111;
        if (left > SC_BOX_LANES) {
            scan->from += SC_BOX_LANES;
        } else {
            lanes &= (1U << 4 * left) - 1;
            scan++;
        }
        matches[count++] = (sc_box_matches){box, first, lanes};
    }
    *scans = scan;
    /* Without a branch, which could not be predicted, and apart from the comparing, which would
       keep each store waiting for its address. */
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        sc_box_matches match = matches[i];
        matches[kept] = match;
        kept += match.lanes != 0;
    }
    return kept;
}

#define SC_KERNELS_NAMED(name)                                                                     \
    { name, masks_overlap, masks_shared_count, pack_pixels, scan_boxes }

#endif
