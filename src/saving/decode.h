/* Bytes become a world in two steps. sc_decode checks all of them and notes what they hold, in
   memory that grows only with the bytes that it has read. The host then makes the shapes and the
   bodies, points the snapshot at them, and restores it into an empty world. */
#ifndef SC_DECODE_H
#define SC_DECODE_H

#include "reader.h"

typedef struct sc_decoded_shape {
    sc_shape outline;    /* its kind, bounds, size and grain, and a figure's counts */
    size_t storage_size; /* for sc_build_shape */
    size_t first, count; /* of its pieces or its tiles */
    size_t first_point;
    int cols, rows;
    sc_vec tile_size;
    const uint8_t *contents; /* a grid's pixels or cells */
} sc_decoded_shape;

typedef struct sc_decoded_piece {
    sc_piece piece; /* without its points */
    bool is_box;
} sc_decoded_piece;

typedef struct sc_decoded_tile {
    sc_tile tile;   /* without its shape */
    uint32_t shape; /* an earlier one, or SC_NO_NUMBER */
} sc_decoded_tile;

typedef struct sc_decoded_body {
    uint32_t entity, shape;
    uint32_t depth;
    bool is_tuned; /* whether it needs a tuning of its own */
    size_t room;   /* the storage of its placement; 0 for none */
} sc_decoded_body;

/* It starts as zeros, and points into the bytes. */
typedef struct sc_decoded {
    const sc_allocator *allocator;
    sc_reader reader;
    sc_layer_names layers;
    SC_ARRAY(sc_name) entities;
    SC_ARRAY(sc_decoded_shape) shapes;
    SC_ARRAY(sc_decoded_piece) pieces;
    SC_ARRAY(sc_vec) points;
    SC_ARRAY(sc_decoded_tile) tiles;
    SC_ARRAY(sc_decoded_body) bodies;
    SC_ARRAY(sc_pair_key) keys;
    sc_snapshot snapshot;
    char problem[128];
} sc_decoded;

/* False with a `problem`, or with reader.lacks_memory. Names may repeat: the host knows which of
   them are equal. */
bool sc_decode(sc_decoded *decoded, const uint8_t *bytes, size_t size,
               const sc_allocator *allocator);
/* Makes a shape. The host defines a map's tiles. */
void sc_build_shape(const sc_decoded *decoded, size_t number, sc_shape *shape, void *storage,
                    const sc_kernels *kernels);
void sc_decoded_release(sc_decoded *decoded, const sc_allocator *allocator);

/* For decode.c. */
void sc_read_shapes(sc_decoded *decoded);

#endif
