/* An add-on is a module with the code that needs a library, which the core loads at its first use.
   Its value is a userdata that points to a table of C functions, so it is no use to scripts. */
#ifndef SC_ADDON_H
#define SC_ADDON_H

#include "args.h"
#include "module.h"

typedef enum sc_addon_kind {
    SC_IMAGE_ADDON, /* sdlcollide.image, an sc_codecs */
    SC_SDL_ADDON    /* sdlcollide.sdl, an sc_sdl_bridge */
} sc_addon_kind;

typedef struct sc_addon {
    sc_tag tag;
    char version[16]; /* every release keeps it at this place */
    sc_addon_kind kind;
    const void *functions; /* NULL once its library may be unloaded */
} sc_addon;

/* The add-on's functions; or NULL, and then it pushes the reason. It may run scripts. */
const void *sc_find_addon(lua_State *L, sc_addon_kind kind);

/* A closing state finalizes the add-on, unloads it, and may then still run older finalizers. */
static inline int sc_close_addon(lua_State *L) {
    sc_addon *addon = sc_to_object(L, 1, SC_TYPE_ADDON);
    if (addon) addon->functions = NULL;
    return 0;
}

/* All of an add-on's luaopen function. */
static inline int sc_open_addon(lua_State *L, const char *name, sc_addon_kind kind,
                                const void *functions) {
    sc_check_lua(L, name);
    sc_addon *addon = sc_new_userdata(L, sizeof *addon, 0);
    *addon = (sc_addon){.tag = sc_tag_for(addon, SC_TYPE_ADDON),
                        .version = SDLCOLLIDE_VERSION,
                        .kind = kind,
                        .functions = functions};
    lua_newtable(L);
    lua_pushcfunction(L, sc_close_addon);
    lua_setfield(L, -2, "__gc");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    return 1;
}

#endif
