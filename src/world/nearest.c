/* The bodies nearest to a point. */
#include "../geometry/distance.h"
#include "../geometry/node.h"
#include "sight.h"

/* Boxes are rounded in the world's frame and distances in the point's, so boxes get this slack. */
#define BOX_SLACK (4 * SC_EPSILON)

typedef struct nearest_search {
    sc_grid_search search;
    const sc_world *world;
    const sc_filter *filter;
    sc_result best; /* its t is the limit, until one is found */
    bool found, is_thorough, was_hasty;
} nearest_search;

static bool measure_body(const sc_body *body, sc_vec point, double limit, sc_result *result) {
    if (!sc_point_distance(sc_body_shape(body), sc_sub(body->position, point), limit, &result->hit))
        return false;
    result->hit.point = sc_add(result->hit.point, point);
    result->serial = body->serial;
    result->slot = body->slot;
    result->t_out = result->hit.t;
    return true;
}

static void offer_body(sc_grid_search *search, uint32_t slot) {
    nearest_search *self = (nearest_search *)search;
    const sc_record *record = &self->world->records[slot];
    if ((self->found && slot == self->best.slot) || !sc_filter_passes(self->filter, record, false))
        return;
    double limit = self->best.hit.t;
    if (!self->is_thorough) limit = sc_min(limit, sc_cheap_distance(record->body->shape));
    sc_result candidate;
    if (!measure_body(record->body, search->point, limit, &candidate)) {
        self->was_hasty |= limit < self->best.hit.t;
        return;
    }
    if (self->found && sc_compare_results(&candidate, &self->best) > 0) return;
    self->best = candidate;
    self->found = true;
    search->limit = candidate.hit.t + BOX_SLACK;
}

/* Grids are first read only close by, so that a near body spares reading far into an empty one. */
bool sc_query_nearest(sc_world *world, sc_vec point, double limit, const sc_filter *filter,
                      sc_result *result) {
    sc_world_update_grid(world);
    nearest_search self = {.search = {.point = point,
                                      .limit = limit + BOX_SLACK,
                                      .visit = offer_body,
                                      .scratch = world->found.slots},
                           .world = world,
                           .filter = filter,
                           .best.hit.t = limit};
    sc_grid_search_outward(&world->grid, world->records, world->slot_count, &self.search);
    self.is_thorough = true;
    if (self.was_hasty)
        sc_grid_search_outward(&world->grid, world->records, world->slot_count, &self.search);
    *result = self.best;
    return self.found;
}

sc_status sc_query_ring(sc_world *world, sc_vec point, sc_range distances, const sc_filter *filter,
                        sc_results *results, bool *is_last) {
    sc_box square = sc_box_grow(sc_box_at(point), distances.to);
    sc_world_gather(world, square, sc_v(0, 0));
    *is_last = world->found.count == world->moving.count + world->statics.count;
    results->count = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_record *record = &world->records[world->found.slots[i]];
        sc_result result;
        if (!sc_filter_passes(filter, record, false)) continue;
        sc_box box = sc_box_shift(record->box, sc_neg(point));
        if (sc_length(sc_box_gap(box)) > distances.to + BOX_SLACK ||
            !measure_body(record->body, point, distances.to, &result))
            *is_last = false;
        else if (result.hit.t > distances.from && !SC_APPEND(&world->allocator, *results, result))
            return SC_NO_MEMORY;
    }
    sc_sort_results(results);
    return SC_OK;
}

sc_status sc_query_blockers(sc_world *world, sc_box box, double reach, const sc_filter *filter,
                            sc_results *results) {
    sc_world_search(world, sc_box_grow(box, reach), sc_v(0, 0));
    results->count = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_record *record = &world->records[world->found.slots[i]];
        double gap = sc_length(sc_box_gap(sc_box_difference(box, record->box, sc_v(0, 0))));
        if (gap > reach + BOX_SLACK || !sc_filter_passes(filter, record, true)) continue;
        sc_result result = {
            .serial = record->body->serial, .slot = record->body->slot, .hit.t = gap};
        if (!SC_APPEND(&world->allocator, *results, result)) return SC_NO_MEMORY;
    }
    return SC_OK;
}
