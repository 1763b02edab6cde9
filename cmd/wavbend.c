#include "app/picture_tool.h"
#include "fx/wavbend/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&wavbend_effect, argc, argv);
}
