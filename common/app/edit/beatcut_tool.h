// The driver of beatcut: from footage and a song, or from an edit file, to one video.
#pragma once

int beatcut_tool_main(int argc, char **argv);
