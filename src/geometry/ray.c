/* Points and rays against any shape. */
#include "collide.h"
#include "tile_map.h"

static const sc_vec origin = {0, 0};

/* Runs a search whose moving shape is a point. A pair's offset is then minus that point, in the
   frame of the piece. */
static bool search_from(sc_search *search, sc_vec point) {
    sc_piece dot = {.points = &origin, .count = 1};
    sc_shape shape = sc_shape_of_piece(&dot);
    search->a = &shape;
    search->offset = sc_neg(point);
    search->margin = SC_EPSILON;
    bool finished = sc_search_run(search);
    search->a = NULL;
    return finished;
}

static bool until_contained(sc_search *search, const sc_pair *pair, const sc_part *a,
                            const sc_part *b) {
    (void)search, (void)a, (void)b;
    return !sc_piece_contains(pair->b, sc_neg(pair->offset));
}

bool sc_contains(const sc_shape *shape, sc_vec point) {
    if (sc_is_convex(shape)) return sc_piece_contains(shape->figure.pieces, point);
    return !search_from(&(sc_search){.b = shape, .visit = until_contained}, point);
}

typedef struct ray_search {
    sc_search search;
    sc_vec from;
    sc_hit hit;
    bool buried; /* whether the hit is on a face that other pieces cover */
} ray_search;

/* Looks just outside a face, a little way along it from the corner that it makes with `other`. */
static bool is_buried(const sc_shape *shape, sc_vec corner, sc_vec normal, sc_vec other) {
    sc_vec along = sc_outward(normal);
    if (sc_dot(along, other) > 0) along = sc_neg(along);
    return sc_contains(
        shape, sc_along(sc_along(corner, along, 100 * SC_EPSILON), normal, SC_EPSILON / 10));
}

static bool keep_nearest(sc_search *search, const sc_pair *pair, const sc_part *a,
                         const sc_part *b) {
    (void)a;
    ray_search *self = (ray_search *)search;
    sc_ray_entry entry;
    if (!sc_piece_raycast(pair->b, sc_neg(pair->offset), search->path, &entry) ||
        entry.t > self->hit.t)
        return true;
    sc_hit hit = {entry.t, entry.normals[0], sc_along(self->from, search->path, entry.t), b->col,
                  b->row};
    bool buried = false;
    if (!sc_same(entry.normals[0], entry.normals[1]) && !sc_is_convex(search->b) &&
        is_buried(search->b, hit.point, entry.normals[0], entry.normals[1])) {
        buried = is_buried(search->b, hit.point, entry.normals[1], entry.normals[0]);
        hit.normal = entry.normals[!buried];
    }
    bool inside = sc_is_zero(hit.normal);
    bool better =
        self->buried != buried ? self->buried : fabs(hit.normal.y) > fabs(self->hit.normal.y);
    if (hit.t == self->hit.t && !better && !inside) return true;

    /* Multiplying back by t would leave the point beside an upright or level face. */
    sc_box bounds = sc_box_shift(pair->b->bounds, b->at);
    if (fabs(hit.normal.x) == 1 && hit.normal.y == 0)
        hit.point.x = hit.normal.x < 0 ? bounds.min.x : bounds.max.x;
    if (fabs(hit.normal.y) == 1 && hit.normal.x == 0)
        hit.point.y = hit.normal.y < 0 ? bounds.min.y : bounds.max.y;
    self->hit = hit;
    self->buried = buried;
    search->until = hit.t;
    return !inside;
}

static bool until_hit_at_once(sc_search *search, const sc_pair *pair, const sc_part *a,
                              const sc_part *b) {
    (void)a, (void)b;
    sc_ray_entry entry;
    search->until = 0;
    return !sc_piece_raycast(pair->b, sc_neg(pair->offset), search->path, &entry) || entry.t > 0;
}

bool sc_raycast(const sc_shape *shape, sc_vec from, sc_vec path, sc_hit *hit) {
    if (sc_is_still(path)) {
        *hit = (sc_hit){.point = from};
        if (!sc_contains(shape, from)) return false;
        if (shape->kind != SC_TILE_MAP) return true;
        hit->col = (int)sc_cell_index(from.x, shape->map->tile_size.x) + 1;
        hit->row = (int)sc_cell_index(from.y, shape->map->tile_size.y) + 1;
        return true;
    }
    ray_search self = {
        {.b = shape, .path = path, .visit = keep_nearest}, from, {.t = HUGE_VAL}, false};
    search_from(&self.search, from);
    if (self.hit.t > 1) return false;
    *hit = self.hit;
    /* A start on a seam, with solid behind it too, is a start inside. */
    if (hit->t == 0 && !sc_is_zero(hit->normal) && !sc_is_convex(shape) &&
        !search_from(&(sc_search){.b = shape, .path = sc_neg(path), .visit = until_hit_at_once},
                     from))
        hit->normal = sc_v(0, 0);
    return true;
}
