#include "app/picture_tool.h"
#include "fx/pixscript/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&pixscript_effect, argc, argv);
}
