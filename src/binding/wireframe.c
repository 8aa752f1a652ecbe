/* What lua/sdlcollide/debug.lua needs from C. It is no public interface. */
#include "../geometry/wireframe.h"
#include "module.h"
#include "world.h"
#include <limits.h>

enum { LIST = 1, SUBJECT, LEFT, TOP, WIDTH, HEIGHT, SCALE, ONE_WAY };
enum { TICK_SPACING = 6, TICK_LENGTH = 4 }; /* pixels */

typedef struct listing {
    sc_wireframe outline;
    lua_State *L;
    double scale;
    int count;
} listing;

/* Raw table access runs no script, so the shape cannot change under the trace. */
static void list_line(sc_wireframe *outline, sc_vec from, sc_vec to) {
    listing *self = (listing *)outline;
    if (self->count > INT_MAX - 4) sc_status_error(self->L, SC_NO_MEMORY);
    from = sc_sub(from, outline->view.min);
    to = sc_sub(to, outline->view.min);
    const double numbers[] = {from.x, from.y, to.x, to.y};
    for (int i = 0; i < 4; i++) {
        sc_push_number(self->L, numbers[i] * self->scale);
        lua_rawseti(self->L, LIST, ++self->count);
    }
}

/* Ticks stand on a grid across the side, so that curves and pixel slopes get them evenly. */
static void list_ticks(sc_wireframe *outline, sc_vec from, sc_vec to) {
    double scale = ((listing *)outline)->scale, spacing = TICK_SPACING / scale;
    sc_vec side = sc_side_normal(outline->side), across = sc_neg(sc_outward(side));
    double start = sc_dot(from, across) / spacing - 0.5, end = sc_dot(to, across) / spacing - 0.5;
    /* A line that faces away from the side runs backward, and gets none. */
    for (int64_t tick = sc_ceil(start); (double)tick < end; tick++) {
        sc_vec foot = sc_between(from, to, ((double)tick - start) / (end - start));
        list_line(outline, foot, sc_along(foot, side, TICK_LENGTH / scale));
    }
}

/* Takes list, body or shape, left, top, width, height, scale. The view's corner is in the shape's
   frame, and its size in pixels. `shape` gets a copy, whose tiles may be hidden. */
static listing check_listing(lua_State *L, sc_shape *shape) {
    sc_check_table(L, LIST, "list");
    const sc_lua_body *body = sc_to_object(L, SUBJECT, SC_TYPE_BODY);
    *shape = *(body ? sc_body_shape(&body->core) : sc_check_shape(L, SUBJECT, "shape"));
    const double reach = 2 * SC_MAX_COORDINATE;
    double left = sc_check_between(L, LEFT, "left", -reach, reach);
    sc_vec corner = sc_v(left, sc_check_between(L, TOP, "top", -reach, reach));
    sc_vec size = sc_check_vec(L, WIDTH, "width", "height");
    double scale = sc_check_between(L, SCALE, "scale", 1e-4, 1e4);
    sc_box view = {corner, sc_add(corner, sc_v(size.x / scale, size.y / scale))};
    sc_wireframe outline = {.shape = shape,
                            .view = view,
                            .tolerance = 0.05 / scale,
                            .line = list_line,
                            .one_way = body ? body->core.settings.one_way : SC_ALL_SIDES};
    return (listing){.outline = outline, .L = L, .scale = scale};
}

/* Puts x1, y1, x2, y2 of each line into the list, in pixels, and returns how many numbers that is.
   By the last argument, a tile map gives its one-way tiles or the others. */
static int trace(lua_State *L) {
    sc_shape shape;
    listing self = check_listing(L, &shape);
    bool one_way = sc_check_boolean(L, ONE_WAY, "oneWay");
    if (shape.kind == SC_TILE_MAP) shape.hidden_tiles = one_way ? SC_HIDE_TWO_WAY : SC_HIDE_ONE_WAY;
    if (!one_way || shape.has_one_way_tiles) sc_wireframe_trace(&self.outline);
    lua_pushinteger(L, self.count);
    return 1;
}

/* Likewise, for ticks on the one-way faces that point to the side from which those block. */
static int trace_sides(lua_State *L) {
    sc_shape shape;
    listing self = check_listing(L, &shape);
    self.outline.line = list_ticks;
    if (shape.kind == SC_TILE_MAP && !self.outline.one_way) shape.hidden_tiles = SC_HIDE_TWO_WAY;
    if (self.outline.one_way || shape.has_one_way_tiles) sc_wireframe_trace(&self.outline);
    lua_pushinteger(L, self.count);
    return 1;
}

/* Whether a body that is against another is the one whose contact is shown, so that each pair
   is shown once: the only one that is against, else the one not static, else the younger. */
static int shows_contact(lua_State *L) {
    const sc_body *body = sc_check_body(L, 1, "body"), *other = sc_check_body(L, 2, "otherBody");
    bool leads = body->settings.is_static != other->settings.is_static
                     ? other->settings.is_static
                     : body->serial > other->serial;
    return sc_push_boolean(L, sc_pair_is_wanted(body, other) &&
                                  (leads || !sc_is_against(other, body)));
}

/* "world", "shape", "surface" or "window"; nil for anything else. */
static int type_of(lua_State *L) {
    static const struct {
        sc_type type;
        const char *name;
    } types[] = {{SC_TYPE_WORLD, "world"},
                 {SC_TYPE_SHAPE, "shape"},
                 {SC_TYPE_SURFACE, "surface"},
                 {SC_TYPE_WINDOW, "window"}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (!sc_to_object(L, 1, types[i].type)) continue;
        lua_pushstring(L, types[i].name);
        return 1;
    }
    return sc_push_nil(L);
}

void sc_open_wireframe(lua_State *L) {
    static const luaL_Reg functions[] = {{"trace", trace},
                                         {"traceSides", trace_sides},
                                         {"showsContact", shows_contact},
                                         {"typeOf", type_of},
                                         {NULL, NULL}};
    lua_getfield(L, LUA_REGISTRYINDEX, "_LOADED"); /* package.loaded, if the host has it */
    if (lua_istable(L, -1)) {
        lua_newtable(L);
        sc_add_functions(L, functions);
        lua_setfield(L, -2, "sdlcollide.core.outline");
    }
    lua_pop(L, 1);
}
