/* For the grid's own files: where a cell is in the table, and how cells are read. */
#ifndef SC_GRID_CELLS_H
#define SC_GRID_CELLS_H

#include "grid.h"

/* A row's cells have consecutive buckets, and rows are a golden fraction of the table apart. */
static inline uint32_t sc_bucket_at(const sc_grid *grid, int index, int64_t col, int64_t row) {
    return ((uint32_t)col + (uint32_t)row * grid->row_stride + (uint32_t)index * 0x3c6ef373U) &
           grid->bucket_mask;
}

/* A search reads no more cells of a class than there are buckets. So it comes to a bucket at most
   once with each tag, and lists no slot twice. */
static inline uint32_t sc_row_tag(int index, int64_t row) {
    return (uint32_t)row << 8 | (uint32_t)(index + 1);
}

/* Cells whose buckets are being read. Whether a bucket is empty, how long it is and which of its
   slots belong to the cell cannot be predicted, so nothing here branches on them. Buckets take
   turns in a queue, which also lets their cache misses overlap. */
enum { SC_QUEUE_SIZE = 64 };

typedef struct sc_cell_reader {
    const sc_grid *grid;
    uint32_t *found, count, waiting;
    struct sc_reading {
        uint32_t slot, row_tag;
    } queue[SC_QUEUE_SIZE];
} sc_cell_reader;

static inline void sc_start_reading(sc_cell_reader *r, const sc_grid *grid, uint32_t *found) {
    r->grid = grid;
    r->found = found;
    r->count = r->waiting = 0;
}

static inline void sc_read_queue(sc_cell_reader *r) {
    const sc_grid_node *nodes = r->grid->nodes;
    uint32_t *found = r->found, count = r->count;
    for (uint32_t next = 0, end = r->waiting; next != end; next++) {
        struct sc_reading item = r->queue[next % SC_QUEUE_SIZE];
        const sc_grid_node *node = &nodes[item.slot];
        uint32_t follower = node->in_bucket.next;
        uint32_t belongs = node->row_tag == item.row_tag;
        found[count] = item.slot;
        count += belongs;
        r->queue[end % SC_QUEUE_SIZE] = (struct sc_reading){follower, item.row_tag};
        end += follower != SC_NO_SLOT;
    }
    r->count = count;
    r->waiting = 0;
}

/* The cells [from, to) of a row. */
static SC_ALWAYS_INLINE void sc_queue_cells(sc_cell_reader *r, int index, int64_t row, int64_t from,
                                            int64_t to) {
    const uint32_t *buckets = r->grid->buckets, mask = r->grid->bucket_mask;
    uint32_t bucket = sc_bucket_at(r->grid, index, from, row), waiting = r->waiting;
    for (; from < to; from++, bucket++) {
        uint32_t first = buckets[bucket & mask];
        r->queue[waiting] = (struct sc_reading){first, sc_row_tag(index, row)};
        waiting += first != SC_NO_SLOT;
        if (waiting < SC_QUEUE_SIZE) continue;
        r->waiting = waiting;
        sc_read_queue(r);
        waiting = 0;
    }
    r->waiting = waiting;
}

#endif
