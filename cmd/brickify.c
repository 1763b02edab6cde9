#include "fx/brickify/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&brickify_effect, argc, argv);
}
