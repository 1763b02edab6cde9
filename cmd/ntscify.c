#include "app/picture_tool.h"
#include "fx/ntscify/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&ntscify_effect, argc, argv);
}
