#include "fx/lolcaption/effect.h"
#include "run/image_tool.h"

int main(int argc, char **argv) {
    return image_tool_main(&lolcaption_effect, argc, argv);
}
