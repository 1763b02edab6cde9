#include "app/sound_tool.h"
#include "fx/aquasound/effect.h"

int main(int argc, char **argv) {
    return sound_tool_main(&aquasound_effect, argc, argv);
}
