#ifndef SC_BINDING_TILE_MAP_H
#define SC_BINDING_TILE_MAP_H

#include "shape.h"

/* Defines a tile of the map at `index`. Pops the tile's shape, or false. */
void sc_define_tile(lua_State *L, int index, sc_tile tile);

#endif
