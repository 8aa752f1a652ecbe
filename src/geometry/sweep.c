#include "collide.h"
#include "cones.h"
#include "seam.h"

typedef struct first_search {
    sc_search search;
    sc_hit hit;
} first_search;

static bool keep_first(sc_search *search, const sc_pair *pair, const sc_part *a, const sc_part *b) {
    first_search *self = (first_search *)search;
    sc_entry entry;
    if (!sc_convex_sweep(pair, search->path, &entry) || entry.t >= self->hit.t) return true;
    sc_pair met = {pair->a, pair->b, sc_along(pair->offset, search->path, -entry.t)};
    self->hit = (sc_hit){entry.t, entry.normal, sc_add(sc_convex_point(&met, entry.normal), a->at),
                         b->col, b->row};
    search->until = entry.t;
    return entry.t > 0;
}

typedef struct touch_search {
    sc_search search;
    sc_vec heading;
    sc_cones cones;
    sc_hit touches[SC_MAX_CONES]; /* the closest that blocks, for each cone; t is its depth */
    const sc_vec *spot;           /* if set, only touches at this point count */
} touch_search;

static bool gather_touch(sc_search *search, const sc_pair *pair, const sc_part *a,
                         const sc_part *b) {
    touch_search *self = (touch_search *)search;
    double depth = sc_convex_depth(pair);
    if (depth < -SC_EPSILON) return true;
    sc_cone cone = sc_convex_cone(pair);
    if (self->spot && sc_length(sc_sub(sc_add(sc_convex_point(pair, cone.normals[0]), a->at),
                                       *self->spot)) > 4 * SC_EPSILON)
        return true;
    int known = self->cones.count, i = sc_cones_add(&self->cones, cone);
    if (i < 0 || !sc_cone_blocks(&cone, self->heading) ||
        (i < known && depth <= self->touches[i].t))
        return true;
    self->touches[i] = (sc_hit){
        depth, {0, 0}, sc_add(sc_convex_point(pair, cone.normals[0]), a->at), b->col, b->row};
    return true;
}

/* How surely a face goes on past the corner at which it turns to `other`: 2 when a touch rests on
   it alone, 1 when one turns the opposite way, and otherwise 0. */
static int continuation(const sc_cones *set, sc_vec face, sc_vec other) {
    int sureness = 0;
    for (int i = 0; i < set->count; i++) {
        const sc_vec *normals = set->cones[i].normals;
        for (int n = 0; n < 2; n++) {
            if (sc_dot(normals[n], face) <= 1 - 1e-12) continue;
            if (!sc_cone_is_corner(&set->cones[i])) return 2;
            sureness |= sc_cross(face, normals[!n]) * sc_cross(face, other) < 0;
        }
    }
    return sureness;
}

static void gather_touches(touch_search *self, const sc_search *met, sc_vec heading,
                           const sc_vec *spot) {
    self->search = (sc_search){.a = met->a,
                               .b = met->b,
                               .offset = met->offset,
                               .margin = SC_EPSILON,
                               .visit = gather_touch};
    self->heading = heading;
    self->spot = spot;
    sc_cones_clear(&self->cones, met->a->has_segments || met->b->has_segments);
    sc_search_run(&self->search);
}

/* A corner on a face that goes on is only a seam in it, whatever else a touches. When both its
   faces seem to, one is echoed from elsewhere, and the touches at the corner itself decide. */
static bool outline_normal(const touch_search *all, int i, sc_vec *normal) {
    const sc_cone *cone = &all->cones.cones[i];
    const sc_vec *faces = cone->normals;
    int first = continuation(&all->cones, faces[0], faces[1]),
        second = continuation(&all->cones, faces[1], faces[0]);
    if (first == 0 && second == 0) return sc_cones_exposed(&all->cones, cone, normal);
    int lead = second - first;
    if (first > 0 && second > 0 && sc_cone_is_corner(cone)) {
        touch_search here;
        gather_touches(&here, &all->search, all->heading, &all->touches[i].point);
        int local = continuation(&here.cones, faces[1], faces[0]) -
                    continuation(&here.cones, faces[0], faces[1]);
        if (local != 0) lead = local;
    }
    *normal = faces[lead > 0];
    return true;
}

/* The closer touch, and of equals the more vertical, so that the order of pieces does not show. */
static bool is_better(const sc_hit *touch, const sc_hit *best) {
    if (fabs(touch->t - best->t) > SC_ROUNDING) return touch->t > best->t;
    double steeper = fabs(touch->normal.y) - fabs(best->normal.y);
    return fabs(steeper) > 1e-9 ? steeper > 0 : sc_wins_tie(touch->normal, best->normal);
}

/* The piece that was hit first may be met at a corner, or on a face that its neighbours cover.
   All that touches at that moment decides the normal. */
static void settle_normal(const sc_search *swept, sc_hit *hit) {
    touch_search self;
    sc_search met = *swept;
    met.offset = sc_along(swept->offset, swept->path, -hit->t);
    gather_touches(&self, &met, swept->path, NULL);

    sc_hit best = {.t = -HUGE_VAL};
    for (int i = 0; i < self.cones.count; i++) {
        const sc_cone *cone = &self.cones.cones[i];
        if (!sc_cone_blocks(cone, swept->path)) continue;
        sc_hit touch = self.touches[i];
        if (outline_normal(&self, i, &touch.normal) && is_better(&touch, &best)) best = touch;
    }
    if (best.t == -HUGE_VAL) return;
    best.t = hit->t;
    *hit = best;
}

bool sc_sweep_from_clear(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path,
                         sc_hit *hit) {
    if (sc_is_still(path)) return false;
    first_search self = {
        {.a = a, .b = b, .offset = offset, .path = path, .margin = SC_EPSILON, .visit = keep_first},
        {.t = HUGE_VAL}};
    sc_search_run(&self.search);
    bool found = self.hit.t <= 1;
    if (found) {
        *hit = self.hit;
        settle_normal(&self.search, hit);
        hit->point = sc_along(hit->point, path, hit->t);
    }
    sc_hit seam = {.t = self.hit.t};
    if (!sc_runs_into_seam(a, b, offset, path, &seam)) return found;
    *hit = seam;
    return true;
}

bool sc_sweep(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path, sc_hit *hit) {
    if (!sc_overlaps(a, b, offset)) return sc_sweep_from_clear(a, b, offset, path, hit);
    *hit = sc_contact(a, b, offset);
    hit->t = 0;
    return true;
}
