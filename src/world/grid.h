/* Finds the bodies near a box or a path, and follows a body's move in constant time.

   Bodies of like size share a class, whose cells are a little larger than they are. Each is linked
   into the one cell that holds its top-left corner, and all cells are hashed into one table. A
   search pays for every class, so a body may be a guest in a class of larger ones. Guests stay a
   minority there, and out of crowded cells. */
#ifndef SC_GRID_H
#define SC_GRID_H

#include "body.h"

enum { SC_GRID_CLASSES = 64 };

typedef struct sc_grid_links {
    uint32_t next, previous;
} sc_grid_links;

typedef struct sc_grid_node {
    sc_grid_links in_bucket, in_class;
    unsigned bucket : 31, is_guest : 1;
    /* Its row of cells, and in the low byte its class, from 1. 0 when it is not in the grid. */
    uint32_t row_tag;
} sc_grid_node;

/* -1 when it is not in the grid. */
static inline int sc_grid_class_of(const sc_grid_node *node) {
    return (int)(node->row_tag & 0xff) - 1;
}

typedef struct sc_grid_class {
    sc_vec cells_per_unit;
    sc_vec reach;   /* no member is larger */
    sc_box corners; /* every member's top-left corner is in here */
    uint32_t code, first, count, guest_count;
} sc_grid_class;

/* The world owns the arrays. */
typedef struct sc_grid {
    sc_grid_node *nodes; /* one for each slot */
    uint32_t *buckets;
    uint32_t bucket_mask, row_stride;
    uint64_t used_classes;
    sc_grid_class classes[SC_GRID_CLASSES];
} sc_grid;

/* Rows of cells that start this far apart cover a table of 2^n buckets evenly. */
static inline uint32_t sc_golden_stride(uint32_t bucket_count) {
    return (uint32_t)(((uint64_t)bucket_count * 0x9e3779b9U) >> 32) | 1;
}

/* Empties the grid, which now has these arrays. The number of buckets is a power of two. */
void sc_grid_reset(sc_grid *grid, sc_grid_node *nodes, uint32_t node_count, uint32_t *buckets,
                   uint32_t bucket_count);
/* Puts a slot where its record says, or takes it out. */
void sc_grid_update(sc_grid *grid, uint32_t slot, const sc_record *record);
/* Writes, in no useful order, the slots whose boxes `box` meets on its way along `path`, and
   returns their number. `found` has room for every slot, and one more. */
uint32_t sc_grid_find(const sc_grid *grid, const sc_record *records, sc_box box, sc_vec path,
                      uint32_t *found);

/* To carry more, make this the first member of a larger struct. */
typedef struct sc_grid_search {
    sc_vec point;
    double limit; /* visitors may lower it */
    void (*visit)(struct sc_grid_search *search, uint32_t slot);
    uint32_t *scratch; /* as large as `found` above */
} sc_grid_search;

/* Visits, roughly from near to far and some more than once, the slots whose boxes are within the
   limit of the point. */
void sc_grid_search_outward(const sc_grid *grid, const sc_record *records, uint32_t slot_count,
                            sc_grid_search *search);

#endif
