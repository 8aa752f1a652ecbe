/* The kernels for AVX2. A target attribute, not a compiler flag, so that any build holds them. */
#include "kernels.h"

#ifdef SC_HAS_AVX2
#include <immintrin.h>

#define KERNEL __attribute__((target("avx2,bmi,bmi2")))
#define WIDE_ROWS 4
typedef __m256i wide;
typedef __m256i wide_shift;

KERNEL static inline wide wide_zero(void) {
    return _mm256_setzero_si256();
}
KERNEL static inline wide wide_load(const void *rows) {
    return _mm256_loadu_si256(rows);
}
KERNEL static inline wide wide_and(wide a, wide b) {
    return _mm256_and_si256(a, b);
}
KERNEL static inline wide wide_or(wide a, wide b) {
    return _mm256_or_si256(a, b);
}
KERNEL static inline wide wide_add(wide a, wide b) {
    return _mm256_add_epi64(a, b);
}
KERNEL static inline bool wide_any(wide a) {
    return !_mm256_testz_si256(a, a);
}
KERNEL static inline wide_shift wide_shift_by(int count) {
    return _mm256_set1_epi64x(count);
}
KERNEL static inline wide wide_left(wide a, wide_shift by) {
    return _mm256_sllv_epi64(a, by);
}
KERNEL static inline wide wide_right(wide a, wide_shift by) {
    return _mm256_srlv_epi64(a, by);
}
KERNEL static inline wide wide_sum_bytes(wide a) {
    return _mm256_sad_epu8(a, wide_zero());
}

KERNEL static inline int64_t wide_total(wide a) {
    __m128i halves = _mm_add_epi64(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    return _mm_cvtsi128_si64(halves) + _mm_extract_epi64(halves, 1);
}

KERNEL static inline wide wide_byte_counts(wide a) {
    wide nibble = _mm256_set1_epi8(0x0f);
    wide counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return wide_add(_mm256_shuffle_epi8(counts, wide_and(a, nibble)),
                    _mm256_shuffle_epi8(counts, wide_and(_mm256_srli_epi64(a, 4), nibble)));
}

KERNEL static inline uint32_t pack_eight(const uint8_t *pixels, sc_solidity rule) {
    wide rgba = wide_load(pixels);
    wide opaque = _mm256_cmpgt_epi32(_mm256_srli_epi32(rgba, 24),
                                     _mm256_set1_epi32(rule.alpha_threshold - 1));
    wide keyed = _mm256_cmpeq_epi32(wide_and(rgba, _mm256_set1_epi32(0xffffff)),
                                    _mm256_set1_epi32((int)rule.key));
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_andnot_si256(keyed, opaque)));
}

KERNEL static inline uint32_t compare_sides(const sc_float_box *box, const sc_float_box *others) {
    __m256 sides = _mm256_loadu2_m128(&box->min_x, &box->min_x);
    __m256 limits =
        _mm256_xor_ps(_mm256_permute_ps(sides, _MM_SHUFFLE(1, 0, 3, 2)), _mm256_set1_ps(-0.0F));
    int first =
        _mm256_movemask_ps(_mm256_cmp_ps(_mm256_loadu_ps(&others[0].min_x), limits, _CMP_LE_OQ));
    int second =
        _mm256_movemask_ps(_mm256_cmp_ps(_mm256_loadu_ps(&others[2].min_x), limits, _CMP_LE_OQ));
    return (uint32_t)(first | second << 8);
}

#include "kernels_template.h"

const sc_kernels sc_kernels_avx2 = SC_KERNELS_NAMED("avx2");
#endif
