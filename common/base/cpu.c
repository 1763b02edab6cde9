#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

CpuLevel cpu_level;
const char *cpu_unknown_cap;

static CpuLevel best_level(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
        int wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                   __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
        return wide ? CPU_AVX512 : CPU_AVX2;
    }
#endif
    return CPU_BASELINE;
}

__attribute__((constructor)) static void choose_level(void) {
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    const char *cap = getenv("BENDKIT_CPU");
    cpu_level = best_level();
    if (!cap || !*cap)
        return;
    for (CpuLevel level = CPU_BASELINE; level <= CPU_AVX512; level++) {
        if (strcmp(cap, names[level]) == 0) {
            cpu_level = level < cpu_level ? level : cpu_level;
            return;
        }
    }
    cpu_unknown_cap = cap;
}
