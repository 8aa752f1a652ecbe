/* Reading arguments and options. Every error names the function, the argument and the cause.

   A positive `index` is an argument. A negative one is a value taken from a table, such as an
   option; the error then quotes `name` alone. Only functions that were registered through
   object.h may call these. */
#ifndef SC_ARGS_H
#define SC_ARGS_H

#include "../geometry/vec.h"
#include "object.h"

/* Formats are lua_pushfstring's. */
_Noreturn void sc_arg_error(lua_State *L, int index, const char *format, ...);
_Noreturn void sc_type_error(lua_State *L, int index, const char *name, const char *expected);
/* For a call that is wrong as a whole. */
_Noreturn void sc_call_error(lua_State *L, const char *format, ...);
_Noreturn void sc_number_error(lua_State *L, int index, const char *name, double low, double high);
_Noreturn void sc_status_error(lua_State *L, sc_status status);

static inline void sc_check_status(lua_State *L, sc_status status) {
    if (status != SC_OK) sc_status_error(L, status);
}

static inline void *sc_check_object(lua_State *L, int index, sc_type type, const char *name,
                                    const char *expected) {
    void *object = sc_to_object(L, index, type);
    if (!object) sc_type_error(L, index, name, expected);
    return object;
}

/* Refuses NaN, and strings that look like numbers. */
static inline double sc_check_between(lua_State *L, int index, const char *name, double low,
                                      double high) {
    if (lua_type(L, index) != LUA_TNUMBER) sc_type_error(L, index, name, "a number");
    double value = lua_tonumber(L, index);
    if (!(value >= low && value <= high)) sc_number_error(L, index, name, low, high);
    return value;
}

static inline double sc_check_coordinate(lua_State *L, int index, const char *name) {
    return sc_check_between(L, index, name, -SC_MAX_COORDINATE, SC_MAX_COORDINATE);
}

static inline double sc_check_size(lua_State *L, int index, const char *name) {
    return sc_check_between(L, index, name, 0, SC_MAX_COORDINATE);
}

static inline double sc_opt_coordinate(lua_State *L, int index, const char *name, double absent) {
    return lua_isnoneornil(L, index) ? absent : sc_check_coordinate(L, index, name);
}

/* Two arguments in a row. */
static inline sc_vec sc_check_vec(lua_State *L, int index, const char *x_name, const char *y_name) {
    double x = sc_check_coordinate(L, index, x_name);
    return sc_v(x, sc_check_coordinate(L, index + 1, y_name));
}

/* A coordinate, rounded down to its pixel. */
static inline int sc_check_pixel(lua_State *L, int index, const char *name) {
    return (int)sc_floor(sc_check_coordinate(L, index, name));
}

/* For an item of the list at `index` that is about to be refused: moves it from the top of the
   stack into the list's place, so that the error gives that position, and returns its name. */
const char *sc_blame_item(lua_State *L, int index, const char *format, ...);

/* Takes 2.0 and refuses 1.5, on every Lua. */
int64_t sc_check_whole(lua_State *L, int index, const char *name, int64_t low, int64_t high);
bool sc_check_boolean(lua_State *L, int index, const char *name);
const char *sc_check_string(lua_State *L, int index, const char *name, size_t *length);
void sc_check_table(lua_State *L, int index, const char *name);
/* The position of the string in `choices`, which ends with NULL. */
int sc_check_choice(lua_State *L, int index, const char *name, const char *const *choices);

/* False when the argument is absent. Raises unless it is a table whose keys are all in `known`,
   which ends with NULL. */
bool sc_check_options(lua_State *L, int index, const char *const *known);
/* Pushes an option and returns true, or pushes nothing when it is nil. This may run a
   metamethod: read all options before taking pointers to anything that a script can change. */
bool sc_push_option(lua_State *L, int options, const char *name);

/* Adding zero turns -0 into 0, which prints the same on every Lua. */
static inline void sc_push_number(lua_State *L, double value) {
    lua_pushnumber(L, value + 0.0);
}

static inline int sc_push_vec(lua_State *L, sc_vec v) {
    sc_push_number(L, v.x);
    sc_push_number(L, v.y);
    return 2;
}

static inline int sc_push_boolean(lua_State *L, bool value) {
    lua_pushboolean(L, value);
    return 1;
}

static inline int sc_push_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

#endif
