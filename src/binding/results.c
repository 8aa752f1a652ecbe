/* Pooled buffers of results, and the loop over pairs that walks one. */
#include "../world/events.h"
#include "world.h"

/* A script can keep a loop, and end or finalize it at any time. So a query, which reads its buffer
   while filters run, borrows from another pool, which no script sees. */
#define LOOP_CLASS "sdlcollide.Pairs"
#define HITS_CLASS "sdlcollide.Hits"

enum { WORLD_LINK = 2, MOST_ITEMS_KEPT = 1 << 16 };

typedef struct sc_listed_pair {
    uint64_t serials[2];
    uint32_t slots[2];
} sc_listed_pair;

sc_lua_results *sc_borrow_results(lua_State *L) {
    return sc_pool_borrow(L, SC_TYPE_RESULTS, HITS_CLASS, sizeof(sc_lua_results));
}

static sc_lua_results *check_self(lua_State *L) {
    return sc_check_object(L, 1, SC_TYPE_RESULTS, "self", "a loop over pairs");
}

static void release(lua_State *L, sc_lua_results *results) {
    sc_allocator allocator = sc_state_allocator(L);
    SC_RELEASE(&allocator, results->hits);
    SC_RELEASE(&allocator, results->pairs);
    SC_RELEASE(&allocator, results->answers);
    SC_RELEASE(&allocator, results->points);
}

/* Nothing would free what a finalized buffer took, so it never goes back to the pool. */
static int finalize(lua_State *L) {
    sc_lua_results *results = check_self(L);
    release(L, results);
    results->pooled.is_lent = false;
    return 0;
}

void sc_give_back_results(lua_State *L, int index) {
    sc_lua_results *results = lua_touserdata(L, index);
    results->hits.count = results->pairs.count = results->answers.count = 0;
    if (results->hits.capacity + results->pairs.capacity + results->points.capacity >
        MOST_ITEMS_KEPT)
        release(L, results);
    sc_pool_give_back(L, index);
}

static int close_loop(lua_State *L) {
    check_self(L);
    sc_give_back_results(L, 1);
    return 0;
}

/* Skips the pairs that have lost a body. False at the end. */
static bool find_pair(sc_lua_results *results, const sc_body **older, const sc_body **younger) {
    for (; results->next_pair < results->pairs.count; results->next_pair++) {
        const sc_listed_pair *pair = &results->pairs.items[results->next_pair];
        *older = sc_world_find_body(&results->world->core, pair->serials[0], pair->slots[0]);
        *younger = sc_world_find_body(&results->world->core, pair->serials[1], pair->slots[1]);
        if (*older && *younger && (*older)->settings.is_active && (*younger)->settings.is_active)
            return true;
    }
    return false;
}

static int next_pair(lua_State *L) {
    enum { RESULTS = 1, WORLD, OLDER, YOUNGER };
    sc_lua_results *results = check_self(L);
    const sc_body *older = NULL, *younger = NULL;
    if (!find_pair(results, &older, &younger)) {
        sc_give_back_results(L, RESULTS);
        return sc_push_nil(L);
    }
    results->next_pair++;
    lua_settop(L, RESULTS);
    sc_push_link(L, RESULTS, WORLD_LINK);
    sc_push_body(L, WORLD, older->slot);
    sc_push_body(L, WORLD, younger->slot);
    sc_push_link(L, OLDER, SC_ENTITY_LINK);
    sc_push_link(L, YOUNGER, SC_ENTITY_LINK);
    lua_pushvalue(L, OLDER);
    lua_pushvalue(L, YOUNGER);
    return 4;
}

int sc_direct_peek_pair(void *self, void *board) {
    const sc_body *older = NULL, *younger = NULL;
    if (!sc_has_tag(self, SC_TYPE_RESULTS) || !find_pair(self, &older, &younger))
        return SC_DECLINED;
    sc_board *posted = board;
    posted->world = ((sc_lua_results *)self)->world->number;
    posted->place = older->slot + 1.0;
    posted->other_place = younger->slot + 1.0;
    return true;
}

int sc_direct_take_pair(void *self) {
    ((sc_lua_results *)self)->next_pair++;
    return true;
}

/* The collector cannot see a loop's pairs, so it would let abandoned loops pile up. A new loop
   is the sign of one, and makes as much garbage as the last one took. */
static sc_lua_results *borrow_loop(lua_State *L, const sc_lua_world *world) {
    sc_lua_results *results = sc_pool_borrow(L, SC_TYPE_RESULTS, LOOP_CLASS, sizeof *results);
    if (results->is_used) return results;
    results->is_used = true;
    sc_new_userdata(L, world->pairs_listed * sizeof(sc_listed_pair), 0);
    lua_pop(L, 1);
    return results;
}

int sc_world_collisions(lua_State *L) {
    sc_lua_world *self = sc_check_changeable_world(L);
    sc_world *world = &self->core;
    lua_settop(L, 1);
    sc_lua_results *results = borrow_loop(L, self);
    lua_pushvalue(L, 1);
    sc_set_link(L, 2, WORLD_LINK);
    sc_check_status(L, sc_list_pairs(world));
    if (!SC_RESERVE(&world->allocator, results->pairs, world->pairs.count))
        sc_status_error(L, SC_NO_MEMORY);
    sc_world_use_up_hits(world);
    for (size_t i = 0; i < world->pairs.count; i++) {
        uint32_t older = sc_key_older(world->pairs.items[i]),
                 younger = sc_key_younger(world->pairs.items[i]);
        results->pairs.items[i] = (sc_listed_pair){
            {world->records[older].body->serial, world->records[younger].body->serial},
            {older, younger}};
    }
    self->pairs_listed = results->pairs.count = world->pairs.count;
    results->world = self;
    results->next_pair = 0;
    return sc_pool_loop(L);
}

void sc_define_results_class(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__call", next_pair}, {"__close", close_loop}, {"__gc", finalize}, {NULL, NULL}};
    sc_define_class(L, LOOP_CLASS, metamethods);
    sc_define_class(L, HITS_CLASS, metamethods);
    lua_pop(L, 2);
}
