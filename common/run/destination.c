#include "run/destination.h"

#include "base/log.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// The length of a %d or %0Nd at `at`, else 0. Any other percent sign is part of the name.
static size_t number_field(const char *at) {
    if (strncmp(at, "%d", 2) == 0)
        return 2;
    return strncmp(at, "%0", 2) == 0 && isdigit((unsigned char)at[2]) && at[3] == 'd' ? 4 : 0;
}

static const char *find_number_field(const char *path) {
    for (const char *at = text_base_name(path); *at; at++)
        if (number_field(at))
            return at;
    return NULL;
}

static bool choose_by_name(Destination *destination, Error *error) {
    const ImageRun *run = destination->run;
    char name[PATH_MAX];
    sink_file_name(destination->path, name);
    const char *extension = text_extension(name);
    const Format *named = format_by_extension(extension);
    bool is_series = named && text_lists(named->series_extensions, extension);
    destination->format = run->format;
    destination->is_one_file = !is_series && (!sink_is_direct(destination->path) || (!run->format && named));
    if (run->format || run->plan.text_extension || !named)
        return true;
    if (!format_is_writable(named) || text_lists(named->read_extensions, extension)) {
        char list[FORMAT_LIST_SIZE];
        image_options_list_formats(list);
        return FAIL_USAGE(error, "%s: cannot write .%s; use one of %s", name, extension, list);
    }
    destination->format = named;
    return true;
}

bool destination_open(Destination *destination, const ImageRun *run, const char *path, const Format *format,
                      Error *error) {
    *destination = (Destination){.run = run, .path = path, .format = format, .is_one_file = true};
    if (!run->common.out_dir) {
        destination->numbered = path && find_number_field(path);
        destination->previews = !run->plan.text_extension && sink_is_terminal(path);
        if (!choose_by_name(destination, error))
            return false;
    }
    return destination->numbered || sink_open(&destination->output.sink, path, error);
}

bool destination_begin(Destination *destination, const Packet *first, Error *error) {
    const ImageRun *run = destination->run;
    if (destination->output.format)
        return true;
    bool keeps_format = first && (first->format->is_raw || first->info.animated || run->common.out_dir);
    if (!destination->format)
        destination->format = keeps_format ? first->format : image_run_default_format(run);
    if (run->plan.text_extension)
        return image_output_begin(&destination->output, &format_text, error);
    return image_output_begin(&destination->output, destination->previews ? &format_terminal : destination->format,
                              error);
}

static bool add_numbered(Destination *destination, const Picture *picture, int number, Error *error) {
    const char *field = find_number_field(destination->path);
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%.*s%0*d%s", (int)(field - destination->path), destination->path,
             field[1] == 'd' ? 0 : field[2] - '0', number, field + number_field(field));
    ImageOutput *output = &destination->output;
    if (!sink_open(&output->sink, path, error))
        return false;
    bool added = image_output_add(output, picture, error);
    return image_output_finish(output, added, error);
}

static bool refuse_several_frames(Destination *destination, Error *error) {
    char extension[FORMAT_EXTENSION_SIZE];
    format_extension(destination->format, extension);
    destination->output.sink.failed = true;
    return FAIL(error,
                "%s: several frames cannot go in one %s file; use an animation (.gif, .webp), a stream (.y4m, or a "
                "pipe) or numbered files (-o f%%04d.%s)",
                destination->output.sink.name, destination->format->title, extension);
}

bool destination_add(Destination *destination, const Picture *picture, int number, Error *error) {
    const Format *format = destination->output.format;
    destination->frames++;
    if (destination->numbered)
        return add_numbered(destination, picture, number, error);
    if (destination->frames > 1 && destination->is_one_file && format->capacity == HOLDS_ONE_FRAME)
        return refuse_several_frames(destination, error);
    if (destination->frames == 2 && format->max_fps > 0 && destination->run->options.fps > format->max_fps)
        log_note("browsers slow down %ss of over %g frames a second; WebP has no such limit", format->title,
                 format->max_fps);
    return image_output_add(&destination->output, picture, error);
}

bool destination_close(Destination *destination, bool keep, Error *error) {
    if (!destination->numbered)
        keep = image_output_finish(&destination->output, keep, error);
    if (keep && destination->previews) {
        char extension[FORMAT_EXTENSION_SIZE];
        format_extension(destination->format, extension);
        log_note("this is a preview; to save it, add -o out.%s", destination->frames > 1 ? "gif" : extension);
    }
    return keep;
}
