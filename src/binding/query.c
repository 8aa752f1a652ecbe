/* A world's queries, rays, sweeps and views. A filter that is a function may change the world, so
   it is called only once the search is over, on what the search found. */
#include "../world/sight.h"
#include "nesting.h"
#include "world.h"

/* NO_FILTER is the place of an argument that is never a function. */
enum { WORLD = 1, NO_FILTER = WORLD };

static sc_filter check_filter(lua_State *L, int index) {
    sc_filter filter = {.layers = UINT64_MAX};
    if (lua_isnil(L, index)) return filter;
    if (sc_to_object(L, index, SC_TYPE_BODY))
        filter.asker = sc_check_body_of(L, index, "filter", WORLD);
    else if (lua_type(L, index) == LUA_TSTRING || lua_istable(L, index))
        filter.layers = sc_find_layers(L, WORLD, index, "filter");
    else if (lua_isfunction(L, index))
        sc_check_nesting(L);
    else
        sc_type_error(L, index, "filter", "a layer name, a list of names, a function or a body");
    return filter;
}

/* Whether the value on top of the stack is a body that is not removed. */
static bool is_living_body(lua_State *L) {
    const sc_lua_body *body = sc_to_object(L, -1, SC_TYPE_BODY);
    return body && body->core.world;
}

/* Asks the filter, if it is a function, about the body on top of the stack. */
static bool is_accepted(lua_State *L, int filter) {
    if (!is_living_body(L) || !lua_isfunction(L, filter)) return is_living_body(L);
    int body = lua_gettop(L);
    lua_pushvalue(L, filter);
    sc_push_link(L, body, SC_ENTITY_LINK);
    lua_pushvalue(L, body);
    lua_call(L, 2, 1);
    bool accepted = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return accepted && is_living_body(L);
}

static void cut_list(lua_State *L, int list, int length) {
    for (int place = (int)lua_rawlen(L, list); place > length; place--) {
        lua_pushnil(L);
        lua_rawseti(L, list, place);
    }
}

static int keep_accepted(lua_State *L, int list, int count, int filter) {
    int kept = 0;
    for (int place = 1; place <= count; place++) {
        lua_rawgeti(L, list, place);
        if (is_accepted(L, filter))
            lua_rawseti(L, list, ++kept);
        else
            lua_pop(L, 1);
    }
    return kept;
}

/* Drops the arguments after `into`, and makes that a new table if it is nil. */
static void default_into(lua_State *L, int list) {
    lua_settop(L, list);
    if (lua_isnil(L, list)) {
        lua_newtable(L);
        lua_replace(L, list);
    }
}

/* The filter is argument `filter`, and `into` the next. */
static int query_place(lua_State *L, const sc_shape *shape, sc_vec at, int filter) {
    sc_world *world = &sc_check_world(L)->core;
    int list = filter + 1;
    default_into(L, list);
    sc_filter layers = check_filter(L, filter);
    sc_check_table(L, list, "into");
    sc_query_place(world, &(sc_probe){shape, at, {0, 0}}, &layers);
    int count = (int)world->found.count;
    sc_push_link(L, WORLD, SC_BODIES_LINK);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, list + 1, (int)world->found.slots[i] + 1);
        lua_rawseti(L, list, i + 1);
    }
    lua_settop(L, list);
    /* The second pass, with no function, drops the bodies that a later call of it removed. */
    if (lua_isfunction(L, filter))
        count = keep_accepted(L, list, keep_accepted(L, list, count, filter), NO_FILTER);
    cut_list(L, list, count);
    return 1;
}

static int world_query_point(lua_State *L) {
    sc_check_world(L);
    return query_place(L, NULL, sc_check_vec(L, 2, "x", "y"), 4);
}

static int world_query_rect(lua_State *L) {
    sc_check_world(L);
    sc_vec corner = sc_check_vec(L, 2, "x", "y");
    double width = sc_check_size(L, 4, "w"), height = sc_check_size(L, 5, "h");
    sc_small_shape rect;
    sc_rect_init(&rect.shape, sc_v(0, 0), sc_v(width, height), &rect.storage);
    return query_place(L, &rect.shape, corner, 6);
}

static int world_query_circle(lua_State *L) {
    sc_check_world(L);
    sc_vec centre = sc_check_vec(L, 2, "x", "y");
    double radius = sc_check_size(L, 4, "r");
    sc_small_shape circle;
    sc_ellipse_init(&circle.shape, SC_CIRCLE, sc_v(0, 0), sc_v(radius, radius), &circle.storage);
    return query_place(L, &circle.shape, centre, 5);
}

static int world_query(lua_State *L) {
    sc_check_world(L);
    const sc_shape *shape = sc_check_shape(L, 2, "shape");
    return query_place(L, shape, sc_check_vec(L, 3, "x", "y"), 5);
}

/* Pushes a buffer of every hit along the probe's path. For a function, the hits are bare. */
static sc_lua_results *push_all_hits(lua_State *L, sc_world *world, const sc_probe *probe,
                                     int filter) {
    sc_filter layers = check_filter(L, filter);
    sc_lua_results *results = sc_borrow_results(L);
    sc_check_status(L, lua_isfunction(L, filter)
                           ? sc_query_bare_hits(world, probe, &layers, &results->hits)
                           : sc_query_all(world, probe, &layers, &results->hits));
    return results;
}

/* Pushes the body of the next accepted hit, from *next on. */
static bool push_next_accepted(lua_State *L, const sc_world *world, const sc_lua_results *results,
                               size_t *next, int filter, sc_hit *hit) {
    while (*next < results->hits.count) {
        sc_result result = results->hits.items[(*next)++];
        const sc_body *body = sc_world_find_body(world, result.serial, result.slot);
        if (!body) continue;
        sc_push_body(L, WORLD, body->slot);
        *hit = result.hit;
        if (is_accepted(L, filter)) return true;
        lua_pop(L, 1);
    }
    return false;
}

/* A later call of the filter may remove a body that it has accepted, so all come first. */
static void keep_accepted_hits(lua_State *L, const sc_world *world, sc_lua_results *results,
                               int filter) {
    size_t next = 0, kept = 0;
    sc_hit hit;
    for (; push_next_accepted(L, world, results, &next, filter, &hit); lua_pop(L, 1))
        results->hits.items[kept++] = results->hits.items[next - 1];
    results->hits.count = kept;
}

/* Pushes a buffer of the bodies near a box that pass the filter, of whatever kind. */
static sc_lua_results *push_blockers(lua_State *L, sc_world *world, sc_box box, double reach,
                                     int filter) {
    sc_filter layers = check_filter(L, filter);
    sc_lua_results *results = sc_borrow_results(L);
    sc_check_status(L, sc_query_blockers(world, box, reach, &layers, &results->hits));
    if (lua_isfunction(L, filter)) keep_accepted_hits(L, world, results, filter);
    return results;
}

/* Only a body that the function accepts can cover a face, so at a seam it is asked about those. */
static void expose_among_accepted(lua_State *L, sc_world *world, const sc_probe *probe, int filter,
                                  sc_result *result) {
    sc_filter covers = {.layers = UINT64_MAX};
    sc_result trial = *result;
    if (!sc_query_expose(world, probe, &covers, &trial)) return;
    covers.only = &push_blockers(L, world, sc_place_of_hit(probe, &result->hit), 0, filter)->hits;
    sc_query_expose(world, probe, &covers, result);
    sc_give_back_results(L, lua_gettop(L));
    lua_pop(L, 1);
}

/* Pushes the body of the first hit that a function accepts. */
static bool push_first_accepted(lua_State *L, sc_world *world, const sc_probe *probe, int filter,
                                sc_result *first) {
    const sc_lua_results *results = push_all_hits(L, world, probe, filter);
    size_t next = 0;
    for (; push_next_accepted(L, world, results, &next, filter, &first->hit); lua_pop(L, 1)) {
        *first = results->hits.items[next - 1];
        expose_among_accepted(L, world, probe, filter, first);
        if (is_living_body(L)) return true;
    }
    return false;
}

static int cast(lua_State *L, sc_world *world, const sc_probe *probe, int filter) {
    lua_settop(L, filter);
    sc_result first;
    if (lua_isfunction(L, filter)) {
        bool found = push_first_accepted(L, world, probe, filter, &first);
        sc_give_back_results(L, filter + 1);
        if (!found) return sc_push_nil(L);
    } else {
        sc_filter layers = check_filter(L, filter);
        if (!sc_query_first(world, probe, &layers, &first)) return sc_push_nil(L);
        sc_push_body(L, WORLD, first.slot);
    }
    return 1 + sc_push_hit(L, &first.hit);
}

static sc_probe check_ray(lua_State *L) {
    sc_vec from = sc_check_vec(L, 2, "x1", "y1");
    return (sc_probe){NULL, from, sc_sub(sc_check_vec(L, 4, "x2", "y2"), from)};
}

static int world_raycast(lua_State *L) {
    sc_world *world = &sc_check_world(L)->core;
    sc_probe ray = check_ray(L);
    return cast(L, world, &ray, 6);
}

static int world_sweep(lua_State *L) {
    sc_world *world = &sc_check_world(L)->core;
    sc_probe probe = {.shape = sc_check_shape(L, 2, "shape")};
    probe.at = sc_check_vec(L, 3, "x", "y");
    probe.path = sc_check_vec(L, 5, "dx", "dy");
    return cast(L, world, &probe, 7);
}

/* The fields' names are pushed once, since making a string takes longer than setting a field. */
static int world_raycast_all(lua_State *L) {
    static const char *const names[] = {"t", "nx", "ny", "px", "py", "tOut", "body"};
    enum { NUMBERS = 6, FILTER = 6, RESULTS, LIST, NAMES, ENTRY = NAMES + NUMBERS + 1 };
    sc_world *world = &sc_check_world(L)->core;
    sc_probe ray = check_ray(L);
    lua_settop(L, FILTER);
    sc_lua_results *results = push_all_hits(L, world, &ray, FILTER);
    sc_query_exits(world, &ray, &results->hits);
    if (lua_isfunction(L, FILTER)) {
        keep_accepted_hits(L, world, results, FILTER);
        for (size_t i = 0; i < results->hits.count; i++)
            expose_among_accepted(L, world, &ray, FILTER, &results->hits.items[i]);
    }
    lua_createtable(L, (int)results->hits.count, 0);
    for (int i = 0; i <= NUMBERS && results->hits.count > 0; i++) lua_pushstring(L, names[i]);
    int count = 0;
    for (size_t i = 0; i < results->hits.count; i++) {
        const sc_result result = results->hits.items[i];
        const sc_hit *hit = &result.hit;
        lua_createtable(L, 0, NUMBERS + (hit->col ? 3 : 1));
        const sc_body *body = sc_world_find_body(world, result.serial, result.slot);
        if (!body) {
            lua_pop(L, 1);
            continue;
        }
        lua_pushvalue(L, NAMES + NUMBERS);
        sc_push_body(L, WORLD, body->slot);
        lua_rawset(L, ENTRY);
        const double numbers[NUMBERS] = {hit->t,       hit->normal.x, hit->normal.y,
                                         hit->point.x, hit->point.y,  result.t_out};
        for (int field = 0; field < NUMBERS; field++) {
            lua_pushvalue(L, NAMES + field);
            sc_push_number(L, numbers[field]);
            lua_rawset(L, ENTRY);
        }
        if (sc_push_cell(L, hit->col, hit->row)) {
            lua_setfield(L, ENTRY, "row");
            lua_setfield(L, ENTRY, "col");
        }
        lua_rawseti(L, LIST, ++count);
    }
    lua_settop(L, LIST);
    sc_give_back_results(L, RESULTS);
    return 1;
}

/* Pushes the nearest body that a function accepts. It is asked about the bodies in order, ring
   after ring, so that a near answer spares measuring the rest. */
static bool push_nearest_accepted(lua_State *L, sc_world *world, sc_vec point, double limit,
                                  int filter, sc_hit *hit) {
    const sc_filter any = {.layers = UINT64_MAX};
    sc_lua_results *results = sc_borrow_results(L);
    int buffer = lua_gettop(L);
    sc_result first;
    bool found = false, is_last = !sc_query_nearest(world, point, limit, &any, &first);
    /* No two points of any shapes are farther apart. */
    limit = sc_min(limit, 16 * SC_MAX_COORDINATE);
    sc_range ring = {-1, first.hit.t};
    for (double width = 16; !found && !is_last && ring.from < limit;) {
        sc_check_status(L, sc_query_ring(world, point, ring, &any, &results->hits, &is_last));
        size_t next = 0;
        found = push_next_accepted(L, world, results, &next, filter, hit);
        ring = (sc_range){ring.to, sc_min(ring.to + width, limit)};
        width *= 3;
    }
    sc_give_back_results(L, buffer);
    return found;
}

/* A limit may be math.huge. */
static double opt_limit(lua_State *L, int index, const char *name) {
    if (lua_isnil(L, index) ||
        (lua_type(L, index) == LUA_TNUMBER && lua_tonumber(L, index) == HUGE_VAL))
        return HUGE_VAL;
    return sc_check_size(L, index, name);
}

static int world_nearest(lua_State *L) {
    enum { FILTER = 5 };
    sc_world *world = &sc_check_world(L)->core;
    sc_vec point = sc_check_vec(L, 2, "x", "y");
    lua_settop(L, FILTER);
    double limit = opt_limit(L, 4, "maxDistance");
    sc_filter layers = check_filter(L, FILTER);
    sc_result nearest;
    if (lua_isfunction(L, FILTER)) {
        if (!push_nearest_accepted(L, world, point, limit, FILTER, &nearest.hit))
            return sc_push_nil(L);
    } else {
        if (!sc_query_nearest(world, point, limit, &layers, &nearest)) return sc_push_nil(L);
        sc_push_body(L, WORLD, nearest.slot);
    }
    return 1 + sc_push_hit(L, &nearest.hit);
}

static int world_visibility(lua_State *L) {
    enum { FILTER = 5, LIST, FROM, TO, RESULTS = LIST + 1 };
    sc_world *world = &sc_check_world(L)->core;
    sc_view view = {.eye = sc_check_vec(L, 2, "x", "y")};
    view.radius = sc_check_size(L, 4, "radius");
    view.is_cone = !lua_isnoneornil(L, FROM) || !lua_isnoneornil(L, TO);
    if (view.is_cone) view.angles = sc_check_angles(L, FROM);
    default_into(L, LIST);
    sc_check_table(L, LIST, "into");
    sc_lua_results *results = push_blockers(L, world, sc_box_at(view.eye), view.radius, FILTER);
    sc_check_status(L, sc_query_view(world, &view, &results->hits, &results->points));
    int length = 0;
    for (size_t i = 0; i < results->points.count; i++) {
        sc_push_number(L, results->points.items[i].x);
        lua_rawseti(L, LIST, ++length);
        sc_push_number(L, results->points.items[i].y);
        lua_rawseti(L, LIST, ++length);
    }
    cut_list(L, LIST, length);
    sc_give_back_results(L, RESULTS);
    lua_settop(L, LIST);
    return 1;
}

static int world_find_space(lua_State *L) {
    enum { FILTER = 6, RESULTS };
    sc_world *world = &sc_check_world(L)->core;
    sc_probe probe = {.shape = sc_check_shape(L, 2, "shape")};
    probe.at = sc_check_vec(L, 3, "x", "y");
    double limit = sc_check_size(L, 5, "maxDistance");
    lua_settop(L, FILTER);
    sc_filter filter = check_filter(L, FILTER);
    if (lua_isfunction(L, FILTER))
        filter.only =
            &push_blockers(L, world, sc_box_shift(probe.shape->bounds, probe.at), limit, FILTER)
                 ->hits;
    sc_vec place;
    bool found = sc_query_space(world, &probe, limit, &filter, &place);
    if (filter.only) sc_give_back_results(L, RESULTS);
    return found ? sc_push_vec(L, place) : sc_push_nil(L);
}

const luaL_Reg sc_query_methods[] = {
    {"queryPoint", world_query_point},
    {"queryRect", world_query_rect},
    {"queryCircle", world_query_circle},
    {"query", world_query},
    {"raycast", world_raycast},
    {"raycastAll", world_raycast_all},
    {"sweep", world_sweep},
    {"nearest", world_nearest},
    {"visibility", world_visibility},
    {"findSpace", world_find_space},
    {NULL, NULL},
};
