/* The constructors of the shapes that never change. */
#include "../geometry/polygon.h"
#include "../geometry/trig.h"
#include "shape.h"

static sc_shape *push_single_piece(lua_State *L, int points) {
    return sc_push_shape(L, SC_RECT, sc_figure_storage_size(1, points));
}

static int new_rect(lua_State *L) {
    sc_vec corner = sc_check_vec(L, 1, "x", "y");
    double width = sc_check_size(L, 3, "w"), height = sc_check_size(L, 4, "h");
    sc_shape *shape = push_single_piece(L, 0);
    sc_rect_init(shape, corner, sc_v(width, height), shape + 1);
    return 1;
}

static int new_circle(lua_State *L) {
    sc_vec centre = sc_check_vec(L, 1, "cx", "cy");
    double radius = sc_check_size(L, 3, "r");
    sc_shape *shape = push_single_piece(L, 1);
    sc_ellipse_init(shape, SC_CIRCLE, centre, sc_v(radius, radius), shape + 1);
    return 1;
}

static int new_ellipse(lua_State *L) {
    sc_vec centre = sc_check_vec(L, 1, "cx", "cy");
    double across = sc_check_size(L, 3, "rx"), down = sc_check_size(L, 4, "ry");
    sc_shape *shape = push_single_piece(L, 1);
    sc_ellipse_init(shape, SC_ELLIPSE, centre, sc_v(across, down), shape + 1);
    return 1;
}

static int new_line(lua_State *L, sc_kind kind) {
    sc_vec from = sc_check_vec(L, 1, "x1", "y1"), to = sc_check_vec(L, 3, "x2", "y2");
    double radius = kind == SC_CAPSULE ? sc_check_size(L, 5, "r") : 0;
    sc_shape *shape = push_single_piece(L, 2);
    sc_capsule_init(shape, kind, from, to, radius, shape + 1);
    return 1;
}

static int new_capsule(lua_State *L) {
    return new_line(L, SC_CAPSULE);
}
static int new_segment(lua_State *L) {
    return new_line(L, SC_SEGMENT);
}

static double check_listed_coordinate(lua_State *L, int place) {
    lua_rawgeti(L, 1, place);
    double value = lua_tonumber(L, -1);
    if (lua_type(L, -1) != LUA_TNUMBER || !(fabs(value) <= SC_MAX_COORDINATE))
        sc_check_coordinate(L, 1,
                            sc_blame_item(L, 1, "points[%d], the %s of point %d,", place,
                                          place % 2 ? "x" : "y", (place + 1) / 2));
    lua_pop(L, 1);
    return value;
}

/* The points are left on the stack, in a userdata. */
static const sc_vec *check_points(lua_State *L, int fewest, int *count) {
    sc_check_table(L, 1, "points");
    size_t length = lua_rawlen(L, 1);
    if (length > 2 * (size_t)SC_MAX_POINTS)
        sc_arg_error(L, 1, "too many points: the limit is %d", SC_MAX_POINTS);
    if (length % 2)
        sc_arg_error(L, 1, "points must be x, y pairs, got an odd count of %d numbers",
                     (int)length);
    *count = (int)length / 2;
    if (*count < fewest)
        sc_arg_error(L, 1, "points must hold at least %d points, got %d", fewest, *count);
    sc_vec *points = sc_new_userdata(L, (size_t)*count * sizeof *points, 0);
    for (int i = 0; i < *count; i++) {
        points[i].x = check_listed_coordinate(L, 2 * i + 1);
        points[i].y = check_listed_coordinate(L, 2 * i + 2);
    }
    return points;
}

static bool plan_polygon(lua_State *L, sc_polygon_plan *plan, const sc_vec *points, int count) {
    return sc_polygon_make_plan(plan, points, count,
                                sc_new_userdata(L, sc_polygon_scratch_size(count), 0));
}

static int push_polygon(lua_State *L, sc_polygon_plan *plan) {
    sc_shape *shape =
        sc_push_shape(L, SC_POLYGON, sc_figure_storage_size(plan->piece_count, plan->point_count));
    sc_polygon_init(shape, plan, shape + 1);
    return 1;
}

static int new_polygon(lua_State *L) {
    int count = 0;
    const sc_vec *points = check_points(L, 3, &count);
    sc_polygon_plan plan;
    if (!plan_polygon(L, &plan, points, count)) {
        const int *ends = plan.crossing;
        if (ends[0] < 0) sc_arg_error(L, 1, "the polygon crosses itself at one of its points");
        sc_arg_error(L, 1,
                     "the polygon crosses itself: the edge between points %d and %d crosses that "
                     "between %d and %d",
                     ends[0] + 1, ends[1] + 1, ends[2] + 1, ends[3] + 1);
    }
    return push_polygon(L, &plan);
}

static int new_sector(lua_State *L) {
    enum { SIDES = 64 }; /* of a whole turn, which keeps them within r / 830 of the circle */
    sc_vec centre = sc_check_vec(L, 1, "cx", "cy"), points[SIDES + 2];
    double radius = sc_check_size(L, 3, "r");
    sc_range angles = sc_check_angles(L, 4);
    double turn = angles.to - angles.from;
    int sides = sc_floor_within(turn * (SIDES / (2 * SC_PI)) + 0.999, 1, SIDES), count = 0;
    /* The sides of a slit that narrow could cross by rounding. */
    bool is_whole = turn > 2 * SC_PI - 1e-6;
    if (!is_whole) points[count++] = centre;
    for (int i = 0; i <= sides - is_whole; i++)
        points[count++] = sc_along(centre, sc_direction(angles.from + turn * i / sides), radius);
    sc_polygon_plan plan;
    if (!plan_polygon(L, &plan, points, count))
        sc_arg_error(L, 3, "r is too small to make a sector this far from the origin");
    return push_polygon(L, &plan);
}

static int new_chain(lua_State *L) {
    int count = 0;
    const sc_vec *points = check_points(L, 2, &count);
    sc_shape *shape = sc_push_shape(L, SC_CHAIN, sc_figure_storage_size(count - 1, 2 * count));
    sc_chain_init(shape, points, count, shape + 1);
    return 1;
}

/* Leaves the member on the stack. */
static const sc_figure *check_member(lua_State *L, int list, int place) {
    lua_rawgeti(L, list, place);
    const sc_lua_shape *member = sc_to_object(L, -1, SC_TYPE_SHAPE);
    if (!member || !sc_is_figure(&member->shape))
        sc_type_error(L, 1, sc_blame_item(L, 1, "shapes[%d]", place),
                      "a shape other than a mask or tile map");
    return &member->shape.figure;
}

static int new_group(lua_State *L) {
    sc_check_table(L, 1, "shapes");
    lua_settop(L, 1);
    /* A private copy of the list: a finalizer could change the caller's. */
    lua_newtable(L);
    int count = 0, pieces = 0, points = 0;
    for (size_t length = lua_rawlen(L, 1); (size_t)count < length; lua_rawseti(L, 2, ++count)) {
        const sc_figure *member = check_member(L, 1, count + 1);
        pieces += member->piece_count;
        points += member->point_count;
        if (points > SC_MAX_GROUP_POINTS)
            sc_arg_error(L, 1, "too many points: the limit is %d in a group", SC_MAX_GROUP_POINTS);
    }
    sc_shape *shape = sc_push_shape(L, SC_GROUP, sc_figure_storage_size(pieces, points));
    sc_figure_begin(shape, SC_GROUP, pieces, shape + 1);
    for (int place = 1; place <= count; place++, lua_pop(L, 1)) {
        const sc_figure *member = check_member(L, 2, place);
        for (int i = 0; i < member->piece_count; i++) sc_figure_add(shape, &member->pieces[i]);
    }
    sc_figure_finish(shape);
    return 1;
}

const luaL_Reg sc_figure_constructors[] = {
    {"rect", new_rect},       {"circle", new_circle},
    {"ellipse", new_ellipse}, {"capsule", new_capsule},
    {"segment", new_segment}, {"polygon", new_polygon},
    {"chain", new_chain},     {"group", new_group},
    {"sector", new_sector},   {NULL, NULL},
};
