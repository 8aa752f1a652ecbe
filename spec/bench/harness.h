/* What the contestants in C share. Each prints one line, which run.lua reads. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static inline int draw(int64_t *seed, int n) {
    *seed = *seed * 16807 % 2147483647;
    return (int)(*seed % n);
}

static inline void require(int condition, const char *complaint) {
    if (condition) return;
    fprintf(stderr, "%s\n", complaint);
    exit(EXIT_FAILURE);
}

static inline void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    require(block != NULL, "out of memory");
    return block;
}

static inline double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Repeats `pass` for BENCH_SECONDS, and gives the nanoseconds of one. Each must answer alike. */
static inline double time_passes(int64_t (*pass)(void *), void *context, int64_t *answer) {
    const char *setting = getenv("BENCH_SECONDS");
    double least = setting ? strtod(setting, NULL) : 0.1, start = cpu_seconds(), spent = 0;
    int passes = 0;
    do {
        int64_t result = pass(context);
        require(passes == 0 || result == *answer, "two passes gave different answers");
        *answer = result;
        passes++;
        spent = cpu_seconds() - start;
    } while (spent < least);
    return spent * 1e9 / passes;
}

static inline void report(double nanoseconds, const char *checksum) {
    printf("ns=%.2f checksum=%s\n", nanoseconds, checksum);
}

#endif
