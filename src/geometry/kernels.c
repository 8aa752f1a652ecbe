#include "kernels.h"
#include <string.h>

#ifdef SC_HAS_AVX2
#include <cpuid.h>

/* __builtin_cpu_supports would need a run-time library that not every compiler links. */
static bool can_run_avx2(void) {
    const unsigned wanted = bit_AVX2 | bit_BMI | bit_BMI2, saves_vectors = 6;
    unsigned a = 0, b = 0, c = 0, d = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & saves_vectors) == saves_vectors && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
           (b & wanted) == wanted;
}
#endif

const sc_kernels *sc_kernels_choose(const char *name) {
    const sc_kernels *fastest_first[] = {
#ifdef SC_HAS_AVX2
        can_run_avx2() ? &sc_kernels_avx2 : NULL,
#endif
#ifdef SC_HAS_SSE2
        &sc_kernels_sse2,
#endif
#ifdef SC_HAS_NEON
        &sc_kernels_neon,
#endif
        &sc_kernels_portable,
    };
    for (size_t i = 0; i < sizeof fastest_first / sizeof(const sc_kernels *); i++) {
        const sc_kernels *kernels = fastest_first[i];
        if (kernels && (!name || !*name || strcmp(name, kernels->name) == 0)) return kernels;
    }
    return NULL;
}
