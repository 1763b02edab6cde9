#include "fx/tilemap/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&tilemap_effect, argc, argv);
}
