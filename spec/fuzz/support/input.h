/* What the fuzz targets share: reading choices from the bytes that libFuzzer hands them. */
#ifndef SC_FUZZ_INPUT_H
#define SC_FUZZ_INPUT_H

#include "../../../src/geometry/vec.h"
#include "../../c/driver.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

typedef struct input {
    const uint8_t *next;
    size_t left;
} input;

/* Zero once the input has run out. */
static inline int take_byte(input *in) {
    if (in->left == 0) return 0;
    in->left--;
    return *in->next++;
}

/* From -128 to 127. */
static inline int take_signed(input *in) {
    return (take_byte(in) ^ 128) - 128;
}

#define TAKE_FROM(in, array) ((array)[take_byte(in) % COUNT_OF(array)])

/* A multiple of `unit`, so that edges often coincide, or a hair beside one. */
static inline double take_number(input *in, double unit) {
    static const double hairs[] = {1e-13,   1e-9, 0.4e-6, 0.5e-6, 0.99e-6, 1e-6,
                                   1.01e-6, 2e-6, 1e-3,   0.1,    1.0 / 3, 0.5};
    double whole = take_signed(in) * unit;
    int hair = take_byte(in);
    if (hair < 128) return whole;
    return whole + (hair % 2 ? 1 : -1) * hairs[hair / 2 % COUNT_OF(hairs)];
}

static inline sc_vec take_vec(input *in, double unit) {
    double x = take_number(in, unit);
    return sc_v(x, take_number(in, unit));
}

#endif
