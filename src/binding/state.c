/* Saved states: a snapshot, and the Lua values that it points to.

   Each call makes its objects first, since that can run finalizers. It then takes all its memory,
   in Lua's tables too, and only then changes anything. */
#include "state.h"
#include "../saving/encode.h"

#define STATE_CLASS "sdlcollide.State"

enum {
    OWN_WORLD_LINK = 1,
    BODIES_LINK, /* each body, and then its shape */
    /* The layers' names, two values for each tile map's definitions, and two for each removed body
       with hits. */
    REST_LINK
};

/* The places in use in one of a state's tables. The others up to `room` hold false. */
typedef struct table_use {
    int count, room;
} table_use;

typedef struct saved_state {
    sc_tag tag;
    bool is_closed;
    int layer_count;
    table_use bodies, rest;
    sc_snapshot snapshot;
} saved_state;

sc_lua_world *sc_check_savable_world(lua_State *L) {
    sc_lua_world *world = sc_check_world(L);
    if (world->core.dispatch.is_under_way)
        sc_call_error(L, "a hook cannot call it on its own world");
    if (world->is_closed) sc_call_error(L, "the world has been finalized");
    return world;
}

static saved_state *check_state(lua_State *L, const char *name) {
    saved_state *state = sc_check_object(L, 2, SC_TYPE_STATE, name, "a saved state");
    if (state->is_closed) sc_arg_error(L, 2, "%s has been finalized", name);
    return state;
}

/* The collector cannot see a snapshot, so it would let abandoned states pile up. A new state makes
   as much garbage as the last one took: in parts, since Lua 5.1 takes one step for an allocation.
 */
static void push_state(lua_State *L, const sc_lua_world *world) {
    enum { PART = 4096 };
    for (size_t parts = world->last_state_size / PART; parts > 0; parts--) {
        sc_new_userdata(L, PART, 0);
        lua_pop(L, 1);
    }
    sc_new_object(L, SC_TYPE_STATE, STATE_CLASS, sizeof(saved_state), sizeof(saved_state),
                  REST_LINK);
    int index = lua_gettop(L);
    lua_createtable(L, 2 * (int)world->core.body_count, 0);
    sc_set_link(L, index, BODIES_LINK);
    lua_newtable(L);
    sc_set_link(L, index, REST_LINK);
}

/* Writing to a place that holds something never allocates. */
static void fill_with_false(lua_State *L, int table, int from, int to) {
    for (int place = from + 1; place <= to; place++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, table, place);
    }
}

static void make_room(lua_State *L, int table, table_use *use, size_t room) {
    if (room > INT32_MAX) sc_status_error(L, SC_NO_MEMORY);
    fill_with_false(L, table, use->room, (int)room);
    use->room = sc_max_int(use->room, (int)room);
}

static void set_count(lua_State *L, int table, table_use *use, int count) {
    fill_with_false(L, table, count, use->count);
    use->count = count;
}

/* Pops a value into the next place. */
static void keep(lua_State *L, int table, int *count) {
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushboolean(L, false);
    }
    lua_rawseti(L, table, ++*count);
}

enum { WORLD = 1, STATE, BODIES, REST, WORLD_BODIES, WORLD_ENTITIES, LAYERS, TOP = LAYERS };

static void push_tables(lua_State *L) {
    sc_push_link(L, STATE, BODIES_LINK);
    sc_push_link(L, STATE, REST_LINK);
    for (int link = SC_BODIES_LINK; link <= SC_LAYERS_LINK; link++) sc_push_link(L, WORLD, link);
}

/* Most of a reused state's places hold the right values already. */
static void keep_bodies(lua_State *L, const sc_snapshot *fresh, const sc_snapshot *old) {
    for (size_t i = 0; i < fresh->bodies.count; i++) {
        const sc_saved_body *saved = &fresh->bodies.items[i];
        if (i < old->bodies.count && old->bodies.items[i].body == saved->body &&
            old->bodies.items[i].source == saved->source)
            continue;
        lua_rawgeti(L, WORLD_BODIES, (int)saved->body->slot + 1);
        sc_push_shape_link(L, TOP + 1);
        lua_rawseti(L, BODIES, 2 * (int)i + 2);
        lua_rawseti(L, BODIES, 2 * (int)i + 1);
    }
}

static size_t most_of_the_rest(const sc_snapshot *snapshot, int layer_count) {
    size_t count = (size_t)layer_count + 2 * snapshot->map_holder_count;
    for (size_t i = 0; i < snapshot->extras.count; i++)
        count += snapshot->extras.items[i].last_hits ? 2 : 0;
    return count;
}

static int keep_the_rest(lua_State *L, const sc_snapshot *snapshot, int layer_count) {
    int count = 0;
    while (count < layer_count) {
        lua_rawgeti(L, LAYERS, count + 1);
        keep(L, REST, &count);
    }
    for (size_t i = 0; i < snapshot->grids.count; i++) {
        const sc_saved_grid *saved = &snapshot->grids.items[i];
        if (saved->grid->kind != SC_TILE_MAP) continue;
        lua_rawgeti(L, BODIES, 2 * (int)saved->holder + 2);
        for (int link = SC_TILE_TABLE_LINK; link <= SC_TILE_SHAPES_LINK; link++) {
            sc_push_link(L, TOP + 1, link);
            keep(L, REST, &count);
        }
        lua_settop(L, TOP);
    }
    for (size_t i = 0; i < snapshot->extras.count; i++) {
        const sc_saved_extras *extras = &snapshot->extras.items[i];
        if (!extras->last_hits) continue;
        lua_rawgeti(L, BODIES, 2 * (int)extras->holder + 1);
        sc_push_link(L, TOP + 1, SC_EXTRAS_LINK);
        for (int extra = SC_LAST_HITS_EXTRA; extra <= SC_HIT_BODIES_EXTRA; extra++) {
            lua_rawgeti(L, TOP + 2, extra);
            keep(L, REST, &count);
        }
        lua_settop(L, TOP);
    }
    return count;
}

static int world_save(lua_State *L) {
    sc_lua_world *world = sc_check_savable_world(L);
    bool is_new = lua_isnoneornil(L, STATE);
    lua_settop(L, is_new ? WORLD : STATE);
    if (is_new) push_state(L, world);
    sc_check_savable_world(L);
    saved_state *state = check_state(L, "into");
    push_tables(L);

    sc_snapshot *fresh = &world->spare;
    const sc_allocator *allocator = &world->core.allocator;
    if (!sc_snapshot_take(fresh, &world->core)) sc_status_error(L, SC_NO_MEMORY);
    make_room(L, BODIES, &state->bodies, 2 * fresh->bodies.count);
    make_room(L, REST, &state->rest, most_of_the_rest(fresh, world->layer_count));
    size_t taken = 0;
    if (!sc_snapshot_take_grids(fresh, allocator, &world->seen, &taken))
        sc_status_error(L, SC_NO_MEMORY);

    /* Nothing from here on can fail. */
    world->last_state_size = taken + sc_snapshot_size(fresh);
    sc_snapshot old = state->snapshot;
    sc_snapshot_drop_grids(&old, allocator);
    keep_bodies(L, fresh, &old);
    set_count(L, BODIES, &state->bodies, 2 * (int)fresh->bodies.count);
    set_count(L, REST, &state->rest, keep_the_rest(L, fresh, world->layer_count));
    state->layer_count = world->layer_count;
    state->snapshot = *fresh;
    world->spare = old;
    lua_pushvalue(L, WORLD);
    sc_set_link(L, STATE, OWN_WORLD_LINK);
    lua_settop(L, STATE);
    return 1;
}

static saved_state *check_restorable(lua_State *L) {
    sc_check_changeable_world(L);
    sc_check_savable_world(L);
    saved_state *state = check_state(L, "state");
    sc_push_link(L, STATE, OWN_WORLD_LINK);
    if (!lua_rawequal(L, -1, WORLD)) sc_arg_error(L, STATE, "state was saved from another world");
    lua_pop(L, 1);
    return state;
}

static bool changes_locked_shape(lua_State *L, const sc_snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->grids.count; i++) {
        const sc_saved_grid *saved = &snapshot->grids.items[i];
        bool changes = sc_grid_copy_differs(saved->copy) ||
                       (saved->grid->kind == SC_TILE_MAP &&
                        saved->grid->map->tiles != saved->definitions.tiles);
        if (changes && sc_is_shape_locked(L, saved->grid)) return true;
    }
    return false;
}

/* Names past a world's count of layers mean nothing, so its table may have more. */
static bool has_layers(lua_State *L, const saved_state *state) {
    bool has_all = true;
    for (int layer = 0; has_all && layer < state->layer_count; layer++, lua_settop(L, TOP)) {
        lua_rawgeti(L, REST, layer + 1);
        lua_rawget(L, LAYERS);
        has_all = !lua_isnil(L, -1) && lua_tointeger(L, -1) == layer;
    }
    return has_all;
}

void sc_put_layer_name(lua_State *L, int index, int layer) {
    lua_pushvalue(L, -1);
    lua_rawseti(L, index, layer + 1);
    lua_pushinteger(L, layer);
    lua_rawset(L, index);
}

static void give_back_bodies(lua_State *L, const sc_snapshot *snapshot, const sc_world *world) {
    int count = (int)snapshot->bodies.count;
    for (int i = 0; i < count; i++) {
        const sc_saved_body *saved = &snapshot->bodies.items[i];
        if ((uint32_t)i < world->slot_count && world->records[i].body == saved->body &&
            sc_body_source(saved->body) == saved->source)
            continue;
        lua_rawgeti(L, BODIES, 2 * i + 1);
        lua_rawgeti(L, BODIES, 2 * i + 2);
        sc_set_shape_link(L, TOP + 1);
        sc_push_link(L, TOP + 1, SC_ENTITY_LINK);
        lua_rawseti(L, WORLD_ENTITIES, i + 1);
        lua_rawseti(L, WORLD_BODIES, i + 1);
    }
    for (int place = (int)world->slot_count; place > count; place--) {
        for (int table = WORLD_BODIES; table <= WORLD_ENTITIES; table++) {
            lua_pushnil(L);
            lua_rawseti(L, table, place);
        }
    }
}

/* A body's room only ever grows, so its present one holds any transform that it once had. */
static void give_back_the_rest(lua_State *L, saved_state *state) {
    sc_snapshot *snapshot = &state->snapshot;
    int count = state->layer_count;
    for (size_t i = 0; i < snapshot->grids.count; i++) {
        const sc_saved_grid *saved = &snapshot->grids.items[i];
        if (saved->grid->kind != SC_TILE_MAP) continue;
        lua_rawgeti(L, BODIES, 2 * (int)saved->holder + 2);
        for (int link = SC_TILE_TABLE_LINK; link <= SC_TILE_SHAPES_LINK; link++) {
            lua_rawgeti(L, REST, ++count);
            sc_set_link(L, TOP + 1, link);
        }
        lua_settop(L, TOP);
    }
    for (size_t i = 0; i < snapshot->extras.count; i++) {
        sc_saved_extras *extras = &snapshot->extras.items[i];
        if (!extras->placement && !extras->last_hits) continue;
        lua_rawgeti(L, BODIES, 2 * (int)extras->holder + 1);
        sc_push_link(L, TOP + 1, SC_EXTRAS_LINK);
        lua_rawgeti(L, TOP + 2, SC_PLACEMENT_EXTRA);
        if (extras->placement) extras->placement = lua_touserdata(L, -1);
        for (int extra = SC_LAST_HITS_EXTRA; extras->last_hits && extra <= SC_HIT_BODIES_EXTRA;
             extra++) {
            lua_rawgeti(L, REST, ++count);
            lua_rawseti(L, TOP + 2, extra);
        }
        lua_settop(L, TOP);
    }
}

/* Leaves a table with the state's layers at LAYERS. */
static saved_state *prepare_restoring(lua_State *L) {
    lua_settop(L, STATE);
    saved_state *state = check_restorable(L);
    if (changes_locked_shape(L, &state->snapshot)) sc_refuse_change(L);
    push_tables(L);
    if (has_layers(L, state)) return state;

    lua_settop(L, STATE);
    lua_newtable(L);
    check_restorable(L);
    push_tables(L);
    lua_pop(L, 1);
    lua_pushvalue(L, STATE + 1);
    lua_remove(L, STATE + 1);
    for (int layer = 0; layer < state->layer_count; layer++) {
        lua_rawgeti(L, REST, layer + 1);
        sc_put_layer_name(L, LAYERS, layer);
    }
    return state;
}

static int world_restore(lua_State *L) {
    saved_state *state = prepare_restoring(L);
    sc_lua_world *world = sc_check_world(L);
    const sc_snapshot *snapshot = &state->snapshot;
    for (int table = WORLD_BODIES; table <= WORLD_ENTITIES; table++)
        fill_with_false(L, table, (int)world->core.slot_count, (int)snapshot->bodies.count);
    sc_hit_buffers buffers = {0};
    if (!sc_snapshot_reserve(snapshot, &world->core, &buffers)) sc_status_error(L, SC_NO_MEMORY);

    /* Nothing from here on can fail, or collect the bodies that the tables let go of. */
    give_back_bodies(L, snapshot, &world->core);
    give_back_the_rest(L, state);
    sc_set_link(L, WORLD, SC_LAYERS_LINK);
    world->layer_count = state->layer_count;
    world->default_layer = 0;
    sc_snapshot_restore(snapshot, &world->core, &buffers);
    return 0;
}

void sc_get_layer_names(lua_State *L, int world_index, sc_layer_names *layers) {
    sc_layer_naming naming = sc_begin_naming(L, world_index);
    layers->count = naming.count;
    for (int layer = 0; layer < naming.count; layer++, lua_pop(L, 1)) {
        sc_name *name = &layers->names[layer];
        lua_rawgeti(L, naming.table, layer + 1);
        name->kind = SC_STRING_NAME;
        name->text = lua_tolstring(L, -1, &name->length);
    }
    lua_pop(L, 1);
}

static int world_checksum(lua_State *L) {
    sc_lua_world *world = sc_check_savable_world(L);
    sc_layer_names layers;
    sc_get_layer_names(L, WORLD, &layers);
    uint64_t checksum = 0;
    if (!sc_snapshot_take(&world->spare, &world->core) ||
        !sc_checksum(&world->spare, &layers, &world->core.allocator, &world->seen, &checksum))
        sc_status_error(L, SC_NO_MEMORY);
    char digits[16];
    for (size_t i = sizeof digits; i-- > 0; checksum >>= 4)
        digits[i] = "0123456789abcdef"[checksum & 15];
    lua_pushlstring(L, digits, sizeof digits);
    return 1;
}

static saved_state *check_self(lua_State *L) {
    return sc_check_object(L, 1, SC_TYPE_STATE, "self", "a saved state");
}

static int close_state(lua_State *L) {
    saved_state *state = check_self(L);
    sc_allocator allocator = sc_state_allocator(L);
    state->is_closed = true;
    sc_snapshot_release(&state->snapshot, &allocator);
    return 0;
}

static int state_to_string(lua_State *L) {
    const sc_snapshot *snapshot = &check_self(L)->snapshot;
    int count = 0;
    for (size_t i = 0; i < snapshot->bodies.count; i++)
        count += !snapshot->bodies.items[i].is_removed;
    lua_pushfstring(L, "state (%d bodies)", count);
    return 1;
}

const luaL_Reg sc_saving_methods[] = {
    {"save", world_save},
    {"restore", world_restore},
    {"checksum", world_checksum},
    {"encode", sc_world_encode},
    {NULL, NULL},
};

void sc_open_states(lua_State *L) {
    static const luaL_Reg functions[] = {{"decodeWorld", sc_decode_world}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {
        {"__gc", close_state}, {"__tostring", state_to_string}, {NULL, NULL}};
    sc_define_class(L, STATE_CLASS, metamethods);
    lua_pop(L, 1);
    sc_define_coder_class(L);
    sc_add_functions(L, functions);
}
