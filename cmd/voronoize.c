#include "app/image_tool.h"
#include "fx/voronoize/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&voronoize_effect, argc, argv);
}
