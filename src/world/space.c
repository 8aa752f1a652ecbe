/* Finds a free place by trying a square lattice, ring by ring from the wanted place.

   Every point is within 0.71 steps of the lattice. So a place with a step of clearance has a free
   lattice point beside it, and the nearest free one is less than a step farther. Points just past
   the limit are drawn in onto it, which takes them no farther from any place within. The shape then
   slides back toward the wanted place until it touches. */
#include "sight.h"

typedef struct space_search {
    sc_world *world;
    const sc_probe *probe;
    const sc_filter *filter;
    double step, limit;
    const sc_body *blocker; /* of the last place that was tried, and so most likely of the next */
    sc_vec best;
    double best_distance;
} space_search;

static bool blocks_place(const sc_body *body, const sc_shape *shape, sc_vec place) {
    return sc_overlaps(shape, sc_body_shape(body), sc_sub(body->position, place));
}

static bool is_free_place(space_search *s, sc_vec place) {
    const sc_shape *shape = s->probe->shape;
    if (!sc_in_range(place) || (s->blocker && blocks_place(s->blocker, shape, place))) return false;
    sc_world_search(s->world, sc_box_shift(shape->bounds, place), sc_v(0, 0));
    for (uint32_t i = 0; i < s->world->found.count; i++) {
        const sc_record *record = &s->world->records[s->world->found.slots[i]];
        if (record->body == s->blocker || !sc_filter_passes(s->filter, record, true) ||
            !blocks_place(record->body, shape, place))
            continue;
        s->blocker = record->body;
        return false;
    }
    return true;
}

static void try_lattice_point(space_search *s, int col, int row) {
    sc_vec way = sc_scale(sc_v(col, row), s->step);
    double distance = sc_length(sc_v(col, row)) * s->step;
    if (distance >= s->best_distance || distance > s->limit + s->step) return;
    if (distance > s->limit) way = sc_scale(way, s->limit / distance);
    sc_vec place = sc_add(s->probe->at, way);
    if (!is_free_place(s, place)) return;
    s->best = place;
    s->best_distance = distance;
}

/* Of equally near places the first is kept: up, left, right, down, as in a contact. */
static void try_ring(space_search *s, int ring) {
    for (int i = -ring; i <= ring; i++) try_lattice_point(s, i, -ring);
    for (int i = 1 - ring; i < ring; i++) try_lattice_point(s, -ring, i);
    for (int i = 1 - ring; i < ring; i++) try_lattice_point(s, ring, i);
    for (int i = -ring; i <= ring; i++) try_lattice_point(s, i, ring);
}

static sc_vec slide_back(space_search *s) {
    sc_probe back = {
        .shape = s->probe->shape, .at = s->best, .path = sc_sub(s->probe->at, s->best)};
    sc_result first;
    if (!sc_query_first(s->world, &back, s->filter, &first)) return s->best;
    sc_vec place = sc_along(back.at, back.path, first.hit.t);
    return is_free_place(s, place) ? place : s->best;
}

bool sc_query_space(sc_world *world, const sc_probe *probe, double limit, const sc_filter *filter,
                    sc_vec *place) {
    sc_vec size = probe->shape->size;
    space_search s = {.world = world,
                      .probe = probe,
                      .filter = filter,
                      .step = sc_max(sc_min(size.x, size.y) / 4, limit / 100),
                      .limit = limit,
                      .best_distance = HUGE_VAL};
    *place = probe->at;
    if (is_free_place(&s, *place)) return true;
    if (s.step == 0) return false;
    for (int ring = 1; (ring - 1) * s.step < limit && ring * s.step < s.best_distance; ring++)
        try_ring(&s, ring);
    if (s.best_distance == HUGE_VAL) return false;
    *place = slide_back(&s);
    return true;
}
