#include "pool.h"

/* The first free object hangs on its class's metatable, under this key. */
enum { FIRST_FREE = 1, NEXT_FREE_LINK = 1 };

void *sc_pool_borrow(lua_State *L, sc_type type, const char *class_name, size_t size) {
    luaL_getmetatable(L, class_name);
    lua_rawgeti(L, -1, FIRST_FREE);
    sc_pooled *object = sc_to_object(L, -1, type);
    if (object) {
        sc_push_link(L, -1, NEXT_FREE_LINK);
        lua_rawseti(L, -3, FIRST_FREE);
        lua_remove(L, -2);
    } else {
        lua_pop(L, 2);
        object = sc_new_object(L, type, class_name, size, size, SC_POOLED_LINKS);
    }
    object->is_lent = true;
    return object;
}

void sc_pool_give_back(lua_State *L, int index) {
    sc_pooled *object = lua_touserdata(L, index);
    if (!object->is_lent || !lua_getmetatable(L, index)) return;
    object->is_lent = false;
    for (int link = NEXT_FREE_LINK + 1; link <= SC_POOLED_LINKS; link++) {
        lua_pushnil(L);
        sc_set_link(L, index, link);
    }
    lua_rawgeti(L, -1, FIRST_FREE);
    sc_set_link(L, index, NEXT_FREE_LINK);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, FIRST_FREE);
    lua_pop(L, 1);
}

int sc_pool_loop(lua_State *L) {
    if (!SC_LOOPS_CLOSE) return 1;
    lua_pushnil(L);
    lua_pushnil(L);
    lua_pushvalue(L, -3);
    return 4;
}
