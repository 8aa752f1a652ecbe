/* The kernels for every 64-bit Arm processor. */
#include "kernels.h"

#ifdef SC_HAS_NEON
#include <arm_neon.h>

#define KERNEL
#define WIDE_ROWS 2
typedef uint64x2_t wide;
typedef int64x2_t wide_shift;

static inline wide wide_zero(void) {
    return vdupq_n_u64(0);
}
static inline wide wide_load(const uint64_t *rows) {
    return vld1q_u64(rows);
}
static inline wide wide_and(wide a, wide b) {
    return vandq_u64(a, b);
}
static inline wide wide_or(wide a, wide b) {
    return vorrq_u64(a, b);
}
static inline wide wide_add(wide a, wide b) {
    return vaddq_u64(a, b);
}
static inline bool wide_any(wide a) {
    return vmaxvq_u32(vreinterpretq_u32_u64(a)) != 0;
}
static inline int64_t wide_total(wide a) {
    return (int64_t)vaddvq_u64(a);
}
static inline wide_shift wide_shift_by(int count) {
    return vdupq_n_s64(count);
}
static inline wide wide_left(wide a, wide_shift by) {
    return vshlq_u64(a, by);
}
static inline wide wide_right(wide a, wide_shift by) {
    return vshlq_u64(a, vnegq_s64(by));
}
static inline wide wide_byte_counts(wide a) {
    return vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(a)));
}
static inline wide wide_sum_bytes(wide a) {
    return vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u64(a))));
}

static inline uint32_t lane_bits(uint32x4_t lanes) {
    static const uint32_t bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(lanes, vld1q_u32(bits)));
}

static inline uint32_t pack_four(const uint8_t *pixels, sc_solidity rule) {
    uint32x4_t rgba = vreinterpretq_u32_u8(vld1q_u8(pixels));
    uint32x4_t opaque =
        vcgeq_u32(vshrq_n_u32(rgba, 24), vdupq_n_u32((uint32_t)rule.alpha_threshold));
    uint32x4_t keyed = vceqq_u32(vandq_u32(rgba, vdupq_n_u32(0xffffff)), vdupq_n_u32(rule.key));
    return lane_bits(vbicq_u32(opaque, keyed));
}

static inline uint32_t pack_eight(const uint8_t *pixels, sc_solidity rule) {
    return pack_four(pixels, rule) | pack_four(pixels + 16, rule) << 4;
}

static inline uint32_t compare_sides(const sc_float_box *box, const sc_float_box *others) {
    float32x4_t sides = vld1q_f32(&box->min_x), limits = vnegq_f32(vextq_f32(sides, sides, 2));
    uint32_t bits = 0;
    for (int i = 0; i < SC_BOX_LANES; i++)
        bits |= lane_bits(vcleq_f32(vld1q_f32(&others[i].min_x), limits)) << 4 * i;
    return bits;
}

#include "kernels_template.h"

const sc_kernels sc_kernels_neon = SC_KERNELS_NAMED("neon");
#endif
