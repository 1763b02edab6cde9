// What the user leaves with: the command line, and the file that it makes. One export runs at a time, on a thread of
// its own, by the same calls as bendkit's.
#pragma once
#include "hosts/studio/studio.h"

typedef struct StudioExport StudioExport;

StudioExport *studio_export_new(Error *error);

// Cancels it first, and waits for that.
void studio_export_free(StudioExport *export);

// The command for a project and an output; see Output in types.js. The project is also kept for a page that has none.
StudioCall studio_call_command;

// Starts to make that output, in place of any other.
StudioCall studio_call_export;

// How far it has come; see Progress in types.js.
StudioCall studio_call_progress;
StudioCall studio_call_cancel;
StudioCall studio_call_download;
