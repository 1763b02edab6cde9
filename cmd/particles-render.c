#include "app/image_tool.h"
#include "fx/particles/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&particles_effect, argc, argv);
}
