#include "tile_map.h"
#include <string.h>

size_t sc_tile_map_storage_size(int cols, int rows) {
    return sizeof(sc_tile_map) + (size_t)cols * (size_t)rows * sizeof(uint32_t);
}

void sc_tile_map_init(sc_shape *shape, int cols, int rows, sc_vec tile_size, void *storage) {
    sc_vec size = sc_v(cols * tile_size.x, rows * tile_size.y);
    memset(storage, 0, sc_tile_map_storage_size(cols, rows));
    *shape =
        (sc_shape){.kind = SC_TILE_MAP, .bounds = {{0, 0}, size}, .size = size, .map = storage};
    *shape->map = (sc_tile_map){
        .ids = (void *)(shape->map + 1), .cols = cols, .rows = rows, .tile_size = tile_size};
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
    for (uint32_t i = 0; i < old.tile_capacity; i++)
        if (old.tiles[i].id) *slot_for(map, old.tiles[i].id) = old.tiles[i];
}

void sc_tile_map_define(sc_shape *shape, sc_tile tile) {
    sc_tile *slot = slot_for(shape->map, tile.id);
    shape->map->tile_count += slot->id == 0;
    *slot = tile;
    shape->has_segments |= tile.shape && tile.shape->has_segments;
    shape->has_one_way_tiles |= tile.one_way != SC_ALL_SIDES;
    if (tile.shape && tile.shape->grain > shape->grain) shape->grain = tile.shape->grain;
}

bool sc_shape_holds(const sc_shape *shape, const sc_shape *part) {
    for (uint32_t i = 0; shape->kind == SC_TILE_MAP && i < shape->map->tile_capacity; i++)
        if (shape->map->tiles[i].shape == part) return true;
    return shape == part;
}
