/* The functions of sdlcollide.h. */
#include "../sdl/bridge.h"
#include "addon.h"
#include "module.h"
#include "surface.h"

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
    struct SDL_Surface *source = *(struct SDL_Surface **)lua_touserdata(L, lua_upvalueindex(3));
    if (!source) sc_call_error(L, "surface must not be NULL");
    push_module(L);
    const sc_sdl_bridge *bridge = sc_find_addon(L, SC_SDL_ADDON);
    if (!bridge) sc_call_error(L, "%s", lua_tostring(L, -1));
    int width = 0, height = 0;
    const char *cause = bridge->measure(source, &width, &height);
    if (cause) sc_call_error(L, "%s", cause);
    sc_surface *surface = sc_push_surface(L, width, height, SC_MAX_SURFACE_PIXELS);
    cause = bridge->copy(surface, source);
    if (cause) sc_call_error(L, "%s", cause);
    sc_surface_apply_rule(surface, surface->rule);
    return 1;
}

int sdlcollide_push_surface(lua_State *L, struct SDL_Surface *surface) {
    luaL_checkstack(L, 3, "sdlcollide_push_surface");
    lua_pushliteral(L, "sdlcollide_push_surface");
    lua_pushboolean(L, false);
    *(struct SDL_Surface **)sc_new_userdata(L, sizeof(struct SDL_Surface *), 0) = surface;
    lua_pushcclosure(L, copy_surface, 3);
    if (lua_pcall(L, 0, 1, 0) == 0) return 1;
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
}
