/* Copies of a mask's pixels or a tile map's cells, which share whatever has not changed between
   them. A grid must outlive its copies, and all of them use one allocator. */
#ifndef SC_GRID_COPY_H
#define SC_GRID_COPY_H

#include "../geometry/shape.h"
#include "../world/array.h"

typedef struct sc_grid_copy sc_grid_copy;

/* NULL when memory runs out. Adds the bytes that it takes to `taken`. */
sc_grid_copy *sc_grid_copy_take(const sc_shape *grid, const sc_allocator *allocator, size_t *taken);
/* Whether restoring it might write anything. */
bool sc_grid_copy_differs(const sc_grid_copy *copy);
void sc_grid_copy_restore(sc_grid_copy *copy);
/* Once for each time that it was taken. */
void sc_grid_copy_release(sc_grid_copy *copy, const sc_allocator *allocator);

static inline sc_grid_history *sc_history_of(const sc_shape *grid) {
    return grid->kind == SC_MASK ? &grid->mask->history : &grid->map->history;
}

static inline uint64_t sc_edit_count_of(const sc_shape *grid) {
    return grid->kind == SC_MASK ? grid->mask->edit_count : grid->map->edit_count;
}

#endif
