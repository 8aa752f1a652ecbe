/* Tile maps as userdata. Here columns and rows count from 1. */
#include "../geometry/tile_map.h"
#include "../geometry/tile_blanks.h"
#include "pool.h"
#include "shape.h"
#include "terrain.h"
#include "tile_map.h"

#define CELLS_CLASS "sdlcollide.Cells"
/* Whatever `cellAt` gives is a valid column or row. */
#define FARTHEST_CELL ((int64_t)1 << 50)

static sc_shape *check_self(lua_State *L) {
    return sc_check_shape_of_kind(L, 1, "self", SC_TILE_MAP);
}

static sc_tile_map *push_map(lua_State *L, int64_t cols, int64_t rows, int size_index) {
    double width = sc_check_size(L, size_index, "tileW"),
           height = sc_check_size(L, size_index + 1, "tileH");
    if (cols > SC_MAX_TILE_CELLS || rows > SC_MAX_TILE_CELLS || cols * rows > SC_MAX_TILE_CELLS)
        sc_call_error(L, "past the limit of %d cells in a tile map", SC_MAX_TILE_CELLS);
    if (!sc_in_range(sc_v((double)cols * width, (double)rows * height)))
        sc_status_error(L, SC_OUT_OF_RANGE);
    sc_shape *shape = sc_push_shape(L, SC_TILE_MAP, sc_tile_map_storage_size((int)cols, (int)rows));
    sc_tile_map_init(shape, (int)cols, (int)rows, sc_v(width, height), shape + 1);
    lua_newtable(L);
    sc_set_link(L, lua_gettop(L) - 1, SC_TILE_SHAPES_LINK);
    return shape->map;
}

/* Leaves the row on the stack, and returns its length. */
static int64_t check_row(lua_State *L, int row) {
    lua_rawgeti(L, 1, row);
    if (!lua_istable(L, -1)) sc_type_error(L, 1, sc_blame_item(L, 1, "grid[%d]", row), "a table");
    return (int64_t)lua_rawlen(L, -1);
}

static uint32_t check_listed_id(lua_State *L, int col, int row) {
    lua_rawgeti(L, -1, col);
    double id = lua_tonumber(L, -1);
    if (lua_type(L, -1) != LUA_TNUMBER || !(id >= 0 && id <= UINT32_MAX) || id != (uint32_t)id)
        sc_check_whole(L, 1, sc_blame_item(L, 1, "grid[%d][%d]", row, col), 0, UINT32_MAX);
    lua_pop(L, 1);
    return (uint32_t)id;
}

static int map_from_grid(lua_State *L) {
    lua_settop(L, 3);
    int64_t rows = (int64_t)lua_rawlen(L, 1);
    sc_tile_map *map = push_map(L, rows > 0 ? check_row(L, 1) : 0, rows, 2);
    for (int row = 1; row <= map->rows; row++, lua_pop(L, 1)) {
        if (check_row(L, row) != map->cols)
            sc_arg_error(L, 1, "grid[%d] must be as long as the first row, %d cells", row,
                         map->cols);
        for (int col = 1; col <= map->cols; col++)
            sc_tile_map_row(map, row - 1)[col - 1] = check_listed_id(L, col, row);
    }
    sc_find_blanks(map);
    return 1;
}

static int new_tile_map(lua_State *L) {
    if (lua_istable(L, 1)) return map_from_grid(L);
    int64_t cols = sc_check_whole(L, 1, "cols", 0, SC_MAX_TILE_CELLS);
    sc_find_blanks(push_map(L, cols, sc_check_whole(L, 2, "rows", 0, SC_MAX_TILE_CELLS), 3));
    return 1;
}

static int64_t check_cell_index(lua_State *L, int index, const char *name) {
    return sc_check_whole(L, index, name, -FARTHEST_CELL, FARTHEST_CELL) - 1;
}

static int map_get(lua_State *L) {
    const sc_tile_map *map = check_self(L)->map;
    int64_t col = check_cell_index(L, 2, "col"), row = check_cell_index(L, 3, "row");
    bool inside = col >= 0 && row >= 0 && col < map->cols && row < map->rows;
    sc_push_whole(L, inside ? sc_tile_map_row(map, (int)row)[col] : 0);
    return 1;
}

static int map_set(lua_State *L) {
    sc_tile_map *map = sc_check_editable(L, SC_TILE_MAP)->map;
    int64_t col = sc_check_whole(L, 2, "col", 1, map->cols),
            row = sc_check_whole(L, 3, "row", 1, map->rows);
    uint32_t id = (uint32_t)sc_check_whole(L, 4, "id", 0, UINT32_MAX);
    int cell = (int)((row - 1) * map->cols + col - 1);
    if (map->ids[cell] != id) sc_tile_map_edited(map, cell);
    map->ids[cell] = id;
    if (id) sc_mark_used(map, (int)col - 1, (int)row - 1);
    return 0;
}

static int map_get_size(lua_State *L) {
    const sc_tile_map *map = check_self(L)->map;
    lua_pushinteger(L, map->cols);
    lua_pushinteger(L, map->rows);
    return 2;
}

static int map_cell_at(lua_State *L) {
    const sc_tile_map *map = check_self(L)->map;
    sc_vec point = sc_check_vec(L, 2, "x", "y");
    sc_push_whole(L, sc_cell_index(point.x, map->tile_size.x) + 1);
    sc_push_whole(L, sc_cell_index(point.y, map->tile_size.y) + 1);
    return 2;
}

static int map_get_cell_bounds(lua_State *L) {
    const sc_tile_map *map = check_self(L)->map;
    int64_t col = check_cell_index(L, 2, "col"), row = check_cell_index(L, 3, "row");
    sc_push_vec(L, sc_cell_bounds(map, (double)col, (double)row).min);
    return 2 + sc_push_vec(L, map->tile_size);
}

static const sc_shape *check_tile_shape(lua_State *L, int index, sc_vec tile_size) {
    if (lua_isboolean(L, index) && !lua_toboolean(L, index)) return NULL;
    const sc_lua_shape *object =
        sc_check_object(L, index, SC_TYPE_SHAPE, "shape", "a shape or false");
    const sc_shape *shape = &object->shape;
    if (shape->kind == SC_TILE_MAP) sc_arg_error(L, index, "shape must not be a tile map");
    if (!sc_fits_cell(shape, tile_size))
        sc_arg_error(L, index, "shape overhangs its cell of %f x %f", tile_size.x, tile_size.y);
    return shape;
}

/* Moves the definitions of the map at `index`, and the table that keeps their shapes alive. It
   gives up if a finalizer defines so many more meanwhile that they would not fit. */
static void move_definitions(lua_State *L, int index, sc_tile_map *map) {
    int storage = lua_gettop(L) + 1, shapes = storage + 1, old_shapes = storage + 2;
    uint32_t capacity = sc_tile_map_capacity_needed(map);
    sc_tile *tiles = sc_new_userdata(L, capacity * sizeof *tiles, 0);
    lua_newtable(L);
    if (capacity >= sc_tile_map_capacity_needed(map)) {
        sc_push_link(L, index, SC_TILE_SHAPES_LINK);
        for (lua_pushnil(L); lua_next(L, old_shapes); lua_rawset(L, shapes)) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
        }
        lua_settop(L, shapes);
        sc_tile_map_grow(map, tiles, capacity);
        sc_set_link(L, index, SC_TILE_SHAPES_LINK);
        sc_set_link(L, index, SC_TILE_TABLE_LINK);
    }
    lua_settop(L, storage - 1);
}

void sc_define_tile(lua_State *L, int index, sc_tile tile) {
    sc_shape *shape = &((sc_lua_shape *)lua_touserdata(L, index))->shape;
    sc_tile_map *map = shape->map;
    while (map->are_tiles_lent || sc_tile_map_capacity_needed(map) > map->tile_capacity)
        move_definitions(L, index, map);
    sc_push_link(L, index, SC_TILE_SHAPES_LINK);
    sc_push_whole(L, tile.id);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
    sc_tile_map_define(shape, tile);
}

static int map_define(lua_State *L) {
    static const char *const options[] = {"oneWay", NULL};
    const sc_tile_map *map = sc_check_editable(L, SC_TILE_MAP)->map;
    sc_tile tile = {.id = (uint32_t)sc_check_whole(L, 2, "id", 1, UINT32_MAX)};
    tile.shape = check_tile_shape(L, 3, map->tile_size);
    if (sc_check_options(L, 4, options) && sc_push_option(L, 4, "oneWay"))
        tile.one_way = (uint8_t)sc_check_side(L, -1);
    lua_settop(L, 3);
    sc_define_tile(L, 1, tile);
    return 0;
}

/* A loop over cells. Its links keep the map and the shape alive while it is lent. */
typedef struct cell_loop {
    sc_pooled pooled;
    const sc_tile_map *map;
    const sc_shape *shape;
    sc_vec at;
    int col, last_col, row, last_row;
} cell_loop;

enum { MAP_LINK = 2, SHAPE_LINK };

static int cell_within(double coordinate, double size, int low, int high) {
    return sc_floor_within((double)sc_cell_index(coordinate, size), low, high);
}

static void begin_row(cell_loop *loop) {
    const sc_tile_map *map = loop->map;
    sc_box band = sc_box_shift(sc_cell_bounds(map, 0, loop->row), sc_neg(loop->at));
    sc_range span = {loop->shape->bounds.min.x, loop->shape->bounds.max.x};
    if (sc_is_convex(loop->shape))
        span = sc_piece_span(loop->shape->figure.pieces, band.min.y, band.max.y);
    loop->col = cell_within(span.from + loop->at.x, map->tile_size.x, 0, map->cols);
    loop->last_col = cell_within(span.to + loop->at.x, map->tile_size.x, -1, map->cols - 1);
}

static int close_cells(lua_State *L) {
    sc_check_object(L, 1, SC_TYPE_CELLS, "self", "a loop over cells");
    sc_pool_give_back(L, 1);
    return 0;
}

static int next_cell(lua_State *L) {
    cell_loop *loop = sc_check_object(L, 1, SC_TYPE_CELLS, "self", "a loop over cells");
    while (loop->pooled.is_lent && loop->row <= loop->last_row) {
        if (loop->col > loop->last_col) {
            loop->row++;
            begin_row(loop);
            continue;
        }
        int col = loop->col++;
        uint32_t id = sc_tile_map_row(loop->map, loop->row)[col];
        if (!id) continue;
        sc_piece box = sc_piece_box(sc_cell_bounds(loop->map, col, loop->row));
        sc_shape cell = sc_shape_of_piece(&box);
        if (!sc_overlaps(&cell, loop->shape, loop->at)) continue;
        sc_push_cell(L, col + 1, loop->row + 1);
        sc_push_whole(L, id);
        return 3;
    }
    sc_pool_give_back(L, 1);
    return sc_push_nil(L);
}

static int map_cells(lua_State *L) {
    const sc_tile_map *map = check_self(L)->map;
    const sc_shape *shape = sc_check_shape(L, 2, "shape");
    sc_vec at = sc_check_vec(L, 3, "x", "y");
    lua_settop(L, 2);
    cell_loop *loop = sc_pool_borrow(L, SC_TYPE_CELLS, CELLS_CLASS, sizeof *loop);
    lua_pushvalue(L, 1);
    sc_set_link(L, 3, MAP_LINK);
    lua_pushvalue(L, 2);
    sc_set_link(L, 3, SHAPE_LINK);
    *loop =
        (cell_loop){loop->pooled,
                    map,
                    shape,
                    at,
                    0,
                    0,
                    cell_within(shape->bounds.min.y + at.y, map->tile_size.y, 0, map->rows),
                    cell_within(shape->bounds.max.y + at.y, map->tile_size.y, -1, map->rows - 1)};
    begin_row(loop);
    return sc_pool_loop(L);
}

void sc_define_cells_class(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__call", next_cell}, {"__close", close_cells}, {NULL, NULL}};
    sc_define_class(L, CELLS_CLASS, metamethods);
    lua_pop(L, 1);
}

const luaL_Reg sc_tile_map_constructors[] = {{"tileMap", new_tile_map}, {NULL, NULL}};

const luaL_Reg sc_tile_map_methods[] = {
    {"get", map_get},
    {"set", map_set},
    {"getSize", map_get_size},
    {"cellAt", map_cell_at},
    {"getCellBounds", map_get_cell_bounds},
    {"define", map_define},
    {"cells", map_cells},
    {"clone", sc_tile_map_clone},
    {NULL, NULL},
};
