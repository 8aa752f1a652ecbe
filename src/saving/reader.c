#include "reader.h"
#include <string.h>

bool sc_expect(sc_reader *reader, bool condition, const char *what) {
    if (!condition && !reader->bad) {
        reader->bad = what;
        reader->next = reader->end;
    }
    return !reader->bad;
}

bool sc_expect_memory(sc_reader *reader, bool has_memory) {
    reader->lacks_memory |= !has_memory && !reader->bad;
    return sc_expect(reader, has_memory, "size");
}

uint64_t sc_read_fixed(sc_reader *reader, int size, const char *what) {
    if (!sc_expect(reader, reader->end - reader->next >= size, what)) return 0;
    uint64_t value = 0;
    for (int i = 0; i < size; i++) value |= (uint64_t)*reader->next++ << 8 * i;
    return value;
}

uint64_t sc_read_whole(sc_reader *reader, uint64_t highest, const char *what) {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
        uint64_t byte = sc_read_fixed(reader, 1, what);
        if (!sc_expect(reader, shift < 63 || byte <= 1, what)) return 0;
        value |= (byte & 127) << shift;
        if (byte < 128) return sc_expect(reader, value <= highest, what) ? value : 0;
    }
}

int64_t sc_read_signed(sc_reader *reader, int64_t highest, const char *what) {
    /* The widest range has one more negative value. */
    uint64_t value =
        sc_read_whole(reader, highest == INT64_MAX ? UINT64_MAX : 2 * (uint64_t)highest, what);
    return value & 1 ? -(int64_t)(value >> 1) - 1 : (int64_t)(value >> 1);
}

uint32_t sc_read_index(sc_reader *reader, size_t count, const char *what) {
    return sc_expect(reader, count > 0, what) ? (uint32_t)sc_read_whole(reader, count - 1, what)
                                              : 0;
}

uint32_t sc_read_count(sc_reader *reader, uint32_t highest, size_t least_size, const char *what) {
    uint32_t count = (uint32_t)sc_read_whole(reader, highest, what);
    size_t left = (size_t)(reader->end - reader->next);
    return sc_expect(reader, count <= left / least_size, what) ? count : 0;
}

double sc_read_number(sc_reader *reader, double low, double high, const char *what) {
    uint64_t bits = sc_read_fixed(reader, sizeof bits, what);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return sc_expect(reader, value >= low && value <= high, what) ? value : 0;
}

sc_vec sc_read_vec(sc_reader *reader, double highest, const char *what) {
    double x = sc_read_number(reader, -highest, highest, what);
    return sc_v(x, sc_read_number(reader, -highest, highest, what));
}
