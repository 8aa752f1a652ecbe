/* The direct calls of bodies and worlds, and the list of all. Each does what the classic call of
   its name does. Their parameters have only the types that the FFI knows by itself. */
#include "direct.h"
#include "../world/crushers.h"
#include "../world/tree.h"
#include "world.h"

/* The number changes with any signature or the board, so that a direct.lua of another version
   finds nothing. */
#define DIRECT_KEY "sdlcollide.direct.1"

static sc_body *to_body(void *object) {
    return sc_has_tag(object, SC_TYPE_BODY) ? &((sc_lua_body *)object)->core : NULL;
}

static sc_body *to_living_body(void *object) {
    sc_body *body = to_body(object);
    return body && body->world ? body : NULL;
}

static sc_body *to_changeable_body(void *object) {
    sc_body *body = to_living_body(object);
    return body && !body->world->is_locked ? body : NULL;
}

static sc_body *to_movable_body(void *object) {
    sc_body *body = to_changeable_body(object);
    return body && !sc_body_parent(body) ? body : NULL;
}

static sc_lua_world *to_world(void *object) {
    return sc_has_tag(object, SC_TYPE_WORLD) ? object : NULL;
}

static const sc_shape *to_shape(void *object) {
    return sc_has_tag(object, SC_TYPE_SHAPE) ? &((sc_lua_shape *)object)->shape : NULL;
}

/* Adding zero turns -0 into 0, as sc_push_number does. */
static int post_vec(sc_board *board, sc_vec v) {
    board->x = v.x + 0.0;
    board->y = v.y + 0.0;
    return true;
}

static int post_body(sc_board *board, const sc_body *body) {
    const char *core = (const char *)body->world;
    board->world = ((const sc_lua_world *)(core - offsetof(sc_lua_world, core)))->number;
    board->place = body->slot + 1.0;
    return true;
}

static int post_hit(sc_board *board, const sc_hit *hit) {
    board->t = hit->t + 0.0;
    board->nx = hit->normal.x + 0.0;
    board->ny = hit->normal.y + 0.0;
    board->px = hit->point.x + 0.0;
    board->py = hit->point.y + 0.0;
    board->col = hit->col;
    board->row = hit->row;
    return true;
}

/* Bodies */

static int get_position(void *self, void *board) {
    const sc_body *body = to_body(self);
    return body ? post_vec(board, body->position) : SC_DECLINED;
}

static int get_velocity(void *self, void *board) {
    const sc_body *body = to_body(self);
    return body ? post_vec(board, body->velocity) : SC_DECLINED;
}

static int get_bounds(void *self, void *board) {
    const sc_body *body = to_body(self);
    if (!body) return SC_DECLINED;
    ((sc_board *)board)->width = body->shape->size.x + 0.0;
    ((sc_board *)board)->height = body->shape->size.y + 0.0;
    return post_vec(board, sc_add(body->shape->bounds.min, body->position));
}

static int locate(void *self, void *board) {
    const sc_body *body = to_living_body(self);
    return body ? post_body(board, body) : SC_DECLINED;
}

static int is_removed(void *self) {
    const sc_body *body = to_body(self);
    return body ? !body->world : SC_DECLINED;
}

static int set_position(void *self, double x, double y) {
    sc_body *body = to_movable_body(self);
    if (!body || !sc_in_range(sc_v(x, y))) return SC_DECLINED;
    sc_body_teleport(body, sc_v(x, y));
    return true;
}

static int set_velocity(void *self, double vx, double vy) {
    sc_body *body = to_changeable_body(self);
    if (!body || !sc_in_range(sc_v(vx, vy))) return SC_DECLINED;
    sc_body_set_velocity(body, sc_v(vx, vy));
    return true;
}

static int collides_with(void *self, void *other) {
    const sc_body *a = to_living_body(self), *b = to_living_body(other);
    if (!a || !b || a->world != b->world) return SC_DECLINED;
    return sc_bodies_can_touch(a->world, a, b) && sc_bodies_overlap(a, b);
}

static int find_contact(void *self, void *other, void *board) {
    const sc_body *a = to_living_body(self), *b = to_living_body(other);
    if (!a || !b || a->world != b->world) return SC_DECLINED;
    sc_hit contact;
    return sc_bodies_contact(a->world, a, b, &contact) && post_hit(board, &contact);
}

/* Moves */

/* If the world needs tidying this voids the board, and so the wrapper calls finish_move. */
static void post_moved(sc_board *board, const sc_body *body) {
    post_vec(board, body->position);
    if (body->world->first_unpinned != SC_NO_SLOT && !body->world->dispatch.is_under_way)
        board->stamp++;
}

static int make_move(void *self, sc_move move, sc_board *board) {
    sc_body *body = to_movable_body(self);
    if (!body || !sc_in_range(move.path) || sc_body_move(body, move) != SC_OK) return SC_DECLINED;
    post_moved(board, body);
    return (int)body->hit_count;
}

static int move_by(void *self, double dx, double dy, int response, void *board) {
    if (response < SC_SLIDE || response > SC_CROSS) return SC_DECLINED;
    return make_move(self, (sc_move){.path = {dx, dy}, .response = (sc_response)response}, board);
}

static int walk_by(void *self, double dx, double dy, void *board) {
    return make_move(self, (sc_move){.path = {dx, dy}, .walks = true, .response = SC_SLIDE}, board);
}

/* Without a turn, since that may need room from Lua. */
static int shove_by(void *self, double dx, double dy, void *board) {
    sc_body *body = to_movable_body(self);
    sc_vec path = {dx, dy};
    uint32_t crushed_count = 0;
    if (!body || !sc_in_range(path) || sc_body_shove(body, path, 0, &crushed_count) != SC_OK)
        return SC_DECLINED;
    post_moved(board, body);
    return (int)crushed_count;
}

static int get_carry(void *self, void *board) {
    const sc_body *body = to_body(self);
    return body ? post_vec(board, body->ties ? body->ties->carry : sc_v(0, 0)) : SC_DECLINED;
}

static int get_crusher(void *self, void *board) {
    const sc_body *body = to_living_body(self);
    if (!body) return SC_DECLINED;
    const sc_body *crusher = sc_body_crusher(body);
    return crusher && post_body(board, crusher);
}

/* A classic call, which takes a body and gives its position. */
static int finish_move(lua_State *L) {
    sc_vec position = sc_check_body(L, 1, "self")->position;
    sc_push_link(L, 1, SC_WORLD_LINK);
    sc_tidy_world(L, lua_gettop(L));
    return sc_push_vec(L, position);
}

static int post_entry(sc_board *board, const sc_body *body, const sc_body_hit *entry) {
    if (!entry) return false;
    post_body(board, body);
    board->place = entry->other->slot + 1.0;
    sc_hit hit = {.normal = entry->normal, .point = entry->point};
    hit.col = entry->col;
    hit.row = entry->row;
    return post_hit(board, &hit);
}

static int get_hit(void *self, double i, void *board) {
    const sc_body *body = to_living_body(self);
    if (!body || !(i >= 1 && i <= UINT32_MAX) || i != (uint32_t)i) return SC_DECLINED;
    return post_entry(board, body, i <= body->hit_count ? &body->hits[(uint32_t)i - 1] : NULL);
}

static int get_support(void *self, int kind, void *board) {
    const sc_body *body = to_living_body(self);
    return body ? post_entry(board, body, sc_body_support(body, (sc_support)kind)) : SC_DECLINED;
}

static int has_support(void *self, int kind) {
    const sc_body *body = to_body(self);
    return body ? sc_body_support(body, (sc_support)kind) != NULL : SC_DECLINED;
}

/* Queries */

/* A negative layer stands for all, and one that the world does not have for none. */
static bool read_filter(const sc_lua_world *world, int layer, void *asker, sc_filter *filter) {
    if (!world) return false;
    *filter = (sc_filter){.layers = UINT64_MAX, .asker = to_body(asker)};
    if (layer >= 0) filter->layers = layer < world->layer_count ? (uint64_t)1 << layer : 0;
    return !asker || (filter->asker && filter->asker->world == &world->core);
}

/* What the queries of a place take after the place. */
typedef struct listing {
    int layer;
    void *asker;
    int *places;
    int room;
} listing;

/* Gives the number of bodies there. If there is room, it lists each one's slot + 1. */
static int list_place(void *self, const sc_shape *shape, sc_vec at, listing list) {
    sc_lua_world *world = to_world(self);
    sc_filter filter;
    if (!read_filter(world, list.layer, list.asker, &filter) || !sc_in_range(at))
        return SC_DECLINED;
    sc_query_place(&world->core, &(sc_probe){shape, at, {0, 0}}, &filter);
    int count = (int)world->core.found.count;
    for (int i = 0; i < count && count <= list.room; i++)
        list.places[i] = (int)world->core.found.slots[i] + 1;
    return count;
}

static int query_point(void *self, double x, double y, int layer, void *asker, int *places,
                       int room) {
    return list_place(self, NULL, sc_v(x, y), (listing){layer, asker, places, room});
}

static int query_rect(void *self, double x, double y, double w, double h, int layer, void *asker,
                      int *places, int room) {
    if (!sc_is_size(w) || !sc_is_size(h)) return SC_DECLINED;
    sc_small_shape rect;
    sc_rect_init(&rect.shape, sc_v(0, 0), sc_v(w, h), &rect.storage);
    return list_place(self, &rect.shape, sc_v(x, y), (listing){layer, asker, places, room});
}

static int query_circle(void *self, double x, double y, double r, int layer, void *asker,
                        int *places, int room) {
    if (!sc_is_size(r)) return SC_DECLINED;
    sc_small_shape circle;
    sc_ellipse_init(&circle.shape, SC_CIRCLE, sc_v(0, 0), sc_v(r, r), &circle.storage);
    return list_place(self, &circle.shape, sc_v(x, y), (listing){layer, asker, places, room});
}

static int query_shape(void *self, void *shape, double x, double y, int layer, void *asker,
                       int *places, int room) {
    if (!to_shape(shape)) return SC_DECLINED;
    return list_place(self, to_shape(shape), sc_v(x, y), (listing){layer, asker, places, room});
}

static int post_first_hit(void *self, sc_probe probe, int layer, void *asker, sc_board *board) {
    sc_lua_world *world = to_world(self);
    sc_filter filter;
    sc_result first;
    if (!read_filter(world, layer, asker, &filter) || !sc_in_range(probe.at)) return SC_DECLINED;
    if (!sc_query_first(&world->core, &probe, &filter, &first)) return false;
    board->world = world->number;
    board->place = first.slot + 1.0;
    return post_hit(board, &first.hit);
}

static int cast_ray(void *self, double x1, double y1, double x2, double y2, int layer, void *asker,
                    void *board) {
    if (!sc_in_range(sc_v(x2, y2))) return SC_DECLINED;
    sc_probe ray = {NULL, {x1, y1}, {x2 - x1, y2 - y1}};
    return post_first_hit(self, ray, layer, asker, board);
}

static int cast_shape(void *self, void *shape, double x, double y, double dx, double dy, int layer,
                      void *asker, void *board) {
    sc_probe probe = {to_shape(shape), {x, y}, {dx, dy}};
    if (!probe.shape || !sc_in_range(probe.path)) return SC_DECLINED;
    return post_first_hit(self, probe, layer, asker, board);
}

/* Hooks. A call that is handed out cannot be asked for again, so it is kept in the world, where
   nothing but the next one replaces it. */

/* Gives an sc_hook, and declines when there are no more. */
static int next_call(void *self) {
    sc_lua_world *world = to_world(self);
    return world && sc_dispatch_next(&world->core, &world->call) ? (int)world->call.hook
                                                                 : SC_DECLINED;
}

static int own_place(void *self) {
    return (int)((sc_lua_world *)self)->call.slot + 1;
}

static int other_place(void *self) {
    return (int)((sc_lua_world *)self)->call.other + 1;
}

/* The offer: a table in the registry, which only the debug library can reach.

     calls       by name, each a list of a type's declaration and a userdata that holds the address
     board       a list of the same kind, whose userdata is the board
     finishMove  a classic call
     worlds      set by direct.lua: a weak table from each world, and its number, to its links */

typedef void (*any_function)(void);

static void push_declared(lua_State *L, const char *declaration) {
    lua_createtable(L, 2, 0);
    lua_pushstring(L, declaration);
    lua_rawseti(L, -2, 1);
}

static void offer_call(lua_State *L, const char *name, const char *type, any_function function) {
    push_declared(L, type);
    *(any_function *)sc_new_userdata(L, sizeof function, 0) = function;
    lua_rawseti(L, -2, 2);
    lua_setfield(L, -2, name);
}

/* The compiler checks the declaration that the FFI gets against the function. */
#define OFFER(name, function, ...)                                                                 \
    offer_call(L, name, "int (**)(" #__VA_ARGS__ ")",                                              \
               _Generic(&(function), int (*)(__VA_ARGS__)                                          \
                        : (any_function)(function)))
#define SPELLED(...) #__VA_ARGS__
#define EXPANDED(macro) SPELLED(macro)

static void push_calls(lua_State *L) {
    lua_newtable(L);
    OFFER("getPosition", get_position, void *, void *);
    OFFER("getVelocity", get_velocity, void *, void *);
    OFFER("getBounds", get_bounds, void *, void *);
    OFFER("locate", locate, void *, void *);
    OFFER("isRemoved", is_removed, void *);
    OFFER("setPosition", set_position, void *, double, double);
    OFFER("setVelocity", set_velocity, void *, double, double);
    OFFER("collidesWith", collides_with, void *, void *);
    OFFER("contact", find_contact, void *, void *, void *);
    OFFER("move", move_by, void *, double, double, int, void *);
    OFFER("walk", walk_by, void *, double, double, void *);
    OFFER("shove", shove_by, void *, double, double, void *);
    OFFER("getCarry", get_carry, void *, void *);
    OFFER("getCrusher", get_crusher, void *, void *);
    OFFER("getHit", get_hit, void *, double, void *);
    OFFER("getSupport", get_support, void *, int, void *);
    OFFER("hasSupport", has_support, void *, int);
    OFFER("queryPoint", query_point, void *, double, double, int, void *, int *, int);
    OFFER("queryRect", query_rect, void *, double, double, double, double, int, void *, int *, int);
    OFFER("queryCircle", query_circle, void *, double, double, double, int, void *, int *, int);
    OFFER("query", query_shape, void *, void *, double, double, int, void *, int *, int);
    OFFER("raycast", cast_ray, void *, double, double, double, double, int, void *, void *);
    OFFER("sweep", cast_shape, void *, void *, double, double, double, double, int, void *, void *);
    OFFER("nextCall", next_call, void *);
    OFFER("ownPlace", own_place, void *);
    OFFER("otherPlace", other_place, void *);
    OFFER("peekPair", sc_direct_peek_pair, void *, void *);
    OFFER("takePair", sc_direct_take_pair, void *);
    OFFER("overlaps", sc_direct_overlaps, void *, double, double, void *, double, double);
    OFFER("circlesOverlap", sc_direct_circles_overlap, double, double, double, double, double,
          double);
    OFFER("rectsOverlap", sc_direct_rects_overlap, double, double, double, double, double, double,
          double, double);
}

static bool has_jit(lua_State *L) {
    int top = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, "_LOADED");
    if (lua_istable(L, -1)) lua_getfield(L, -1, "jit");
    bool found = lua_istable(L, -1);
    lua_settop(L, top);
    return found;
}

/* A state that opens the module again keeps its board and its worlds. */
static void push_offer(lua_State *L) {
    static const luaL_Reg methods[] = {{"finishMove", finish_move}, {NULL, NULL}};
    lua_getfield(L, LUA_REGISTRYINDEX, DIRECT_KEY);
    if (lua_istable(L, -1)) return;
    lua_pop(L, 1);
    lua_newtable(L);
    sc_add_methods(L, methods);
    push_declared(L, EXPANDED(SC_BOARD) " *");
    *(sc_board *)sc_new_userdata(L, sizeof(sc_board), 0) = (sc_board){0};
    lua_rawseti(L, -2, 2);
    lua_setfield(L, -2, "board");
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, DIRECT_KEY);
}

void sc_open_direct(lua_State *L) {
    if (!has_jit(L)) return;
    push_offer(L);
    push_calls(L);
    lua_setfield(L, -2, "calls");
    lua_pop(L, 1);
}

void sc_enrol_world(lua_State *L) {
    int index = lua_gettop(L), offer = index + 1, worlds = index + 2;
    lua_getfield(L, LUA_REGISTRYINDEX, DIRECT_KEY);
    if (lua_istable(L, offer)) lua_getfield(L, offer, "worlds");
    if (lua_istable(L, worlds)) {
        sc_lua_world *world = lua_touserdata(L, index);
        lua_getfield(L, offer, "board");
        lua_rawgeti(L, -1, 2);
        world->board = lua_touserdata(L, -1);
        world->number = ++world->board->world_count;
        lua_pushnumber(L, world->number);
        sc_get_user_table(L, index);
        lua_rawset(L, worlds);
        lua_pushvalue(L, index);
        sc_get_user_table(L, index);
        lua_rawset(L, worlds);
    }
    lua_settop(L, index);
}
