#include "app/picture_tool.h"
#include "fx/attractor/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&attractor_effect, argc, argv);
}
