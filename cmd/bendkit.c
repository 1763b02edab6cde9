#include "app/chain_tool.h"

// The makefile defines CHAINED_EFFECTS as EFFECT(name) for each effect whose libraries are there.
#define EFFECT(name) extern const ImageEffect name##_effect;
CHAINED_EFFECTS
#undef EFFECT

#define EFFECT(name) &name##_effect,
static const ImageEffect *const effects[] = {CHAINED_EFFECTS NULL};

int main(int argc, char **argv) {
    return chain_tool_main(effects, BENDKIT_TOOLS, argc, argv);
}
