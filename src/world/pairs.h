/* The broad phase: all pairs of bodies whose boxes meet. */
#ifndef SC_PAIRS_H
#define SC_PAIRS_H

#include "world.h"

typedef enum sc_pair_test {
    SC_OVERLAPPING, /* they overlap, and one is told about the other */
    SC_APPROACHING  /* their boxes are swept, and they may come to matter to each other */
} sc_pair_test;

/* Fills world->pairs, in no order and perhaps with repeats. */
sc_status sc_find_pairs(sc_world *world, sc_pair_test test);
/* Sorts world->pairs and drops repeats. */
sc_status sc_sort_pairs(sc_world *world);

typedef struct sc_pair_sink {
    sc_world *world;
    sc_pair_test test;
    sc_status status;
} sc_pair_sink;

enum { SC_SINK_BATCH = 512 };

/* Takes at most SC_SINK_BATCH pairs whose boxes may meet, each as two slots, and keeps those
   that pass the test. */
void sc_sink_pairs(sc_pair_sink *sink, const uint32_t *slots, size_t count);
/* Sends the sink every pair of moving bodies whose boxes meet, and of static ones with those if
   `with_statics`. */
void sc_snapshot_pairs(sc_pair_sink *sink, bool with_statics);

#endif
