#include "fx/attractor/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&attractor_effect, argc, argv);
}
