/* A body's place and shape, and what it does to one other body. */
#include "../world/events.h"
#include "world.h"

static sc_body *check_self(lua_State *L) {
    return sc_check_body(L, 1, "self");
}

sc_body *sc_check_living_body(lua_State *L) {
    sc_body *body = check_self(L);
    if (!body->world) sc_call_error(L, "the body has been removed");
    return body;
}

sc_body *sc_check_body_of(lua_State *L, int index, const char *name, int world_index) {
    sc_body *body = sc_check_body(L, index, name);
    sc_push_link(L, index, SC_WORLD_LINK);
    if (!lua_rawequal(L, -1, world_index))
        sc_arg_error(L, index, "%s is a body of another world", name);
    lua_pop(L, 1);
    return body;
}

static int body_get_position(lua_State *L) {
    return sc_push_vec(L, check_self(L)->position);
}

static int body_set_position(lua_State *L) {
    sc_body *body = sc_check_movable_body(L);
    sc_body_teleport(body, sc_check_vec(L, 2, "x", "y"));
    return 0;
}

static int body_get_velocity(lua_State *L) {
    return sc_push_vec(L, check_self(L)->velocity);
}

static int body_set_velocity(lua_State *L) {
    sc_body *body = sc_check_changeable_body(L);
    sc_body_set_velocity(body, sc_check_vec(L, 2, "vx", "vy"));
    return 0;
}

static int body_get_z(lua_State *L) {
    const sc_body *body = check_self(L);
    return sc_push_vec(L, sc_v(body->tuning->z, body->tuning->z_span));
}

static int body_set_z(lua_State *L) {
    sc_body *body = sc_check_tunable_body(L);
    sc_tuning *tuning = sc_body_own_tuning(body);
    double z = sc_check_coordinate(L, 2, "z");
    if (!lua_isnoneornil(L, 3)) tuning->z_span = sc_check_size(L, 3, "zSpan");
    tuning->z = z;
    sc_body_changed(body);
    return 0;
}

static int body_get_entity(lua_State *L) {
    check_self(L);
    sc_push_link(L, 1, SC_ENTITY_LINK);
    return 1;
}

static int body_get_shape(lua_State *L) {
    check_self(L);
    sc_push_shape_link(L, 1);
    return 1;
}

static int body_get_bounds(lua_State *L) {
    const sc_body *body = check_self(L);
    sc_push_vec(L, sc_add(body->shape->bounds.min, body->position));
    return 2 + sc_push_vec(L, body->shape->size);
}

void sc_push_extras(lua_State *L, int index) {
    sc_push_link(L, index, SC_EXTRAS_LINK);
    if (lua_istable(L, -1)) return;
    lua_pop(L, 1);
    lua_createtable(L, SC_HIT_BODIES_EXTRA, 0);
    sc_push_link(L, index, SC_EXTRAS_LINK); /* a finalizer may have made them meanwhile */
    if (lua_istable(L, -1))
        lua_remove(L, -2);
    else
        lua_rawseti(L, -2, SC_SHAPE_EXTRA);
    lua_pushvalue(L, -1);
    sc_set_link(L, index, SC_EXTRAS_LINK);
}

void sc_push_shape_link(lua_State *L, int index) {
    sc_push_link(L, index, SC_EXTRAS_LINK);
    if (!lua_istable(L, -1)) return;
    lua_rawgeti(L, -1, SC_SHAPE_EXTRA);
    lua_replace(L, -2);
}

void sc_set_shape_link(lua_State *L, int index) {
    sc_push_link(L, index, SC_EXTRAS_LINK);
    lua_insert(L, -2);
    if (lua_istable(L, -2))
        lua_rawseti(L, -2, SC_SHAPE_EXTRA);
    else
        sc_set_link(L, index, SC_EXTRAS_LINK);
    lua_pop(L, 1);
}

sc_body *sc_check_tunable_body(lua_State *L) {
    sc_body *body = sc_check_changeable_body(L);
    if (body->owns_tuning) return body;
    int top = lua_gettop(L);
    sc_push_extras(L, 1);
    sc_tuning *room = sc_new_userdata(L, sizeof *room, 0);
    if (!body->owns_tuning) { /* or a finalizer was quicker */
        sc_body_keep_tuning(body, room);
        lua_rawseti(L, -2, SC_TUNING_EXTRA);
    }
    lua_settop(L, top);
    return body;
}

/* Reads self and otherBody, and gives their world. */
static const sc_world *check_two_bodies(lua_State *L, const sc_body **self, const sc_body **other) {
    *self = check_self(L);
    lua_settop(L, 2);
    sc_push_link(L, 1, SC_WORLD_LINK);
    *other = sc_check_body_of(L, 2, "otherBody", 3);
    return &((sc_lua_world *)lua_touserdata(L, 3))->core;
}

static int body_collides_with(lua_State *L) {
    const sc_body *self = NULL, *other = NULL;
    const sc_world *world = check_two_bodies(L, &self, &other);
    return sc_push_boolean(L, sc_bodies_can_touch(world, self, other) &&
                                  sc_bodies_overlap(self, other));
}

static int body_contact(lua_State *L) {
    const sc_body *self = NULL, *other = NULL;
    const sc_world *world = check_two_bodies(L, &self, &other);
    sc_hit contact;
    return sc_bodies_contact(world, self, other, &contact) ? sc_push_contact(L, &contact)
                                                           : sc_push_nil(L);
}

static int body_get_impact(lua_State *L) {
    const sc_body *self = NULL, *other = NULL;
    const sc_world *world = check_two_bodies(L, &self, &other);
    sc_hit impact;
    if (!sc_bodies_impact(world, self, other, &impact)) return sc_push_nil(L);
    sc_push_vec(L, impact.normal);
    sc_push_vec(L, impact.point);
    return 4 + sc_push_cell(L, impact.col, impact.row);
}

static int body_reset(lua_State *L) {
    sc_body_reset(sc_check_changeable_body(L));
    sc_push_link(L, 1, SC_WORLD_LINK);
    sc_tidy_world(L, lua_gettop(L));
    return 0;
}

static int body_remove(lua_State *L) {
    sc_check_changeable_body(L);
    lua_settop(L, 1);
    sc_push_link(L, 1, SC_WORLD_LINK);
    sc_remove_body(L, 1);
    sc_tidy_world(L, 2);
    return 0;
}

static int body_is_removed(lua_State *L) {
    return sc_push_boolean(L, !check_self(L)->world);
}

const luaL_Reg sc_body_methods[] = {
    {"getPosition", body_get_position},
    {"setPosition", body_set_position},
    {"getVelocity", body_get_velocity},
    {"setVelocity", body_set_velocity},
    {"getZ", body_get_z},
    {"setZ", body_set_z},
    {"getEntity", body_get_entity},
    {"getShape", body_get_shape},
    {"getBounds", body_get_bounds},
    {"collidesWith", body_collides_with},
    {"contact", body_contact},
    {"getImpact", body_get_impact},
    {"reset", body_reset},
    {"remove", body_remove},
    {"isRemoved", body_is_removed},
    {NULL, NULL},
};
