#include "app/live/reload.h"

#include "base/clock.h"
#include "base/random.h"
#include "cli/config.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Editors empty a file before they write it, or put another in its place.
static const double LOOK_INTERVAL_SECONDS = 0.05;

static const char *next_path(const Buffer *paths, const char *path) {
    size_t at = path ? (size_t)(path - (const char *)paths->data) + strlen(path) + 1 : 0;
    return at < paths->size ? (const char *)paths->data + at : NULL;
}

static uint64_t stamp_of(const Buffer *paths) {
    uint64_t stamp = 0;
    for (const char *path = NULL; (path = next_path(paths, path));) {
        struct stat status;
        char text[96] = "missing";
        if (stat(path, &status) == 0)
            snprintf(text, sizeof text, "%ju %jd %jd", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                     (intmax_t)source_nanoseconds(status.st_ctim));
        stamp = random_key_of_text(stamp, text);
    }
    return stamp;
}

void reloader_begin(Reloader *reloader, Buffer *paths) {
    reloader->paths = *paths;
    *paths = (Buffer){0};
    for (const char *path = NULL; (path = next_path(&reloader->paths, path));) {
        struct stat status;
        if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
            reloader->paths.size = 0;
    }
    reloader->loaded = reloader->seen = stamp_of(&reloader->paths);
}

void reloader_free(Reloader *reloader) {
    buffer_free(&reloader->paths);
}

bool reloader_is_due(Reloader *reloader) {
    if (reloader->paths.size == 0 || clock_seconds() < reloader->next_look)
        return false;
    uint64_t before = reloader->seen;
    reloader->next_look = clock_seconds() + LOOK_INTERVAL_SECONDS;
    reloader->seen = stamp_of(&reloader->paths);
    return reloader->seen == before && reloader->seen != reloader->loaded;
}

// What a look or a config file gave is left for them to give again.
static bool copy_command_line(Settings *to, const Settings *from, Error *error) {
    to->operands = from->operands;
    for (int i = 0; i < from->count; i++)
        for (int n = 0; from->items[i].layer == LAYER_COMMAND_LINE && n < from->items[i].text_count; n++)
            if (!settings_set(to, &to->items[i], from->items[i].texts[n], LAYER_COMMAND_LINE, error))
                return false;
    const Setting *config = settings_find(to, "config");
    return config->text_count == 0 || config_read(to, config->texts[0], error);
}

// The old files are still watched, since a look with an error may not have come to naming them.
static void watch_too(Reloader *reloader, const Buffer *opened) {
    bool is_unchanged = stamp_of(&reloader->paths) == reloader->seen;
    for (const char *path = NULL; (path = next_path(opened, path));) {
        const char *known = next_path(&reloader->paths, NULL);
        while (known && strcmp(known, path) != 0)
            known = next_path(&reloader->paths, known);
        if (!known)
            buffer_append(&reloader->paths, path, strlen(path) + 1, &(Error){0});
    }
    reloader->loaded = reloader->seen = is_unchanged ? stamp_of(&reloader->paths) : reloader->seen;
}

PictureRun *reloader_open(Reloader *reloader, const PictureRun *first, Error *error) {
    PictureRun *run = picture_run_new(first->settings.command, error);
    source_begin_listing();
    bool ok = run && copy_command_line(&run->settings, &first->settings, error) &&
              first->load_again(run, first->chain.stages[0]->effect, error);
    if (ok) {
        run->chain.context.has_picture = first->chain.plan.reads_input;
        ok = picture_run_open(run, error);
    }
    Buffer opened = source_end_listing();
    watch_too(reloader, &opened);
    buffer_free(&opened);
    if (ok && run->chain.plan.reads_input && !first->chain.plan.reads_input)
        ok = FAIL(error, "it now reads pictures, and this run has none");
    if (ok)
        return run;
    picture_run_end(run, false, error);
    return NULL;
}
