// Taking text apart in place. Nothing here depends on the locale.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// Cuts white space, no-break spaces included, from both ends.
char *text_trim(char *text);

// Cuts the next line from *cursor, without its LF, CRLF or CR. NULL at the end.
char *text_next_line(char **cursor);

// Cuts the next word from *cursor; runs of `separators` part words. NULL at the end.
char *text_next_word(char **cursor, const char *separators);

// Reads all of `text` as one finite number; spaces may surround it.
bool text_to_number(const char *text, double *number);

// Whether two names are the same but for letter case, and '_' or ' ' in place of '-'.
bool text_same_name(const char *a, const char *b);

// The index of `name` in a NULL-terminated list, or -1.
int text_find_name(const char *const *names, const char *name);

// Whether `word`, in any letter case, is in a list parted by spaces. The list may be NULL.
bool text_lists(const char *list, const char *word);

// Writes a NULL-terminated list with `separator` between its names, cut to fit.
void text_join(char *out, size_t size, const char *const *names, const char *separator);

// The last part of a path, and what follows that part's last dot ("" if nothing does).
const char *text_base_name(const char *path);
const char *text_extension(const char *path);

// The length of a path without its extension and that extension's dot.
size_t text_stem_length(const char *path);

// `name` as a file beside `path` means it: relative to that file's folder. The caller frees it; NULL if out of memory.
char *text_path_beside(const char *path, const char *name);

// Reads seconds, M:SS or H:MM:SS, where the seconds may have a fraction. Never negative.
bool text_to_seconds(const char *text, double *seconds);
