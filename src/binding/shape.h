/* Shapes as userdata. Their storage follows them in the same block. */
#ifndef SC_BINDING_SHAPE_H
#define SC_BINDING_SHAPE_H

#include "../geometry/collide.h"
#include "../geometry/transform.h"
#include "args.h"

typedef struct sc_lua_shape {
    sc_tag tag;
    sc_shape shape;
} sc_lua_shape;

/* Room for a rect or a circle. */
typedef struct sc_small_shape {
    sc_shape shape;
    struct {
        sc_piece piece;
        sc_vec centre;
    } storage;
} sc_small_shape;

enum { SC_TILE_TABLE_LINK = 1, SC_TILE_SHAPES_LINK };

static inline sc_shape *sc_check_shape(lua_State *L, int index, const char *name) {
    return &((sc_lua_shape *)sc_check_object(L, index, SC_TYPE_SHAPE, name, "a shape"))->shape;
}

static inline sc_shape *sc_check_shape_of_kind(lua_State *L, int index, const char *name,
                                               sc_kind kind) {
    sc_lua_shape *object = sc_to_object(L, index, SC_TYPE_SHAPE);
    if (!object || object->shape.kind != kind)
        sc_type_error(L, index, name, kind == SC_MASK ? "a mask" : "a tile map");
    return &object->shape;
}

/* `self`, for a call that edits a mask or a tile map. Raises while a response function of a world
   that holds it is running. */
sc_shape *sc_check_editable(lua_State *L, sc_kind kind);
/* A value of `oneWay`: a boolean, or a side's name. */
sc_side sc_check_side(lua_State *L, int index);

/* Pushes a shape that is yet to be initialised, with storage at `shape + 1`. */
sc_shape *sc_push_shape(lua_State *L, sc_kind kind, size_t storage_size);

/* Reads angle [, sx, sy, ox, oy] from `index` on. */
sc_transform sc_check_transform(lua_State *L, int index);
/* Reads from, to: clockwise, and at most a whole turn apart. */
sc_range sc_check_angles(lua_State *L, int index);
/* Raises unless the shape can be transformed so. */
void sc_check_transformable(lua_State *L, const sc_shape *shape, const sc_transform *transform);

/* nx, ny, px, py and so on, with the cell last when there is one. */
int sc_push_cell(lua_State *L, int col, int row);
int sc_push_contact(lua_State *L, const sc_hit *contact);
int sc_push_hit(lua_State *L, const sc_hit *hit);

/* The parts of sc_open_shapes. */
extern const luaL_Reg sc_figure_constructors[], sc_mask_constructors[], sc_tile_map_constructors[];
extern const luaL_Reg sc_mask_methods[], sc_tile_map_methods[];
void sc_add_mask_pair_methods(lua_State *L);
int sc_shape_overlaps(lua_State *L);
void sc_define_cells_class(lua_State *L);

#endif
