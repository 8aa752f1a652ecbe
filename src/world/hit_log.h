/* The pairs that ran into each other since pairs were last asked for: each once, in order. */
#ifndef SC_HIT_LOG_H
#define SC_HIT_LOG_H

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
typedef struct sc_pair_hit {
    uint32_t mover, other;
    sc_hit hit;
    uint32_t resets;      /* of both bodies together: a later reset of either voids the hit */
    bool was_overlapping; /* before the move, so that the hit is no impact */
} sc_pair_hit;

typedef struct sc_hit_log {
    SC_ARRAY(sc_pair_hit) hits;
    SC_ARRAY(uint32_t) table; /* open addressing: a place in `hits` plus 1, or 0 */
} sc_hit_log;

bool sc_hit_log_reserve(sc_hit_log *log, const sc_allocator *allocator, size_t more);
/* Room is reserved. A pair that is already there keeps its first hit, unless that is void. */
void sc_hit_log_add(sc_hit_log *log, const sc_pair_hit *hit);
const sc_pair_hit *sc_hit_log_find(const sc_hit_log *log, sc_pair_key key);
/* After hits were removed or renumbered. */
void sc_hit_log_reindex(sc_hit_log *log);
/* Forgets all but the last `count`, and reindexes. */
void sc_hit_log_keep_last(sc_hit_log *log, size_t count);
void sc_hit_log_clear(sc_hit_log *log);
void sc_hit_log_release(sc_hit_log *log, const sc_allocator *allocator);

#endif
