/* Two masks at whole pixels: the commonest test of all, and one whose cost is mostly the call. */
#include "shape.h"
#include "stack_view.h"

typedef struct mask_pair {
    const sc_mask *a, *b;
    int dx, dy;
} mask_pair;

static inline mask_pair pair_of(const sc_shape *a, const sc_shape *b, int dx, int dy) {
    sc_vec origins = sc_sub(b->bounds.min, a->bounds.min);
    return (mask_pair){a->mask, b->mask, dx + (int)origins.x, dy + (int)origins.y};
}

static int push_shared_count(lua_State *L, mask_pair pair) {
    sc_push_whole(L, sc_masks_shared_count(pair.a, pair.b, pair.dx, pair.dy));
    return 1;
}

static int overlap_area(lua_State *L) {
    const sc_shape *a = sc_check_shape_of_kind(L, 1, "self", SC_MASK);
    int ax = sc_check_pixel(L, 2, "ax"), ay = sc_check_pixel(L, 3, "ay");
    const sc_shape *b = sc_check_shape_of_kind(L, 4, "other", SC_MASK);
    int bx = sc_check_pixel(L, 5, "bx"), by = sc_check_pixel(L, 6, "by");
    return push_shared_count(L, pair_of(a, b, bx - ax, by - ay));
}

/* Takes a, ax, ay, b, bx, by. Anything else, errors included, is left to the general methods. */
static SC_ALWAYS_INLINE bool view_pair(lua_State *L, mask_pair *pair) {
    const int limit = (int)SC_MAX_COORDINATE;
    const sc_stack_slot *arguments = sc_view_arguments(L, 6);
    int ax = 0, ay = 0, bx = 0, by = 0;
    if (!arguments || !sc_view_whole(arguments + 1, limit, &ax) ||
        !sc_view_whole(arguments + 2, limit, &ay) || !sc_view_whole(arguments + 4, limit, &bx) ||
        !sc_view_whole(arguments + 5, limit, &by))
        return false;
    const sc_lua_shape *a = sc_to_object(L, 1, SC_TYPE_SHAPE),
                       *b = sc_to_object(L, 4, SC_TYPE_SHAPE);
    if (!a || !b || a->shape.kind != SC_MASK || b->shape.kind != SC_MASK) return false;
    *pair = pair_of(&a->shape, &b->shape, bx - ax, by - ay);
    return true;
}

static int quick_overlaps(lua_State *L) {
    mask_pair pair;
    if (!view_pair(L, &pair)) return sc_shape_overlaps(L);
    return sc_push_boolean(L, sc_masks_overlap(pair.a, pair.b, pair.dx, pair.dy));
}

static int quick_overlap_area(lua_State *L) {
    mask_pair pair;
    return view_pair(L, &pair) ? push_shared_count(L, pair) : overlap_area(L);
}

void sc_add_mask_pair_methods(lua_State *L) {
    static const luaL_Reg general[] = {{"overlapArea", overlap_area}, {NULL, NULL}};
    static const luaL_Reg quick[] = {
        {"overlaps", quick_overlaps}, {"overlapArea", quick_overlap_area}, {NULL, NULL}};
    sc_add_methods(L, sc_stack_view_works(L) ? quick : general);
}
