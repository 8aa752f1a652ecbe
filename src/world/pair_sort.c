/* A radix sort of pairs, with as few passes as the number of slots allows. */
#include "../geometry/bits.h"
#include "pairs.h"
#include <string.h>

enum { MOST_DIGIT_BITS = 11 };

static void sort_by_digit(const sc_pair_key *restrict from, sc_pair_key *restrict to, size_t count,
                          int shift, int bits) {
    uint32_t starts[1 << MOST_DIGIT_BITS], mask = (1U << bits) - 1, total = 0;
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[(from[i] >> shift) & mask]++;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t here = starts[digit];
        starts[digit] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++) to[starts[(from[i] >> shift) & mask]++] = from[i];
}

typedef struct buffers {
    sc_pair_key *sorted, *spare;
} buffers;

static void sort_by_slot(buffers *keys, size_t count, int shift, int slot_bits) {
    int widest = sc_min_int(sc_bits_highest(count) + 2, MOST_DIGIT_BITS);
    int passes = (slot_bits + widest - 1) / widest, bits = (slot_bits + passes - 1) / passes;
    for (int pass = 0; pass < passes; pass++) {
        sort_by_digit(keys->sorted, keys->spare, count, shift + pass * bits, bits);
        *keys = (buffers){keys->spare, keys->sorted};
    }
}

/* Gives up once it has moved keys further than a radix sort would. */
static bool finish_by_insertion(sc_pair_key *keys, size_t count) {
    size_t moves = 0;
    for (size_t i = 1; i < count; i++) {
        sc_pair_key key = keys[i];
        size_t j = i;
        for (; j > 0 && keys[j - 1] > key; j--) keys[j] = keys[j - 1];
        keys[j] = key;
        moves += i - j;
        if (moves > 4 * count) return false;
    }
    return true;
}

sc_status sc_sort_pairs(sc_world *world) {
    size_t count = world->pairs.count, kept = 0;
    if (count < 2) return SC_OK;
    if (!SC_RESERVE(&world->allocator, world->spare_pairs, count)) return SC_NO_MEMORY;
    int slot_bits = sc_bits_highest(world->slot_count) + 1;
    buffers keys = {world->pairs.items, world->spare_pairs.items};
    /* Most bodies have few partners, so sorting by the older leaves little to do. */
    sort_by_slot(&keys, count, 32, slot_bits);
    if (!finish_by_insertion(keys.sorted, count)) {
        sort_by_slot(&keys, count, 0, slot_bits);
        sort_by_slot(&keys, count, 32, slot_bits);
    }
    sc_pair_key last = UINT64_MAX, *pairs = world->pairs.items;
    for (size_t i = 0; i < count; i++) {
        sc_pair_key key = keys.sorted[i];
        pairs[kept] = key;
        kept += key != last;
        last = key;
    }
    world->pairs.count = kept;
    return kept > SC_MAX_PAIRS ? SC_TOO_MANY_PAIRS : SC_OK;
}
