#include "run/input_survey.h"

#include "base/maths.h"

#include <unistd.h>

enum { FASTEST_RATE = 50 };

typedef struct {
    Reel reel;
    Packet packet;
    off_t stdin_place;
} Trial;

static bool open_trial(Trial *trial, const InputSurvey *survey, Error *error) {
    *trial = (Trial){.reel = {.feed = {.paths = survey->paths, .options = survey->options},
                              .unstated_seconds = survey->unstated_seconds},
                     .stdin_place = lseek(STDIN_FILENO, 0, SEEK_CUR)};
    trial->reel.feed.options.may_skip = true;
    if (trial->stdin_place != survey->stdin_start)
        lseek(STDIN_FILENO, survey->stdin_start, SEEK_SET);
    return reel_open(&trial->reel, error);
}

static void close_trial(Trial *trial, const InputSurvey *survey) {
    reel_close(&trial->reel);
    packet_free(&trial->packet);
    if (trial->stdin_place != survey->stdin_start)
        lseek(STDIN_FILENO, trial->stdin_place, SEEK_SET);
}

bool input_survey_count(const InputSurvey *survey, const Reel *like, double start, double length, int *count,
                        Error *error) {
    Trial trial;
    bool got = false;
    bool ok = open_trial(&trial, survey, error) && reel_begin(&trial.reel, like->pace, like->rate, start, &got, error);
    for (double clock = 0; ok && got && clock < length;) {
        double seconds = 0;
        ok = reel_next(&trial.reel, false, &trial.packet, &seconds, &got, error);
        clock += seconds;
    }
    *count = trial.reel.ticks;
    close_trial(&trial, survey);
    return ok;
}

// Delays that differ by one hundredth are a steady rate, rounded. Others get the largest step that divides them all.
bool input_survey_rate(const InputSurvey *survey, double *fps, Error *error) {
    Trial trial;
    bool got = false;
    bool ok = open_trial(&trial, survey, error) && reel_begin(&trial.reel, PACE_OWN, (Ratio){1, 1}, 0, &got, error);
    int shortest = INT_MAX, longest = 0, step = 0;
    double total = 0;
    for (double seconds; ok && (ok = reel_next(&trial.reel, false, &trial.packet, &seconds, &got, error)) && got;) {
        int milliseconds = (int)lround(seconds * 1000);
        shortest = min_int(shortest, milliseconds);
        longest = max_int(longest, milliseconds);
        step = greatest_common_divisor(step, milliseconds);
        total += seconds;
    }
    if (ok)
        *fps = longest - shortest <= 10 ? trial.reel.ticks / total : fmin(1000.0 / step, FASTEST_RATE);
    close_trial(&trial, survey);
    return ok;
}
