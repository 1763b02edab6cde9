// The driver of bendkit itself, which runs several picture effects in one process.
#pragma once

// `tools` names every tool of the toolbox, parted by spaces. Returns the exit status.
int chain_tool_main(const char *tools, int argc, char **argv);
