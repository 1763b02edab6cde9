#include "app/picture_tool.h"
#include "fx/cmxskin/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&cmxskin_effect, argc, argv);
}
