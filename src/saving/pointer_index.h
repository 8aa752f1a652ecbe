/* Numbers pointers in the order in which they are first seen, so that no address reaches a result.
 */
#ifndef SC_POINTER_INDEX_H
#define SC_POINTER_INDEX_H

#include "../world/array.h"

typedef struct sc_indexed {
    const void *pointer;
    uint64_t value; /* the caller's */
} sc_indexed;

typedef struct sc_pointer_index {
    SC_ARRAY(sc_indexed) seen;
    SC_ARRAY(uint32_t) table; /* open addressing: a place in `seen` plus 1, or 0 */
} sc_pointer_index;

#define SC_NOT_INDEXED UINT32_MAX

/* Its place in `seen`, or SC_NOT_INDEXED. */
uint32_t sc_index_find(const sc_pointer_index *index, const void *pointer);
/* Adds one that is not there yet. False when memory runs out. */
bool sc_index_add(sc_pointer_index *index, const sc_allocator *allocator, sc_indexed item);
void sc_index_clear(sc_pointer_index *index);
void sc_index_release(sc_pointer_index *index, const sc_allocator *allocator);

#endif
