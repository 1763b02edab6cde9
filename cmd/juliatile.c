#include "fx/juliatile/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&juliatile_effect, argc, argv);
}
