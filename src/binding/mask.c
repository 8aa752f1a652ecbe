/* Masks as userdata. `get` and `set` count from the mask's top-left pixel; whatever takes a shape
   or gives a box uses the coordinates of its bounds. */
#include "../geometry/paint.h"
#include "../geometry/tile_map.h"
#include "module.h"
#include "terrain.h"

enum { LARGEST_NORMAL_RADIUS = 1024 };

static sc_shape *check_self(lua_State *L) {
    return sc_check_shape_of_kind(L, 1, "self", SC_MASK);
}

sc_shape *sc_push_mask_over(lua_State *L, sc_area area) {
    int width = area.x1 - area.x0, height = area.y1 - area.y0;
    if ((int64_t)width * height > SC_MAX_MASK_PIXELS)
        sc_call_error(L, "%d x %d is past the limit of %d pixels in a mask", width, height,
                      SC_MAX_MASK_PIXELS);
    sc_shape *shape = sc_push_shape(L, SC_MASK, sc_mask_shape_storage_size(width, height));
    sc_mask_shape_init(shape, area, shape + 1, sc_state_kernels(L));
    return shape;
}

sc_mask *sc_push_mask(lua_State *L, int width, int height) {
    return sc_push_mask_over(L, (sc_area){0, 0, width, height})->mask;
}

static sc_area area_of_bounds(const sc_shape *shape) {
    sc_box box = shape->bounds;
    return (sc_area){(int)box.min.x, (int)box.min.y, (int)box.max.x, (int)box.max.y};
}

sc_area sc_opt_part(lua_State *L, int index, sc_area whole) {
    if (lua_isnoneornil(L, index + 3)) return whole;
    int x = sc_check_pixel(L, index, "x"), y = sc_check_pixel(L, index + 1, "y");
    int width = (int)sc_check_size(L, index + 2, "w");
    return (sc_area){x, y, x + width, y + (int)sc_check_size(L, index + 3, "h")};
}

/* Leaves the row on the stack. */
static const char *check_row(lua_State *L, int row, size_t *length) {
    lua_rawgeti(L, 1, row + 1);
    if (lua_type(L, -1) != LUA_TSTRING)
        sc_type_error(L, 1, sc_blame_item(L, 1, "rows[%d]", row + 1), "a string");
    return lua_tolstring(L, -1, length);
}

static int mask_from_rows(lua_State *L) {
    size_t height = lua_rawlen(L, 1), width = 0, length = 0;
    if (height > 0) check_row(L, 0, &width);
    if (width > (size_t)SC_MAX_COORDINATE || height > (size_t)SC_MAX_COORDINATE)
        sc_arg_error(L, 1, "rows are past the size limit of %d", (int)SC_MAX_COORDINATE);
    sc_mask *mask = sc_push_mask(L, (int)width, (int)height);
    for (int y = 0; y < mask->height; y++, lua_pop(L, 1)) {
        const char *row = check_row(L, y, &length);
        if (length != width)
            sc_arg_error(L, 1, "rows[%d] must be as long as the first row, %d characters", y + 1,
                         (int)width);
        for (int x = 0; x < mask->width; x++)
            if (row[x] != '.' && row[x] != ' ') sc_mask_write_span(mask, y, x, x + 1, true);
    }
    sc_mask_edited(mask, sc_mask_area(mask));
    return 1;
}

static int new_mask(lua_State *L) {
    if (lua_istable(L, 1)) return mask_from_rows(L);
    int width = (int)sc_check_whole(L, 1, "w", 0, (int64_t)SC_MAX_COORDINATE);
    sc_push_mask(L, width, (int)sc_check_whole(L, 2, "h", 0, (int64_t)SC_MAX_COORDINATE));
    return 1;
}

static int mask_get(lua_State *L) {
    const sc_mask *mask = check_self(L)->mask;
    int x = sc_check_pixel(L, 2, "x");
    return sc_push_boolean(L, sc_mask_get(mask, x, sc_check_pixel(L, 3, "y")));
}

static int mask_set(lua_State *L) {
    sc_mask *mask = sc_check_editable(L, SC_MASK)->mask;
    int x = sc_check_pixel(L, 2, "x"), y = sc_check_pixel(L, 3, "y");
    sc_mask_fill_area(mask, (sc_area){x, y, x + 1, y + 1}, sc_check_boolean(L, 4, "solid"));
    return 0;
}

static int mask_get_size(lua_State *L) {
    const sc_mask *mask = check_self(L)->mask;
    lua_pushinteger(L, mask->width);
    lua_pushinteger(L, mask->height);
    return 2;
}

static int mask_count(lua_State *L) {
    sc_push_whole(L, sc_mask_count(check_self(L)->mask));
    return 1;
}

static int mask_invert(lua_State *L) {
    sc_mask_invert(sc_check_editable(L, SC_MASK)->mask);
    return 0;
}

static int mask_clone(lua_State *L) {
    const sc_shape *shape = check_self(L);
    sc_area whole = area_of_bounds(shape), part = sc_opt_part(L, 2, whole);
    if (!sc_in_range(sc_v(part.x1, part.y1))) sc_status_error(L, SC_OUT_OF_RANGE);
    sc_shape *copy = sc_push_mask_over(L, part);
    copy->grain = shape->grain;
    sc_mask_copy(copy->mask, shape->mask, part.x0 - whole.x0, part.y0 - whole.y0);
    return 1;
}

static int mask_to_surface(lua_State *L) {
    sc_push_mask_surface(L, check_self(L)->mask);
    return 1;
}

/* Reads shape [, x, y]. */
static const sc_shape *check_brush(lua_State *L, const sc_shape *mask, sc_vec *at) {
    const sc_shape *brush = sc_check_shape(L, 2, "shape");
    *at =
        lua_isnoneornil(L, 3) && lua_isnoneornil(L, 4) ? sc_v(0, 0) : sc_check_vec(L, 3, "x", "y");
    if (!sc_shape_holds(brush, mask)) return brush;
    /* The brush would change under its own strokes. */
    sc_shape *stencil = sc_push_mask_over(L, area_of_bounds(mask));
    sc_mask_paint(stencil, brush, *at, true);
    *at = sc_v(0, 0);
    return stencil;
}

static int paint(lua_State *L, bool solid) {
    sc_shape *mask = sc_check_editable(L, SC_MASK);
    sc_vec at;
    const sc_shape *brush = check_brush(L, mask, &at);
    sc_push_whole(L, sc_mask_paint(mask, brush, at, solid));
    return 1;
}

static int mask_fill(lua_State *L) {
    return paint(L, true);
}
static int mask_erase(lua_State *L) {
    return paint(L, false);
}

static int mask_intersect(lua_State *L) {
    sc_shape *mask = sc_check_editable(L, SC_MASK);
    sc_vec at;
    const sc_shape *brush = check_brush(L, mask, &at);
    sc_push_whole(L, sc_mask_intersect(mask, brush, at));
    return 1;
}

static int mask_get_centroid(lua_State *L) {
    const sc_shape *shape = check_self(L);
    sc_vec centroid;
    if (!sc_mask_centroid(shape->mask, &centroid)) return sc_push_nil(L);
    return sc_push_vec(L, sc_add(centroid, shape->bounds.min));
}

static int mask_get_solid_bounds(lua_State *L) {
    const sc_shape *shape = check_self(L);
    sc_area area = sc_mask_solid_area(shape->mask);
    lua_pushinteger(L, area.x0 + (int)shape->bounds.min.x);
    lua_pushinteger(L, area.y0 + (int)shape->bounds.min.y);
    lua_pushinteger(L, area.x1 - area.x0);
    lua_pushinteger(L, area.y1 - area.y0);
    return 4;
}

static int mask_normal_at(lua_State *L) {
    const sc_shape *shape = check_self(L);
    sc_vec point = sc_sub(sc_check_vec(L, 2, "x", "y"), shape->bounds.min);
    sc_vec normal;
    double radius =
        lua_isnoneornil(L, 4) ? 4 : sc_check_between(L, 4, "radius", 0, LARGEST_NORMAL_RADIUS);
    return sc_mask_normal(shape->mask, point, radius, &normal) ? sc_push_vec(L, normal)
                                                               : sc_push_nil(L);
}

const luaL_Reg sc_mask_constructors[] = {{"mask", new_mask}, {NULL, NULL}};

const luaL_Reg sc_mask_methods[] = {
    {"get", mask_get},
    {"set", mask_set},
    {"getSize", mask_get_size},
    {"count", mask_count},
    {"invert", mask_invert},
    {"clone", mask_clone},
    {"toSurface", mask_to_surface},
    {"fill", mask_fill},
    {"erase", mask_erase},
    {"intersect", mask_intersect},
    {"islands", sc_mask_islands},
    {"outlines", sc_mask_outlines},
    {"getCentroid", mask_get_centroid},
    {"getSolidBounds", mask_get_solid_bounds},
    {"normalAt", mask_normal_at},
    {NULL, NULL},
};
