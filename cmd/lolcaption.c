#include "app/image_tool.h"
#include "fx/lolcaption/effect.h"

int main(int argc, char **argv) {
    return image_tool_main(&lolcaption_effect, argc, argv);
}
