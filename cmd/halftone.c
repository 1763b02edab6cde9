#include "app/picture_tool.h"
#include "fx/halftone/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&halftone_effect, argc, argv);
}
