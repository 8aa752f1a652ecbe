/* The module's userdata types, and how their functions are registered. */
#ifndef SC_OBJECT_H
#define SC_OBJECT_H

#include "../geometry/kernels.h"
#include "compat.h"

/* Where the registry holds the module's table, once it is open. */
#define SC_MODULE_KEY "sdlcollide.module"

typedef enum sc_type {
    SC_TYPE_SURFACE = 1,
    SC_TYPE_SHAPE,
    SC_TYPE_WORLD,
    SC_TYPE_BODY,
    SC_TYPE_RESULTS,
    SC_TYPE_CELLS,
    SC_TYPE_ADDON,
    SC_TYPE_WINDOW,
    SC_TYPE_IMAGE,
    SC_TYPE_STATE,
    SC_TYPE_CODER
} sc_type;

/* The first member of every userdata. Checking it is five times as fast as comparing metatables.
   It depends on the address, so that no other library's userdata can hold it by chance. */
typedef uint64_t sc_tag;

static inline sc_tag sc_tag_for(const void *object, sc_type type) {
    return ((uint64_t)(uintptr_t)object ^ 0x5d1c0111de5ca1abU) + (uint64_t)type;
}

/* `object` is NULL, or has room for a tag. */
static inline bool sc_has_tag(const void *object, sc_type type) {
    return object && *(const sc_tag *)object == sc_tag_for(object, type);
}

/* The object at `index`, or NULL when it is anything else. */
static inline void *sc_to_object(lua_State *L, int index, sc_type type) {
    sc_tag *object = lua_touserdata(L, index);
    if (!object || lua_rawlen(L, index) < sizeof *object) return NULL;
    return *object == sc_tag_for(object, type) ? object : NULL;
}

/* Pushes a tagged object of `size` bytes, whose first `zeroed` are cleared, with the metatable
   that sc_define_class made under `class_name`. */
void *sc_new_object(lua_State *L, sc_type type, const char *class_name, size_t size, size_t zeroed,
                    int links);

/* Adds functions to the table on top of the stack. Each gets its name as an upvalue, so that an
   error can name it however it was called. Methods count their arguments after self. */
void sc_add_functions(lua_State *L, const luaL_Reg *functions);
void sc_add_methods(lua_State *L, const luaL_Reg *methods);

/* Makes a metatable, and leaves its empty table of methods on the stack. */
void sc_define_class(lua_State *L, const char *class_name, const luaL_Reg *metamethods);

/* The kernels that this Lua state chose when it loaded the module. */
const sc_kernels *sc_state_kernels(lua_State *L);
void sc_set_state_kernels(lua_State *L, const sc_kernels *kernels);

#endif
