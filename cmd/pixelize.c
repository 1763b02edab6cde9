#include "app/picture_tool.h"
#include "fx/pixelize/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&pixelize_effect, argc, argv);
}
