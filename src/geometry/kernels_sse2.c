/* The kernels for every x86-64 processor. */
#include "kernels.h"

#ifdef SC_HAS_SSE2
#include <emmintrin.h>

#define KERNEL
#define WIDE_ROWS 2
typedef __m128i wide;
typedef __m128i wide_shift;

static inline wide wide_zero(void) {
    return _mm_setzero_si128();
}
static inline wide wide_load(const void *rows) {
    return _mm_loadu_si128(rows);
}
static inline wide wide_and(wide a, wide b) {
    return _mm_and_si128(a, b);
}
static inline wide wide_or(wide a, wide b) {
    return _mm_or_si128(a, b);
}
static inline wide wide_add(wide a, wide b) {
    return _mm_add_epi64(a, b);
}
static inline bool wide_any(wide a) {
    return _mm_movemask_epi8(_mm_cmpeq_epi8(a, wide_zero())) != 0xffff;
}
static inline int64_t wide_total(wide a) {
    return _mm_cvtsi128_si64(wide_add(a, _mm_unpackhi_epi64(a, a)));
}
static inline wide_shift wide_shift_by(int count) {
    return _mm_cvtsi32_si128(count);
}
static inline wide wide_left(wide a, wide_shift by) {
    return _mm_sll_epi64(a, by);
}
static inline wide wide_right(wide a, wide_shift by) {
    return _mm_srl_epi64(a, by);
}
static inline wide wide_sum_bytes(wide a) {
    return _mm_sad_epu8(a, wide_zero());
}

static inline wide wide_byte_counts(wide a) {
    wide twos = _mm_set1_epi8(0x33);
    a = _mm_sub_epi8(a, wide_and(_mm_srli_epi64(a, 1), _mm_set1_epi8(0x55)));
    a = wide_add(wide_and(a, twos), wide_and(_mm_srli_epi64(a, 2), twos));
    return wide_and(wide_add(a, _mm_srli_epi64(a, 4)), _mm_set1_epi8(0x0f));
}

static inline uint32_t pack_four(const uint8_t *pixels, sc_solidity rule) {
    wide rgba = wide_load(pixels);
    wide opaque =
        _mm_cmpgt_epi32(_mm_srli_epi32(rgba, 24), _mm_set1_epi32(rule.alpha_threshold - 1));
    wide keyed =
        _mm_cmpeq_epi32(wide_and(rgba, _mm_set1_epi32(0xffffff)), _mm_set1_epi32((int)rule.key));
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_andnot_si128(keyed, opaque)));
}

static inline uint32_t pack_eight(const uint8_t *pixels, sc_solidity rule) {
    return pack_four(pixels, rule) | pack_four(pixels + 16, rule) << 4;
}

static inline uint32_t compare_sides(const sc_float_box *box, const sc_float_box *others) {
    __m128 sides = _mm_loadu_ps(&box->min_x);
    __m128 limits =
        _mm_xor_ps(_mm_shuffle_ps(sides, sides, _MM_SHUFFLE(1, 0, 3, 2)), _mm_set1_ps(-0.0F));
    uint32_t bits = 0;
    for (int i = 0; i < SC_BOX_LANES; i++)
        bits |= (uint32_t)_mm_movemask_ps(_mm_cmple_ps(_mm_loadu_ps(&others[i].min_x), limits))
                << 4 * i;
    return bits;
}

#include "kernels_template.h"

const sc_kernels sc_kernels_sse2 = SC_KERNELS_NAMED("sse2");
#endif
