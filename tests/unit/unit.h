// cmocka, with the headers that it needs first.
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        double got_ = (actual), wanted_ = (expected);                                                                  \
        if (!(fabs(got_ - wanted_) <= (tolerance)))                                                                    \
            fail_msg("%s is %g, not %g within %g", #actual, got_, wanted_, (double)(tolerance));                       \
    } while (0)
