/* Two masks at whole pixels: the commonest test of all, and one whose cost is mostly the call. */
#include "shape.h"

typedef struct mask_pair {
    const sc_mask *a, *b;
    int dx, dy;
} mask_pair;

static inline mask_pair pair_of(const sc_shape *a, const sc_shape *b, int dx, int dy) {
    sc_vec origins = sc_sub(b->bounds.min, a->bounds.min);
    return (mask_pair){a->mask, b->mask, dx + (int)origins.x, dy + (int)origins.y};
}

static int overlap_area(lua_State *L) {
    const sc_shape *a = sc_check_shape_of_kind(L, 1, "self", SC_MASK);
    int ax = sc_check_pixel(L, 2, "ax"), ay = sc_check_pixel(L, 3, "ay");
    const sc_shape *b = sc_check_shape_of_kind(L, 4, "other", SC_MASK);
    int bx = sc_check_pixel(L, 5, "bx"), by = sc_check_pixel(L, 6, "by");
    mask_pair pair = pair_of(a, b, bx - ax, by - ay);
    sc_push_whole(L, sc_masks_shared_count(pair.a, pair.b, pair.dx, pair.dy));
    return 1;
}

static SC_ALWAYS_INLINE bool to_whole_pixel(lua_State *L, int index, int *pixel) {
    if (lua_type(L, index) != LUA_TNUMBER) return false;
    double value = lua_tonumber(L, index);
    if (!(fabs(value) <= SC_MAX_COORDINATE)) return false;
    *pixel = (int)value;
    return *pixel == value;
}

/* Takes a, ax, ay, b, bx, by. Anything else, errors included, is left to the general method. */
static int masks_overlap_first(lua_State *L) {
    const sc_lua_shape *a = sc_to_object(L, 1, SC_TYPE_SHAPE);
    if (!a || a->shape.kind != SC_MASK) return sc_shape_overlaps(L);
    const sc_lua_shape *b = sc_to_object(L, 4, SC_TYPE_SHAPE);
    int ax = 0, ay = 0, bx = 0, by = 0;
    if (!b || b->shape.kind != SC_MASK || !to_whole_pixel(L, 2, &ax) ||
        !to_whole_pixel(L, 3, &ay) || !to_whole_pixel(L, 5, &bx) || !to_whole_pixel(L, 6, &by))
        return sc_shape_overlaps(L);
    mask_pair pair = pair_of(&a->shape, &b->shape, bx - ax, by - ay);
    return sc_push_boolean(L, sc_masks_overlap(pair.a, pair.b, pair.dx, pair.dy));
}

void sc_add_mask_pair_methods(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"overlaps", masks_overlap_first}, {"overlapArea", overlap_area}, {NULL, NULL}};
    sc_add_methods(L, methods);
}
