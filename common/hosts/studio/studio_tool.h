// The driver of bendkit-studio, which serves its page until it is told to stop.
#pragma once

// Returns the exit status.
int studio_tool_main(int argc, char **argv);
