#include "app/picture_tool.h"
#include "fx/voronoize/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&voronoize_effect, argc, argv);
}
