#include "fx/jpgglitch/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&jpgglitch_effect, argc, argv);
}
