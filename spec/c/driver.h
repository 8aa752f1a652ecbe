/* What the C drivers share: checks and seeded random numbers. */
#ifndef SC_DRIVER_H
#define SC_DRIVER_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Ends the program with a printf message unless the condition holds. */
#define CHECK(condition, ...)                                                                      \
    do {                                                                                           \
        if (condition) break;                                                                      \
        fprintf(stderr, "%s:%d: not %s: ", __FILE__, __LINE__, #condition);                        \
        fprintf(stderr, __VA_ARGS__);                                                              \
        fputc('\n', stderr);                                                                       \
        exit(EXIT_FAILURE);                                                                        \
    } while (0)

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A whole number from low to high, both included. */
static inline int random_int(uint64_t *seed, int low, int high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (int)((*seed >> 33) % (uint64_t)(high - low + 1));
}

/* Zeroed, and of exactly this size, so that a sanitizer sees a read past the end. */
static inline void *allocate(size_t size) {
    void *memory = calloc(size > 0 ? size : 1, 1);
    CHECK(memory, "out of memory");
    return memory;
}

#endif
