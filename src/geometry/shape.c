#include "shape.h"
#include <stdlib.h>
#include <string.h>

static size_t tree_size(int pieces) {
    return pieces > 1 ? (size_t)pieces - 1 : 0;
}

static size_t hulls_size(int pieces, int points) {
    return (size_t)pieces * sizeof(sc_ring) + (size_t)points * (sizeof(sc_vec) + sizeof(sc_edge));
}

size_t sc_figure_storage_size(int pieces, int points) {
    return (size_t)pieces * sizeof(sc_piece) + tree_size(pieces) * sizeof(sc_box) +
           hulls_size(pieces, points);
}

void sc_figure_begin(sc_shape *shape, sc_kind kind, int pieces, void *storage) {
    sc_box *tree = (void *)((sc_piece *)storage + pieces);
    *shape = (sc_shape){.kind = kind,
                        .figure = {storage, tree, (void *)(tree + tree_size(pieces)), 0, 0}};
}

sc_vec *sc_figure_next_points(const sc_shape *shape) {
    const sc_figure *figure = &shape->figure;
    return (void *)(figure->hulls + hulls_size(figure->piece_count, figure->point_count));
}

void sc_figure_add(sc_shape *shape, const sc_piece *piece) {
    sc_figure *figure = &shape->figure;
    sc_piece *copy = &figure->pieces[figure->piece_count];
    *copy = *piece;
    if (piece->points) {
        sc_vec *points = sc_figure_next_points(shape);
        sc_ring *ring = piece->count > 1 ? (void *)(points + piece->count) : NULL;
        copy->points = memmove(points, piece->points, (size_t)piece->count * sizeof *points);
        copy->ring = ring;
        if (ring) sc_ring_init(ring, points, piece->count);
        sc_piece_measure(copy);
    }
    figure->piece_count++;
    figure->point_count += piece->count;
    shape->has_segments |= sc_piece_is_segment(piece);
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

/* The order is total, so every C library sorts alike: pieces with equal bounds are equal boxes,
   or have their points at different places in one array. */
static int compare_pieces(const sc_piece *a, const sc_piece *b, double first_order) {
    const double orders[] = {first_order, a->bounds.min.x - b->bounds.min.x,
                             a->bounds.min.y - b->bounds.min.y, a->bounds.max.x - b->bounds.max.x,
                             a->bounds.max.y - b->bounds.max.y};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
        if (orders[i] != 0) return compare_numbers(orders[i], 0);
    if (!a->points || !b->points) return !b->points - !a->points;
    return (a->points > b->points) - (a->points < b->points);
}

static sc_vec doubled_centre(const void *piece) {
    return sc_add(((const sc_piece *)piece)->bounds.min, ((const sc_piece *)piece)->bounds.max);
}

static int compare_by_x(const void *a, const void *b) {
    return compare_pieces(a, b, doubled_centre(a).x - doubled_centre(b).x);
}
static int compare_by_y(const void *a, const void *b) {
    return compare_pieces(a, b, doubled_centre(a).y - doubled_centre(b).y);
}

static void arrange(sc_piece *pieces, int from, int to) {
    if (to - from <= 2) return;
    sc_box centres = sc_box_at(doubled_centre(&pieces[from]));
    for (int i = from + 1; i < to; i++)
        centres = sc_box_union(centres, sc_box_at(doubled_centre(&pieces[i])));
    sc_vec spread = sc_box_size(centres);
    qsort(pieces + from, (size_t)(to - from), sizeof *pieces,
          spread.x >= spread.y ? compare_by_x : compare_by_y);
    arrange(pieces, from, (from + to) / 2);
    arrange(pieces, (from + to) / 2, to);
}

static sc_box fit_tree(sc_figure *figure, int from, int to) {
    if (to - from == 1) return figure->pieces[from].bounds;
    int middle = (from + to) / 2;
    sc_box first = fit_tree(figure, from, middle);
    return figure->tree[middle - 1] = sc_box_union(first, fit_tree(figure, middle, to));
}

void sc_figure_measure(sc_shape *shape) {
    if (shape->figure.piece_count > 0)
        shape->bounds = fit_tree(&shape->figure, 0, shape->figure.piece_count);
    shape->size = sc_box_size(shape->bounds);
}

void sc_figure_finish(sc_shape *shape) {
    arrange(shape->figure.pieces, 0, shape->figure.piece_count);
    sc_figure_measure(shape);
}

sc_shape sc_shape_of_piece(sc_piece *piece) {
    return (sc_shape){.kind = sc_piece_is_box(piece) ? SC_RECT : SC_GROUP,
                      .has_segments = sc_piece_is_segment(piece),
                      .bounds = piece->bounds,
                      .size = sc_box_size(piece->bounds),
                      .figure = {.pieces = piece, .piece_count = 1, .point_count = piece->count}};
}

void sc_rect_init(sc_shape *shape, sc_vec corner, sc_vec size, void *storage) {
    sc_figure_begin(shape, SC_RECT, 1, storage);
    sc_piece box = sc_piece_box((sc_box){corner, sc_add(corner, size)});
    if (size.x > 0 && size.y > 0) sc_figure_add(shape, &box);
    shape->bounds = box.bounds;
    shape->size = size;
}

void sc_ellipse_init(sc_shape *shape, sc_kind kind, sc_vec centre, sc_vec radii, void *storage) {
    sc_figure_begin(shape, kind, 1, storage);
    sc_piece disc = {.points = &centre, .count = 1, .radius = radii.x};
    if (radii.x != radii.y)
        disc = (sc_piece){
            .points = &centre, .count = 1, .stretched = true, .axes = {{radii.x, 0}, {0, radii.y}}};
    if (radii.x > 0 && radii.y > 0) sc_figure_add(shape, &disc);
    shape->bounds = (sc_box){sc_sub(centre, radii), sc_add(centre, radii)};
    shape->size = sc_scale(radii, 2);
}

void sc_capsule_init(sc_shape *shape, sc_kind kind, sc_vec from, sc_vec to, double radius,
                     void *storage) {
    sc_figure_begin(shape, kind, 1, storage);
    const sc_vec ends[] = {from, to};
    sc_piece piece = {.points = ends, .count = sc_same(from, to) ? 1 : 2, .radius = radius};
    if (piece.count == 2 || radius > 0) sc_figure_add(shape, &piece);
    shape->bounds = sc_box_at(from);
    sc_figure_measure(shape);
}

sc_box sc_points_bounds(const sc_vec *points, int count) {
    sc_piece all = {.points = points, .count = count};
    sc_piece_measure(&all);
    return all.bounds;
}

void sc_chain_init(sc_shape *shape, const sc_vec *points, int count, void *storage) {
    sc_figure_begin(shape, SC_CHAIN, count - 1, storage);
    for (int i = 0; i + 1 < count; i++)
        if (!sc_same(points[i], points[i + 1]))
            sc_figure_add(shape, &(sc_piece){.points = points + i, .count = 2});
    shape->bounds = sc_box_at(points[0]);
    sc_figure_finish(shape);
}

size_t sc_mask_shape_storage_size(int width, int height) {
    return sizeof(sc_mask) + sc_mask_storage_size(width, height);
}

void sc_mask_shape_begin(sc_shape *shape, sc_area area, void *storage, const sc_kernels *kernels) {
    sc_box bounds = {{area.x0, area.y0}, {area.x1, area.y1}};
    *shape = (sc_shape){.kind = SC_MASK,
                        .bounds = bounds,
                        .size = sc_box_size(bounds),
                        .grain = 1,
                        .mask = storage};
    *shape->mask = (sc_mask){.kernels = kernels};
}

void sc_mask_shape_finish(sc_shape *shape) {
    sc_mask *mask = shape->mask;
    sc_mask_init(mask, (int)shape->size.x, (int)shape->size.y, mask + 1, mask->kernels);
}

void sc_mask_shape_init(sc_shape *shape, sc_area area, void *storage, const sc_kernels *kernels) {
    sc_mask_shape_begin(shape, area, storage, kernels);
    sc_mask_shape_finish(shape);
}
