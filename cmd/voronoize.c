#include "fx/voronoize/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&voronoize_effect, argc, argv);
}
