/* A snapshot as bytes, and as a checksum. Both read its grids as they are now, and are false when
   memory runs out. */
#ifndef SC_ENCODE_H
#define SC_ENCODE_H

#include "writer.h"

/* `names` has the name of each body's entity. `bytes` is empty, and the caller releases it. */
bool sc_encode(const sc_snapshot *snapshot, const sc_layer_names *layers, const sc_name *names,
               const sc_allocator *allocator, sc_bytes *bytes);

bool sc_checksum(const sc_snapshot *snapshot, const sc_layer_names *layers,
                 const sc_allocator *allocator, sc_pointer_index *scratch, uint64_t *checksum);

#endif
