#include "fx/mesh/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&mesh_effect, argc, argv);
}
