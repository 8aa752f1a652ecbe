/* Growable arrays on the host's allocator. A failed allocation changes nothing. */
#ifndef SC_ARRAY_H
#define SC_ARRAY_H

#include "../geometry/base.h"

/* Like realloc, but told the old size; a new size of 0 frees. */
typedef struct sc_allocator {
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} sc_allocator;

/* An item may be a pointer. */
#define SC_ITEM_SIZE(array) (sizeof *(array).items) /* NOLINT(bugprone-sizeof-expression) */

#define SC_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* `items` is the address of the array's pointer. A capacity of 0 frees. */
bool sc_array_resize(const sc_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                     size_t item_size);

/* Whether there is now room for `wanted` items. */
#define SC_RESERVE(allocator, array, wanted)                                                       \
    ((wanted) <= (array).capacity ||                                                               \
     sc_array_resize(allocator, &(array).items, &(array).capacity, (wanted) + (wanted) / 8 + 8,    \
                     SC_ITEM_SIZE(array)))

/* Whether the item was added. */
#define SC_APPEND(allocator, array, item)                                                          \
    (SC_RESERVE(allocator, array, (array).count + 1) &&                                            \
     ((array).items[(array).count++] = (item), true))

#define SC_RELEASE(allocator, array)                                                               \
    ((array).count = 0,                                                                            \
     (void)sc_array_resize(allocator, &(array).items, &(array).capacity, 0, SC_ITEM_SIZE(array)))

/* `compare` must be a total order, so that every C library gives the same result. */
void sc_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *));
void sc_sort_slots(uint32_t *slots, size_t count);

#define SC_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
