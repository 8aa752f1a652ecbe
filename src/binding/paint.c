/* Keeping a picture in step with its masks: masks by colour, shapes painted in, parts read out. */
#include "../geometry/paint.h"
#include "../geometry/bits.h"
#include "module.h"
#include "surface.h"
#include "terrain.h"
#include <stdlib.h>
#include <string.h>

/* r, g, b in a row. */
static void check_rgb(lua_State *L, int index, uint8_t color[3]) {
    static const char *const names[] = {"r", "g", "b"};
    for (int i = 0; i < 3; i++) color[i] = (uint8_t)sc_check_whole(L, index + i, names[i], 0, 255);
}

/* Of the 64 pixels from `pixels` on, those among `solid` that are near the colour. */
static uint64_t pixels_near_color(const uint8_t *pixels, uint64_t solid, const uint8_t color[3],
                                  int tolerance) {
    uint64_t matches = 0;
    for (; solid; solid &= solid - 1) {
        int bit = sc_bits_lowest(solid);
        const uint8_t *pixel = pixels + (ptrdiff_t)bit * SC_PIXEL_BYTES;
        bool is_near = true;
        for (int i = 0; i < 3; i++) is_near &= abs(pixel[i] - color[i]) <= tolerance;
        matches |= (uint64_t)is_near << bit;
    }
    return matches;
}

static int surface_color_mask(lua_State *L) {
    const sc_surface *surface = sc_check_surface(L, 1, "self");
    uint8_t color[3];
    check_rgb(L, 2, color);
    int tolerance = lua_isnoneornil(L, 5) ? 0 : (int)sc_check_size(L, 5, "tolerance");
    sc_mask *mask = sc_push_mask(L, surface->mask.width, surface->mask.height);
    for (int y = 0; y < mask->height; y++)
        for (int strip = 0; strip < mask->strips; strip++)
            sc_mask_strip(mask, strip)[y] =
                pixels_near_color(sc_surface_pixel(surface, strip * 64, y),
                                  sc_mask_strip(&surface->mask, strip)[y], color, tolerance);
    sc_mask_edited(mask, sc_mask_area(mask));
    return 1;
}

typedef struct surface_stroke {
    sc_surface *surface;
    uint8_t color[SC_PIXEL_BYTES];
} surface_stroke;

static void fill_surface_span(void *context, int y, int from, int to) {
    const surface_stroke *stroke = context;
    sc_surface_fill(stroke->surface, (sc_area){from, y, to, y + 1}, stroke->color);
}

static int surface_fill_shape(lua_State *L) {
    surface_stroke stroke = {.surface = sc_check_surface(L, 1, "self")};
    const sc_shape *brush = sc_check_shape(L, 2, "shape");
    sc_vec at = sc_check_vec(L, 3, "x", "y");
    check_rgb(L, 5, stroke.color);
    stroke.color[3] = lua_isnoneornil(L, 8) ? 255 : (uint8_t)sc_check_whole(L, 8, "a", 0, 255);
    sc_visit_spans(brush, at, sc_mask_area(&stroke.surface->mask), fill_surface_span, &stroke);
    return 0;
}

static int surface_get_pixels(lua_State *L) {
    const sc_surface *surface = sc_check_surface(L, 1, "self");
    const sc_area whole = sc_mask_area(&surface->mask), part = sc_opt_part(L, 2, whole);
    if (memcmp(&part, &whole, sizeof part) == 0) {
        lua_pushlstring(L, (const char *)surface->pixels, sc_surface_bytes(surface));
        return 1;
    }
    int width = part.x1 - part.x0, height = part.y1 - part.y0;
    /* A surface that was allowed past the limit has parts as large as itself. */
    int most = sc_max_int(SC_MAX_SURFACE_PIXELS, whole.x1 * whole.y1);
    if ((int64_t)width * height > most)
        sc_call_error(L, "%d x %d is past the limit of %d pixels in a surface", width, height,
                      most);
    size_t pitch = (size_t)width * SC_PIXEL_BYTES, size = pitch * (size_t)height;
    char *bytes = memset(sc_new_userdata(L, size, 0), 0, size);
    sc_area inside = sc_area_shared(part, whole);
    for (int y = inside.y0; y < inside.y1 && inside.x0 < inside.x1; y++)
        memcpy(bytes + (size_t)(y - part.y0) * pitch +
                   (size_t)(inside.x0 - part.x0) * SC_PIXEL_BYTES,
               sc_surface_pixel(surface, inside.x0, y),
               (size_t)(inside.x1 - inside.x0) * SC_PIXEL_BYTES);
    lua_pushlstring(L, bytes, size);
    return 1;
}

const luaL_Reg sc_surface_paint_methods[] = {
    {"colorMask", surface_color_mask},
    {"fill", surface_fill_shape},
    {"getPixels", surface_get_pixels},
    {NULL, NULL},
};
