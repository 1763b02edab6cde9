#include "app/image_tool.h"
#include "fx/kinetext/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&kinetext_effect, argc, argv);
}
