#include "app/picture_tool.h"
#include "fx/vectext/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&vectext_effect, argc, argv);
}
