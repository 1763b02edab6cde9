// A bound on the memory of the loader's process, which grows with the files that it reads. A few bytes of a damaged
// model can ask assimp for gigabytes.
#pragma once
#include <stddef.h>

// Each of the later two does nothing unless the first has been called.
void memory_limit_begin(void);
void memory_limit_allow_for(size_t file_bytes);
void memory_limit_end(void);
