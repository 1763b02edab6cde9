#include "app/image_tool.h"
#include "fx/tilemap/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&tilemap_effect, argc, argv);
}
