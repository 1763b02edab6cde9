#include "app/image_tool.h"
#include "fx/jpgglitch/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&jpgglitch_effect, argc, argv);
}
