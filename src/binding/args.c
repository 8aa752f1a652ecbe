#include "args.h"
#include "nesting.h"
#include <stdarg.h>
#include <string.h>

static const char *function_name(lua_State *L) {
    const char *name = lua_tostring(L, lua_upvalueindex(1));
    return name ? name : "?";
}

static _Noreturn void raise_top(lua_State *L) {
    for (;;) lua_error(L); /* it never returns, but is not declared so */
}

/* Raises the message on top of the stack, from the caller's line. */
static _Noreturn void raise_from_caller(lua_State *L) {
    luaL_where(L, 1);
    lua_insert(L, -2);
    lua_concat(L, 2);
    raise_top(L);
}

void sc_arg_error(lua_State *L, int index, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *cause = lua_pushvfstring(L, format, values);
    va_end(values);
    int position = index - lua_toboolean(L, lua_upvalueindex(2));
    if (index < 0)
        lua_pushfstring(L, "bad argument to '%s' (%s)", function_name(L), cause);
    else if (position == 0)
        lua_pushfstring(L, "calling '%s' on bad self (%s)", function_name(L), cause);
    else
        lua_pushfstring(L, "bad argument #%d to '%s' (%s)", position, function_name(L), cause);
    raise_from_caller(L);
}

void sc_call_error(lua_State *L, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *cause = lua_pushvfstring(L, format, values);
    va_end(values);
    lua_pushfstring(L, "bad call to '%s' (%s)", function_name(L), cause);
    raise_from_caller(L);
}

void sc_type_error(lua_State *L, int index, const char *name, const char *expected) {
    /* A wrapper in Lua cannot tell a missing argument from nil, and its errors are the same. */
    const char *actual = lua_isnone(L, index) ? "nil" : luaL_typename(L, index);
    if (luaL_getmetafield(L, index, "__name") && lua_type(L, -1) == LUA_TSTRING)
        actual = lua_tostring(L, -1);
    sc_arg_error(L, index, "%s must be %s, got %s", name, expected, actual);
}

/* Spells whole numbers without a fraction, as older Luas do. */
static const char *push_spelled(lua_State *L, double value) {
    if (fabs(value) < 1e14 && value == (double)(int64_t)value)
        sc_push_whole(L, (long long)value);
    else
        lua_pushnumber(L, value);
    return lua_tostring(L, -1);
}

void sc_number_error(lua_State *L, int index, const char *name, double low, double high) {
    double value = lua_tonumber(L, index);
    if (isnan(value)) sc_arg_error(L, index, "%s must be a number, got NaN", name);
    if (isinf(value)) sc_arg_error(L, index, "%s must be finite, got infinity", name);
    const char *got = push_spelled(L, value);
    if (value < 0 && low == 0) sc_arg_error(L, index, "%s must not be negative, got %s", name, got);
    const char *from = push_spelled(L, low);
    const char *to = push_spelled(L, high);
    sc_arg_error(L, index, "%s is out of range: the limit is %s to %s, got %s", name, from, to,
                 got);
}

void sc_status_error(lua_State *L, sc_status status) {
    if (status == SC_TOO_MANY_BODIES)
        sc_call_error(L, "past the limit of %d bodies in a world", SC_MAX_BODIES);
    if (status == SC_TOO_MANY_PAIRS)
        sc_call_error(L, "past the limit of %d pairs in one call", SC_MAX_PAIRS);
    if (status == SC_TOO_MANY_PUSHED)
        sc_call_error(L, "past the limit of %d bodies pushed in one call", SC_MAX_CHAIN);
    if (status == SC_TOO_MANY_SEEN)
        sc_call_error(L, "past the limit of %d pieces read for one view", SC_MAX_PIECES_SEEN);
    if (status == SC_OUT_OF_RANGE)
        sc_call_error(L, "the result is past the coordinate limit of %d", (int)SC_MAX_COORDINATE);
    /* Lua's own words: from 5.4 on, lua_error knows them and raises a memory error. */
    lua_pushliteral(L, "not enough memory");
    raise_top(L);
}

const char *sc_blame_item(lua_State *L, int index, const char *format, ...) {
    lua_replace(L, index);
    va_list values;
    va_start(values, format);
    const char *name = lua_pushvfstring(L, format, values);
    va_end(values);
    return name;
}

int64_t sc_check_whole(lua_State *L, int index, const char *name, int64_t low, int64_t high) {
    double value = sc_check_between(L, index, name, (double)low, (double)high);
    if (value != (double)(int64_t)value)
        sc_arg_error(L, index, "%s must be a whole number, got %f", name, value);
    return (int64_t)value;
}

bool sc_check_boolean(lua_State *L, int index, const char *name) {
    if (!lua_isboolean(L, index)) sc_type_error(L, index, name, "a boolean");
    return lua_toboolean(L, index);
}

const char *sc_check_string(lua_State *L, int index, const char *name, size_t *length) {
    if (lua_type(L, index) != LUA_TSTRING) sc_type_error(L, index, name, "a string");
    return lua_tolstring(L, index, length);
}

void sc_check_table(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index)) sc_type_error(L, index, name, "a table");
}

static int find_string(lua_State *L, int index, const char *const *choices) {
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], text) == 0 && strlen(text) == length) return i;
    return -1;
}

static const char *push_joined(lua_State *L, const char *const *choices) {
    lua_pushstring(L, choices[0]);
    for (int i = 1; choices[i]; i++) {
        lua_pushfstring(L, ", %s", choices[i]);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

int sc_check_choice(lua_State *L, int index, const char *name, const char *const *choices) {
    const char *text = sc_check_string(L, index, name, NULL);
    int choice = find_string(L, index, choices);
    if (choice < 0)
        sc_arg_error(L, index, "unknown %s '%s'; use one of %s", name, text,
                     push_joined(L, choices));
    return choice;
}

bool sc_check_options(lua_State *L, int index, const char *const *known) {
    if (lua_isnoneornil(L, index)) return false;
    sc_check_table(L, index, "options");
    if (lua_getmetatable(L, index)) {
        lua_pop(L, 1);
        sc_check_nesting(L);
    }
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            sc_arg_error(L, index, "unknown option: a key is a %s", luaL_typename(L, -2));
        if (find_string(L, -2, known) >= 0) continue;
        const char *key = lua_tostring(L, -2);
        sc_arg_error(L, index, "unknown option '%s'; the options are %s", key,
                     push_joined(L, known));
    }
    return true;
}

bool sc_push_option(lua_State *L, int options, const char *name) {
    lua_getfield(L, options, name);
    if (!lua_isnil(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}
