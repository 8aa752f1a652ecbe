/* A span buffer, as in a renderer with one row. Along a straight wall 1 / x is linear in the slope,
   so two walls cross at most once in a span, and no angle is ever needed.

   A shape's tree is walked from near to far, and a node that lies behind the spans is dropped: the
   work follows what is seen, not what is there. A wall's end that is within rounding of the end of
   a span moves onto it, so nothing shows through a seam or between two corners that meet. */
#include "beam.h"
#include "node.h"
#include <string.h>

/* Curves are drawn within the radius times this. */
#define CURVE_ERROR (1.0 / 800)
/* No span is narrower than this slope. */
#define NARROWEST_SPAN 1e-13
/* A corner all but at the eye still casts its shadow within this slope of the true one. */
#define WIDEST_SNAP 1e-7
/* A wall is in front when it is nearer by this share, so that of two in one place the first stays.
 */
#define CLEARLY_NEARER 1e-13

enum { MOST_ARC_HALVINGS = 30 };

/* A shape that is being added. */
typedef struct caster {
    sc_beam *beam;
    sc_vec offset;
    double rounding;
    bool only_asks; /* it stops at the first wall that would show, and adds nothing */
    bool has_stopped;
} caster;

void sc_beam_begin(sc_beam *beam, int quarter, sc_range slopes, double radius) {
    beam->quarter = quarter;
    beam->radius = radius;
    beam->slopes = slopes;
    beam->count = 1;
    beam->spans[0] = (sc_span){.from = slopes.from};
    beam->spans[1].from = slopes.to;
}

bool sc_beam_is_thinnest(sc_range slopes) {
    return slopes.to - slopes.from < NARROWEST_SPAN * SC_BEAM_SPANS / 2;
}

static sc_vec into_quarter(const sc_beam *beam, sc_vec v) {
    return sc_turn_quarters(v, -beam->quarter & 3);
}

/* 1 / x. */
static double nearness(const sc_wall *wall, double slope) {
    return wall->plane.x + slope * wall->plane.y;
}

sc_vec sc_wall_point(const sc_wall *wall, double slope) {
    if (wall->sight != SC_SEES_WALL) return sc_v(0, 0);
    if (slope <= wall->slopes.from) return wall->ends[0];
    if (slope >= wall->slopes.to) return wall->ends[1];
    /* Keeping within its bounds keeps a point exactly on a level or upright wall. */
    sc_box box = sc_box_union(sc_box_at(wall->ends[0]), sc_box_at(wall->ends[1]));
    double x = sc_clamp(1 / sc_max(nearness(wall, slope), 1e-300), box.min.x, box.max.x);
    return sc_v(x, sc_clamp(slope * x, box.min.y, box.max.y));
}

/* The span that holds a slope, or the one at that end of the beam. */
static int span_at(const sc_beam *beam, double slope) {
    int low = 0, high = beam->count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (beam->spans[middle].from <= slope)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static double snap_slope(const sc_beam *beam, double slope, double tolerance) {
    const sc_span *span = &beam->spans[span_at(beam, slope)];
    double nearest = slope - span[0].from < span[1].from - slope ? span[0].from : span[1].from;
    return fabs(slope - nearest) <= sc_max(tolerance, NARROWEST_SPAN) ? nearest : slope;
}

/* The part of `slopes` in which a wall is in front of the one that is shown. */
static sc_range part_in_front(const sc_wall *wall, const sc_wall *shown, sc_range slopes) {
    const sc_range none = {0, 0};
    if (shown->sight == SC_SEES_OWN_WALL) return none;
    if (shown->sight == SC_SEES_NOTHING || wall->sight == SC_SEES_OWN_WALL) return slopes;
    double old_first = nearness(shown, slopes.from), old_last = nearness(shown, slopes.to);
    double first = nearness(wall, slopes.from) - old_first,
           last = nearness(wall, slopes.to) - old_last;
    double first_tie = CLEARLY_NEARER * fabs(old_first), last_tie = CLEARLY_NEARER * fabs(old_last);
    if (first <= first_tie && last <= last_tie) return none;
    if (first >= -first_tie && last >= -last_tie) return slopes;
    double crossing = slopes.from + (slopes.to - slopes.from) * (first / (first - last));
    if (crossing - slopes.from <= NARROWEST_SPAN) crossing = slopes.from;
    if (slopes.to - crossing <= NARROWEST_SPAN) crossing = slopes.to;
    return first > 0 ? (sc_range){slopes.from, crossing} : (sc_range){crossing, slopes.to};
}

/* Cuts span i in two, if the slope is within it. Gives the span that starts at the slope. */
static int cut_span(sc_beam *beam, int i, double slope) {
    sc_span *span = &beam->spans[i];
    if (slope == span[0].from) return i;
    if (slope == span[1].from) return i + 1;
    memmove(span + 1, span, (size_t)(beam->count++ - i + 1) * sizeof *span);
    span[1].from = slope;
    return i + 1;
}

static void add_wall(caster *c, const sc_wall *wall) {
    sc_beam *beam = c->beam;
    sc_range slopes = wall->slopes;
    int won = -2; /* the last span that the wall took */
    for (int i = span_at(beam, slopes.from); i < beam->count && beam->spans[i].from < slopes.to;
         i++) {
        sc_span *span = &beam->spans[i];
        sc_range part = {sc_max(span[0].from, slopes.from), sc_min(span[1].from, slopes.to)};
        if (part.to - part.from < NARROWEST_SPAN) continue;
        part = part_in_front(wall, &span->wall, part);
        if (part.from >= part.to) continue;
        c->has_stopped |= c->only_asks || beam->count + 2 > SC_BEAM_SPANS;
        if (c->has_stopped) return;
        i = cut_span(beam, i, part.from);
        cut_span(beam, i, part.to);
        span = &beam->spans[i];
        if (won == i - 1)
            memmove(span, span + 1, (size_t)(beam->count-- - i--) * sizeof *span);
        else
            span->wall = *wall;
        won = i;
    }
}

static double slope_of_end(const caster *c, sc_vec end, double behind) {
    if (!(end.x > 0)) return behind;
    return snap_slope(c->beam, end.y / end.x, sc_min(c->rounding / end.x, WIDEST_SNAP));
}

/* Its ends are in the quarter's frame. Seen from the eye they run clockwise, or it is not added. */
static void add_edge(caster *c, sc_vec first, sc_vec last) {
    sc_vec edge = sc_sub(last, first);
    double turn = sc_cross(first, edge);
    if (!(turn > 1e-200) || (first.x <= 0 && last.x <= 0)) return;
    add_wall(c, &(sc_wall){
                    .sight = SC_SEES_WALL,
                    .ends = {first, last},
                    .slopes = {slope_of_end(c, first, -HUGE_VAL), slope_of_end(c, last, HUGE_VAL)},
                    .plane = {edge.y / turn, -edge.x / turn},
                });
}

/* The slopes among these that head into a face. */
static sc_range slopes_into(sc_range slopes, sc_vec normal) {
    return sc_range_clip(slopes, normal.y, -HUGE_VAL, -normal.x);
}

static void add_own_wall(caster *c, sc_range slopes) {
    if (slopes.from >= slopes.to) return;
    add_wall(c, &(sc_wall){.sight = SC_SEES_OWN_WALL,
                           .slopes = {snap_slope(c->beam, slopes.from, SC_ROUNDING),
                                      snap_slope(c->beam, slopes.to, SC_ROUNDING)}});
}

/* `shift` takes a piece's points to the eye's frame. */
static sc_vec seen_point(const caster *c, sc_vec point, sc_vec shift) {
    return into_quarter(c->beam, sc_add(point, shift));
}

/* As for a ray, an eye within SC_ROUNDING of a face is on it, and sees all that is not behind it.
   False when the eye is neither on the hull nor in it. */
static bool add_hull_at_eye(caster *c, const sc_vec *hull, int count, sc_vec shift) {
    sc_range blocked = c->beam->slopes;
    sc_vec from = hull[count - 1];
    for (int i = 0; i < count; from = hull[i++]) {
        if (sc_same(from, hull[i])) continue;
        sc_vec normal = sc_unit(sc_outward(sc_sub(hull[i], from)));
        double depth = sc_dot(normal, sc_add(from, shift));
        if (depth < -SC_ROUNDING) return false;
        if (depth <= SC_ROUNDING) blocked = slopes_into(blocked, into_quarter(c->beam, normal));
    }
    add_own_wall(c, blocked);
    return true;
}

static void add_hull(caster *c, const sc_vec *hull, int count, sc_vec shift, bool is_at_eye) {
    if (is_at_eye && add_hull_at_eye(c, hull, count, shift)) return;
    sc_vec from = seen_point(c, hull[count - 1], shift);
    for (int i = 0; i < count; i++) {
        sc_vec to = seen_point(c, hull[i], shift);
        add_edge(c, to, from);
        from = to;
    }
}

/* The unit disc, mapped onto two axes about a centre. All are in the quarter's frame. */
typedef struct seen_disc {
    sc_vec centre, axes[2];
} seen_disc;

static sc_vec along_axes(const seen_disc *disc, sc_vec v) {
    return sc_along(sc_scale(disc->axes[0], v.x), disc->axes[1], v.y);
}

/* Between two points of the unit circle that are at most a quarter turn apart. */
static void add_seen_arc(caster *c, const seen_disc *disc, sc_vec first, sc_vec last,
                         int halvings) {
    sc_vec from = sc_add(disc->centre, along_axes(disc, first)),
           to = sc_add(disc->centre, along_axes(disc, last));
    sc_vec on_chord = sc_between(first, last, 0.5), middle = sc_unit(on_chord);
    double bulge = sc_length(along_axes(disc, sc_sub(middle, on_chord)));
    sc_box bounds = sc_box_grow(sc_box_union(sc_box_at(from), sc_box_at(to)), bulge);
    if (sc_length(sc_box_gap(bounds)) > c->beam->radius) return;
    if (bulge <= c->beam->radius * CURVE_ERROR || halvings == MOST_ARC_HALVINGS) {
        add_edge(c, from, to);
        return;
    }
    add_seen_arc(c, disc, first, middle, halvings + 1);
    add_seen_arc(c, disc, middle, last, halvings + 1);
}

/* The arc ends at the true tangents, since a shadow magnifies any error there. */
static void add_disc(caster *c, const seen_disc *disc) {
    double area = sc_cross(disc->axes[0], disc->axes[1]);
    if (fabs(area) < 1e-100) return;
    sc_vec rows[2] = {sc_scale(sc_outward(disc->axes[1]), 1 / area),
                      sc_scale(sc_outward(disc->axes[0]), -1 / area)};
    sc_vec eye = sc_v(-sc_dot(rows[0], disc->centre), -sc_dot(rows[1], disc->centre));
    sc_vec toward = sc_is_zero(eye) ? sc_v(1, 0) : sc_unit(eye);
    sc_vec normal = sc_along(sc_scale(rows[0], toward.x), rows[1], toward.y);
    double reach = sc_length(eye), height = (reach - 1) / sc_length(normal);
    if (height <= SC_ROUNDING) {
        add_own_wall(c, height < -SC_ROUNDING ? c->beam->slopes
                                              : slopes_into(c->beam->slopes, normal));
        return;
    }
    double cosine = 1 / reach, sine = sqrt((1 - cosine) * (1 + cosine));
    sc_vec ahead = sc_scale(toward, cosine);
    sc_vec aside = sc_scale(sc_outward(toward), area > 0 ? sine : -sine);
    add_seen_arc(c, disc, sc_sub(ahead, aside), toward, 0);
    add_seen_arc(c, disc, toward, sc_add(ahead, aside), 0);
}

/* A capsule is a disc at each end, and the band between them. */
static void add_round_piece(caster *c, const sc_piece *piece, sc_vec shift, bool is_at_eye) {
    sc_vec first = piece->points[0], last = piece->points[piece->count - 1];
    if (!sc_same(first, last)) {
        sc_vec side = sc_piece_disc_point(piece, sc_unit(sc_outward(sc_sub(last, first))));
        const sc_vec band[] = {sc_add(first, side), sc_add(last, side), sc_sub(last, side),
                               sc_sub(first, side)};
        add_hull(c, band, 4, shift, is_at_eye);
    }
    seen_disc disc = {.axes = {{piece->radius, 0}, {0, piece->radius}}};
    for (int i = 0; i < 2; i++)
        disc.axes[i] = into_quarter(c->beam, piece->stretched ? piece->axes[i] : disc.axes[i]);
    for (int i = 0; i < piece->count; i++) {
        disc.centre = seen_point(c, piece->points[i], shift);
        add_disc(c, &disc);
    }
}

static bool holds_eye(sc_box box) {
    return sc_box_depth(box) >= -2 * SC_ROUNDING;
}

/* A segment is a hull with no inside: from on it, it hides nothing. */
static void add_leaf(caster *c, const sc_node *leaf) {
    c->beam->pieces_read++;
    sc_piece box;
    const sc_piece *piece = sc_node_piece(leaf, &box);
    sc_vec corners[4], shift = sc_add(leaf->at, c->offset);
    bool is_at_eye = holds_eye(sc_box_shift(leaf->bounds, c->offset));
    if (sc_piece_is_sharp(piece))
        add_hull(c, sc_piece_hull(piece, corners), piece->count, shift, is_at_eye);
    else
        add_round_piece(c, piece, shift, is_at_eye);
}

static sc_box box_in_quarter(const sc_beam *beam, sc_box box) {
    return sc_box_union(sc_box_at(into_quarter(beam, box.min)),
                        sc_box_at(into_quarter(beam, box.max)));
}

/* The beam's slopes that a box in the quarter's frame covers. */
static sc_range slopes_of_box(const sc_beam *beam, sc_box box) {
    if (holds_eye(box)) return beam->slopes;
    if (box.max.x <= 0) return (sc_range){1, 0};
    double near = sc_max(box.min.x, 1e-100);
    return (sc_range){sc_max(box.min.y / (box.min.y < 0 ? near : box.max.x), beam->slopes.from),
                      sc_min(box.max.y / (box.max.y > 0 ? near : box.max.x), beam->slopes.to)};
}

/* Whether a piece lies wholly beyond the line of a slope: clockwise of it for 1, or else -1. */
static bool is_beyond_slope(const sc_beam *beam, const sc_piece *piece, sc_vec offset, double slope,
                            double side) {
    sc_vec back = sc_turn_quarters(sc_unit(sc_v(side * slope, -side)), beam->quarter);
    sc_vec point = sc_add(sc_piece_hull_point(piece, back), sc_piece_disc_point(piece, back));
    return sc_dot(sc_add(point, offset), back) < -SC_EPSILON;
}

bool sc_beam_meets(const sc_beam *beam, const sc_shape *shape, sc_vec offset) {
    sc_box box = sc_box_grow(sc_box_shift(shape->bounds, offset), SC_EPSILON);
    sc_range slopes = slopes_of_box(beam, box_in_quarter(beam, box));
    if (slopes.from >= slopes.to) return false;
    /* The bounds of a long slanted wall reach into many beams that it misses. */
    return !sc_is_convex(shape) || sc_is_box(shape) ||
           !(is_beyond_slope(beam, shape->figure.pieces, offset, beam->slopes.from, -1) ||
             is_beyond_slope(beam, shape->figure.pieces, offset, beam->slopes.to, 1));
}

/* Along a slope, 1 / x in the box is at most that of its near side, and that of its level side
   which faces the eye. Each is linear, so it is behind a span if it is so at both ends. */
static bool may_be_seen(const sc_beam *beam, sc_box box) {
    box = box_in_quarter(beam, box);
    sc_range slopes = slopes_of_box(beam, box);
    if (slopes.from >= slopes.to) return false;
    double level = sc_clamp(0, box.min.y, box.max.y);
    for (const sc_span *span = &beam->spans[span_at(beam, slopes.from)]; span->from < slopes.to;
         span++) {
        if (span->wall.sight == SC_SEES_OWN_WALL) continue;
        if (span->wall.sight == SC_SEES_NOTHING || holds_eye(box)) return true;
        double from = sc_max(span[0].from, slopes.from), to = sc_min(span[1].from, slopes.to);
        double first = nearness(&span->wall, from), last = nearness(&span->wall, to);
        if (sc_min(first, last) * box.min.x >= 1) continue;
        if (level == 0 || first < from / level || last < to / level) return true;
    }
    return false;
}

static double squared_gap(const caster *c, const sc_node *node) {
    sc_vec gap = sc_box_gap(sc_box_shift(node->bounds, c->offset));
    return sc_dot(gap, gap);
}

static void add_node(caster *c, const sc_node *node) {
    const sc_beam *beam = c->beam;
    if (c->has_stopped || squared_gap(c, node) > beam->radius * beam->radius ||
        !may_be_seen(beam, sc_box_shift(node->bounds, c->offset)))
        return;
    if (node->is_leaf) {
        add_leaf(c, node);
        return;
    }
    sc_node halves[2];
    int count = sc_node_split(node, halves);
    int first = count == 2 && squared_gap(c, &halves[1]) < squared_gap(c, &halves[0]);
    for (int n = 0; n < count; n++) add_node(c, &halves[n ^ first]);
}

static bool add_shape(caster c, const sc_shape *shape) {
    sc_node root;
    if (sc_node_root(shape, &root)) add_node(&c, &root);
    SC_ASSERT(!c.has_stopped || c.only_asks || !sc_beam_is_thinnest(c.beam->slopes));
    return !c.has_stopped;
}

bool sc_beam_add(sc_beam *beam, const sc_shape *shape, sc_vec offset, double rounding) {
    return add_shape((caster){.beam = beam, .offset = offset, .rounding = rounding}, shape);
}

bool sc_beam_hides(sc_beam *beam, const sc_shape *shape, sc_vec offset, double rounding) {
    caster c = {.beam = beam, .offset = offset, .rounding = rounding, .only_asks = true};
    return add_shape(c, shape);
}
