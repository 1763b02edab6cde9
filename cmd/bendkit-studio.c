#include "hosts/studio/studio_tool.h"

int main(int argc, char **argv) {
    return studio_tool_main(argc, argv);
}
