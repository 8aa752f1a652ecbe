/* The methods that copy, cut up and repaint terrain, and what they share. */
#ifndef SC_BINDING_TERRAIN_H
#define SC_BINDING_TERRAIN_H

#include "shape.h"

/* Pushes a blank mask whose bounds are the area. Raises past the limit. */
sc_shape *sc_push_mask_over(lua_State *L, sc_area area);
/* Reads x, y, w, h from `index` on, each floored. Fewer than four mean the whole. */
sc_area sc_opt_part(lua_State *L, int index, sc_area whole);

int sc_mask_islands(lua_State *L);
int sc_mask_outlines(lua_State *L);
int sc_tile_map_clone(lua_State *L);
extern const luaL_Reg sc_surface_paint_methods[];

#endif
