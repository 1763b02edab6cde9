#include "fx/jpgglitch/bend.h"

#include "base/maths.h"
#include "codec/jpeg/jpeg.h"
#include "fx/jpgglitch/bake.h"
#include "fx/jpgglitch/segment_map.h"
#include "image/chart/sheet.h"
#include "image/resample.h"

static Mode choose_mode(const FrameJob *job) {
    const GlitchParams *params = job->params;
    if (params->mode != OPTION_UNSET)
        return (Mode)params->mode;
    // Hits come and go, so that each burst of a follower falls in new places.
    if (job->host->has_timed_sweep)
        return MODE_DRIFT;
    if (job->host->has_sweep)
        return MODE_HOLD;
    return job->info->is_still ? MODE_DECAY : MODE_DRIFT;
}

// Pokes alone are for exploring, so they come with no other damage unless that is asked for.
static Schedule make_schedule(const FrameJob *job) {
    const GlitchParams *params = job->params;
    Schedule schedule = params->schedule;
    schedule.zones = params->zones.bits;
    schedule.mode = choose_mode(job);
    if (params->pokes.count > 0 && !OPTION_GIVEN(job->host->options, GlitchParams, schedule.amount))
        schedule.amount = 0;
    return schedule;
}

const Buffer *bend_source_jpeg(const FrameJob *job) {
    const Buffer *jpeg = &frame_extras(job->in)->source_jpeg;
    return jpeg->size > 0 ? jpeg : NULL;
}

bool bend_keeps_alpha(const FrameJob *job) {
    const GlitchParams *params = job->params;
    return !job->needs.encoded_jpeg && !params->map;
}

// Pixels that show at all keep their own colour, as their alpha is put back later. What is hidden stays hidden.
static void make_shown_pixels_opaque(Frame *frame) {
    for (size_t i = 3; frame->channels == 4 && i < frame_bytes(frame); i += 4)
        frame->pixels[i] = frame->pixels[i] ? UINT8_MAX : 0;
}

static bool copy_alpha(const FrameJob *job, Frame *to, const Frame *from, Error *error) {
    if (from->channels != 4 || !bend_keeps_alpha(job) || !size_equal(frame_size(to), frame_size(from)))
        return true;
    if (!frame_add_alpha(to, error))
        return false;
    for (size_t i = 3; i < frame_bytes(to); i += 4)
        to->pixels[i] = from->pixels[i];
    return true;
}

// Encodes a picture that cannot be bent as it is, shrunk by `scale`.
static bool encode_picture(const FrameJob *job, const Frame *picture, int scale, Buffer *jpeg, Error *error) {
    if (scale == 1 && picture->channels == 3)
        return jpg_encode(picture, job->common.quality, false, jpeg, error);
    Frame small = {0};
    Size size = {divide_up(picture->width, scale), divide_up(picture->height, scale)};
    bool ok = resample(&small, picture, size, RESAMPLE_SHARP, error);
    if (ok) {
        if (bend_keeps_alpha(job))
            make_shown_pixels_opaque(&small);
        frame_flatten(&small, job->common.background);
        ok = jpg_encode(&small, job->common.quality, false, jpeg, error);
    }
    frame_free(&small);
    return ok;
}

// The input's own bytes, or else `encoded`, filled. NULL on failure.
static const Buffer *input_as_jpeg(const FrameJob *job, Buffer *encoded, Error *error) {
    if (bend_source_jpeg(job))
        return bend_source_jpeg(job);
    return encode_picture(job, job->in, 1, encoded, error) ? encoded : NULL;
}

static bool write_damaged(const FrameJob *job, const ParsedJpeg *parsed, uint64_t seed, Buffer *out, Error *error) {
    const GlitchParams *params = job->params;
    Schedule schedule = make_schedule(job);
    Damage damage;
    bool ok =
        schedule_damage(&damage, parsed, &schedule, (FrameTiming){job->index, job->count, job->seconds}, seed, error);
    if (ok)
        ok = params->raw ? damage_write_raw(&damage, parsed, out, error) : bake_damage(parsed, &damage, out, error);
    damage_free(&damage);
    return ok;
}

bool bend_is_by_pixels(const GlitchParams *params) {
    return !params->map && !params->raw && (params->sheet.width || params->block_scale > 1);
}

// Raw pokes go in last, so that they need not leave a file that can be read.
bool bend_open_parsed(const FrameJob *job, ParsedJpeg *parsed, Error *error) {
    const GlitchParams *params = job->params;
    const PokeList *pokes = job->shared;
    Buffer encoded = {0};
    const Buffer *jpeg = input_as_jpeg(job, &encoded, error);
    bool ok = jpeg && parsed_jpeg_open(parsed, jpeg, pokes->items, params->raw ? 0 : pokes->count,
                                       job->common.is_lenient, error);
    buffer_free(&encoded);
    return ok;
}

bool bend_file(FrameJob *job, const ParsedJpeg *parsed, Error *error) {
    const GlitchParams *params = job->params;
    const PokeList *pokes = job->shared;
    Buffer *file = frame_job_encoded(job);
    if (!write_damaged(job, parsed, job->seed, file, error))
        return false;
    if (params->raw && !parsed_jpeg_poke(file, pokes->items, pokes->count, error))
        return false;
    if (job->needs.encoded_jpeg)
        return true;
    bool ok = jpg_decode(file->data, file->size, true, job->out, error);
    buffer_free(file);
    return ok && copy_alpha(job, job->out, job->in, error);
}

// Works in place, through a JPEG that the block scale has shrunk.
static bool bend_frame(void *context, uint64_t seed, Frame *frame, Error *error) {
    const FrameJob *job = context;
    const GlitchParams *params = job->params;
    const PokeList *pokes = job->shared;
    Buffer jpeg = {0}, bent = {0};
    ParsedJpeg parsed = {0};
    Frame small = {0};
    bool ok =
        encode_picture(job, frame, params->block_scale, &jpeg, error) &&
        parsed_jpeg_open(&parsed, &jpeg, pokes->items, pokes->count, false, error) &&
        write_damaged(job, &parsed, seed, &bent, error) && jpg_decode(bent.data, bent.size, false, &small, error) &&
        resample_in_place(&small, frame_size(frame), RESAMPLE_AREA, error) && copy_alpha(job, &small, frame, error);
    if (ok)
        frame_swap(frame, &small);
    frame_free(&small);
    parsed_jpeg_close(&parsed);
    buffer_free(&bent);
    buffer_free(&jpeg);
    return ok;
}

static bool take_pixels(FrameJob *job, Error *error) {
    const Buffer *jpeg = bend_source_jpeg(job);
    if (jpeg)
        return jpg_decode(jpeg->data, jpeg->size, job->common.is_lenient, job->out, error);
    return frame_job_take_input(job, error);
}

bool bend_pixels(FrameJob *job, Error *error) {
    const GlitchParams *params = job->params;
    if (!take_pixels(job, error))
        return false;
    if (!params->sheet.width)
        return bend_frame(job, job->seed, job->out, error);
    Frame picture = {0};
    frame_swap(&picture, job->out);
    bool ok = sheet_of_seeds(job->out, params->sheet, &picture, job->seed, bend_frame, job, error);
    frame_free(&picture);
    return ok;
}

bool bend_write_map(FrameJob *job, Error *error) {
    Buffer encoded = {0};
    const Buffer *jpeg = input_as_jpeg(job, &encoded, error);
    bool ok = jpeg && segment_map_write(jpeg, frame_job_encoded(job), error);
    buffer_free(&encoded);
    return ok;
}
