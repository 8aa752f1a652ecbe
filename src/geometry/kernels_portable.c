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

static inline uint32_t compare_sides(const sc_float_box *box, const sc_float_box *others) {
    uint32_t bits = 0;
    for (int i = 0; i < SC_BOX_LANES; i++) {
        bool meet =
            (others[i].min_x <= -box->negated_max_x) & (others[i].min_y <= -box->negated_max_y) &
            (others[i].negated_max_x <= -box->min_x) & (others[i].negated_max_y <= -box->min_y);
        bits |= (uint32_t)meet * 15 << 4 * i;
    }
    return bits;
}

#include "kernels_template.h"

const sc_kernels sc_kernels_portable = SC_KERNELS_NAMED("portable");
