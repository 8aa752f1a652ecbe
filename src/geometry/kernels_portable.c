/* The kernels in plain C: the answers that every other set must give. */
#include "kernels.h"

#define KERNEL
#define WIDE_ROWS 1
typedef uint64_t wide;

/* C cannot shift by 64, so that count is a mask that keeps nothing. */
typedef struct wide_shift {
    int count;
    uint64_t keep;
} wide_shift;

static inline wide wide_zero(void) {
    return 0;
}
static inline wide wide_load(const uint64_t *rows) {
    return *rows;
}
static inline wide wide_and(wide a, wide b) {
    return a & b;
}
static inline wide wide_or(wide a, wide b) {
    return a | b;
}
static inline wide wide_add(wide a, wide b) {
    return a + b;
}
static inline bool wide_any(wide a) {
    return a != 0;
}
static inline int64_t wide_total(wide a) {
    return (int64_t)a;
}
static inline wide_shift wide_shift_by(int count) {
    return (wide_shift){count & 63, count < 64 ? UINT64_MAX : 0};
}
static inline wide wide_left(wide a, wide_shift by) {
    return (a << by.count) & by.keep;
}
static inline wide wide_right(wide a, wide_shift by) {
    return (a >> by.count) & by.keep;
}

static inline wide wide_byte_counts(wide a) {
    a -= (a >> 1) & 0x5555555555555555U;
    a = (a & 0x3333333333333333U) + ((a >> 2) & 0x3333333333333333U);
    return (a + (a >> 4)) & 0x0f0f0f0f0f0f0f0fU;
}

static inline wide wide_sum_bytes(wide a) {
    a = (a & 0x00ff00ff00ff00ffU) + ((a >> 8) & 0x00ff00ff00ff00ffU);
    return (a * 0x0001000100010001U) >> 48;
}

static inline uint32_t pack_eight(const uint8_t *pixels, sc_solidity rule) {
    uint32_t bits = 0;
    for (size_t i = 0; i < 8; i++) bits |= (uint32_t)sc_pixel_is_solid(pixels + 4 * i, rule) << i;
    return bits;
}

static inline uint32_t match_boxes(const sc_box_columns *a, uint32_t box, const sc_box_columns *b,
                                   uint32_t first) {
    uint32_t lanes = 0;
    for (uint32_t i = first; i < first + SC_BOX_LANES; i++) {
        bool meet = (b->min_x[i] <= a->max_x[box]) & (a->min_x[box] <= b->max_x[i]) &
                    (b->min_y[i] <= a->max_y[box]) & (a->min_y[box] <= b->max_y[i]);
        lanes |= (uint32_t)meet << (i - first);
    }
    return lanes;
}

#include "kernels_template.h"

const sc_kernels sc_kernels_portable = SC_KERNELS_NAMED("portable");
