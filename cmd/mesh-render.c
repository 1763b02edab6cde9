#include "app/image_tool.h"
#include "fx/mesh/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&mesh_effect, argc, argv);
}
