/* Reads number arguments straight from Lua 5.4's stack. Through the API each costs two calls, and
   the eight of a small pixel test take longer than all the rest of it.

   The layout is private to Lua, so it is never assumed: a function may use the view only if
   sc_stack_view_works said so when the function was registered. */
#ifndef SC_STACK_VIEW_H
#define SC_STACK_VIEW_H

#include "compat.h"
#include <stdint.h>
#include <string.h>

typedef struct sc_stack_slot {
    union {
        lua_Integer integer;
        lua_Number number;
    };
    unsigned char tag;
} sc_stack_slot;

enum { SC_INTEGER_TAG = 3, SC_FLOAT_TAG = 19 };

/* A state is far longer than three pointers, so this reads its own memory whatever its layout. */
static inline const sc_stack_slot *sc_stack_top(const lua_State *L) {
    const sc_stack_slot *top = NULL;
    memcpy(&top, (const char *)L + 2 * sizeof(void *), sizeof(void *));
    return top;
}

/* Follows the pointer only once it has moved as the top of a stack would. */
static inline bool sc_stack_view_works(lua_State *L) {
    if (LUA_VERSION_NUM != 504) return false;
    uintptr_t before = (uintptr_t)sc_stack_top(L);
    lua_pushinteger(L, -12345);
    lua_pushnumber(L, 0.625);
    lua_pushliteral(L, "");
    const sc_stack_slot *top = sc_stack_top(L);
    bool works = (uintptr_t)top - before == 3 * sizeof *top && top[-3].tag == SC_INTEGER_TAG &&
                 top[-3].integer == -12345 && top[-2].tag == SC_FLOAT_TAG &&
                 top[-2].number == 0.625 && top[-1].tag != SC_INTEGER_TAG &&
                 top[-1].tag != SC_FLOAT_TAG;
    lua_pop(L, 3);
    return works;
}

/* The arguments, from 0, or NULL unless there are `count`. Valid until the next call to Lua that
   can grow the stack. */
static inline const sc_stack_slot *sc_view_arguments(lua_State *L, int count) {
    return lua_gettop(L) == count ? sc_stack_top(L) - count : NULL;
}

/* False unless it is a whole number from -limit to limit. */
static inline bool sc_view_whole(const sc_stack_slot *slot, int limit, int *value) {
    if (slot->tag == SC_INTEGER_TAG) {
        *value = (int)slot->integer;
        return slot->integer >= -limit && slot->integer <= limit;
    }
    if (slot->tag != SC_FLOAT_TAG || !(slot->number >= -limit && slot->number <= limit))
        return false;
    *value = (int)slot->number;
    return *value == slot->number;
}

#endif
