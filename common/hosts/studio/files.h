// The files that the studio may read, which are those that were named or dropped, and its temporary folder. The page
// and the command line know a file by its name: the path that was typed, or the name that it had when it was dropped.
// This holds for the whole process, and any thread may call it.
#pragma once
#include "hosts/studio/json.h"

#include <limits.h>

#define STUDIO_UPLOAD_MAX_BYTES INT64_C(4000000000)

// Makes the folder, and from then on lets no other file be read.
bool studio_files_begin(Error *error);

// Removes the folder.
void studio_files_end(void);

// Where an export of this name is to be written.
void studio_files_result_path(const char *name, char path[PATH_MAX]);

// Gives a file a name, in place of any that had it. Returns what the page is told of it; see FileInfo in types.js.
json_t *studio_files_add(const char *name, const char *path, Error *error);

// Where a file that is dropped under this name is to be written.
bool studio_files_drop_path(const char *name, char path[PATH_MAX], Error *error);

// False if no file has the name.
bool studio_files_find(const char *name, char path[PATH_MAX]);

json_t *studio_files_list(void);

// It changes whenever a file is added or replaced.
int studio_files_version(void);

// Takes the temporary folder out of a message or a value.
void studio_files_hide_folder(char *text);

// While this is set, the calling thread may read any file. It is for what the user names outside the page.
void studio_files_trust_thread(bool is_trusted);
