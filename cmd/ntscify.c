#include "fx/ntscify/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&ntscify_effect, argc, argv);
}
