#include "app/sound_tool.h"
#include "fx/lpcsay/effect.h"

int main(int argc, char **argv) {
    return sound_tool_main(&lpcsay_effect, argc, argv);
}
