// Run-time choice between the builds of a hot loop.
//
// A file named *_kernel.c is compiled once for each CPU level. Its header says
//     KERNEL_DECLARE(void, name, (parameters));
// the file defines `void KERNEL(name)(parameters)`, and callers write `DISPATCH(name)(arguments)`.
// Everything else in such a file is static. Every level must give the same bits.
//
// AVX2 is the highest level unless the header says KERNEL_DECLARE_AVX512, which the makefile looks for. That is for a
// file that uses 512-bit registers, or that spills much with only sixteen.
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

#ifdef __x86_64__
#define KERNEL_DECLARE_UP_TO(level, type, name, parameters)                                                            \
    type name##_baseline parameters, name##_avx2 parameters, name##_avx512 parameters;                                 \
    __attribute__((unused)) static __typeof__(name##_baseline) *const name##_highest = name##_##level
#define DISPATCH(name)                                                                                                 \
    (cpu_level == CPU_AVX512 ? name##_highest : cpu_level == CPU_AVX2 ? name##_avx2 : name##_baseline)
#else
#define KERNEL_DECLARE_UP_TO(level, type, name, parameters) type name##_baseline parameters
#define DISPATCH(name) name##_baseline
#endif

#define KERNEL_DECLARE(type, name, parameters) KERNEL_DECLARE_UP_TO(avx2, type, name, parameters)
#define KERNEL_DECLARE_AVX512(type, name, parameters) KERNEL_DECLARE_UP_TO(avx512, type, name, parameters)
