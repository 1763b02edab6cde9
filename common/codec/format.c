#include "codec/format.h"

#include "base/maths.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

const Format *format_by_extension(const char *extension) {
    for (const Format *format = format_table; format->name; format++)
        if (text_lists(format->extensions, extension) || text_lists(format->series_extensions, extension) ||
            text_lists(format->read_extensions, extension))
            return format;
    return NULL;
}

static bool has_signature(const Signature *signature, const uint8_t *bytes, size_t size) {
    if (!signature->bytes || size < signature->size)
        return false;
    for (size_t i = 0; i < signature->size; i++)
        if (signature->bytes[i] != '?' && (uint8_t)signature->bytes[i] != bytes[i])
            return false;
    return true;
}

const Format *format_by_content(const uint8_t *bytes, size_t size) {
    for (const Format *format = format_table; format->name; format++)
        for (int i = 0; i < FORMAT_MAX_SIGNATURES; i++)
            if (has_signature(&format->signatures[i], bytes, size) &&
                (!format->confirms || format->confirms(bytes, size)))
                return format;
    return NULL;
}

void format_extension(const Format *format, char extension[FORMAT_EXTENSION_SIZE]) {
    snprintf(extension, FORMAT_EXTENSION_SIZE, "%.*s", (int)strcspn(format->extensions, " "), format->extensions);
}

bool format_is_installed(const Format *format) {
    return !format->module || module_is_installed(format->module);
}

void format_writable_names(const char *names[FORMAT_MAX_ROWS]) {
    int count = 0;
    for (const Format *format = format_table; format->name && count < FORMAT_MAX_ROWS - 1; format++)
        if (format_is_writable(format))
            names[count++] = format->name;
    names[count] = NULL;
}

void format_readable_titles(char titles[FORMAT_LIST_SIZE]) {
    const char *list[FORMAT_MAX_ROWS] = {0};
    int count = 0;
    for (const Format *format = format_table; format->name && count < FORMAT_MAX_ROWS - 1; format++)
        if (format_is_readable(format))
            list[count++] = format->title;
    text_join(titles, FORMAT_LIST_SIZE, list, ", ");
}

static const void *find_in_module(const Format *format, const char *symbol, Error *error) {
    const void *found = module_find(format->module, symbol, error);
    if (!found)
        error_prefix(error, "this build has no %s support", format->title);
    return found;
}

const ImageReader *format_reader(const Format *format, Error *error) {
    return format->reader ? format->reader : find_in_module(format, format->reader_symbol, error);
}

const ImageWriter *format_writer(const Format *format, Error *error) {
    return format->writer ? format->writer : find_in_module(format, format->writer_symbol, error);
}

bool format_check_size(const Format *format, Size size, Error *error) {
    if (format->max_side > 0 && max_int(size.width, size.height) > format->max_side)
        return FAIL(error, "%dx%d is over %s's limit of %d pixels a side", size.width, size.height, format->title,
                    format->max_side);
    return true;
}
