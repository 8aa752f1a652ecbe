#include "query.h"
#include "../geometry/cones.h"
#include "../geometry/ray.h"

static sc_box probe_box(const sc_probe *probe) {
    return probe->shape ? sc_box_shift(probe->shape->bounds, probe->at) : sc_box_at(probe->at);
}

static bool is_listed(const sc_results *list, uint64_t serial) {
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (list->items[middle].serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count && list->items[low].serial == serial;
}

bool sc_filter_passes(const sc_filter *filter, const sc_record *record, bool along_path) {
    const sc_body *asker = filter->asker;
    if (filter->only) return is_listed(filter->only, record->body->serial);
    if (!asker) return (filter->layers >> record->layer) & 1;
    return sc_can_interact(asker, record->body) &&
           (along_path ? sc_is_blocked_by(asker, record->body)
                       : sc_is_against(asker, record->body));
}

void sc_query_place(sc_world *world, const sc_probe *probe, const sc_filter *filter) {
    sc_world_search(world, probe_box(probe), sc_v(0, 0));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_record *record = &world->records[world->found.slots[i]];
        if (!sc_filter_passes(filter, record, false)) continue;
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
    result->t_out = hit->t;
    return true;
}

typedef struct cone_search {
    sc_search search;
    sc_cones cones;
} cone_search;

static bool gather_cone(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                        const sc_part *b) {
    (void)a, (void)b;
    if (fabs(sc_convex_depth(pair)) <= SC_EPSILON)
        sc_cones_add(&((cone_search *)search)->cones, sc_convex_cone(pair));
    return true;
}

static void gather_cones(cone_search *self, const sc_body *body, sc_vec at) {
    self->search.b = sc_body_shape(body);
    self->search.offset = sc_sub(body->position, at);
    sc_search_run(&self->search);
}

static bool has_face(const sc_cone *cone, sc_vec normal) {
    return sc_max(sc_dot(cone->normals[0], normal), sc_dot(cone->normals[1], normal)) > 1 - 1e-12;
}

/* The bodies in world->found that the probe may touch at a place, but for one. */
static const sc_body *next_neighbour(const sc_world *world, const sc_filter *filter, sc_box place,
                                     uint32_t except, uint32_t *i) {
    while (*i < world->found.count) {
        uint32_t slot = world->found.slots[(*i)++];
        const sc_record *record = &world->records[slot];
        if (slot != except && sc_boxes_meet(place, record->box) &&
            sc_filter_passes(filter, record, true))
            return record->body;
    }
    return NULL;
}

static sc_box place_of_hit(const sc_probe *probe, const sc_hit *hit) {
    return sc_box_grow(sc_box_shift(probe_box(probe), sc_scale(probe->path, hit->t)), SC_EPSILON);
}

/* A body's corner may be a seam, where a neighbour covers one of its two faces. Then the normal is
   the other one's. The neighbours are in world->found. */
static void expose_normal(const sc_world *world, const sc_probe *probe, const sc_filter *filter,
                          sc_result *result) {
    sc_hit *hit = &result->hit;
    sc_box place = place_of_hit(probe, hit);
    uint32_t next = 0;
    const sc_body *other = next_neighbour(world, filter, place, result->slot, &next);
    if (!other) return;
    const sc_body *body = world->records[result->slot].body;
    sc_vec at = sc_along(probe->at, probe->path, hit->t), origin = {0, 0}, exposed;
    if (hit->t == 0 && probe->shape &&
        sc_overlaps(probe->shape, sc_body_shape(body), sc_sub(body->position, at)))
        return;
    sc_piece dot = {.points = &origin, .count = 1};
    sc_shape point = sc_shape_of_piece(&dot);
    cone_search self;
    self.search = (sc_search){
        .a = probe->shape ? probe->shape : &point, .margin = SC_EPSILON, .visit = gather_cone};
    sc_cones_clear(&self.cones, !probe->shape || probe->shape->has_segments);
    gather_cones(&self, body, at);
    const sc_cone *corner = NULL;
    for (int i = 0; i < self.cones.count; i++) {
        if (!has_face(&self.cones.cones[i], hit->normal)) continue;
        if (!sc_cone_is_corner(&self.cones.cones[i])) return;
        corner = &self.cones.cones[i];
    }
    if (!corner) return;
    sc_cone faces = {{hit->normal, corner->normals[sc_dot(corner->normals[0], hit->normal) >
                                                   sc_dot(corner->normals[1], hit->normal)]}};
    for (; other; other = next_neighbour(world, filter, place, result->slot, &next))
        gather_cones(&self, other, at);
    if (sc_cones_exposed(&self.cones, &faces, &exposed) && sc_heads_into(exposed, probe->path))
        hit->normal = exposed;
}

int sc_compare_results(const void *first, const void *second) {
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
                sc_filter_passes(filter, record, true) && cast(probe, record->body, &candidate) &&
                sc_compare_results(&candidate, result) < 0)
                *result = candidate;
        }
        searched = end;
        step *= 3;
    }
    if (result->hit.t > 1) return false;
    expose_normal(world, probe, filter, result);
    return true;
}

sc_status sc_query_all(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                       sc_results *results) {
    sc_world_search(world, probe_box(probe), probe->path);
    results->count = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_record *record = &world->records[world->found.slots[i]];
        sc_result result;
        if (sc_filter_passes(filter, record, true) && cast(probe, record->body, &result) &&
            !SC_APPEND(&world->allocator, *results, result))
            return SC_NO_MEMORY;
    }
    for (size_t i = 0; i < results->count; i++) {
        sc_world_search(world, place_of_hit(probe, &results->items[i].hit), sc_v(0, 0));
        expose_normal(world, probe, filter, &results->items[i]);
    }
    sc_sort(results->items, results->count, sizeof *results->items, sc_compare_results);
    return SC_OK;
}

void sc_query_exits(const sc_world *world, const sc_probe *ray, sc_results *results) {
    for (size_t i = 0; i < results->count; i++) {
        sc_result *result = &results->items[i];
        const sc_body *body = world->records[result->slot].body;
        result->t_out = sc_ray_exit(sc_body_shape(body), sc_sub(ray->at, body->position), ray->path,
                                    result->hit.t);
    }
}
