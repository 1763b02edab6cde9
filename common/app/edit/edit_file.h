// Edit files: `version = 1` and the options of the whole, and then a [shot] section for each shot, in the syntax of
// config files. Their paths are relative to the file.
#pragma once
#include "app/edit/edit.h"
#include "param/settings.h"

// Fills an empty edit, and gives `whole` the options before the shots. The error names the file.
bool edit_file_read(Edit *edit, Settings *whole, const char *path, Error *error);

// The same from text, which it cuts up, for an edit that has its path.
bool edit_file_parse(Edit *edit, Settings *whole, char *text, Error *error);

// `output` is where the text will be saved; NULL for standard output.
bool edit_file_write(const Edit *edit, const Settings *whole, const char *output, Buffer *text, Error *error);
