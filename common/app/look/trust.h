// What a stranger's look may do. It is run on someone else's pictures, so it reads nothing outside its own folder,
// lets no metadata through, and raises no limit.
#pragma once
#include "param/settings.h"

// The user's own folder of looks, by XDG. False if there is no home.
bool look_own_folder(char folder[PATH_MAX]);

// Whether a look file lies in or under that folder.
bool look_is_own(const char *path);

// Refuses a value that such a look may not give an option.
bool look_check_value(const Option *option, const char *value, Error *error);

// Refuses a file that the look may not name, and binds the files which that one names in turn. `path` is as it will
// be opened.
bool look_check_file(const char *look, const char *path, Error *error);
