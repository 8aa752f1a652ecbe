/* Builds shapes and worlds from C, and frees them together. */
#ifndef SC_BUILD_H
#define SC_BUILD_H

#include "../../src/geometry/polygon.h"
#include "../../src/geometry/tile_map.h"
#include "../../src/world/world.h"
#include "driver.h"

/* Separate allocations, so that a sanitizer guards each. */
typedef struct heap {
    void **blocks;
    size_t count, capacity;
    const sc_kernels *kernels;
} heap;

static inline void *heap_take(heap *from, size_t size) {
    if (from->count == from->capacity) {
        from->capacity = 2 * from->capacity + 64;
        void **blocks = realloc(from->blocks, from->capacity * sizeof *blocks);
        CHECK(blocks, "out of memory");
        from->blocks = blocks;
    }
    return from->blocks[from->count++] = allocate(size);
}

static inline void heap_free(heap *all) {
    while (all->count > 0) free(all->blocks[--all->count]);
    free(all->blocks);
}

static inline sc_shape *build_shape(heap *on, size_t storage_size) {
    return heap_take(on, sizeof(sc_shape) + storage_size);
}

static inline sc_shape *build_rect(heap *on, sc_vec corner, sc_vec size) {
    sc_shape *shape = build_shape(on, sc_figure_storage_size(1, 0));
    sc_rect_init(shape, corner, size, shape + 1);
    return shape;
}

static inline sc_shape *build_ellipse(heap *on, sc_vec centre, sc_vec radii) {
    sc_shape *shape = build_shape(on, sc_figure_storage_size(1, 1));
    sc_ellipse_init(shape, radii.x == radii.y ? SC_CIRCLE : SC_ELLIPSE, centre, radii, shape + 1);
    return shape;
}

static inline sc_shape *build_capsule(heap *on, sc_vec from, sc_vec to, double radius) {
    sc_shape *shape = build_shape(on, sc_figure_storage_size(1, 2));
    sc_capsule_init(shape, radius > 0 ? SC_CAPSULE : SC_SEGMENT, from, to, radius, shape + 1);
    return shape;
}

/* NULL when it crosses itself. */
static inline sc_shape *build_polygon(heap *on, const sc_vec *points, int count) {
    sc_polygon_plan plan;
    if (!sc_polygon_make_plan(&plan, points, count, heap_take(on, sc_polygon_scratch_size(count))))
        return NULL;
    sc_shape *shape = build_shape(on, sc_figure_storage_size(plan.piece_count, plan.point_count));
    sc_polygon_init(shape, &plan, shape + 1);
    return shape;
}

static inline sc_shape *build_chain(heap *on, const sc_vec *points, int count) {
    sc_shape *shape = build_shape(on, sc_figure_storage_size(count - 1, 2 * count));
    sc_chain_init(shape, points, count, shape + 1);
    return shape;
}

static inline sc_shape *build_group(heap *on, const sc_shape *a, const sc_shape *b) {
    int pieces = a->figure.piece_count + b->figure.piece_count;
    sc_shape *shape = build_shape(
        on, sc_figure_storage_size(pieces, a->figure.point_count + b->figure.point_count));
    sc_figure_begin(shape, SC_GROUP, pieces, shape + 1);
    for (int i = 0; i < a->figure.piece_count; i++) sc_figure_add(shape, &a->figure.pieces[i]);
    for (int i = 0; i < b->figure.piece_count; i++) sc_figure_add(shape, &b->figure.pieces[i]);
    sc_figure_finish(shape);
    return shape;
}

/* A mask with the brush painted into it. */
static inline sc_shape *build_mask(heap *on, int width, int height, const sc_shape *brush) {
    sc_shape *shape = build_shape(on, sc_mask_shape_storage_size(width, height));
    sc_mask_shape_init(shape, (sc_area){0, 0, width, height}, shape + 1, on->kernels);
    sc_mask_paint(shape, brush, sc_v(0, 0), true);
    return shape;
}

enum { FULL_TILE = 1, SLOPE_TILE, ROUND_TILE, MASK_TILE, LEDGE_TILE, TILE_IDS };

/* An empty map of square tiles, with those ids defined. */
static inline sc_shape *build_tile_map(heap *on, int cols, int rows, double side) {
    sc_shape *shape = build_shape(on, sc_tile_map_storage_size(cols, rows));
    sc_tile_map_init(shape, cols, rows, sc_v(side, side), shape + 1);
    uint32_t capacity = sc_tile_map_capacity_needed(shape->map);
    sc_tile_map_grow(shape->map, heap_take(on, capacity * sizeof(sc_tile)), capacity);
    const sc_vec slope[] = {{0, side}, {side, 0}, {side, side}}, half = {side / 2, side / 2};
    const sc_shape *disc = build_ellipse(on, half, half);
    const sc_tile tiles[] = {{build_polygon(on, slope, 3), SLOPE_TILE, false},
                             {disc, ROUND_TILE, false},
                             {build_mask(on, (int)side, (int)side, disc), MASK_TILE, false},
                             {build_rect(on, sc_v(0, 0), sc_v(side, side / 4)), LEDGE_TILE, true}};
    for (int i = 0; i < COUNT_OF(tiles); i++) sc_tile_map_define(shape, tiles[i]);
    return shape;
}

static inline sc_placement *build_placement(heap *on, const sc_shape *source,
                                            const sc_transform *transform) {
    size_t size = sc_transformed_storage_size(source, transform);
    sc_placement *placement = heap_take(on, sizeof *placement + size);
    placement->storage_size = size;
    sc_placement_set(placement, source, transform);
    return placement;
}

/* Gives the body a shape, and a transform unless that is NULL. */
static inline void place_body(heap *on, sc_body *body, const sc_shape *source,
                              const sc_transform *transform) {
    body->placement = transform ? build_placement(on, source, transform) : NULL;
    body->shape = transform ? &body->placement->shape : source;
    sc_body_changed(body);
}

static inline void *resize_with_realloc(void *context, void *block, size_t old_size, size_t size) {
    (void)context, (void)old_size;
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static inline void build_world(const heap *on, sc_world *world) {
    sc_world_init(world, (sc_allocator){resize_with_realloc, NULL}, on->kernels);
}

#endif
