/* Stepping a world, and calling its entities' hooks. */
#include "../motion/advance.h"
#include "../world/events.h"
#include "nesting.h"
#include "world.h"

/* Made once: in Lua 5.1 pushing a C function leaves garbage. direct.lua replaces the caller. */
#define CALLER_KEY "sdlcollide.callHooks"
#define TRACER_KEY "sdlcollide.traceback"

static bool has_metafield(lua_State *L, int index, const char *name) {
    if (!luaL_getmetafield(L, index, name)) return false;
    lua_pop(L, 1);
    return true;
}

/* Takes the world. Its upvalues are the hooks' names, in the order of sc_hook. No slot is vacated
   while it runs, whatever the hooks and their look-ups do. */
static int call_hooks(lua_State *L) {
    enum { WORLD = 1, BODIES, ENTITIES, ENTITY, HOOK };
    sc_lua_world *world = sc_to_object(L, WORLD, SC_TYPE_WORLD);
    if (!world) return 0;
    lua_settop(L, WORLD);
    sc_push_link(L, WORLD, SC_BODIES_LINK);
    sc_push_link(L, WORLD, SC_ENTITIES_LINK);
    for (sc_call call; sc_dispatch_next(&world->core, &call); lua_settop(L, ENTITIES)) {
        int name = lua_upvalueindex((int)call.hook + 1);
        if (sc_raw_get_at(L, ENTITIES, (int)call.slot + 1) != LUA_TTABLE &&
            !has_metafield(L, ENTITY, "__index"))
            continue;
        lua_pushvalue(L, name);
        int type = sc_get_table(L, ENTITY);
        if (type == LUA_TNIL || (type == LUA_TBOOLEAN && !lua_toboolean(L, HOOK))) continue;
        if (type != LUA_TFUNCTION && !has_metafield(L, HOOK, "__call"))
            return luaL_error(L, "an entity's %s must be a function, got %s", lua_tostring(L, name),
                              luaL_typename(L, HOOK));
        lua_pushvalue(L, ENTITY);
        lua_rawgeti(L, ENTITIES, (int)call.other + 1);
        lua_rawgeti(L, BODIES, (int)call.slot + 1);
        lua_rawgeti(L, BODIES, (int)call.other + 1);
        lua_call(L, 4, 0);
    }
    return 0;
}

/* An error that blames a hook's caller names no line when that is call_hooks. So when it is
   direct.lua, this takes the line off the message on top of the stack. */
static void drop_callers_line(lua_State *L) {
    lua_Debug caller;
    lua_getfield(L, LUA_REGISTRYINDEX, CALLER_KEY);
    if (!lua_getinfo(L, ">S", &caller) || *caller.what != 'L') return;
    size_t length = 0, place = strlen(caller.short_src);
    const char *message = lua_tolstring(L, -1, &length);
    if (strncmp(message, caller.short_src, place) != 0 || message[place++] != ':') return;
    place += strspn(message + place, "0123456789");
    if (strncmp(message + place, ": ", 2) == 0)
        lua_pushlstring(L, message + place + 2, length - place - 2);
}

static int trace(lua_State *L) {
    lua_settop(L, 1);
    if (lua_type(L, 1) != LUA_TSTRING) return 1;
    drop_callers_line(L);
    sc_add_traceback(L);
    return 1;
}

void sc_prepare_hooks(lua_State *L) {
    lua_pushliteral(L, "BeginCollision");
    lua_pushliteral(L, "HandleCollision");
    lua_pushliteral(L, "EndCollision");
    lua_pushcclosure(L, call_hooks, 3);
    lua_setfield(L, LUA_REGISTRYINDEX, CALLER_KEY);
    lua_pushcfunction(L, trace);
    lua_setfield(L, LUA_REGISTRYINDEX, TRACER_KEY);
}

void sc_push_tracer(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, TRACER_KEY);
}

static sc_world *check_idle_world(lua_State *L) {
    sc_world *world = &sc_check_changeable_world(L)->core;
    if (world->dispatch.is_under_way) sc_call_error(L, "a hook cannot call it on its own world");
    return world;
}

/* Advances first, given a dt. */
static int run_hooks(lua_State *L, const double *dt) {
    enum { WORLD = 1, TRACER };
    sc_check_nesting(L);
    lua_settop(L, WORLD);
    sc_push_tracer(L);
    lua_getfield(L, LUA_REGISTRYINDEX, CALLER_KEY);
    lua_pushvalue(L, WORLD);
    sc_world *world = check_idle_world(L);
    size_t pair_count = 0;
    sc_check_status(L, dt ? sc_step_begin(world, *dt, &pair_count)
                          : sc_dispatch_begin(world, false, &pair_count));
    bool failed = lua_pcall(L, 1, 0, TRACER) != 0;
    sc_dispatch_end(world);
    sc_tidy_world(L, WORLD);
    if (failed) return lua_error(L);
    lua_pushinteger(L, (lua_Integer)pair_count);
    return 1;
}

static int world_test_collisions(lua_State *L) {
    return run_hooks(L, NULL);
}

static int world_advance(lua_State *L) {
    sc_world *world = check_idle_world(L);
    sc_check_status(L, sc_world_advance(world, sc_check_size(L, 2, "dt")));
    return 0;
}

static int world_step(lua_State *L) {
    check_idle_world(L);
    double dt = sc_check_size(L, 2, "dt");
    return run_hooks(L, &dt);
}

const luaL_Reg sc_stepping_methods[] = {
    {"testCollisions", world_test_collisions},
    {"advance", world_advance},
    {"step", world_step},
    {NULL, NULL},
};
