/* A body that moves others, and what it did to them. */
#include "../world/crushers.h"
#include "world.h"

/* A turn is made in steps, so it takes time by its size. */
enum { LARGEST_TURN = 1000 };

static int body_shove(lua_State *L) {
    sc_body *body = sc_check_changeable_body(L);
    sc_vec path = sc_check_vec(L, 2, "dx", "dy");
    double turn = sc_opt_coordinate(L, 4, "turn", 0);
    if (fabs(turn) > LARGEST_TURN)
        sc_arg_error(L, 4, "turn is past the limit of %d radians", LARGEST_TURN);
    for (bool is_ready = false; !is_ready;) {
        sc_refuse_child(L, sc_check_living_body(L));
        sc_transform turned = *sc_body_transform(body);
        turned.angle += turn;
        is_ready = turn == 0 || sc_make_room(L, &turned, true);
    }
    uint32_t crushed_count = 0;
    sc_check_status(L, sc_body_shove(body, path, turn, &crushed_count));
    return sc_push_moved(L, body, crushed_count);
}

static int body_get_crusher(lua_State *L) {
    return sc_push_neighbour(L, sc_body_crusher(sc_check_body(L, 1, "self")));
}

static int body_get_carry(lua_State *L) {
    const sc_ties *ties = sc_check_body(L, 1, "self")->ties;
    return sc_push_vec(L, ties ? ties->carry : sc_v(0, 0));
}

const luaL_Reg sc_shoving_methods[] = {
    {"shove", body_shove},
    {"getCrusher", body_get_crusher},
    {"getCarry", body_get_carry},
    {NULL, NULL},
};
