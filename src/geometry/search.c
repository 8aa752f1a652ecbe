#include "search.h"
#include "bits.h"
#include "tile_map.h"

/* The search over one stretch of the path. */
typedef struct stretch {
    sc_search *search;
    sc_range times;
} stretch;

/* What one side covers during a stretch, in the frame of the side that is being split. */
typedef struct probe {
    sc_piece box; /* stands in for a side that is not a single piece */
    const sc_piece *piece;
    sc_vec at, path;
    double margin;
    sc_box start, bounds; /* at the start and over the whole path, margin included */
} probe;

static bool split(const stretch *s, const sc_part *parts[2]);

static inline sc_vec parts_offset(const stretch *s, const sc_part *parts[2]) {
    return sc_add(sc_sub(parts[1]->at, parts[0]->at), s->search->offset);
}

static SC_ALWAYS_INLINE bool descend(const stretch *s, const sc_part *a, const sc_part *b) {
    if (!a->piece || !b->piece) return split(s, (const sc_part *[]){a, b});
    sc_piece_pair pair = {a->piece, b->piece, sc_add(sc_sub(b->at, a->at), s->search->offset)};
    return !sc_search_reaches(s->search, sc_pair_bounds(&pair)) ||
           s->search->visit(s->search, &pair, a, b);
}

static inline void aim(probe *p, const sc_piece *piece, sc_vec at, sc_vec path, const stretch *s,
                       double margin) {
    p->piece = piece;
    p->at = sc_along(at, path, s->times.from);
    p->path = sc_scale(path, sc_min(s->times.to, s->search->until) - s->times.from);
    p->margin = margin;
    p->start = sc_box_grow(sc_box_shift(piece->bounds, p->at), margin);
    p->bounds = sc_box_swept(p->start, p->path);
}

static SC_ALWAYS_INLINE void aim_at_side(probe *p, const stretch *s, const sc_part *parts[2],
                                         int side, sc_vec origin) {
    const sc_part *other = parts[!side];
    double sign = side ? 1 : -1;
    if (!other->piece) p->box = sc_piece_box(other->shape->bounds);
    aim(p, other->piece ? other->piece : &p->box,
        sc_sub(sc_scale(parts_offset(s, parts), -sign), origin), sc_scale(s->search->path, sign), s,
        s->search->margin + SC_ROUNDING);
}

/* A range of x that holds what the probe covers between two heights. */
static sc_range probe_span(const probe *p, double top, double bottom) {
    if (sc_piece_is_box(p->piece) && (p->path.x == 0 || p->path.y == 0))
        return (sc_range){p->bounds.min.x, p->bounds.max.x};
    sc_range times =
        sc_range_clip((sc_range){0, 1}, p->path.y, top - p->start.max.y, bottom - p->start.min.y);
    if (times.from > times.to) return times;
    sc_box moved = sc_box_union(sc_box_at(sc_along(p->at, p->path, times.from)),
                                sc_box_at(sc_along(p->at, p->path, times.to)));
    moved = sc_box_grow(moved, p->margin);
    sc_range span = sc_piece_span(p->piece, top - moved.max.y, bottom - moved.min.y);
    return (sc_range){span.from + moved.min.x, span.to + moved.max.x};
}

/* The cells [from, to) of a line of `count` that a range meets. */
typedef struct cells {
    int from, to;
} cells;

static inline cells cells_in(sc_range range, double size, int count) {
    if (range.from > range.to) return (cells){0, 0};
    return (cells){sc_floor_within(range.from / size, 0, count),
                   sc_floor_within(range.to / size, -1, count - 1) + 1};
}

/* Going the way of the path finds early hits first, and they cut the search short. */
static int nth_cell(cells range, int n, double heading) {
    return heading < 0 ? range.to - 1 - n : range.from + n;
}

static SC_ALWAYS_INLINE bool descend_into(const stretch *s, const sc_part *parts[2], int side,
                                          const sc_part *part) {
    return descend(s, side ? parts[0] : part, side ? part : parts[1]);
}

static bool descend_into_piece(const stretch *s, const sc_part *parts[2], int side,
                               const sc_piece *piece) {
    sc_part part = *parts[side];
    part.piece = piece;
    return descend_into(s, parts, side, &part);
}

static bool split_tree(const stretch *s, const sc_part *parts[2], int side, const probe *p,
                       int from, int to) {
    const sc_figure *figure = &parts[side]->shape->figure;
    if (to - from == 1) return descend_into_piece(s, parts, side, &figure->pieces[from]);
    int middle = (from + to) / 2;
    if (!sc_box_on_path(sc_box_difference(p->start, figure->tree[middle - 1], sc_v(0, 0)), p->path))
        return true;
    return split_tree(s, parts, side, p, from, middle) && split_tree(s, parts, side, p, middle, to);
}

static SC_NEVER_INLINE bool split_figure(const stretch *s, const sc_part *parts[2], int side) {
    int count = parts[side]->shape->figure.piece_count;
    if (count == 0) return true;
    probe p;
    aim_at_side(&p, s, parts, side, sc_v(0, 0));
    return split_tree(s, parts, side, &p, 0, count);
}

static SC_NEVER_INLINE bool split_tile_map(const stretch *s, const sc_part *parts[2], int side) {
    const sc_tile_map *map = parts[side]->shape->map;
    const sc_cell_filter *filter = &parts[side]->shape->filter;
    sc_vec size = map->tile_size;
    if (size.x == 0 || size.y == 0) return true;
    probe p;
    aim_at_side(&p, s, parts, side, sc_v(0, 0));
    cells rows = cells_in((sc_range){p.bounds.min.y, p.bounds.max.y}, size.y, map->rows);
    cells cols = cells_in((sc_range){p.bounds.min.x, p.bounds.max.x}, size.x, map->cols);
    /* Among a few columns, ruling a cell out costs less than narrowing each row. */
    bool is_narrow = cols.to - cols.from <= 3;
    sc_piece full = sc_piece_box(p.bounds);
    for (int n = 0; n < rows.to - rows.from; n++) {
        int row = nth_cell(rows, n, p.path.y);
        if (!is_narrow)
            cols = cells_in(probe_span(&p, row * size.y, (row + 1) * size.y), size.x, map->cols);
        const uint32_t *ids = sc_tile_map_row(map, row);
        for (int col = cols.from; col < cols.to; col++) {
            if (!ids[col]) continue;
            const sc_tile *tile = map->tile_count ? sc_tile_map_find(map, ids[col]) : NULL;
            int hidden_by = tile && tile->one_way ? SC_HIDE_ONE_WAY : SC_HIDE_TWO_WAY;
            if ((tile && !tile->shape) || parts[side]->shape->hidden_tiles == hidden_by ||
                (filter->hides && filter->hides(filter, col + 1, row + 1)))
                continue;
            full.bounds = sc_cell_bounds(map, col, row);
            sc_part part = {NULL, &full, {0, 0}, col + 1, row + 1};
            if (tile) part = (sc_part){tile->shape, NULL, full.bounds.min, col + 1, row + 1};
            if (!descend_into(s, parts, side, &part)) return false;
        }
    }
    return true;
}

static sc_area pixels_in(sc_box box, const sc_mask *mask) {
    cells x = cells_in((sc_range){box.min.x, box.max.x}, 1, mask->width);
    cells y = cells_in((sc_range){box.min.y, box.max.y}, 1, mask->height);
    return (sc_area){x.from, y.from, x.to, y.to};
}

static sc_piece pixel_run(const sc_shape *mask, int from, int to, int y) {
    return sc_piece_box(sc_box_shift((sc_box){{from, y}, {to, y + 1}}, mask->bounds.min));
}

/* A mask's pieces are its runs of solid pixels in a row, cut to what the probe covers. */
static SC_NEVER_INLINE bool split_mask(const stretch *s, const sc_part *parts[2], int side) {
    const sc_shape *shape = parts[side]->shape;
    const sc_mask *mask = shape->mask;
    probe p;
    aim_at_side(&p, s, parts, side, shape->bounds.min);
    sc_area area = pixels_in(p.bounds, mask);
    /* A narrow box is quicker to rule out whole than row by row. */
    if (sc_min_int(area.x1 - area.x0, area.y1 - area.y0) <= 256 && !sc_mask_any(mask, area))
        return true;
    /* So is a row that fits a word, and most of those beside a walker are empty. */
    uint64_t columns = area.x1 - area.x0 <= 64 ? sc_bits_range(0, area.x1 - area.x0) : 0;
    for (int n = 0; n < area.y1 - area.y0; n++) {
        int y = nth_cell((cells){area.y0, area.y1}, n, p.path.y);
        if (columns && !(sc_mask_read(mask, area.x0, y) & columns)) continue;
        cells span = cells_in(probe_span(&p, y, y + 1), 1, mask->width);
        for (int from = sc_mask_find(mask, y, span.from, span.to, true); from < span.to;) {
            int to = sc_mask_find(mask, y, from, span.to, false);
            sc_piece run = pixel_run(shape, from, to, y);
            if (!descend_into_piece(s, parts, side, &run)) return false;
            from = sc_mask_find(mask, y, to, span.to, true);
        }
    }
    return true;
}

/* All pixels of a that lie on pixels of b at one whole offset have the same difference. So two
   masks need one whole-mask test for each offset near the path, and one pixel to stand for it. */
static SC_NEVER_INLINE bool split_masks(const stretch *s, const sc_part *parts[2]) {
    const sc_shape *a = parts[0]->shape, *b = parts[1]->shape;
    probe p;
    aim_at_side(&p, s, parts, 1, b->bounds.min);
    if (!sc_mask_any(b->mask, pixels_in(p.bounds, b->mask))) return true;

    /* Cell (i, j) of this lattice puts a's last pixel on b's pixel (i, j). */
    sc_vec last =
        sc_sub(sc_sub(a->bounds.max, sc_v(1, 1)), sc_add(b->bounds.min, parts_offset(s, parts)));
    sc_piece pixel = sc_piece_box((sc_box){{0, 0}, {1, 1}});
    aim(&p, &pixel, last, s->search->path, s,
        s->search->margin > 0 ? s->search->margin + SC_ROUNDING : -SC_SKIN / 2);
    int width = a->mask->width, height = a->mask->height;
    cells rows = cells_in((sc_range){p.bounds.min.y, p.bounds.max.y}, 1, b->mask->height + height);
    for (int n = 0; n < rows.to - rows.from; n++) {
        int j = nth_cell(rows, n, p.path.y), dy = height - 1 - j;
        cells cols = cells_in(probe_span(&p, j, j + 1), 1, b->mask->width + width);
        for (int m = 0; m < cols.to - cols.from; m++) {
            int i = nth_cell(cols, m, p.path.x), dx = width - 1 - i, x = 0, y = 0;
            if (!sc_search_reaches(s->search,
                                   sc_box_grow(sc_box_at(sc_sub(sc_v(i, j), last)), 1)) ||
                !sc_masks_overlap(a->mask, b->mask, dx, dy))
                continue;
            sc_masks_find_shared(a->mask, b->mask, dx, dy, 1, &x, &y);
            sc_piece on_a = pixel_run(a, x, x + 1, y),
                     on_b = pixel_run(b, x - dx, x - dx + 1, y - dy);
            sc_part pixels[2] = {*parts[0], *parts[1]};
            pixels[0].piece = &on_a;
            pixels[1].piece = &on_b;
            if (!descend(s, &pixels[0], &pixels[1])) return false;
        }
    }
    return true;
}

/* Grids are split last, when the other side is as small as it gets. */
static int split_order(const sc_part *part) {
    if (part->piece) return 3;
    return sc_is_figure(part->shape) ? 0 : part->shape->kind == SC_TILE_MAP ? 1 : 2;
}

static bool split(const stretch *s, const sc_part *parts[2]) {
    int side = split_order(parts[1]) < split_order(parts[0]);
    const sc_shape *shape = parts[side]->shape;
    if (shape->kind == SC_TILE_MAP) return split_tile_map(s, parts, side);
    if (shape->kind == SC_MASK)
        return parts[!side]->piece || s->search->every_pair ? split_mask(s, parts, side)
                                                            : split_masks(s, parts);
    return split_figure(s, parts, side);
}

static sc_part whole(const sc_shape *shape) {
    return (sc_part){.shape = shape, .piece = sc_is_convex(shape) ? shape->figure.pieces : NULL};
}

static double cell_length(const sc_shape *shape) {
    if (shape->kind == SC_TILE_MAP) return shape->map->tile_size.x + shape->map->tile_size.y;
    return shape->kind == SC_MASK ? 16 : 0;
}

bool sc_search_by_parts(sc_search *search) {
    const sc_shape *a = search->a, *b = search->b;
    const sc_part parts[2] = {whole(a), whole(b)};
    stretch s = {search, {0, 1}};
    double step = sc_max(cell_length(a), cell_length(b));
    double length = fabs(search->path.x) + fabs(search->path.y);
    if (step == 0 || length <= step) return split(&s, (const sc_part *[]){&parts[0], &parts[1]});

    /* Grids are searched in stretches, so that an early hit spares the rest. Doubling them keeps
       their number small, except between masks, which skip empty stretches whole. */
    sc_box difference = sc_box_difference(a->bounds, b->bounds, search->offset);
    sc_range times =
        sc_box_times(sc_box_grow(difference, search->margin + SC_EPSILON), search->path);
    double growth = a->kind == SC_MASK && b->kind == SC_MASK ? 1 : 2;
    step = sc_max(step / length, SC_FRACTION_STEP);
    s.times.from = times.from;
    while (s.times.from <= times.to) {
        s.times.to = sc_min(s.times.from + step, times.to);
        if (!split(&s, (const sc_part *[]){&parts[0], &parts[1]})) return false;
        if (s.times.to >= sc_min(times.to, search->until)) break;
        s.times.from = s.times.to;
        step *= growth;
    }
    return true;
}
