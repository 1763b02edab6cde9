#include "run/image_options.h"

#include "base/text.h"

static const char *format_names[FORMAT_MAX_ROWS];

#define AT(field) OPTION_AT(ImageOptions, field)
static const Option image_options[] = {
    {"format", AT(format_name), "NAME", "output format", .choices = format_names, .letter = 'f'},
    {"quality", AT(quality), "N", "JPEG and WebP quality", .initial = "90", .min = 1, .max = 100, .letter = 'q'},
    {"frames", AT(frames), "N", "make N frames from a still; take the first N of a stream", .min = 1, .max = 1e8,
     .letter = 'n', .fixed = true},
    {"fps", AT(fps), "RATE", "frames a second (default: the input's, else 25)", .min = 0.01, .max = 1000,
     .fixed = true},
    {"ease", AT(ease), "KIND", "how sweeps move", .initial = "linear", OPTION_CHOICES("linear", "smooth")},
    {"frame-range", AT(range), "A:B", "write only frames A to B-1", .initial = "0:"},
    {"loop", AT(loop), "N", "how often a GIF or WebP plays; 0 is for ever", .max = 65535, .fixed = true},
    {"crop", AT(crop), "WxH+X+Y", "keep this part of the input"},
    {"fit", AT(fit), "WxH", "shrink the input to fit", .min = 1, .max = FRAME_MAX_SIDE},
    {"background", AT(background), "COLOUR", "what formats without alpha are flattened on", .initial = "white"},
    {"compression", AT(compression), "KIND", "PNG compression", .initial = "fast", OPTION_CHOICES("fast", "small")},
    {"lossless", AT(lossless), NULL, "write lossless WebP"},
    {"y4m-chroma", AT(chroma), "LAYOUT", "Y4M output's chroma layout", OPTION_CHOICES("420", "422", "444", "mono")},
    {"y4m-bt709", AT(bt709), NULL, "Y4M colours are BT.709, not BT.601"},
    {"lenient", AT(lenient), NULL, "keep what decodes of truncated input"},
    {"max-pixels", AT(max_pixels), "N", "refuse larger pictures", .initial = "300e6", .min = 1,
     .max = (double)FRAME_MAX_SIDE * FRAME_MAX_SIDE, .fixed = true},
    {0},
};

bool image_options_add(Settings *settings, ImageOptions *options, Error *error) {
    format_writable_names(format_names);
    return settings_add(settings, image_options, GROUP_DRIVER, options, error);
}

void image_options_list_formats(char list[FORMAT_LIST_SIZE]) {
    text_join(list, FORMAT_LIST_SIZE, format_names, ", ");
}

bool image_options_format(const ImageOptions *options, const Format **format, Error *error) {
    const char *name = options->format_name;
    *format = name ? format_by_extension(name) : NULL;
    if (!name || (*format && format_is_writable(*format) && !text_lists((*format)->read_extensions, name)))
        return true;
    char list[FORMAT_LIST_SIZE];
    image_options_list_formats(list);
    return FAIL_USAGE(error, "--format takes one of %s, not '%.80s'", list, name);
}

ReadOptions image_options_reading(const ImageOptions *options) {
    return (ReadOptions){.lenient = options->lenient};
}
