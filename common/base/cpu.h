// Run-time choice between the builds of a hot loop.
//
// A file named *_kernel.c is compiled once for each CPU level. Its header says
//     KERNEL_DECLARE(void, name, (parameters));
// the file defines `void KERNEL(name)(parameters)`, and callers write `DISPATCH(name)(arguments)`.
// Everything else in such a file is static. Every level must give the same bits.
#pragma once

typedef enum { CPU_BASELINE, CPU_AVX2, CPU_AVX512 } CpuLevel;

// The best level that this processor has, capped by BENDKIT_CPU.
extern CpuLevel cpu_level;

// Set when BENDKIT_CPU names no level.
extern const char *cpu_unknown_cap;

#ifndef KERNEL_LEVEL
#define KERNEL_LEVEL baseline
#endif
#define KERNEL_PASTE(name, level) name##_##level
#define KERNEL_EXPAND(name, level) KERNEL_PASTE(name, level)
#define KERNEL(name) KERNEL_EXPAND(name, KERNEL_LEVEL)

#define KERNEL_DECLARE(type, name, parameters)                                                                         \
    type name##_baseline parameters, name##_avx2 parameters, name##_avx512 parameters

#ifdef __x86_64__
#define DISPATCH(name) (cpu_level == CPU_AVX512 ? name##_avx512 : cpu_level == CPU_AVX2 ? name##_avx2 : name##_baseline)
#else
#define DISPATCH(name) name##_baseline
#endif
