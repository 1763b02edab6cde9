#include "hosts/studio/values.h"

#include "app/look/trust.h"
#include "base/text.h"
#include "hosts/studio/files.h"
#include "io/source.h"

#include <ctype.h>
#include <string.h>

#define WITHHELD_OPTIONS "format frame-range encoding keep max-pixels stages"

bool studio_offers(const Option *option) {
    return !option->unsaved && !text_lists(WITHHELD_OPTIONS, option->name);
}

bool studio_takes_file(const Effect *effect, const Option *option) {
    if (effect && strcmp(option->name, "operand") == 0)
        return effect->operands_are_files;
    return option->type == OPTION_ASSET || option->asset != ASSET_NONE;
}

// Such an option may also take a name, colours or a shape. The gate of files.h stands behind this check, except for
// fonts, which their library opens.
static bool write_file(const Option *option, const char *value, StudioWording wording, Buffer *out, Error *error) {
    char path[PATH_MAX];
    bool is_choice = option->choices && text_find_name(option->choices, value) >= 0;
    if (!is_choice && studio_files_find(value, path))
        return buffer_printf(out, error, "%s",
                             wording.files == FILES_BY_PATH   ? path
                             : wording.files == FILES_BY_NAME ? value
                                                              : text_base_name(value));
    bool may_be_font_file = option->asset == ASSET_FONT && source_may_be_path(value);
    if (!is_choice && (strchr(value, '/') || strcmp(value, "-") == 0 || may_be_font_file))
        return FAIL_USAGE(error, "--%s: '%.80s' is not one of the files that were named or dropped", option->name,
                          value);
    return buffer_printf(out, error, "%s", value);
}

// A command stays on one line.
static bool write_formula(const char *value, Buffer *out, Error *error) {
    bool ok = buffer_append(out, "", 0, error);
    for (; ok && *value; value++)
        ok = *value == '\n' ? buffer_printf(out, error, "\\n") : buffer_append(out, value, 1, error);
    return ok;
}

// A generator's other lengths are those of its sources, such as a tile's side.
static bool follows_scale(const Effect *effect, const Option *option, const char *value) {
    if (option->unit != UNIT_PIXELS && option->unit != UNIT_PIXELS_PER_FRAME)
        return false;
    if (effect && effect->is_generator && option->max != FRAME_MAX_SIDE)
        return false;
    size_t before_signal = strcspn(value, "~");
    return strspn(value, "0123456789.,x+-@: ") >= before_signal;
}

static double scaled_length(const Option *option, double length, double scale) {
    bool is_whole = option->type != OPTION_NUMBERS && option->type != OPTION_NUMBER_LIST;
    double scaled = is_whole ? fmax(round(length * scale), fmin(length, 1)) : length * scale;
    return fmax(scaled, fmin(option->min, length));
}

// Scales each number, but for the time of a key and the argument of a signal.
static bool write_scaled(const Option *option, const char *value, double scale, Buffer *out, Error *error) {
    bool ok = buffer_append(out, "", 0, error);
    while (ok && *value) {
        size_t length = 1;
        if (isdigit((unsigned char)*value)) {
            char number[32];
            length = strspn(value, "0123456789");
            if (value[length] == '.' && isdigit((unsigned char)value[length + 1]))
                length += 1 + strspn(value + length + 1, "0123456789");
            snprintf(number, sizeof number, "%.*s", (int)length, value);
            ok = buffer_printf(out, error, "%g", scaled_length(option, strtod(number, NULL), scale));
        } else {
            const char *next_key = strstr(value, "..");
            if (*value == '@' || *value == '~')
                length = next_key ? (size_t)(next_key - value) : strlen(value);
            ok = buffer_append(out, value, length, error);
        }
        value += length;
    }
    return ok;
}

bool studio_value_write(const Effect *effect, const Option *option, const char *value, StudioWording wording,
                        Buffer *out, Error *error) {
    if (!studio_offers(option))
        return FAIL_USAGE(error, "--%s cannot be used in the studio", option->name);
    if (!look_check_value(option, value, error))
        return FAIL_USAGE(error, "--%s cannot be raised in the studio", option->name);
    if (studio_takes_file(effect, option))
        return write_file(option, value, wording, out, error);
    if (option->holds_formula || value_is_formula(option, value))
        return write_formula(value, out, error);
    if (wording.scale < 1 && follows_scale(effect, option, value))
        return write_scaled(option, value, wording.scale, out, error);
    return buffer_printf(out, error, "%s", value);
}
