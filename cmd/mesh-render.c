#include "app/picture_tool.h"
#include "fx/mesh/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&mesh_effect, argc, argv);
}
