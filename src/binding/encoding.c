/* Worlds as strings, and back. */
#include "../saving/decode.h"
#include "../saving/encode.h"
#include "../world/tree.h"
#include "nesting.h"
#include "state.h"
#include "tile_map.h"

#define CODER_CLASS "sdlcollide.Coder"

/* Owns one call's memory, so that an error frees it. No script sees it. */
typedef struct coder {
    sc_tag tag;
    sc_allocator allocator;
    SC_ARRAY(sc_name) names;
    sc_bytes bytes;
    sc_decoded decoded;
} coder;

static coder *push_coder(lua_State *L) {
    coder *self = sc_new_object(L, SC_TYPE_CODER, CODER_CLASS, sizeof *self, sizeof *self, 0);
    self->allocator = sc_state_allocator(L);
    return self;
}

static void release(coder *self) {
    SC_RELEASE(&self->allocator, self->names);
    SC_RELEASE(&self->allocator, self->bytes);
    sc_decoded_release(&self->decoded, &self->allocator);
}

static int close_coder(lua_State *L) {
    release(sc_check_object(L, 1, SC_TYPE_CODER, "self", "a coder"));
    return 0;
}

void sc_define_coder_class(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", close_coder}, {NULL, NULL}};
    sc_define_class(L, CODER_CLASS, metamethods);
    lua_pop(L, 1);
}

static void check_function(lua_State *L, int index, const char *name) {
    if (!lua_isfunction(L, index)) sc_type_error(L, index, name, "a function");
}

static bool has_key(lua_State *L, int table, int key) {
    lua_pushvalue(L, key);
    lua_rawget(L, table);
    bool has = !lua_isnil(L, -1);
    lua_pop(L, 1);
    return has;
}

static void set_key(lua_State *L, int table, int key, int value) {
    lua_pushvalue(L, key);
    lua_pushvalue(L, value);
    lua_rawset(L, table);
}

/* A whole number is one whether or not this Lua holds it as an integer. */
static sc_name to_name(lua_State *L, int index) {
    sc_name name = {.kind = SC_STRING_NAME};
    if (lua_type(L, index) == LUA_TSTRING) {
        name.text = lua_tolstring(L, index, &name.length);
        return name;
    }
    if (sc_is_integer(L, index))
        return (sc_name){.kind = SC_WHOLE_NAME, .whole = lua_tointeger(L, index)};
    double number = lua_tonumber(L, index);
    if (number >= -0x1p63 && number < 0x1p63 && number == (double)(int64_t)number)
        return (sc_name){.kind = SC_WHOLE_NAME, .whole = (int64_t)number};
    return (sc_name){.kind = SC_NUMBER_NAME, .number = number};
}

static void push_name(lua_State *L, const sc_name *name) {
    if (name->kind == SC_STRING_NAME)
        lua_pushlstring(L, name->text, name->length);
    else if (name->kind == SC_WHOLE_NAME)
        sc_push_whole(L, name->whole);
    else
        lua_pushnumber(L, name->number);
}

/* Both calls have these. NAMES maps entities to names, and TAKEN names to entities. */
enum { FUNCTION = 2, CODER, NAMES, TAKEN };

/* Of the entity on top of the stack. */
static void ask_name(lua_State *L) {
    int entity = lua_gettop(L), name = entity + 1;
    lua_pushvalue(L, FUNCTION);
    lua_pushvalue(L, entity);
    lua_call(L, 1, 1);
    int type = lua_type(L, name);
    if (type != LUA_TSTRING && type != LUA_TNUMBER)
        sc_call_error(L, "nameOf must give a string or a number, got %s", luaL_typename(L, name));
    if (!lua_rawequal(L, name, name)) sc_call_error(L, "nameOf must not give NaN");
    if (has_key(L, TAKEN, name))
        sc_call_error(L, "nameOf gave two entities the name '%s'", lua_tostring(L, name));
    set_key(L, NAMES, entity, name);
    set_key(L, TAKEN, name, entity);
}

/* Lists the name of each body's entity. False when it had to ask for any: that may have changed
   the world, so call it again. */
static bool list_names(lua_State *L, coder *self) {
    enum { ENTITIES = TAKEN + 1, ENTITY };
    const sc_world *world = &sc_check_savable_world(L)->core;
    bool knew_all = true;
    self->names.count = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++, lua_settop(L, TAKEN)) {
        if (!world->records[slot].body) continue;
        sc_push_link(L, 1, SC_ENTITIES_LINK);
        lua_rawgeti(L, ENTITIES, (int)slot + 1);
        if (!has_key(L, NAMES, ENTITY)) {
            knew_all = false;
            ask_name(L);
            continue;
        }
        lua_rawget(L, NAMES);
        if (!SC_APPEND(&self->allocator, self->names, to_name(L, -1)))
            sc_status_error(L, SC_NO_MEMORY);
    }
    return knew_all;
}

/* False with a problem. */
static bool decode(lua_State *L, coder *self, const void *bytes, size_t size) {
    bool is_good = sc_decode(&self->decoded, bytes, size, &self->allocator);
    if (is_good) return true;
    release(self);
    if (self->decoded.reader.lacks_memory) sc_status_error(L, SC_NO_MEMORY);
    return false;
}

int sc_world_encode(lua_State *L) {
    sc_lua_world *world = sc_check_savable_world(L);
    check_function(L, FUNCTION, "nameOf");
    sc_check_nesting(L);
    lua_settop(L, FUNCTION);
    coder *self = push_coder(L);
    lua_newtable(L);
    lua_newtable(L);
    while (!list_names(L, self)) continue;

    sc_layer_names layers;
    sc_get_layer_names(L, 1, &layers);
    if (!sc_snapshot_take(&world->spare, &world->core) ||
        !sc_encode(&world->spare, &layers, self->names.items, &self->allocator, &self->bytes))
        sc_status_error(L, SC_NO_MEMORY);
    /* A game must hear now, and not when its player comes back, that a save would be refused. */
    if (!decode(L, self, self->bytes.items, self->bytes.count))
        sc_call_error(L, "decodeWorld would refuse the result: %s", self->decoded.problem);
    lua_pushlstring(L, (const char *)self->bytes.items, self->bytes.count);
    release(self);
    return 1;
}

/* What decoding has on the stack. The lists go by the numbers in the bytes. */
enum { WORLD = TAKEN + 1, ENTITIES, SHAPES, BODIES, BODY_ENTITIES, TOP = BODY_ENTITIES };

/* These two are false when a name repeats. */
static bool name_layers(lua_State *L, const sc_layer_names *layers) {
    sc_layer_naming naming = sc_begin_naming(L, WORLD);
    for (; naming.count < layers->count; naming.count++) {
        push_name(L, &layers->names[naming.count]);
        if (has_key(L, naming.table, lua_gettop(L))) return false;
        sc_put_layer_name(L, naming.table, naming.count);
    }
    sc_commit_names(&naming);
    lua_settop(L, TOP);
    return true;
}

static bool are_names_distinct(lua_State *L, const sc_decoded *decoded) {
    for (size_t i = 0; i < decoded->entities.count; i++, lua_settop(L, TOP)) {
        push_name(L, &decoded->entities.items[i]);
        if (has_key(L, TAKEN, TOP + 1)) return false;
        set_key(L, TAKEN, TOP + 1, TOP + 1);
    }
    return true;
}

static void ask_entities(lua_State *L, const sc_decoded *decoded) {
    enum { NAME = TOP + 1, ENTITY };
    for (size_t i = 0; i < decoded->entities.count; i++, lua_settop(L, TOP)) {
        push_name(L, &decoded->entities.items[i]);
        lua_pushvalue(L, FUNCTION);
        lua_pushvalue(L, NAME);
        lua_call(L, 1, 1);
        if (!sc_is_entity(L, ENTITY))
            sc_call_error(L, "entityOf must give an entity for '%s', got %s", lua_tostring(L, NAME),
                          sc_to_object(L, ENTITY, SC_TYPE_BODY) ? "a body"
                                                                : luaL_typename(L, ENTITY));
        if (has_key(L, NAMES, ENTITY))
            sc_call_error(L, "entityOf gave the same entity for '%s' as for an earlier name",
                          lua_tostring(L, NAME));
        set_key(L, NAMES, ENTITY, NAME);
        lua_rawseti(L, ENTITIES, (int)i + 1);
    }
}

static const sc_shape *push_shape_numbered(lua_State *L, uint32_t number) {
    lua_rawgeti(L, SHAPES, (int)number + 1);
    return &((sc_lua_shape *)lua_touserdata(L, -1))->shape;
}

static void define_tiles(lua_State *L, const sc_decoded *decoded, const sc_decoded_shape *map) {
    lua_newtable(L);
    sc_set_link(L, TOP + 1, SC_TILE_SHAPES_LINK);
    for (size_t i = 0; i < map->count; i++) {
        sc_decoded_tile next = decoded->tiles.items[map->first + i];
        if (next.shape == SC_NO_NUMBER)
            lua_pushboolean(L, false);
        else
            next.tile.shape = push_shape_numbered(L, next.shape);
        sc_define_tile(L, TOP + 1, next.tile);
    }
}

static void make_shapes(lua_State *L, const sc_decoded *decoded) {
    for (size_t i = 0; i < decoded->shapes.count; i++) {
        const sc_decoded_shape *from = &decoded->shapes.items[i];
        sc_shape *shape = sc_push_shape(L, from->outline.kind, from->storage_size);
        sc_build_shape(decoded, i, shape, shape + 1, sc_state_kernels(L));
        if (shape->kind == SC_TILE_MAP) define_tiles(L, decoded, from);
        lua_rawseti(L, SHAPES, (int)i + 1);
    }
}

static void make_body(lua_State *L, sc_decoded *decoded, size_t number) {
    enum { ENTITY = TOP + 1, SHAPE, BODY, EXTRAS };
    const sc_decoded_body *from = &decoded->bodies.items[number];
    sc_saved_body *saved = &decoded->snapshot.bodies.items[number];
    lua_rawgeti(L, ENTITIES, (int)from->entity + 1);
    saved->source = push_shape_numbered(L, from->shape);
    saved->body = sc_push_new_body(L, WORLD, ENTITY, SHAPE, from->is_tuned);
    luaL_getmetatable(L, SC_BODY_CLASS);
    lua_setmetatable(L, BODY);
    if (from->room) {
        sc_push_extras(L, BODY);
        sc_placement *room = sc_new_userdata(L, from->room, 0);
        room->storage_size = from->room - sizeof *room;
        decoded->snapshot.extras.items[saved->extras].placement = room;
        lua_rawseti(L, EXTRAS, SC_PLACEMENT_EXTRA);
    }
    lua_settop(L, BODY);
    lua_rawseti(L, BODIES, (int)number + 1);
    lua_settop(L, ENTITY);
    lua_rawseti(L, BODY_ENTITIES, (int)number + 1);
}

/* As sc_save_hits leaves them. */
static void make_last_hits(lua_State *L, sc_snapshot *snapshot, size_t number) {
    enum { BODY = TOP + 1, EXTRAS, COPY, LIST };
    const sc_saved_body *saved = &snapshot->bodies.items[number];
    uint32_t count = sc_saved_entry_count(saved);
    if (!saved->is_removed || count == 0) return;
    sc_saved_extras *extras = &snapshot->extras.items[saved->extras];
    lua_rawgeti(L, BODIES, (int)number + 1);
    sc_push_extras(L, BODY);
    extras->last_hits = sc_new_userdata(L, count * sizeof(sc_body_hit), 0);
    extras->last_hit_count = saved->hit_count;
    extras->last_supports = saved->supports;
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        const sc_saved_hit *hit = &snapshot->hits.items[saved->first_hit + i];
        extras->last_hits[i] = sc_hit_of_saved(snapshot, hit);
        lua_rawgeti(L, BODIES, (int)hit->other + 1);
        lua_rawseti(L, LIST, (int)i + 1);
    }
    lua_rawseti(L, EXTRAS, SC_HIT_BODIES_EXTRA);
    lua_rawseti(L, EXTRAS, SC_LAST_HITS_EXTRA);
    lua_settop(L, TOP);
}

/* An attached body stands where its parent puts it, whatever the bytes say. */
static void place_children(const sc_snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->bodies.count; i++) {
        sc_body *body = snapshot->bodies.items[i].body;
        if (sc_has_children(body) && !sc_body_parent(body)) sc_children_follow(body);
    }
}

static int refuse(lua_State *L, const char *problem) {
    lua_pushnil(L);
    lua_pushstring(L, problem);
    return 2;
}

int sc_decode_world(lua_State *L) {
    size_t size = 0;
    const char *bytes = sc_check_string(L, 1, "bytes", &size);
    check_function(L, FUNCTION, "entityOf");
    sc_check_nesting(L);
    lua_settop(L, FUNCTION);
    luaL_checkstack(L, TOP + LUA_MINSTACK, "to decode a world");
    coder *self = push_coder(L);
    sc_decoded *decoded = &self->decoded;
    if (!decode(L, self, bytes, size)) return refuse(L, decoded->problem);

    lua_newtable(L);
    lua_newtable(L);
    sc_world *world = &sc_push_world(L)->core;
    lua_newtable(L);
    lua_newtable(L);
    sc_push_link(L, WORLD, SC_BODIES_LINK);
    sc_push_link(L, WORLD, SC_ENTITIES_LINK);
    if (!name_layers(L, &decoded->layers) || !are_names_distinct(L, decoded)) {
        release(self);
        return refuse(L, "the saved world has a bad name: two layers or entities share it");
    }
    ask_entities(L, decoded);
    make_shapes(L, decoded);
    sc_snapshot *snapshot = &decoded->snapshot;
    for (size_t i = 0; i < snapshot->bodies.count; i++) make_body(L, decoded, i);
    for (size_t i = 0; i < snapshot->bodies.count; i++) make_last_hits(L, snapshot, i);
    sc_hit_buffers buffers = {0};
    if (!sc_snapshot_reserve(snapshot, world, &buffers)) sc_status_error(L, SC_NO_MEMORY);
    sc_snapshot_restore(snapshot, world, &buffers);
    place_children(snapshot);
    release(self);
    lua_settop(L, WORLD);
    return 1;
}
