/* Points and rays against any shape.

   A ray's hit is the nearest entry into a piece. Three things need more than one piece to decide:
   a start on a face is a departure only if no other piece goes on behind that face; a corner that
   the ray only grazes stops it if another closes the way from the other side; and at a corner,
   the normal is that of a face which no neighbour buries. */
#include "ray.h"
#include "node.h"
#include "tile_map.h"

/* A hit point this near a corner or an edge is on it, but for rounding. It decides only which
   normal is given, never whether or when a ray hits. */
#define NEAR (SC_EPSILON / 10)

enum { MOST_PLACED_POINTS = 16 };

static const sc_vec origin = {0, 0};

/* Runs a search whose moving shape is a point, so its offset is minus that point. */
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

/* A piece that a search found, and the search's point in the same frame. */
typedef struct target {
    const sc_piece *piece;
    sc_vec point;
    sc_vec at; /* where that frame starts, in the whole shape's */
    sc_piece placed;
    sc_vec placed_points[MOST_PLACED_POINTS];
} target;

static sc_vec place_in_cell(sc_vec point, sc_box cell, sc_vec size) {
    return sc_v(point.x == size.x ? cell.max.x : cell.min.x + point.x,
                point.y == size.y ? cell.max.y : cell.min.y + point.y);
}

/* Taking a point into a tile's frame rounds differently for each tile, and opens cracks between
   them. So a tile's piece is taken into the map's frame, onto the very edges of its cell. */
static void aim_at_part(target *t, const sc_shape *whole, const sc_part *part, sc_vec point) {
    const sc_piece *piece = part->piece;
    t->piece = piece;
    t->point = sc_sub(point, part->at);
    t->at = part->at;
    if (!part->col || !part->shape || piece->count > MOST_PLACED_POINTS) return;
    sc_vec size = whole->map->tile_size;
    sc_box cell = sc_cell_bounds(whole->map, part->col - 1, part->row - 1);
    t->placed = *piece;
    t->placed.bounds = (sc_box){place_in_cell(piece->bounds.min, cell, size),
                                place_in_cell(piece->bounds.max, cell, size)};
    if (piece->points) {
        for (int i = 0; i < piece->count; i++)
            t->placed_points[i] = place_in_cell(piece->points[i], cell, size);
        t->placed.points = t->placed_points;
        t->placed.ring = NULL;
    }
    t->piece = &t->placed;
    t->point = point;
    t->at = origin;
}

static void aim_from_search(target *t, const sc_search *search, const sc_part *part) {
    aim_at_part(t, search->b, part, sc_neg(search->offset));
}

static bool is_polygon(const sc_piece *piece) {
    return piece->points && piece->count > 2;
}

typedef struct point_search {
    sc_search search;
    int polygons_missed;
} point_search;

static bool until_contained(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                            const sc_part *b) {
    (void)pair, (void)a;
    target t;
    aim_from_search(&t, search, b);
    ((point_search *)search)->polygons_missed += is_polygon(t.piece);
    return !sc_piece_contains(t.piece, t.point);
}

/* A notch may be too narrow to find by looking around its tip, but it runs beside an edge. */
static bool until_notch(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                        const sc_part *b) {
    (void)pair, (void)a;
    target t;
    aim_from_search(&t, search, b);
    if (!is_polygon(t.piece)) return true;
    const sc_vec *hull = t.piece->points;
    sc_vec start = hull[t.piece->count - 1];
    for (int i = 0; i < t.piece->count; start = hull[i++]) {
        if (sc_same(start, t.point) == sc_same(hull[i], t.point)) continue;
        sc_vec along = sc_scale(sc_unit(sc_sub(hull[i], start)), 10 * SC_EPSILON);
        sc_vec beside =
            sc_along(sc_scale(sc_outward(along), 0.001), along, sc_same(start, t.point) ? 1 : -1);
        point_search open = {{.b = search->b, .visit = until_contained}, 0};
        if (search_from(&open.search, sc_sub(beside, search->offset))) return false;
    }
    return true;
}

/* Where the corner of one piece lies on the edge of another, rounding opens a crack between them.
   A point in it has solid on every side. Each side has two tries, as one may be along the crack. */
static bool is_in_crack(const sc_shape *shape, sc_vec point) {
    double size = fabs(point.x) + fabs(point.y) + shape->size.x + shape->size.y;
    sc_vec one = sc_scale(sc_v(1, 0.03), 1e-13 * size), other = sc_v(one.x, 2 * one.y);
    point_search self = {{.b = shape, .visit = until_contained}, 0};
    for (int side = 0; side < 4; side++, one = sc_outward(one), other = sc_outward(other))
        if (search_from(&self.search, sc_add(point, one)) &&
            search_from(&self.search, sc_add(point, other)))
            return false;
    return search_from(&(sc_search){.b = shape, .visit = until_notch}, point);
}

bool sc_contains(const sc_shape *shape, sc_vec point) {
    if (sc_is_convex(shape)) return sc_piece_contains(shape->figure.pieces, point);
    point_search self = {{.b = shape, .visit = until_contained}, 0};
    return !search_from(&self.search, point) ||
           (self.polygons_missed > 1 && is_in_crack(shape, point));
}

/* Edges fan out from a corner where pieces meet, and most are buried. A ray arrives through open
   space, so the first edge on each side of it is a true face. */
typedef struct fan_search {
    sc_search search;
    sc_vec back; /* along the ray, of length 1 */
    struct face {
        double cosine; /* of its angle from `back` */
        sc_vec normal; /* zero when the ray runs along it */
    } first[2];        /* anticlockwise and clockwise of `back` */
} fan_search;

/* An edge leaves the corner in a unit direction, with its piece clockwise of it or not. */
static void add_to_fan(fan_search *fan, sc_vec direction, bool piece_is_clockwise) {
    double sine = sc_cross(fan->back, direction);
    struct face face = {sc_dot(fan->back, direction), origin};
    bool clockwise = piece_is_clockwise;
    if (fabs(sine) > SC_ROUNDING) {
        clockwise = sine > 0;
        face.normal = sc_scale(sc_outward(direction), clockwise ? 1 : -1);
    }
    if (face.cosine > fan->first[clockwise].cosine) fan->first[clockwise] = face;
}

static bool gather_fan(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                       const sc_part *b) {
    (void)a, (void)b;
    const sc_piece *piece = pair->b;
    if (!sc_piece_is_sharp(piece)) return true;
    sc_vec corners[4];
    const sc_vec *hull = sc_piece_hull(piece, corners);
    sc_vec start = hull[piece->count - 1];
    for (int i = 0; i < piece->count; start = hull[i++]) {
        if (sc_same(start, hull[i])) continue;
        sc_vec direction = sc_unit(sc_sub(hull[i], start));
        sc_vec to_start = sc_add(start, pair->offset), to_end = sc_add(hull[i], pair->offset);
        double behind = -sc_dot(to_start, direction), ahead = sc_dot(to_end, direction);
        if (fabs(sc_cross(to_start, direction)) > NEAR || sc_min(behind, ahead) < -NEAR) continue;
        if (ahead > NEAR) add_to_fan((fan_search *)search, direction, true);
        if (behind > NEAR) add_to_fan((fan_search *)search, sc_neg(direction), false);
    }
    return true;
}

/* The more vertical true face's normal. A box knows exactly which side of its corner the ray met,
   so its own normal stands unless it is buried. */
static sc_vec corner_normal(const sc_shape *shape, const sc_hit *hit, sc_vec path, bool on_box) {
    fan_search fan = {
        {.b = shape, .visit = gather_fan}, sc_neg(sc_unit(path)), {{-2, {0, 0}}, {-2, {0, 0}}}};
    search_from(&fan.search, hit->point);
    sc_vec best = origin;
    for (int side = 0; side < 2; side++) {
        sc_vec normal = fan.first[side].normal;
        if (on_box && sc_same(normal, hit->normal)) return normal;
        if (sc_is_zero(best) || fabs(normal.y) > fabs(best.y)) best = normal;
    }
    return sc_is_zero(best) ? hit->normal : best;
}

/* Pixels and full tiles meet only corner to corner; a figure's pieces may meet anywhere. */
static bool may_be_corner(const sc_part *part, sc_box bounds, sc_vec point) {
    if (part->shape && sc_is_figure(part->shape)) return sc_piece_is_sharp(part->piece);
    return sc_min(point.x - bounds.min.x, bounds.max.x - point.x) <= NEAR &&
           sc_min(point.y - bounds.min.y, bounds.max.y - point.y) <= NEAR;
}

typedef struct ray_search {
    sc_search search;
    sc_hit hit;
    bool on_box, may_be_corner;
    int polygons_at_start; /* whose bounds hold it */
    bool is_departure;     /* whether the hit is on a piece that the ray is just leaving */
    bool skips_departures;
    sc_crossing departure; /* from the last of those that it skipped */
    sc_hit pinch;          /* the first place where two corners close the way */
} ray_search;

typedef struct pinch_search {
    sc_search search;
    sc_vec path;
    int side;
} pinch_search;

static bool until_pinched(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                          const sc_part *b) {
    (void)pair, (void)a;
    const pinch_search *self = (const pinch_search *)search;
    target t;
    aim_from_search(&t, search, b);
    sc_vec corners[2];
    int count = sc_piece_grazes(t.piece, t.point, self->path, self->side, corners);
    for (int i = 0; i < count; i++)
        if (sc_length(sc_sub(corners[i], t.point)) <= SC_ROUNDING) return false;
    return true;
}

/* Of two diagonal cells or pixels, the hit is on the one whose level face the ray sees. */
static void keep_first_pinch(ray_search *self, const target *t, const sc_part *part) {
    sc_vec path = self->search.path, corners[2];
    if (sc_is_figure(self->search.b) || path.x == 0 || path.y == 0) return;
    int side = (path.x > 0) == (path.y > 0) ? 1 : -1;
    int count = sc_piece_grazes(t->piece, t->point, path, side, corners);
    for (int i = 0; i < count; i++) {
        double time = sc_dot(sc_sub(corners[i], t->point), path) / sc_dot(path, path);
        if (time > 1 || time >= self->pinch.t || time * sc_length(path) <= SC_ROUNDING) continue;
        sc_vec corner = sc_add(corners[i], t->at);
        pinch_search other = {{.b = self->search.b, .visit = until_pinched}, path, -side};
        if (search_from(&other.search, corner)) continue;
        self->pinch = (sc_hit){.t = time,
                               .normal = {0, path.y > 0 ? -1 : 1},
                               .point = corner,
                               .col = part->col,
                               .row = part->row};
        self->search.until = sc_min(self->search.until, time);
    }
}

/* Of equally near hits it keeps one from inside, or else the most vertical. */
static bool keep_nearest(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                         const sc_part *b) {
    (void)pair, (void)a;
    ray_search *self = (ray_search *)search;
    target t;
    aim_from_search(&t, search, b);
    self->polygons_at_start +=
        is_polygon(t.piece) &&
        sc_boxes_meet(t.piece->bounds, sc_box_grow(sc_box_at(t.point), SC_EPSILON));
    keep_first_pinch(self, &t, b);
    sc_crossing line;
    sc_ray_entry entry;
    if (!sc_piece_crossing(t.piece, t.point, search->path, &line) ||
        !sc_crossing_entry(t.piece, &line, t.point, search->path, &entry))
        return true;
    if (self->skips_departures && sc_crossing_is_departure(&line, search->path)) {
        if (line.leaves > self->departure.leaves) self->departure = line;
        return true;
    }
    if (entry.t > self->hit.t) return true;
    sc_vec normal = entry.normal;
    bool inside = sc_is_zero(normal);
    if (entry.t == self->hit.t && !inside && fabs(normal.y) <= fabs(self->hit.normal.y))
        return true;

    sc_vec point = sc_along(sc_neg(search->offset), search->path, entry.t);
    /* Multiplying back by t would leave the point beside an upright or level face. */
    sc_box bounds = sc_box_shift(t.piece->bounds, t.at);
    if (!inside && normal.y == 0) point.x = normal.x < 0 ? bounds.min.x : bounds.max.x;
    if (!inside && normal.x == 0) point.y = normal.y < 0 ? bounds.min.y : bounds.max.y;
    self->hit = (sc_hit){entry.t, normal, point, b->col, b->row};
    self->on_box = sc_piece_is_box(t.piece);
    self->may_be_corner = may_be_corner(b, bounds, point);
    self->is_departure = sc_crossing_is_departure(&line, search->path);
    search->until = sc_min(search->until, entry.t);
    return !inside;
}

static bool until_hit_at_once(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                              const sc_part *b) {
    (void)pair, (void)a;
    target t;
    aim_from_search(&t, search, b);
    sc_ray_entry entry;
    search->until = 0;
    return !sc_piece_raycast(t.piece, t.point, search->path, &entry) || entry.t > 0;
}

static bool is_solid_behind(const sc_shape *shape, sc_vec from, sc_vec path) {
    return !search_from(&(sc_search){.b = shape, .path = sc_neg(path), .visit = until_hit_at_once},
                        from);
}

/* A ray of no length is a point. */
static bool cast_point(const sc_shape *shape, sc_vec point, sc_hit *hit) {
    if (!sc_contains(shape, point)) return false;
    *hit = (sc_hit){.point = point};
    if (shape->kind != SC_TILE_MAP) return true;
    hit->col = (int)sc_cell_index(point.x, shape->map->tile_size.x) + 1;
    hit->row = (int)sc_cell_index(point.y, shape->map->tile_size.y) + 1;
    return true;
}

static void cast_ray(ray_search *self, const sc_shape *shape, sc_vec from, sc_vec path,
                     bool skips_departures) {
    *self = (ray_search){.search = {.b = shape, .path = path, .visit = keep_nearest},
                         .hit.t = HUGE_VAL,
                         .skips_departures = skips_departures,
                         .pinch.t = HUGE_VAL};
    search_from(&self->search, from);
    if (self->pinch.t > 1 || self->pinch.t > self->hit.t + SC_ROUNDING / sc_length(path)) return;
    self->hit = self->pinch;
    self->may_be_corner = true;
    self->on_box = self->is_departure = false;
}

/* Whether there is open space beyond the faces that a ray starts on, and not a seam. */
static bool has_departed(const ray_search *self, sc_vec from) {
    const sc_crossing *last = &self->departure;
    double length = sc_length(self->search.path);
    if (last->leaves <= 0 || self->hit.t <= last->leaves + SC_ROUNDING / length) return false;
    sc_vec ahead = sc_along(from, self->search.path, sc_min(SC_EPSILON / length, self->hit.t / 2));
    return !sc_contains(self->search.b,
                        sc_along(ahead, sc_unit(last->exit_normal), 2 * SC_ROUNDING));
}

bool sc_raycast(const sc_shape *shape, sc_vec from, sc_vec path, sc_hit *hit) {
    if (sc_is_still(path)) return cast_point(shape, from, hit);
    ray_search self, onward;
    cast_ray(&self, shape, from, path, false);
    if (self.is_departure) cast_ray(&onward, shape, from, path, true);
    if (self.is_departure && (sc_is_convex(shape) || has_departed(&onward, from)))
        self = onward;
    else if (self.polygons_at_start > 1 && is_in_crack(shape, from))
        return cast_point(shape, from, hit);
    if (self.hit.t > 1) return false;
    *hit = self.hit;
    if (sc_is_zero(hit->normal) || sc_is_convex(shape)) return true;
    /* A start on a seam, with solid behind it too, is a start inside. */
    if (hit->t == 0 && is_solid_behind(shape, from, path))
        hit->normal = origin;
    else if (self.may_be_corner)
        hit->normal = corner_normal(shape, hit, path, self.on_box);
    return true;
}

/* Follows a ray through the pieces that adjoin each other along it. */
typedef struct ray_follower {
    const sc_shape *shape;
    sc_vec from, path;
    double crack;   /* the longest gap, in time, that is only rounding */
    double reached; /* the ray is in the solid until then */
} ray_follower;

static sc_range times_in_node(const ray_follower *s, const sc_node *node) {
    return sc_box_times(sc_box_grow(sc_box_shift(node->bounds, sc_neg(s->from)), SC_EPSILON),
                        s->path);
}

static void follow_solid(ray_follower *s, const sc_node *node) {
    sc_range times = times_in_node(s, node);
    if (times.from > s->reached || times.to <= s->reached) return;
    if (node->is_leaf) {
        sc_piece box;
        const sc_part part = {.shape = node->shape == s->shape ? NULL : node->shape,
                              .piece = sc_node_piece(node, &box),
                              .at = node->at,
                              .col = node->col,
                              .row = node->row};
        target t;
        aim_at_part(&t, s->shape, &part, s->from);
        sc_crossing line;
        if (sc_piece_crossing(t.piece, t.point, s->path, &line) &&
            line.entry.t <= s->reached + s->crack)
            s->reached = sc_max(s->reached, line.leaves);
        return;
    }
    sc_node halves[2];
    int count = sc_node_split(node, halves);
    int first = count == 2 && times_in_node(s, &halves[1]).from < times_in_node(s, &halves[0]).from;
    for (int n = 0; n < count; n++) follow_solid(s, &halves[n ^ first]);
}

double sc_ray_exit(const sc_shape *shape, sc_vec from, sc_vec path, double t) {
    sc_node root;
    if (sc_is_still(path) || !sc_node_root(shape, &root)) return 1;
    ray_follower s = {.shape = shape,
                      .from = from,
                      .path = path,
                      .crack = SC_ROUNDING / sc_length(path) + 1e-15,
                      .reached = t};
    /* The nodes of a figure overlap, so one pass may come to a piece too early. */
    do {
        t = s.reached;
        follow_solid(&s, &root);
    } while (s.reached > t && s.reached < 1 && !root.is_leaf);
    return sc_min(s.reached, 1);
}
