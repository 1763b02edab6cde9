#include "app/image_tool.h"
#include "fx/brickify/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&brickify_effect, argc, argv);
}
