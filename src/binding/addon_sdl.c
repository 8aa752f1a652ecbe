#include "../sdl/bridge.h"
#include "addon.h"

SC_EXPORT int luaopen_sdlcollide_sdl(lua_State *L) {
    return sc_open_addon(L, "sdlcollide.sdl", SC_SDL_ADDON, &sc_sdl2_bridge);
}
