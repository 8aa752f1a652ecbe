/* A body's moves, and what they hit. */
#include "../motion/move.h"
#include "world.h"

static int finish_move(lua_State *L, const sc_body *body, sc_status status) {
    sc_check_status(L, status);
    sc_vec position = body->position;
    uint32_t hit_count = body->hit_count;
    if (body->world->first_unpinned != SC_NO_SLOT) {
        sc_push_link(L, 1, SC_WORLD_LINK);
        sc_tidy_world(L, lua_gettop(L));
    }
    sc_push_vec(L, position);
    lua_pushinteger(L, hit_count);
    return 3;
}

static int body_move(lua_State *L) {
    static const char *const responses[] = {"slide", "stop", "bounce", "cross", NULL};
    sc_body *body = sc_check_living_body(L);
    sc_vec path = sc_check_vec(L, 2, "dx", "dy");
    sc_response response = lua_isnoneornil(L, 4)
                               ? SC_SLIDE
                               : (sc_response)sc_check_choice(L, 4, "response", responses);
    return finish_move(L, body, sc_body_move(body, path, response));
}

static int body_walk(lua_State *L) {
    sc_body *body = sc_check_living_body(L);
    return finish_move(L, body, sc_body_walk(body, sc_check_vec(L, 2, "dx", "dy")));
}

/* A removed body keeps what it hit alive. So that a queue of them is not kept for ever, the one at
   `index` forgets its hits if both it and one of those are removed. */
static void cut_chain(lua_State *L, int index) {
    sc_body *body = &((sc_lua_body *)lua_touserdata(L, index))->core;
    bool is_link = false;
    for (uint32_t i = 0; !body->world && !is_link && i < body->hit_count; i++)
        is_link = !body->hits[i].other->world;
    if (!is_link) return;
    body->hit_count = 0;
    sc_push_link(L, index, SC_EXTRAS_LINK);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, SC_HIT_BODIES_EXTRA);
    lua_pop(L, 1);
}

/* The copy is a userdata among its extras, beside a list of the other bodies. */
sc_body_hit *sc_save_hits(lua_State *L, int index, uint32_t *count) {
    const sc_body *body = &((sc_lua_body *)lua_touserdata(L, index))->core;
    uint32_t room = body->hit_count;
    if (!body->world || room == 0) return NULL;
    sc_push_extras(L, index);
    sc_body_hit *hits = sc_new_userdata(L, room * sizeof *hits, 0);
    int copy = lua_gettop(L);
    lua_createtable(L, (int)room, 0);
    if (!body->world) { /* a finalizer removed it, and saved them */
        lua_settop(L, copy - 2);
        return NULL;
    }
    sc_push_link(L, index, SC_WORLD_LINK);
    for (*count = 0; *count < room && *count < body->hit_count; ++*count) {
        hits[*count] = body->hits[*count];
        sc_push_body(L, copy + 2, hits[*count].other->slot);
        cut_chain(L, copy + 3);
        lua_rawseti(L, copy + 1, (int)*count + 1);
    }
    lua_pop(L, 1);
    lua_rawseti(L, copy - 1, SC_HIT_BODIES_EXTRA);
    lua_rawseti(L, copy - 1, SC_LAST_HITS_EXTRA);
    lua_pop(L, 1);
    return hits;
}

static int body_get_hit(lua_State *L) {
    const sc_body *body = sc_check_body(L, 1, "self");
    int64_t place = sc_check_whole(L, 2, "i", 1, UINT32_MAX);
    if (place > body->hit_count) return sc_push_nil(L);
    const sc_body_hit *hit = &body->hits[place - 1];
    if (body->world) {
        sc_push_link(L, 1, SC_WORLD_LINK);
        sc_push_body(L, lua_gettop(L), hit->other->slot);
    } else {
        sc_push_link(L, 1, SC_EXTRAS_LINK);
        lua_rawgeti(L, -1, SC_HIT_BODIES_EXTRA);
        lua_rawgeti(L, -1, (int)place);
    }
    sc_push_vec(L, hit->normal);
    sc_push_vec(L, hit->point);
    return 5 + sc_push_cell(L, hit->col, hit->row);
}

static int body_is_on_floor(lua_State *L) {
    return sc_push_boolean(L, sc_check_body(L, 1, "self")->on_floor);
}
static int body_is_on_wall(lua_State *L) {
    return sc_push_boolean(L, sc_check_body(L, 1, "self")->on_wall);
}
static int body_is_on_ceiling(lua_State *L) {
    return sc_push_boolean(L, sc_check_body(L, 1, "self")->on_ceiling);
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
    return sc_push_boolean(L, sc_body_fits(sc_check_living_body(L), shape, at));
}

static int body_unstick(lua_State *L) {
    sc_body *body = sc_check_living_body(L);
    double max_distance =
        lua_isnoneornil(L, 2) ? SC_MAX_COORDINATE : sc_check_size(L, 2, "maxDistance");
    return sc_push_boolean(L, sc_body_unstick(body, max_distance));
}

const luaL_Reg sc_moving_methods[] = {
    {"move", body_move},
    {"walk", body_walk},
    {"getHit", body_get_hit},
    {"isOnFloor", body_is_on_floor},
    {"isOnWall", body_is_on_wall},
    {"isOnCeiling", body_is_on_ceiling},
    {"fitsAt", body_fits_at},
    {"unstick", body_unstick},
    {NULL, NULL},
};
