#include "app/picture_tool.h"
#include "fx/lolcaption/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&lolcaption_effect, argc, argv);
}
