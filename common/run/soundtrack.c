#include "run/soundtrack.h"

#include "base/maths.h"
#include "base/text.h"

enum { USUAL_RATE = 48000, LEAST_RATE = 4000, MOST_RATE = 192000 };
static const double LONGEST_TAIL_SECONDS = 300;

static bool open_cursor(Soundtrack *sound, SoundCursor *cursor, Feed *feed, Error *error) {
    if (cursor->track)
        sound->reader->close(cursor->track);
    cursor->track = NULL;
    cursor->has_begun = false;
    if (sound->run->audio) {
        cursor->track = sound->reader->open_again(sound->run->audio, error);
        return cursor->track || FAIL_IN(error, "%s", sound->label);
    }
    if (!feed || !feed->is_open || !feed->stream.format->is_video)
        return true;
    sound->label = source_name(feed_path(feed));
    sound->reader = sound_track_reader(error);
    return (sound->reader && sound->reader->open_beside(&feed->stream, &cursor->track, error)) ||
           FAIL_IN(error, "%s", sound->label);
}

static bool is_cut(const ImageOptions *options) {
    return options->start > 0 || options->range.from > 0;
}

static void choose_way_to_keep(Soundtrack *sound, const Feed *feed, const Format *output) {
    const ImageRun *run = sound->run;
    TrackFormat format = sound->reader->describe(sound->kept.track);
    bool is_joined = run->audio ? !run->common.out_dir && run->plan.items.count > 1 : feed->paths.count > 1;
    sound->copies = text_lists(output->copied_sound, format.codec) && format.rate > 0 && !is_cut(&run->options) &&
                    !is_joined && !run->plan.changes_sound;
    sound->rate = format.rate >= LEAST_RATE && format.rate <= MOST_RATE ? format.rate : USUAL_RATE;
    sound->channels = format.channels == 1 || format.channels == 6 ? format.channels : 2;
    sound->is_whole = !run->audio && !is_joined && !(run->options.duration > 0);
}

bool soundtrack_open(Soundtrack *sound, const ImageRun *run, Feed *feed, const Format *output, Error *error) {
    *sound = (Soundtrack){.run = run, .reader = run->sound_reader, .mono = {FOLLOWER_RATE, 1}};
    if (run->audio)
        sound->label = source_name(run->options.audio.name);
    if (output->copied_sound && !run->options.mute && !open_cursor(sound, &sound->kept, feed, error))
        return false;
    if ((run->followed || run->plan.listens) && !open_cursor(sound, &sound->heard, feed, error))
        return false;
    sound->keeps = sound->kept.track;
    sound->hears = sound->heard.track;
    if (run->followed && !sound->hears)
        return FAIL_USAGE(error,
                          "--%s follows the sound, and %s has none; give --audio FILE, or follow sine:HZ or random:HZ",
                          run->followed->name, feed ? source_name(feed_path(feed)) : "a generator");
    if (sound->keeps)
        choose_way_to_keep(sound, feed, output);
    follower_begin(&sound->follower);
    return true;
}

void soundtrack_close(Soundtrack *sound) {
    if (sound->kept.track)
        sound->reader->close(sound->kept.track);
    if (sound->heard.track)
        sound->reader->close(sound->heard.track);
    sound_free(&sound->mono);
}

bool soundtrack_change_file(Soundtrack *sound, Feed *feed, double seconds, Error *error) {
    if (sound->run->audio)
        return true;
    sound->offset = -seconds;
    if (sound->keeps && !open_cursor(sound, &sound->kept, feed, error))
        return false;
    return !sound->hears || open_cursor(sound, &sound->heard, feed, error);
}

// Fills `samples` with the sound from `start` to `end`, and up to `tail` seconds more if the sound has them.
static bool read_span(Soundtrack *sound, SoundCursor *cursor, double start, double end, double tail, Sound *samples,
                      Error *error) {
    if (!cursor->has_begun) {
        cursor->has_begun = true;
        cursor->samples = llround(start * samples->rate);
        if (cursor->track)
            sound->reader->start_at(cursor->track, sound->offset + start);
    }
    size_t length = (size_t)(llround(end * samples->rate) - cursor->samples);
    cursor->samples += (int64_t)length;
    samples->samples.size = 0;
    if (cursor->track && !sound->reader->read(cursor->track, samples, length + (size_t)(tail * samples->rate), error))
        return FAIL_IN(error, "%s", sound->label);
    return sound_length(samples) >= length || sound_extend(samples, length - sound_length(samples), error);
}

bool soundtrack_listen(Soundtrack *sound, double start, double end, Music *music, Error *error) {
    if (!read_span(sound, &sound->heard, start, end, 0, &sound->mono, error))
        return false;
    *music = follower_listen(&sound->follower, sound_samples(&sound->mono), sound_length(&sound->mono));
    return true;
}

bool soundtrack_keep(Soundtrack *sound, double start, double end, bool is_last, SoundPiece *piece, Error *error) {
    piece->packets.size = 0;
    if (!sound->keeps)
        return true;
    double tail = is_last && sound->is_whole ? LONGEST_TAIL_SECONDS : 0;
    if (sound->copies)
        return sound->reader->copy(sound->kept.track, end + tail, piece, error) || FAIL_IN(error, "%s", sound->label);
    piece->samples.rate = sound->rate;
    piece->samples.channels = sound->channels;
    return read_span(sound, &sound->kept, start, end, tail, &piece->samples, error);
}
