#include "kernels.h"
#include <string.h>

const sc_kernels *sc_kernels_choose(const char *name) {
    const sc_kernels *fastest_first[] = {
#ifdef SC_HAS_AVX2
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &sc_kernels_avx2 : NULL,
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
