/* Copying the images of other libraries, through their public methods alone. A method may raise,
   run finalizers or return anything: each result is checked, and the size is asked for once. */
#include "nesting.h"
#include "surface.h"
#include <string.h>

enum { IMAGE = 1, OPTIONS };

typedef struct dimensions {
    int width, height;
} dimensions;

static bool has_method(lua_State *L, int object, const char *name) {
    int top = lua_gettop(L), type = lua_type(L, object);
    bool found = false;
    if (type == LUA_TTABLE || (type == LUA_TUSERDATA && luaL_getmetafield(L, object, "__index"))) {
        lua_getfield(L, object, name);
        found = lua_isfunction(L, -1);
    }
    lua_settop(L, top);
    return found;
}

/* Pushes the method and its self. */
static void push_method(lua_State *L, int object, const char *name) {
    if (!has_method(L, object, name)) sc_arg_error(L, IMAGE, "image has no method '%s'", name);
    lua_getfield(L, object, name);
    lua_pushvalue(L, object);
}

static const char *push_string_from(lua_State *L, int image, const char *method, size_t *length) {
    push_method(L, image, method);
    lua_call(L, 1, 1);
    if (lua_type(L, -1) != LUA_TSTRING)
        sc_arg_error(L, IMAGE, "%s must give a string, got %s", method, luaL_typename(L, -1));
    return lua_tolstring(L, -1, length);
}

static dimensions dimensions_from(lua_State *L, int object, const char *method) {
    push_method(L, object, method);
    lua_call(L, 1, 2);
    int width = (int)sc_check_whole(L, -2, "the image's width", 0, (int)SC_MAX_COORDINATE);
    int height = (int)sc_check_whole(L, -1, "the image's height", 0, (int)SC_MAX_COORDINATE);
    lua_pop(L, 2);
    return (dimensions){width, height};
}

/* Rounds each channel to the nearest byte, as loading a 16-bit PNG does. */
static void copy_rgba16(sc_surface *surface, const char *channels) {
    for (size_t i = 0, count = sc_surface_bytes(surface); i < count; i++) {
        uint16_t channel = 0;
        memcpy(&channel, channels + i * sizeof channel, sizeof channel);
        surface->pixels[i] = (uint8_t)((channel + 128) / 257);
    }
}

sc_surface *sc_push_image_data(lua_State *L, int image, int64_t max_pixels) {
    push_method(L, image, "typeOf");
    lua_pushliteral(L, "ImageData");
    lua_call(L, 2, 1);
    if (!lua_toboolean(L, -1))
        sc_arg_error(L, IMAGE, "image must be an ImageData, from love.image.newImageData, got %s",
                     push_string_from(L, image, "type", NULL));

    const char *format = push_string_from(L, image, "getFormat", NULL);
    size_t channel_bytes = strcmp(format, "rgba16") == 0 ? 2 : 1;
    if (channel_bytes == 1 && strcmp(format, "rgba8") != 0)
        sc_arg_error(L, IMAGE, "the image's format must be rgba8 or rgba16, got %s", format);

    dimensions size = dimensions_from(L, image, "getDimensions");
    sc_surface *surface = sc_push_surface(L, size.width, size.height, max_pixels);
    size_t length = 0;
    const char *channels = push_string_from(L, image, "getString", &length);
    if (length != sc_surface_bytes(surface) * channel_bytes)
        sc_arg_error(L, IMAGE, "the image's data is not that of %d x %d %s pixels", size.width,
                     size.height, format);
    if (channel_bytes == 1)
        sc_surface_copy_rgba(surface, channels);
    else
        copy_rgba16(surface, channels);
    lua_pop(L, 1);
    return surface;
}

/* SDL_PIXELFORMAT_RGBA32, which is ABGR8888 or RGBA8888 by the order of bytes. */
static lua_Integer sdl2_format_of_rgba_bytes(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one ? 0x16762004 : 0x16462004;
}

/* Converting turns the colour key into alpha 0. getRawPixel checks no bounds, so the size has to
   be that of the converted surface. */
static sc_surface *push_from_lua_sdl2(lua_State *L, int64_t max_pixels) {
    push_method(L, IMAGE, "convertFormat");
    lua_pushinteger(L, sdl2_format_of_rgba_bytes());
    lua_call(L, 2, 2);
    int converted = lua_gettop(L) - 1;
    if (!lua_toboolean(L, converted))
        sc_arg_error(L, IMAGE, "the image cannot be converted: %s",
                     lua_isstring(L, -1) ? lua_tostring(L, -1) : "no cause was given");

    dimensions size = dimensions_from(L, converted, "getSize");
    push_method(L, converted, "getRawPixel");
    int get_raw_pixel = lua_gettop(L) - 1;
    sc_surface *surface = sc_push_surface(L, size.width, size.height, max_pixels);
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            lua_pushvalue(L, get_raw_pixel);
            lua_pushvalue(L, converted);
            lua_pushinteger(L, x);
            lua_pushinteger(L, y);
            lua_call(L, 3, 1);
            if (lua_type(L, -1) != LUA_TSTRING || lua_rawlen(L, -1) != SC_PIXEL_BYTES)
                sc_arg_error(L, IMAGE, "getRawPixel(%d, %d) did not give 4 bytes", x, y);
            memcpy(sc_surface_pixel(surface, x, y), lua_tostring(L, -1), SC_PIXEL_BYTES);
            lua_pop(L, 1);
        }
    }
    return surface;
}

static int to_surface(lua_State *L) {
    sc_check_nesting(L);
    bool is_love = has_method(L, IMAGE, "typeOf");
    if (!is_love && !has_method(L, IMAGE, "convertFormat"))
        sc_type_error(L, IMAGE, "image", "a LOVE ImageData or a lua-sdl2 Surface");
    sc_surface_options options = sc_check_surface_options(L, OPTIONS);
    lua_settop(L, IMAGE);
    sc_surface *surface = is_love ? sc_push_image_data(L, IMAGE, options.max_pixels)
                                  : push_from_lua_sdl2(L, options.max_pixels);
    sc_surface_apply_rule(surface, options.rule);
    return 1;
}

const luaL_Reg sc_surface_foreign_functions[] = {{"toSurface", to_surface}, {NULL, NULL}};
