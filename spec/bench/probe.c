/* The Lua module `probe`: counts the bytes that a state allocates. For Lua 5.4. */
#include <lauxlib.h>
#include <stdlib.h>

typedef struct counter {
    lua_Alloc allocate;
    void *context;
    lua_Integer bytes;
} counter;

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
    static const luaL_Reg functions[] = {{"allocatedBytes", allocated_bytes}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
