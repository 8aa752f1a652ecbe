#include "node.h"
#include "bits.h"
#include "tile_blanks.h"
#include "tile_map.h"

/* Larger nodes are halved unread, so that a search pays nothing for the far side of a grid. */
enum { MOST_CELLS_READ = 64, MOST_ROWS_READ = 64, MOST_PIXELS_CHECKED = 512 * 512 };

static bool fit_node(sc_node *node);

static int64_t span_size(sc_area span) {
    return (int64_t)(span.x1 - span.x0) * (span.y1 - span.y0);
}

static bool enter_shape(sc_node *node, const sc_shape *shape) {
    node->shape = shape;
    if (shape->kind == SC_MASK)
        node->span = sc_mask_area(shape->mask);
    else if (shape->kind == SC_TILE_MAP)
        node->span = (sc_area){0, 0, shape->map->cols, shape->map->rows};
    else
        node->span = (sc_area){0, 0, shape->figure.piece_count, 1};
    return !sc_area_is_empty(node->span) && fit_node(node);
}

static bool fit_pieces(sc_node *node) {
    const sc_figure *figure = &node->shape->figure;
    int from = node->span.x0, to = node->span.x1;
    node->is_leaf = to - from == 1;
    node->bounds = sc_box_shift(
        node->is_leaf ? figure->pieces[from].bounds : figure->tree[(from + to) / 2 - 1], node->at);
    return true;
}

static bool is_in_one_strip(sc_area span) {
    return span.x0 >> 6 == (span.x1 - 1) >> 6;
}

static sc_box box_of_pixels(const sc_node *node) {
    sc_area span = node->span;
    return sc_box_shift((sc_box){{span.x0, span.y0}, {span.x1, span.y1}}, node->shape->bounds.min);
}

static bool fit_pixels(sc_node *node) {
    const sc_mask *mask = node->shape->mask;
    sc_area *span = &node->span;
    if (is_in_one_strip(*span) && span->y1 - span->y0 <= MOST_ROWS_READ) {
        int left = span->x0 & ~63;
        const uint64_t *rows = sc_mask_strip(mask, left >> 6);
        uint64_t columns = sc_bits_range(span->x0 - left, span->x1 - left), any = 0, all = columns;
        while (span->y0 < span->y1 && !(rows[span->y0] & columns)) span->y0++;
        while (span->y0 < span->y1 && !(rows[span->y1 - 1] & columns)) span->y1--;
        for (int y = span->y0; y < span->y1; y++) {
            any |= rows[y] & columns;
            all &= rows[y];
        }
        if (!any) return false;
        span->x0 = left + sc_bits_lowest(any);
        span->x1 = left + sc_bits_highest(any) + 1;
        node->is_leaf = all == sc_bits_range(span->x0 - left, span->x1 - left);
    } else if (span_size(*span) <= MOST_PIXELS_CHECKED && !sc_mask_any(mask, *span)) {
        return false;
    }
    node->bounds = sc_box_shift(box_of_pixels(node), node->at);
    return true;
}

static sc_area used_cells(const sc_tile_map *map, sc_area span) {
    sc_area used = {span.x1, span.y1, span.x0, span.y0};
    for (int row = span.y0; row < span.y1; row++) {
        const uint32_t *ids = sc_tile_map_row(map, row);
        int from = span.x0, to = span.x1;
        while (from < to && !ids[from]) from++;
        if (from == to) continue;
        while (!ids[to - 1]) to--;
        used = (sc_area){sc_min_int(used.x0, from), sc_min_int(used.y0, row),
                         sc_max_int(used.x1, to), row + 1};
    }
    return used;
}

static bool fit_cells(sc_node *node) {
    const sc_tile_map *map = node->shape->map;
    if (span_size(node->span) <= MOST_CELLS_READ)
        node->span = used_cells(map, node->span);
    else if (sc_is_blank(map, node->span))
        return false;
    sc_area span = node->span;
    if (sc_area_is_empty(span) || map->tile_size.x == 0 || map->tile_size.y == 0) return false;
    node->bounds = (sc_box){sc_cell_bounds(map, span.x0, span.y0).min,
                            sc_cell_bounds(map, span.x1, span.y1).min};
    if (span_size(span) > 1) return true;
    node->col = span.x0 + 1;
    node->row = span.y0 + 1;
    const sc_tile *tile = sc_tile_map_find(map, sc_tile_map_row(map, span.y0)[span.x0]);
    node->is_leaf = !tile;
    if (!tile) return true;
    node->at = node->bounds.min;
    return tile->shape && enter_shape(node, tile->shape);
}

/* Works out the rest of a node from its span. False when nothing is in it. */
static bool fit_node(sc_node *node) {
    if (sc_is_figure(node->shape)) return fit_pieces(node);
    return node->shape->kind == SC_MASK ? fit_pixels(node) : fit_cells(node);
}

bool sc_node_root(const sc_shape *shape, sc_node *root) {
    *root = (sc_node){0};
    return enter_shape(root, shape);
}

int sc_node_split(const sc_node *node, sc_node children[2]) {
    SC_ASSERT(!node->is_leaf);
    sc_area span = node->span, halves[2] = {span, span};
    int middle = (span.x0 + span.x1) / 2;
    if (node->shape->kind == SC_MASK && !is_in_one_strip(span))
        middle = ((span.x0 >> 6) + ((span.x1 - 1) >> 6) + 1) / 2 * 64;
    if (span.x1 - span.x0 >= span.y1 - span.y0)
        halves[0].x1 = halves[1].x0 = middle;
    else
        halves[0].y1 = halves[1].y0 = (span.y0 + span.y1) / 2;
    int count = 0;
    for (int i = 0; i < 2; i++) {
        children[count] = *node;
        children[count].span = halves[i];
        count += fit_node(&children[count]);
    }
    return count;
}

const sc_piece *sc_node_piece(const sc_node *leaf, sc_piece *box) {
    SC_ASSERT(leaf->is_leaf);
    if (sc_is_figure(leaf->shape)) return &leaf->shape->figure.pieces[leaf->span.x0];
    *box = sc_piece_box(leaf->shape->kind == SC_MASK ? box_of_pixels(leaf) : leaf->bounds);
    return box;
}
