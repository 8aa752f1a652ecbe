#include "query.h"

static sc_box probe_box(const sc_probe *probe) {
    return probe->shape ? sc_box_shift(probe->shape->bounds, probe->at) : sc_box_at(probe->at);
}

static bool passes(const sc_filter *filter, const sc_record *record, bool along_path) {
    const sc_body *asker = filter->asker;
    if (!asker) return (filter->layers >> record->layer) & 1;
    return sc_can_interact(asker, record->body) &&
           (along_path ? sc_is_blocked_by(asker, record->body)
                       : sc_is_told_about(asker, record->body));
}

void sc_query_place(sc_world *world, const sc_probe *probe, const sc_filter *filter) {
    sc_world_search(world, probe_box(probe), sc_v(0, 0));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_record *record = &world->records[world->found.slots[i]];
        if (!passes(filter, record, false)) continue;
        const sc_shape *shape = sc_body_shape(record->body);
        sc_vec offset = sc_sub(record->body->position, probe->at);
        if (probe->shape ? sc_overlaps(probe->shape, shape, offset)
                         : sc_contains(shape, sc_neg(offset)))
            world->found.slots[kept++] = world->found.slots[i];
    }
    world->found.count = kept;
}

static bool cast(const sc_probe *probe, const sc_body *body, sc_result *result) {
    const sc_shape *shape = sc_body_shape(body);
    sc_vec offset = sc_sub(body->position, probe->at);
    sc_hit *hit = &result->hit;
    if (!(probe->shape ? sc_sweep(probe->shape, shape, offset, probe->path, hit)
                       : sc_raycast(shape, sc_neg(offset), probe->path, hit)))
        return false;
    hit->point = sc_add(hit->point, probe->shape ? probe->at : body->position);
    result->serial = body->serial;
    result->slot = body->slot;
    return true;
}

static int compare_results(const void *first, const void *second) {
    const sc_result *a = first, *b = second;
    return a->hit.t != b->hit.t ? SC_ORDER(a->hit.t, b->hit.t) : SC_ORDER(a->slot, b->slot);
}

/* Searches stretches of growing length, so that a near hit spares the rest of a long path. */
bool sc_query_first(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                    sc_result *result) {
    sc_box box = probe_box(probe), near = sc_box_grow(box, 4 * SC_EPSILON);
    double length = fabs(probe->path.x) + fabs(probe->path.y), step = length > 64 ? 64 / length : 1;
    double searched = 0;
    *result = (sc_result){.hit.t = HUGE_VAL};
    while (searched < 1 && searched <= result->hit.t) {
        double end = sc_min(searched + step, 1);
        sc_world_search(world, sc_box_shift(box, sc_scale(probe->path, searched)),
                        sc_scale(probe->path, end - searched));
        for (uint32_t i = 0; i < world->found.count; i++) {
            const sc_record *record = &world->records[world->found.slots[i]];
            sc_vec worth_trying = sc_scale(probe->path, sc_min(result->hit.t, 1));
            sc_result candidate;
            if ((result->hit.t > 1 || record->body->slot != result->slot) &&
                sc_box_on_path(sc_box_difference(near, record->box, sc_v(0, 0)), worth_trying) &&
                passes(filter, record, true) && cast(probe, record->body, &candidate) &&
                compare_results(&candidate, result) < 0)
                *result = candidate;
        }
        searched = end;
        step *= 3;
    }
    return result->hit.t <= 1;
}

sc_status sc_query_all(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                       sc_results *results) {
    sc_world_search(world, probe_box(probe), probe->path);
    results->count = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_record *record = &world->records[world->found.slots[i]];
        sc_result result;
        if (passes(filter, record, true) && cast(probe, record->body, &result) &&
            !SC_APPEND(&world->allocator, *results, result))
            return SC_NO_MEMORY;
    }
    sc_sort(results->items, results->count, sizeof *results->items, compare_results);
    return SC_OK;
}
