#include "surface_love.h"
#include "../image/file.h"
#include "nesting.h"

#define GLUE_KEY "sdlcollide.love"

/* It is held here so that the core needs no Lua file. A game may have turned a module off in
   conf.lua, and a thread starts without love.image, so each is required. */
static const char glue_source[] =
    "local glue = {}\n"
    "function glue.read(path)\n"
    "  local filesystem = require 'love.filesystem'\n"
    "  return filesystem.getInfo(path) and filesystem.read(path)\n"
    "end\n"
    "function glue.unwrap(data)\n"
    "  return data:typeOf('Data') and data:getString()\n"
    "end\n"
    "function glue.decode(bytes)\n"
    "  local file = require('love.filesystem').newFileData(bytes, 'image')\n"
    "  return require('love.image').newImageData(file)\n"
    "end\n"
    "function glue.encode(w, h, rgba)\n"
    "  return require('love.image').newImageData(w, h, 'rgba8', rgba):encode('png'):getString()\n"
    "end\n"
    "return glue";

bool sc_is_in_love(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, "_LOADED");
    bool found = false;
    if (lua_istable(L, -1)) {
        lua_pushliteral(L, "love.filesystem");
        lua_rawget(L, -2);
        found = lua_istable(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return found;
}

/* Calls a function of the glue with the top `count` values, and leaves its result or its error. */
static bool call_glue(lua_State *L, const char *name, int count) {
    sc_check_nesting(L);
    lua_getfield(L, LUA_REGISTRYINDEX, GLUE_KEY);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        if (luaL_loadstring(L, glue_source) != 0) lua_error(L);
        lua_call(L, 0, 1);
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, GLUE_KEY);
    }
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
    lua_insert(L, -count - 1);
    return lua_pcall(L, count, 1, 0) == 0;
}

static bool call_for_string(lua_State *L, const char *name, int count) {
    return call_glue(L, name, count) && lua_type(L, -1) == LUA_TSTRING;
}

static const char *cause_on_top(lua_State *L) {
    return lua_isstring(L, -1) ? lua_tostring(L, -1) : "love.image gave no cause";
}

bool sc_love_read(lua_State *L, const char *path) {
    lua_pushstring(L, path);
    return call_for_string(L, "read", 1);
}

void sc_love_unwrap_data(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA) return;
    lua_pushvalue(L, index);
    if (call_for_string(L, "unwrap", 1))
        lua_replace(L, index);
    else
        lua_pop(L, 1);
}

sc_surface *sc_love_decode(lua_State *L, const sc_image *image, sc_problem *problem) {
    lua_pushlstring(L, (const char *)image->bytes, image->size);
    if (call_glue(L, "decode", 1))
        return sc_push_image_data(L, lua_gettop(L), image->width * image->height);
    sc_image_fail(image, cause_on_top(L), problem);
    return NULL;
}

bool sc_love_save_png(lua_State *L, const sc_surface *surface, const char *path,
                      sc_problem *problem) {
    lua_pushinteger(L, surface->mask.width);
    lua_pushinteger(L, surface->mask.height);
    lua_pushlstring(L, (const char *)surface->pixels, sc_surface_bytes(surface));
    if (!call_for_string(L, "encode", 3)) return sc_fail(problem, "%s", cause_on_top(L));
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)lua_tolstring(L, -1, &size);
    FILE *file = sc_file_open(path, "wb", problem);
    if (!file) return false;
    bool done = sc_file_write(file, bytes, size, problem);
    return sc_file_close(file, problem) && done;
}
