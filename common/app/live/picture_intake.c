#include "app/live/picture_intake.h"

#include "base/clock.h"

enum { SLOW_READS_OF_A_LIVE_PIPE = 3 };

// Frames that piled up in a pipe while the run started are late already, and are dropped.
static const double LONGEST_START_SECONDS = 2;

// Until a pipe is known to keep its own time it is taken a little fast, lest its clock be ahead of ours.
static const double PIPE_HASTE = 1.001, LONGEST_WAIT_SECONDS = 1, FIRST_FRAME_CHECK_SECONDS = 0.001;

// A camera makes us wait for each frame. Whatever is decoded or drawn as fast as it can be does not, and needs pacing.
static bool keeps_own_time(PictureIntake *self, const FrameInfo *info, double read_seconds) {
    if (self->clip->can_seek || info->is_still)
        return false;
    if (self->slow_reads < SLOW_READS_OF_A_LIVE_PIPE)
        self->slow_reads = read_seconds > ticks_seconds(info->duration) / 2 ? self->slow_reads + 1 : 0;
    return !info->is_timed || self->slow_reads == SLOW_READS_OF_A_LIVE_PIPE;
}

static double due_of(const PictureIntake *self, const FrameInfo *info) {
    return self->origin + ticks_seconds(info->time) / (self->clip->can_seek ? 1 : PIPE_HASTE);
}

// The first frame may take long, as particles warm up, and nothing need be dropped for that unless it is a pipe's.
static void set_origin(PictureIntake *self, const FrameInfo *info) {
    if (info->index == 0) {
        double now = clock_seconds();
        self->origin = self->clip->can_seek || !info->is_timed ? now : fmax(self->began, now - LONGEST_START_SECONDS);
    } else if (info->index == 1 && (self->clip->can_seek || info->is_still)) {
        while (!inbox_wants_second(self->inbox) && !self->thread.must_end)
            clock_wait_until(clock_seconds() + FIRST_FRAME_CHECK_SECONDS);
        self->origin = fmax(self->origin, clock_seconds() - ticks_seconds(info->time));
    }
}

// A pipe's times may jump.
static void wait_until_due(PictureIntake *self, const FrameInfo *info, Ticks last_duration) {
    double wait = due_of(self, info) - clock_seconds();
    if (!self->clip->can_seek && wait > ticks_seconds(last_duration) + LONGEST_WAIT_SECONDS)
        self->origin -= wait;
    while (!self->thread.must_end && clock_seconds() < due_of(self, info) - ticks_seconds(TICKS_SLACK))
        clock_wait_until(due_of(self, info));
}

static bool read_sound(PictureIntake *self, const FrameInfo *info, Error *error) {
    Ticks end = info->time + info->duration;
    bool has_jumped = info->time - self->sound_end > ticks_from_seconds(LONGEST_WAIT_SECONDS);
    Ticks start = has_jumped ? info->time : self->sound_end;
    sound_restart(&self->samples, &(Sound){self->sound.rate, self->sound.channels});
    if (self->sound.channels == 0 || end <= start)
        return true;
    self->sound_end = end;
    SoundSpan span =
        clip_frame_span(&(FrameInfo){.time = start, .duration = end - start}, SOUND_FOR_OUTPUT, self->sound.rate);
    return clip_read_sound(self->clip, span, &self->samples, error);
}

// A frame that is dropped is never decoded, if it comes to the inbox as a request that nobody has waited for.
static bool request_frame(PictureIntake *self, const FrameInfo *info, Request **request, Error *error) {
    double late = clock_seconds() - due_of(self, info);
    bool is_dropped = self->renders && !self->clip->needs_every_frame && late > ticks_seconds(info->duration);
    *request = clip_request(self->clip, info->index, (FrameNeeds){.pixels = !is_dropped}, error);
    bool ok = *request && (!self->renders || request_wait(*request, error));
    if (!ok || is_dropped) {
        request_release(*request);
        *request = NULL;
    }
    return ok;
}

static bool take_frames(PictureIntake *self, Error *error) {
    Ticks last_duration = 0;
    for (int index = 0; !self->thread.must_end && index < INT_MAX - 1; index++) {
        FrameInfo info;
        bool exists;
        Request *request;
        double asked = clock_seconds();
        if (!clip_describe(self->clip, index, &info, &exists, error))
            return false;
        if (!exists)
            return index > 0 || FAIL(error, "there are no frames");
        bool is_paced = !keeps_own_time(self, &info, clock_seconds() - asked);
        set_origin(self, &info);
        if (!read_sound(self, &info, error) || !request_frame(self, &info, &request, error))
            return false;
        if (is_paced && index > 0)
            wait_until_due(self, &info, last_duration);
        else if (!info.is_timed && index > 0)
            info.time = ticks_from_seconds(clock_seconds() - self->origin);
        last_duration = info.duration;
        inbox_put_frame(self->inbox, request, &info, &self->samples);
    }
    return true;
}

static void run(void *context) {
    PictureIntake *self = context;
    Error error;
    bool ok = take_frames(self, &error);
    inbox_end(self->inbox, ok ? NULL : &error);
}

bool picture_intake_start(PictureIntake *intake, Error *error) {
    return live_thread_start(&intake->thread, run, intake, error);
}

void picture_intake_end(PictureIntake *intake) {
    live_thread_end(&intake->thread);
    sound_free(&intake->samples);
    clip_release(intake->clip);
    intake->clip = NULL;
}
