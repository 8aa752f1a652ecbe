/* A mover that starts inside solids may not move against the shortest way out of any overlap.

   Each overlapped piece offers its shortest way out through an exposed face; a seam offers none,
   and a dead end, which leads into another wall, is a last resort.
   From the shortest on, a way is kept unless one that is kept already clears its piece too. So a
   floor of many tiles gives one way, a corner two, and a passage that is too low two that oppose.
   A body whose pieces are still not cleared is too deep for its faces to show, and gives its
   `contact`. The ways then act as touches.

   Other faces block as usual. But the sunk part of the mover also meets faces that nobody else
   can: seams, and the back of what it is in. Where such a piece lies behind a way out and joins
   what the mover is in, as the next tile of the floor does, it does not block. Where it rises past
   them all, as a ramp or a wall that grows from the floor does, it blocks where it would block the
   mover once lifted out. */
#include "../geometry/seam.h"
#include "mover.h"

/* Ways out this alike are one, and a face's normal stands for all that are this near it. At so
   slight a tilt, a seam passes for an exposed corner. */
#define SAME_WAY_COSINE 0.9998

static sc_vec push_of(const sc_touch *way) {
    return sc_scale(way->normal, way->depth);
}

static bool is_in_piece(const sc_mover *mover, const sc_touch *touch, sc_vec shift) {
    sc_piece piece = touch->piece;
    sc_shape shape = sc_shape_of_piece(&piece);
    return sc_deeper_than(mover->shape, &shape, sc_sub(touch->obstacle.offset, shift), SC_SKIN);
}

static void set_way(sc_touch *way, sc_vec normal, double depth, sc_vec point) {
    way->cone = sc_cone_of_face(normal);
    way->normal = normal;
    way->depth = depth;
    way->point = point;
}

static bool is_mostly_behind(const sc_mover *mover, sc_vec point, sc_vec normal) {
    return sc_mover_height_of(mover, point, normal) >
           sc_mover_height_of(mover, point, sc_neg(normal)) + 2 * SC_EPSILON;
}

/* The best way so far out of one piece. */
typedef struct way_search {
    sc_scan scan;
    sc_vec at;
    sc_touch way;
    bool is_dead_end; /* or there is none yet */
} way_search;

static bool until_in_the_way(sc_scan *scan, const sc_piece_pair *pair,
                             const sc_obstacle *obstacle) {
    const sc_touch *way = &((way_search *)scan)->way;
    return obstacle->one_way ||
           (sc_same(obstacle->offset, way->obstacle.offset) &&
            sc_same_piece(pair->b, &way->piece)) ||
           !sc_convex_sweep(pair, scan->search.path, &(sc_entry){0});
}

/* For a long nose that pokes through a thin wall, the shortest way may be round the end of that
   wall, and so through the next. Such a way takes most of the mover past the face. */
static bool is_dead_end(way_search *self, sc_vec point, sc_vec normal, double depth) {
    self->scan.search.path = sc_scale(normal, depth);
    return is_mostly_behind(self->scan.mover, point, normal) && !sc_scan_run(&self->scan, self->at);
}

/* Keeps the way out along `normal` if it is better, and the mover reaches an exposed part of the
   face that it leads through. */
static void try_way_out(way_search *self, sc_vec normal) {
    sc_mover *mover = self->scan.mover;
    sc_touch *way = &self->way;
    sc_face face = sc_face_of(&way->piece, way->obstacle.offset, normal);
    sc_piece box = sc_piece_box(mover->shape->bounds);
    sc_vec tangent = sc_outward(normal), point;
    sc_range span = {sc_dot(sc_piece_hull_point(&box, sc_neg(tangent)), tangent),
                     sc_dot(sc_piece_hull_point(&box, tangent), tangent)};
    if (face.level > sc_dot(sc_piece_hull_point(&box, normal), normal) + SC_EPSILON ||
        face.span.from > span.to + SC_EPSILON || face.span.to < span.from - SC_EPSILON ||
        !sc_face_is_exposed(mover, self->at, &way->obstacle, &face, span, &point))
        return;
    sc_shape shape = sc_shape_of_piece(&way->piece);
    sc_separation best = {way->depth, way->normal};
    double depth = sc_way_out(mover->shape, &shape, way->obstacle.offset, normal, HUGE_VAL);
    sc_keep_shorter(&best, (sc_separation){depth, normal});
    bool ends_dead = is_dead_end(self, point, normal, depth);
    if (ends_dead == self->is_dead_end ? !sc_same(best.normal, normal) : ends_dead) return;
    self->is_dead_end = ends_dead;
    set_way(way, normal, depth, point);
}

/* Zero for an edge of no length. */
static sc_vec face_normal(const sc_piece *piece, int i) {
    sc_vec corners[4];
    const sc_vec *hull = sc_piece_hull(piece, corners);
    sc_vec edge = sc_sub(hull[(i + 1) % piece->count], hull[i]);
    return sc_is_zero(edge) ? edge : sc_unit(sc_outward(edge));
}

/* Of a piece that the mover overlaps at `at`. The depth is HUGE_VAL if no face leads out. */
static sc_touch find_way_out(sc_mover *mover, sc_vec at, sc_touch overlap) {
    way_search self = {
        .scan = {.search.a = mover->shape, .mover = mover, .visit = until_in_the_way},
        .at = at,
        .way = overlap,
        .is_dead_end = true};
    const sc_piece *piece = &overlap.piece;
    set_way(&self.way, sc_v(0, 1), HUGE_VAL, sc_v(0, 0));
    sc_shape shape = sc_shape_of_piece(&overlap.piece);
    sc_vec shortest = sc_contact(mover->shape, &shape, overlap.obstacle.offset).normal;
    for (int i = 0; i < piece->count; i++)
        if (sc_dot(face_normal(piece, i), shortest) >= SAME_WAY_COSINE)
            shortest = face_normal(piece, i);
    try_way_out(&self, shortest);
    for (int i = 0, faces = self.is_dead_end ? piece->count : 0; i < faces; i++)
        if (!sc_is_zero(face_normal(piece, i))) try_way_out(&self, face_normal(piece, i));
    return self.way;
}

static bool add_overlap(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle) {
    sc_mover *mover = scan->mover;
    sc_touch way = {.obstacle = *obstacle, .own_piece = *pair->a, .piece = *pair->b};
    if (obstacle->one_way || !is_in_piece(mover, &way, sc_v(0, 0))) return true;
    sc_mover_need_answer(mover, obstacle);
    way = find_way_out(mover, mover->sunk_at, way);
    /* Its place in the scan orders equal ways. */
    way.slope.step = (int)mover->ways_out.count;
    return SC_MOVER_APPEND(mover, ways_out, way) && sc_mover_can_go_on(mover);
}

static int compare_ways(const void *first, const void *second) {
    const sc_touch *a = first, *b = second;
    return a->depth != b->depth ? SC_ORDER(a->depth, b->depth)
                                : SC_ORDER(a->slope.step, b->slope.step);
}

/* The way out of a whole candidate. It has no piece. */
static sc_touch deep_way_out(sc_mover *mover, const sc_candidate *candidate) {
    sc_shape solid;
    sc_solid_part(mover, candidate, &solid);
    sc_vec offset = sc_sub(candidate->at, mover->sunk_at);
    sc_hit contact = sc_contact(mover->shape, &solid, offset);
    sc_touch way = {.obstacle = sc_obstacle_of(mover, candidate, contact.col, contact.row)};
    set_way(&way, contact.normal, contact.t, contact.point);
    sc_mover_need_answer(mover, &way.obstacle);
    return way;
}

static const sc_candidate *candidate_of(const sc_mover *mover, const sc_body *body) {
    const sc_candidate *candidate = mover->candidates.items;
    while (candidate->body != body) candidate++;
    return candidate;
}

/* Ways of one direction are one way, as long as the longest. */
static size_t keep_way(sc_touch *ways, size_t kept, sc_touch way) {
    size_t place = 0;
    while (place < kept && sc_dot(ways[place].normal, way.normal) < SAME_WAY_COSINE) place++;
    if (place == kept || way.depth > ways[place].depth + SC_ROUNDING) ways[place] = way;
    return kept + (place == kept);
}

/* Whether a way that is kept clears a piece. One that has no way of its own may lie deeper behind
   a face than the piece that showed the face, and then that way grows to clear the whole mover. */
static bool is_cleared(const sc_mover *mover, sc_touch *kept, size_t count,
                       const sc_touch *overlap) {
    for (size_t i = 0; i < count; i++)
        if (!is_in_piece(mover, overlap, push_of(&kept[i]))) return true;
    for (size_t i = 0; i < count && overlap->depth == HUGE_VAL; i++) {
        double depth = sc_mover_height_of(mover, kept[i].point, kept[i].normal);
        if (kept[i].piece.count == 0 ||
            is_in_piece(mover, overlap, sc_scale(kept[i].normal, depth)))
            continue;
        kept[i].depth = depth;
        return true;
    }
    return false;
}

static void keep_needed_ways(sc_mover *mover) {
    sc_touch *ways = mover->ways_out.items;
    size_t kept = 0;
    sc_sort(ways, mover->ways_out.count, sizeof *ways, compare_ways);
    for (size_t i = 0; i < mover->ways_out.count; i++) {
        if (is_cleared(mover, ways, kept, &ways[i])) continue;
        sc_touch way = ways[i];
        if (way.depth == HUGE_VAL)
            way = deep_way_out(mover, candidate_of(mover, way.obstacle.body));
        kept = keep_way(ways, kept, way);
    }
    mover->ways_out.count = kept;
}

typedef struct joint_scan {
    sc_scan scan;
    const sc_piece *piece;
    sc_vec offset;
} joint_scan;

static bool until_joint(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle) {
    const joint_scan *self = (joint_scan *)scan;
    sc_piece_pair joint = {pair->b, self->piece, sc_sub(self->offset, obstacle->offset)};
    return obstacle->one_way || !sc_pair_is_sunk(pair) || sc_convex_depth(&joint) < -SC_EPSILON;
}

/* Whether the piece that it meets after `shift` makes one solid with what it is in by then. */
static bool is_same_solid(sc_mover *mover, const sc_touch *touch, sc_vec shift) {
    for (size_t i = 0; i < mover->ways_out.count; i++)
        if (mover->ways_out.items[i].obstacle.body == touch->obstacle.body) return true;
    joint_scan self = {.piece = &touch->piece, .offset = sc_sub(touch->obstacle.offset, shift)};
    sc_scan_begin(&self.scan, mover, sc_v(0, 0), true);
    self.scan.visit = until_joint;
    return !sc_scan_run(&self.scan, sc_add(mover->sunk_at, shift));
}

typedef struct corner_scan {
    sc_scan scan;
    sc_vec lift;
    bool is_still_in;
} corner_scan;

static void add_corner_face(corner_scan *self, sc_touch way, sc_vec normal) {
    sc_mover *mover = self->scan.mover;
    sc_face face = sc_face_of(&way.piece, way.obstacle.offset, normal);
    sc_range footprint = sc_footprint(&way.own_piece, self->scan.own_offset, normal);
    sc_vec point;
    if (sc_face_is_point(&face) || !sc_face_is_exposed(mover, sc_add(mover->sunk_at, self->lift),
                                                       &way.obstacle, &face, footprint, &point))
        return;
    point = sc_add(point, self->lift);
    double depth = sc_mover_height_of(mover, point, normal);
    /* A face that most of it is behind is the far side of something. */
    bool is_far_side = depth > sc_length(self->lift) && is_mostly_behind(mover, point, normal);
    if (depth <= SC_EPSILON || is_far_side) return;
    way.obstacle.offset = sc_add(way.obstacle.offset, self->lift);
    if (!is_same_solid(mover, &way, sc_v(0, 0))) return;
    set_way(&way, normal, depth, point);
    sc_mover_need_answer(mover, &way.obstacle);
    if (SC_MOVER_APPEND(mover, ways_out, way))
        mover->ways_out.count = keep_way(mover->ways_out.items, mover->ways_out.count - 1, way);
}

static bool add_faces_met(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle) {
    corner_scan *self = (corner_scan *)scan;
    double depth = sc_convex_depth(pair);
    if (obstacle->one_way || depth < -SC_EPSILON) return true;
    self->is_still_in |= depth > SC_SKIN;
    sc_touch way = {.obstacle = *obstacle, .own_piece = *pair->a, .piece = *pair->b};
    /* What it is still in is a side along the lift, or has a way out of its own. */
    sc_vec across = sc_outward(sc_unit(self->lift));
    sc_cone cone = depth > SC_SKIN ? (sc_cone){{across, sc_neg(across)}} : sc_convex_cone(pair);
    for (int i = 0; i < 1 + sc_cone_is_corner(&cone); i++)
        add_corner_face(self, way, cone.normals[i]);
    if (depth <= SC_SKIN) return true;
    sc_touch own = find_way_out(scan->mover, sc_add(scan->mover->sunk_at, self->lift), way);
    if (own.depth < HUGE_VAL) add_corner_face(self, way, own.normal);
    return true;
}

/* A tip in an inner corner of one solid is behind both faces, though it may overlap the pieces of
   one or of neither. Lifted out, it meets them. If it is still not free, each way has to clear all
   of it. */
static void add_corner_faces(sc_mover *mover) {
    corner_scan self = {.scan = {.search.a = mover->shape, .mover = mover, .visit = add_faces_met},
                        .lift = sc_lift_out(mover, sc_v(0, 0))};
    if (sc_is_still(self.lift) || sc_is_box(mover->shape) || mover->shape->kind == SC_CIRCLE)
        return;
    sc_scan_run(&self.scan, sc_add(mover->sunk_at, self.lift));
    for (size_t i = 0; self.is_still_in && i < mover->ways_out.count; i++) {
        sc_touch *way = &mover->ways_out.items[i];
        if (way->piece.count > 0)
            way->depth = sc_max(way->depth, sc_mover_height_of(mover, way->point, way->normal));
    }
}

void sc_find_ways_out(sc_mover *mover, sc_vec at) {
    if (mover->knows_ways_out && sc_same(mover->sunk_at, at)) return;
    mover->knows_ways_out = true;
    mover->sunk_at = at;
    mover->ways_out.count = 0;
    sc_mover_widen_search(mover);
    /* A row of pixels is cut to this box, and must not end within reach of a way out. */
    sc_piece box = sc_piece_box(mover->shape->bounds);
    box.bounds.min.x -= mover->grain ? sc_mover_size(mover) : 0;
    box.bounds.max.x += mover->grain ? sc_mover_size(mover) : 0;
    sc_shape bounds = sc_shape_of_piece(&box), solid;
    sc_scan scan = {.search.a = &bounds, .mover = mover, .visit = add_overlap};
    sc_scan_run(&scan, at);
    keep_needed_ways(mover);
    add_corner_faces(mover);
    /* A segment in a seam is in the solid, though in none of its pieces. */
    for (size_t i = 0; i < mover->candidates.count && mover->ways_out.count == 0; i++) {
        const sc_candidate *candidate = &mover->candidates.items[i];
        if (!sc_solid_part(mover, candidate, &solid) ||
            !sc_lies_in_seam(mover->shape, &solid, sc_sub(candidate->at, at)))
            continue;
        sc_touch way = deep_way_out(mover, candidate);
        (void)SC_MOVER_APPEND(mover, ways_out, way);
    }
    mover->was_sunk |= mover->ways_out.count > 0;
}

/* Whether a face is covered, or is the back of something that lies behind a way out. One that is
   covered in part gets its point where it is not, since the outline is read from there. */
static bool is_hidden_face(sc_mover *mover, sc_touch *touch, sc_vec shift) {
    sc_vec normal = touch->normal, point;
    sc_face face = sc_face_of(&touch->piece, touch->obstacle.offset, normal);
    sc_range footprint = sc_footprint(&touch->own_piece, sc_add(touch->own_offset, shift), normal);
    if (!sc_face_is_exposed(mover, mover->sunk_at, &touch->obstacle, &face, footprint, &point))
        return true;
    touch->point = sc_sub(point, shift);
    for (size_t i = 0; i < mover->ways_out.count; i++) {
        const sc_touch *way = &mover->ways_out.items[i];
        if ((sc_heads_into(way->normal, normal) ||
             sc_dot(way->normal, normal) >= SAME_WAY_COSINE) &&
            sc_dot(sc_sub(point, way->point), way->normal) <= SC_EPSILON)
            return !sc_rises_past_ways_out(mover, touch);
    }
    return false;
}

bool sc_is_sunk_touch(sc_mover *mover, sc_touch *touch, sc_vec shift) {
    return touch->depth > SC_SKIN ||
           (is_hidden_face(mover, touch, shift) && is_same_solid(mover, touch, shift));
}

bool sc_rises_past_ways_out(const sc_mover *mover, const sc_touch *touch) {
    for (size_t i = 0; i < mover->ways_out.count; i++) {
        const sc_touch *way = &mover->ways_out.items[i];
        if (sc_face_of(&touch->piece, touch->obstacle.offset, way->normal).level <=
            sc_dot(way->point, way->normal) + SC_EPSILON)
            return false;
    }
    return !is_in_piece(mover, touch, sc_v(0, 0));
}

sc_vec sc_lift_out(const sc_mover *mover, sc_vec shift) {
    sc_vec lift = {0, 0};
    for (size_t i = 0; i < mover->ways_out.count; i++) {
        const sc_touch *way = &mover->ways_out.items[i];
        lift = sc_along(lift, way->normal,
                        sc_max(way->depth - sc_dot(sc_add(lift, shift), way->normal), 0));
    }
    return lift;
}
