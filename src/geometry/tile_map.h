/* A grid of tile ids. Here columns and rows count from 0. */
#ifndef SC_TILE_MAP_H
#define SC_TILE_MAP_H

#include "shape.h"

size_t sc_tile_map_storage_size(int cols, int rows);
/* Makes an empty map. */
void sc_tile_map_init(sc_shape *shape, int cols, int rows, sc_vec tile_size, void *storage);

static inline uint32_t *sc_tile_map_row(const sc_tile_map *map, int row) {
    return map->ids + (size_t)row * (size_t)map->cols;
}

/* Whoever changes a cell of a map that may have been saved says which, as its place in `ids`. */
static inline void sc_tile_map_edited(sc_tile_map *map, int cell) {
    map->edits[map->edit_count++ % map->edits_kept] = (uint32_t)cell;
}

/* Neighbours get the very same edge, whatever the tile size. */
static inline sc_box sc_cell_bounds(const sc_tile_map *map, double col, double row) {
    sc_vec size = map->tile_size;
    return (sc_box){{col * size.x, row * size.y}, {(col + 1) * size.x, (row + 1) * size.y}};
}

/* The column or row, of cells this large, whose bounds hold a coordinate. */
int64_t sc_cell_index(double coordinate, double size);

/* NULL for an id that is not defined, and so a full tile. */
const sc_tile *sc_tile_map_find(const sc_tile_map *map, uint32_t id);
/* The capacity that the table of tiles needs before one more is defined. */
uint32_t sc_tile_map_capacity_needed(const sc_tile_map *map);
/* Moves the table into storage for `capacity` tiles. */
void sc_tile_map_grow(sc_tile_map *map, sc_tile *storage, uint32_t capacity);
void sc_tile_map_define(sc_shape *shape, sc_tile tile);
/* Whether a shape lies within a cell, as a tile must. */
bool sc_fits_cell(const sc_shape *shape, sc_vec tile_size);

/* A map's table of tiles, and what follows from it. */
typedef struct sc_tile_definitions {
    sc_shape *shape;
    sc_tile *tiles;
    uint32_t count, capacity;
    bool has_segments, has_one_way_tiles;
    uint8_t grain;
} sc_tile_definitions;

/* The map never writes to a table that it has lent, and can be given it back at any time. */
sc_tile_definitions sc_tile_map_lend_definitions(const sc_shape *shape);
void sc_tile_map_take_definitions(const sc_tile_definitions *lent);

/* Whether a shape is `part`, or has it for a tile. */
bool sc_shape_holds(const sc_shape *shape, const sc_shape *part);

#endif
