// The page's files, which are built into the program.
#pragma once

// NULL if there is no such file.
const char *studio_page_text(const char *name);

const char *studio_page_media_type(const char *name);
