/* A body's moves, and what they hit. */
#include "world.h"

enum { RESPONSE_ARGUMENT = 4 };

static sc_move check_move(lua_State *L) {
    sc_vec path = sc_check_vec(L, 2, "dx", "dy");
    return (sc_move){.path = path, .response = sc_check_response(L, RESPONSE_ARGUMENT)};
}

int sc_push_moved(lua_State *L, const sc_body *body, uint32_t count) {
    sc_vec position = body->position;
    if (body->world->first_unpinned != SC_NO_SLOT) {
        sc_push_link(L, 1, SC_WORLD_LINK);
        sc_tidy_world(L, lua_gettop(L));
    }
    sc_push_vec(L, position);
    lua_pushinteger(L, count);
    return 3;
}

static int make_move(lua_State *L, sc_body *body, const sc_move *move) {
    sc_check_status(L,
                    sc_commit_plan(body, sc_plan_with_response(L, body, move, RESPONSE_ARGUMENT)));
    return sc_push_moved(L, body, body->hit_count);
}

static int body_move(lua_State *L) {
    sc_body *body = sc_check_changeable_body(L);
    sc_move move = check_move(L);
    return make_move(L, body, &move);
}

static int body_walk(lua_State *L) {
    sc_body *body = sc_check_changeable_body(L);
    sc_vec path = sc_check_vec(L, 2, "dx", "dy");
    sc_response response = lua_isfunction(L, RESPONSE_ARGUMENT) ? SC_ASK : SC_SLIDE;
    return make_move(L, body, &(sc_move){.path = path, .walks = true, .response = response});
}

/* What follows the other body, which is on the stack. */
static int push_hit_values(lua_State *L, const sc_body_hit *hit) {
    sc_push_vec(L, hit->normal);
    sc_push_vec(L, hit->point);
    return 5 + sc_push_cell(L, hit->col, hit->row);
}

static int body_test_move(lua_State *L) {
    sc_body *body = sc_check_body(L, 1, "self");
    sc_move move = check_move(L);
    move.is_trial = true;
    const sc_plan *plan = sc_plan_with_response(L, body, &move, RESPONSE_ARGUMENT);
    sc_push_link(L, 1, SC_WORLD_LINK);
    int world_index = lua_gettop(L);
    sc_push_vec(L, plan->end);
    lua_pushinteger(L, (lua_Integer)plan->hits.count);
    if (plan->hits.count == 0) return 3;
    sc_push_body(L, world_index, plan->hits.items[0].other->slot);
    return 3 + push_hit_values(L, plan->hits.items);
}

/* A removed body keeps what it hit alive. So that a queue of them is not kept for ever, the one at
   `index` forgets its hits if both it and one of those are removed. */
static void cut_chain(lua_State *L, int index) {
    sc_body *body = &((sc_lua_body *)lua_touserdata(L, index))->core;
    bool is_link = false;
    for (uint32_t i = 0; !body->world && !is_link && i < sc_body_entry_count(body); i++)
        is_link = !body->hits[i].other->world;
    if (!is_link) return;
    sc_body_forget_hits(body);
    sc_push_link(L, index, SC_EXTRAS_LINK);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, SC_HIT_BODIES_EXTRA);
    lua_pop(L, 1);
}

/* The copy is a userdata among its extras, beside a list of the other bodies. */
sc_body_hit *sc_save_hits(lua_State *L, int index) {
    const sc_body *body = &((sc_lua_body *)lua_touserdata(L, index))->core;
    int top = lua_gettop(L), extras = top + 1, copy = top + 2, list = top + 3, world = top + 4;
    sc_body_hit *hits = NULL;
    /* Allocating can run a finalizer that moves the body, or removes it and so saves them. */
    for (uint32_t room = 0; body->world && room < sc_body_entry_count(body);) {
        room = sc_body_entry_count(body);
        lua_settop(L, top);
        sc_push_extras(L, index);
        hits = sc_new_userdata(L, room * sizeof *hits, 0);
        lua_createtable(L, (int)room, 0);
    }
    if (hits && body->world) {
        sc_push_link(L, index, SC_WORLD_LINK);
        for (uint32_t i = 0; i < sc_body_entry_count(body); i++) {
            hits[i] = body->hits[i];
            sc_push_body(L, world, hits[i].other->slot);
            cut_chain(L, world + 1);
            lua_rawseti(L, list, (int)i + 1);
        }
        lua_settop(L, list);
        lua_rawseti(L, extras, SC_HIT_BODIES_EXTRA);
        lua_settop(L, copy);
        lua_rawseti(L, extras, SC_LAST_HITS_EXTRA);
    }
    lua_settop(L, top);
    return hits;
}

/* One of a body's hits or supports, or nil. */
static int push_entry(lua_State *L, const sc_body *body, const sc_body_hit *entry) {
    if (!entry) return sc_push_nil(L);
    if (body->world) {
        sc_push_neighbour(L, entry->other);
    } else {
        sc_push_link(L, 1, SC_EXTRAS_LINK);
        lua_rawgeti(L, -1, SC_HIT_BODIES_EXTRA);
        lua_rawgeti(L, -1, (int)(entry - body->hits) + 1);
    }
    return push_hit_values(L, entry);
}

static int body_get_hit(lua_State *L) {
    const sc_body *body = sc_check_body(L, 1, "self");
    int64_t place = sc_check_whole(L, 2, "i", 1, UINT32_MAX);
    return push_entry(L, body, place <= body->hit_count ? &body->hits[place - 1] : NULL);
}

static int push_support(lua_State *L, sc_support kind) {
    const sc_body *body = sc_check_body(L, 1, "self");
    return push_entry(L, body, sc_body_support(body, kind));
}

static int body_get_floor(lua_State *L) {
    return push_support(L, SC_FLOOR);
}
static int body_get_wall(lua_State *L) {
    return push_support(L, SC_WALL);
}
static int body_get_ceiling(lua_State *L) {
    return push_support(L, SC_CEILING);
}

static int push_has_support(lua_State *L, sc_support kind) {
    return sc_push_boolean(L, sc_body_support(sc_check_body(L, 1, "self"), kind));
}

static int body_is_on_floor(lua_State *L) {
    return push_has_support(L, SC_FLOOR);
}
static int body_is_on_wall(lua_State *L) {
    return push_has_support(L, SC_WALL);
}
static int body_is_on_ceiling(lua_State *L) {
    return push_has_support(L, SC_CEILING);
}

/* Another shape is tried as `setShape` would place it: with the body's transform. */
static const sc_shape *check_trial_shape(lua_State *L, int index, const sc_body *body) {
    const sc_shape *source = sc_check_shape(L, index, "shape");
    if (!body->placement) return source;
    sc_transform transform = body->placement->transform;
    sc_check_transformable(L, source, &transform);
    size_t size = sizeof(sc_shape) + sc_transformed_storage_size(source, &transform);
    lua_getfield(L, LUA_REGISTRYINDEX, "sdlcollide.trial");
    if (!lua_isuserdata(L, -1) || lua_rawlen(L, -1) < size) {
        sc_new_userdata(L, size, 0);
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, "sdlcollide.trial");
    }
    sc_shape *trial = lua_touserdata(L, -1);
    sc_transformed_init(trial, source, &transform, trial + 1);
    return trial;
}

static int body_fits_at(lua_State *L) {
    sc_body *body = sc_check_living_body(L);
    sc_vec at = sc_check_vec(L, 2, "x", "y");
    const sc_shape *shape =
        lua_isnoneornil(L, 4) ? sc_body_shape(body) : check_trial_shape(L, 4, body);
    bool fits = false;
    sc_check_status(L, sc_body_fits(sc_check_living_body(L), shape, at, &fits));
    return sc_push_boolean(L, fits);
}

static int body_unstick(lua_State *L) {
    sc_check_movable_body(L);
    sc_body *body = sc_check_living_body(L);
    double max_distance =
        lua_isnoneornil(L, 2) ? SC_MAX_COORDINATE : sc_check_size(L, 2, "maxDistance");
    bool is_free = false;
    sc_check_status(L, sc_body_unstick(body, max_distance, &is_free));
    return sc_push_boolean(L, is_free);
}

const luaL_Reg sc_moving_methods[] = {
    {"move", body_move},
    {"walk", body_walk},
    {"testMove", body_test_move},
    {"getHit", body_get_hit},
    {"getFloor", body_get_floor},
    {"getWall", body_get_wall},
    {"getCeiling", body_get_ceiling},
    {"isOnFloor", body_is_on_floor},
    {"isOnWall", body_is_on_wall},
    {"isOnCeiling", body_is_on_ceiling},
    {"fitsAt", body_fits_at},
    {"unstick", body_unstick},
    {NULL, NULL},
};
