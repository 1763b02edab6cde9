#include "app/picture_tool.h"
#include "fx/jpgglitch/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&jpgglitch_effect, argc, argv);
}
