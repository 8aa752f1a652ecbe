/* The Lua module `probe`: two yardsticks that only C can give. For Lua 5.4. */
#include <lauxlib.h>
#include <stdlib.h>

typedef struct counter {
    lua_Alloc allocate;
    void *context;
    lua_Integer bytes;
} counter;

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* A userdata whose method `move` is empty. */
static int new_object(lua_State *L) {
    lua_newuserdata(L, 1);
    if (luaL_newmetatable(L, "probe")) {
        lua_newtable(L);
        lua_pushcfunction(L, do_nothing);
        lua_setfield(L, -2, "move");
        lua_setfield(L, -2, "__index");
    }
    lua_setmetatable(L, -2);
    return 1;
}

static void *count(void *context, void *block, size_t old_size, size_t new_size) {
    counter *self = context;
    lua_Integer before = block ? (lua_Integer)old_size : 0;
    void *resized = self->allocate(self->context, block, old_size, new_size);
    if (resized || new_size == 0) self->bytes += (lua_Integer)new_size - before;
    return resized;
}

/* What the state's allocator has handed out and not got back, since the first call. That covers
   a world's own arrays, if it is made later. The state must then never be closed: that would
   unload this file while it is the allocator. */
static int allocated_bytes(lua_State *L) {
    void *context = NULL;
    lua_Alloc allocate = lua_getallocf(L, &context);
    if (allocate != count) {
        counter *fresh = malloc(sizeof *fresh);
        if (!fresh) return luaL_error(L, "out of memory");
        *fresh = (counter){allocate, context, 0};
        lua_setallocf(L, count, fresh);
        context = fresh;
    }
    lua_pushinteger(L, ((counter *)context)->bytes);
    return 1;
}

int luaopen_probe(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"newObject", new_object}, {"allocatedBytes", allocated_bytes}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
