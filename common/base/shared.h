// A loadable module has its own copy of the code that it calls. What is marked PROCESS_WIDE exists only once: the
// program exports it, and the module uses the program's.
#pragma once

#define PROCESS_WIDE __attribute__((visibility("default")))

// For the definition of such a variable. A module's copy is never used, which this tells the sanitizers too.
#define PROCESS_WIDE_DEFINITION __attribute__((weak))
