#include "app/picture_tool.h"
#include "fx/datamosh/effect.h"

int main(int argc, char **argv) {
    return picture_tool_main(&datamosh_effect, argc, argv);
}
