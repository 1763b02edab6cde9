#include "app/image_tool.h"
#include "fx/vectext/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&vectext_effect, argc, argv);
}
