#include "app/chain_tool.h"

int main(int argc, char **argv) {
    return chain_tool_main(BENDKIT_TOOLS, argc, argv);
}
