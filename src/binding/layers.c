/* A world's layer names. */
#include "world.h"

sc_layer_naming sc_begin_naming(lua_State *L, int world_index) {
    sc_lua_world *world = lua_touserdata(L, world_index);
    sc_push_link(L, world_index, SC_LAYERS_LINK);
    return sc_naming_of(world, lua_gettop(L));
}

/* A call that failed may have left names in the table, with numbers that were never committed. */
static int find_layer(lua_State *L, const sc_layer_naming *naming, int index) {
    lua_pushvalue(L, index);
    lua_rawget(L, naming->table);
    int layer = lua_isnil(L, -1) ? -1 : (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return layer < naming->count ? layer : -1;
}

static void erase_name(lua_State *L, int table, int layer) {
    lua_rawgeti(L, table, layer + 1);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        return;
    }
    lua_pushnil(L);
    lua_rawset(L, table);
    lua_pushnil(L);
    lua_rawseti(L, table, layer + 1);
}

uint8_t sc_name_layer(lua_State *L, sc_layer_naming *naming, int index, const char *name) {
    const char *text = sc_check_string(L, index, name, NULL);
    int value = sc_absolute_index(L, index), layer = find_layer(L, naming, value);
    if (layer >= 0) return (uint8_t)layer;
    if (naming->count == SC_MAX_LAYERS)
        sc_arg_error(L, index, "%s '%s' is past the limit of %d layers in a world", name, text,
                     SC_MAX_LAYERS);
    for (layer = naming->count; layer < SC_MAX_LAYERS; layer++) erase_name(L, naming->table, layer);
    layer = naming->count++;
    lua_pushvalue(L, value);
    lua_rawseti(L, naming->table, layer + 1);
    lua_pushvalue(L, value);
    lua_pushinteger(L, layer);
    lua_rawset(L, naming->table);
    return (uint8_t)layer;
}

static uint64_t layer_bit(lua_State *L, sc_layer_naming *naming, int index, const char *name,
                          bool may_add) {
    int layer = may_add ? sc_name_layer(L, naming, index, name) : find_layer(L, naming, index);
    return layer < 0 ? 0 : (uint64_t)1 << layer;
}

static uint64_t read_layers(lua_State *L, sc_layer_naming *naming, int index, const char *name,
                            bool may_add) {
    if (lua_type(L, index) == LUA_TSTRING) return layer_bit(L, naming, index, name, may_add);
    if (!lua_istable(L, index)) sc_type_error(L, index, name, "a layer name or a list of names");
    int list = sc_absolute_index(L, index);
    size_t length = 0;
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TNUMBER)
            sc_arg_error(L, index, "%s must be a list of layer names, but has a %s key", name,
                         luaL_typename(L, -2));
        length++;
    }
    uint64_t layers = 0;
    for (int place = 1; (size_t)place <= length; place++, lua_pop(L, 1)) {
        lua_rawgeti(L, list, place);
        if (lua_type(L, -1) != LUA_TSTRING)
            sc_arg_error(L, index, "%s[%d] must be a string, got %s", name, place,
                         luaL_typename(L, -1));
        layers |= layer_bit(L, naming, -1, name, may_add);
    }
    return layers;
}

uint64_t sc_name_layers(lua_State *L, sc_layer_naming *naming, int index, const char *name) {
    return read_layers(L, naming, index, name, true);
}

uint64_t sc_find_layers(lua_State *L, int world_index, int index, const char *name) {
    sc_layer_naming naming = sc_begin_naming(L, world_index);
    uint64_t layers = read_layers(L, &naming, index, name, false);
    lua_pop(L, 1);
    return layers;
}

void sc_push_layer_name(lua_State *L, int world_index, int layer) {
    sc_push_link(L, world_index, SC_LAYERS_LINK);
    lua_rawgeti(L, -1, layer + 1);
    lua_replace(L, -2);
}
