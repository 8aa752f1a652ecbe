#include "hit_log.h"
#include <string.h>

static sc_pair_key key_at(const sc_hit_log *log, size_t place) {
    return sc_key_of(log->hits.items[place].mover, log->hits.items[place].other);
}

static uint32_t *entry_for(const sc_hit_log *log, sc_pair_key key) {
    for (size_t i = (size_t)((key * 0x9e3779b97f4a7c15U) >> 36);; i++) {
        uint32_t *entry = &log->table.items[i & (log->table.count - 1)];
        if (*entry == 0 || key_at(log, *entry - 1) == key) return entry;
    }
}

void sc_hit_log_reindex(sc_hit_log *log) {
    if (log->table.count == 0) return;
    memset(log->table.items, 0, log->table.count * sizeof *log->table.items);
    for (size_t i = 0; i < log->hits.count; i++) *entry_for(log, key_at(log, i)) = (uint32_t)i + 1;
}

bool sc_hit_log_reserve(sc_hit_log *log, const sc_allocator *allocator, size_t more) {
    size_t wanted = log->hits.count + more, size = log->table.count ? log->table.count : 64;
    if (!SC_RESERVE(allocator, log->hits, wanted)) return false;
    if (2 * wanted <= log->table.count) return true;
    while (size < 2 * wanted) size *= 4;
    if (!SC_RESERVE(allocator, log->table, size)) return false;
    log->table.count = size;
    sc_hit_log_reindex(log);
    return true;
}

void sc_hit_log_add(sc_hit_log *log, const sc_pair_hit *hit) {
    uint32_t *entry = entry_for(log, sc_key_of(hit->mover, hit->other));
    if (*entry && log->hits.items[*entry - 1].resets == hit->resets) return;
    log->hits.items[log->hits.count++] = *hit;
    *entry = (uint32_t)log->hits.count;
}

const sc_pair_hit *sc_hit_log_find(const sc_hit_log *log, sc_pair_key key) {
    uint32_t entry = log->hits.count ? *entry_for(log, key) : 0;
    return entry ? &log->hits.items[entry - 1] : NULL;
}

void sc_hit_log_keep_last(sc_hit_log *log, size_t count) {
    memmove(log->hits.items, log->hits.items + log->hits.count - count,
            count * sizeof *log->hits.items);
    log->hits.count = count;
    sc_hit_log_reindex(log);
}

void sc_hit_log_clear(sc_hit_log *log) {
    log->hits.count = log->table.count = 0;
}

void sc_hit_log_release(sc_hit_log *log, const sc_allocator *allocator) {
    SC_RELEASE(allocator, log->hits);
    SC_RELEASE(allocator, log->table);
}
