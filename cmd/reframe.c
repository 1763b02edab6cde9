#include "app/picture_tool.h"
#include "fx/reframe/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&reframe_effect, argc, argv);
}
