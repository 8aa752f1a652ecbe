/* Tolerances, limits and status codes that every layer shares. Lengths are in world units. */
#ifndef SC_BASE_H
#define SC_BASE_H

#include "compiler.h"
#include "tolerances.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A fused multiply-add rounds differently, and answers must not depend on the compiler. The
   builds pass -ffp-contract=off; these keep the promise where a host's build forgets to. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if defined(__GNUC__)
#define SC_ALWAYS_INLINE inline __attribute__((always_inline))
/* Keeps a rare, large case from making the common one save registers. */
#define SC_NEVER_INLINE __attribute__((noinline))
#define SC_PREFETCH(address) __builtin_prefetch(address)
#else
#define SC_ALWAYS_INLINE inline
#define SC_NEVER_INLINE
#define SC_PREFETCH(address) ((void)0)
#endif

/* States an invariant. Only builds for testing check it. */
#ifdef SC_ASSERTS
#include <assert.h>
#define SC_ASSERT(condition) assert(condition)
#else
#define SC_ASSERT(condition) ((void)sizeof(condition))
#endif

#define SC_MAX_COORDINATE 1e8
#define SC_MAX_SURFACE_PIXELS (1 << 26)
#define SC_MAX_MASK_PIXELS (1 << 30)
#define SC_MAX_TILE_CELLS (1 << 26)
#define SC_MAX_POINTS 4096
#define SC_MAX_GROUP_POINTS (1 << 20)
#define SC_MAX_BODIES (1 << 22)
#define SC_MAX_PAIRS (1 << 24)
#define SC_MAX_PIECES_SEEN (1 << 23)
#define SC_MAX_LAYERS 64
#define SC_MAX_IMPACTS 64
/* The ancestors of one body, and the bodies that one call pushes. */
#define SC_MAX_CHAIN 10000

typedef enum sc_status {
    SC_OK,
    SC_NO_MEMORY,
    SC_TOO_MANY_BODIES,
    SC_TOO_MANY_PAIRS,
    SC_TOO_MANY_PUSHED,
    SC_TOO_MANY_SEEN,
    SC_OUT_OF_RANGE
} sc_status;

#endif
