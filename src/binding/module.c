#include "module.h"
#include "direct.h"
#include "nesting.h"
#include "object.h"
#include <stdlib.h>

static void set_limits(lua_State *L) {
    static const struct {
        const char *name;
        int value;
    } limits[] = {
        {"coordinate", (int)SC_MAX_COORDINATE},
        {"surfacePixels", SC_MAX_SURFACE_PIXELS},
        {"maskPixels", SC_MAX_MASK_PIXELS},
        {"tileMapCells", SC_MAX_TILE_CELLS},
        {"points", SC_MAX_POINTS},
        {"groupPoints", SC_MAX_GROUP_POINTS},
        {"bodies", SC_MAX_BODIES},
        {"pairs", SC_MAX_PAIRS},
        {"layers", SC_MAX_LAYERS},
        {"impacts", SC_MAX_IMPACTS},
    };
    lua_newtable(L);
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        lua_pushinteger(L, limits[i].value);
        lua_setfield(L, -2, limits[i].name);
    }
    lua_setfield(L, -2, "limits");
}

int luaopen_sdlcollide_core(lua_State *L) {
    sc_check_lua(L, "sdlcollide");
    const char *wanted = getenv("SDLCOLLIDE_SIMD");
    const sc_kernels *kernels = sc_kernels_choose(wanted);
    if (!kernels)
        return luaL_error(
            L, "SDLCOLLIDE_SIMD is '%s', which this processor cannot run; try '%s' or 'portable'",
            wanted, sc_kernels_choose(NULL)->name);
    sc_set_state_kernels(L, kernels);
    sc_watch_nesting(L);

    lua_newtable(L);
    lua_pushliteral(L, SDLCOLLIDE_VERSION);
    lua_setfield(L, -2, "_VERSION");
    lua_pushstring(L, kernels->name);
    lua_setfield(L, -2, "_SIMD");
    lua_pushnumber(L, SC_EPSILON);
    lua_setfield(L, -2, "EPSILON");
    set_limits(L);
    sc_open_surfaces(L);
    sc_open_shapes(L);
    sc_open_world(L);
    sc_open_wireframe(L);
    sc_open_direct(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, SC_MODULE_KEY);
    return 1;
}
