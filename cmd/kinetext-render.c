#include "app/picture_tool.h"
#include "fx/kinetext/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&kinetext_effect, argc, argv);
}
