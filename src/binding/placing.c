/* A body's shape, transform and parent. A transformed shape lives in a userdata, the body's room,
   so a call first finds room for every body that it will transform, and only then changes them. */
#include "../geometry/trig.h"
#include "../world/tree.h"
#include "world.h"

void sc_refuse_child(lua_State *L, const sc_body *body) {
    if (sc_body_parent(body))
        sc_call_error(L, "the body is attached: move its parent, attach it again, or detach it");
}

static size_t room_needed(lua_State *L, const sc_shape *source, sc_transform transform,
                          bool turns) {
    if (!turns && !sc_needs_placement(source, &transform)) return 0;
    sc_check_transformable(L, source, &transform);
    if (fabs(transform.angle) > SC_MAX_COORDINATE) sc_status_error(L, SC_OUT_OF_RANGE);
    if (!turns) return sizeof(sc_placement) + sc_transformed_storage_size(source, &transform);

    sc_box box = sc_box_shift(source->bounds, sc_neg(transform.origin));
    sc_vec farthest = sc_v(sc_max(-box.min.x, box.max.x) * transform.scale.x,
                           sc_max(-box.min.y, box.max.y) * transform.scale.y);
    if (sc_length(farthest) >= SC_MAX_COORDINATE) sc_status_error(L, SC_OUT_OF_RANGE);
    double side =
        fabs(source->size.x * transform.scale.x) + fabs(source->size.y * transform.scale.y) + 5;
    if (source->kind == SC_MASK && side * side * 0.5002 > SC_MAX_MASK_PIXELS)
        sc_call_error(L, "the result is past the limit of %d pixels in a mask", SC_MAX_MASK_PIXELS);
    transform.turn = sc_direction(SC_PI / 4);
    return sizeof(sc_placement) + sc_turning_storage_size(source, &transform);
}

static sc_placement *present_room(lua_State *L, int index) {
    sc_push_link(L, index, SC_EXTRAS_LINK);
    bool has_extras = lua_istable(L, -1);
    if (has_extras) lua_rawgeti(L, -1, SC_PLACEMENT_EXTRA);
    sc_placement *room = has_extras ? lua_touserdata(L, -1) : NULL;
    lua_pop(L, 1 + has_extras);
    return room;
}

static size_t size_of(const sc_placement *room) {
    return room ? sizeof *room + room->storage_size : 0;
}

/* Moves the body at `index` into a larger room, as it is. It can turn there, and grow a little. */
static void enlarge_room(lua_State *L, int index, const sc_shape *source,
                         const sc_transform *transform, size_t needed) {
    sc_body *body = &((sc_lua_body *)lua_touserdata(L, index))->core;
    size_t size = sizeof(sc_placement) + sc_turning_storage_size(source, transform);
    if (size < needed) size = needed;
    if (present_room(L, index)) size += size / 2;
    sc_push_extras(L, index);
    sc_placement *room = sc_new_userdata(L, size, 0);
    room->storage_size = size - sizeof *room;
    if (size_of(present_room(L, index)) >= size) { /* a finalizer was quicker */
        lua_pop(L, 2);
        return;
    }
    if (body->placement) {
        sc_placement_set(room, body->placement->source, &body->placement->transform);
        body->placement = room;
        body->shape = &room->shape;
    }
    lua_rawseti(L, -2, SC_PLACEMENT_EXTRA);
    lua_pop(L, 1);
}

/* As sc_make_room, for the body at `index` alone. */
static bool find_room(lua_State *L, int index, const sc_shape *source,
                      const sc_transform *transform, bool turns, sc_placement **room) {
    size_t needed = room_needed(L, source, *transform, turns);
    *room = present_room(L, index);
    if (size_of(*room) >= needed) return true;
    enlarge_room(L, index, source, transform, needed);
    return false;
}

bool sc_make_room(lua_State *L, const sc_transform *transform, bool turns) {
    sc_body *top = sc_check_living_body(L);
    if (!sc_body_reserve_ties(top)) sc_status_error(L, SC_NO_MEMORY);
    bool is_ready = true;
    sc_push_link(L, 1, SC_WORLD_LINK);
    int world_index = lua_gettop(L);
    for (sc_body *body = top; body; lua_settop(L, world_index)) {
        sc_transform own = *transform;
        if (body != top) {
            own.angle = body->ties->parent->ties->next_angle;
            own = sc_child_transform(&own, body->ties->angle);
        }
        body->ties->next_angle = own.angle;
        sc_push_body(L, world_index, body->slot);
        sc_placement *room = NULL;
        is_ready &= find_room(L, world_index + 1, sc_body_source(body), &own, turns, &room);
        if (body->ties) body->ties->room = room;
        body = sc_next_in_tree(top, body);
    }
    lua_pop(L, 1);
    return is_ready;
}

static int body_set_shape(lua_State *L) {
    sc_body *body = sc_check_changeable_body(L);
    const sc_shape *source = sc_check_shape(L, 2, "shape");
    sc_placement *room = NULL;
    sc_transform transform;
    do {
        if (source->kind == SC_TILE_MAP && sc_body_parent(body))
            sc_call_error(L, "a tile map cannot be attached");
        transform = *sc_body_transform(body);
    } while (!find_room(L, 1, source, &transform, false, &room));
    sc_body_place(body, room, source, &transform);
    lua_settop(L, 2);
    sc_set_shape_link(L, 1);
    return 0;
}

static int body_set_transform(lua_State *L) {
    sc_body *body = sc_check_changeable_body(L);
    sc_vec position = sc_check_vec(L, 2, "x", "y");
    sc_transform transform = sc_check_transform(L, 4);
    sc_placement *room = NULL;
    for (bool is_ready = false; !is_ready;) {
        sc_refuse_child(L, body);
        if (sc_body_is_placed_so(body, sc_body_source(body), &transform)) {
            sc_body_set_position(body, position);
            return 0;
        }
        is_ready = sc_has_children(body)
                       ? sc_make_room(L, &transform, false)
                       : find_room(L, 1, sc_body_source(body), &transform, false, &room);
    }
    if (sc_has_children(body))
        sc_tree_transform(body, &transform);
    else
        sc_body_place(body, room, sc_body_source(body), &transform);
    sc_body_set_position(body, position);
    return 0;
}

static int body_get_transform(lua_State *L) {
    const sc_body *body = sc_check_body(L, 1, "self");
    const sc_transform *transform = sc_body_transform(body);
    sc_push_vec(L, body->position);
    sc_push_number(L, transform->angle);
    sc_push_vec(L, transform->scale);
    return 5 + sc_push_vec(L, transform->origin);
}

static void check_attachable(lua_State *L, sc_body *child, const sc_body *parent) {
    sc_check_living_body(L);
    if (!parent->world) sc_arg_error(L, 2, "parent has been removed");
    if (child->shape->kind == SC_TILE_MAP) sc_call_error(L, "a tile map cannot be attached");
    sc_attach_fault fault = sc_attach_check(child, parent);
    if (fault == SC_ATTACH_CYCLE)
        sc_arg_error(L, 2, "parent must not be the body itself, or attached to it");
    if (fault == SC_ATTACH_TOO_DEEP)
        sc_call_error(L, "past the limit of %d attached bodies in a chain", SC_MAX_CHAIN);
}

static int body_attach(lua_State *L) {
    enum { PARENT = 2, X, Y, ANGLE, WORLD };
    sc_body *child = sc_check_changeable_body(L);
    sc_check_body(L, PARENT, "parent");
    lua_settop(L, ANGLE);
    sc_push_link(L, 1, SC_WORLD_LINK);
    sc_body *parent = sc_check_body_of(L, PARENT, "parent", WORLD);
    sc_vec offset;
    offset.x = sc_opt_coordinate(L, X, "x", 0);
    offset.y = sc_opt_coordinate(L, Y, "y", 0);
    double angle = sc_opt_coordinate(L, ANGLE, "angle", 0);
    sc_transform transform;
    do {
        check_attachable(L, child, parent);
        transform = sc_child_transform(sc_body_transform(parent), angle);
    } while (!sc_make_room(L, &transform, false));
    if (!sc_body_reserve_ties(parent)) sc_status_error(L, SC_NO_MEMORY);
    sc_body_attach(child, parent, offset, angle);
    return 0;
}

static int body_detach(lua_State *L) {
    sc_body_detach(sc_check_changeable_body(L));
    return 0;
}

static int body_get_parent(lua_State *L) {
    return sc_push_neighbour(L, sc_body_parent(sc_check_body(L, 1, "self")));
}

const luaL_Reg sc_placing_methods[] = {
    {"setShape", body_set_shape},
    {"setTransform", body_set_transform},
    {"getTransform", body_get_transform},
    {"attach", body_attach},
    {"detach", body_detach},
    {"getParent", body_get_parent},
    {NULL, NULL},
};
