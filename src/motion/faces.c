/* What the outline is like where a piece is touched. Pieces know nothing of their neighbours, so
   this asks the other candidates: whether they cover a face, and how a mask's outline goes on. */
#include "mover.h"

/* A face is exposed where a short ray just above it meets nothing. The ray is clear of any gap
   that counts as touching, and finds a neighbour that rises by more than 1 in 100. */
#define RAY_HEIGHT (2 * SC_EPSILON)
#define RAY_REACH (100 * RAY_HEIGHT)

sc_face sc_face_of(const sc_piece *piece, sc_vec offset, sc_vec normal) {
    if (sc_piece_is_box(piece) && (normal.x == 0 || normal.y == 0)) {
        sc_vec low = sc_add(piece->bounds.min, offset), high = sc_add(piece->bounds.max, offset);
        double from = sc_cross(low, normal), to = sc_cross(high, normal);
        return (sc_face){normal,
                         sc_max(sc_dot(low, normal), sc_dot(high, normal)),
                         {sc_min(from, to), sc_max(from, to)}};
    }
    sc_vec corners[4], tangent = sc_outward(normal), top = sc_piece_hull_point(piece, normal);
    const sc_vec *hull = sc_piece_hull(piece, corners);
    sc_range span = {0, 0};
    for (int i = 0; i < piece->count; i++) {
        sc_vec from_top = sc_sub(hull[i], top);
        if (sc_dot(from_top, normal) < -SC_EPSILON) continue;
        double along = sc_dot(from_top, tangent);
        span = (sc_range){sc_min(span.from, along), sc_max(span.to, along)};
    }
    top = sc_add(sc_add(top, offset), sc_piece_disc_point(piece, normal));
    double start = sc_dot(top, tangent);
    return (sc_face){normal, sc_dot(top, normal), {start + span.from, start + span.to}};
}

sc_range sc_footprint(const sc_piece *own_piece, sc_vec own_offset, sc_vec normal) {
    sc_range span = sc_face_of(own_piece, own_offset, sc_neg(normal)).span;
    return (sc_range){-span.to, -span.from};
}

bool sc_face_is_point(const sc_face *face) {
    return face->span.to - face->span.from <= 4 * RAY_REACH;
}

/* The nearest value that leaves the ray room inside a range, or else its middle. */
static double well_within(double value, sc_range range) {
    double inset = sc_min(2 * RAY_REACH, (range.to - range.from) / 2);
    return sc_clamp(value, range.from + inset, range.to - inset);
}

/* Gives the start of the short ray that passes a point of a face at some height. */
static sc_vec aim_ray(sc_vec point, sc_vec normal, double height, sc_vec *path) {
    *path = sc_scale(sc_outward(normal), 2 * RAY_REACH);
    return sc_along(sc_along(point, normal, height), *path, -0.5);
}

static bool is_covered(sc_mover *mover, sc_vec at, const sc_obstacle *obstacle, const sc_face *face,
                       sc_vec point) {
    sc_vec path, from = aim_ray(point, face->normal, RAY_HEIGHT, &path);
    /* A corner belongs to the surface that runs through it, whichever shapes make that. Within a
       mask's bounds it is the mask alone, though another may cross it. */
    bool is_within_mask = sc_obstacle_is_mask(obstacle) &&
                          sc_box_depth(sc_box_shift(obstacle->shape->bounds,
                                                    sc_sub(obstacle->offset, point))) > RAY_REACH;
    if (!obstacle->one_way || (sc_face_is_point(face) && !is_within_mask))
        return sc_mover_raycast(mover, at, from, path, 1 << obstacle->one_way, &(sc_ray_entry){0});
    return obstacle->shape &&
           sc_raycast(obstacle->shape, sc_sub(from, obstacle->offset), path, &(sc_hit){0});
}

bool sc_mover_covers(const sc_mover *mover, sc_vec point, sc_vec normal) {
    sc_vec path, from = aim_ray(point, normal, -RAY_HEIGHT, &path);
    return !sc_is_convex(mover->shape) && sc_raycast(mover->shape, from, path, &(sc_hit){0});
}

bool sc_face_is_exposed(sc_mover *mover, sc_vec at, const sc_obstacle *obstacle,
                        const sc_face *face, sc_range span, sc_vec *point) {
    span = (sc_range){sc_clamp(span.from, face->span.from, face->span.to),
                      sc_clamp(span.to, face->span.from, face->span.to)};
    /* A tip in an inner corner is on the face though only one side of it is open. */
    double spare = sc_max(4 * RAY_REACH - (span.to - span.from) / 2, 0);
    span = (sc_range){span.from - spare, span.to + spare};
    const double tried[] = {(span.from + span.to) / 2, span.from, span.to};
    for (int i = 0; i < (sc_face_is_point(face) ? 1 : 3); i++) {
        double along = well_within(well_within(tried[i], span), face->span);
        *point = sc_along(sc_scale(face->normal, face->level), sc_outward(face->normal), along);
        if (!is_covered(mover, at, obstacle, face, *point)) return true;
    }
    return false;
}

/* A mask's pixels, carried on beyond its edges by its tile map and by other masks; or else joined
   by all that blocks the mover. */
typedef struct pixel_view {
    sc_scan scan;
    sc_pixels pixels;
    sc_vec at, point;
    int sides;
    bool sees_all, is_on_mask;
    const sc_mask *mask;
    sc_vec corner; /* of its first pixel */
    sc_obstacle owner;
} pixel_view;

/* Another body may fill part of a pixel only. It counts by the middle, unless the mover has
   found room in that pixel on its way to the mask. */
static bool until_solid(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle) {
    const pixel_view *view = (pixel_view *)scan;
    if (!sc_obstacle_is_among(obstacle, view->sides) ||
        !sc_piece_contains(pair->b, sc_sub(view->point, obstacle->offset)))
        return true;
    if (obstacle->body == view->owner.body) return false;
    /* Farther bodies are candidates or not by the way that the mover came. */
    sc_box near = sc_box_grow(sc_box_shift(scan->mover->shape->bounds, view->at),
                              SC_OUTLINE_MARGIN * view->pixels.grain);
    if (!(view->sees_all || sc_obstacle_is_mask(obstacle)) ||
        !sc_boxes_meet(near, scan->candidate->box))
        return true;
    /* A crate is ground only under the feet. Any higher, it is there to be pushed. */
    if (obstacle->body->settings.is_pushable &&
        sc_dot(sc_sub(view->point, view->corner), view->pixels.up) > view->pixels.feet)
        return true;
    sc_piece square = sc_piece_box(sc_box_grow(sc_box_at(view->point), 0.5));
    sc_shape pixel = sc_shape_of_piece(&square);
    bool may_be_in = scan->mover->was_sunk || (obstacle->one_way && sc_obstacle_is_mask(obstacle));
    return view->is_on_mask && !may_be_in && sc_overlaps(scan->mover->shape, &pixel, sc_v(0, 0));
}

/* Whether the visitor ends a scan of a piece. */
static bool view_finds(pixel_view *view, sc_piece piece,
                       bool (*visit)(sc_scan *, const sc_piece_pair *, const sc_obstacle *)) {
    sc_shape shape = sc_shape_of_piece(&piece);
    view->scan.search.a = &shape;
    view->scan.search.every_pair = false;
    view->scan.visit = visit;
    bool found = !sc_scan_run(&view->scan, view->at);
    view->scan.search.a = NULL;
    return found;
}

static SC_NEVER_INLINE bool is_solid_in_scan(pixel_view *view, int x, int y) {
    view->point = sc_add(view->corner, sc_v(x + 0.5, y + 0.5));
    sc_piece dot = {.bounds = sc_box_at(view->point), .points = &view->point, .count = 1};
    return view_finds(view, dot, until_solid);
}

static bool is_solid_pixel(sc_pixels *pixels, int x, int y) {
    pixel_view *view = (void *)((char *)pixels - offsetof(pixel_view, pixels));
    const sc_mask *mask = view->mask;
    bool is_inside = x >= 0 && y >= 0 && x < mask->width && y < mask->height;
    if (is_inside && sc_mask_get(mask, x, y)) return true;
    return (view->sees_all || !is_inside) && is_solid_in_scan(view, x, y);
}

static bool view_mask_of(pixel_view *view, const sc_obstacle *obstacle) {
    const sc_shape *shape = obstacle->shape;
    if (!sc_obstacle_is_mask(obstacle)) return false;
    view->mask = shape->mask;
    view->owner = *obstacle;
    view->corner = sc_add(obstacle->offset, shape->bounds.min);
    view->pixels.grain = shape->grain;
    return true;
}

static bool until_mask(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle) {
    (void)pair;
    pixel_view *view = (pixel_view *)scan;
    return !sc_obstacle_is_among(obstacle, view->sides) || !view_mask_of(view, obstacle);
}

/* The last step of a mask's slope may be the side of the plain tile or body that it leads to. */
static bool view_mask_beside(pixel_view *view, const sc_touch *touch, int reach) {
    if (touch->obstacle.body->settings.is_pushable || !sc_piece_is_sharp(&touch->piece))
        return false;
    /* A slanted face has a slope of its own. */
    sc_face face = sc_face_of(&touch->piece, touch->obstacle.offset, touch->normal);
    if (touch->normal.x != 0 && touch->normal.y != 0 && !sc_face_is_point(&face)) return false;
    return view_finds(view, sc_piece_box(sc_box_grow(sc_box_at(touch->point), reach)), until_mask);
}

static sc_slope slope_in_view(pixel_view *view, const sc_touch *touch) {
    sc_box piece = sc_box_shift(touch->piece.bounds, sc_sub(touch->obstacle.offset, view->corner));
    piece = sc_box_grow(piece, -0.5);
    sc_vec point = sc_sub(touch->point, view->corner);
    sc_vec facing = sc_add(touch->cone.normals[0], touch->cone.normals[1]);
    /* On the border of two pixels, one may be covered: a tip is then in an inner corner. Else the
       lower one counts, or the one behind, however the level is turned. */
    const sc_mover *mover = view->scan.mover;
    sc_vec tangent = sc_outward(touch->normal);
    double rise = sc_dot(tangent, mover->up);
    if ((rise != 0 ? rise : sc_dot(tangent, mover->heading)) < 0) tangent = sc_neg(tangent);
    int x = 0, y = 0;
    for (int side = -1; side <= 1; side += 2) {
        sc_vec beside = sc_along(point, tangent, side * RAY_HEIGHT);
        x = (int)sc_floor(sc_clamp(beside.x, piece.min.x, piece.max.x));
        y = (int)sc_floor(sc_clamp(beside.y, piece.min.y, piece.max.y));
        if (!is_solid_pixel(&view->pixels, x + (int)sc_floor(touch->normal.x + 0.5),
                            y + (int)sc_floor(touch->normal.y + 0.5)))
            break;
    }
    if (!is_solid_pixel(&view->pixels, x, y)) return (sc_slope){.normal = touch->normal};
    return sc_pixel_slope(&view->pixels, x, y, facing, touch->normal);
}

/* Other bodies may complete a staircase, as a floor does the first step of a ramp. They must not
   spoil one, as a crate that stands on it would, so they count only for a short run that has
   none without. */
sc_slope sc_touch_slope(sc_mover *mover, sc_vec at, const sc_touch *touch) {
    sc_slope exact = {.normal = touch->normal};
    if (mover->grain == 0) return exact;
    int riser = sc_mover_riser(mover);
    pixel_view view = {.scan.mover = mover,
                       .pixels = {.is_solid = is_solid_pixel,
                                  .up = mover->up,
                                  .steepest = sc_mover_steepest(mover)},
                       .at = at,
                       .sides = 1 << touch->obstacle.one_way};
    view.is_on_mask = view_mask_of(&view, &touch->obstacle);
    if (!view.is_on_mask && !view_mask_beside(&view, touch, riser * mover->grain)) return exact;
    /* What stands on a coarse mask must not pass for its pixels. */
    view.pixels.longest_step =
        (riser - 1) * view.pixels.grain + (view.is_on_mask ? view.pixels.grain : 1);
    view.pixels.feet = -sc_mover_height_of(mover, view.corner, mover->up);
    sc_slope slope = slope_in_view(&view, touch);
    if (slope.step > 0 || mover->candidates.count == 1) return slope;
    view.sees_all = view.pixels.skips_treads = true;
    return slope_in_view(&view, touch);
}
