#include "tile_map.h"
#include <string.h>

/* A larger map lists more of its edits, so that reading all its cells after too many costs little
   for each. */
static size_t edits_kept(int cols, int rows) {
    return 8 + (size_t)cols * (size_t)rows / 128;
}

size_t sc_tile_map_storage_size(int cols, int rows) {
    return sizeof(sc_tile_map) +
           ((size_t)cols * (size_t)rows + edits_kept(cols, rows)) * sizeof(uint32_t);
}

void sc_tile_map_init(sc_shape *shape, int cols, int rows, sc_vec tile_size, void *storage) {
    sc_vec size = sc_v(cols * tile_size.x, rows * tile_size.y);
    memset(storage, 0, sc_tile_map_storage_size(cols, rows));
    *shape =
        (sc_shape){.kind = SC_TILE_MAP, .bounds = {{0, 0}, size}, .size = size, .map = storage};
    *shape->map = (sc_tile_map){
        .ids = (void *)(shape->map + 1), .cols = cols, .rows = rows, .tile_size = tile_size};
    shape->map->edits = sc_tile_map_row(shape->map, rows);
    shape->map->edits_kept = edits_kept(cols, rows);
}

int64_t sc_cell_index(double coordinate, double size) {
    if (size == 0) return -1;
    int64_t index = sc_floor(sc_clamp(coordinate / size, -1e15, 1e15));
    /* The quotient is rounded, and may disagree with the products that bound the cell. */
    if ((double)index * size > coordinate) return index - 1;
    return index + ((double)(index + 1) * size <= coordinate);
}

static sc_tile *slot_for(const sc_tile_map *map, uint32_t id) {
    uint32_t slot = (uint32_t)((id * 0x9e3779b97f4a7c15U) >> 32);
    for (;; slot++) {
        sc_tile *tile = &map->tiles[slot & (map->tile_capacity - 1)];
        if (tile->id == id || tile->id == 0) return tile;
    }
}

const sc_tile *sc_tile_map_find(const sc_tile_map *map, uint32_t id) {
    const sc_tile *tile = map->tile_count ? slot_for(map, id) : NULL;
    return tile && tile->id ? tile : NULL;
}

uint32_t sc_tile_map_capacity_needed(const sc_tile_map *map) {
    if (map->tile_count < map->tile_capacity / 2) return map->tile_capacity;
    return map->tile_capacity ? 2 * map->tile_capacity : 16;
}

void sc_tile_map_grow(sc_tile_map *map, sc_tile *storage, uint32_t capacity) {
    const sc_tile_map old = *map;
    map->tiles = memset(storage, 0, capacity * sizeof *storage);
    map->tile_capacity = capacity;
    map->are_tiles_lent = false;
    for (uint32_t i = 0; i < old.tile_capacity; i++)
        if (old.tiles[i].id) *slot_for(map, old.tiles[i].id) = old.tiles[i];
}

static void note_tile(sc_shape *shape, sc_tile tile) {
    shape->has_segments |= tile.shape && tile.shape->has_segments;
    shape->has_one_way_tiles |= tile.one_way != SC_ALL_SIDES;
    if (tile.shape && tile.shape->grain > shape->grain) shape->grain = tile.shape->grain;
}

/* What the shape says of its tiles follows from those that it has now, whatever it once had. */
void sc_tile_map_define(sc_shape *shape, sc_tile tile) {
    sc_tile_map *map = shape->map;
    SC_ASSERT(!map->are_tiles_lent);
    sc_tile *slot = slot_for(map, tile.id);
    sc_shape before = {0}, after = {0};
    note_tile(&before, *slot);
    note_tile(&after, tile);
    map->tile_count += slot->id == 0;
    *slot = tile;
    note_tile(shape, tile);
    if (before.has_segments <= after.has_segments && before.grain <= after.grain &&
        before.has_one_way_tiles <= after.has_one_way_tiles)
        return;
    shape->has_segments = shape->has_one_way_tiles = false;
    shape->grain = 0;
    for (uint32_t i = 0; i < map->tile_capacity; i++) note_tile(shape, map->tiles[i]);
}

bool sc_fits_cell(const sc_shape *shape, sc_vec tile_size) {
    sc_box box = sc_box_grow(shape->bounds, -SC_ROUNDING);
    return box.min.x >= 0 && box.min.y >= 0 && box.max.x <= tile_size.x && box.max.y <= tile_size.y;
}

sc_tile_definitions sc_tile_map_lend_definitions(const sc_shape *shape) {
    sc_tile_map *map = shape->map;
    map->are_tiles_lent = true;
    /* Bodies only read their shapes, but no tile map is made constant. */
    return (sc_tile_definitions){.shape = (sc_shape *)shape,
                                 .tiles = map->tiles,
                                 .count = map->tile_count,
                                 .capacity = map->tile_capacity,
                                 .has_segments = shape->has_segments,
                                 .has_one_way_tiles = shape->has_one_way_tiles,
                                 .grain = shape->grain};
}

void sc_tile_map_take_definitions(const sc_tile_definitions *lent) {
    sc_shape *shape = lent->shape;
    shape->map->tiles = lent->tiles;
    shape->map->tile_count = lent->count;
    shape->map->tile_capacity = lent->capacity;
    shape->map->are_tiles_lent = true;
    shape->has_segments = lent->has_segments;
    shape->has_one_way_tiles = lent->has_one_way_tiles;
    shape->grain = lent->grain;
}

bool sc_shape_holds(const sc_shape *shape, const sc_shape *part) {
    for (uint32_t i = 0; shape->kind == SC_TILE_MAP && i < shape->map->tile_capacity; i++)
        if (shape->map->tiles[i].shape == part) return true;
    return shape == part;
}
