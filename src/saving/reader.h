/* Reads values from bytes that nobody vouches for. The first bad one is noted, and from then on
   every read gives a harmless value, so a caller need only stop before it uses an index. */
#ifndef SC_READER_H
#define SC_READER_H

#include "format.h"

typedef struct sc_reader {
    const uint8_t *next, *end;
    const char *bad; /* what was bad, or NULL */
    bool lacks_memory;
} sc_reader;

/* Each takes `what`, a name for the value. This one gives whether all is still well. */
bool sc_expect(sc_reader *reader, bool condition, const char *what);
bool sc_expect_memory(sc_reader *reader, bool has_memory);
uint64_t sc_read_fixed(sc_reader *reader, int size, const char *what);
uint64_t sc_read_whole(sc_reader *reader, uint64_t highest, const char *what);
int64_t sc_read_signed(sc_reader *reader, int64_t highest, const char *what);
uint32_t sc_read_index(sc_reader *reader, size_t count, const char *what);
/* Of things that take at least `least_size` bytes each, and so must fit in what is left. */
uint32_t sc_read_count(sc_reader *reader, uint32_t highest, size_t least_size, const char *what);
double sc_read_number(sc_reader *reader, double low, double high, const char *what);
sc_vec sc_read_vec(sc_reader *reader, double highest, const char *what);

#endif
