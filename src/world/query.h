/* Asks a world what is at a place, or along a path. */
#ifndef SC_QUERY_H
#define SC_QUERY_H

#include "world.h"

/* With an asker, only what it is against passes; along a path, what would block it. */
typedef struct sc_filter {
    uint64_t layers;
    const sc_body *asker;
    const struct sc_results *only; /* NULL, or a list by age of the only bodies that may pass */
} sc_filter;

bool sc_filter_passes(const sc_filter *filter, const sc_record *record, bool along_path);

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
    double t_out; /* set by sc_query_exits */
} sc_result;

/* An SC_ARRAY. */
typedef struct sc_results {
    sc_result *items;
    size_t count, capacity;
} sc_results;

typedef SC_ARRAY(sc_vec) sc_points;

/* Nearest first, then oldest. */
int sc_compare_results(const void *first, const void *second);
void sc_sort_results(sc_results *results);

/* Leaves in world->found, oldest first, the bodies that overlap the probe. It has no path. */
void sc_query_place(sc_world *world, const sc_probe *probe, const sc_filter *filter);
/* The nearest hit along the path; of equally near ones, the oldest. */
bool sc_query_first(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                    sc_result *result);
/* Every body's first hit, in that order. */
sc_status sc_query_all(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                       sc_results *results);
/* The same, with each normal as its body alone gives it, for a host that has more to filter. */
sc_status sc_query_bare_hits(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                             sc_results *results);
/* Gives a bare hit the normal that it has among the bodies that pass, and says whether they cover
   its own. They meet this box. */
bool sc_query_expose(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                     sc_result *result);
sc_box sc_place_of_hit(const sc_probe *probe, const sc_hit *hit);
/* Adds to a ray's results where it first leaves each body. The world has not changed since. */
void sc_query_exits(const sc_world *world, const sc_probe *ray, sc_results *results);

#endif
