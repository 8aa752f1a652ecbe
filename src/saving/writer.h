/* Writes the parts of a snapshot, either as bytes or into a hash. The checksum and the bytes share
   this code, so that neither can leave out what the other has. */
#ifndef SC_WRITER_H
#define SC_WRITER_H

#include "format.h"

typedef SC_ARRAY(uint8_t) sc_bytes;

typedef struct sc_writer {
    sc_bytes *bytes; /* NULL to hash */
    const sc_allocator *allocator;
    uint64_t hash;
    bool has_failed; /* for lack of memory */
} sc_writer;

/* Every step can be undone, so a change in any one value always changes the hash. */
static inline uint64_t sc_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 32;
}

/* The lowest `size` bytes of the value. */
void sc_write_fixed(sc_writer *writer, uint64_t value, int size);
void sc_write_whole(sc_writer *writer, uint64_t value);
void sc_write_name(sc_writer *writer, const sc_name *name);
void sc_write_layers(sc_writer *writer, const sc_layer_names *layers);
/* All of a figure, and of a grid all but its pixels, cells and tiles. */
void sc_write_outline(sc_writer *writer, const sc_shape *shape);
/* The caller says what stands for its entity and its shape. */
void sc_write_body(sc_writer *writer, const sc_snapshot *snapshot, size_t number, uint64_t entity,
                   uint64_t shape);
/* The pairs and the logged hits. */
void sc_write_events(sc_writer *writer, const sc_snapshot *snapshot);

#endif
