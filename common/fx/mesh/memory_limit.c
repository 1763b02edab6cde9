#include "fx/mesh/memory_limit.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { FIXED_BYTES = 768 << 20, BYTES_FOR_A_BYTE = 48 };

static bool is_limited;
static struct rlimit before;
static rlim_t allowed;

// The process has inherited its parent's address space.
void memory_limit_begin(void) {
    char pages[64];
    FILE *status = fopen("/proc/self/statm", "r");
    is_limited = status && fgets(pages, sizeof pages, status) && getrlimit(RLIMIT_AS, &before) == 0;
    if (status)
        fclose(status);
    if (is_limited)
        allowed = strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + FIXED_BYTES;
    memory_limit_allow_for(0);
}

void memory_limit_allow_for(size_t file_bytes) {
    if (!is_limited)
        return;
    allowed += (rlim_t)file_bytes * BYTES_FOR_A_BYTE;
    setrlimit(RLIMIT_AS, &(struct rlimit){allowed < before.rlim_cur ? allowed : before.rlim_cur, before.rlim_max});
}

void memory_limit_end(void) {
    if (is_limited)
        setrlimit(RLIMIT_AS, &before);
}
