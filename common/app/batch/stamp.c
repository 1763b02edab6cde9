// A stamp is the key, and then the companions' names, each with its zero byte.
#include "app/batch/stamp.h"

#include "base/random.h"
#include "base/text.h"
#include "io/companions.h"
#include "io/sink.h"
#include "io/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ATTRIBUTE "user.bendkit.made"
enum { MOST_STAMP_BYTES = 16 << 20 };

uint64_t stamp_key_of_words(uint64_t key, TextList words) {
    for (int i = 0; i < words.count; i++)
        key = random_key(random_key_of_text(key, words.items[i]), (uint64_t)i);
    return key;
}

uint64_t stamp_key_of_settings(uint64_t key, const Settings *settings) {
    key = random_key_of_text(key, settings->command->name);
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        const Option *option = setting->option;
        if (setting->text_count == 0 || (option->unsaved && option->type != OPTION_ASSET))
            continue;
        key = random_key_of_text(key, option->name);
        key = stamp_key_of_words(key, (TextList){setting->text_count, setting->texts});
    }
    return key;
}

static void name_hidden_file(const char *output, char path[PATH_MAX]) {
    const char *name = text_base_name(output);
    snprintf(path, PATH_MAX, "%.*s.%s.made", (int)(name - output), output, name);
}

void stamp_write(const char *output, uint64_t key, const char *input) {
    char hidden[PATH_MAX];
    name_hidden_file(output, hidden);
    Buffer stamp = {0};
    Error ignored;
    if (buffer_append(&stamp, &key, sizeof key, &ignored) && companions_take(input, &stamp, &ignored)) {
        if (setxattr(output, ATTRIBUTE, stamp.data, stamp.size, 0) == 0)
            unlink(hidden);
        else
            sink_save(hidden, stamp.data, stamp.size, &ignored);
    }
    buffer_free(&stamp);
}

// It is followed by a zero byte.
static bool read_stamp(const char *output, Buffer *stamp) {
    Error ignored;
    ssize_t size = getxattr(output, ATTRIBUTE, NULL, 0);
    if (size < 0) {
        char hidden[PATH_MAX];
        name_hidden_file(output, hidden);
        return source_load(hidden, MOST_STAMP_BYTES, stamp, &ignored);
    }
    if (!buffer_reserve(stamp, (size_t)size + 1, &ignored) ||
        getxattr(output, ATTRIBUTE, stamp->data, (size_t)size) != size)
        return false;
    stamp->size = (size_t)size;
    stamp->data[size] = 0;
    return true;
}

static bool is_changed(const char *input, const char *name, int64_t written) {
    char *path = text_path_beside(input, name);
    struct stat status;
    bool is_newer = !path || (stat(path, &status) == 0 && source_nanoseconds(status.st_mtim) > written);
    free(path);
    return is_newer;
}

bool stamp_holds(const char *output, uint64_t key, const char *input, int64_t written) {
    Buffer stamp = {0};
    bool has_stamp = read_stamp(output, &stamp) && stamp.size >= sizeof key;
    bool holds = !has_stamp || memcmp(stamp.data, &key, sizeof key) == 0;
    for (size_t at = sizeof key; has_stamp && holds && at < stamp.size; at += strlen((const char *)stamp.data + at) + 1)
        holds = !is_changed(input, (const char *)stamp.data + at, written);
    buffer_free(&stamp);
    return holds;
}
