/* The functions of sdlcollide.h. */
#include "module.h"
#include "surface.h"
#include <SDL.h>

/* Scripts can change package.loaded, so the registry says whether the module is open. */
static void push_module(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, SC_MODULE_KEY);
    if (!lua_isnil(L, -1)) return;
    lua_pop(L, 1);
    lua_pushcfunction(L, luaopen_sdlcollide_core);
    lua_call(L, 0, 1);
}

int sdlcollide_open(lua_State *L) {
    sc_check_lua(L, "sdlcollide");
    push_module(L);
    lua_getfield(L, LUA_REGISTRYINDEX, "_LOADED"); /* package.loaded, if the host has it */
    if (lua_istable(L, -1)) {
        lua_pushvalue(L, -2);
        lua_setfield(L, -2, "sdlcollide");
        lua_pushvalue(L, -2);
        lua_setfield(L, -2, "sdlcollide.core");
    }
    lua_pop(L, 1);
    return 1;
}

/* The third upvalue holds the source; the first two are as sc_add_functions gives them. */
static int copy_surface(lua_State *L) {
    SDL_Surface *source = *(SDL_Surface **)lua_touserdata(L, lua_upvalueindex(3));
    if (!source) sc_call_error(L, "surface must not be NULL");
    push_module(L);
    sc_surface *surface = sc_push_surface(L, source->w, source->h, SC_MAX_SURFACE_PIXELS);
    if (!sc_surface_copy_sdl(surface, source)) sc_call_error(L, "%s", SDL_GetError());
    sc_surface_apply_rule(surface, surface->rule);
    return 1;
}

int sdlcollide_push_surface(lua_State *L, SDL_Surface *surface) {
    luaL_checkstack(L, 3, "sdlcollide_push_surface");
    lua_pushliteral(L, "sdlcollide_push_surface");
    lua_pushboolean(L, false);
    *(SDL_Surface **)sc_new_userdata(L, sizeof(SDL_Surface *), 0) = surface;
    lua_pushcclosure(L, copy_surface, 3);
    if (lua_pcall(L, 0, 1, 0) == 0) return 1;
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
}
