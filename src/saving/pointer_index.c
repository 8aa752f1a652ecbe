#include "pointer_index.h"
#include <string.h>

static uint32_t *entry_for(const sc_pointer_index *index, const void *pointer) {
    for (size_t i = (size_t)(((uint64_t)(uintptr_t)pointer * 0x9e3779b97f4a7c15U) >> 32);; i++) {
        uint32_t *entry = &index->table.items[i & (index->table.count - 1)];
        if (*entry == 0 || index->seen.items[*entry - 1].pointer == pointer) return entry;
    }
}

uint32_t sc_index_find(const sc_pointer_index *index, const void *pointer) {
    return index->seen.count ? *entry_for(index, pointer) - 1 : SC_NOT_INDEXED;
}

bool sc_index_add(sc_pointer_index *index, const sc_allocator *allocator, sc_indexed item) {
    if (2 * index->seen.count >= index->table.count) {
        size_t size = index->table.count ? 4 * index->table.count : 16;
        if (!SC_RESERVE(allocator, index->table, size)) return false;
        index->table.count = size;
        memset(index->table.items, 0, size * sizeof *index->table.items);
        for (size_t i = 0; i < index->seen.count; i++)
            *entry_for(index, index->seen.items[i].pointer) = (uint32_t)i + 1;
    }
    if (!SC_APPEND(allocator, index->seen, item)) return false;
    *entry_for(index, item.pointer) = (uint32_t)index->seen.count;
    return true;
}

void sc_index_clear(sc_pointer_index *index) {
    index->seen.count = index->table.count = 0;
}

void sc_index_release(sc_pointer_index *index, const sc_allocator *allocator) {
    SC_RELEASE(allocator, index->seen);
    SC_RELEASE(allocator, index->table);
}
