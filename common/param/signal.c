#include "param/signal.h"

#include "base/random.h"
#include "base/text.h"
#include "param/controls.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

static double read_time(const SignalUse *use, const SweepPoint *point) {
    (void)use;
    return point->seconds;
}

static double read_duration(const SignalUse *use, const SweepPoint *point) {
    (void)use;
    return ticks_seconds(point->info->duration);
}

static double read_progress(const SignalUse *use, const SweepPoint *point) {
    (void)use;
    return point->position;
}

static double read_strength(const SignalUse *use, const SweepPoint *point) {
    (void)use;
    return 1 - point->info->weakness;
}

static double read_music(const SignalUse *use, const SweepPoint *point) {
    return point->info->music.signals[use->signal->which];
}

// It falls to 0 in most of a beat, or of two if it has them.
static double read_pulse(const SignalUse *use, const SweepPoint *point) {
    Rhythm rhythm = point->info->music.rhythm;
    int every = max_int((int)lround(use->number), 1);
    double beats = wrap_int(rhythm.beat, every) + rhythm.age / fmax(rhythm.period, 1e-3);
    return rhythm.bar_length > 0 ? pow(fmax(1 - beats / (0.9 * min_int(every, 2)), 0), 3) : 0;
}

static double read_bar(const SignalUse *use, const SweepPoint *point) {
    (void)use;
    Rhythm rhythm = point->info->music.rhythm;
    if (rhythm.bar_length == 0)
        return 0;
    return fmax(1 - (wrap_int(rhythm.beat, rhythm.bar_length) + (double)rhythm.age / rhythm.period) / rhythm.bar_length,
                0);
}

static double read_intensity(const SignalUse *use, const SweepPoint *point) {
    (void)use;
    return point->info->music.rhythm.intensity;
}

enum { SUBJECT_X, SUBJECT_Y, SUBJECT_SIZE, SUBJECT_FACE };

static double read_subject(const SignalUse *use, const SweepPoint *point) {
    const PictureSubject *subject = &point->info->subject;
    Focus focus = subject->is_known ? subject->focus : subject_at(0.5, 0.5).focus;
    return clamp((double[]){focus.x, focus.y, focus.size, focus.faceness}[use->signal->which], 0, 1);
}

static double read_sine(const SignalUse *use, const SweepPoint *point) {
    return (1 - cos(TAU * use->number * point->seconds)) / 2;
}

// Glides between random points.
static double read_drift(const SignalUse *use, const SweepPoint *point) {
    double cycles = use->number * point->seconds;
    Random before = random_stream(point->seed, (uint64_t)cycles);
    Random after = random_stream(point->seed, (uint64_t)cycles + 1);
    return lerp(random_unit(&before), random_unit(&after), smoothstep(cycles - floor(cycles)));
}

static double read_osc(const SignalUse *use, const SweepPoint *point) {
    return point->info->controls ? controls_follow_address(point->info->controls, use->text) : 0;
}

static double read_control_change(const SignalUse *use, const SweepPoint *point) {
    return point->info->controls ? point->info->controls->changes[lround(use->number)] : 0;
}

static double read_note(const SignalUse *use, const SweepPoint *point) {
    (void)use;
    return point->info->controls ? point->info->controls->note : 0;
}

bool signal_takes_text(const char *text) {
    return *text == '/' && strlen(text) < CONTROLS_ADDRESS_SIZE;
}

#define HEARS (1u << NEED_TIME | 1u << NEED_SOUND)
#define KEEPS_TIME (1u << NEED_TIME | 1u << NEED_BEATS)
#define TAKES_RATE                                                                                                     \
    .argument = SIGNAL_TAKES_NUMBER, .placeholder = "HZ", .wanted = "a rate above 0 and up to 1000 Hz",                \
    .least = DBL_MIN, .most = 1000

// In a formula, the function random(x) hides the signal of that name.
const SignalRow signal_table[] = {
    {"t", 1u << NEED_TIME, read_time, .is_unbounded = true},
    {"dt", 1u << NEED_TIME, read_duration, .is_unbounded = true},
    {"strength", 1u << NEED_STRENGTH, read_strength, .is_unbounded = true},
    {"progress", 1u << NEED_COUNT, read_progress},
    {"level", HEARS, read_music, MUSIC_LEVEL},
    {"bass", HEARS, read_music, MUSIC_BASS},
    {"mid", HEARS, read_music, MUSIC_MID},
    {"treble", HEARS, read_music, MUSIC_TREBLE},
    {"beat", HEARS, read_music, MUSIC_BEAT},
    {"pulse", KEEPS_TIME, read_pulse, .argument = SIGNAL_TAKES_NUMBER, .placeholder = "N",
     .wanted = "a number of beats from 1 to 64", .least = 1, .most = 64, .is_optional = true},
    {"bar", KEEPS_TIME, read_bar},
    {"intensity", KEEPS_TIME, read_intensity},
    {"subject_x", 1u << NEED_SUBJECT, read_subject, SUBJECT_X},
    {"subject_y", 1u << NEED_SUBJECT, read_subject, SUBJECT_Y},
    {"subject_size", 1u << NEED_SUBJECT, read_subject, SUBJECT_SIZE},
    {"subject_face", 1u << NEED_SUBJECT, read_subject, SUBJECT_FACE},
    {"sine", 1u << NEED_TIME, read_sine, TAKES_RATE},
    {"random", 1u << NEED_TIME, read_drift, TAKES_RATE},
    {"osc", 1u << NEED_TIME | 1u << NEED_OSC, read_osc, .argument = SIGNAL_TAKES_TEXT, .placeholder = "/ADDRESS",
     .wanted = "an address that begins with / and is under 128 bytes"},
    {"cc", 1u << NEED_TIME | 1u << NEED_MIDI, read_control_change, .argument = SIGNAL_TAKES_NUMBER, .placeholder = "N",
     .wanted = "a controller's number from 0 to 127", .most = CONTROLS_CHANGES - 1},
    {"note", 1u << NEED_TIME | 1u << NEED_MIDI, read_note},
    {0},
};

const SignalRow *signal_find(const char *name) {
    for (const SignalRow *signal = signal_table; signal->name; signal++)
        if (text_same_name(signal->name, name))
            return signal;
    return NULL;
}

double signal_read(const SignalUse *use, SweepPoint point) {
    static const FrameInfo no_frame;
    if (!point.info)
        point.info = &no_frame;
    return use->signal->read(use, &point);
}

void signal_list_followers(char *text, size_t size) {
    *text = 0;
    for (const SignalRow *signal = signal_table; signal->name; signal++) {
        size_t length = strlen(text);
        if (!signal->is_unbounded)
            snprintf(text + length, size - length, "%s%s%s%s", length > 0 ? ", " : "", signal->name,
                     signal->placeholder ? ":" : "", signal->placeholder ? signal->placeholder : "");
    }
}
