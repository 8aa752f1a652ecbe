/* Stops endless recursion through our calls before the C stack runs out. LuaJIT does not count
   nested C calls, and the other Luas count without knowing how large a frame is. */
#ifndef SC_NESTING_H
#define SC_NESTING_H

#include "compat.h"

/* Raises when our calls are nested too deeply. A function calls it once, before it changes anything
   and before it runs a script. It runs none itself, and there is nothing to undo afterwards. */
void sc_check_nesting(lua_State *L);
/* For a state that is opening the module. */
void sc_watch_nesting(lua_State *L);

#endif
