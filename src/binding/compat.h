/* Every difference between Lua 5.1, LuaJIT, 5.3, 5.4 and 5.5 that the binding meets. */
#ifndef SC_COMPAT_H
#define SC_COMPAT_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

#if defined(_WIN32)
#define SC_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define SC_EXPORT __attribute__((visibility("default")))
#else
#define SC_EXPORT
#endif

/* Calls to Lua are most of the time of a small test, and this saves each of them a jump. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__ELF__)
#define SC_CALL_DIRECTLY(function) extern __typeof__(function)(function) __attribute__((noplt))
SC_CALL_DIRECTLY(lua_type);
SC_CALL_DIRECTLY(lua_gettop);
SC_CALL_DIRECTLY(lua_settop);
SC_CALL_DIRECTLY(lua_touserdata);
SC_CALL_DIRECTLY(lua_pushboolean);
SC_CALL_DIRECTLY(lua_pushinteger);
SC_CALL_DIRECTLY(lua_pushnumber);
SC_CALL_DIRECTLY(lua_pushvalue);
SC_CALL_DIRECTLY(lua_rawgeti);
#if LUA_VERSION_NUM >= 503
SC_CALL_DIRECTLY(lua_rawlen);
SC_CALL_DIRECTLY(lua_tonumberx);
SC_CALL_DIRECTLY(lua_tointegerx);
SC_CALL_DIRECTLY(lua_isinteger);
#endif
#endif

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define sc_get_user_table lua_getfenv
#define sc_set_user_table lua_setfenv
#else
#define sc_get_user_table lua_getuservalue
#define sc_set_user_table lua_setuservalue
#endif

/* Whether a generic `for` closes its fourth value when the loop is left early. */
#define SC_LOOPS_CLOSE (LUA_VERSION_NUM >= 504)

static inline int sc_absolute_index(lua_State *L, int index) {
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

/* Pushes a userdata that can keep `links` Lua values alive, numbered from 1. */
static inline void *sc_new_userdata(lua_State *L, size_t size, int links) {
#if LUA_VERSION_NUM >= 504
    return lua_newuserdatauv(L, size, links);
#else
    void *memory = lua_newuserdata(L, size);
    if (links > 0) {
        lua_createtable(L, links, 0);
        sc_set_user_table(L, -2);
    }
    return memory;
#endif
}

static inline void sc_push_link(lua_State *L, int index, int link) {
#if LUA_VERSION_NUM >= 504
    lua_getiuservalue(L, index, link);
#else
    sc_get_user_table(L, index);
    lua_rawgeti(L, -1, link);
    lua_replace(L, -2);
#endif
}

/* Pops a value into a link. Never allocates. */
static inline void sc_set_link(lua_State *L, int index, int link) {
#if LUA_VERSION_NUM >= 504
    lua_setiuservalue(L, index, link);
#else
    sc_get_user_table(L, index);
    lua_insert(L, -2);
    lua_rawseti(L, -2, link);
    lua_pop(L, 1);
#endif
}

/* Reads a value that is held as an integer, which is quicker than reading it as a number. */
static inline bool sc_to_integer(lua_State *L, int index, lua_Integer *value) {
#if LUA_VERSION_NUM >= 503
    if (!lua_isinteger(L, index)) return false;
    *value = lua_tointeger(L, index);
    return true;
#else
    (void)L, (void)index, (void)value;
    return false;
#endif
}

/* Pushes a whole number that may not fit a 32-bit lua_Integer. */
static inline void sc_push_whole(lua_State *L, long long value) {
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, (lua_Integer)value);
#else
    lua_pushnumber(L, (lua_Number)value);
#endif
}

/* Replaces the message on top of the stack by the message and a traceback. */
static inline void sc_add_traceback(lua_State *L) {
#if LUA_VERSION_NUM >= 502
    luaL_traceback(L, L, lua_tostring(L, -1), 1);
    lua_replace(L, -2);
#else
    int message = lua_gettop(L);
    lua_getglobal(L, "debug");
    if (lua_istable(L, -1)) lua_getfield(L, -1, "traceback");
    if (lua_isfunction(L, -1)) {
        lua_pushvalue(L, message);
        lua_pushinteger(L, 2);
        lua_call(L, 2, 1);
        lua_replace(L, message);
    }
    lua_settop(L, message);
#endif
}

#endif
