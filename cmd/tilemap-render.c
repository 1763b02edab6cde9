#include "app/picture_tool.h"
#include "fx/tilemap/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&tilemap_effect, argc, argv);
}
