#include "app/live/inbox.h"

#include "base/clock.h"

enum { MOST_SOUND_SECONDS = 5 };

// A signal's handler cannot wake a thread that waits on a condition.
static const double STOP_CHECK_SECONDS = 0.05;

void inbox_begin(Inbox *inbox) {
    *inbox = (Inbox){PTHREAD_MUTEX_INITIALIZER};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&inbox->changed, &attributes);
    pthread_condattr_destroy(&attributes);
}

void inbox_free(Inbox *inbox) {
    request_release(inbox->frame);
    inbox->frame = NULL;
    sound_free(&inbox->sound);
}

// Sound for which there is no memory is lost, as it is when there is no time.
static void keep_sound(Inbox *inbox, const Sound *sound) {
    if (!sound || sound_length(sound) == 0)
        return;
    if (sound_length(&inbox->sound) == 0 || sound_seconds(&inbox->sound) > MOST_SOUND_SECONDS)
        sound_restart(&inbox->sound, sound);
    sound_append_part(&inbox->sound, sound, 0, sound_length(sound), &(Error){0});
}

void inbox_put_frame(Inbox *inbox, Request *frame, const FrameInfo *info, const Sound *sound) {
    pthread_mutex_lock(&inbox->lock);
    Request *old = frame;
    if (frame && (!inbox->has_ended || info->index == 0)) {
        old = inbox->frame;
        inbox->frame = frame;
        inbox->info = *info;
    }
    keep_sound(inbox, sound);
    pthread_cond_signal(&inbox->changed);
    pthread_mutex_unlock(&inbox->lock);
    request_release(old);
}

void inbox_put_sound(Inbox *inbox, const Sound *sound) {
    pthread_mutex_lock(&inbox->lock);
    keep_sound(inbox, sound);
    pthread_mutex_unlock(&inbox->lock);
}

void inbox_end(Inbox *inbox, const Error *fault) {
    pthread_mutex_lock(&inbox->lock);
    if (fault && !inbox->has_ended) {
        inbox->has_failed = true;
        inbox->fault = *fault;
    }
    inbox->has_ended = true;
    pthread_cond_signal(&inbox->changed);
    pthread_mutex_unlock(&inbox->lock);
}

bool inbox_wants_second(Inbox *inbox) {
    pthread_mutex_lock(&inbox->lock);
    bool wants = inbox->asked > 1;
    pthread_mutex_unlock(&inbox->lock);
    return wants;
}

// There is always a first frame, unless there is a fault.
bool inbox_take(Inbox *inbox, const atomic_bool *must_stop, Request **frame, FrameInfo *info, Sound *sound,
                Error *error) {
    pthread_mutex_lock(&inbox->lock);
    bool is_first = inbox->asked == 0;
    inbox->asked = is_first ? 1 : 2;
    while (!inbox->frame && !inbox->has_failed && (is_first || (!inbox->has_ended && !*must_stop))) {
        double due = clock_seconds() + STOP_CHECK_SECONDS;
        pthread_cond_timedwait(&inbox->changed, &inbox->lock,
                               &(struct timespec){(time_t)due, (long)(fmod(due, 1) * 1e9)});
    }
    bool stops = !is_first && *must_stop;
    bool ok = stops || inbox->frame || !inbox->has_failed;
    if (!ok)
        *error = inbox->fault;
    *frame = stops ? NULL : inbox->frame;
    if (*frame)
        inbox->frame = NULL;
    *info = inbox->info;
    Sound arrived = inbox->sound;
    inbox->sound = *sound;
    inbox->sound.samples.size = 0;
    *sound = arrived;
    pthread_mutex_unlock(&inbox->lock);
    return ok;
}
