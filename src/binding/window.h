/* The module sdlcollide.window, which is built apart from the core and links nothing of it. */
#ifndef SC_BINDING_WINDOW_H
#define SC_BINDING_WINDOW_H

#include "../sdl/window.h"
#include "args.h"

typedef struct sc_window_object {
    sc_tag tag;
    sc_window window;
} sc_window_object;

/* A window's one link: a table with weak keys, from each surface that it drew to its image. */
enum { SC_WINDOW_IMAGES = 1 };

/* Self, which must be open. Any call that allocates can run a finalizer that closes it, so
   check again after one. */
static inline sc_window *sc_check_window(lua_State *L) {
    sc_window_object *object = sc_check_object(L, 1, SC_TYPE_WINDOW, "self", "a window");
    if (!object->window.canvas) sc_call_error(L, "the window is closed");
    return &object->window;
}

/* Adds the methods that draw to the table on top of the stack. */
void sc_add_window_drawing(lua_State *L);

SC_EXPORT int luaopen_sdlcollide_window(lua_State *L);

#endif
