/* A segment at rest is in a seam where it rests on flat faces on both its sides.

   One search finds each stretch of the segment that lies within SC_EPSILON of a face on its outward
   side. That stretch, reversed, is a segment whose outward side is the other one, so the same
   search run on it finds what rests on both. The two faces may belong to different solids. */
#include "seam.h"

/* The tangent of the widest angle at which a segment can rest on a face. */
#define RESTING_TILT 1e-3

/* A search for the stretches of a segment that rest on flat faces. It runs for one side of each
   segment, and then, within each stretch that it finds, for the other. */
typedef struct rest_search {
    sc_search search;
    const sc_solids *solids;
    sc_vec at, *ends;
    double length; /* a stretch must be longer than this */
    bool other_side_rests;
} rest_search;

static bool search_solids(rest_search *self) {
    sc_shape solid;
    sc_vec offset;
    bool found = false;
    self->search.b = &solid;
    for (uint32_t i = 0; i < self->solids->count && !found; i++) {
        if (!self->solids->get(self->solids, i, &solid, &offset)) continue;
        self->search.offset = sc_sub(offset, self->at);
        found = !sc_search_run(&self->search) && sc_solid_counts(self->solids, &solid, offset);
    }
    self->search.b = NULL;
    return found;
}

/* The part of segment a, from 0 to 1, that rests on a face of b that looks to its outward side. */
static sc_range resting_part(const sc_piece_pair *pair, double length) {
    sc_vec from = pair->a->points[0], along = sc_sub(pair->a->points[1], from), corners[4];
    const sc_vec *hull = sc_piece_hull(pair->b, corners);
    for (int i = 0; i < pair->b->count; i++) {
        sc_vec edge = sc_sub(hull[(i + 1) % pair->b->count], hull[i]);
        if (!(fabs(sc_cross(edge, along)) < RESTING_TILT * sc_dot(edge, along))) continue;
        sc_vec tangent = sc_unit(edge), normal = sc_outward(tangent);
        sc_vec face = sc_add(sc_add(sc_sub(hull[i], from), pair->offset),
                             sc_piece_disc_point(pair->b, normal));
        double start = sc_dot(face, tangent), height = sc_dot(face, normal);
        double near = SC_EPSILON + SC_ROUNDING;
        sc_range part =
            sc_range_clip((sc_range){0, 1}, sc_dot(along, tangent), start, start + sc_length(edge));
        part = sc_range_clip(part, sc_dot(along, normal), height - near, height + near);
        if (!((part.to - part.from) * sc_length(along) > length)) continue;
        /* At the tip of a sliver both faces are this near, with no solid to speak of behind them.
         */
        sc_vec middle = sc_along(sc_sub(from, pair->offset), along, (part.from + part.to) / 2);
        if (sc_piece_contains(pair->b, sc_along(middle, normal, -1.5 * near))) return part;
    }
    return (sc_range){1, 0};
}

static bool until_in_seam(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                          const sc_part *b) {
    (void)b;
    if (!sc_piece_is_segment(pair->a) || sc_piece_is_segment(pair->b)) return true;
    const rest_search *self = (rest_search *)search;
    sc_range part = resting_part(pair, self->length);
    if (part.from > part.to) return true;

    /* Reversing the stretch turns its other side outward. */
    const sc_vec *ends = pair->a->points;
    const sc_vec reversed[] = {sc_add(a->at, sc_between(ends[0], ends[1], part.to)),
                               sc_add(a->at, sc_between(ends[0], ends[1], part.from))};
    if (self->other_side_rests) {
        for (int i = 0; i < 2; i++) self->ends[i] = reversed[i];
        return false;
    }
    sc_piece piece = {.points = reversed, .count = 2};
    sc_piece_measure(&piece);
    sc_shape stretch = sc_shape_of_piece(&piece);
    rest_search other = *self;
    other.search.a = &stretch;
    other.other_side_rests = true;
    return !search_solids(&other);
}

bool sc_seam_holds(const sc_shape *shape, sc_vec at, const sc_solids *solids, double length,
                   sc_vec ends[2]) {
    rest_search self = {{.a = shape, .margin = SC_EPSILON, .visit = until_in_seam},
                        solids,
                        at,
                        ends,
                        length,
                        false};
    return shape->has_segments && search_solids(&self);
}

static bool own_segment_in_seam(const sc_shape *a, const sc_shape *b, sc_vec offset) {
    if (!a->has_segments || sc_is_convex(b)) return false;
    sc_lone_solid solid = sc_solid_of(b, offset);
    sc_vec ends[2];
    return sc_seam_holds(a, sc_v(0, 0), &solid.solids, SC_EPSILON, ends);
}

bool sc_lies_in_seam(const sc_shape *a, const sc_shape *b, sc_vec offset) {
    return own_segment_in_seam(a, b, offset) || own_segment_in_seam(b, a, sc_neg(offset));
}
