/* Making, reading and editing surfaces. */
#include "surface.h"
#include "module.h"
#include "nesting.h"
#include "terrain.h"

#define CLASS_NAME "sdlcollide.Surface"

static uint8_t check_channel(lua_State *L, int index, const char *name) {
    return (uint8_t)sc_check_whole(L, index, name, 0, 255);
}

/* r, g, b [, a] in a row. */
static void check_color(lua_State *L, int index, uint8_t color[SC_PIXEL_BYTES]) {
    color[0] = check_channel(L, index, "r");
    color[1] = check_channel(L, index + 1, "g");
    color[2] = check_channel(L, index + 2, "b");
    color[3] = lua_isnoneornil(L, index + 3) ? 255 : check_channel(L, index + 3, "a");
}

/* Three values in a row. */
static uint32_t check_key(lua_State *L, int index, const char *const names[3]) {
    uint32_t key = 0;
    for (int i = 0; i < 3; i++) key |= (uint32_t)check_channel(L, index + i, names[i]) << (8 * i);
    return key;
}

sc_surface_options sc_check_surface_options(lua_State *L, int index) {
    static const char *const known[] = {"colorKey", "alphaThreshold", "maxPixels", NULL};
    static const char *const key_names[] = {"colorKey[1]", "colorKey[2]", "colorKey[3]"};
    sc_surface_options options = {sc_default_solidity(), SC_MAX_SURFACE_PIXELS};
    if (!sc_check_options(L, index, known)) return options;
    int top = lua_gettop(L);
    if (sc_push_option(L, index, "colorKey")) {
        sc_check_nesting(L);
        sc_check_table(L, -1, "colorKey");
        for (int i = 1; i <= 3; i++) {
            lua_pushinteger(L, i);
            lua_gettable(L, top + 1);
        }
        options.rule.key = check_key(L, -3, key_names);
    }
    if (sc_push_option(L, index, "alphaThreshold"))
        options.rule.alpha_threshold = check_channel(L, -1, "alphaThreshold");
    if (sc_push_option(L, index, "maxPixels"))
        options.max_pixels = sc_check_whole(L, -1, "maxPixels", 1, SC_MAX_MASK_PIXELS);
    lua_settop(L, top);
    return options;
}

static void check_pixel_limit(lua_State *L, int width, int height, int64_t max_pixels) {
    if ((int64_t)width * height > max_pixels)
        sc_call_error(L, "%d x %d is past the limit of %d pixels in a surface", width, height,
                      (int)max_pixels);
}

sc_surface *sc_push_surface(lua_State *L, int width, int height, int64_t max_pixels) {
    check_pixel_limit(L, width, height, max_pixels);
    uint64_t size = sizeof(sc_surface_object) + sc_surface_storage_size(width, height);
    if (size > SIZE_MAX / 2) sc_status_error(L, SC_NO_MEMORY);
    sc_surface_object *object =
        sc_new_object(L, SC_TYPE_SURFACE, CLASS_NAME, (size_t)size, sizeof *object, 0);
    sc_surface_init(&object->surface, width, height, object->storage, sc_state_kernels(L));
    return &object->surface;
}

void sc_push_mask_surface(lua_State *L, const sc_mask *mask) {
    sc_surface *surface = sc_push_surface(L, mask->width, mask->height, SC_MAX_SURFACE_PIXELS);
    sc_surface_copy_mask(surface, mask);
    sc_surface_apply_rule(surface, surface->rule);
}

static int check_up_to(lua_State *L, int index, const char *name, int most) {
    return (int)sc_check_whole(L, index, name, 0, most);
}

static int new_surface(lua_State *L) {
    int width = check_up_to(L, 1, "w", (int)SC_MAX_COORDINATE);
    int height = check_up_to(L, 2, "h", (int)SC_MAX_COORDINATE);
    check_pixel_limit(L, width, height, SC_MAX_SURFACE_PIXELS);
    const char *rgba = NULL;
    if (!lua_isnoneornil(L, 3)) {
        size_t length = 0;
        int wanted = width * height * SC_PIXEL_BYTES;
        rgba = sc_check_string(L, 3, "rgba", &length);
        if (length != (size_t)wanted) {
            sc_push_whole(L, (long long)length);
            sc_arg_error(L, 3, "rgba must be 4 * w * h = %d bytes, got %s", wanted,
                         lua_tostring(L, -1));
        }
    }
    sc_surface *surface = sc_push_surface(L, width, height, SC_MAX_SURFACE_PIXELS);
    if (rgba) {
        sc_surface_copy_rgba(surface, rgba);
        sc_surface_apply_rule(surface, surface->rule);
    }
    return 1;
}

static int get_size(lua_State *L) {
    const sc_surface *surface = sc_check_surface(L, 1, "self");
    lua_pushinteger(L, surface->mask.width);
    lua_pushinteger(L, surface->mask.height);
    return 2;
}

static int check_inside(lua_State *L, int index, const char *name, int size) {
    int at = sc_check_pixel(L, index, name);
    if (at < 0 || at >= size)
        sc_arg_error(L, index,
                     "%s is outside the surface: it must be 0 or more and under %d, got %d", name,
                     size, at);
    return at;
}

static int get_pixel(lua_State *L) {
    const sc_surface *surface = sc_check_surface(L, 1, "self");
    int x = check_inside(L, 2, "x", surface->mask.width);
    int y = check_inside(L, 3, "y", surface->mask.height);
    const uint8_t *pixel = sc_surface_pixel(surface, x, y);
    for (int i = 0; i < SC_PIXEL_BYTES; i++) lua_pushinteger(L, pixel[i]);
    return SC_PIXEL_BYTES;
}

static int set_pixel(lua_State *L) {
    sc_surface *surface = sc_check_surface(L, 1, "self");
    int x = check_inside(L, 2, "x", surface->mask.width);
    int y = check_inside(L, 3, "y", surface->mask.height);
    uint8_t color[SC_PIXEL_BYTES];
    check_color(L, 4, color);
    sc_surface_fill(surface, (sc_area){x, y, x + 1, y + 1}, color);
    return 0;
}

static int fill_rect(lua_State *L) {
    sc_surface *surface = sc_check_surface(L, 1, "self");
    int x = sc_check_pixel(L, 2, "x");
    int y = sc_check_pixel(L, 3, "y");
    int width = (int)sc_check_size(L, 4, "w");
    int height = (int)sc_check_size(L, 5, "h");
    uint8_t color[SC_PIXEL_BYTES];
    check_color(L, 6, color);
    sc_surface_fill(surface, (sc_area){x, y, x + width, y + height}, color);
    return 0;
}

/* Whether the `count` arguments after self are all nil or left out. */
static bool are_absent(lua_State *L, int count) {
    for (int i = 0; i < count; i++)
        if (!lua_isnoneornil(L, 2 + i)) return false;
    return true;
}

static int set_color_key(lua_State *L) {
    static const char *const names[] = {"r", "g", "b"};
    sc_surface *surface = sc_check_surface(L, 1, "self");
    sc_solidity rule = surface->rule;
    rule.key = are_absent(L, 3) ? SC_NO_KEY : check_key(L, 2, names);
    sc_surface_apply_rule(surface, rule);
    return 0;
}

static int set_alpha_threshold(lua_State *L) {
    sc_surface *surface = sc_check_surface(L, 1, "self");
    sc_solidity rule = surface->rule;
    rule.alpha_threshold = check_channel(L, 2, "n");
    sc_surface_apply_rule(surface, rule);
    return 0;
}

static int to_mask(lua_State *L) {
    const sc_mask *whole = &sc_check_surface(L, 1, "self")->mask;
    int x = 0, y = 0, width = whole->width, height = whole->height;
    if (!are_absent(L, 4)) {
        x = check_up_to(L, 2, "x", whole->width);
        y = check_up_to(L, 3, "y", whole->height);
        width = check_up_to(L, 4, "w", whole->width - x);
        height = check_up_to(L, 5, "h", whole->height - y);
    }
    sc_mask_copy(sc_push_mask(L, width, height), whole, x, y);
    return 1;
}

static int to_string(lua_State *L) {
    const sc_surface *surface = sc_check_surface(L, 1, "self");
    lua_pushfstring(L, "surface(%d, %d)", surface->mask.width, surface->mask.height);
    return 1;
}

/* A surface holds nothing outside its userdata, but scripts may call this by hand. */
static int finalize(lua_State *L) {
    sc_check_surface(L, 1, "self");
    return 0;
}

void sc_open_surfaces(lua_State *L) {
    static const luaL_Reg functions[] = {{"newSurface", new_surface}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {
        {"__gc", finalize}, {"__tostring", to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"getSize", get_size},
        {"getPixel", get_pixel},
        {"setPixel", set_pixel},
        {"fillRect", fill_rect},
        {"setColorKey", set_color_key},
        {"setAlphaThreshold", set_alpha_threshold},
        {"toMask", to_mask},
        {NULL, NULL},
    };
    sc_define_class(L, CLASS_NAME, metamethods);
    sc_add_methods(L, methods);
    sc_add_methods(L, sc_surface_paint_methods);
    sc_add_methods(L, sc_surface_file_methods);
    sc_add_methods(L, sc_collide_methods);
    lua_pop(L, 1);
    sc_add_functions(L, functions);
    sc_add_functions(L, sc_surface_file_functions);
    sc_add_functions(L, sc_surface_foreign_functions);
    sc_add_functions(L, sc_collide_functions);
}
