#include "fx/aquasound/effect.h"
#include "run/sound_tool.h"

int main(int argc, char **argv) {
    return sound_tool_main(&aquasound_effect, argc, argv);
}
