#include "object.h"
#include <string.h>

#define KERNELS_KEY "sdlcollide.kernels"

void *sc_new_object(lua_State *L, sc_type type, const char *class_name, size_t size, size_t zeroed,
                    int links) {
    sc_tag *object = sc_new_userdata(L, size, links);
    memset(object, 0, zeroed);
    *object = sc_tag_for(object, type);
    luaL_getmetatable(L, class_name);
    lua_setmetatable(L, -2);
    return object;
}

static void add_named(lua_State *L, const luaL_Reg *functions, bool are_methods) {
    for (; functions->name; functions++) {
        lua_pushstring(L, functions->name);
        lua_pushboolean(L, are_methods);
        lua_pushcclosure(L, functions->func, 2);
        lua_setfield(L, -2, functions->name);
    }
}

void sc_add_functions(lua_State *L, const luaL_Reg *functions) {
    add_named(L, functions, false);
}

void sc_add_methods(lua_State *L, const luaL_Reg *methods) {
    add_named(L, methods, true);
}

void sc_define_class(lua_State *L, const char *class_name, const luaL_Reg *metamethods) {
    luaL_newmetatable(L, class_name);
    lua_pushstring(L, class_name);
    lua_setfield(L, -2, "__name");
    sc_add_methods(L, metamethods);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__index");
    lua_remove(L, -2);
}

/* A full userdata, since LuaJIT's light ones cannot hold every address. */
const sc_kernels *sc_state_kernels(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, KERNELS_KEY);
    const sc_kernels *const *kernels = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return *kernels;
}

void sc_set_state_kernels(lua_State *L, const sc_kernels *kernels) {
    *(const sc_kernels **)sc_new_userdata(L, sizeof(const sc_kernels *), 0) = kernels;
    lua_setfield(L, LUA_REGISTRYINDEX, KERNELS_KEY);
}
