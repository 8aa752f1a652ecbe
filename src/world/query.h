/* Asks a world what is at a place, or along a path. */
#ifndef SC_QUERY_H
#define SC_QUERY_H

#include "world.h"

/* With an asker, only what it would be told about passes; along a path, what would block it. */
typedef struct sc_filter {
    uint64_t layers;
    const sc_body *asker;
} sc_filter;

/* A shape, or a point when that is NULL. */
typedef struct sc_probe {
    const sc_shape *shape;
    sc_vec at, path;
} sc_probe;

/* A result that outlives changes to the world: sc_world_find_body says whether it still is there.
   The hit is in world coordinates. */
typedef struct sc_result {
    uint64_t serial;
    uint32_t slot;
    sc_hit hit;
} sc_result;

typedef SC_ARRAY(sc_result) sc_results;

/* Leaves in world->found, oldest first, the bodies that overlap the probe. It has no path. */
void sc_query_place(sc_world *world, const sc_probe *probe, const sc_filter *filter);
/* The nearest hit along the path; of equally near ones, the oldest. */
bool sc_query_first(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                    sc_result *result);
/* Every body's first hit, in that order. */
sc_status sc_query_all(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                       sc_results *results);

#endif
