#include "hosts/library/chain.h"

#include "app/chain_text.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "cli/shell_words.h"
#include "media/timeline.h"

#include <stdlib.h>
#include <string.h>

// Those of the commands that mean something here, besides the ones that every stage has.
#define CHAIN_OPTIONS "seed fps frames duration bpm beat-offset lenient dpi trust"

typedef struct {
    bool trust;
} LibraryParams;

static const Option own_options[] = {
    {"trust", OPTION_AT(LibraryParams, trust), NULL, "let a look name any file", .unsaved = true},
    {0},
};

static const Command command = {"bendkit", .options = own_options, .params_size = sizeof(LibraryParams)};

static bool check_options(const Settings *settings, Error *error) {
    if (settings->operands.count > 0)
        return FAIL_USAGE(error, "the frames come from memory, not from '%.80s'", settings->operands.items[0]);
    for (const Setting *setting = settings->items; setting < settings->items + settings->count; setting++)
        if (setting_is_typed(setting) && setting->group != GROUP_STAGE &&
            !text_lists(CHAIN_OPTIONS, setting->option->name))
            return FAIL_USAGE(error, "--%s is for the commands alone", setting->option->name);
    return true;
}

static bool read_options(Settings *settings, const char *options, Error *error) {
    Buffer line = {0};
    ShellWords split = {0};
    bool ok = buffer_printf(&line, error, "%s %s", command.name, options) &&
              shell_words_split(&split, (const char *)line.data, error);
    for (int i = 0; ok && i < split.count - 1; i++)
        ok = split.words[i] || FAIL_USAGE(error, "the options hold a |, which belongs among the stages");
    ok = ok && command_line_read(settings, split.count - 1, split.words, error) && check_options(settings, error);
    settings->operands = (TextList){0};
    shell_words_free(&split);
    buffer_free(&line);
    return ok;
}

static void set_length(BendkitChain *self) {
    const MediaOptions *options = &self->run->options;
    double fps = isnan(options->fps) ? DEFAULT_FPS : options->fps;
    double frames = fmin(ceil(options->duration * fps - 1e-6), options->frames > 0 ? (double)options->frames : NAN);
    self->rate = isnan(options->fps) ? (Ratio){0} : timeline_rate_of(fps);
    self->pushed = (PushedChain){&self->run->chain, isnan(frames) ? 0 : (int)frames, isnan(frames) ? 0 : frames / fps};
}

static bool open_run(BendkitChain *self, const char *stages, const char *options, Error *error) {
    PictureRun *run = self->run = picture_run_new(&command, error);
    if (!run || !read_options(&run->settings, options, error) ||
        !chain_text_parse(&run->chain, &run->settings, stages, error) || !settings_finish(&run->settings, error))
        return false;
    // What a look says of the output has no use here, and the limit is that of all chains.
    run->common.output = "/dev/null";
    run->options.format_name = NULL;
    run->options.max_pixels = frame_max_pixels;
    run->chain.context.has_picture = run->chain.context.followers_rest = true;
    if (!picture_run_share_options(run, NULL, error) || !picture_run_open(run, error))
        return false;
    set_length(self);
    return pushed_chain_check(&run->chain, error);
}

bool library_chain_expect(BendkitChain *self, bool has_picture, Error *error) {
    Chain *chain = &self->run->chain;
    if (chain->context.has_picture != has_picture) {
        pushed_chain_release(&self->pushed);
        for (int i = 0; i < chain->stage_count; i++)
            stage_close(chain->stages[i]);
        chain->context.has_picture = has_picture;
    }
    // A stage that has failed to open is tried again, and so gives its reason.
    if (!chain->stages[0]->setup.shared && !chain_open(chain, error)) {
        for (int i = 0; i < chain->stage_count; i++)
            stage_close(chain->stages[i]);
        return false;
    }
    return true;
}

static void free_chain(BendkitChain *self) {
    if (!self)
        return;
    pushed_chain_release(&self->pushed);
    frame_free(&self->result);
    buffer_free(&self->value);
    picture_run_end(self->run, false, &(Error){0});
    free(self);
}

BendkitChain *bendkit_open(const char *stages, const char *options, BendkitError *error) {
    Error cause;
    locale_t host_locale = guest_enter();
    guest_lock();
    pool_size();
    BendkitChain *chain = memory_zeroed(1, sizeof *chain, &cause);
    bool ok = chain && open_run(chain, stages ? stages : "", options ? options : "", &cause);
    if (!ok)
        free_chain(chain);
    guest_unlock(ok);
    guest_leave(host_locale, ok, &cause, error);
    return ok ? chain : NULL;
}

void bendkit_close(BendkitChain *chain) {
    if (!chain)
        return;
    guest_lock();
    free_chain(chain);
    guest_unlock(-1);
}
