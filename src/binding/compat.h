/* Every difference between Lua 5.1, LuaJIT, 5.3, 5.4 and 5.5 that the binding meets. */
#ifndef SC_COMPAT_H
#define SC_COMPAT_H

#include "../geometry/compiler.h"
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

SC_BEGIN_FOREIGN
#include <lauxlib.h>
#include <lua.h>
SC_END_FOREIGN

#if defined(_WIN32)
#define SC_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define SC_EXPORT __attribute__((visibility("default")))
#else
#define SC_EXPORT
#endif

/* Calls to Lua are most of the time of a small test, and this saves each of them a jump. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__ELF__)
#define SC_CALL_DIRECTLY(function)                                                                 \
    extern __typeof__(function)(function) __attribute__((noplt, visibility("default")))
SC_CALL_DIRECTLY(lua_type);
SC_CALL_DIRECTLY(lua_gettop);
SC_CALL_DIRECTLY(lua_settop);
SC_CALL_DIRECTLY(lua_touserdata);
SC_CALL_DIRECTLY(lua_pushboolean);
SC_CALL_DIRECTLY(lua_pushinteger);
SC_CALL_DIRECTLY(lua_pushnumber);
SC_CALL_DIRECTLY(lua_pushvalue);
SC_CALL_DIRECTLY(lua_rawgeti);
SC_CALL_DIRECTLY(lua_gettable);
#if LUA_VERSION_NUM >= 503
SC_CALL_DIRECTLY(lua_rawlen);
SC_CALL_DIRECTLY(lua_tonumberx);
SC_CALL_DIRECTLY(lua_tointegerx);
#endif
#endif

/* The functions that some Lua lacks. Being weak, they let a module load into the wrong Lua far
   enough for sc_check_lua to say so, where the loader would only name a missing symbol. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(SC_SINGLE_FILE)
#define SC_NOT_IN_EVERY_LUA(function)                                                              \
    extern __typeof__(function)(function) __attribute__((weak, visibility("default")))
#if LUA_VERSION_NUM == 501
SC_NOT_IN_EVERY_LUA(lua_call);
SC_NOT_IN_EVERY_LUA(lua_pcall);
SC_NOT_IN_EVERY_LUA(lua_getfenv);
SC_NOT_IN_EVERY_LUA(lua_setfenv);
SC_NOT_IN_EVERY_LUA(lua_objlen);
SC_NOT_IN_EVERY_LUA(lua_insert);
SC_NOT_IN_EVERY_LUA(lua_remove);
SC_NOT_IN_EVERY_LUA(lua_replace);
SC_NOT_IN_EVERY_LUA(lua_tonumber);
SC_NOT_IN_EVERY_LUA(lua_tointeger);
#else
SC_NOT_IN_EVERY_LUA(lua_callk);
SC_NOT_IN_EVERY_LUA(lua_pcallk);
SC_NOT_IN_EVERY_LUA(lua_rawlen);
SC_NOT_IN_EVERY_LUA(lua_rotate);
SC_NOT_IN_EVERY_LUA(lua_copy);
SC_NOT_IN_EVERY_LUA(lua_isinteger);
SC_NOT_IN_EVERY_LUA(lua_tonumberx);
SC_NOT_IN_EVERY_LUA(lua_tointegerx);
SC_NOT_IN_EVERY_LUA(lua_getglobal);
SC_NOT_IN_EVERY_LUA(luaL_traceback);
SC_NOT_IN_EVERY_LUA(luaL_checkversion_);
#endif
#if LUA_VERSION_NUM <= 503
SC_NOT_IN_EVERY_LUA(lua_newuserdata);
#endif
#if LUA_VERSION_NUM == 503
SC_NOT_IN_EVERY_LUA(lua_getuservalue);
SC_NOT_IN_EVERY_LUA(lua_setuservalue);
#elif LUA_VERSION_NUM >= 504
SC_NOT_IN_EVERY_LUA(lua_newuserdatauv);
SC_NOT_IN_EVERY_LUA(lua_getiuservalue);
SC_NOT_IN_EVERY_LUA(lua_setiuservalue);
#endif
#endif

/* Keeps the fifth byte of a dumped chunk, which is Lua's version, or 0x51 for LuaJIT's chunks. */
static inline int sc_read_chunk_version(lua_State *L, const void *piece, size_t size, void *data) {
    unsigned char *seen = data; /* the number of bytes so far, then the first five */
    for (size_t i = 0; i < size && seen[0] < 5; i++)
        seen[++seen[0]] = ((const unsigned char *)piece)[i];
    if (seen[3] == 'J') seen[5] = 0x51;
    (void)L;
    return 0;
}

/* Raises unless this is the Lua that the module was built for. Until that is known, it may use
   only what every Lua has in the same form, which rules out calls, globals and the registry. */
static inline void sc_check_lua(lua_State *L, const char *module) {
    unsigned char seen[6] = {0};
    if (luaL_loadstring(L, "") != 0) lua_error(L);
        /* The fourth argument only says whether to strip, so a Lua may get one too many or few. */
#if LUA_VERSION_NUM >= 503
    lua_dump(L, sc_read_chunk_version, seen, 0);
#else
    lua_dump(L, sc_read_chunk_version, seen);
#endif
    lua_pop(L, 1);
    int major = seen[5] >> 4, minor = seen[5] & 15;
    if (major * 100 + minor != LUA_VERSION_NUM)
        luaL_error(L,
                   "%s was built for Lua %d.%d, but this is Lua %d.%d: install it with "
                   "`luarocks --lua-version %d.%d`, or correct LUA_CPATH",
                   module, LUA_VERSION_NUM / 100, LUA_VERSION_NUM % 100, major, minor, major,
                   minor);
#if LUA_VERSION_NUM >= 503
    luaL_checkversion(L); /* the sizes of numbers */
#endif
}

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

/* Fills the first `count` links of the object on top of the stack from these positive indexes. */
static inline void sc_fill_links(lua_State *L, const int *indexes, int count) {
#if LUA_VERSION_NUM >= 504
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, indexes[i]);
        lua_setiuservalue(L, -2, i + 1);
    }
#else
    sc_get_user_table(L, -1);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, indexes[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_pop(L, 1);
#endif
}

/* Pushes the first `count` links of the object at a positive index, perhaps above one more value.
 */
static inline void sc_push_links(lua_State *L, int index, int count) {
#if LUA_VERSION_NUM >= 504
    for (int link = 1; link <= count; link++) lua_getiuservalue(L, index, link);
#else
    sc_get_user_table(L, index);
    for (int link = 1; link <= count; link++) lua_rawgeti(L, -link, link);
#endif
}

/* lua_rawgeti and lua_gettable, giving the type of what they push. */
#if LUA_VERSION_NUM >= 503
#define sc_raw_get_at lua_rawgeti
#define sc_get_table lua_gettable
#else
#define sc_raw_get_at(L, index, place) (lua_rawgeti(L, index, place), lua_type(L, -1))
#define sc_get_table(L, index) (lua_gettable(L, index), lua_type(L, -1))
#endif

#if LUA_VERSION_NUM >= 503
#define sc_is_integer lua_isinteger
#else
#define sc_is_integer(L, index) false
#endif

/* Pushes a whole number that may not fit a 32-bit lua_Integer. */
static inline void sc_push_whole(lua_State *L, long long value) {
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, (lua_Integer)value);
#else
    lua_pushnumber(L, (lua_Number)value);
#endif
}

/* Replaces the message on top of the stack by the message and a traceback. One is enough: an error
   that leaves a thousand nested hooks would otherwise gather a thousand. */
static inline void sc_add_traceback(lua_State *L) {
    if (strstr(lua_tostring(L, -1), "\nstack traceback:")) return;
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
