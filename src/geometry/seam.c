/* Finds seams with a ray on each side of a segment, which works across separate bodies too. */
#include "seam.h"

/* The rays run this far to each side: beyond any gap that counts as touching. */
#define ASIDE (2 * SC_EPSILON)
/* Two sides that turn solid this near each other pinch the way shut, as a chain's joint does. */
#define PINCH (32 * SC_EPSILON)
/* The sine of the widest angle at which a tip could thread a joint farther than PINCH. */
#define SLANT 0.05

typedef struct line {
    sc_caster *cast;
    const void *solid;
    sc_vec from, direction;
    double length;
} line;

static sc_vec place_on(const line *l, double distance, double side) {
    return sc_along(sc_along(l->from, l->direction, distance), sc_outward(l->direction),
                    side * ASIDE);
}

/* The distance along the line at which a side is next solid, or HUGE_VAL. A ray that starts
   inside has no normal, so it does not replace an `entry` that has one. */
static double next_solid(const line *l, double since, int side, sc_hit *entry) {
    double left = l->length - since;
    sc_hit hit;
    if (left <= 0 ||
        !l->cast(l->solid, place_on(l, since, side), sc_scale(l->direction, left), &hit))
        return HUGE_VAL;
    if (sc_is_zero(entry->normal) || !sc_is_zero(hit.normal)) *entry = hit;
    return since + hit.t * left;
}

/* The sides leapfrog until they are solid at the same place. */
static double next_seam(const line *l, double since, sc_hit *hit) {
    *hit = (sc_hit){0};
    double start = since, reached = next_solid(l, since, 1, hit);
    for (int side = -1; reached < HUGE_VAL; side = -side) {
        double other = next_solid(l, sc_max(reached - PINCH, start), side, hit);
        if (other <= reached + PINCH) return sc_max(reached, other);
        reached = other;
    }
    return HUGE_VAL;
}

/* A wall at a wider angle than this is still ahead of a ray that starts PINCH back. */
static bool has_wall_beside(const line *l, double distance, int side) {
    sc_vec across = sc_scale(sc_outward(l->direction), side * ASIDE);
    sc_hit wall;
    return l->cast(l->solid, place_on(l, distance, 0), across, &wall) && wall.t > 0 &&
           fabs(sc_dot(wall.normal, l->direction)) < 2 * ASIDE / PINCH;
}

/* Beside a wall without thickness, the ray on that side runs behind the wall and meets nothing.
   There the way is shut as soon as the other side is solid. */
static double next_dead_end(const line *l, int side, sc_hit *hit) {
    *hit = (sc_hit){0};
    for (double since = 0;;) {
        double at = next_solid(l, since, side, hit);
        if (at == since || at == HUGE_VAL) return HUGE_VAL;
        /* Just before a slope, the line itself may be in it already. */
        if (has_wall_beside(l, at - ASIDE, -side) || has_wall_beside(l, at - PINCH, -side) ||
            has_wall_beside(l, at - 8 * PINCH, -side))
            return at;
        since = at + PINCH;
    }
}

typedef struct placed_shape {
    const sc_shape *shape;
    sc_vec at;
} placed_shape;

static bool cast_at_shape(const void *solid, sc_vec from, sc_vec path, sc_hit *hit) {
    const placed_shape *placed = solid;
    return sc_raycast(placed->shape, sc_sub(from, placed->at), path, hit);
}

typedef struct segment_search {
    sc_search search;
    sc_caster *cast;
    const void *solid;
    sc_hit *hit;
    bool found;
} segment_search;

static bool search_segments(segment_search *self, sc_box bounds) {
    sc_piece box = sc_piece_box(bounds);
    sc_shape region = sc_shape_of_piece(&box);
    self->search.b = &region;
    self->search.margin = SC_EPSILON;
    if (self->search.a->has_segments) sc_search_run(&self->search);
    self->search.b = NULL;
    return self->found;
}

/* In a narrow wedge both rays are in the solid, while there is still a gap between them. */
static bool is_solid_across(const line *l, double distance) {
    static const double sides[] = {1, -1, 0.5, -0.5, 0.25, -0.25, 0.002, -0.002};
    sc_hit hit;
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++)
        if (!l->cast(l->solid, place_on(l, distance, sides[i]), sc_scale(l->direction, SC_ROUNDING),
                     &hit) ||
            !sc_is_zero(hit.normal))
            return false;
    return true;
}

static bool until_in_seam(sc_search *search, const sc_pair *pair, const sc_part *a,
                          const sc_part *b) {
    (void)b;
    segment_search *self = (segment_search *)search;
    if (!sc_piece_is_segment(pair->a)) return true;
    sc_vec along = sc_sub(pair->a->points[1], pair->a->points[0]);
    if (sc_is_still(along)) return true;
    line l = {self->cast, self->solid, sc_add(pair->a->points[0], a->at), sc_unit(along),
              sc_length(along)};
    sc_hit hit;
    /* A pinch is no overlap: the solid must go on. Nor is a tip that touches both walls of a
       corner, though it may be a little behind each. */
    const double margin = 2 * ASIDE;
    double stride = margin, at = next_seam(&l, 0, &hit) + stride;
    while (at < l.length - margin && !self->found) {
        self->found = is_solid_across(&l, at);
        double next = next_seam(&l, at, &hit);
        stride = next == at ? 2 * stride : margin;
        at = next + stride;
    }
    return !self->found;
}

bool sc_seam_holds(const sc_shape *shape, sc_box bounds, sc_caster *cast, const void *solid) {
    segment_search self = {{.a = shape, .visit = until_in_seam}, cast, solid, NULL, false};
    return search_segments(&self, bounds);
}

static bool keep_first_seam(sc_search *search, const sc_pair *pair, const sc_part *a,
                            const sc_part *b) {
    (void)b;
    segment_search *self = (segment_search *)search;
    if (!sc_piece_is_segment(pair->a)) return true;
    sc_vec direction = sc_unit(search->path),
           along = sc_sub(pair->a->points[1], pair->a->points[0]);
    if (fabs(sc_cross(along, direction)) > sc_max(ASIDE, SLANT * sc_length(along))) return true;
    sc_vec tip = sc_add(pair->a->points[sc_dot(along, direction) > 0], a->at);
    double length = sc_length(search->path);
    /* Beside a tip that is in a corner already, the rays would start behind its walls. */
    line l = {self->cast, self->solid, sc_along(tip, direction, -PINCH), direction,
              length + 2 * PINCH};
    sc_hit hit, exact;
    double at = next_seam(&l, 0, &hit);
    for (int side = -1; side <= 1; side += 2) {
        double dead_end = next_dead_end(&l, side, &exact);
        if (dead_end >= at) continue;
        at = dead_end;
        hit = exact;
    }
    if (at == HUGE_VAL) return true;

    /* The tip itself may reach the outline a little before the rays beside it do. */
    double since = sc_max(at - 8 * PINCH, 0), stretch = at + PINCH - since;
    if (sc_is_zero(hit.normal)) hit.normal = sc_neg(direction);
    if (l.cast(l.solid, place_on(&l, since, 0), sc_scale(direction, stretch), &exact) &&
        !sc_is_zero(exact.normal))
        at = since + exact.t * stretch;
    hit.point = place_on(&l, at, 0);
    at -= PINCH;
    hit.t = sc_clamp(at / length, 0, 1);
    if (at > length + SC_ROUNDING || (self->found && hit.t >= self->hit->t)) return true;
    *self->hit = hit;
    self->found = true;
    return true;
}

bool sc_seam_sweep(const sc_shape *shape, sc_vec path, sc_box bounds, sc_caster *cast,
                   const void *solid, sc_hit *hit) {
    segment_search self = {
        {.a = shape, .path = path, .visit = keep_first_seam}, cast, solid, hit, false};
    return search_segments(&self, bounds);
}

static bool own_segment_runs_into_seam(const sc_shape *shape, placed_shape solid, sc_vec path,
                                       sc_hit *hit) {
    return shape->has_segments && !sc_is_convex(solid.shape) &&
           sc_seam_sweep(shape, path, sc_box_shift(solid.shape->bounds, solid.at), cast_at_shape,
                         &solid, hit);
}

bool sc_runs_into_seam(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path,
                       sc_hit *hit) {
    bool found = own_segment_runs_into_seam(a, (placed_shape){b, offset}, path, hit);
    sc_hit reverse;
    if (!own_segment_runs_into_seam(b, (placed_shape){a, sc_neg(offset)}, sc_neg(path), &reverse) ||
        (found && hit->t <= reverse.t))
        return found;
    *hit = (sc_hit){reverse.t, sc_neg(reverse.normal),
                    sc_along(sc_add(reverse.point, offset), path, reverse.t), 0, 0};
    if (b->kind == SC_TILE_MAP) {
        sc_vec tip = sc_along(sc_sub(hit->point, offset), sc_unit(path), SC_EPSILON);
        hit->col = sc_floor_within(tip.x / b->map->tile_size.x, 0, b->map->cols - 1) + 1;
        hit->row = sc_floor_within(tip.y / b->map->tile_size.y, 0, b->map->rows - 1) + 1;
    }
    return true;
}
