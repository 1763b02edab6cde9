#include "app/picture_tool.h"
#include "fx/pixelsort/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&pixelsort_effect, argc, argv);
}
