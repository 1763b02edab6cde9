#include "fx/particles/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&particles_effect, argc, argv);
}
