#include "media/destination.h"

#include "base/log.h"
#include "base/text.h"
#include "codec/file_kind.h"
#include "io/pipe_mark.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBERED_PATH_SIZE = PATH_MAX + 16 };

// The length of a %d or %0Nd at `at`, else 0. Any other percent sign is part of the name, as in 100%done.
static size_t number_field(const char *at) {
    if (strncmp(at, "%d", 2) == 0)
        return isalnum((unsigned char)at[2]) || (unsigned char)at[2] >= 0x80 ? 0 : 2;
    return strncmp(at, "%0", 2) == 0 && isdigit((unsigned char)at[2]) && at[3] == 'd' ? 4 : 0;
}

static const char *find_number_field(const char *path) {
    for (const char *at = text_base_name(path); *at; at++)
        if (number_field(at))
            return at;
    return NULL;
}

static void name_numbered(const char *pattern, int number, char path[NUMBERED_PATH_SIZE]) {
    const char *field = find_number_field(pattern);
    snprintf(path, NUMBERED_PATH_SIZE, "%.*s%0*d%s", (int)(field - pattern), pattern,
             field[1] == 'd' ? 0 : field[2] - '0', number, field + number_field(field));
}

// The numbers that a file's name could stand for are those that begin where the pattern has its field.
static bool check_numbered_file(const Destination *destination, const char *name, Error *error) {
    const MediaOptions *options = destination->rules->options;
    size_t before = (size_t)(find_number_field(destination->path) - text_base_name(destination->path));
    int end = min_int(options->range.to, options->frames == OPTION_UNSET ? INT_MAX : options->frames);
    if (strlen(name) <= before)
        return true;
    int64_t number = 0;
    for (const char *at = name + before; isdigit((unsigned char)*at) && (number = 10 * number + *at - '0') < end;
         at++) {
        char path[NUMBERED_PATH_SIZE];
        name_numbered(destination->path, (int)number, path);
        if (number >= options->range.from && strcmp(text_base_name(path), name) == 0 && source_is_input(path))
            return FAIL(error, "%s would overwrite the input %s; choose another name or folder", destination->path,
                        path);
    }
    return true;
}

static bool check_numbered(const Destination *destination, Error *error) {
    char *path = text_path_beside(destination->path, ".");
    DIR *folder = path ? opendir(path) : NULL;
    free(path);
    bool ok = true;
    for (const struct dirent *entry; ok && folder && (entry = readdir(folder));)
        ok = check_numbered_file(destination, entry->d_name, error);
    if (folder)
        closedir(folder);
    return ok;
}

static bool check_text_name(const OutputRules *rules, const char *name, Error *error) {
    const char *extension = text_extension(name);
    if (rules->text_is_named || !file_kind_is_named(extension) || text_same_name(extension, "txt") ||
        text_same_name(extension, rules->text_extension))
        return true;
    return FAIL_USAGE(error, "%s: cannot write .%s; these options write text, as .%s", name, extension,
                      rules->text_extension);
}

static bool choose_by_name(Destination *destination, Error *error) {
    const OutputRules *rules = destination->rules;
    char name[PATH_MAX];
    sink_file_name(destination->path, name);
    const char *extension = text_extension(name);
    const Format *named = format_by_extension(extension);
    bool is_series = named && text_lists(named->series_extensions, extension);
    destination->format = rules->format;
    destination->is_one_file = !is_series && (!sink_is_direct(destination->path) || (!rules->format && named));
    if (rules->text_extension)
        return check_text_name(rules, name, error);
    if (rules->format || (!named && !file_kind_is_named(extension)))
        return true;
    if (!named || !format_is_writable(named) || text_lists(named->read_extensions, extension)) {
        char list[FORMAT_LIST_SIZE];
        media_options_list_formats(list);
        return FAIL_USAGE(error, "%s: cannot write .%s; use one of %s", name, extension, list);
    }
    destination->format = named;
    return true;
}

bool destination_open(Destination *destination, const OutputRules *rules, const char *path, const Format *format,
                      Error *error) {
    *destination = (Destination){.rules = rules, .path = path, .format = format, .is_one_file = true};
    if (!rules->is_batch) {
        destination->numbered = path && find_number_field(path);
        destination->previews = !rules->text_extension && sink_is_terminal(path);
        if (!choose_by_name(destination, error))
            return false;
    }
    if (destination->format && !rules->text_extension &&
        !media_options_suit(rules->options, destination->format, &destination->codecs, error))
        return false;
    return destination->numbered ? check_numbered(destination, error)
                                 : sink_open(&destination->output.sink, path, error);
}

bool destination_takes_one(const Destination *destination) {
    return destination->format && destination->format->capacity == HOLDS_ONE_FRAME && !destination->numbered;
}

bool destination_has_one_size(const Destination *destination) {
    return destination->output.format->capacity == HOLDS_ANIMATION && !destination->numbered;
}

// Video, anything else with sound, and what is live and no raw stream, leaves on a pipe as NUT.
static const Format *default_format(const OutputRules *rules, const FileHeader *first) {
    bool has_audio = rules->options->audio.name && !rules->options->mute;
    bool is_raw_stream = first && first->format->is_raw;
    if (has_audio || (rules->options->live && !is_raw_stream) || (first && first->format->is_video))
        return format_by_extension("nut");
    if (first && format_is_writable(first->format) &&
        (first->format->is_raw || first->info.animated || rules->is_batch))
        return first->format;
    return rules->still_format;
}

bool destination_begin(Destination *destination, const FileHeader *first, Error *error) {
    const OutputRules *rules = destination->rules;
    if (destination->output.format)
        return true;
    if (!destination->format)
        destination->format = default_format(rules, first);
    if (rules->text_extension)
        return image_output_begin(&destination->output, &format_text, error);
    if (destination->previews)
        return image_output_begin(&destination->output, &format_terminal, error);
    destination->fitting.limit = rules->byte_limit;
    destination->takes_pages = destination->format->has_pages && first && first->format->has_pages;
    if (!media_options_suit(rules->options, destination->format, &destination->codecs, error))
        return false;
    VideoCodecs *codecs = &destination->codecs;
    if (rules->has_ground && rules->options->stage.background.a == 255 && codecs->with_alpha != codecs->usual)
        codecs->with_alpha = NULL;
    media_options_note_unused(rules->options, rules->format_options, destination->format);
    return image_output_begin(&destination->output, destination->format, error);
}

bool destination_encode(const Destination *destination, Frame *frame, Encoding *encoding, Error *error) {
    if (destination->fitting.limit > 0)
        return true;
    encoding->options.is_for_our_reader = !destination->numbered && pipe_has_our_reader(destination->output.sink.fd);
    return image_output_encode(&destination->output, frame, encoding, error);
}

// A limit on bytes is for each file, so each of a series of files is fitted at once.
static bool add_picture(Destination *destination, const Frame *frame, const Encoding *encoding, Error *error) {
    ImageOutput *output = &destination->output;
    if (destination->fitting.limit == 0)
        return image_output_add(output, frame, encoding, error);
    bool ok = fitting_add(&destination->fitting, frame, encoding, error);
    if (destination_has_one_size(destination))
        return ok;
    ok = fitting_finish(&destination->fitting, output, ok, error);
    output->sink.failed = !ok;
    return ok;
}

static bool add_numbered(Destination *destination, const Frame *frame, const Encoding *encoding, int number,
                         Error *error) {
    char path[NUMBERED_PATH_SIZE];
    name_numbered(destination->path, number, path);
    ImageOutput *output = &destination->output;
    if (!sink_open(&output->sink, path, error))
        return false;
    bool added = add_picture(destination, frame, encoding, error);
    return image_output_finish(output, added, error);
}

bool destination_check_several(Destination *destination, Error *error) {
    const OutputRules *rules = destination->rules;
    if (destination->numbered || !destination->is_one_file)
        return true;
    if (rules->text_is_document) {
        destination->output.sink.failed = true;
        return FAIL(error, "%s: several frames cannot go in one file; use numbered files (-o f%%04d.%s)",
                    destination->output.sink.name, rules->text_extension);
    }
    if (destination->output.format->capacity != HOLDS_ONE_FRAME || destination->takes_pages)
        return true;
    char extension[FORMAT_EXTENSION_SIZE];
    format_extension(destination->format, extension);
    destination->output.sink.failed = true;
    return FAIL(error,
                "%s: several frames cannot go in one %s file; use an animation (.gif, .webp), a video (.mp4), a stream "
                "(.y4m, or a pipe) or numbered files (-o f%%04d.%s)",
                destination->output.sink.name, destination->format->title, extension);
}

bool destination_add(Destination *destination, const Frame *frame, const Encoding *encoding, int number, Error *error) {
    destination->frames++;
    if (destination->numbered)
        return add_numbered(destination, frame, encoding, number, error);
    if (destination->frames > 1 && !destination_check_several(destination, error))
        return false;
    return add_picture(destination, frame, encoding, error);
}

bool destination_close(Destination *destination, bool keep, Error *error) {
    keep = fitting_finish(&destination->fitting, &destination->output, keep, error);
    if (!destination->numbered)
        keep = image_output_finish(&destination->output, keep, error);
    if (keep && destination->previews) {
        char extension[FORMAT_EXTENSION_SIZE];
        format_extension(destination->format, extension);
        log_note("this is a preview; to save it, add -o out.%s", destination->format->is_video ? "mp4"
                                                                 : destination->frames > 1     ? "gif"
                                                                                               : extension);
    }
    return keep;
}
