#include "app/picture_tool.h"
#include "fx/overlay/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&overlay_effect, argc, argv);
}
