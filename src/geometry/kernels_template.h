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

enum { SHORT_MASK = 4 * SC_BLOCK_ROWS };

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

/* A fixed number of blocks, since a loop's end could not be predicted. Spare blocks start at
   `end`, where one of the masks has only its zero rows. */
KERNEL static SC_ALWAYS_INLINE wide compare_rows(const strip_pair *pair, int from, int end, int dy,
                                                 int blocks, bool counting) {
    wide total = compare_block(pair, from, from - dy, counting);
    for (int block = 1; block < blocks; block++) {
        int y = sc_min_int(from + block * SC_BLOCK_ROWS, end);
        wide found = compare_block(pair, y, y - dy, counting);
        total = counting ? wide_add(total, found) : wide_or(total, found);
    }
    return total;
}

KERNEL static SC_ALWAYS_INLINE wide compare_short(const strip_pair *pair, sc_area area, int dy,
                                                  int height, bool counting) {
    return height <= 2 * SC_BLOCK_ROWS ? compare_rows(pair, area.y0, area.y1, dy, 2, counting)
                                       : compare_rows(pair, area.y0, area.y1, dy, 4, counting);
}

KERNEL static SC_ALWAYS_INLINE int64_t compare_strips(const sc_mask *a, const sc_mask *b, int dx,
                                                      int dy, sc_area area, bool counting) {
    int first_strip = area.x0 >> 6, last_strip = (area.x1 - 1) >> 6, shift = -dx & 63,
        last_block = (area.y1 - 1) >> 4;
    int height = sc_min_int(a->height, b->height);
    wide total = wide_zero();

    /* Sprites that overlap mostly do so in the middle, so start there. */
    int strip = (first_strip + last_strip + 1) / 2;
    for (int left = last_strip - first_strip; left >= 0;
         left--, strip = strip == last_strip ? first_strip : strip + 1) {
        int under = (strip * 64 - dx) >> 6;
        int b_left = sc_max_int(under, 0), b_right = sc_min_int(under + 1, b->strips - 1);
        strip_pair pair = {sc_mask_strip(a, strip), sc_mask_strip(b, b_left),
                           sc_mask_strip(b, b_right), wide_shift_by(b_left == under ? shift : 64),
                           wide_shift_by(b_right == under + 1 ? 64 - shift : 64)};
        /* Summaries save nothing on a few blocks. */
        if (height <= SHORT_MASK) {
            wide found = compare_short(&pair, area, dy, height, counting);
            if (!counting && wide_any(found)) return 1;
            total = wide_add(total, found);
            continue;
        }
        for (int first = area.y0 >> 4; first <= last_block; first += 64) {
            uint64_t blocks =
                blocks_in_both(sc_mask_occupied(a, strip), first, sc_mask_occupied(b, b_left),
                               sc_mask_occupied(b, b_right), dy);
            for (blocks &= sc_bits_range(0, last_block + 1 - first); blocks; blocks &= blocks - 1) {
                int y = (first + sc_bits_lowest(blocks)) * SC_BLOCK_ROWS;
                wide found = compare_block(&pair, y, y - dy, counting);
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
    if (a->strips + b->strips > 2 || height > SHORT_MASK)
        return compare_strips(a, b, dx, dy, area, counting);
    /* A negative count, as unsigned, is cut to 64. */
    unsigned right = (unsigned)-dx, left = (unsigned)dx;
    strip_pair pair = {a->words, b->words, b->words, wide_shift_by((int)(right < 64 ? right : 64)),
                       wide_shift_by((int)(left < 64 ? left : 64))};
    wide found = compare_short(&pair, area, dy, height, counting);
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
