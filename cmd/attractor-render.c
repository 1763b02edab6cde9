#include "app/image_tool.h"
#include "fx/attractor/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&attractor_effect, argc, argv);
}
