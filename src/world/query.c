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

static bool is_at_place(const sc_probe *probe, const sc_body *body) {
    const sc_shape *shape = sc_body_shape(body);
    sc_vec offset = sc_sub(body->position, probe->at);
    return probe->shape ? sc_overlaps(probe->shape, shape, offset)
                        : sc_contains(shape, sc_neg(offset));
}

/* Boxes that are well inside each other need no visit to the body and its shape. They are rounded
   in the world's frame, so only the shapes can judge a near thing. */
void sc_query_place(sc_world *world, const sc_probe *probe, const sc_filter *filter) {
    sc_box box = probe_box(probe);
    uint8_t box_flag = !probe->shape || sc_is_box(probe->shape) ? SC_BOX : 0;
    sc_world_gather(world, box, sc_v(0, 0));
    uint32_t *slots = world->found.slots, kept = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_record *record = &world->records[slots[i]];
        if (!sc_filter_passes(filter, record, false)) continue;
        if (((record->flags & box_flag) &&
             sc_box_depth(sc_box_difference(box, record->box, sc_v(0, 0))) > 2 * SC_EPSILON) ||
            is_at_place(probe, record->body))
            slots[kept++] = slots[i];
    }
    world->found.count = kept;
    sc_sort_slots(slots, kept);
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
    /* For a ray: the segments that end at its hit, each as the way to its other end. */
    sc_vec arms[2];
    int arm_count;
} cone_search;

static void note_arm(cone_search *self, const sc_piece_pair *pair) {
    const sc_piece *piece = pair->b;
    if (piece->count != 2 || !sc_pair_is_sharp(pair)) return;
    for (int end = 0; end < 2; end++)
        if (sc_length(sc_add(piece->points[end], pair->offset)) <= SC_EPSILON &&
            self->arm_count++ < 2)
            self->arms[self->arm_count - 1] = sc_sub(piece->points[!end], piece->points[end]);
}

/* To a point a segment is a slit, with no corner. Two that a ray sees from outside make one. */
static void join_arms(cone_search *self, sc_vec path) {
    if (self->arm_count != 2 || self->cones.count != 2) return;
    sc_cone corner;
    for (int i = 0; i < 2; i++) {
        sc_vec side = sc_unit(sc_outward(self->arms[i]));
        corner.normals[i] = sc_dot(side, path) < 0 ? side : sc_neg(side);
        if (!sc_heads_into(corner.normals[i], self->arms[!i])) return;
    }
    self->cones.cones[0] = corner;
    self->cones.count = 1;
}

static bool gather_cone(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                        const sc_part *b) {
    (void)a, (void)b;
    if (fabs(sc_convex_depth(pair)) > SC_EPSILON) return true;
    sc_cones_add(&((cone_search *)search)->cones, sc_convex_cone(pair));
    note_arm((cone_search *)search, pair);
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

sc_box sc_place_of_hit(const sc_probe *probe, const sc_hit *hit) {
    return sc_box_grow(sc_box_shift(probe_box(probe), sc_scale(probe->path, hit->t)), SC_EPSILON);
}

/* A body's corner may be a seam, where a neighbour covers one of its two faces. Then the normal is
   the other one's. The neighbours are in world->found. Says whether its own is covered. */
static bool expose_normal(const sc_world *world, const sc_probe *probe, const sc_filter *filter,
                          sc_result *result) {
    sc_hit *hit = &result->hit;
    sc_box place = sc_place_of_hit(probe, hit);
    uint32_t next = 0;
    const sc_body *other = next_neighbour(world, filter, place, result->slot, &next);
    if (!other) return false;
    const sc_body *body = world->records[result->slot].body;
    sc_vec at = sc_along(probe->at, probe->path, hit->t), origin = {0, 0}, exposed;
    if (hit->t == 0 && probe->shape &&
        sc_overlaps(probe->shape, sc_body_shape(body), sc_sub(body->position, at)))
        return false;
    sc_piece dot = {.points = &origin, .count = 1};
    sc_shape point = sc_shape_of_piece(&dot);
    cone_search self;
    self.search = (sc_search){
        .a = probe->shape ? probe->shape : &point, .margin = SC_EPSILON, .visit = gather_cone};
    sc_cones_clear(&self.cones, !probe->shape || probe->shape->has_segments);
    self.arm_count = 0;
    gather_cones(&self, body, at);
    if (!probe->shape) join_arms(&self, probe->path);
    const sc_cone *corner = NULL;
    for (int i = 0; i < self.cones.count; i++) {
        if (!has_face(&self.cones.cones[i], hit->normal)) continue;
        if (!sc_cone_is_corner(&self.cones.cones[i])) return false;
        corner = &self.cones.cones[i];
    }
    if (!corner) return false;
    sc_cone faces = {{hit->normal, corner->normals[sc_dot(corner->normals[0], hit->normal) >
                                                   sc_dot(corner->normals[1], hit->normal)]}};
    for (; other; other = next_neighbour(world, filter, place, result->slot, &next))
        gather_cones(&self, other, at);
    if (!sc_cones_exposed(&self.cones, &faces, &exposed)) return true;
    if (sc_heads_into(exposed, probe->path)) hit->normal = exposed;
    return !sc_same(exposed, faces.normals[0]);
}

bool sc_query_expose(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                     sc_result *result) {
    const sc_body *body = sc_world_find_body(world, result->serial, result->slot);
    if (!body) return false;
    result->slot = body->slot;
    sc_world_search(world, sc_place_of_hit(probe, &result->hit), sc_v(0, 0));
    return expose_normal(world, probe, filter, result);
}

int sc_compare_results(const void *first, const void *second) {
    const sc_result *a = first, *b = second;
    return a->hit.t != b->hit.t ? SC_ORDER(a->hit.t, b->hit.t) : SC_ORDER(a->slot, b->slot);
}

void sc_sort_results(sc_results *results) {
    sc_result *items = results->items;
    if (results->count > 8) {
        sc_sort(items, results->count, sizeof *items, sc_compare_results);
        return;
    }
    for (size_t i = 1; i < results->count; i++) {
        sc_result item = items[i];
        size_t j = i;
        for (; j > 0 && sc_compare_results(&items[j - 1], &item) > 0; j--) items[j] = items[j - 1];
        items[j] = item;
    }
}

/* Leaves in world->found, oldest first, the bodies whose boxes meet a place. */
static void keep_found_at(sc_world *world, sc_box place) {
    uint32_t *slots = world->found.slots, kept = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        uint32_t slot = slots[kept] = slots[i];
        kept += sc_boxes_meet(place, world->records[slot].box);
    }
    world->found.count = kept;
    sc_sort_slots(slots, kept);
}

/* Puts first the body in world->found whose box is reached first, since its hit is likely to rule
   out the others. This decides only the order of the work. */
static void put_likeliest_first(sc_world *world, sc_box box, sc_vec path) {
    uint32_t *slots = world->found.slots, best = 0;
    if (world->found.count < 2) return;
    sc_vec pace =
        sc_v(fabs(path.x) > SC_TINY ? 1 / path.x : 0, fabs(path.y) > SC_TINY ? 1 / path.y : 0);
    double soonest = HUGE_VAL;
    for (uint32_t i = 0; i < world->found.count; i++) {
        sc_box gap = sc_box_difference(box, world->records[slots[i]].box, sc_v(0, 0));
        double time = sc_max(sc_min(gap.min.x * pace.x, gap.max.x * pace.x),
                             sc_min(gap.min.y * pace.y, gap.max.y * pace.y));
        best = time < soonest ? i : best;
        soonest = sc_min(time, soonest);
    }
    uint32_t first = slots[0];
    slots[0] = slots[best];
    slots[best] = first;
}

static bool is_reached(sc_box box, const sc_record *record, sc_vec path, double t) {
    return sc_box_on_path(sc_box_difference(box, record->box, sc_v(0, 0)), sc_scale(path, t));
}

/* Searches stretches of growing length, so that a near hit spares the rest of a long path. */
bool sc_query_first(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                    sc_result *result) {
    enum { FIRST_STRETCH = 128 };
    sc_box box = probe_box(probe), near = sc_box_grow(box, 4 * SC_EPSILON);
    sc_vec path = probe->path;
    double step = FIRST_STRETCH / sc_max(fabs(path.x) + fabs(path.y), FIRST_STRETCH), searched = 0;
    *result = (sc_result){.hit.t = HUGE_VAL};
    while (searched < 1 && searched <= result->hit.t) {
        double end = sc_min(searched + step, 1);
        sc_world_gather(world, sc_box_shift(box, sc_scale(path, searched)),
                        sc_scale(path, end - searched));
        put_likeliest_first(world, box, path);
        for (uint32_t i = 0; i < world->found.count; i++) {
            const sc_record *record = &world->records[world->found.slots[i]];
            bool is_too_far = result->hit.t <= 1 && !is_reached(near, record, path, result->hit.t);
            if (is_too_far || (searched > 0 && is_reached(box, record, path, searched)))
                continue; /* or was tried in an earlier stretch */
            sc_result candidate;
            if (sc_filter_passes(filter, record, true) && cast(probe, record->body, &candidate) &&
                sc_compare_results(&candidate, result) < 0)
                *result = candidate;
        }
        searched = end;
        step *= 3;
    }
    if (result->hit.t > 1) return false;
    keep_found_at(world, sc_place_of_hit(probe, &result->hit));
    expose_normal(world, probe, filter, result);
    return true;
}

sc_status sc_query_bare_hits(sc_world *world, const sc_probe *probe, const sc_filter *filter,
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
    sc_sort_results(results);
    return SC_OK;
}

sc_status sc_query_all(sc_world *world, const sc_probe *probe, const sc_filter *filter,
                       sc_results *results) {
    sc_status status = sc_query_bare_hits(world, probe, filter, results);
    if (status != SC_OK) return status;
    /* Every hit's neighbours are among those found, but of many it is quicker to search again. */
    bool are_many = world->found.count > 32;
    for (size_t i = 0; i < results->count; i++) {
        sc_result *result = &results->items[i];
        if (are_many) sc_world_search(world, sc_place_of_hit(probe, &result->hit), sc_v(0, 0));
        expose_normal(world, probe, filter, result);
    }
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
