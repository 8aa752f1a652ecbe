#include "addon.h"
#include "../image/codecs.h"
#include "../sdl/bridge.h"
#include "nesting.h"
#include <string.h>

/* The static library holds the add-ons, and needs no file at run time. */
#ifdef SC_LINKED_ADDONS
const void *sc_find_addon(lua_State *L, sc_addon_kind kind) {
    (void)L;
    return kind == SC_IMAGE_ADDON ? (const void *)&sc_library_codecs : &sc_sdl2_bridge;
}
#else
/* Pops the add-on or the error of `require`, and pushes why it is of no use. */
static const void *refuse_addon(lua_State *L, const char *name, const char *reason) {
    lua_pushfstring(L, "the module %s cannot be loaded: %s", name, reason);
    lua_remove(L, -2);
    return NULL;
}

const void *sc_find_addon(lua_State *L, sc_addon_kind kind) {
    const char *name = kind == SC_IMAGE_ADDON ? "sdlcollide.image" : "sdlcollide.sdl";
    lua_getfield(L, LUA_REGISTRYINDEX, name);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        sc_check_nesting(L);
        lua_getglobal(L, "require");
        if (!lua_isfunction(L, -1)) return refuse_addon(L, name, "there is no require");
        lua_pushstring(L, name);
        if (lua_pcall(L, 1, 1, 0) != 0)
            return refuse_addon(L, name, lua_isstring(L, -1) ? lua_tostring(L, -1) : "it raised");
    }
    const sc_addon *addon = sc_to_object(L, -1, SC_TYPE_ADDON);
    if (!addon || strcmp(addon->version, SDLCOLLIDE_VERSION) != 0 || addon->kind != kind)
        return refuse_addon(L, name, "it is not that of version " SDLCOLLIDE_VERSION);
    if (!addon->functions) return refuse_addon(L, name, "Lua is closing");
    lua_setfield(L, LUA_REGISTRYINDEX, name);
    return addon->functions;
}
#endif
