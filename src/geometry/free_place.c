/* Each pair of pieces rules out a convex set of moves, their difference. The shortest move that no
   pair rules out is found by a best-first search, which looks only at the pairs that get in its
   way.

   The moves not yet ruled out are kept as convex regions, at first one square. Each round tries the
   move nearest to the origin. If the shapes are apart there, it is the answer. Otherwise a polygon
   is inscribed in the difference of the deepest pair, round that move, and cut out of its region,
   which falls into one part for each edge. Along a curve the polygons fit closer with each round.

   Regions include their edges, and may be as thin as a line or a point. That is how a shape finds
   a gap that it fits exactly. Only moves that are surely blocked are ever cut out, so the answer is
   the shortest, unless there was no room for a region. The rounds are limited too. */
#include "free_place.h"
#include "seam.h"
#include <stdlib.h>

enum { MOST_ROUNDS = 256, MOST_REGIONS = 64, REGION_CORNERS = 12, MOST_RINGS = 32 };
/* Any pair that overlaps will do for a round, so the deepest of this many is deep enough. */
enum { PAIRS_A_ROUND = 32 };
/* How far a run of pixels is grown to each side. */
enum { PIXEL_REACH = 64 };

/* A convex polygon of moves, clockwise on screen. */
typedef struct region {
    int count;
    sc_vec corners[REGION_CORNERS];
} region;

/* The moves whose dot product with the unit normal is at most `reach`. */
typedef struct half_plane {
    sc_vec normal;
    double reach;
} half_plane;

static double beyond(half_plane plane, sc_vec move) {
    return sc_dot(plane.normal, move) - plane.reach;
}

static sc_vec corner_after(const region *r, int i) {
    return r->corners[i + 1 < r->count ? i + 1 : 0];
}

static bool is_same_corner(sc_vec a, sc_vec b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) <= SC_FAR_ROUNDING;
}

/* A full region loses the corner, and so only shrinks. */
static void append_corner(region *r, sc_vec corner) {
    if (r->count > 0 &&
        (is_same_corner(corner, r->corners[r->count - 1]) || is_same_corner(corner, r->corners[0])))
        return;
    if (r->count < REGION_CORNERS) r->corners[r->count++] = corner;
}

/* What lies on the line goes to both parts. */
static void split_region(const region *whole, half_plane plane, region *inside, region *outside) {
    inside->count = outside->count = 0;
    for (int i = 0; i < whole->count; i++) {
        sc_vec from = whole->corners[i], to = corner_after(whole, i);
        double here = beyond(plane, from), next = beyond(plane, to);
        if (here <= SC_FAR_ROUNDING) append_corner(inside, from);
        if (here >= -SC_FAR_ROUNDING) append_corner(outside, from);
        if (sc_min(here, next) >= -SC_FAR_ROUNDING || sc_max(here, next) <= SC_FAR_ROUNDING)
            continue;
        sc_vec crossing = sc_between(from, to, here / (here - next));
        /* This puts it exactly on a level or upright line. */
        crossing = sc_along(crossing, plane.normal, -beyond(plane, crossing));
        append_corner(inside, crossing);
        append_corner(outside, crossing);
    }
}

typedef struct open_region {
    region moves;
    sc_vec nearest;
    double distance;
} open_region;

typedef struct frontier {
    double limit;
    int count;
    open_region regions[MOST_REGIONS];
} frontier;

static bool is_nearer(sc_vec move, double distance, const open_region *other) {
    double tie = SC_FRACTION_TIE * (1 + distance);
    if (fabs(distance - other->distance) > tie || distance <= tie)
        return distance < other->distance;
    return sc_wins_tie(sc_unit(move), sc_unit(other->nearest));
}

/* The origin is not inside the region. When there is no room, the farthest region is lost. */
static void open_up(frontier *f, const region *moves) {
    open_region added = {.moves = *moves, .distance = HUGE_VAL};
    for (int i = 0; i < moves->count; i++) {
        sc_vec move = moves->corners[i], edge = sc_sub(corner_after(moves, i), move);
        if (sc_dot(move, edge) < 0 && sc_dot(corner_after(moves, i), edge) > 0) {
            sc_vec normal = sc_unit(sc_outward(edge));
            move = sc_scale(normal, sc_dot(normal, move));
        }
        double distance = sc_length(move);
        if (!is_nearer(move, distance, &added)) continue;
        added.nearest = move;
        added.distance = distance;
    }
    if (!(added.distance < f->limit)) return;
    if (f->count < MOST_REGIONS) {
        f->regions[f->count++] = added;
        return;
    }
    open_region *farthest = f->regions;
    for (int i = 1; i < f->count; i++)
        if (f->regions[i].distance > farthest->distance) farthest = &f->regions[i];
    if (added.distance < farthest->distance) *farthest = added;
}

static open_region take_nearest(frontier *f) {
    open_region *nearest = f->regions;
    for (int i = 1; i < f->count; i++)
        if (is_nearer(f->regions[i].nearest, f->regions[i].distance, nearest))
            nearest = &f->regions[i];
    open_region taken = *nearest;
    *nearest = f->regions[--f->count];
    return taken;
}

static half_plane plane_of_edge(const region *r, int i) {
    sc_vec normal = sc_unit(sc_outward(sc_sub(corner_after(r, i), r->corners[i])));
    return (half_plane){normal, sc_dot(normal, r->corners[i])};
}

/* Opens what is left of `rest` outside a polygon, which is given relative to `at`. */
static void cut_out(frontier *f, region rest, const region *polygon, sc_vec at) {
    for (int i = 0; i < polygon->count; i++) {
        half_plane plane = plane_of_edge(polygon, i);
        plane.reach += sc_dot(plane.normal, at);
        region inside, outside;
        split_region(&rest, plane, &inside, &outside);
        if (outside.count == 0) continue;
        open_up(f, &outside);
        rest = inside;
    }
}

static sc_vec widened_support(const sc_piece_pair *pair, double widening, sc_vec direction) {
    direction = sc_unit(direction);
    return sc_along(sc_pair_farthest(pair, direction), direction, widening);
}

/* A polygon in the pair's difference, widened, that holds the origin. It has the whole of the face
   nearest to the origin. On a curve, its chords there sag by less than the origin is deep. */
static region inscribe(const sc_piece_pair *pair, double widening) {
    sc_separation way = sc_convex_separation(pair);
    double depth = way.depth + widening;
    double arc = sqrt(depth / (sc_pair_disc_reach(pair, way.normal) + 8 * depth));
    /* Directions, as parts along the normal and clockwise of it. */
    const sc_vec fan[] = {{1, SC_EPSILON}, {1, arc}, {1, 2},    {-1, 1},
                          {-1, -1},        {1, -2},  {1, -arc}, {1, -SC_EPSILON}};
    region polygon = {0};
    for (size_t i = 0; i < sizeof fan / sizeof *fan; i++) {
        sc_vec direction =
            sc_along(sc_scale(way.normal, fan[i].x), sc_outward(way.normal), -fan[i].y);
        append_corner(&polygon, widened_support(pair, widening, direction));
    }
    /* Where an edge passes too near the origin, the difference reaches beyond it. */
    for (int i = 0; i < polygon.count && polygon.count > 1 && polygon.count < REGION_CORNERS;) {
        half_plane plane = plane_of_edge(&polygon, i);
        sc_vec corner = polygon.corners[i];
        if (plane.reach < depth / 2) corner = widened_support(pair, widening, plane.normal);
        if (beyond(plane, corner) <= SC_FAR_ROUNDING) {
            i++;
            continue;
        }
        for (int j = polygon.count++; j > i + 1; j--) polygon.corners[j] = polygon.corners[j - 1];
        polygon.corners[i + 1] = corner;
    }
    return polygon;
}

static bool is_all_solid(const sc_mask *mask, sc_area area) {
    if (area.x0 < 0 || area.y0 < 0 || area.x1 > mask->width || area.y1 > mask->height) return false;
    for (int y = area.y0; y < area.y1; y++)
        if (sc_mask_find(mask, y, area.x0, area.x1, false) < area.x1) return false;
    return true;
}

/* A mask comes in runs of pixels, which rule out little. A solid box round one rules out more. */
static sc_piece grown_piece(const sc_piece *piece, const sc_shape *holder) {
    if (!holder || holder->kind != SC_MASK) return *piece;
    sc_box run = sc_box_shift(piece->bounds, sc_sub(sc_v(0.5, 0.5), holder->bounds.min));
    sc_area box = {(int)run.min.x, (int)run.min.y, (int)run.max.x, (int)run.max.y};
    int steps[4] = {1, 1, 1, 1}, grown[4] = {0};
    for (int side = 0; steps[0] + steps[1] + steps[2] + steps[3] > 0; side = (side + 1) % 4) {
        int step = sc_min_int(steps[side], PIXEL_REACH - grown[side]);
        const sc_area strips[] = {{box.x0, box.y0 - step, box.x1, box.y0},
                                  {box.x0, box.y1, box.x1, box.y1 + step},
                                  {box.x0 - step, box.y0, box.x0, box.y1},
                                  {box.x1, box.y0, box.x1 + step, box.y1}};
        sc_area strip = strips[side];
        bool fits = step > 0 && is_all_solid(holder->mask, strip);
        steps[side] = fits ? 2 * step : step / 2;
        if (!fits) continue;
        grown[side] += step;
        box = (sc_area){sc_min_int(box.x0, strip.x0), sc_min_int(box.y0, strip.y0),
                        sc_max_int(box.x1, strip.x1), sc_max_int(box.y1, strip.y1)};
    }
    return sc_piece_box(
        sc_box_shift((sc_box){{box.x0, box.y0}, {box.x1, box.y1}}, holder->bounds.min));
}

typedef struct blocker_search {
    sc_search search;
    int pairs_seen;
    double depth; /* of the deepest pair, which the rest describes */
    sc_piece pieces[2];
    const sc_shape *holders[2];
    sc_vec offset;
} blocker_search;

static bool keep_blocker(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                         const sc_part *b) {
    blocker_search *self = (blocker_search *)search;
    double depth = sc_convex_depth(pair);
    if (depth > self->depth) {
        self->depth = depth;
        self->pieces[0] = *pair->a;
        self->pieces[1] = *pair->b;
        self->holders[0] = a->shape;
        self->holders[1] = b->shape;
        self->offset = pair->offset;
    }
    return depth <= SC_HAIR || ++self->pairs_seen < PAIRS_A_ROUND;
}

/* Finds blocked moves round the origin. False when the shapes are apart. */
static bool find_blocked_moves(const sc_shape *a, const sc_shape *b, sc_vec offset,
                               region *polygon) {
    blocker_search found = {.search = {.a = a,
                                       .b = b,
                                       .offset = offset,
                                       .margin = sc_overlap_margin(a, b),
                                       .visit = keep_blocker},
                            .depth = -HUGE_VAL};
    sc_search_run(&found.search);
    bool overlaps = found.depth > SC_HAIR;
    if (!overlaps && (found.depth < -2 * SC_EPSILON || !sc_lies_in_seam(a, b, offset)))
        return false;
    sc_piece pieces[] = {grown_piece(&found.pieces[0], found.holders[0]),
                         grown_piece(&found.pieces[1], found.holders[1])};
    /* A seam is closed by widening the pieces beside it. */
    *polygon = inscribe(&(sc_piece_pair){&pieces[0], &pieces[1], found.offset},
                        overlaps ? 0 : 4 * SC_EPSILON);
    return true;
}

/* Two masks that are apart are still so at the whole offsets around. So the nearest free place is a
   whole offset, or else straight along an axis, and testing every offset is quicker than cutting.
 */
static sc_place_result nearest_whole_offset(const sc_shape *a, const sc_shape *b, sc_vec offset,
                                            double limit, sc_vec *move) {
    sc_vec corner = sc_add(sc_sub(b->bounds.min, a->bounds.min), offset);
    int x = (int)sc_floor(corner.x + 0.5), y = (int)sc_floor(corner.y + 0.5);
    open_region best = {.distance = HUGE_VAL};
    for (int ring = 0; ring - 0.5 <= sc_min(limit, best.distance); ring++) {
        if (ring > MOST_RINGS && best.distance == HUGE_VAL) return SC_PLACE_UNKNOWN;
        for (int dy = -ring; dy <= ring; dy++) {
            for (int dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
                sc_vec tried = sc_sub(corner, sc_v(x + dx, y + dy));
                double distance = sc_length(tried);
                if (distance < limit && is_nearer(tried, distance, &best) &&
                    !sc_masks_overlap(a->mask, b->mask, x + dx, y + dy)) {
                    *move = best.nearest = tried;
                    best.distance = distance;
                }
            }
        }
    }
    return best.distance < HUGE_VAL ? SC_PLACE_FOUND : SC_PLACE_NONE;
}

sc_place_result sc_nearest_free_place(const sc_shape *a, const sc_shape *b, sc_vec offset,
                                      double limit, sc_vec *move) {
    *move = sc_v(0, 0);
    if (a->kind == SC_MASK && b->kind == SC_MASK)
        return nearest_whole_offset(a, b, offset, limit - SC_HAIR, move);
    frontier f;
    f.limit = limit - SC_HAIR;
    f.count = 1;
    f.regions[0] = (open_region){
        .moves = {4, {{-limit, -limit}, {limit, -limit}, {limit, limit}, {-limit, limit}}}};
    for (int round = 0; f.count > 0; round++) {
        open_region next = take_nearest(&f);
        region blocked;
        *move = next.nearest;
        if (!find_blocked_moves(a, b, sc_sub(offset, *move), &blocked)) return SC_PLACE_FOUND;
        if (round == MOST_ROUNDS || blocked.count < 3) return SC_PLACE_UNKNOWN;
        cut_out(&f, next.moves, &blocked, *move);
    }
    return SC_PLACE_NONE;
}
