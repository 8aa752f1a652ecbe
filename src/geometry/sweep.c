#include "collide.h"
#include "cones.h"
#include "seam.h"

typedef struct first_search {
    sc_search search;
    sc_hit hit;
} first_search;

static bool keep_first(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                       const sc_part *b) {
    first_search *self = (first_search *)search;
    sc_entry entry;
    if (!sc_convex_sweep(pair, search->path, &entry) || entry.t >= self->hit.t) return true;
    sc_piece_pair met = {pair->a, pair->b, sc_along(pair->offset, search->path, -entry.t)};
    self->hit = (sc_hit){entry.t, entry.normal, sc_add(sc_convex_point(&met, entry.normal), a->at),
                         b->col, b->row};
    search->until = entry.t;
    return entry.t > 0;
}

enum { MOST_PIECES_AT_A_POINT = 16 };

typedef struct point_search {
    sc_search search;
    int count;
    sc_piece pieces[MOST_PIECES_AT_A_POINT];
    sc_vec at[MOST_PIECES_AT_A_POINT];
} point_search;

static bool keep_piece(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                       const sc_part *b) {
    (void)a;
    point_search *self = (point_search *)search;
    if (sc_convex_depth(pair) < -search->margin) return true;
    self->pieces[self->count] = *pair->b;
    self->at[self->count++] = b->at;
    return self->count < MOST_PIECES_AT_A_POINT;
}

static void find_pieces(point_search *self, const sc_shape *shape, sc_vec point) {
    const sc_vec origin = {0, 0};
    sc_piece piece = {.points = &origin, .count = 1};
    sc_shape dot = sc_shape_of_piece(&piece);
    self->search = (sc_search){.a = &dot,
                               .b = shape,
                               .offset = sc_neg(point),
                               .margin = 2 * SC_EPSILON,
                               .visit = keep_piece};
    self->count = 0;
    sc_search_run(&self->search);
    self->search.a = NULL;
}

/* The touches of all the pieces that meet at one point. */
static void gather_cones(const sc_search *met, sc_vec point, sc_cones *cones) {
    point_search a, b;
    find_pieces(&a, met->a, point);
    find_pieces(&b, met->b, sc_sub(point, met->offset));
    sc_cones_clear(cones, met->a->has_segments || met->b->has_segments);
    for (int i = 0; i < a.count; i++) {
        for (int j = 0; j < b.count; j++) {
            sc_piece_pair pair = {&a.pieces[i], &b.pieces[j],
                                  sc_add(met->offset, sc_sub(b.at[j], a.at[i]))};
            if (sc_convex_depth(&pair) >= -SC_EPSILON) sc_cones_add(cones, sc_convex_cone(&pair));
        }
    }
}

/* How surely a face goes on past the corner at which it turns to `other`: 2 when a touch rests on
   it alone, 1 when one turns the opposite way, and otherwise 0. */
static int continuation(const sc_cones *set, sc_vec face, sc_vec other) {
    int sureness = 0;
    for (int i = 0; i < set->count; i++) {
        const sc_vec *normals = set->cones[i].normals;
        for (int n = 0; n < 2; n++) {
            if (sc_dot(normals[n], face) <= SC_COSINE_ALIGNED) continue;
            if (!sc_cone_is_corner(&set->cones[i])) return 2;
            sureness |= sc_cross(face, normals[!n]) * sc_cross(face, other) < 0;
        }
    }
    return sureness;
}

typedef struct touch_search {
    sc_search search;
    sc_vec heading;
    sc_cones cones; /* of all the touches */
    sc_hit best;    /* t is its depth */
} touch_search;

/* A corner on a face that goes on is only a seam in it. At a true corner, a face gives way to the
   other if that one is touched elsewhere too, or if following it leads into something. */
static bool outline_normal(const touch_search *self, const sc_cone *cone, sc_vec point,
                           sc_vec *normal) {
    const sc_vec *faces = cone->normals;
    *normal = faces[0];
    if (!sc_cone_is_corner(cone)) return true;
    sc_cones here;
    gather_cones(&self->search, point, &here);
    int first = continuation(&here, faces[0], faces[1]),
        second = continuation(&here, faces[1], faces[0]);
    if (first == 0 && second == 0) {
        if (!sc_cones_exposed(&here, cone, normal)) return false;
        first = continuation(&self->cones, faces[0], faces[1]);
        second = continuation(&self->cones, faces[1], faces[0]);
        if (sc_same(*normal, faces[1])) return true;
    }
    *normal = faces[second > 0 && first == 0];
    return first > 0 || second > 0 || sc_cones_exposed(&self->cones, cone, normal);
}

/* The closer touch, and of equals the more vertical, so that the order of pieces does not show. */
static bool is_better(const sc_hit *touch, const sc_hit *best) {
    if (fabs(touch->t - best->t) > SC_ROUNDING) return touch->t > best->t;
    double steeper = fabs(touch->normal.y) - fabs(best->normal.y);
    return fabs(steeper) > SC_SINE_TIE ? steeper > 0 : sc_wins_tie(touch->normal, best->normal);
}

static bool gather_touch(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                         const sc_part *b) {
    (void)a, (void)b;
    if (sc_convex_depth(pair) >= -SC_EPSILON)
        sc_cones_add(&((touch_search *)search)->cones, sc_convex_cone(pair));
    return true;
}

static bool keep_best_touch(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                            const sc_part *b) {
    touch_search *self = (touch_search *)search;
    double depth = sc_convex_depth(pair);
    if (depth < -SC_EPSILON) return true;
    sc_cone cone = sc_convex_cone(pair);
    if (!sc_cone_blocks(&cone, self->heading)) return true;
    sc_hit touch = {depth, cone.normals[0], {0, 0}, b->col, b->row}, other_face = touch;
    other_face.normal = cone.normals[1];
    if (!is_better(&touch, &self->best) && !is_better(&other_face, &self->best)) return true;
    touch.point = sc_add(sc_convex_point(pair, cone.normals[0]), a->at);
    if (outline_normal(self, &cone, touch.point, &touch.normal) && is_better(&touch, &self->best))
        self->best = touch;
    return true;
}

/* The piece that was hit first may be met at a corner, or on a face that its neighbours cover.
   All that touches at that moment decides the normal. */
static void settle_normal(const sc_search *swept, sc_hit *hit) {
    touch_search self;
    self.search = (sc_search){.a = swept->a,
                              .b = swept->b,
                              .offset = sc_along(swept->offset, swept->path, -hit->t),
                              .margin = SC_EPSILON,
                              .visit = gather_touch};
    self.heading = swept->path;
    self.best = (sc_hit){.t = -HUGE_VAL};
    sc_cones_clear(&self.cones, swept->a->has_segments || swept->b->has_segments);
    sc_search_run(&self.search);
    self.search.visit = keep_best_touch;
    sc_search_run(&self.search);
    if (self.best.t == -HUGE_VAL) return;
    self.best.t = hit->t;
    *hit = self.best;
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
