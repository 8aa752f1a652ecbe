/* The inner loops, once for each instruction set. Every set gives the same answers. */
#ifndef SC_KERNELS_H
#define SC_KERNELS_H

#include "base.h"

#if defined(__x86_64__) || defined(_M_X64)
#define SC_HAS_SSE2 1
/* On Windows, GCC spills AVX2 vectors to a stack that it does not align for them. */
#if defined(__GNUC__) && (!defined(_WIN32) || defined(__clang__) || defined(SC_UNALIGNED_MOVES))
#define SC_HAS_AVX2 1
#endif
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define SC_HAS_NEON 1
#endif

struct sc_mask;

/* A pixel is solid when its alpha reaches the threshold and its colour is not the key. */
typedef struct sc_solidity {
    int alpha_threshold; /* 0 to 256 */
    uint32_t key;        /* red | green << 8 | blue << 16, or SC_NO_KEY */
} sc_solidity;

#define SC_NO_KEY UINT32_MAX

static inline bool sc_pixel_is_solid(const uint8_t *rgba, sc_solidity rule) {
    uint32_t colour = (uint32_t)rgba[0] | (uint32_t)rgba[1] << 8 | (uint32_t)rgba[2] << 16;
    return (rgba[3] >= rule.alpha_threshold) & (colour != rule.key);
}

/* The far sides are negated, so that one comparison of four numbers tests two boxes. An array of
   these is readable for SC_BOX_LANES entries past its end. */
typedef struct sc_float_box {
    float min_x, min_y, negated_max_x, negated_max_y;
} sc_float_box;

enum { SC_BOX_LANES = 4 };

/* Asks which of the targets [from, to) meet asker `box`. */
typedef struct sc_box_scan {
    uint32_t box, from, to;
} sc_box_scan;

/* Asker `box` meets target first + i for each bit 4 * i of `lanes`. */
typedef struct sc_box_matches {
    uint32_t box, first, lanes;
} sc_box_matches;

typedef struct sc_kernels {
    const char *name;
    bool (*masks_overlap)(const struct sc_mask *a, const struct sc_mask *b, int dx, int dy);
    int64_t (*masks_shared_count)(const struct sc_mask *a, const struct sc_mask *b, int dx, int dy);
    /* The solid ones among `count` RGBA pixels, at most 64, as bits. */
    uint64_t (*pack_pixels)(const uint8_t *pixels, int count, sc_solidity rule);
    /* Works through the scans, using them up, until they end or `room` vectors are compared.
       Returns the number of matches, and moves *scans past the ones that are done. */
    size_t (*scan_boxes)(const sc_float_box *askers, const sc_float_box *targets,
                         sc_box_scan **scans, const sc_box_scan *end, sc_box_matches *matches,
                         size_t room);
} sc_kernels;

/* The named set, or the fastest for NULL or "". NULL when this processor has no such set. */
const sc_kernels *sc_kernels_choose(const char *name);

extern const sc_kernels sc_kernels_portable, sc_kernels_sse2, sc_kernels_avx2, sc_kernels_neon;

#endif
