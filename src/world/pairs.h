/* The broad phase: all pairs of bodies whose boxes meet. */
#ifndef SC_PAIRS_H
#define SC_PAIRS_H

#include "world.h"

typedef enum sc_pair_test {
    SC_OVERLAPPING, /* they overlap, and one is against the other */
    SC_APPROACHING  /* their boxes are swept, and they may come to matter to each other */
} sc_pair_test;

/* Fills world->pairs, in no order and perhaps with repeats. */
sc_status sc_find_pairs(sc_world *world, sc_pair_test test);
/* Up to this many, SC_APPROACHING keeps every pair whose swept boxes meet: telling whether two
   bodies move alike costs two cache misses. */
static inline size_t sc_pairs_kept_unasked(const sc_world *world) {
    return 4 * (size_t)world->body_count;
}

/* Narrows world->pairs from SC_APPROACHING to SC_OVERLAPPING. */
void sc_keep_overlapping_pairs(sc_world *world);
/* Sorts world->pairs and drops repeats. */
sc_status sc_sort_pairs(sc_world *world);

#endif
