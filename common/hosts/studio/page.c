#include "hosts/studio/page.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static const struct {
    const char *name, *text;
} files[] = {
#include <studio_page.inc>
};

const char *studio_page_text(const char *name) {
    for (int i = 0; i < COUNT_OF(files); i++)
        if (strcmp(files[i].name, name) == 0)
            return files[i].text;
    return NULL;
}

const char *studio_page_media_type(const char *name) {
    const char *extension = text_extension(name);
    if (strcmp(extension, "js") == 0)
        return "text/javascript; charset=utf-8";
    if (strcmp(extension, "css") == 0)
        return "text/css; charset=utf-8";
    return strcmp(extension, "svg") == 0 ? "image/svg+xml" : "text/html; charset=utf-8";
}
