/* Finds the seam ahead of a moving segment. Going lengthwise, it could slip between two pieces, or
   through the joint of a chain, and enter neither.

   A ray runs ahead of the tip on each side of its line. The way is shut at the first place where
   both sides are solid, or where one is solid and a wall without thickness lies along the other.
   The faces that the rays met are then followed to the line, to find where the tip itself stops.
   A segment that goes at a slant is tested at the end of its path instead, and drawn back if it
   has come to lie in a seam. */
#include "seam.h"

/* The rays run this far to each side: beyond any gap that counts as touching. */
#define ASIDE (2 * SC_EPSILON)
/* Two sides that turn solid this near each other pinch the way shut, as a chain's joint does. */
#define PINCH (32 * SC_EPSILON)
/* The sine of the widest angle at which a tip could thread a joint farther than PINCH. */
#define SLANT 0.05

static bool get_lone_solid(const sc_solids *solids, uint32_t i, sc_shape *shape, sc_vec *offset) {
    (void)i;
    const sc_lone_solid *self = (const sc_lone_solid *)solids;
    *shape = *self->shape;
    *offset = self->offset;
    return true;
}

sc_lone_solid sc_solid_of(const sc_shape *shape, sc_vec offset) {
    return (sc_lone_solid){{1, get_lone_solid, NULL}, shape, offset};
}

/* Only the t and the normal of the hit are of use. */
static bool cast(const sc_solids *solids, sc_vec from, sc_vec path, sc_hit *hit) {
    bool found = false;
    for (uint32_t i = 0; i < solids->count; i++) {
        sc_shape shape;
        sc_vec offset;
        sc_hit candidate;
        if (!solids->get(solids, i, &shape, &offset) ||
            !sc_raycast(&shape, sc_sub(from, offset), path, &candidate) ||
            (found && candidate.t >= hit->t) || !sc_solid_counts(solids, &shape, offset))
            continue;
        *hit = candidate;
        found = true;
    }
    return found;
}

typedef struct line {
    const sc_solids *solids;
    sc_vec from, direction;
    double length;
    sc_vec tail; /* the segment's other end, from its tip */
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
    if (left <= 0 || !cast(l->solids, place_on(l, since, side), sc_scale(l->direction, left), &hit))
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

/* A wall at a wider angle than this is still ahead of a ray that starts PINCH back. A tip may be a
   little way through a wall, and then the tail tells which side the segment is on. */
static bool has_wall_beside(const line *l, double distance, int side) {
    sc_vec across = sc_scale(sc_outward(l->direction), side * ASIDE);
    sc_hit wall;
    return cast(l->solids, place_on(l, distance, 0), across, &wall) && wall.t > 0 &&
           fabs(sc_dot(wall.normal, l->direction)) < 2 * ASIDE / PINCH &&
           sc_dot(wall.normal, l->tail) > -ASIDE;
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

static bool is_inside(const line *l, double distance, int side) {
    return cast(l->solids, place_on(l, distance, side), sc_v(0, 0), &(sc_hit){0});
}

/* Where the tip itself meets the outline that the rays beside it met at `distance`. On an edge its
   own ray may be inside all along, so the faces that they met are followed to the line. */
static double tip_distance(const line *l, double distance) {
    double since = sc_max(distance - 8 * PINCH, 0), stretch = distance + PINCH - since;
    double mouth = -HUGE_VAL, throat = HUGE_VAL;
    sc_hit hit;
    for (int side = -1; side <= 1; side += 2) {
        if (!cast(l->solids, place_on(l, since, side), sc_scale(l->direction, stretch), &hit) ||
            sc_dot(hit.normal, l->direction) >= 0)
            continue;
        double at = since + hit.t * stretch, onward = side * ASIDE *
                                                      sc_dot(hit.normal, sc_outward(l->direction)) /
                                                      sc_dot(hit.normal, l->direction);
        mouth = sc_max(mouth, at + sc_min(onward, 0));
        /* Where a solid closes in slowly, the tip goes on until it touches it. */
        double near = at + 0.75 * onward;
        throat = sc_min(throat, is_inside(l, near, side) ? near : at);
    }
    if (throat < HUGE_VAL) distance = throat > distance ? throat : sc_min(mouth, distance);
    stretch = sc_max(stretch, distance - since);
    bool enters = cast(l->solids, place_on(l, since, 0), sc_scale(l->direction, stretch), &hit) &&
                  !sc_is_zero(hit.normal);
    return enters ? since + hit.t * stretch : distance;
}

typedef struct segment_search {
    sc_search search;
    const sc_solids *solids;
    sc_hit *hit;
    bool found;
} segment_search;

static bool keep_first_seam(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                            const sc_part *b) {
    (void)b;
    segment_search *self = (segment_search *)search;
    if (!sc_piece_is_segment(pair->a)) return true;
    sc_vec direction = sc_unit(search->path),
           along = sc_sub(pair->a->points[1], pair->a->points[0]);
    if (fabs(sc_cross(along, direction)) > sc_max(ASIDE, SLANT * sc_length(along))) return true;
    bool is_forward = sc_dot(along, direction) > 0;
    sc_vec tip = sc_add(pair->a->points[is_forward], a->at);
    double length = sc_length(search->path);
    /* Beside a tip that is in a corner already, the rays would start behind its walls. */
    line l = {self->solids, sc_along(tip, direction, -PINCH), direction, length + 2 * PINCH,
              is_forward ? sc_neg(along) : along};
    sc_hit hit, exact;
    double at = next_seam(&l, 0, &hit);
    for (int side = -1; side <= 1; side += 2) {
        double dead_end = next_dead_end(&l, side, &exact);
        if (dead_end >= at) continue;
        at = dead_end;
        hit = exact;
    }
    if (at == HUGE_VAL) return true;

    if (sc_is_zero(hit.normal)) hit.normal = sc_neg(direction);
    at = tip_distance(&l, at);
    hit.point = place_on(&l, at, 0);
    at -= PINCH;
    hit.t = sc_clamp(at / length, 0, 1);
    double lead = (self->hit->t - hit.t) * length;
    if (at > length + SC_ROUNDING || lead <= (self->found ? 0 : SC_EPSILON)) return true;
    *self->hit = hit;
    self->found = true;
    return true;
}

/* On a slanted path a tip can cut the corners of both pieces at a seam, too little for either to
   stop it, and end up between them. Then it is drawn back to the mouth, or to one side if that is
   nearer. */
static bool back_out(const sc_shape *shape, sc_vec path, const sc_solids *solids, sc_hit *hit) {
    double t = sc_min(hit->t, 1);
    sc_vec ends[2];
    if (t == 0 ||
        !sc_seam_holds(shape, sc_scale(path, t), solids, (SC_SKIN + SC_EPSILON) / 2, ends))
        return false;
    int tip = sc_dot(sc_sub(ends[1], ends[0]), path) > 0;
    sc_vec stretch = sc_sub(ends[tip], ends[!tip]), normal = sc_neg(sc_unit(stretch));
    double depth = sc_length(stretch);
    if (depth * fabs(sc_cross(normal, path)) > 2 * ASIDE * fabs(sc_dot(normal, path))) {
        normal = sc_scale(sc_outward(normal), sc_dot(sc_outward(normal), path) > 0 ? -1 : 1);
        depth = 2 * ASIDE;
    }
    t = sc_max(t + depth / sc_dot(normal, path), 0);
    *hit = (sc_hit){t, normal, sc_along(ends[tip], path, t), 0, 0};
    return true;
}

bool sc_seam_sweep(const sc_shape *shape, sc_vec path, sc_box bounds, const sc_solids *solids,
                   sc_hit *hit) {
    if (!shape->has_segments) return false;
    sc_piece box = sc_piece_box(bounds);
    sc_shape region = sc_shape_of_piece(&box);
    segment_search self = {
        {.a = shape, .b = &region, .path = path, .margin = SC_EPSILON, .visit = keep_first_seam},
        solids,
        hit,
        false};
    sc_search_run(&self.search);
    return back_out(shape, path, solids, hit) || self.found;
}

static bool own_segment_runs_into_seam(const sc_shape *a, const sc_shape *b, sc_vec offset,
                                       sc_vec path, sc_hit *hit) {
    if (!a->has_segments || sc_is_convex(b)) return false;
    sc_lone_solid solid = sc_solid_of(b, offset);
    return sc_seam_sweep(a, path, sc_box_shift(b->bounds, offset), &solid.solids, hit);
}

bool sc_runs_into_seam(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path,
                       sc_hit *hit) {
    bool found = own_segment_runs_into_seam(a, b, offset, path, hit);
    sc_hit reverse = {.t = hit->t};
    if (!own_segment_runs_into_seam(b, a, sc_neg(offset), sc_neg(path), &reverse)) return found;
    *hit = (sc_hit){reverse.t, sc_neg(reverse.normal),
                    sc_along(sc_add(reverse.point, offset), path, reverse.t), 0, 0};
    if (b->kind == SC_TILE_MAP) {
        sc_vec tip = sc_along(sc_sub(hit->point, offset), sc_unit(path), SC_EPSILON);
        hit->col = sc_floor_within(tip.x / b->map->tile_size.x, 0, b->map->cols - 1) + 1;
        hit->row = sc_floor_within(tip.y / b->map->tile_size.y, 0, b->map->rows - 1) + 1;
    }
    return true;
}
