#include "app/picture_tool.h"
#include "fx/brickify/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&brickify_effect, argc, argv);
}
