#include "run/destination.h"

#include "base/text.h"
#include "cli/report.h"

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
    char name[PATH_MAX];
    sink_file_name(destination->path, name);
    const char *extension = text_extension(name);
    ImageFormat named = image_format_by_extension(extension);
    bool motion_jpeg = tolower((unsigned char)*extension) == 'm';
    destination->format = destination->run->format;
    destination->one_frame_only = !motion_jpeg && (!sink_is_direct(destination->path) ||
                                                   (destination->format == FORMAT_NONE && named != FORMAT_NONE));
    if (destination->format != FORMAT_NONE || destination->run->plan.text_extension)
        return true;
    destination->format = named;
    return !image_extension_is_foreign(extension) ||
           FAIL_USAGE(error,
                      "%s: cannot write .%s; use png, jpg, ppm, pam, webp, gif or y4m (video goes through ffmpeg: see "
                      "bendkit(7))",
                      name, extension);
}

bool destination_open(Destination *destination, const ImageRun *run, const char *path, ImageFormat format,
                      Error *error) {
    *destination = (Destination){.run = run, .path = path, .format = format, .one_frame_only = true};
    if (!run->arguments.common.out_dir) {
        destination->numbered = path && find_number_field(path);
        destination->previews = !run->plan.text_extension && sink_is_terminal(path);
        if (!choose_by_name(destination, error))
            return false;
    }
    return destination->numbered || sink_open(&destination->output.sink, path, error);
}

bool destination_begin(Destination *destination, ImageFormat input, bool animated, Error *error) {
    static const ImageWriter text_writer = {.has_alpha = true, .write = image_write_bytes};
    if (destination->writer)
        return true;
    bool keeps_format =
        input == FORMAT_PPM || input == FORMAT_PAM || animated || destination->run->arguments.common.out_dir;
    if (destination->format == FORMAT_NONE)
        destination->format = keeps_format ? input : image_run_default_format(destination->run);
    destination->writer = destination->run->plan.text_extension ? &text_writer
                          : destination->previews               ? &terminal_writer
                                                                : image_writer(destination->format);
    destination->one_frame_only &= destination->writer == &png_writer || destination->writer == &jpeg_writer;
    return destination->writer || FAIL(error, "this build has no GIF support");
}

static bool add_numbered(Destination *destination, const Picture *picture, int number, Error *error) {
    const char *field = find_number_field(destination->path);
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%.*s%0*d%s", (int)(field - destination->path), destination->path,
             field[1] == 'd' ? 0 : field[2] - '0', number, field + number_field(field));
    ImageOutput *output = &destination->output;
    *output = (ImageOutput){0};
    return sink_open(&output->sink, path, error) &&
           image_output_finish(output, destination->writer,
                               image_output_add(output, destination->writer, picture, error), error);
}

bool destination_add(Destination *destination, const Picture *picture, int number, Error *error) {
    destination->frames++;
    if (destination->numbered)
        return add_numbered(destination, picture, number, error);
    if (destination->frames > 1 && destination->one_frame_only) {
        destination->output.sink.failed = true;
        return FAIL(error,
                    "%s: several frames cannot go in one %s file; use an animation (.gif, .webp), a stream (.y4m, or a "
                    "pipe) or numbered files (-o f%%04d.%s)",
                    destination->output.sink.name, destination->format == FORMAT_PNG ? "PNG" : "JPEG",
                    image_format_extension(destination->format));
    }
    if (destination->frames == 2 && destination->format == FORMAT_GIF && destination->run->options.fps > 50)
        report("browsers slow down GIFs of over 50 frames a second; WebP has no such limit");
    return image_output_add(&destination->output, destination->writer, picture, error);
}

bool destination_close(Destination *destination, bool keep, Error *error) {
    if (!destination->numbered)
        keep = image_output_finish(&destination->output, destination->writer, keep, error);
    if (keep && destination->previews)
        report("this is a preview; to save it, add -o out.%s",
               destination->frames > 1 ? "gif" : image_format_extension(destination->format));
    return keep;
}
