#include "base/budget.h"

#include "base/maths.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;
static int64_t reserved_bytes; // whole numbers, so that it returns to exactly zero

int64_t budget_reserve(double bytes) {
    int64_t claim = (int64_t)clamp(bytes, 0, BUDGET_BYTES);
    pthread_mutex_lock(&lock);
    while (reserved_bytes + claim > BUDGET_BYTES)
        pthread_cond_wait(&released, &lock);
    reserved_bytes += claim;
    pthread_mutex_unlock(&lock);
    return claim;
}

int64_t budget_try_reserve(double bytes) {
    pthread_mutex_lock(&lock);
    int64_t claim = (double)reserved_bytes + bytes <= BUDGET_BYTES ? (int64_t)bytes : -1;
    if (claim > 0)
        reserved_bytes += claim;
    pthread_mutex_unlock(&lock);
    return claim;
}

void budget_release(int64_t claim) {
    pthread_mutex_lock(&lock);
    reserved_bytes -= claim;
    pthread_cond_broadcast(&released);
    pthread_mutex_unlock(&lock);
}
