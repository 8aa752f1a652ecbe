/* Worlds and bodies as userdata.

   Any Lua call that makes an object can run a finalizer, and so any script, which may change the
   world and replace its tables. So such calls come first; what follows uses only raw table access,
   which can fail for lack of memory but runs no script. */
#ifndef SC_BINDING_WORLD_H
#define SC_BINDING_WORLD_H

#include "../motion/move.h"
#include "../saving/snapshot.h"
#include "../world/events.h"
#include "../world/query.h"
#include "direct.h"
#include "pool.h"
#include "shape.h"

#define SC_BODY_CLASS "sdlcollide.Body"

typedef struct sc_lua_world {
    sc_tag tag;
    /* For direct calls. A world that is not enrolled has no board, and the number 0. */
    sc_board *board;
    double number;
    sc_call call; /* the last that a direct call handed out */
    int layer_count;
    int default_layer; /* its number + 1, or 0 until a body is next added to it */
    bool is_closed;
    size_t pairs_listed; /* by the last loop over pairs */
    sc_world core;
    /* Scratch, kept so that saving allocates nothing. It holds no grids between calls. */
    sc_snapshot spare;
    sc_pointer_index seen;
    size_t last_state_size; /* outside the collector's sight */
} sc_lua_world;

enum {
    SC_BODIES_LINK = 1, /* slot + 1 to body, or false */
    SC_ENTITIES_LINK,   /* the same for entities, so that hooks need not read the bodies */
    SC_LAYERS_LINK      /* name to number, and number + 1 to name */
};

typedef struct sc_lua_body {
    sc_tag tag;
    sc_body core;
    sc_tuning tuning[]; /* one, if it was added with any; otherwise that is an extra */
} sc_lua_body;

enum {
    SC_ENTITY_LINK = 1,
    SC_WORLD_LINK,
    SC_EXTRAS_LINK /* its shape, or a table of that and of what few bodies need */
};

enum {
    SC_SHAPE_EXTRA = 1,
    SC_TUNING_EXTRA,
    SC_PLACEMENT_EXTRA,
    SC_LAST_HITS_EXTRA,
    SC_HIT_BODIES_EXTRA
};

/* Pushes the extras of the body at `index`, making them if need be. Setting one never allocates. */
void sc_push_extras(lua_State *L, int index);
/* These push the shape of the body at `index`, and pop a value in its place. Neither allocates. */
void sc_push_shape_link(lua_State *L, int index);
void sc_set_shape_link(lua_State *L, int index);

/* Call it before a slot gets another body, or none. */
static inline void sc_void_board(const sc_lua_world *world) {
    if (world->board) world->board->stamp++;
}

static inline sc_lua_world *sc_check_world(lua_State *L) {
    return sc_check_object(L, 1, SC_TYPE_WORLD, "self", "a world");
}

static inline sc_body *sc_check_body(lua_State *L, int index, const char *name) {
    return &((sc_lua_body *)sc_check_object(L, index, SC_TYPE_BODY, name, "a body"))->core;
}

/* While a response function runs, this raises unless a finalizer is calling. */
void sc_refuse_change(lua_State *L);

/* Whether a world whose response function is running holds this mask or tile map. */
bool sc_is_shape_locked(lua_State *L, const sc_shape *shape);

/* Every call that changes a world takes its `self` through one of these. */
static inline sc_lua_world *sc_check_changeable_world(lua_State *L) {
    sc_lua_world *world = sc_check_world(L);
    if (world->core.is_locked) sc_refuse_change(L);
    sc_void_board(world);
    return world;
}

static inline sc_body *sc_check_changeable_body(lua_State *L) {
    sc_body *body = sc_check_body(L, 1, "self");
    if (body->world && body->world->is_locked) sc_refuse_change(L);
    return body;
}

/* As sc_check_changeable_body, and the body then owns its tuning. This may run a finalizer. */
sc_body *sc_check_tunable_body(lua_State *L);

/* Raises for an attached body, which only its parent moves. */
void sc_refuse_child(lua_State *L, const sc_body *body);

static inline sc_body *sc_check_movable_body(lua_State *L) {
    sc_body *body = sc_check_changeable_body(L);
    if (body->ties) sc_refuse_child(L, body);
    return body;
}

/* Checks that `self` and the bodies below it can take a transform, and gives each its `room`; with
   `turns`, for every angle. False when that took memory: a finalizer may have changed anything,
   so check again and repeat. */
bool sc_make_room(lua_State *L, const sc_transform *transform, bool turns);

/* A response's name, a function, or nothing. */
sc_response sc_check_response(lua_State *L, int index);
/* Plans a move of `self`, and raises if that is removed. For SC_ASK, the function is the last
 * argument, at that index. */
const sc_plan *sc_plan_with_response(lua_State *L, sc_body *body, const sc_move *move,
                                     int function);
void sc_prepare_locks(lua_State *L);

/* Pushes an empty world. */
sc_lua_world *sc_push_world(lua_State *L);
/* Pushes a body of the values at these indexes, which is not in that world yet. It still needs
   its metatable. */
sc_body *sc_push_new_body(lua_State *L, int world_index, int entity, int shape, bool is_tuned);
/* Whether the value is a table, or a userdata other than a body. */
bool sc_is_entity(lua_State *L, int index);
/* Pushes the position of `self` and a count, after a call that may have let go of removed bodies.
 */
int sc_push_moved(lua_State *L, const sc_body *body, uint32_t count);

/* Raises if it is removed. */
sc_body *sc_check_living_body(lua_State *L);
/* Raises unless the body at `index` was added to the world at `world_index`. */
sc_body *sc_check_body_of(lua_State *L, int index, const char *name, int world_index);
/* Pushes the body in a slot of the world at `world_index`. */
void sc_push_body(lua_State *L, int world_index, uint32_t slot);
/* Pushes another body of the world that `self` is in, or nil for NULL, as a call's result. */
int sc_push_neighbour(lua_State *L, const sc_body *other);
/* Removes the body at `index`, unless it is removed, and gives how many went: its children go
   too. Tidy the world afterward. */
uint32_t sc_remove_body(lua_State *L, int index);
/* Copies the hits and supports of a body's last move out of its world's memory, which it is about
   to leave. NULL when it has none. */
sc_body_hit *sc_save_hits(lua_State *L, int index);
/* Lets go of removed bodies, and compacts. During hooks that waits until they are over. */
void sc_tidy_world(lua_State *L, int world_index);

/* Layer names that one call is adding to a world. They count only once they are committed, and no
   script may run before that. */
typedef struct sc_layer_naming {
    sc_lua_world *world;
    int table, count;
    int default_layer;
} sc_layer_naming;

static inline sc_layer_naming sc_naming_of(sc_lua_world *world, int table) {
    return (sc_layer_naming){world, table, world->layer_count, world->default_layer};
}

/* Pushes the world's table of layers. */
sc_layer_naming sc_begin_naming(lua_State *L, int world_index);
uint8_t sc_name_layer(lua_State *L, sc_layer_naming *naming, int index, const char *name);
/* A name or a list of names, as bits. */
uint64_t sc_name_layers(lua_State *L, sc_layer_naming *naming, int index, const char *name);
static inline void sc_commit_names(const sc_layer_naming *naming) {
    naming->world->layer_count = naming->count;
    naming->world->default_layer = naming->default_layer;
}
/* The same for a filter: a name that the world does not have stands for nothing. */
uint64_t sc_find_layers(lua_State *L, int world_index, int index, const char *name);
void sc_push_layer_name(lua_State *L, int world_index, int layer);

/* The options of `add`. Each has a place on the stack, and a bit that says whether it is given. */
typedef struct sc_body_options {
    int first_value;
    uint64_t given;
} sc_body_options;

/* The upvalues of `add`, after the two of every method. They spare it making strings. */
#define SC_DEFAULT_NAME lua_upvalueindex(3)
#define SC_BODY_METATABLE lua_upvalueindex(4)

/* Reads them in two steps: the first pushes their values, and may run scripts. */
sc_body_options sc_push_body_options(lua_State *L, int options);
bool sc_options_tune(sc_body_options read);
void sc_apply_body_options(lua_State *L, sc_body_options read, sc_layer_naming *naming,
                           sc_body *body);
void sc_add_body_accessors(lua_State *L);

/* A pooled buffer of results, which scripts cannot disturb by changing the world. */
typedef struct sc_lua_results {
    sc_pooled pooled;
    sc_results hits;
    sc_points points;
    SC_ARRAY(struct sc_listed_pair) pairs;
    SC_ARRAY(sc_answer) answers;
    const sc_lua_world *world; /* of the pairs, and linked while there are any */
    size_t next_pair;
    bool is_used;
} sc_lua_results;

/* Pushes a buffer for hits. */
sc_lua_results *sc_borrow_results(lua_State *L);
void sc_give_back_results(lua_State *L, int index);
void sc_define_results_class(lua_State *L);
int sc_world_collisions(lua_State *L);

sc_allocator sc_state_allocator(lua_State *L);
void sc_prepare_hooks(lua_State *L);
/* A message handler that adds a traceback. */
void sc_push_tracer(lua_State *L);
extern const luaL_Reg sc_body_methods[], sc_placing_methods[], sc_moving_methods[],
    sc_shoving_methods[], sc_stepping_methods[], sc_query_methods[];

#endif
