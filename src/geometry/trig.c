#include "trig.h"

/* 1 - x/(n(n+1)) * (1 - x/((n+2)(n+3)) * ...): the Taylor series, from its small end. */
static double series(double square, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2) sum = 1 - sum * square / (n * (n + 1));
    return sum;
}

sc_vec sc_direction(double angle) {
    /* A quarter turn in three parts. The first two are short, so their multiples are exact. */
    static const double quarter[] = {0x1.921fb5p+0, 0x1.110b46p-26, 0x1.1a62633145c07p-54};
    int64_t turns = sc_floor(angle * (2 / SC_PI) + 0.5);
    double rest = angle;
    for (int i = 0; i < 3; i++) rest -= (double)turns * quarter[i];
    sc_vec direction = {1, 0};
    if (fabs(rest) > SC_SINE_TIE)
        direction = sc_v(series(rest * rest, 1), rest * series(rest * rest, 2));
    if (turns & 1) direction = sc_v(-direction.y, direction.x);
    return turns & 2 ? sc_neg(direction) : direction;
}
