/* A tile map's copy has its own cells and definitions, and shares the tiles' shapes. */
#include "../geometry/tile_map.h"
#include "terrain.h"
#include <string.h>

int sc_tile_map_clone(lua_State *L) {
    enum { SOURCE = 1, COPY, COPY_SHAPES, SOURCE_SHAPES };
    const sc_tile_map *source = sc_check_shape_of_kind(L, SOURCE, "self", SC_TILE_MAP)->map;
    lua_settop(L, SOURCE);
    sc_shape *copy =
        sc_push_shape(L, SC_TILE_MAP, sc_tile_map_storage_size(source->cols, source->rows));
    sc_tile_map_init(copy, source->cols, source->rows, source->tile_size, copy + 1);
    lua_newtable(L);

    /* Allocating can run a finalizer that defines more tiles. */
    while (copy->map->tile_capacity < source->tile_capacity) {
        uint32_t capacity = source->tile_capacity;
        sc_tile_map_grow(copy->map, sc_new_userdata(L, capacity * sizeof(sc_tile), 0), capacity);
        sc_set_link(L, COPY, SC_TILE_TABLE_LINK);
    }
    sc_push_link(L, SOURCE, SC_TILE_SHAPES_LINK);
    for (uint32_t i = 0; i < source->tile_capacity; i++) {
        sc_tile tile = source->tiles[i];
        if (!tile.id) continue;
        sc_push_whole(L, tile.id);
        lua_pushvalue(L, -1);
        lua_rawget(L, SOURCE_SHAPES);
        lua_rawset(L, COPY_SHAPES);
        sc_tile_map_define(copy, tile);
    }
    lua_settop(L, COPY_SHAPES);
    sc_set_link(L, COPY, SC_TILE_SHAPES_LINK);
    memcpy(copy->map->ids, source->ids,
           (size_t)source->cols * (size_t)source->rows * sizeof *source->ids);
    memcpy(copy->map->blanks, source->blanks, sizeof source->blanks);
    return 1;
}
