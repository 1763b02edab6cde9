// The bound on the memory of work in flight. One piece may always run, however large.
#pragma once
#include <stdint.h>

#define BUDGET_BYTES INT64_C(1500000000)

// Waits until about this many bytes fit the budget. Returns the claim, for budget_release. A thread holds one at most.
int64_t budget_reserve(double bytes);

// The same without waiting: -1 if they do not fit now.
int64_t budget_try_reserve(double bytes);
void budget_release(int64_t claim);
