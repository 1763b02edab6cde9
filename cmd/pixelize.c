#include "app/image_tool.h"
#include "fx/pixelize/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&pixelize_effect, argc, argv);
}
