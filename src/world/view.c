/* The polygon that is seen from a point.

   Each quarter of the view is a beam, to which the bodies are added from near to far. A beam has
   room for a fixed number of spans. When they run out it is halved, and each half starts again with
   the bodies that reach into it. So no step works on more than a few spans, however many walls are
   in view. The finished spans are cut to the circle and joined, leaving only true corners.

   Long walls reach into both halves. So a list that halving has not shortened is cut down to a
   random sample, and the bodies that the sample does not hide (as in Clarkson's algorithms). */
#include "../geometry/beam.h"
#include "../geometry/trig.h"
#include "sight.h"

/* Slopes this near each other are one direction. */
#define SAME_SLOPE 1e-12

enum { SAMPLED_BODIES = 16, FEWEST_TO_SAMPLE = 8 * SAMPLED_BODIES };

/* tan(k pi / 32): the rim is drawn through these slopes and their negatives, within radius / 830.
 */
static const double rim_slopes[] = {0,
                                    0.09849140335716425,
                                    0.19891236737965800,
                                    0.30334668360734240,
                                    0.41421356237309503,
                                    0.53451113595079160,
                                    0.66817863791929890,
                                    0.82067879082866020};

typedef struct viewer {
    sc_world *world;
    const sc_view *view;
    sc_results *bodies; /* a stack of lists: those of the beams that are being halved */
    sc_points *polygon; /* from the eye */
    double rounding;    /* of a point in the view */
    bool is_out_of_memory;
    sc_beam beam;
} viewer;

static double taxicab_length(sc_vec v) {
    return fabs(v.x) + fabs(v.y);
}

/* Whether the middle point adds nothing: it is in line with the others, or on one of them. */
static bool is_idle_point(const viewer *v, sc_vec before, sc_vec point, sc_vec after) {
    sc_vec in = sc_sub(point, before), out = sc_sub(after, point);
    double rounding = v->rounding + 1e-14 * (taxicab_length(before) + taxicab_length(after));
    return fabs(sc_cross(in, out)) <= rounding * (taxicab_length(in) + taxicab_length(out));
}

/* The point is in the quarter's frame. */
static void add_view_point(viewer *v, sc_vec point) {
    sc_points *polygon = v->polygon;
    point = sc_turn_quarters(point, v->beam.quarter);
    while (polygon->count >= 2 && is_idle_point(v, polygon->items[polygon->count - 2],
                                                polygon->items[polygon->count - 1], point))
        polygon->count--;
    v->is_out_of_memory |= !SC_APPEND(&v->world->allocator, *polygon, point);
}

static void add_rim_point(viewer *v, double slope) {
    add_view_point(v, sc_scale(sc_unit(sc_v(1, slope)), v->view->radius));
}

/* Where the view runs along the rim. */
static void add_rim(viewer *v, sc_range slopes) {
    if (slopes.to - slopes.from <= SAME_SLOPE) return;
    add_rim_point(v, slopes.from);
    const int last = (int)(sizeof rim_slopes / sizeof *rim_slopes) - 1;
    for (int k = -last; k <= last; k++) {
        double slope = k < 0 ? -rim_slopes[-k] : rim_slopes[k];
        if (slope > slopes.from + SAME_SLOPE && slope < slopes.to - SAME_SLOPE)
            add_rim_point(v, slope);
    }
    add_rim_point(v, slopes.to);
}

/* Cuts the stretch of a wall between two points to the circle. False when none is within. */
static bool cut_to_circle(sc_vec ends[2], const sc_wall *wall, double radius) {
    bool is_out[2] = {sc_length(ends[0]) > radius, sc_length(ends[1]) > radius};
    if (!is_out[0] && !is_out[1]) return true;
    sc_vec along = sc_unit(sc_sub(wall->ends[1], wall->ends[0]));
    double height = sc_cross(wall->ends[0], along);
    if (height >= radius) return false;
    double half_chord = sqrt((radius - height) * (radius + height));
    if (sc_dot(ends[0], along) >= half_chord || sc_dot(ends[1], along) <= -half_chord) return false;
    sc_vec foot = sc_scale(sc_outward(along), height);
    if (is_out[0]) ends[0] = sc_along(foot, along, -half_chord);
    if (is_out[1]) ends[1] = sc_along(foot, along, half_chord);
    return true;
}

static void add_span(viewer *v, const sc_wall *wall, sc_range slopes) {
    sc_vec ends[2] = {sc_wall_point(wall, slopes.from), sc_wall_point(wall, slopes.to)};
    sc_vec cut[2] = {ends[0], ends[1]};
    if (wall->sight == SC_SEES_NOTHING || !cut_to_circle(cut, wall, v->view->radius)) {
        add_rim(v, slopes);
        return;
    }
    if (!sc_same(cut[0], ends[0]) && cut[0].x > 0)
        add_rim(v, (sc_range){slopes.from, sc_min(cut[0].y / cut[0].x, slopes.to)});
    add_view_point(v, cut[0]);
    add_view_point(v, cut[1]);
    if (!sc_same(cut[1], ends[1]) && cut[1].x > 0)
        add_rim(v, (sc_range){sc_max(cut[1].y / cut[1].x, slopes.from), slopes.to});
}

/* Calls sc_beam_add or sc_beam_hides for body i of the lists. */
static bool cast_body(viewer *v, size_t i,
                      bool (*cast)(sc_beam *, const sc_shape *, sc_vec, double)) {
    const sc_body *body = v->world->records[v->bodies->items[i].slot].body;
    double rounding =
        v->rounding + 1e-15 * (taxicab_length(body->position) + taxicab_length(body->shape->size));
    return cast(&v->beam, sc_body_shape(body), sc_sub(body->position, v->view->eye), rounding);
}

static bool fill_beam(viewer *v, size_t first) {
    for (size_t i = first; i < v->bodies->count; i++)
        if (!cast_body(v, i, sc_beam_add)) return false;
    return true;
}

/* Takes the last list in equal runs, and samples one body of each. Leaves the beam empty. */
static void drop_hidden_bodies(viewer *v, size_t first) {
    size_t run = (v->bodies->count - first) / SAMPLED_BODIES, sample[SAMPLED_BODIES];
    uint32_t random = (uint32_t)run;
    for (size_t n = 0; n < SAMPLED_BODIES; n++) {
        random = random * 1664525U + 1013904223U;
        sample[n] = first + n * run + (random >> 8) % run;
        cast_body(v, sample[n], sc_beam_add);
    }
    size_t kept = first;
    for (size_t i = first, n = 0; i < v->bodies->count; i++) {
        bool is_sampled = n < SAMPLED_BODIES && i == sample[n];
        n += is_sampled;
        if (is_sampled || !cast_body(v, i, sc_beam_hides))
            v->bodies->items[kept++] = v->bodies->items[i];
    }
    v->bodies->count = kept;
    sc_beam_begin(&v->beam, v->beam.quarter, v->beam.slopes, v->beam.radius);
}

/* The bodies from `first` on are those that may reach into these slopes. */
static void look_along(viewer *v, int quarter, sc_range slopes, size_t first) {
    sc_beam *beam = &v->beam;
    size_t end = v->bodies->count;
    if (beam->pieces_read > SC_MAX_PIECES_SEEN) return;
    sc_beam_begin(beam, quarter, slopes, v->view->radius);
    for (size_t i = first; i < end && !v->is_out_of_memory; i++) {
        sc_result listed = v->bodies->items[i];
        const sc_body *body = v->world->records[listed.slot].body;
        if (sc_beam_meets(beam, sc_body_shape(body), sc_sub(body->position, v->view->eye)))
            v->is_out_of_memory |= !SC_APPEND(&v->world->allocator, *v->bodies, listed);
    }
    if (v->is_out_of_memory) return;
    size_t count = v->bodies->count - end;
    bool is_half = first > 0;
    if (is_half && count >= FEWEST_TO_SAMPLE && count > (end - first) / 5 * 3)
        drop_hidden_bodies(v, end);
    if (fill_beam(v, end) || sc_beam_is_thinnest(slopes)) {
        for (const sc_span *span = beam->spans; span < beam->spans + beam->count; span++)
            add_span(v, &span->wall, (sc_range){span[0].from, span[1].from});
    } else {
        double middle = (slopes.from + slopes.to) / 2;
        look_along(v, quarter, (sc_range){slopes.from, middle}, end);
        look_along(v, quarter, (sc_range){middle, slopes.to}, end);
    }
    v->bodies->count = end;
}

static int64_t quarter_of(double angle) {
    return sc_floor(angle * (2 / SC_PI) + 0.5);
}

static double slope_of(double angle) {
    sc_vec direction = sc_turn_quarters(sc_direction(angle), (int)(-quarter_of(angle) & 3));
    double slope = direction.y / direction.x;
    return fabs(slope) > 1 - SAME_SLOPE ? (slope < 0 ? -1 : 1) : slope;
}

static void look_around(viewer *v) {
    const sc_view *view = v->view;
    int64_t first = 0, last = 3;
    sc_range ends = {-1, 1};
    if (view->is_cone) {
        first = quarter_of(view->angles.from);
        last = quarter_of(view->angles.to);
        ends = (sc_range){slope_of(view->angles.from), slope_of(view->angles.to)};
        add_view_point(v, sc_v(0, 0));
    }
    for (int64_t quarter = first; quarter <= last; quarter++) {
        sc_range slopes = {quarter == first ? ends.from : -1, quarter == last ? ends.to : 1};
        if (slopes.to - slopes.from > SAME_SLOPE) look_along(v, (int)(quarter & 3), slopes, 0);
    }
}

/* Drops the idle points on both sides of the join, but for a cone's eye, and leaves the eye's
   frame. */
static void close_polygon(viewer *v) {
    sc_vec *points = v->polygon->items;
    size_t first = 0, end = v->polygon->count;
    while (end - first >= 3) {
        if (is_idle_point(v, points[end - 2], points[end - 1], points[first]))
            end--;
        else if (!v->view->is_cone &&
                 is_idle_point(v, points[end - 1], points[first], points[first + 1]))
            first++;
        else
            break;
    }
    v->polygon->count = end - first >= 3 ? end - first : 0;
    for (size_t i = 0; i < v->polygon->count; i++)
        points[i] = sc_add(points[first + i], v->view->eye);
}

sc_status sc_query_view(sc_world *world, const sc_view *view, sc_results *blockers,
                        sc_points *polygon) {
    size_t kept = 0;
    for (size_t i = 0; i < blockers->count; i++) {
        sc_result listed = blockers->items[i];
        const sc_body *body = sc_world_find_body(world, listed.serial, listed.slot);
        if (!body || !sc_body_is_present(body)) continue;
        listed.slot = body->slot;
        blockers->items[kept++] = listed;
    }
    blockers->count = kept;
    sc_sort(blockers->items, kept, sizeof *blockers->items, sc_compare_results);

    viewer v = {.world = world,
                .view = view,
                .bodies = blockers,
                .polygon = polygon,
                .rounding = 1e-15 * taxicab_length(view->eye)};
    polygon->count = 0;
    look_around(&v);
    if (v.is_out_of_memory) return SC_NO_MEMORY;
    if (v.beam.pieces_read > SC_MAX_PIECES_SEEN) return SC_TOO_MANY_SEEN;
    close_polygon(&v);
    return SC_OK;
}
