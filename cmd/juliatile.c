#include "app/image_tool.h"
#include "fx/juliatile/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&juliatile_effect, argc, argv);
}
