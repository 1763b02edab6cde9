#include "fx/lpcsay/effect.h"
#include "run/sound_tool.h"

int main(int argc, char **argv) {
    return sound_tool_main(&lpcsay_effect, argc, argv);
}
