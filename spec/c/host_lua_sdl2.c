/* A stand-in for lua-sdl2's Surface: the three methods that toSurface calls, on real SDL. Where
   that binding would read outside the pixels, this one ends the test. */
#include "host.h"

#define CLASS_NAME "Surface"

static SDL_Surface *check_self(lua_State *L) {
    return *(SDL_Surface **)luaL_checkudata(L, 1, CLASS_NAME);
}

static int convert_format(lua_State *L) {
    SDL_Surface *copy = SDL_ConvertSurfaceFormat(check_self(L), (Uint32)luaL_checkinteger(L, 2), 0);
    if (copy) {
        push_lua_sdl2_surface(L, copy);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, SDL_GetError());
    return 2;
}

static int get_size(lua_State *L) {
    const SDL_Surface *surface = check_self(L);
    lua_pushinteger(L, surface->w);
    lua_pushinteger(L, surface->h);
    return 2;
}

static int get_raw_pixel(lua_State *L) {
    const SDL_Surface *surface = check_self(L);
    lua_Integer x = luaL_checkinteger(L, 2), y = luaL_checkinteger(L, 3);
    CHECK(surface->pixels && x >= 0 && y >= 0 && x < surface->w && y < surface->h, "getRawPixel");
    Uint8 bytes = surface->format->BytesPerPixel;
    lua_pushlstring(L, (const char *)surface->pixels + y * surface->pitch + x * bytes, bytes);
    return 1;
}

static int finalize(lua_State *L) {
    SDL_FreeSurface(check_self(L));
    return 0;
}

void push_lua_sdl2_surface(lua_State *L, SDL_Surface *surface) {
    static const luaL_Reg methods[] = {{"convertFormat", convert_format},
                                       {"getSize", get_size},
                                       {"getRawPixel", get_raw_pixel},
                                       {"__gc", finalize}};
    *(SDL_Surface **)lua_newuserdata(L, sizeof(SDL_Surface *)) = surface;
    if (luaL_newmetatable(L, CLASS_NAME)) {
        for (int i = 0; i < COUNT_OF(methods); i++) {
            lua_pushcfunction(L, methods[i].func);
            lua_setfield(L, -2, methods[i].name);
        }
        lua_pushvalue(L, -1);
        lua_setfield(L, -2, "__index");
    }
    lua_setmetatable(L, -2);
}
