#include "fx/cmxskin/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&cmxskin_effect, argc, argv);
}
