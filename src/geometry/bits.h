/* Counting and finding the bits of a word. */
#ifndef SC_BITS_H
#define SC_BITS_H

#include "base.h"

static inline int sc_bits_count(uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + ((word >> 2) & 0x3333333333333333U);
    return (int)((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >> 56);
}

/* word must not be zero. */
static inline int sc_bits_lowest(uint64_t word) {
#if defined(__GNUC__)
    return __builtin_ctzll(word);
#else
    return sc_bits_count(~word & (word - 1));
#endif
}

/* word must not be zero. */
static inline int sc_bits_highest(uint64_t word) {
#if defined(__GNUC__)
    return 63 - __builtin_clzll(word);
#else
    for (int shift = 1; shift < 64; shift *= 2) word |= word >> shift;
    return sc_bits_count(word) - 1;
#endif
}

static inline uint64_t sc_bits_reverse(uint64_t word) {
    word = ((word >> 1) & 0x5555555555555555U) | ((word & 0x5555555555555555U) << 1);
    word = ((word >> 2) & 0x3333333333333333U) | ((word & 0x3333333333333333U) << 2);
    word = ((word >> 4) & 0x0f0f0f0f0f0f0f0fU) | ((word & 0x0f0f0f0f0f0f0f0fU) << 4);
    word = ((word >> 8) & 0x00ff00ff00ff00ffU) | ((word & 0x00ff00ff00ff00ffU) << 8);
    word = ((word >> 16) & 0x0000ffff0000ffffU) | ((word & 0x0000ffff0000ffffU) << 16);
    return (word >> 32) | (word << 32);
}

/* The bits of [from, to) that fall in a word. The range must reach into 0 to 63. */
static inline uint64_t sc_bits_range(int from, int to) {
    uint64_t upper = from <= 0 ? UINT64_MAX : UINT64_MAX << from;
    return to >= 64 ? upper : upper & ~(UINT64_MAX << to);
}

#endif
