#include "hosts/studio/studio_tool.h"

#include "app/look/names.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/report.h"
#include "hosts/studio/export.h"
#include "hosts/studio/files.h"
#include "hosts/studio/first_project.h"
#include "hosts/studio/notes.h"
#include "hosts/studio/picture.h"
#include "hosts/studio/sample.h"
#include "hosts/studio/server.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

#define USELESS_OPTIONS "output out-dir recursive update verbose"

enum { ADDRESS_SIZE = 96 };

typedef struct {
    const char *look, *audio, *sample;
    int port;
    bool no_open;
} StudioParams;

static void drop_useless_options(Settings *settings) {
    int kept = 0;
    for (int i = 0; i < settings->count; i++)
        if (!text_lists(USELESS_OPTIONS, settings->items[i].option->name))
            settings->items[kept++] = settings->items[i];
    settings->count = kept;
}

// The browser gets a process group of its own, so that it outlives a Ctrl-C, and none of our streams.
static void open_browser(const StudioServer *server) {
    char address[ADDRESS_SIZE];
    snprintf(address, sizeof address, "http://127.0.0.1:%d/%s", server->port, server->access.ticket);
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    int failure = posix_spawnp(NULL, "xdg-open", &actions, &attributes, (char *[]){"xdg-open", address, NULL}, environ);
    if (failure)
        log_note("cannot open a browser (xdg-open: %s); open the address yourself", strerror(failure));
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
}

static bool announce(const StudioServer *server, const StudioParams *params, Error *error) {
    if (printf("http://127.0.0.1:%d/%s/\n", server->port, server->access.token) < 0 || fflush(stdout) != 0)
        return FAIL(error, "cannot print the address");
    // A look's paths would be made relative to a file that standard output goes to.
    if (!freopen("/dev/null", "w", stdout))
        return FAIL(error, "cannot open /dev/null");
    if (!params->no_open)
        open_browser(server);
    return true;
}

// The folder goes first, and a second signal then ends the program without waiting for a long render.
static void shut_down(Studio *studio, StudioServer *server, const sigset_t *stops) {
    for (int i = 0; i < PREVIEW_KINDS; i++)
        preview_interrupt(&studio->previews[i]);
    studio_files_end();
    pthread_sigmask(SIG_UNBLOCK, stops, NULL);
    studio_server_stop(server);
    if (studio->has_warmer)
        pthread_join(studio->warmer, NULL);
    studio_export_free(studio->export);
    for (int i = 0; i < PREVIEW_KINDS; i++)
        preview_close(&studio->previews[i]);
    json_decref(studio->project);
    studio_files_end();
}

static bool serve(const Settings *settings, const StudioParams *params, Error *error) {
    const Setting *seed = settings_find(settings, "seed");
    StudioOpening opening = {settings->operands, params->look, params->audio,
                             setting_is_typed(seed) ? seed->texts[0] : NULL};
    Studio studio = {.lock = PTHREAD_MUTEX_INITIALIZER};
    StudioServer server = {0};
    for (int i = 0; i < PREVIEW_KINDS; i++)
        pthread_mutex_init(&studio.previews[i].lock, NULL);

    // Every thread that starts from here on leaves these signals to this one.
    sigset_t stops;
    sigemptyset(&stops);
    for (const int *stop = (const int[]){SIGINT, SIGTERM, SIGHUP, SIGQUIT, 0}; *stop; stop++)
        sigaddset(&stops, *stop);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);

    studio_notes_divert();
    studio.export = studio_export_new(error);
    // The first run fills the tables that all share, so it must not be left to the threads.
    bool ok = studio.export && picture_run_end(studio_blank_run(error), true, error) && studio_files_begin(error) &&
              studio_open_first_project(&studio, opening, error) &&
              studio_server_start(&server, &studio, params->port, error) && announce(&server, params, error);
    studio.has_warmer = ok && pthread_create(&studio.warmer, NULL, studio_warm_up, &studio) == 0;
    if (ok)
        sigwait(&stops, &(int){0});
    shut_down(&studio, &server, &stops);
    return ok;
}

static bool write_sample(const Settings *settings, const char *path, Error *error) {
    if (settings->operands.count > 0)
        return FAIL_USAGE(error, "--sample reads no file, and '%.80s' was named", settings->operands.items[0]);
    return settings_check_exclusions(settings, error) && studio_sample_write(path, error);
}

int studio_tool_main(int argc, char **argv) {
    const Option options[] = {
        {"look", OPTION_AT(StudioParams, look), "NAME|FILE", "begin with a look: a file, random or one of",
         .choices = look_names()},
        {"audio", OPTION_AT(StudioParams, audio), "FILE", "begin with a song"},
        {"port", OPTION_AT(StudioParams, port), "N", "listen on this port; 0 is any that is free", .initial = "0",
         .max = 65535, .fixed = true, .unit = UNIT_COUNT},
        {"no-open", OPTION_AT(StudioParams, no_open), NULL, "print the address, and open no browser"},
        {"sample", OPTION_AT(StudioParams, sample), "FILE", "only write the picture that it shows when it has none",
         .unsaved = true, .excludes = "look audio port no-open"},
        {0},
    };
    const Command command = {"bendkit-studio", "Design a look in the browser, and leave with its command.",
                             "bendkit-studio --look home-video photo.jpg", .options = options,
                             .params_size = sizeof(StudioParams)};
    static Settings settings;
    StudioParams params = {0};
    CommonOptions common = {0};
    Error error;
    bool answered = false;
    bool ok = settings_begin(&settings, &command, &params, &error) && arguments_add_common(&settings, &common, &error);
    drop_useless_options(&settings);
    ok = ok && arguments_parse(&settings, &common, argc, argv, &answered, &error);
    if (ok && !answered)
        ok = params.sample ? write_sample(&settings, params.sample, &error) : serve(&settings, &params, &error);
    settings_free(&settings);
    return report_exit(ok, &error);
}
