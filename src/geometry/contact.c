/* The way out of an overlap. For shapes of many pieces no formula gives it.

   A march goes along one direction, each step leaving all the pieces that the shape is in, until it
   is free. Marches start along the axes, the faces of a small hull, and the way out of the deepest
   pair of pieces. No way is shorter than that pair's depth, so a march that is free by then has
   won: the common case, of one floor or wall.

   Otherwise several faces may have to be cleared at once, and free_place.c searches the plane for
   the nearest place that does. The marches go on only as far as that place. They win ties with it,
   since they end exactly on a face, and they give the answer when that search gives up. */
#include "collide.h"
#include "free_place.h"
#include "seam.h"

enum { SMALL_HULL = 8, MAX_MARCHES = 8 + 2 + 2 * SMALL_HULL, REFINEMENTS = 3 };

enum { COSTLY_STEP = 4096, MOST_STRIDES = 64 };

/* Enough to take a segment off a seam. */
#define NUDGE (8 * SC_EPSILON)
/* A way must be this much shorter than a march to beat it. */
#define MARCH_LEAD SC_EPSILON

typedef struct march {
    sc_vec direction;
    double distance;  /* so far; HUGE_VAL once it is given up */
    sc_vec last_face; /* of the piece that it left last */
    bool is_free, was_nudged;
} march;

typedef struct exit_search {
    sc_search search;
    sc_vec direction;
    sc_separation last; /* the step, and the face that it ends on */
    size_t pairs_seen;
} exit_search;

static double box_exit(sc_box box, sc_vec direction) {
    sc_range inside = sc_range_clip((sc_range){0, HUGE_VAL}, direction.x, box.min.x, box.max.x);
    return sc_range_clip(inside, direction.y, box.min.y, box.max.y).to;
}

static bool keep_last_exit(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                           const sc_part *b) {
    (void)a, (void)b;
    exit_search *self = (exit_search *)search;
    self->pairs_seen++;
    double depth = sc_convex_depth(pair);
    if (!(depth > SC_SKIN)) return true;
    /* Beyond the tolerances, the depth of a pair with an ellipse is only an upper bound. */
    if (sc_pair_is_stretched(pair)) depth = SC_SKIN;
    sc_entry exit = sc_convex_entry(pair, sc_neg(self->direction));
    /* No exit is nearer than the depth. If rounding says so, the march must still get on. */
    double step = -exit.t > depth / 2 ? -exit.t : box_exit(sc_pair_bounds(pair), self->direction);
    if (step > self->last.depth) self->last = (sc_separation){step, exit.normal};
    return true;
}

/* The step that leaves all the pieces that a is in now; 0 when there are none. */
static sc_separation last_exit(const sc_shape *a, const sc_shape *b, sc_vec offset,
                               sc_vec direction) {
    exit_search self = {
        {.a = a, .b = b, .offset = offset, .visit = keep_last_exit}, direction, {0, {0, 0}}, 0};
    self.search.margin = sc_overlap_margin(a, b);
    sc_search_run(&self.search);
    /* Where two large shapes overlap in many pieces, one of them is enough to show that the next
       step is needed too. */
    double stride = self.last.depth;
    for (int n = 0; self.pairs_seen > COSTLY_STEP && n < MOST_STRIDES; n++) {
        if (!sc_overlaps(a, b, sc_along(offset, direction, -(self.last.depth + stride)))) break;
        self.last.depth += stride;
    }
    return self.last;
}

/* A segment that goes along a seam is out of it when it has left the pieces on either side. */
static double seam_exit(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec direction) {
    sc_vec aside = sc_scale(sc_outward(direction), NUDGE);
    return sc_min(last_exit(a, b, sc_add(offset, aside), direction).depth,
                  last_exit(a, b, sc_sub(offset, aside), direction).depth);
}

static void take_step(march *m, const sc_shape *a, const sc_shape *b, sc_vec offset) {
    offset = sc_along(offset, m->direction, -m->distance);
    sc_separation exit = last_exit(a, b, offset, m->direction);
    bool was_nudged = m->was_nudged;
    m->was_nudged = false;
    if (exit.depth > 0) {
        m->distance += exit.depth;
        m->last_face = exit.normal;
    } else if (sc_lies_in_seam(a, b, offset)) {
        /* Across a seam, a nudge takes the segment into a piece. One must do. */
        double step = seam_exit(a, b, offset, m->direction);
        m->was_nudged = step == 0;
        m->distance += step > 0 ? step : was_nudged ? HUGE_VAL : NUDGE;
    } else {
        m->is_free = true;
    }
}

static void march_up_to(march *m, const sc_shape *a, const sc_shape *b, sc_vec offset,
                        double limit) {
    while (!m->is_free && m->distance <= limit && m->distance < HUGE_VAL)
        take_step(m, a, b, offset);
}

double sc_way_out(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec direction,
                  double limit) {
    march m = {.direction = direction};
    march_up_to(&m, a, b, offset, limit);
    return m.is_free ? m.distance : HUGE_VAL;
}

typedef struct deepest_search {
    sc_search search;
    sc_hit hit;
} deepest_search;

static bool keep_deepest(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                         const sc_part *b) {
    deepest_search *self = (deepest_search *)search;
    sc_separation way = sc_convex_separation(pair);
    if (way.depth > self->hit.t)
        self->hit = (sc_hit){way.depth, way.normal,
                             sc_add(sc_convex_point(pair, way.normal), a->at), b->col, b->row};
    return true;
}

typedef struct race {
    const sc_shape *a, *b;
    sc_vec offset;
    sc_separation best;
    sc_vec last_face; /* of the best march */
    int count;
    march marches[MAX_MARCHES];
} race;

static void add_march(race *r, sc_vec direction) {
    for (int i = 0; i < r->count; i++)
        if (sc_dot(r->marches[i].direction, direction) > SC_COSINE_SAME) return;
    SC_ASSERT(r->count < MAX_MARCHES);
    r->marches[r->count++] = (march){.direction = direction};
}

static void add_faces(race *r, const sc_shape *shape, double sign) {
    const sc_piece *piece = sc_is_convex(shape) ? shape->figure.pieces : NULL;
    if (!piece || !piece->points || piece->count > SMALL_HULL) return;
    for (int i = 0; i < piece->count; i++) {
        sc_vec edge = sc_sub(piece->points[(i + 1) % piece->count], piece->points[i]);
        if (!sc_is_zero(edge)) add_march(r, sc_scale(sc_unit(sc_outward(edge)), sign));
    }
}

static void keep_if_shorter(race *r, const march *m) {
    if (!m->is_free) return;
    sc_keep_shorter(&r->best, (sc_separation){m->distance, m->direction});
    if (sc_same(r->best.normal, m->direction)) r->last_face = m->last_face;
}

/* The march that is least far goes next, so none goes much beyond the winner or the limit. */
static void race_up_to(race *r, double limit) {
    for (;;) {
        march *next = NULL;
        for (int i = 0; i < r->count; i++)
            if (!r->marches[i].is_free && (!next || r->marches[i].distance < next->distance))
                next = &r->marches[i];
        if (!next || next->distance > sc_min(r->best.depth + SC_ROUNDING, limit)) return;
        take_step(next, r->a, r->b, r->offset);
        keep_if_shorter(r, next);
    }
}

/* A march that came out through a slanted face has a shorter neighbour: straight out of it. */
static void straighten(race *r, double limit) {
    for (int i = 0; i < REFINEMENTS && !sc_is_zero(r->last_face) &&
                    sc_dot(r->last_face, r->best.normal) < SC_COSINE_ALIGNED;
         i++) {
        march straight = {.direction = r->last_face};
        r->last_face = r->best.normal;
        march_up_to(&straight, r->a, r->b, r->offset, sc_min(r->best.depth, limit));
        keep_if_shorter(r, &straight);
    }
}

static sc_separation shortest_way(const sc_shape *a, const sc_shape *b, sc_vec offset,
                                  sc_separation deepest) {
    static const sc_vec axes[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    /* Leaving b's bounds always works. */
    sc_piece boxes[] = {sc_piece_box(a->bounds), sc_piece_box(b->bounds)};
    race r = {.a = a,
              .b = b,
              .offset = offset,
              .best = sc_convex_separation(&(sc_piece_pair){&boxes[0], &boxes[1], offset})};
    r.last_face = r.best.normal;
    for (int i = 0; i < 4; i++) add_march(&r, axes[i]);
    add_march(&r, deepest.normal);
    add_faces(&r, a, -1);
    add_faces(&r, b, 1);
    race_up_to(&r, deepest.depth + MARCH_LEAD);

    sc_separation place = {.depth = HUGE_VAL};
    if (r.best.depth > deepest.depth + MARCH_LEAD) {
        sc_vec move;
        sc_place_result result = sc_nearest_free_place(a, b, offset, r.best.depth, &move);
        if (result == SC_PLACE_FOUND && !sc_is_zero(move)) {
            place = (sc_separation){sc_length(move), sc_unit(move)};
        } else if (result == SC_PLACE_UNKNOWN) {
            if (!sc_is_zero(move)) add_march(&r, sc_unit(move));
            for (int i = 0; i < 4; i++)
                add_march(&r, sc_unit(sc_sub(axes[i], sc_outward(axes[i]))));
        }
        race_up_to(&r, place.depth + MARCH_LEAD);
    }
    straighten(&r, place.depth + MARCH_LEAD);
    return r.best.depth <= place.depth + MARCH_LEAD ? r.best : place;
}

sc_hit sc_contact(const sc_shape *a, const sc_shape *b, sc_vec offset) {
    if (sc_is_convex(a) && sc_is_convex(b)) {
        sc_vec point;
        sc_separation way = sc_convex_contact(
            &(sc_piece_pair){a->figure.pieces, b->figure.pieces, offset}, -HUGE_VAL, &point);
        return (sc_hit){.t = way.depth, .normal = way.normal, .point = point};
    }
    deepest_search deepest = {{.a = a, .b = b, .offset = offset, .visit = keep_deepest},
                              {.t = -HUGE_VAL, .normal = {0, -1}}};
    deepest.search.margin = sc_overlap_margin(a, b);
    sc_search_run(&deepest.search);
    sc_hit hit = deepest.hit;
    sc_separation way = shortest_way(a, b, offset, (sc_separation){hit.t, hit.normal});
    hit.t = way.depth;
    hit.normal = way.normal;
    return hit;
}

bool sc_find_contact(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_hit *hit) {
    if (!sc_is_convex(a) || !sc_is_convex(b)) {
        if (!sc_overlaps(a, b, offset)) return false;
        *hit = sc_contact(a, b, offset);
        return true;
    }
    sc_piece_pair pair = {a->figure.pieces, b->figure.pieces, offset};
    if (!(sc_box_depth(sc_pair_bounds(&pair)) > SC_EPSILON)) return false;
    sc_vec point = {0, 0};
    sc_separation way = sc_convex_contact(&pair, SC_EPSILON / 2, &point);
    /* At the very limit, rounding must not make the two disagree. */
    if (!(way.depth > 2 * SC_EPSILON || (way.depth >= SC_EPSILON / 2 && sc_overlaps(a, b, offset))))
        return false;
    *hit = (sc_hit){.t = way.depth, .normal = way.normal, .point = point};
    return true;
}
