/* The methods that every shape has. */
#include "shape.h"
#include "../geometry/distance.h"
#include "../geometry/trig.h"
#include "direct.h"
#include "module.h"
#include <stdio.h>

static const char *const kind_names[] = {"rect",    "circle", "ellipse", "capsule", "segment",
                                         "polygon", "chain",  "group",   "mask",    "tileMap"};

static const char *class_of(sc_kind kind) {
    return kind == SC_MASK       ? "sdlcollide.Mask"
           : kind == SC_TILE_MAP ? "sdlcollide.TileMap"
                                 : "sdlcollide.Shape";
}

sc_shape *sc_push_shape(lua_State *L, sc_kind kind, size_t storage_size) {
    sc_lua_shape *object =
        sc_new_object(L, SC_TYPE_SHAPE, class_of(kind), sizeof *object + storage_size,
                      sizeof *object, kind == SC_TILE_MAP ? SC_TILE_SHAPES_LINK : 0);
    return &object->shape;
}

int sc_push_cell(lua_State *L, int col, int row) {
    if (!col) return 0;
    lua_pushinteger(L, col);
    lua_pushinteger(L, row);
    return 2;
}

int sc_push_contact(lua_State *L, const sc_hit *contact) {
    sc_push_vec(L, contact->normal);
    sc_push_number(L, contact->t);
    sc_push_vec(L, contact->point);
    return 5 + sc_push_cell(L, contact->col, contact->row);
}

int sc_push_hit(lua_State *L, const sc_hit *hit) {
    sc_push_number(L, hit->t);
    sc_push_vec(L, hit->normal);
    sc_push_vec(L, hit->point);
    return 5 + sc_push_cell(L, hit->col, hit->row);
}

typedef struct two_shapes {
    const sc_shape *a, *b;
    sc_vec a_at, offset;
} two_shapes;

/* a:method(b), or a:method(ax, ay, b, bx, by). */
static SC_ALWAYS_INLINE two_shapes check_two_shapes(lua_State *L) {
    two_shapes two = {sc_check_shape(L, 1, "self"), NULL, {0, 0}, {0, 0}};
    if (lua_gettop(L) <= 2) {
        two.b = sc_check_shape(L, 2, "b");
        return two;
    }
    two.a_at = sc_check_vec(L, 2, "ax", "ay");
    two.b = sc_check_shape(L, 4, "b");
    two.offset = sc_sub(sc_check_vec(L, 5, "bx", "by"), two.a_at);
    return two;
}

int sc_shape_overlaps(lua_State *L) {
    two_shapes two = check_two_shapes(L);
    return sc_push_boolean(L, sc_overlaps(two.a, two.b, two.offset));
}

int sc_direct_overlaps(void *self, double ax, double ay, void *other, double bx, double by) {
    if (!sc_has_tag(self, SC_TYPE_SHAPE) || !sc_has_tag(other, SC_TYPE_SHAPE) ||
        !sc_in_range(sc_v(ax, ay)) || !sc_in_range(sc_v(bx, by)))
        return SC_DECLINED;
    return sc_overlaps(&((sc_lua_shape *)self)->shape, &((sc_lua_shape *)other)->shape,
                       sc_v(bx - ax, by - ay));
}

static int shape_touches(lua_State *L) {
    two_shapes two = check_two_shapes(L);
    return sc_push_boolean(L, sc_touches(two.a, two.b, two.offset));
}

/* Cells are for bodies and worlds to give. */
static const sc_hit *placed_at(sc_hit *hit, sc_vec at) {
    hit->point = sc_add(hit->point, at);
    hit->col = 0;
    return hit;
}

static int shape_contact(lua_State *L) {
    two_shapes two = check_two_shapes(L);
    sc_hit contact;
    if (!sc_find_contact(two.a, two.b, two.offset, &contact)) return sc_push_nil(L);
    return sc_push_contact(L, placed_at(&contact, two.a_at));
}

static int shape_distance(lua_State *L) {
    two_shapes two = check_two_shapes(L);
    sc_hit gap;
    if (!sc_distance(two.a, two.b, two.offset, HUGE_VAL, &gap)) return sc_push_nil(L);
    return sc_push_hit(L, placed_at(&gap, two.a_at));
}

static int shape_sweep(lua_State *L) {
    const sc_shape *a = sc_check_shape(L, 1, "self");
    sc_vec at = sc_check_vec(L, 2, "ax", "ay"), path = sc_check_vec(L, 4, "dx", "dy");
    const sc_shape *b = sc_check_shape(L, 6, "b");
    sc_hit hit;
    if (!sc_sweep(a, b, sc_sub(sc_check_vec(L, 7, "bx", "by"), at), path, &hit))
        return sc_push_nil(L);
    return sc_push_hit(L, placed_at(&hit, at));
}

static int shape_raycast(lua_State *L) {
    const sc_shape *shape = sc_check_shape(L, 1, "self");
    sc_vec from = sc_check_vec(L, 2, "x1", "y1"), to = sc_check_vec(L, 4, "x2", "y2");
    sc_hit hit;
    if (!sc_raycast(shape, from, sc_sub(to, from), &hit)) return sc_push_nil(L);
    return sc_push_hit(L, placed_at(&hit, sc_v(0, 0)));
}

static int shape_contains_point(lua_State *L) {
    const sc_shape *shape = sc_check_shape(L, 1, "self");
    return sc_push_boolean(L, sc_contains(shape, sc_check_vec(L, 2, "x", "y")));
}

static int shape_get_bounds(lua_State *L) {
    const sc_shape *shape = sc_check_shape(L, 1, "self");
    sc_push_vec(L, shape->bounds.min);
    return 2 + sc_push_vec(L, shape->size);
}

static int shape_get_type(lua_State *L) {
    lua_pushstring(L, kind_names[sc_check_shape(L, 1, "self")->kind]);
    return 1;
}

static int shape_to_string(lua_State *L) {
    const sc_shape *shape = sc_check_shape(L, 1, "self");
    char text[160];
    (void)snprintf(text, sizeof text, "%s (%.14g x %.14g at %.14g, %.14g)", kind_names[shape->kind],
                   shape->size.x, shape->size.y, shape->bounds.min.x + 0.0,
                   shape->bounds.min.y + 0.0);
    lua_pushstring(L, text);
    return 1;
}

sc_transform sc_check_transform(lua_State *L, int index) {
    sc_transform transform;
    transform.angle = sc_opt_coordinate(L, index, "angle", 0);
    transform.turn = sc_direction(transform.angle);
    transform.scale.x = sc_opt_coordinate(L, index + 1, "sx", 1);
    transform.scale.y = sc_opt_coordinate(L, index + 2, "sy", transform.scale.x);
    transform.origin.x = sc_opt_coordinate(L, index + 3, "ox", 0);
    transform.origin.y = sc_opt_coordinate(L, index + 4, "oy", 0);
    return transform;
}

sc_range sc_check_angles(lua_State *L, int index) {
    double from = sc_check_coordinate(L, index, "from");
    double to = sc_check_coordinate(L, index + 1, "to");
    /* A whole turn from any angle is rounded. */
    if (to < from || to - from > 2 * SC_PI + 1e-12 + 1e-15 * fabs(from))
        sc_arg_error(L, index + 1, "to - from must be between 0 and 2 pi, got %f", to - from);
    return (sc_range){from, to};
}

void sc_check_transformable(lua_State *L, const sc_shape *shape, const sc_transform *transform) {
    if (shape->kind == SC_TILE_MAP) sc_call_error(L, "a tile map cannot be transformed");
    sc_transform_fault fault = sc_transform_check(shape, transform);
    if (fault == SC_TRANSFORM_TOO_FAR) sc_status_error(L, SC_OUT_OF_RANGE);
    if (fault == SC_TRANSFORM_TOO_MANY_PIXELS)
        sc_call_error(L, "the result is past the limit of %d pixels in a mask", SC_MAX_MASK_PIXELS);
}

static int shape_transformed(lua_State *L) {
    const sc_shape *source = sc_check_shape(L, 1, "self");
    sc_check_coordinate(L, 2, "angle");
    sc_transform transform = sc_check_transform(L, 2);
    sc_check_transformable(L, source, &transform);
    sc_shape *shape =
        sc_push_shape(L, source->kind, sc_transformed_storage_size(source, &transform));
    sc_transformed_init(shape, source, &transform, shape + 1);
    return 1;
}

static void define_shape_class(lua_State *L, sc_kind kind, const luaL_Reg *own_methods) {
    static const luaL_Reg metamethods[] = {{"__tostring", shape_to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"overlaps", sc_shape_overlaps},
        {"touches", shape_touches},
        {"contact", shape_contact},
        {"sweep", shape_sweep},
        {"raycast", shape_raycast},
        {"containsPoint", shape_contains_point},
        {"getBounds", shape_get_bounds},
        {"getType", shape_get_type},
        {"transformed", shape_transformed},
        {"distance", shape_distance},
        {NULL, NULL},
    };
    sc_define_class(L, class_of(kind), metamethods);
    sc_add_methods(L, methods);
    if (own_methods) sc_add_methods(L, own_methods);
    if (kind == SC_MASK) sc_add_mask_pair_methods(L);
    lua_pop(L, 1);
}

void sc_open_shapes(lua_State *L) {
    define_shape_class(L, SC_RECT, NULL);
    define_shape_class(L, SC_MASK, sc_mask_methods);
    define_shape_class(L, SC_TILE_MAP, sc_tile_map_methods);
    sc_define_cells_class(L);
    sc_add_functions(L, sc_figure_constructors);
    sc_add_functions(L, sc_mask_constructors);
    sc_add_functions(L, sc_tile_map_constructors);
}
