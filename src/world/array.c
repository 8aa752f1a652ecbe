#include "array.h"
#include <stdlib.h>
#include <string.h>

bool sc_array_resize(const sc_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                     size_t item_size) {
    if (wanted == *capacity) return true;
    if (wanted > SIZE_MAX / item_size) return false;
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = allocator->resize(allocator->context, block, *capacity * item_size, wanted * item_size);
    if (!block && wanted > 0) return false;
    memcpy(items, &block, sizeof block);
    *capacity = wanted;
    return true;
}

void sc_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *)) {
    if (count > 1) qsort(items, count, item_size, compare);
}

static int compare_slots(const void *a, const void *b) {
    return SC_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

void sc_sort_slots(uint32_t *slots, size_t count) {
    if (count > 24) {
        qsort(slots, count, sizeof *slots, compare_slots);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint32_t slot = slots[i];
        size_t j = i;
        for (; j > 0 && slots[j - 1] > slot; j--) slots[j] = slots[j - 1];
        slots[j] = slot;
    }
}
