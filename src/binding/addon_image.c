#include "../image/codecs.h"
#include "addon.h"

SC_EXPORT int luaopen_sdlcollide_image(lua_State *L) {
    return sc_open_addon(L, "sdlcollide.image", SC_IMAGE_ADDON, &sc_library_codecs);
}
