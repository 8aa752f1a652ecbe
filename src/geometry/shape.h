/* Shapes: figures, which are fixed sets of convex pieces, and the two grids, masks and tile maps.

   The caller owns all storage, which must be 8-aligned and stay where it is. */
#ifndef SC_SHAPE_H
#define SC_SHAPE_H

#include "mask.h"
#include "piece.h"

typedef enum sc_kind {
    SC_RECT,
    SC_CIRCLE,
    SC_ELLIPSE,
    SC_CAPSULE,
    SC_SEGMENT,
    SC_POLYGON,
    SC_CHAIN,
    SC_GROUP,
    SC_MASK,
    SC_TILE_MAP
} sc_kind;

/* An empty shape has no pieces. */
typedef struct sc_figure {
    sc_piece *pieces;
    /* A tree: the pieces [from, to), if two or more, lie in tree[(from + to) / 2 - 1]. */
    sc_box *tree;
    char *hulls;                  /* each piece's points, and then its ring */
    int piece_count, point_count; /* a box counts four points, though it stores none */
} sc_figure;

/* The side from which a one-way body or tile blocks. */
typedef enum sc_side { SC_ALL_SIDES, SC_UP, SC_DOWN, SC_LEFT, SC_RIGHT } sc_side;

static inline sc_vec sc_side_normal(int side) {
    return sc_v((side == SC_RIGHT) - (side == SC_LEFT), (side == SC_DOWN) - (side == SC_UP));
}

typedef struct sc_tile {
    const struct sc_shape *shape; /* NULL for nothing solid */
    uint32_t id;                  /* 0 in a free slot */
    uint8_t one_way;              /* an sc_side */
} sc_tile;

typedef struct sc_tile_map {
    uint32_t *ids;
    uint64_t blanks[64]; /* see tile_blanks.h */
    sc_tile *tiles;      /* a hash table of the defined ids */
    uint32_t tile_count, tile_capacity;
    int cols, rows;
    sc_vec tile_size;
    /* Edit n changed the cell ids[edits[n % edits_kept]]. */
    uint64_t edit_count, edits_kept;
    uint32_t *edits;
    sc_grid_history history;
    bool are_tiles_lent; /* to a saved state, so the table must move before it changes */
} sc_tile_map;

/* A copy of a tile map's sc_shape can hide some of its tiles from every test. */
typedef enum sc_hidden_tiles { SC_HIDE_NONE, SC_HIDE_ONE_WAY, SC_HIDE_TWO_WAY } sc_hidden_tiles;

/* It can also hide the cells, counted from 1, that a function picks. */
typedef struct sc_cell_filter {
    bool (*hides)(const struct sc_cell_filter *filter, int col, int row); /* or NULL */
    const void *viewer, *owner;
} sc_cell_filter;

enum { SC_MAX_GRAIN = 16 };

typedef struct sc_shape {
    sc_kind kind;
    uint8_t hidden_tiles; /* an sc_hidden_tiles */
    bool has_segments, has_one_way_tiles;
    /* How many pixels high the steps of a mask's outline are: above 1 once it is scaled up. A tile
       map has that of its coarsest mask, and a shape without masks 0. */
    uint8_t grain;
    /* A grid's bounds are its whole box, so edits leave them alone. */
    sc_box bounds;
    sc_vec size; /* as it was given: subtracting the bounds would round */
    union {
        sc_figure figure;
        sc_mask *mask; /* its top-left pixel is at bounds.min */
        struct {
            sc_tile_map *map;
            sc_cell_filter filter;
        };
    };
} sc_shape;

static inline bool sc_is_figure(const sc_shape *shape) {
    return shape->kind < SC_MASK;
}
static inline bool sc_is_convex(const sc_shape *shape) {
    return sc_is_figure(shape) && shape->figure.piece_count == 1;
}
static inline bool sc_is_box(const sc_shape *shape) {
    return shape->kind == SC_RECT && shape->figure.piece_count == 1;
}

/* A figure is begun, given its pieces and finished. */
size_t sc_figure_storage_size(int pieces, int points);
void sc_figure_begin(sc_shape *shape, sc_kind kind, int pieces, void *storage);
/* Copies the piece and its points. */
void sc_figure_add(sc_shape *shape, const sc_piece *piece);
/* Where the next piece's points will go. They may be written there beforehand. */
sc_vec *sc_figure_next_points(const sc_shape *shape);
/* Arranges the pieces for searching, and finishes. */
void sc_figure_finish(sc_shape *shape);
/* Finishes, keeping the order of the pieces. An empty figure keeps the bounds that it was given. */
void sc_figure_measure(sc_shape *shape);
/* A shape that borrows one piece. */
sc_shape sc_shape_of_piece(sc_piece *piece);

/* These take sc_figure_storage_size(1, 2) bytes. */
void sc_rect_init(sc_shape *shape, sc_vec corner, sc_vec size, void *storage);
void sc_ellipse_init(sc_shape *shape, sc_kind kind, sc_vec centre, sc_vec radii, void *storage);
void sc_capsule_init(sc_shape *shape, sc_kind kind, sc_vec from, sc_vec to, double radius,
                     void *storage);
/* Takes sc_figure_storage_size(count - 1, 2 * count) bytes. */
void sc_chain_init(sc_shape *shape, const sc_vec *points, int count, void *storage);
/* The box around one or more points. */
sc_box sc_points_bounds(const sc_vec *points, int count);

size_t sc_mask_shape_storage_size(int width, int height);
void sc_mask_shape_init(sc_shape *shape, sc_area area, void *storage, const sc_kernels *kernels);
/* The same in two steps. In between the shape has its bounds, and a mask of no width or height. */
void sc_mask_shape_begin(sc_shape *shape, sc_area area, void *storage, const sc_kernels *kernels);
void sc_mask_shape_finish(sc_shape *shape);
/* Sets or clears the pixels whose centres are in `brush`, shifted by `at`, and counts those that
   changed. The brush must not be the mask, nor have it for a tile. */
int64_t sc_mask_paint(sc_shape *mask, const sc_shape *brush, sc_vec at, bool solid);

#endif
