#include "app/picture_tool.h"
#include "fx/spritesheet/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&spritesheet_effect, argc, argv);
}
