#include "app/edit/footage.h"

#include "app/edit/rating.h"
#include "base/array.h"
#include "base/log.h"
#include "engine/trim.h"
#include "media/survey.h"

#include <stdlib.h>

// A frame this soon after a sample tells how much moves there.
static const double MOTION_SECONDS = 0.7;

// A piece is looked at this often.
static const double LOOK_SECONDS = 0.115;

// A cut changes the picture by this many levels more than a multiple of the changes round it.
enum { CHANGE_OF_CELLS, CHANGE_OF_TONES, CHANGE_KINDS };
static const float CUT_LEAST = 8, cut_ratios[CHANGE_KINDS] = {2, 3};

// A photo is rated at this size, which a decoder may be quicker to make.
static const Size PHOTO_SIZE = {1000, 1000};

static const double SLACK = 1e-6;

void footage_probe(Footage *footage, ReadOptions reading) {
    FileOptions options = {reading, 1.0 / DEFAULT_FPS};
    FileHeader header;
    Error ignored;
    options.reading.sample_seconds = INFINITY;
    Clip *clip = file_clip(footage->path, &options, &ignored);
    if (clip && file_clip_header(clip, &header, &ignored) && header.format->is_video)
        footage->seconds = header.info.seconds;
    clip_release(clip);
}

static bool fetch(Clip *clip, int index, Size fit, Frame *frame, Error *error) {
    Request *request = clip_request(clip, index, (FrameNeeds){.pixels = true, .fit = fit}, error);
    bool ok = request && request_wait(request, error);
    if (ok)
        request_take_frame(request, frame);
    request_release(request);
    return ok;
}

typedef struct {
    Footage *footage;
    Clip *clip;
    Glance last; // of the latest sample
    bool wants_motion;
} Survey;

// A photo that was shrunk as it was decoded still shows how it is turned.
static Size upright_size(Size stored, const Frame *frame) {
    int longer = max_int(stored.width, stored.height), shorter = min_int(stored.width, stored.height);
    if (max_int(frame->width, frame->height) >= longer)
        return frame_size(frame);
    return frame->width > frame->height ? (Size){longer, shorter} : (Size){shorter, longer};
}

static bool see_frame(Survey *survey, const FrameInfo *info, bool is_sample, Error *error) {
    Footage *footage = survey->footage;
    Frame frame = {0};
    if (!fetch(survey->clip, info->index, footage->is_photo ? PHOTO_SIZE : (Size){0}, &frame, error))
        return false;
    Glance glance;
    glance_take(&glance, &frame);
    if (info->index == 0)
        footage->size = footage->is_photo ? upright_size(info->size, &frame) : frame_size(&frame);
    if (info->index == 0 && frame.info.provenance.date.is_known)
        footage->moment = date_moment(frame.info.provenance.date);
    FootageSample *sample = is_sample ? ARRAY_PUSH(footage->samples, footage->sample_count, error)
                                      : &footage->samples[footage->sample_count - 1];
    double time = ticks_seconds(info->time);
    bool ok = sample && (!is_sample || rating_of(&frame, &glance, &sample->rating, error));
    if (ok && is_sample)
        sample->time = time;
    else if (ok)
        sample->motion = glance_change(&survey->last, &glance) / (float)fmax(time - sample->time, 0.01);
    survey->last = glance;
    survey->wants_motion = is_sample;
    frame_free(&frame);
    return ok;
}

static bool take_samples(Survey *survey, double spacing, Error *error) {
    Footage *footage = survey->footage;
    for (int index = 0;; index++) {
        FrameInfo info;
        bool exists;
        if (!clip_describe(survey->clip, index, &info, &exists, error))
            return false;
        if (!exists)
            return true;
        double since =
            index > 0 ? ticks_seconds(info.time) - footage->samples[footage->sample_count - 1].time : INFINITY;
        bool is_sample = since >= spacing - SLACK;
        if ((is_sample || (survey->wants_motion && since <= MOTION_SECONDS)) &&
            !see_frame(survey, &info, is_sample, error))
            return false;
        footage->seconds = fmax(footage->seconds, ticks_seconds(info.time + info.duration));
    }
}

// Between two blank samples, all is taken to be blank.
static bool rule_out_blanks(Footage *footage, Error *error) {
    for (const FootageSample *sample = footage->samples; sample + 1 < footage->samples + footage->sample_count;
         sample++)
        if (sample[0].rating == 0 && sample[1].rating == 0 &&
            !footage_add_span(footage, (FootageSpan){sample[0].time, sample[1].time}, error))
            return false;
    return true;
}

// Frames that a sample lacks would count as damage, so a video is read leniently here.
bool footage_survey(Footage *footage, ReadOptions reading, double spacing, Error *error) {
    FileOptions options = {reading, 1.0 / DEFAULT_FPS};
    options.reading.skims = true;
    options.reading.sample_seconds = spacing;
    options.reading.lenient |= footage->seconds > 0;
    Survey survey = {footage, file_clip(footage->path, &options, error)};
    FileHeader header;
    bool ok = survey.clip && file_clip_header(survey.clip, &header, error);
    if (ok) {
        footage->is_photo = survey_is_photo(survey.clip);
        footage->is_video = header.format->is_video;
        footage->rate = footage->is_video ? header.info.rate : (Ratio){0};
        footage->seconds = footage->is_video ? fmax(header.info.seconds - header.info.sound_overhang, 0) : 0;
    }
    footage->is_read = ok && take_samples(&survey, spacing, error) && rule_out_blanks(footage, error);
    clip_release(survey.clip);
    return footage->is_read;
}

bool footage_add_span(Footage *footage, FootageSpan span, Error *error) {
    FootageSpan *slot = ARRAY_PUSH(footage->spans, footage->span_count, error);
    if (slot)
        *slot = span;
    return slot;
}

double footage_room(const Footage *footage, double from) {
    double end = footage->seconds;
    for (const FootageSpan *span = footage->spans; span < footage->spans + footage->span_count; span++)
        if (span->to > from + SLACK)
            end = fmin(end, span->from);
    return fmax(end - from, 0);
}

typedef struct {
    double time;
    float changes[CHANGE_KINDS]; // since the look before
    bool is_blank;
} Look;

typedef struct {
    Look *items;
    int count;
    double end; // up to which the file was read without a fault
} Looks;

static bool look_through(Clip *clip, double origin, double to, Looks *looks, Error *error) {
    Glance last = {0};
    for (int index = 0; looks->count == 0 || looks->items[looks->count - 1].time < to - SLACK; index++) {
        FrameInfo info;
        bool exists;
        if (!clip_describe(clip, index, &info, &exists, error))
            return false;
        if (!exists)
            return true;
        double time = origin + ticks_seconds(info.time), end = time + ticks_seconds(info.duration);
        bool is_due =
            index == 0 || info.is_last || end > to || time >= looks->items[looks->count - 1].time + LOOK_SECONDS;
        Frame frame = {0};
        Look *look = is_due && fetch(clip, index, (Size){0}, &frame, error)
                         ? ARRAY_PUSH(looks->items, looks->count, error)
                         : NULL;
        if (look) {
            Glance glance;
            glance_take(&glance, &frame);
            last = index > 0 ? last : glance;
            *look = (Look){time,
                           {glance_change(&last, &glance), glance_tone_change(&last, &glance)},
                           rating_is_blank(&frame, &glance)};
            last = glance;
        }
        frame_free(&frame);
        if (is_due && !look)
            return false;
        looks->end = end;
    }
    return true;
}

// Where much moves, only the tones can tell.
static bool is_cut(const Looks *looks, int index) {
    for (int kind = 0; kind < CHANGE_KINDS; kind++) {
        float around = 0;
        int count = 0;
        for (int i = max_int(index - 2, 1); i <= min_int(index + 2, looks->count - 1); i++) {
            around += i == index ? 0 : looks->items[i].changes[kind];
            count += i != index;
        }
        float usual = count > 0 ? around / (float)count : CUT_LEAST;
        if (looks->items[index].changes[kind] > CUT_LEAST + cut_ratios[kind] * usual)
            return true;
    }
    return false;
}

static bool rule_out_faults(Footage *footage, const Looks *looks, bool minds_blank, Error *error) {
    for (int i = 0; i < looks->count; i++) {
        const Look *look = &looks->items[i];
        FootageSpan span = {look[i > 0 ? -1 : 0].time, look->time};
        bool is_blank = minds_blank && look->is_blank;
        if (is_blank)
            span.to = i + 1 < looks->count ? look[1].time : fmax(looks->end, look->time + LOOK_SECONDS);
        if ((is_blank || (i > 0 && is_cut(looks, i))) && !footage_add_span(footage, span, error))
            return false;
    }
    return true;
}

bool footage_check(Footage *footage, ReadOptions reading, double from, double to, bool minds_blank, Error *error) {
    FileOptions options = {reading, 1.0 / DEFAULT_FPS};
    options.reading.skims = true;
    options.reading.start = from;
    Ticks origin = 0;
    Looks looks = {.end = from};
    Error fault;
    Clip *clip =
        trim_start_clip(file_clip(footage->path, &options, &fault), ticks_from_seconds(from), 0, &origin, &fault);
    bool is_whole = clip && look_through(clip, ticks_seconds(origin), to, &looks, &fault);
    clip_release(clip);
    if (!is_whole && !footage->has_told_damage)
        log_note("warning: %s; that part is left out", fault.text);
    footage->has_told_damage |= !is_whole;
    bool ok = rule_out_faults(footage, &looks, minds_blank, error);
    free(looks.items);
    // The last frames may be ones that skimming leaves out.
    if (is_whole && looks.end + LOOK_SECONDS < to)
        footage->seconds = looks.end;
    return ok && (is_whole || footage_add_span(footage, (FootageSpan){looks.end, fmax(to, looks.end) + 1}, error));
}

void footage_free(Footage *footage) {
    free(footage->path);
    free(footage->samples);
    free(footage->spans);
}
