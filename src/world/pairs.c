#include "pairs.h"
#include "../geometry/bits.h"
#include <string.h>

/* Boxes in world coordinates are rounded, so only the shapes can judge a near thing. */
static inline bool are_overlapping(const sc_record *a, const sc_record *b) {
    double depth = sc_box_depth(sc_box_difference(a->box, b->box, sc_v(0, 0)));
    if (depth < SC_EPSILON / 2) return false;
    int shared = a->flags & b->flags;
    if (!(shared & SC_PLAIN) &&
        !(sc_share_z(a->body, b->body) && sc_pair_is_wanted(a->body, b->body)))
        return false;
    return ((shared & SC_BOX) && depth > 2 * SC_EPSILON) || sc_bodies_overlap(a->body, b->body);
}

static inline bool are_approaching(const sc_record *a, const sc_record *b) {
    return !sc_same(a->body->velocity, b->body->velocity);
}

void sc_sink_pairs(sc_pair_sink *sink, const uint32_t *slots, size_t count) {
    sc_world *world = sink->world;
    /* Repeats do not count toward the limit, and sorting them out makes room for a while. */
    if (sink->status == SC_OK && world->pairs.count > SC_MAX_PAIRS + SC_MAX_PAIRS / 8)
        sink->status = sc_sort_pairs(world);
    if (sink->status == SC_OK &&
        !SC_RESERVE(&world->allocator, world->pairs, world->pairs.count + count))
        sink->status = SC_NO_MEMORY;
    if (sink->status != SC_OK || count == 0) return;
    const sc_record *records = world->records;
    sc_pair_key *end = world->pairs.items + world->pairs.count;
    for (; count > 0; count--, slots += 2) {
        const sc_record *a = &records[slots[0]], *b = &records[slots[1]];
        bool interested = ((a->interest >> b->layer) | (b->interest >> a->layer)) & 1;
        if (!interested || a->owner == b->owner || (a->flags & b->flags & SC_STATIC)) continue;
        if (sink->test == SC_OVERLAPPING ? are_overlapping(a, b) : are_approaching(a, b))
            *end++ = sc_key_of(slots[0], slots[1]);
    }
    world->pairs.count = (size_t)(end - world->pairs.items);
}

static void find_static_partners(sc_pair_sink *sink) {
    sc_world *world = sink->world;
    uint32_t batch[2 * SC_SINK_BATCH];
    size_t count = 0;
    for (uint32_t i = 0; i < world->moving.count && sink->status == SC_OK; i++) {
        uint32_t slot = world->moving.slots[i];
        uint32_t found = sc_grid_find(&world->grid, world->records, world->grid.static_classes,
                                      world->records[slot].box, sc_v(0, 0), world->found.slots);
        for (uint32_t n = 0; n < found; n++) {
            uint32_t partner = world->found.slots[n];
            if ((~world->records[partner].flags & (SC_STATIC | SC_PRESENT)) != 0) continue;
            batch[2 * count] = slot;
            batch[2 * count + 1] = partner;
            if (++count < SC_SINK_BATCH) continue;
            sc_sink_pairs(sink, batch, count);
            count = 0;
        }
    }
    sc_sink_pairs(sink, batch, count);
}

sc_status sc_find_pairs(sc_world *world, sc_pair_test test) {
    sc_pair_sink sink = {world, test, SC_OK};
    world->pairs.count = 0;
    if (world->moving.count == 0) return SC_OK;
    /* Sorting a body into the snapshot costs a quarter of a search of the grid. */
    bool few_statics = world->statics.count / 4 <= world->moving.count;
    sc_snapshot_pairs(&sink, few_statics);
    if (!few_statics) find_static_partners(&sink);
    return sink.status;
}

enum { MOST_DIGIT_BITS = 11 };

/* One pass of a radix sort, on a digit of the key with its two slots packed `slot_bits` apart. */
static void sort_by_digit(const sc_pair_key *from, sc_pair_key *to, size_t count, int slot_bits,
                          int shift, int bits) {
    uint32_t starts[1 << MOST_DIGIT_BITS], mask = (1U << bits) - 1, total = 0;
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[((from[i] >> 32 << slot_bits | (uint32_t)from[i]) >> shift) & mask]++;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t here = starts[digit];
        starts[digit] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[((from[i] >> 32 << slot_bits | (uint32_t)from[i]) >> shift) & mask]++] = from[i];
}

sc_status sc_sort_pairs(sc_world *world) {
    size_t count = world->pairs.count, kept = 0;
    if (count < 2) return SC_OK;
    if (!SC_RESERVE(&world->allocator, world->spare_pairs, count)) return SC_NO_MEMORY;
    int slot_bits = sc_bits_highest(world->slot_count) + 1;
    int widest = sc_min_int(sc_bits_highest(count) + 3, MOST_DIGIT_BITS);
    int passes = (2 * slot_bits + widest - 1) / widest,
        bits = (2 * slot_bits + passes - 1) / passes;
    sc_pair_key *sorted = world->pairs.items, *spare = world->spare_pairs.items;
    for (int pass = 0; pass < passes; pass++) {
        sc_pair_key *source = sorted;
        sort_by_digit(source, spare, count, slot_bits, pass * bits, bits);
        sorted = spare;
        spare = source;
    }
    sc_pair_key last = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        sc_pair_key key = sorted[i];
        world->pairs.items[kept] = key;
        kept += key != last;
        last = key;
    }
    world->pairs.count = kept;
    return kept > SC_MAX_PAIRS ? SC_TOO_MANY_PAIRS : SC_OK;
}
