#include "app/edit/beatcut_tool.h"

int main(int argc, char **argv) {
    return beatcut_tool_main(argc, argv);
}
