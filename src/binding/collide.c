/* SDL_Collide's six tests, in which touching counts, and two on plain numbers in which it does
   not. */
#include "direct.h"
#include "surface.h"

/* The arguments of a:test(ax, ay, b, bx, by). b's top-left pixel lies on a's pixel (dx, dy). */
typedef struct surface_pair {
    const sc_mask *a, *b;
    int dx, dy;
} surface_pair;

static SC_ALWAYS_INLINE surface_pair check_pair(lua_State *L) {
    surface_pair pair;
    pair.a = &sc_check_surface(L, 1, "self")->mask;
    int ax = sc_check_pixel(L, 2, "ax");
    int ay = sc_check_pixel(L, 3, "ay");
    pair.b = &sc_check_surface(L, 4, "b")->mask;
    pair.dx = sc_check_pixel(L, 5, "bx") - ax;
    pair.dy = sc_check_pixel(L, 6, "by") - ay;
    return pair;
}

/* The names of the arguments, for the first shape of a call and for the second. */
static const char *const rect_names[2][4] = {{"x1", "y1", "w1", "h1"}, {"x2", "y2", "w2", "h2"}};
static const char *const circle_names[2][3] = {{"x1", "y1", "r1"}, {"x2", "y2", "r2"}};

static SC_ALWAYS_INLINE sc_box check_rect(lua_State *L, int which) {
    const char *const *names = rect_names[which];
    int index = 1 + 4 * which;
    sc_vec corner = sc_check_vec(L, index, names[0], names[1]);
    double width = sc_check_size(L, index + 2, names[2]);
    double height = sc_check_size(L, index + 3, names[3]);
    return (sc_box){corner, sc_add(corner, sc_v(width, height))};
}

typedef struct circle {
    sc_vec center;
    double radius;
} circle;

static SC_ALWAYS_INLINE circle check_circle(lua_State *L, int which) {
    const char *const *names = circle_names[which];
    int index = 1 + 3 * which;
    sc_vec center = sc_check_vec(L, index, names[0], names[1]);
    return (circle){center, sc_check_size(L, index + 2, names[2])};
}

/* A whole number's square can be too long for a double, though never for 64 bits. So the square
   of the whole part is kept apart, and only what a fraction adds is rounded. */
typedef struct square {
    int64_t whole;
    double rest;
} square;

static square square_of(double value) {
    int64_t whole = (int64_t)value;
    return (square){whole * whole, (value - (double)whole) * (value + (double)whole)};
}

/* distance^2 - (r1 + r2)^2 <= offset^2 */
static bool circles_collide(circle a, circle b, double offset) {
    square dx = square_of(b.center.x - a.center.x), dy = square_of(b.center.y - a.center.y);
    square reach = square_of(a.radius + b.radius), margin = square_of(offset);
    return (double)(dx.whole + dy.whole - reach.whole - margin.whole) <=
           (reach.rest + margin.rest) - (dx.rest + dy.rest);
}

static circle circle_of_surface(const sc_mask *mask, int x, int y) {
    int center_x = x + mask->width / 2, center_y = y + mask->height / 2;
    int radius = (mask->width + mask->height) / 4;
    return (circle){sc_v(center_x, center_y), radius};
}

static int is_transparent(lua_State *L) {
    const sc_surface *surface = sc_check_surface(L, 1, "self");
    int x = sc_check_pixel(L, 2, "x");
    int y = sc_check_pixel(L, 3, "y");
    return sc_push_boolean(L, !sc_mask_get(&surface->mask, x, y));
}

static int surfaces_collide_pixel(lua_State *L) {
    surface_pair pair = check_pair(L);
    int skip = 1;
    if (!lua_isnoneornil(L, 7))
        skip = (int)sc_check_whole(L, 7, "skip", 1, (int64_t)SC_MAX_COORDINATE);
    if (skip == 1) return sc_push_boolean(L, sc_masks_overlap(pair.a, pair.b, pair.dx, pair.dy));
    int x, y;
    return sc_push_boolean(L, sc_masks_find_shared(pair.a, pair.b, pair.dx, pair.dy, skip, &x, &y));
}

static int surfaces_collide_box(lua_State *L) {
    surface_pair pair = check_pair(L);
    return sc_push_boolean(L, pair.dx <= pair.a->width && -pair.dx <= pair.b->width &&
                                  pair.dy <= pair.a->height && -pair.dy <= pair.b->height);
}

static int surfaces_collide_circle(lua_State *L) {
    surface_pair pair = check_pair(L);
    double offset = sc_opt_coordinate(L, 7, "offset", 0);
    return sc_push_boolean(L, circles_collide(circle_of_surface(pair.a, 0, 0),
                                              circle_of_surface(pair.b, pair.dx, pair.dy), offset));
}

static int collide_box(lua_State *L) {
    sc_box a = check_rect(L, 0), b = check_rect(L, 1);
    return sc_push_boolean(L, sc_boxes_meet(a, b));
}

static int collide_circle(lua_State *L) {
    circle a = check_circle(L, 0), b = check_circle(L, 1);
    return sc_push_boolean(L, circles_collide(a, b, sc_opt_coordinate(L, 7, "offset", 0)));
}

static bool has_area(sc_box box) {
    return box.min.x < box.max.x && box.min.y < box.max.y;
}

static SC_ALWAYS_INLINE bool rects_share_area(sc_box a, sc_box b) {
    double depth = sc_box_depth(sc_box_difference(a, b, sc_v(0, 0)));
    return depth > SC_EPSILON && has_area(a) && has_area(b);
}

static SC_ALWAYS_INLINE bool circles_share_area(circle a, circle b) {
    double depth = a.radius + b.radius - sc_length(sc_sub(b.center, a.center));
    return depth > SC_EPSILON && a.radius > 0 && b.radius > 0;
}

static int rects_overlap(lua_State *L) {
    sc_box a = check_rect(L, 0), b = check_rect(L, 1);
    return sc_push_boolean(L, rects_share_area(a, b));
}

static int circles_overlap(lua_State *L) {
    circle a = check_circle(L, 0), b = check_circle(L, 1);
    return sc_push_boolean(L, circles_share_area(a, b));
}

int sc_direct_rects_overlap(double x1, double y1, double w1, double h1, double x2, double y2,
                            double w2, double h2) {
    if (!sc_in_range(sc_v(x1, y1)) || !sc_is_size(w1) || !sc_is_size(h1) ||
        !sc_in_range(sc_v(x2, y2)) || !sc_is_size(w2) || !sc_is_size(h2))
        return SC_DECLINED;
    return rects_share_area((sc_box){{x1, y1}, {x1 + w1, y1 + h1}},
                            (sc_box){{x2, y2}, {x2 + w2, y2 + h2}});
}

int sc_direct_circles_overlap(double x1, double y1, double r1, double x2, double y2, double r2) {
    circle a = {{x1, y1}, r1}, b = {{x2, y2}, r2};
    if (!sc_in_range(a.center) || !sc_is_size(r1) || !sc_in_range(b.center) || !sc_is_size(r2))
        return SC_DECLINED;
    return circles_share_area(a, b);
}

const luaL_Reg sc_collide_methods[] = {
    {"isTransparent", is_transparent},
    {"collidePixel", surfaces_collide_pixel},
    {"collideBox", surfaces_collide_box},
    {"collideCircle", surfaces_collide_circle},
    {NULL, NULL},
};

const luaL_Reg sc_collide_functions[] = {
    {"collideBox", collide_box},
    {"collideCircle", collide_circle},
    {"rectsOverlap", rects_overlap},
    {"circlesOverlap", circles_overlap},
    {NULL, NULL},
};
