/* Saving, restoring, encoding and decoding worlds. */
#ifndef SC_BINDING_STATE_H
#define SC_BINDING_STATE_H

#include "../saving/format.h"
#include "world.h"

/* `self`, unless it is calling hooks or has been finalized. Check again after any script. */
sc_lua_world *sc_check_savable_world(lua_State *L);
/* The names last until a script runs. */
void sc_get_layer_names(lua_State *L, int world_index, sc_layer_names *layers);
/* Names a layer in the table at `index`, by the string that it pops. */
void sc_put_layer_name(lua_State *L, int index, int layer);

int sc_world_encode(lua_State *L);
int sc_decode_world(lua_State *L);
void sc_define_coder_class(lua_State *L);

extern const luaL_Reg sc_saving_methods[];
/* With the module's table on top of the stack. */
void sc_open_states(lua_State *L);

#endif
