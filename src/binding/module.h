/* The parts of the module. Each defines its classes and adds its functions to the table on top
   of the stack. */
#ifndef SC_MODULE_H
#define SC_MODULE_H

#include "../geometry/mask.h"
#include "compat.h"

#define SDLCOLLIDE_API SC_EXPORT
#include "../sdlcollide.h"

void sc_open_surfaces(lua_State *L);
void sc_open_shapes(lua_State *L);
void sc_open_world(lua_State *L);
/* This one adds nothing to the table: it makes the private module sdlcollide.core.outline. */
void sc_open_wireframe(lua_State *L);

/* Pushes a blank mask shape. Raises past the limit. */
sc_mask *sc_push_mask(lua_State *L, int width, int height);
/* Pushes a surface that is opaque white where the mask is solid, and transparent elsewhere. */
void sc_push_mask_surface(lua_State *L, const sc_mask *mask);

SC_EXPORT int luaopen_sdlcollide_core(lua_State *L);

#endif
