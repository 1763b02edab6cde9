#include "app/image_tool.h"
#include "fx/ntscify/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&ntscify_effect, argc, argv);
}
