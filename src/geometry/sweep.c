/* Two shapes in motion. The time comes from the first pair of pieces to meet, or from seam.c if a
   segment would slip between two pieces before that. Neither can give the normal: a piece may be
   met on a face that its neighbours cover, and which comes first at a tie is chance.

   So all that touches at that moment is gathered. Each corner is replaced by the outline that it is
   part of, found from the pieces that meet at its point. From there on, nothing depends on how the
   solids were cut into pieces. Of the outlines that block the path, the normal is taken from one
   that the others leave exposed, then from the closest, and then from the most vertical. */
#include "collide.h"
#include "cones.h"
#include "seam.h"

typedef struct first_search {
    sc_search search;
    sc_hit hit;
    bool is_plain;
} first_search;

static bool keep_first(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                       const sc_part *b) {
    first_search *self = (first_search *)search;
    sc_entry entry;
    if (!sc_convex_sweep(pair, search->path, &entry) || entry.t >= self->hit.t) return true;
    self->hit = (sc_hit){entry.t, entry.normal,
                         sc_add(sc_entry_point(pair, search->path, &entry), a->at), b->col, b->row};
    self->is_plain = entry.is_plain;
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

typedef struct touch {
    sc_hit hit;        /* t is the depth */
    bool piece_blocks; /* and not only the outline that it is part of */
    bool is_exposed;
} touch;

typedef struct touch_search {
    sc_search search;
    sc_vec heading;
    sc_cones outlines;
    touch touches[SC_MAX_CONES]; /* the best on each outline that blocks */
} touch_search;

static bool is_better(const touch *one, const touch *other) {
    const sc_hit *a = &one->hit, *b = &other->hit;
    if (one->is_exposed != other->is_exposed) return one->is_exposed;
    if (one->piece_blocks != other->piece_blocks &&
        sc_dot(a->normal, b->normal) > SC_COSINE_ALIGNED)
        return one->piece_blocks;
    if (fabs(a->t - b->t) > SC_ROUNDING) return a->t > b->t;
    double steeper = fabs(a->normal.y) - fabs(b->normal.y);
    return fabs(steeper) > SC_SINE_TIE ? steeper > 0 : sc_wins_tie(a->normal, b->normal);
}

static bool gather_touch(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                         const sc_part *b) {
    touch_search *self = (touch_search *)search;
    double depth = sc_convex_depth(pair);
    if (depth < -SC_EPSILON) return true;
    sc_cone cone = sc_convex_cone(pair), outline[2] = {cone};
    touch found = {.hit = {.t = depth, .col = b->col, .row = b->row},
                   .piece_blocks = sc_cone_blocks(&cone, self->heading)};
    bool may_be_seam =
        sc_cone_is_corner(&cone) && !(sc_is_convex(search->a) && sc_is_convex(search->b));
    if (found.piece_blocks || may_be_seam)
        found.hit.point = sc_add(sc_convex_point(pair, cone.normals[0]), a->at);
    int count = 1;
    if (may_be_seam) {
        sc_cones here;
        gather_cones(search, found.hit.point, &here);
        count = sc_cones_outline(&here, cone, outline);
    }
    for (int i = 0; i < count; i++) {
        int known = self->outlines.count, place = sc_cones_add(&self->outlines, outline[i]);
        found.hit.normal = outline[i].normals[0];
        if (place == known || (place >= 0 && is_better(&found, &self->touches[place])))
            self->touches[place] = found;
    }
    return true;
}

static void settle_normal(const sc_search *swept, sc_hit *hit) {
    touch_search self;
    self.search = (sc_search){.a = swept->a,
                              .b = swept->b,
                              .offset = sc_along(swept->offset, swept->path, -hit->t),
                              .margin = SC_EPSILON,
                              .visit = gather_touch};
    self.heading = swept->path;
    sc_cones_clear(&self.outlines, false); /* outlines have no seams */
    sc_search_run(&self.search);
    const touch *best = NULL;
    for (int i = 0; i < self.outlines.count; i++) {
        const sc_cone *outline = &self.outlines.cones[i];
        touch *next = &self.touches[i];
        if (!sc_cone_blocks(outline, self.heading)) continue;
        next->is_exposed = sc_cones_exposed(&self.outlines, outline, &next->hit.normal);
        if (!best || is_better(next, best)) best = next;
    }
    if (!best) return;
    double t = hit->t;
    *hit = best->hit;
    hit->t = t;
    hit->point = sc_along(hit->point, swept->path, t);
}

bool sc_sweep_from_clear(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path,
                         sc_hit *hit) {
    if (sc_is_still(path)) return false;
    first_search self = {
        {.a = a, .b = b, .offset = offset, .path = path, .margin = SC_EPSILON, .visit = keep_first},
        {.t = HUGE_VAL},
        false};
    sc_search_run(&self.search);
    sc_hit seam = {.t = self.hit.t};
    if (sc_runs_into_seam(a, b, offset, path, &seam)) {
        *hit = seam;
    } else if (self.hit.t <= 1) {
        *hit = self.hit;
        hit->point = sc_along(hit->point, path, hit->t);
        if (self.is_plain && sc_is_convex(a) && sc_is_convex(b)) return true;
    } else {
        return false;
    }
    settle_normal(&self.search, hit);
    return true;
}

bool sc_sweep(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path, sc_hit *hit) {
    if (!sc_find_contact(a, b, offset, hit)) return sc_sweep_from_clear(a, b, offset, path, hit);
    hit->t = 0;
    return true;
}
