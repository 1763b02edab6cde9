#include "app/picture_tool.h"
#include "fx/juliatile/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&juliatile_effect, argc, argv);
}
