#include "fx/vectext/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&vectext_effect, argc, argv);
}
