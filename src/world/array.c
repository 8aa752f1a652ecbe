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

/* Splits the range of values in half until few are left, and then inserts each by taking the larger
   and smaller of neighbours. The order cannot be predicted, so nothing branches on it. */
void sc_sort_slots(uint32_t *slots, size_t count) {
    enum { FEW = 16 };
    while (count > FEW) {
        uint32_t low = UINT32_MAX, high = 0;
        for (size_t i = 0; i < count; i++) {
            low = slots[i] < low ? slots[i] : low;
            high = slots[i] > high ? slots[i] : high;
        }
        if (low == high) return;
        uint32_t middle = low + (high - low) / 2;
        size_t lower = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t slot = slots[i];
            slots[i] = slots[lower];
            slots[lower] = slot;
            lower += slot <= middle;
        }
        sc_sort_slots(slots, lower);
        slots += lower;
        count -= lower;
    }
    for (size_t i = 1; i < count; i++) {
        uint32_t carried = slots[i];
        for (size_t j = 0; j < i; j++) {
            uint32_t here = slots[j];
            slots[j] = here < carried ? here : carried;
            carried = here < carried ? carried : here;
        }
        slots[i] = carried;
    }
}
