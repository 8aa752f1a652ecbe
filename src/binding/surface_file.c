/* Loading and saving surfaces. Lua allocates only while no file or decoder is open, so that a
   memory error leaks nothing. */
#include "../image/codecs.h"
#include "../image/file.h"
#include "addon.h"
#include "surface_love.h"
#include <string.h>

static const char *check_path(lua_State *L, int index) {
    size_t length = 0;
    const char *path = sc_check_string(L, index, "path", &length);
    if (strlen(path) != length) sc_arg_error(L, index, "path must not contain a zero byte");
    return path;
}

static int push_failure(lua_State *L, const char *subject, const sc_problem *problem) {
    lua_pushnil(L);
    lua_pushfstring(L, "%s: %s", subject, problem->text);
    return 2;
}

/* Leaves the file's bytes on the stack. On the disk its start is read first, so that a large file
   that will be refused costs nothing. */
static bool push_file(lua_State *L, const char *path, int64_t max_pixels, sc_image *image,
                      sc_problem *problem) {
    if (sc_is_in_love(L) && sc_love_read(L, path)) {
        *image = (sc_image){0};
        image->bytes = (const uint8_t *)lua_tolstring(L, -1, &image->size);
        return true;
    }
    uint8_t first_bytes[SC_IMAGE_START_BYTES];
    sc_image start = {.bytes = first_bytes, .size = sizeof first_bytes};
    size_t size = 0;
    if (!sc_file_read_start(path, first_bytes, &start.size, &size, problem) ||
        !sc_image_check_start(start, max_pixels, problem))
        return false;
    uint8_t *bytes = sc_new_userdata(L, size, 0);
    *image = (sc_image){.bytes = bytes, .size = size};
    return sc_file_read_start(path, bytes, &image->size, &size, problem);
}

/* For when the add-on is missing, with the reason on top of the stack. */
static bool can_use_love(lua_State *L, sc_problem *problem) {
    if (sc_is_in_love(L)) return true;
    const char *reason = lua_tostring(L, -1);
    return sc_fail(problem, "PNG and JPEG files need libpng and libjpeg, or LOVE, and %.*s",
                   (int)strcspn(reason, "\n"), reason);
}

static bool push_decoded(lua_State *L, sc_image *image, sc_surface_options options,
                         sc_problem *problem) {
    if (!sc_image_measure(image, options.max_pixels, problem)) return false;
    const sc_codecs *codecs = sc_find_addon(L, SC_IMAGE_ADDON);
    sc_surface *surface = NULL;
    if (codecs || sc_image_codec(image) == SC_NO_CODEC) {
        surface = sc_push_surface(L, (int)image->width, (int)image->height, options.max_pixels);
        if (!sc_image_decode(image, codecs ? codecs->decoders : NULL, surface, problem))
            return false;
    } else if (can_use_love(L, problem)) {
        surface = sc_love_decode(L, image, problem);
    }
    if (surface) sc_surface_apply_rule(surface, options.rule);
    return surface != NULL;
}

static bool write_png(lua_State *L, sc_surface *surface, const char *path, sc_problem *problem) {
    if (sc_surface_bytes(surface) == 0) return sc_fail(problem, "a PNG needs at least one pixel");
    const sc_codecs *codecs = sc_find_addon(L, SC_IMAGE_ADDON);
    if (codecs) return codecs->save_png(surface, path, problem);
    return can_use_love(L, problem) && sc_love_save_png(L, surface, path, problem);
}

static int load_surface(lua_State *L) {
    const char *path = check_path(L, 1);
    sc_surface_options options = sc_check_surface_options(L, 2);
    sc_image image;
    sc_problem problem;
    if (push_file(L, path, options.max_pixels, &image, &problem) &&
        push_decoded(L, &image, options, &problem))
        return 1;
    return push_failure(L, path, &problem);
}

static int decode_surface(lua_State *L) {
    sc_image image = {0};
    if (sc_is_in_love(L)) sc_love_unwrap_data(L, 1);
    image.bytes = (const uint8_t *)sc_check_string(L, 1, "bytes", &image.size);
    sc_problem problem;
    if (push_decoded(L, &image, sc_check_surface_options(L, 2), &problem)) return 1;
    return push_failure(L, "cannot decode the image", &problem);
}

static int save_png(lua_State *L) {
    sc_surface *surface = sc_check_surface(L, 1, "self");
    const char *path = check_path(L, 2);
    sc_problem problem;
    if (write_png(L, surface, path, &problem)) return sc_push_boolean(L, true);
    return push_failure(L, path, &problem);
}

const luaL_Reg sc_surface_file_functions[] = {
    {"loadSurface", load_surface},
    {"decodeSurface", decode_surface},
    {NULL, NULL},
};

const luaL_Reg sc_surface_file_methods[] = {{"savePNG", save_png}, {NULL, NULL}};
