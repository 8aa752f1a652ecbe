/* Every edge of every part is drawn, except where more of the shape lies just outside it. */
#include "wireframe.h"
#include "search.h"
#include "tile_map.h"

/* How far outside an edge to look: beyond any gap that counts as touching. */
#define ASIDE (2 * SC_EPSILON)

static void search_near(sc_search *search, sc_piece *piece, const sc_shape *shape,
                        sc_visitor *visit) {
    sc_shape region = sc_shape_of_piece(piece);
    *search = (sc_search){.a = &region, .b = shape, .margin = SC_ROUNDING, .visit = visit};
    sc_search_run(search);
    search->a = NULL;
}

/* Cuts a line to the view. False when nothing is left. */
static bool clip(sc_box view, sc_vec *from, sc_vec *to) {
    sc_vec start = *from, path = sc_sub(*to, start);
    sc_range times = sc_box_times(sc_box_shift(view, sc_neg(start)), path);
    if (times.from >= times.to || sc_is_still(path)) return false;
    *from = sc_along(start, path, times.from);
    if (times.to < 1) *to = sc_along(start, path, times.to);
    return !sc_is_still(sc_sub(*to, *from));
}

static void draw_bare(sc_wireframe *outline, sc_vec from, sc_vec to) {
    if (clip(outline->view, &from, &to)) outline->line(outline, from, to);
}

/* Looks for the first stretch of a line that is in the solid and ends after `since`. */
typedef struct cover_search {
    sc_search search;
    sc_vec from, path;
    double since;
    sc_range first;
} cover_search;

static bool keep_first_cover(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                             const sc_part *b) {
    (void)a;
    cover_search *self = (cover_search *)search;
    sc_vec from = sc_sub(self->from, b->at);
    sc_ray_entry in, out;
    if (sc_piece_is_segment(pair->b) || !sc_piece_raycast(pair->b, from, self->path, &in) ||
        !sc_piece_raycast(pair->b, sc_add(from, self->path), sc_neg(self->path), &out))
        return true;
    if (1 - out.t > self->since && in.t < self->first.from)
        self->first = (sc_range){in.t, 1 - out.t};
    return self->first.from > self->since;
}

static void draw_uncovered(sc_wireframe *outline, sc_vec from, sc_vec to) {
    if (!clip(outline->view, &from, &to)) return;
    sc_vec path = sc_sub(to, from);
    double sliver = 8 * ASIDE / sc_length(path);
    cover_search cover = {.from = sc_along(from, sc_outward(sc_unit(path)), ASIDE), .path = path};
    while (cover.since < 1 - sliver) {
        sc_vec ends[] = {sc_along(cover.from, path, cover.since), sc_add(cover.from, path)};
        sc_piece rest = {.points = ends, .count = 2};
        sc_piece_measure(&rest);
        cover.first = (sc_range){1, 1};
        search_near(&cover.search, &rest, outline->shape, keep_first_cover);
        if (cover.first.from > cover.since + sliver)
            outline->line(outline, sc_along(from, path, cover.since),
                          sc_along(from, path, cover.first.from));
        cover.since = cover.first.to;
    }
}

/* Draws a closed polygon, given corner by corner. */
typedef struct pen {
    sc_wireframe *outline;
    const sc_piece *piece;
    sc_vec first, last;
    bool is_down;
} pen;

static void add_corner(pen *p, sc_vec corner) {
    if (!p->is_down)
        p->first = corner;
    else if (sc_is_convex(p->outline->shape))
        draw_bare(p->outline, p->last, corner);
    else
        draw_uncovered(p->outline, p->last, corner);
    p->last = corner;
    p->is_down = true;
}

/* The disc's rim between two normals, at most a quarter turn apart. It is drawn by its tangents:
   unlike chords they are outside it, so the piece does not cover its own outline. */
static void add_arc(pen *p, sc_vec centre, sc_vec from, sc_vec to) {
    sc_vec start = sc_piece_disc_point(p->piece, from), end = sc_piece_disc_point(p->piece, to);
    sc_vec chord = sc_sub(end, start);
    double turn = sc_cross(from, to);
    sc_vec corner = sc_along(start, sc_outward(from), -sc_dot(to, chord) / turn);
    const sc_vec triangle[] = {start, corner, end};
    double bulge = fabs(sc_cross(chord, sc_sub(corner, start)));
    if (turn < 1e-7 || bulge <= p->outline->tolerance * sc_length(chord) ||
        !sc_boxes_meet(sc_box_shift(sc_points_bounds(triangle, 3), centre), p->outline->view)) {
        add_corner(p, sc_add(centre, corner));
        return;
    }
    sc_vec middle = sc_unit(sc_add(from, to));
    add_arc(p, centre, from, middle);
    add_arc(p, centre, middle, to);
}

/* A round piece's hull is one point or two, so its outline is two half turns. */
static void add_round_ends(pen *p, sc_vec first, sc_vec last) {
    sc_vec along = sc_sub(last, first);
    sc_vec normal = sc_is_still(along) ? sc_v(0, -1) : sc_outward(sc_unit(along));
    for (int quarter = 0; quarter < 4; quarter++) {
        sc_vec next = sc_neg(sc_outward(normal));
        add_arc(p, quarter < 2 ? last : first, normal, next);
        normal = next;
    }
}

static void trace_piece(sc_wireframe *outline, const sc_piece *piece, sc_vec at) {
    sc_vec corners[4];
    const sc_vec *hull = sc_piece_hull(piece, corners);
    sc_vec first = sc_add(hull[0], at), last = sc_add(hull[piece->count - 1], at);
    if (sc_piece_is_segment(piece)) {
        bool faces_away =
            sc_dot(sc_outward(sc_sub(last, first)), sc_side_normal(outline->side)) < 0;
        draw_bare(outline, faces_away ? last : first, faces_away ? first : last);
        return;
    }
    pen p = {.outline = outline, .piece = piece};
    if (sc_piece_is_sharp(piece))
        for (int i = 0; i < piece->count; i++) add_corner(&p, sc_add(hull[i], at));
    else
        add_round_ends(&p, first, last);
    add_corner(&p, p.first);
}

typedef struct figure_search {
    sc_search search;
    sc_wireframe *outline;
    sc_vec at;
} figure_search;

static bool trace_found_piece(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                              const sc_part *b) {
    (void)a;
    (void)b;
    const figure_search *self = (figure_search *)search;
    trace_piece(self->outline, pair->b, self->at);
    return true;
}

static void trace_figure(sc_wireframe *outline, const sc_shape *figure, sc_vec at) {
    sc_piece view = sc_piece_box(sc_box_shift(outline->view, sc_neg(at)));
    figure_search self = {.outline = outline, .at = at};
    search_near(&self.search, &view, figure, trace_found_piece);
}

/* The cells of a grid that the view meets. */
static sc_area cells_in_view(sc_box view, sc_vec size, int cols, int rows) {
    view = sc_box_grow(view, ASIDE);
    return (sc_area){sc_floor_within(view.min.x / size.x, 0, cols),
                     sc_floor_within(view.min.y / size.y, 0, rows),
                     sc_floor_within(view.max.x / size.x, -1, cols - 1) + 1,
                     sc_floor_within(view.max.y / size.y, -1, rows - 1) + 1};
}

/* A mask that is being traced, and the side of its pixels that is. */
typedef struct mask_side {
    sc_wireframe *outline;
    const sc_mask *mask;
    sc_vec origin;
    sc_area area;
    int out_x, out_y;
} mask_side;

static bool is_exposed(const mask_side *side, int x, int y) {
    return x >= side->area.x0 && x < side->area.x1 && y >= side->area.y0 && y < side->area.y1 &&
           sc_mask_get(side->mask, x, y) &&
           !sc_mask_get(side->mask, x + side->out_x, y + side->out_y);
}

/* Draws the straight run of exposed sides that starts at a pixel, if one starts there. */
static void trace_run(const mask_side *side, int x, int y) {
    int step_x = -side->out_y, step_y = side->out_x, length = 1;
    if (is_exposed(side, x - step_x, y - step_y)) return;
    while (is_exposed(side, x + length * step_x, y + length * step_y)) length++;
    sc_vec corner = sc_v(x + (side->out_x - step_x > 0), y + (side->out_y - step_y > 0));
    sc_vec from = sc_add(side->origin, corner), to = sc_along(from, sc_v(step_x, step_y), length);
    /* Only a tile has neighbours, and only beyond its border. */
    sc_area beyond = {x + side->out_x, y + side->out_y, x + side->out_x + 1, y + side->out_y + 1};
    if (side->outline->shape->kind == SC_MASK ||
        !sc_area_is_empty(sc_area_shared(beyond, sc_mask_area(side->mask))))
        draw_bare(side->outline, from, to);
    else
        draw_uncovered(side->outline, from, to);
}

static void trace_mask_side(const mask_side *side) {
    sc_area area = side->area;
    for (int y = area.y0; y < area.y1; y++) {
        for (int left = area.x0; left < area.x1; left += 64) {
            uint64_t exposed = sc_mask_read(side->mask, left, y) &
                               ~sc_mask_read(side->mask, left + side->out_x, y + side->out_y);
            for (int x = left; exposed && x < area.x1; x++, exposed >>= 1)
                if (exposed & 1) trace_run(side, x, y);
        }
    }
}

static void trace_mask(sc_wireframe *outline, const sc_shape *shape, sc_vec at) {
    const sc_mask *mask = shape->mask;
    sc_vec origin = sc_add(shape->bounds.min, at);
    sc_area area = cells_in_view(sc_box_shift(outline->view, sc_neg(origin)), sc_v(1, 1),
                                 mask->width, mask->height);
    static const int outward[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    for (int i = 0; i < 4; i++)
        trace_mask_side(&(mask_side){outline, mask, origin, area, outward[i][0], outward[i][1]});
}

static void trace_figure_or_mask(sc_wireframe *outline, const sc_shape *shape, sc_vec at) {
    if (sc_is_figure(shape))
        trace_figure(outline, shape, at);
    else
        trace_mask(outline, shape, at);
}

static void trace_cell(sc_wireframe *outline, int col, int row, uint32_t id) {
    const sc_tile_map *map = outline->shape->map;
    const sc_tile *tile = sc_tile_map_find(map, id);
    int hidden_by = tile && tile->one_way ? SC_HIDE_ONE_WAY : SC_HIDE_TWO_WAY;
    if (outline->shape->hidden_tiles == hidden_by) return;
    if (!outline->one_way) outline->side = tile ? tile->one_way : SC_ALL_SIDES;
    sc_piece full = sc_piece_box(sc_cell_bounds(map, col, row));
    if (!tile)
        trace_piece(outline, &full, sc_v(0, 0));
    else if (tile->shape)
        trace_figure_or_mask(outline, tile->shape, full.bounds.min);
}

static void trace_tile_map(sc_wireframe *outline) {
    const sc_tile_map *map = outline->shape->map;
    if (map->tile_size.x == 0 || map->tile_size.y == 0) return;
    sc_area area = cells_in_view(outline->view, map->tile_size, map->cols, map->rows);
    for (int row = area.y0; row < area.y1; row++) {
        const uint32_t *ids = sc_tile_map_row(map, row);
        for (int col = area.x0; col < area.x1; col++)
            if (ids[col]) trace_cell(outline, col, row, ids[col]);
    }
}

void sc_wireframe_trace(sc_wireframe *outline) {
    outline->side = outline->one_way;
    if (outline->shape->kind == SC_TILE_MAP)
        trace_tile_map(outline);
    else
        trace_figure_or_mask(outline, outline->shape, sc_v(0, 0));
}
