#include "app/image_tool.h"
#include "fx/cmxskin/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&cmxskin_effect, argc, argv);
}
