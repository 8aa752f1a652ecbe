/* The pairs that ran into each other since pairs were last asked for: each once, in order. */
#ifndef SC_SWEPT_H
#define SC_SWEPT_H

#include "array.h"
#include "body.h"

/* Two slots as one number that sorts by the older, then by the younger. */
typedef uint64_t sc_pair_key;

static inline sc_pair_key sc_key_of(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}
static inline uint32_t sc_key_older(sc_pair_key key) {
    return (uint32_t)(key >> 32);
}
static inline uint32_t sc_key_younger(sc_pair_key key) {
    return (uint32_t)key;
}

/* The normal points out of `other`, and the point is in world coordinates. */
typedef struct sc_swept_hit {
    uint32_t mover, other;
    sc_hit hit;
} sc_swept_hit;

typedef struct sc_swept_log {
    SC_ARRAY(sc_swept_hit) hits;
    SC_ARRAY(uint32_t) table; /* open addressing: a place in `hits` plus 1, or 0 */
} sc_swept_log;

bool sc_swept_reserve(sc_swept_log *log, const sc_allocator *allocator, size_t more);
/* Room is reserved. A pair that is already there keeps its first hit. */
void sc_swept_add(sc_swept_log *log, const sc_swept_hit *hit);
const sc_swept_hit *sc_swept_find(const sc_swept_log *log, sc_pair_key key);
/* After hits were removed or renumbered. */
void sc_swept_reindex(sc_swept_log *log);
/* Forgets the older half when more than `limit` are held. */
void sc_swept_trim(sc_swept_log *log, size_t limit);
void sc_swept_clear(sc_swept_log *log);
void sc_swept_release(sc_swept_log *log, const sc_allocator *allocator);

#endif
