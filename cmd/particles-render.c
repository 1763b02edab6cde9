#include "app/picture_tool.h"
#include "fx/particles/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&particles_effect, argc, argv);
}
