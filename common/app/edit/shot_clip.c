#include "app/edit/shot_clip.h"

#include "app/edit/stages.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/random.h"
#include "engine/cache.h"
#include "engine/side.h"
#include "engine/still.h"
#include "engine/trim.h"
#include "image/resample.h"
#include "media/survey.h"

#include <stdio.h>

// Each step of a shot is a chain in a run of its own, since a look may give options to its whole chain.
enum { STEP_SPEED, STEP_FRAME, STEP_TREAT, STEP_FIT, STEP_MOSH, STEP_TRANSITIONS, STEPS };

// A shot may outlast its file by this much before that is worth a word.
static const double UNNOTICED_SECONDS = 0.15;

static const double MOSH_SECONDS = 1.2;

struct OpenShot {
    const EditRender *render;
    const Shot *shot;
    int index;
    FileOptions file_options;
    PictureRun *steps[STEPS];
    Clip *plain, *dressed;
    int lead; // frames of `dressed` before the shot's first
    atomic_int users;
};

static double seconds_of(const EditRender *render, int frames) {
    return ticks_seconds(ticks_of_index(frames, render->rate));
}

static int frame_count(const EditRender *render, int index) {
    return render->frames[index + 1] - render->frames[index];
}

int shot_dissolve_frames(const EditRender *render, int index) {
    if (index == 0 || index == render->edit->count || render->edit->shots[index].transition != TRANSITION_DISSOLVE)
        return 0;
    return (int)(edit_dissolve_seconds(seconds_of(render, frame_count(render, index))) / seconds_of(render, 1) + 1e-6);
}

static Chain *begin_step(OpenShot *self, int step, Error *error) {
    static const Option no_options[] = {{0}};
    static const Command command = {"shot", .options = no_options};
    PictureRun *run = self->steps[step] = picture_run_new(&command, error);
    return run && stages_add_plain(&run->chain, error) ? &run->chain : NULL;
}

static bool open_step(OpenShot *self, int step, Error *error) {
    const EditRender *render = self->render;
    PictureRun *run = self->steps[step];
    ChainContext *context = &run->chain.context;
    char seed[32];
    snprintf(seed, sizeof seed, "%llu",
             (unsigned long long)random_key(render->run->common.seed, (uint64_t)self->index));
    if (!picture_run_share_options(run, NULL, error) ||
        !settings_set(&run->chain.settings, settings_find(&run->chain.settings, "seed"), seed, LAYER_CONFIG_PRESET,
                      error))
        return false;
    const ChainContext *whole = &render->run->chain.context;
    *context = (ChainContext){
        whole->services,         whole->open_clip,      .is_lenient = whole->is_lenient, .has_length = true,
        .has_frame_count = true, .beats = whole->beats, .has_look = context->has_look,   .crops_on_subject = true};
    context->beats.song_start += seconds_of(render, render->frames[self->index]);
    if (!chain_open(&run->chain, error))
        return false;
    if (step == STEP_TREAT && (run->chain.changes_time || run->chain.plan.text_extension || run->chain.has_printed))
        return FAIL_USAGE(error,
                          "a shot's look and effects must give a picture for each frame; it has speed for the rest");
    return true;
}

// Takes over `input`. `has_stages` is false after a failure.
static Clip *end_step(OpenShot *self, int step, bool has_stages, Clip *input, Error *error) {
    if (input && has_stages && open_step(self, step, error))
        return chain_clip(&self->steps[step]->chain, input, (Subject){0}, error);
    clip_release(input);
    return NULL;
}

// The piece's pictures at the output's rate, with its own sound, and the song for the followers.
typedef struct {
    Clip clip;
    Clip *piece, *song; // the song may be NULL
    bool is_photo;
} PacedClip;

static bool describe_paced(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    info->is_still = ((PacedClip *)clip)->is_photo;
    info->is_timed = !info->is_still;
    return true;
}

static Clip *sound_source(Clip *clip, SoundUse use) {
    const PacedClip *paced = (PacedClip *)clip;
    return use == SOUND_FOR_FOLLOWERS && paced->song ? paced->song : paced->piece;
}

static bool open_paced_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    return clip_open_sound(sound_source(clip, use), use, format, error);
}

static bool read_paced_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    return clip_read_sound(sound_source(clip, span.use), span, sound, error);
}

static void close_paced(Clip *clip) {
    clip_release(((PacedClip *)clip)->song);
}

// Each frame shows what the piece does a quarter of the way through it, so that uneven times do not make it stutter.
static Clip *pace(const OpenShot *self, Clip *piece, bool is_photo, Error *error) {
    static const ClipKind kind = {describe_paced, NULL, open_paced_sound, read_paced_sound, .close = close_paced};
    const EditRender *render = self->render;
    int count = frame_count(render, self->index) + shot_dissolve_frames(render, self->index + 1);
    Clip *timing = piece ? blank_clip(count, render->rate, ticks_of_index(1, render->rate) / 4, error) : NULL;
    Clip *pictures = side_clip(timing, piece, 0, error);
    PacedClip *paced = pictures ? clip_new(&kind, sizeof *paced, pictures, error) : NULL;
    if (!paced)
        return NULL;
    paced->piece = piece;
    paced->is_photo = is_photo;
    if (!render->run->audio)
        return &paced->clip;
    paced->song = sound_file_clip(blank_clip(1, render->rate, 0, error), render->run->audio,
                                  ticks_of_index(render->frames[self->index], render->rate), error);
    if (paced->song)
        return &paced->clip;
    clip_release(&paced->clip);
    return NULL;
}

static bool check_piece(const OpenShot *self, Clip *piece, double file_seconds, Error *error) {
    const Shot *shot = self->shot;
    FrameInfo first;
    bool exists;
    if (!clip_describe(piece, 0, &first, &exists, error))
        return false;
    if (!exists)
        return FAIL(error, "%s: its start, at %g s, is past its end", shot->file, shot->start);
    double over = shot->start + shot->duration * shot->speed - file_seconds;
    if (file_seconds > 0 && over > UNNOTICED_SECONDS)
        log_note("shot %d: warning: %s ends %.2f s too soon, so its last frame is held", self->index + 1, shot->file,
                 over / shot->speed);
    return self->render->clip_sound == 0 || clip_open_sound(piece, SOUND_FOR_OUTPUT, &(SoundFormat){0}, error);
}

// *size is that of its first frame, upright.
static Clip *open_piece(OpenShot *self, Size *size, Error *error) {
    const Shot *shot = self->shot;
    self->file_options = self->render->run->side_files;
    self->file_options.reading.start = shot->start;
    Clip *piece = file_clip(shot->file, &self->file_options, error);
    FileHeader header;
    bool ok = piece && file_clip_header(piece, &header, error), is_photo = ok && survey_is_photo(piece);
    if (ok && !is_photo && shot->start > 0)
        piece = trim_start_clip(piece, ticks_from_seconds(shot->start), 0, &(Ticks){0}, error);
    ok = ok && piece && check_piece(self, piece, header.info.seconds, error);
    piece = cache_clip(piece, 0, error);
    Frame first = {0};
    if (!ok || !piece || !clip_get_frame(piece, 0, &first, error)) {
        clip_release(piece);
        return NULL;
    }
    *size = frame_size(&first);
    frame_free(&first);
    if (shot->speed != 1 && !is_photo) {
        char speed[STAGE_TEXT_SIZE];
        snprintf(speed, sizeof speed, "%.9g", shot->speed);
        Chain *chain = begin_step(self, STEP_SPEED, error);
        piece = end_step(self, STEP_SPEED, chain && STAGES_ADD(chain, "retime", error, "speed", speed), piece, error);
    }
    return pace(self, piece, is_photo, error);
}

// Where the whole picture shows, there is no subject to look for.
static Clip *frame_piece(OpenShot *self, Clip *piece, Size own, Error *error) {
    const Shot *shot = self->shot;
    Size size = self->render->size;
    char text[STAGE_TEXT_SIZE];
    snprintf(text, sizeof text, "%dx%d", size.width, size.height);
    const char *subject = !shot->zoom && resample_same_shape(size, own) ? "center" : shot->subject;
    Chain *chain = piece ? begin_step(self, STEP_FRAME, error) : NULL;
    bool ok = chain && STAGES_ADD(chain, "reframe", error, "size", text, "zoom", shot->zoom, "subject", subject);
    return end_step(self, STEP_FRAME, ok, piece, error);
}

static bool add_treatment(OpenShot *self, Error *error) {
    const Shot *shot = self->shot;
    Chain *chain = begin_step(self, STEP_TREAT, error);
    TextList pipelines = {shot->effects != NULL, (const char *const *)&shot->effects};
    return chain && stages_add_treatment(chain, &self->steps[STEP_TREAT]->settings, shot->look, pipelines,
                                         self->render->edit->path, error);
}

static Clip *treat(OpenShot *self, Clip *clip, Error *error) {
    if (!clip || (!self->shot->look && !self->shot->effects))
        return clip;
    clip = end_step(self, STEP_TREAT, add_treatment(self, error), clip, error);
    Chain *chain = clip ? begin_step(self, STEP_FIT, error) : NULL;
    return end_step(self, STEP_FIT, chain && stages_add_fit(chain, self->render->size, error), clip, error);
}

static OpenShot *new_shot(const EditRender *render, int index, Error *error) {
    OpenShot *self = memory_zeroed(1, sizeof *self, error);
    if (self)
        *self = (OpenShot){render, &render->edit->shots[index], index};
    return self;
}

OpenShot *shot_open(const EditRender *render, int index, Error *error) {
    OpenShot *self = new_shot(render, index, error);
    if (!self)
        return NULL;
    Size size = {0};
    Clip *piece = open_piece(self, &size, error);
    self->plain = treat(self, frame_piece(self, piece, size, error), error);
    if (index + 1 < render->edit->count && self->shot[1].transition == TRANSITION_MOSH)
        self->plain = cache_clip(self->plain, 0, error);
    if (self->plain)
        return self;
    shot_close(self);
    return NULL;
}

bool shot_check(const EditRender *render, int index, Error *error) {
    const Shot *shot = &render->edit->shots[index];
    if (!shot->look && !shot->effects)
        return true;
    OpenShot *self = new_shot(render, index, error);
    bool ok = self && add_treatment(self, error) && open_step(self, STEP_TREAT, error);
    shot_close(self);
    return ok;
}

// A clip with one more frame before its first, as if from another file.
typedef struct {
    Clip clip;
    Frame frame;
} LeadClip;

static bool describe_led(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (!clip_describe(clip->input, max_int(index - 1, 0), info, exists, error))
        return false;
    info->index = info->picture = index;
    info->time += index > 0 ? info->duration : 0;
    info->name = index > 0 ? "the shot" : "the shot before";
    info->is_last &= index > 0;
    return true;
}

static Request *request_led(Clip *clip, int index, FrameNeeds needs, Error *error) {
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    if (index > 0)
        return request_relabel(clip_request(clip->input, index - 1, needs, error), &info, error);
    Request *request = request_new(&info, NULL, 0, error);
    Frame frame = {0};
    frame_ref(&frame, &((LeadClip *)clip)->frame);
    if (request)
        request_give_frame(request, &frame);
    frame_free(&frame);
    return request;
}

static void close_led(Clip *clip) {
    frame_free(&((LeadClip *)clip)->frame);
}

static Clip *mosh_into(OpenShot *self, OpenShot *before, Clip *clip, Error *error) {
    static const ClipKind kind = {describe_led, request_led, .close = close_led};
    LeadClip *led = clip_new(&kind, sizeof *led, clip, error);
    if (!led)
        return NULL;
    led->clip.count++;
    self->lead = 1;
    char heal[STAGE_TEXT_SIZE];
    snprintf(heal, sizeof heal, "%f", fmin(MOSH_SECONDS, self->shot->duration * 0.8));
    bool ok = clip_get_frame(before->plain, frame_count(self->render, before->index) - 1, &led->frame, error);
    Chain *chain = ok ? begin_step(self, STEP_MOSH, error) : NULL;
    return end_step(self, STEP_MOSH, chain && STAGES_ADD(chain, "datamosh", error, "heal", heal), &led->clip, error);
}

static Clip *dress(OpenShot *self, OpenShot *before, Error *error) {
    const EditRender *render = self->render;
    Transition in = self->shot->transition,
               out = self->index + 1 < render->edit->count ? self->shot[1].transition : TRANSITION_CUT;
    Clip *clip = clip_ref(self->plain);
    if (in == TRANSITION_MOSH && before)
        clip = mosh_into(self, before, clip, error);
    double end = seconds_of(render, frame_count(render, self->index) + self->lead);
    Chain *chain = clip ? begin_step(self, STEP_TRANSITIONS, error) : NULL;
    bool ok = chain && stages_add_entrance(chain, in, end, error) && stages_add_exit(chain, out, end, error);
    return end_step(self, STEP_TRANSITIONS, ok, clip, error);
}

Request *shot_request(OpenShot *self, OpenShot *before, int frame, FrameNeeds needs, Error *error) {
    FrameInfo info;
    if (!self->dressed)
        self->dressed = dress(self, before, error);
    if (!self->dressed || !clip_info(self->dressed, frame + self->lead, &info, error))
        return NULL;
    return clip_request(self->dressed, frame + self->lead, needs, error);
}

Clip *shot_plain_clip(const OpenShot *self) {
    return self->plain;
}

bool shot_is_dressed(const OpenShot *self) {
    return self->dressed;
}

atomic_int *shot_users(OpenShot *self) {
    return &self->users;
}

void shot_close(OpenShot *self) {
    if (!self)
        return;
    clip_release(self->dressed);
    clip_release(self->plain);
    for (int step = 0; step < STEPS; step++)
        picture_run_end(self->steps[step], false, &(Error){0});
    free(self);
}
