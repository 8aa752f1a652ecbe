/* Plans a move whose response may be a function. The core never calls Lua, so a plan that meets
   something new is void and names it; this asks the function, and plans again with the answer.

   While the function runs its world is locked, so that all the answers are about one world. A
   finalizer cannot choose its moment, and may still change it: every plan starts afresh anyway. */
#include "../geometry/tile_map.h"
#include "nesting.h"
#include "world.h"
#include <string.h>

#define LOCKS_KEY "sdlcollide.locks"

/* Each answer costs a new plan, so the time grows with their square. */
enum { MOST_ANSWERS = 4096 };

static const char *const response_names[] = {"slide", "bounce", "stop", "cross", NULL};

/* On the C stack of each move whose function is running, the innermost first. */
typedef struct world_lock {
    const sc_world *world;
    const struct world_lock *outer;
} world_lock;

static const world_lock **locks_of(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, LOCKS_KEY);
    const world_lock **innermost = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return innermost;
}

void sc_prepare_locks(lua_State *L) {
    if (locks_of(L)) return;
    *(const world_lock **)sc_new_userdata(L, sizeof(world_lock *), 0) = NULL;
    lua_setfield(L, LUA_REGISTRYINDEX, LOCKS_KEY);
}

static void unhook(lua_State *L, lua_Debug *event) {
    (void)event;
    lua_sethook(L, NULL, 0, 0);
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* No Lua says so, but each of them turns debug hooks off while a finalizer runs. */
static bool is_in_finalizer(lua_State *L) {
    lua_pushcfunction(L, do_nothing);
    lua_Hook hook = lua_gethook(L);
    int mask = lua_gethookmask(L), count = lua_gethookcount(L);
    lua_sethook(L, unhook, LUA_MASKCALL, 0);
    int failed = lua_pcall(L, 0, 0, 0);
    bool is_unheard = lua_gethook(L) == unhook;
    lua_sethook(L, hook, mask, count);
    if (failed) lua_error(L);
    return is_unheard;
}

void sc_refuse_change(lua_State *L) {
    if (!is_in_finalizer(L))
        sc_call_error(L, "a response function cannot change its world, or a shape in it");
}

static bool has_shape(const sc_world *world, const sc_shape *shape) {
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const sc_body *body = world->records[slot].body;
        if (body && body->world && sc_shape_holds(sc_body_source(body), shape)) return true;
    }
    return false;
}

bool sc_is_shape_locked(lua_State *L, const sc_shape *shape) {
    for (const world_lock *lock = *locks_of(L); lock; lock = lock->outer)
        if (has_shape(lock->world, shape)) return true;
    return false;
}

sc_shape *sc_check_editable(lua_State *L, sc_kind kind) {
    sc_shape *shape = sc_check_shape_of_kind(L, 1, "self", kind);
    if (sc_is_shape_locked(L, shape)) sc_refuse_change(L);
    return shape;
}

sc_response sc_check_response(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return SC_SLIDE;
    if (lua_isfunction(L, index)) return SC_ASK;
    return (sc_response)sc_check_choice(L, index, "response", response_names);
}

static sc_response ask(lua_State *L, int function, int world_index, const sc_plan *plan) {
    sc_world *world = plan->question->world;
    int col = plan->question_col, row = plan->question_row, top = lua_gettop(L);
    sc_push_body(L, world_index, plan->question->slot);
    sc_push_tracer(L);
    lua_pushvalue(L, function);
    sc_push_link(L, top + 1, SC_ENTITY_LINK);
    lua_pushvalue(L, top + 1);
    int arguments = 2 + sc_push_cell(L, col, row);

    const world_lock **innermost = locks_of(L), lock = {world, *innermost};
    bool was_locked = world->is_locked;
    *innermost = &lock;
    world->is_locked = true;
    int failed = lua_pcall(L, arguments, 1, top + 2);
    world->is_locked = was_locked;
    *innermost = lock.outer;
    if (failed) lua_error(L);

    sc_response response = SC_IGNORE;
    if (lua_toboolean(L, -1))
        response = (sc_response)sc_check_choice(L, -1, "returned response", response_names);
    lua_settop(L, top);
    return response;
}

static void add_answer(lua_State *L, sc_lua_results *results, sc_answer answer) {
    sc_allocator allocator = sc_state_allocator(L);
    if (!SC_APPEND(&allocator, results->answers, answer)) sc_status_error(L, SC_NO_MEMORY);
    sc_answer *answers = results->answers.items;
    size_t last = results->answers.count - 1, place = last;
    while (place > 0 && sc_compare_answers(&answers[place - 1], &answer) > 0) place--;
    memmove(answers + place + 1, answers + place, (last - place) * sizeof *answers);
    answers[place] = answer;
}

static inline const sc_plan *plan_once(lua_State *L, sc_body *body, const sc_move *move) {
    const sc_plan *plan = NULL;
    if (!body->world) sc_check_living_body(L);
    if (body->ties && !move->is_trial) sc_refuse_child(L, body);
    sc_check_status(L, sc_plan_move(body, move, &plan));
    return plan;
}

static SC_NEVER_INLINE const sc_plan *plan_by_asking(lua_State *L, sc_body *body, sc_move move,
                                                     int function) {
    const sc_plan *plan = NULL;
    sc_check_nesting(L);
    lua_settop(L, function);
    sc_push_link(L, 1, SC_WORLD_LINK);
    sc_lua_results *results = sc_borrow_results(L);
    for (;;) {
        move.answers = results->answers.items;
        move.answer_count = results->answers.count;
        plan = plan_once(L, body, &move);
        if (!plan->question) break;
        if (move.answer_count == MOST_ANSWERS)
            sc_call_error(L, "past the limit of %d calls of a response function in one move",
                          MOST_ANSWERS);
        sc_answer answer = {
            .serial = plan->question->serial, .col = plan->question_col, .row = plan->question_row};
        answer.response = ask(L, function, function + 1, plan);
        add_answer(L, results, answer);
    }
    sc_give_back_results(L, function + 2);
    return plan;
}

const sc_plan *sc_plan_with_response(lua_State *L, sc_body *body, const sc_move *move,
                                     int function) {
    return move->response == SC_ASK ? plan_by_asking(L, body, *move, function)
                                    : plan_once(L, body, move);
}
