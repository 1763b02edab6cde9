#include "hosts/studio/files.h"

#include "app/look/trust.h"
#include "base/text.h"
#include "cli/advice.h"
#include "media/file_clip.h"
#include "media/sound_file.h"

#include <errno.h>
#include <ftw.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

#define DROPPED "dropped/"

enum { FOLDER_SIZE = PATH_MAX / 2, FOLDERS_OPEN_AT_ONCE = 8 };

static char folder[FOLDER_SIZE];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static json_t *paths, *descriptions; // each by the file's name
static atomic_int version;
static _Thread_local bool thread_is_trusted;

// A model's loader is forked while other threads may hold the lock.
static void take_lock(void) {
    pthread_mutex_lock(&lock);
}

static void release_lock(void) {
    pthread_mutex_unlock(&lock);
}

void studio_files_trust_thread(bool is_trusted) {
    thread_is_trusted = is_trusted;
}

static bool is_given(const char *path) {
    const char *name;
    json_t *given;
    bool is_found = false;
    take_lock();
    json_object_foreach(paths, name, given) is_found |= source_is_file(path, json_string_value(given));
    release_lock();
    return is_found;
}

static bool admit(const char *path, Error *error) {
    bool is_own_look = text_lists("look", text_extension(path)) && look_is_own(path);
    if (strcmp(path, "-") != 0 && (thread_is_trusted || is_own_look || is_given(path)))
        return true;
    return FAIL(error, "the studio reads only files that were named or dropped on it");
}

bool studio_files_begin(Error *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    snprintf(folder, sizeof folder, "%s/bendkit-studio-XXXXXX", parent);
    if (!mkdtemp(folder)) {
        *folder = 0;
        return FAIL(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    }
    paths = json_object();
    descriptions = json_object();
    pthread_atfork(take_lock, release_lock, release_lock);
    process_wide->admits = admit;
    char dropped[PATH_MAX];
    snprintf(dropped, sizeof dropped, "%s/" DROPPED, folder);
    return mkdir(dropped, S_IRWXU) == 0 || FAIL(error, "%s: %s", dropped, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void studio_files_end(void) {
    if (*folder)
        nftw(folder, remove_entry, FOLDERS_OPEN_AT_ONCE, FTW_DEPTH | FTW_PHYS);
}

void studio_files_result_path(const char *name, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
}

bool studio_files_drop_path(const char *name, char path[PATH_MAX], Error *error) {
    if (!*name || strchr(name, '/') || text_lists(". .. -", name) || strlen(name) > NAME_MAX)
        return FAIL_USAGE(error, "'%.80s' cannot be a file's name", name);
    snprintf(path, PATH_MAX, "%s/" DROPPED "%s", folder, name);
    return true;
}

void studio_files_hide_folder(char *text) {
    for (char *at; *folder && (at = strstr(text, folder));) {
        const char *name = at + strlen(folder);
        name += *name == '/';
        name += strncmp(name, DROPPED, strlen(DROPPED)) == 0 ? strlen(DROPPED) : 0;
        memmove(at, name, strlen(name) + 1);
    }
}

static json_t *describe_picture(const char *path, Error *error) {
    static const FileOptions options = {.unstated_seconds = 1.0 / DEFAULT_FPS};
    FileHeader header;
    FrameInfo first;
    Clip *clip = file_clip(path, &options, error);
    bool is_read = clip && file_clip_header(clip, &header, error) && clip_info(clip, 0, &first, error);
    clip_release(clip);
    if (!is_read)
        return NULL;
    bool moves = header.format->is_video || (header.info.animated && !header.is_last);
    return json_pack("{ss si si sf}", "kind", moves ? "clip" : "picture", "width", first.size.width, "height",
                     first.size.height, "seconds", header.info.seconds);
}

static json_t *describe(const char *path) {
    if (text_lists("look", text_extension(path)))
        return json_pack("{ss}", "kind", "look");
    Error cause;
    json_t *picture = describe_picture(path, &cause);
    if (picture)
        return picture;
    SoundFile sound = {0};
    bool is_sound = sound_file_open(&sound, path, false, &(Error){0});
    sound_file_close(&sound);
    if (is_sound)
        return json_pack("{ss sf}", "kind", "sound", "seconds", sound.seconds);
    advice_add(&cause);
    studio_files_hide_folder(cause.text);
    return json_pack("{ss so}", "kind", "other", "reason", studio_json_text(cause.text));
}

json_t *studio_files_add(const char *name, const char *path, Error *error) {
    struct stat status;
    int failure = stat(path, &status) == 0 ? 0 : errno;
    if (failure || strcmp(path, "-") == 0 || !S_ISREG(status.st_mode)) {
        bool is_missing = failure && strcmp(path, "-") != 0;
        error_set(error, ERROR_FAILURE, "%s: %s", name, is_missing ? strerror(failure) : "not a regular file");
        return NULL;
    }
    take_lock();
    bool is_text = json_object_set_new(paths, name, json_string_nocheck(path)) == 0;
    release_lock();
    if (!is_text) {
        error_set(error, ERROR_FAILURE, "%s: its name is not UTF-8, so the page cannot show it; rename it", name);
        return NULL;
    }
    json_t *description = describe(path);
    json_object_set_new(description, "name", json_string(name));
    json_object_set_new(description, "version", json_integer(++version));
    take_lock();
    json_object_set_new(descriptions, name, json_deep_copy(description));
    release_lock();
    return description;
}

bool studio_files_find(const char *name, char path[PATH_MAX]) {
    take_lock();
    const char *found = json_string_value(json_object_get(paths, name));
    snprintf(path, PATH_MAX, "%s", found ? found : "");
    release_lock();
    return found;
}

json_t *studio_files_list(void) {
    take_lock();
    json_t *copy = json_deep_copy(descriptions);
    release_lock();
    return copy;
}

int studio_files_version(void) {
    return version;
}
