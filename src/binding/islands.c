/* A mask's islands and outlines. Both are built from a private list of its runs, so a finalizer
   that edits the mask meanwhile does no harm. */
#include "../geometry/mask_simplify.h"
#include "terrain.h"

/* Noise has runs and corners by the million, and thin slanting islands have large boxes. */
enum { MOST_MASK_RUNS = 1 << 23, MOST_OUTLINE_CORNERS = 1 << 23, MOST_ISLAND_BYTES = 1 << 30 };

/* Leaves their storage on the stack. */
static sc_runs push_runs(lua_State *L, const sc_mask *mask) {
    int64_t count = sc_mask_run_count(mask);
    for (;; lua_pop(L, 1)) {
        if (count > MOST_MASK_RUNS)
            sc_call_error(L, "the mask is past the limit of %d runs of solid pixels",
                          MOST_MASK_RUNS);
        const int64_t room = count;
        const uint64_t edit_count = mask->edit_count;
        sc_run *storage = sc_new_userdata(L, (size_t)room * sizeof *storage, 0);
        /* Allocating can run a finalizer that edits the mask. */
        if (mask->edit_count != edit_count) count = sc_mask_run_count(mask);
        if (count <= room) return sc_mask_runs(mask, storage);
    }
}

static size_t island_storage_size(sc_area area) {
    return sizeof(sc_lua_shape) + sc_mask_shape_storage_size(area.x1 - area.x0, area.y1 - area.y0);
}

static int check_island_count(lua_State *L, const sc_runs *runs) {
    int count = 0;
    uint64_t bytes = 0;
    for (int i = 0; i < runs->count; i++) {
        if (runs->list[i].first != i) continue;
        count++;
        bytes += island_storage_size(sc_island_area(runs, i));
        if (bytes > MOST_ISLAND_BYTES)
            sc_call_error(L, "the islands are past the limit of %d bytes", MOST_ISLAND_BYTES);
    }
    return count;
}

int sc_mask_islands(lua_State *L) {
    const sc_shape *shape = sc_check_shape_of_kind(L, 1, "self", SC_MASK);
    const int x = (int)shape->bounds.min.x, y = (int)shape->bounds.min.y;
    const sc_runs runs = push_runs(L, shape->mask);
    lua_createtable(L, check_island_count(L, &runs), 0);
    for (int i = 0, listed = 0; i < runs.count; i++) {
        if (runs.list[i].first != i) continue;
        sc_area area = sc_island_area(&runs, i);
        sc_shape *island =
            sc_push_mask_over(L, (sc_area){x + area.x0, y + area.y0, x + area.x1, y + area.y1});
        island->grain = shape->grain;
        sc_island_draw(&runs, i, area, island->mask);
        lua_rawseti(L, -2, ++listed);
    }
    return 1;
}

static void push_corner_list(lua_State *L, const sc_pixel_corner *corners, int count,
                             sc_vec origin) {
    lua_createtable(L, 2 * count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(L, corners[i].x + (int)origin.x);
        lua_rawseti(L, -2, 2 * i + 1);
        lua_pushinteger(L, corners[i].y + (int)origin.y);
        lua_rawseti(L, -2, 2 * i + 2);
    }
}

int sc_mask_outlines(lua_State *L) {
    const sc_shape *shape = sc_check_shape_of_kind(L, 1, "self", SC_MASK);
    const double tolerance = lua_isnoneornil(L, 2) ? 0 : sc_check_size(L, 2, "tolerance");
    sc_runs runs = push_runs(L, shape->mask);
    if (runs.corner_count > MOST_OUTLINE_CORNERS)
        sc_call_error(L, "the outlines are past the limit of %d corners", MOST_OUTLINE_CORNERS);
    sc_pixel_corner *corners = sc_new_userdata(L, (size_t)runs.corner_count * sizeof *corners, 0);
    void *scratch =
        tolerance > 0 ? sc_new_userdata(L, sc_simplify_scratch_size(runs.corner_count), 0) : NULL;
    lua_newtable(L);
    for (int first = 0, listed = 0; first < runs.count; first++) {
        if (runs.list[first].first != first) continue;
        for (int i = first; i != SC_NO_RUN; i = runs.list[i].later) {
            for (int edge = 2 * i; edge <= 2 * i + 1; edge++) {
                int count = sc_outline_trace(&runs, edge, corners);
                if (!count) continue;
                if (scratch) count = sc_outline_simplify(corners, count, tolerance, scratch);
                push_corner_list(L, corners, count, shape->bounds.min);
                lua_rawseti(L, -2, ++listed);
            }
        }
    }
    return 1;
}
