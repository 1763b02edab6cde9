#include "fx/pixelize/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&pixelize_effect, argc, argv);
}
