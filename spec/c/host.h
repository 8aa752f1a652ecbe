/* A program that embeds Lua and SDL2, and knows the library only by its public header. */
#ifndef SC_HOST_H
#define SC_HOST_H

#define SDL_MAIN_HANDLED
#include "../../src/sdlcollide.h"
#include "driver.h"
#include <SDL.h>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdbool.h>

static inline lua_State *new_state(void) {
    lua_State *L = luaL_newstate();
    CHECK(L, "out of memory");
    luaL_openlibs(L);
    /* No search may find an installed copy of the module. */
    CHECK(luaL_dostring(L, "package.path, package.cpath = '', ''") == 0, "no package library");
    return L;
}

/* Calls a script with the top `arguments` values. */
static inline void run(lua_State *L, const char *script, int arguments, int results) {
    CHECK(luaL_loadstring(L, script) == 0, "%s", lua_tostring(L, -1));
    lua_insert(L, -arguments - 1);
    CHECK(lua_pcall(L, arguments, results, 0) == 0, "%s", lua_tostring(L, -1));
}

/* Returns the number of surfaces that it tried. */
int test_formats(lua_State *L);
/* Pushes a stand-in for a lua-sdl2 Surface, which takes over a reference to `surface`. */
void push_lua_sdl2_surface(lua_State *L, SDL_Surface *surface);

#endif
