/* A host that counts every byte, can refuse any allocation, and looks inside worlds. It runs the
   scripts in spec/strict, or those that are named as arguments, and gives them the module `host`.
 */
#include "../../src/binding/world.h"
#include "host.h"
#include "validate.h"

typedef struct heap {
    lua_Alloc resize;
    void *context;
    long long bytes, peak;
    /* Growths are numbered from 1, and those from `first_refused` to `last_refused` fail. */
    long long growths, first_refused, last_refused;
} heap;

static void *resize(void *context, void *block, size_t old_size, size_t new_size) {
    heap *h = context;
    long long change = (long long)new_size - (long long)(block ? old_size : 0);
    if (change > 0 && ++h->growths >= h->first_refused && h->growths <= h->last_refused)
        return NULL;
    void *resized = h->resize(h->context, block, old_size, new_size);
    if (resized || new_size == 0) h->bytes += change;
    if (h->bytes > h->peak) h->peak = h->bytes;
    return resized;
}

static heap *heap_of(lua_State *L) {
    void *context = NULL;
    lua_getallocf(L, &context);
    return context;
}

/* host.bytes() gives the bytes in use, and the most since it was last called. */
static int bytes(lua_State *L) {
    heap *h = heap_of(L);
    sc_push_whole(L, h->bytes);
    sc_push_whole(L, h->peak);
    h->peak = h->bytes;
    return 2;
}

/* host.validate(world) raises if a rule is broken. */
static int validate(lua_State *L) {
    const sc_lua_world *world = sc_to_object(L, 1, SC_TYPE_WORLD);
    const char *broken = world ? sc_validate_world(&world->core) : "it is a world";
    return broken ? luaL_error(L, "a rule is broken: %s", broken) : 0;
}

/* host.starve(first, count, fn, ...) calls fn, and refuses `count` of its allocations from the
   `first` on. It returns whether one was refused, whether fn succeeded, and else its error. */
static int starve(lua_State *L) {
    heap *h = heap_of(L);
    long long first = h->growths + luaL_checkinteger(L, 1);
    h->last_refused = first + luaL_checkinteger(L, 2) - 1;
    h->first_refused = first;
    int status = lua_pcall(L, lua_gettop(L) - 3, 1, 0);
    h->last_refused = 0;
    lua_pushboolean(L, h->growths >= first);
    lua_pushboolean(L, status == 0);
    lua_pushvalue(L, -3);
    /* Before 5.4, C code has no way to raise an error with this status. */
    CHECK(LUA_VERSION_NUM < 504 || status == 0 || status == LUA_ERRMEM, "%s", lua_tostring(L, -1));
    return 3;
}

static bool run_in_new_state(const char *path, const char *argument);

/* host.isolate(path, argument) runs a script in a state of its own, and says whether it returned a
   true value. */
static int isolate(lua_State *L) {
    return sc_push_boolean(L, run_in_new_state(luaL_checkstring(L, 1), luaL_checkstring(L, 2)));
}

static void open_modules(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"bytes", bytes},     {"validate", validate}, {"starve", starve},
        {"isolate", isolate}, {NULL, NULL},
    };
    lua_pushcfunction(L, sdlcollide_open);
    lua_newtable(L);
    sc_add_functions(L, functions);
    run(L,
        "local open, host = ...\n"
        "open()\n"
        "package.loaded.host, package.path = host, './?.lua;lua/?.lua'\n"
        "if jit then jit.off() end",
        2, 0);
}

static bool run_in_new_state(const char *path, const char *argument) {
    lua_State *L = new_state();
    heap h = {.bytes = 1024LL * lua_gc(L, LUA_GCCOUNT, 0) + lua_gc(L, LUA_GCCOUNTB, 0)};
    h.resize = lua_getallocf(L, &h.context);
    lua_setallocf(L, resize, &h);
    open_modules(L);
    CHECK(luaL_loadfile(L, path) == 0, "%s", lua_tostring(L, -1));
    lua_pushstring(L, argument);
    CHECK(lua_pcall(L, 1, 1, 0) == 0, "%s %s: %s", path, argument, lua_tostring(L, -1));
    bool result = lua_toboolean(L, -1);
    lua_close(L);
    CHECK(h.bytes == 0, "%s %s leaked %lld bytes", path, argument, h.bytes);
    return result;
}

int main(int argc, char **argv) {
    static const char *const scripts[] = {"spec/strict/allocations.lua",
                                          "spec/strict/finalizers.lua", "spec/strict/churn.lua",
                                          "spec/strict/states.lua"};
    for (int i = 1; i < argc; i++) run_in_new_state(argv[i], "");
    for (int i = 0; argc == 1 && i < COUNT_OF(scripts); i++) run_in_new_state(scripts[i], "");
    return 0;
}
