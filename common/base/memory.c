#include "base/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20, KEPT_BLOCK_BYTES = 32 << 20, KEPT_HEAP_BYTES = 128 << 20 };

void *memory_array(size_t count, size_t size, Error *error) {
    size_t bytes = 0;
    void *block = NULL;
    bool overflows = __builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2;
    // Huge pages take a fraction of the time that small ones take to fault in.
    size_t alignment = bytes >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : MEMORY_SLACK;
    if (overflows || posix_memalign(&block, alignment, bytes + MEMORY_SLACK) != 0) {
        error_set(error, ERROR_FAILURE, "out of memory (%.0f MB more needed)", (double)count * (double)size / 1e6);
        return NULL;
    }
    if (alignment == HUGE_PAGE_BYTES)
        madvise(block, bytes, MADV_HUGEPAGE);
    memset((char *)block + bytes, 0, MEMORY_SLACK);
    return block;
}

void *memory_zeroed(size_t count, size_t size, Error *error) {
    void *block = memory_array(count, size, error);
    return block ? memset(block, 0, count * size) : NULL;
}

void memory_keep_freed(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, KEPT_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_BYTES);
#endif
}
