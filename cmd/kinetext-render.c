#include "fx/kinetext/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&kinetext_effect, argc, argv);
}
