/* Making worlds, and adding and removing their bodies. */
#include "world.h"
#include "../world/owners.h"
#include "module.h"
#include "state.h"

#define WORLD_CLASS "sdlcollide.World"

sc_allocator sc_state_allocator(lua_State *L) {
    sc_allocator allocator;
    allocator.resize = lua_getallocf(L, &allocator.context);
    return allocator;
}

sc_lua_world *sc_push_world(lua_State *L) {
    sc_lua_world *world =
        sc_new_object(L, SC_TYPE_WORLD, WORLD_CLASS, sizeof *world, sizeof *world, SC_LAYERS_LINK);
    sc_world_init(&world->core, sc_state_allocator(L), sc_state_kernels(L));
    sc_enrol_world(L);
    for (int link = 1; link <= SC_LAYERS_LINK; link++) {
        lua_newtable(L);
        sc_set_link(L, lua_gettop(L) - 1, link);
    }
    return world;
}

static int new_world(lua_State *L) {
    if (!lua_isnoneornil(L, 1)) sc_arg_error(L, 1, "a world takes no arguments: it sizes itself");
    sc_push_world(L);
    return 1;
}

/* A script can call this, or hold the world after it. The world then stays empty. */
static int close_world(lua_State *L) {
    sc_lua_world *world = sc_check_world(L);
    world->is_closed = true;
    sc_snapshot_release(&world->spare, &world->core.allocator);
    sc_index_release(&world->seen, &world->core.allocator);
    sc_world_free(&world->core);
    return 0;
}

static int world_to_string(lua_State *L) {
    lua_pushfstring(L, "world (%d bodies)", (int)sc_check_world(L)->core.body_count);
    return 1;
}

void sc_push_body(lua_State *L, int world_index, uint32_t slot) {
    sc_push_link(L, world_index, SC_BODIES_LINK);
    lua_rawgeti(L, -1, (int)slot + 1);
    lua_replace(L, -2);
}

int sc_push_neighbour(lua_State *L, const sc_body *other) {
    if (!other) return sc_push_nil(L);
    sc_push_link(L, 1, SC_WORLD_LINK);
    sc_push_body(L, lua_gettop(L), other->slot);
    return 1;
}

bool sc_is_entity(lua_State *L, int index) {
    return lua_istable(L, index) ||
           (lua_isuserdata(L, index) && !sc_to_object(L, index, SC_TYPE_BODY));
}

static void check_entity(lua_State *L, int index, const char *name) {
    if (lua_istable(L, index)) return;
    if (!lua_isuserdata(L, index)) sc_type_error(L, index, name, "a table or userdata");
    if (sc_to_object(L, index, SC_TYPE_BODY)) sc_arg_error(L, index, "%s must not be a body", name);
}

sc_body *sc_push_new_body(lua_State *L, int world_index, int entity, int shape, bool is_tuned) {
    size_t size = sizeof(sc_lua_body) + (is_tuned ? sizeof(sc_tuning) : 0);
    sc_lua_body *body = sc_new_userdata(L, size, SC_EXTRAS_LINK);
    body->tag = sc_tag_for(body, SC_TYPE_BODY);
    sc_body_init(&body->core, &((sc_lua_shape *)lua_touserdata(L, shape))->shape,
                 lua_topointer(L, entity));
    if (is_tuned) sc_body_keep_tuning(&body->core, body->tuning);
    sc_fill_links(L, (const int[]){entity, world_index, shape}, SC_EXTRAS_LINK);
    return &body->core;
}

static int world_add(lua_State *L) {
    enum { WORLD = 1, ENTITY, SHAPE, OPTIONS };
    sc_lua_world *world = sc_check_changeable_world(L);
    check_entity(L, ENTITY, "entity");
    sc_check_shape(L, SHAPE, "shape");
    lua_settop(L, OPTIONS);
    sc_body_options options = sc_push_body_options(L, OPTIONS);
    sc_body *body = sc_push_new_body(L, WORLD, ENTITY, SHAPE, sc_options_tune(options));
    int made = lua_gettop(L);
    lua_pushvalue(L, SC_BODY_METATABLE);
    lua_setmetatable(L, made);

    sc_push_links(L, WORLD, SC_LAYERS_LINK);
    int layers = lua_gettop(L), entities = layers - 1, bodies = layers - 2;
    sc_layer_naming naming = sc_naming_of(world, layers);
    sc_apply_body_options(L, options, &naming, body);
    if (world->is_closed) sc_call_error(L, "the world has been finalized");
    sc_check_status(L, sc_world_reserve(&world->core));
    int place = (int)world->core.slot_count + 1;
    lua_pushboolean(L, false);
    lua_rawseti(L, entities, place);
    lua_pushvalue(L, made);
    lua_rawseti(L, bodies, place);

    /* Nothing from here on can fail. */
    lua_pushvalue(L, ENTITY);
    lua_rawseti(L, entities, place);
    sc_commit_names(&naming);
    sc_world_add(&world->core, body);
    lua_settop(L, made);
    return 1;
}

uint32_t sc_remove_body(lua_State *L, int index) {
    sc_lua_body *body = lua_touserdata(L, index);
    sc_body_hit *hits = sc_body_entry_count(&body->core) > 0 ? sc_save_hits(L, index) : NULL;
    sc_world *world = body->core.world;
    if (!world) return 0;

    uint32_t hit_count = body->core.hit_count, body_count = world->body_count;
    uint8_t supports = body->core.supports;
    sc_world_remove(world, &body->core);
    if (hits) {
        body->core.hits = hits;
        body->core.hit_count = hit_count;
        body->core.supports = supports;
    }
    return body_count - world->body_count;
}

/* Lua never shrinks a table from which things are only removed. */
static void renew_table(lua_State *L, int world_index, int link) {
    lua_newtable(L);
    sc_push_link(L, world_index, link);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, 1);
    sc_set_link(L, world_index, link);
}

static void compact_table(lua_State *L, int world_index, int link, const sc_world *world) {
    int kept = 0, count = (int)world->slot_count;
    sc_push_link(L, world_index, link);
    for (int slot = 0; slot < count; slot++) {
        if (!world->records[slot].body) continue;
        lua_rawgeti(L, -1, slot + 1);
        lua_rawseti(L, -2, ++kept);
    }
    for (; count > kept; count--) {
        lua_pushnil(L);
        lua_rawseti(L, -2, count);
    }
    lua_pop(L, 1);
}

static void vacate_slots(lua_State *L, int world_index, sc_world *world) {
    if (world->first_unpinned == SC_NO_SLOT) return;
    int top = lua_gettop(L);
    sc_push_links(L, world_index, SC_ENTITIES_LINK);
    for (uint32_t slot; (slot = sc_world_vacate(world)) != SC_NO_SLOT;) {
        lua_pushboolean(L, false);
        lua_rawseti(L, -3, (int)slot + 1);
        lua_pushboolean(L, false);
        lua_rawseti(L, -2, (int)slot + 1);
    }
    lua_settop(L, top);
}

void sc_tidy_world(lua_State *L, int world_index) {
    sc_lua_world *self = lua_touserdata(L, world_index);
    sc_world *world = &self->core;
    if (world->dispatch.is_under_way) return;
    sc_void_board(self);
    sc_world_forget_if_empty(world);
    vacate_slots(L, world_index, world);
    if (!sc_world_wants_compacting(world)) return;
    compact_table(L, world_index, SC_BODIES_LINK, world);
    compact_table(L, world_index, SC_ENTITIES_LINK, world);
    if (!sc_world_compact(world)) return;
    renew_table(L, world_index, SC_BODIES_LINK);
    renew_table(L, world_index, SC_ENTITIES_LINK);
}

/* Pushes one of the entity's bodies that is not removed, and says whether there is one. */
static bool push_body_of_entity(lua_State *L, int entity) {
    uint32_t slot = sc_world_slot_of_owner(&sc_check_world(L)->core, lua_topointer(L, entity));
    if (slot != SC_NO_SLOT) sc_push_body(L, 1, slot);
    return slot != SC_NO_SLOT;
}

static int world_remove(lua_State *L) {
    sc_check_changeable_world(L);
    lua_settop(L, 2);
    uint32_t removed = 0;
    if (sc_to_object(L, 2, SC_TYPE_BODY)) {
        sc_check_body_of(L, 2, "body", 1);
        removed = sc_remove_body(L, 2);
    } else {
        check_entity(L, 2, "bodyOrEntity");
        for (; push_body_of_entity(L, 2); lua_settop(L, 2))
            removed += sc_remove_body(L, lua_gettop(L));
    }
    sc_tidy_world(L, 1);
    lua_pushinteger(L, removed);
    return 1;
}

static int world_clear(lua_State *L) {
    sc_world *world = &sc_check_changeable_world(L)->core;
    /* Backward, since a finalizer may have the slots compacted. */
    for (uint32_t slot = world->slot_count; slot-- > 0; lua_settop(L, 1)) {
        if (slot >= world->slot_count || !world->records[slot].body) continue;
        sc_push_body(L, 1, slot);
        sc_remove_body(L, lua_gettop(L));
    }
    sc_tidy_world(L, 1);
    return 0;
}

static int world_count(lua_State *L) {
    lua_pushinteger(L, sc_check_world(L)->core.body_count);
    return 1;
}

static int push_bodies_of_entity(lua_State *L, sc_world *world, const void *owner) {
    lua_newtable(L);
    sc_world_find_owned(world, owner);
    for (uint32_t i = 0; i < world->found.count; i++) {
        sc_push_body(L, 1, world->found.slots[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int world_get_bodies(lua_State *L) {
    sc_world *world = &sc_check_world(L)->core;
    if (sc_is_entity(L, 2)) return push_bodies_of_entity(L, world, lua_topointer(L, 2));
    lua_createtable(L, (int)world->body_count, 0);
    int count = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (!world->records[slot].body || !world->records[slot].body->world) continue;
        sc_push_body(L, 1, slot);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int body_to_string(lua_State *L) {
    const sc_body *body = sc_check_body(L, 1, "self");
    lua_pushfstring(L, "%sbody (at %f, %f)", body->world ? "" : "removed ", body->position.x,
                    body->position.y);
    return 1;
}

void sc_open_world(lua_State *L) {
    static const luaL_Reg functions[] = {{"newWorld", new_world}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {
        {"__gc", close_world}, {"__tostring", world_to_string}, {NULL, NULL}};
    static const luaL_Reg body_metamethods[] = {{"__tostring", body_to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"remove", world_remove},
        {"clear", world_clear},
        {"count", world_count},
        {"getBodies", world_get_bodies},
        {"collisions", sc_world_collisions},
        {NULL, NULL},
    };
    sc_define_class(L, WORLD_CLASS, metamethods);
    sc_add_methods(L, methods);
    sc_add_methods(L, sc_stepping_methods);
    sc_add_methods(L, sc_query_methods);
    sc_add_methods(L, sc_saving_methods);
    sc_define_class(L, SC_BODY_CLASS, body_metamethods);
    sc_add_methods(L, sc_body_methods);
    sc_add_methods(L, sc_placing_methods);
    sc_add_methods(L, sc_moving_methods);
    sc_add_methods(L, sc_shoving_methods);
    sc_add_body_accessors(L);
    lua_pop(L, 1);
    lua_pushliteral(L, "add");
    lua_pushboolean(L, true);
    lua_pushliteral(L, "default");
    luaL_getmetatable(L, SC_BODY_CLASS);
    lua_pushcclosure(L, world_add, 4);
    lua_setfield(L, -2, "add");
    lua_pop(L, 1);
    sc_define_results_class(L);
    sc_open_states(L);
    sc_prepare_hooks(L);
    sc_prepare_locks(L);
    sc_add_functions(L, functions);
}
