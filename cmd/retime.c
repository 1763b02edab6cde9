#include "app/picture_tool.h"
#include "fx/retime/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&retime_effect, argc, argv);
}
