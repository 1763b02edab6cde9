#include "media/clip_writer.h"

#include "base/log.h"
#include "base/text.h"
#include "engine/playback.h"

static const double LONGEST_TAIL_SECONDS = 300, UNNOTICED_SHORTFALL_SECONDS = 0.1;

typedef struct {
    Clip *clip;
    const WriteRules *rules;
    Destination *destination;
    const MediaOptions *options;
    int first_number;
    bool copies_sound;
    bool has_checked_size;
    FrameInfo last; // that has been begun
} ClipWriter;

static bool can_copy_sound(const ClipWriter *writer) {
    const TrackCursor *cursor = writer->rules->timeline->coded_sound;
    if (!cursor || writer->clip->changes_sound || writer->options->range.from > 0 || writer->rules->clip_count > 1)
        return false;
    const Format *container = writer->destination->output.format;
    if (writer->destination->fitting.limit > 0)
        return false;
    TrackFormat format = cursor->calls->describe(cursor->track);
    return text_lists(container->copied_sound, format.codec) && format.rate > 0 &&
           cursor->calls->fits(cursor->track, container->container);
}

static bool take_sound(const ClipWriter *writer, const FrameInfo *info, SoundPiece *piece, Error *error) {
    const Timeline *timeline = writer->rules->timeline;
    SoundFormat format = timeline->sound;
    double end = ticks_seconds(info->time + info->duration);
    double tail_seconds = info->is_last ? clamp(timeline->sound_end - end, 0, LONGEST_TAIL_SECONDS) : 0;
    piece->packets.size = 0;
    if (writer->copies_sound)
        return track_cursor_copy(timeline->coded_sound, end + tail_seconds, piece, error);
    if (format.channels == 0)
        return true;
    SoundSpan span = clip_frame_span(info, SOUND_FOR_OUTPUT, format.rate);
    span.tail = (size_t)(tail_seconds * format.rate);
    sound_restart(&piece->samples, &(Sound){format.rate, format.channels});
    return clip_read_sound(writer->clip, span, &piece->samples, error);
}

// A picture that the format cannot hold is refused before it is made.
static bool begin_frame(void *context, void *scratch, const FrameInfo *info, Error *error) {
    ClipWriter *writer = context;
    if (!writer->has_checked_size && !format_check_size(writer->destination->output.format, info->size, error))
        return request_blame_frame(info, error);
    writer->has_checked_size = true;
    writer->last = *info;
    return take_sound(writer, info, &((Encoding *)scratch)->sound, error);
}

static void fill_options(const ClipWriter *writer, const Frame *frame, Encoding *encoding) {
    const MediaOptions *options = writer->options;
    StageOptions now = moving_options_at(&(MovingOptions){options->stage, writer->rules->clock}, &frame->info);
    encoding->options = (WriteOptions){.quality = now.quality,
                                       .lossless = options->lossless,
                                       .small = options->compression == COMPRESSION_SMALL,
                                       .background = now.background,
                                       .codec = writer->destination->codecs.usual,
                                       .alpha_codec = writer->destination->codecs.with_alpha,
                                       .dpi = isnan(options->dpi) ? frame_extras(frame)->dpi : options->dpi,
                                       .is_16_bit = options->bit_depth == DEPTH_16,
                                       .is_indexed = frame_extras(frame)->is_indexed,
                                       .provenance = media_options_kept(options, &frame->info.provenance),
                                       .info = writer->rules->timeline->info,
                                       .carried = writer->rules->timeline->carried};
}

static bool encode_frame(void *context, void *scratch, Frame *frame, Error *error) {
    const ClipWriter *writer = context;
    const MediaOptions *options = writer->options;
    Encoding *encoding = scratch;
    fill_options(writer, frame, encoding);
    static atomic_flag has_noted_depth = ATOMIC_FLAG_INIT;
    if (options->bit_depth == DEPTH_16 && frame_extras(frame)->deep.size == 0 &&
        !atomic_flag_test_and_set(&has_noted_depth))
        log_note("warning: this picture is drawn in 8 bits, so --bit-depth 16 only widens them");
    return destination_encode(writer->destination, frame, encoding, error) || request_blame_frame(&frame->info, error);
}

static bool write_frame(void *context, void *scratch, const Frame *frame, Error *error) {
    const ClipWriter *writer = context;
    if (destination_add(writer->destination, frame, scratch, writer->first_number + frame->info.index, error))
        return true;
    return !writer->destination->output.sink.failed && request_blame_frame(&frame->info, error);
}

static void show_progress(void *context, int index) {
    const ClipWriter *writer = context;
    const OutputRules *output = writer->destination->rules;
    Range range = writer->options->range;
    int before = writer->clip->needs_every_frame ? 0 : range.from;
    int done = writer->first_number + index + 1 - before;
    if (output->is_batch || writer->destination->previews || output->text_extension || done <= 0)
        return;
    double each = writer->clip->count > 0 ? writer->clip->count : writer->rules->timeline->expected_count;
    double total = fmin(each * writer->rules->clip_count, range.to);
    log_progress(done, total > 0 ? total - before : 0, "frames");
}

static void free_encoding(void *encoding) {
    encoding_free(encoding);
}

// Whether more than one frame is sure to be written.
static bool writes_several(const ClipWriter *writer) {
    Range range = writer->options->range;
    int count = writer->clip->count;
    if (range.to - range.from < 2)
        return false;
    if (range.from > 0)
        return count > range.from + 1;
    return writer->rules->clip_count > 1 || (count > 0 ? count > 1 : writer->rules->timeline->has_several);
}

// It is no shortfall if the input's own sound fills the time.
static void tell_shortfall(const ClipWriter *writer) {
    const Timeline *timeline = writer->rules->timeline;
    const FrameInfo *last = &writer->last;
    double end = ticks_seconds(last->time + last->duration);
    double filled = timeline->sound.channels > 0 ? fmax(end, timeline->input_seconds) : end;
    double slack =
        fmax(UNNOTICED_SHORTFALL_SECONDS, (double)timeline->info.rate.denominator / timeline->info.rate.numerator);
    if (!writer->has_checked_size || writer->options->range.to < INT_MAX || filled >= timeline->asked_seconds - slack)
        return;
    if (isnan(writer->options->duration))
        log_note("%s: warning: it ends at %.2f s, so the %.2f s of --audio are cut short", last->label, end,
                 timeline->asked_seconds);
    else
        log_note("%s: warning: it ends at %.2f s, short of --duration %g", last->label, end, timeline->asked_seconds);
}

// The writer copies the picture itself, so the frames are only described, and bring the sound.
static bool pass_frames(ClipWriter *writer, int *count, Error *error) {
    Encoding encoding = {0};
    Frame frame = {0};
    bool exists;
    bool ok = clip_describe(writer->clip, 0, &frame.info, &exists, error);
    while (ok && exists) {
        FrameInfo next;
        ok = clip_describe(writer->clip, ++*count, &next, &exists, error);
        frame.info.is_last = !exists;
        fill_options(writer, &frame, &encoding);
        ok = ok && take_sound(writer, &frame.info, &encoding.sound, error) &&
             write_frame(writer, &encoding, &frame, error);
        show_progress(writer, frame.info.index);
        frame.info = next;
    }
    encoding_free(&encoding);
    return ok;
}

// One frame at a time, with every thread for its bands: frames in flight would be delay, and so would
// those that wait in a pipe.
static bool write_live(ClipWriter *writer, int *count, Error *error) {
    Encoding encoding = {0};
    Frame frame = {0};
    FrameInfo info;
    bool exists;
    bool ok = clip_describe(writer->clip, 0, &info, &exists, error);
    if (ok && exists && !writer->destination->numbered)
        sink_limit_pipe(&writer->destination->output.sink, (size_t)size_area(info.size));
    while (ok && exists) {
        ok = begin_frame(writer, &encoding, &info, error) && clip_get_frame(writer->clip, info.index, &frame, error) &&
             encode_frame(writer, &encoding, &frame, error) && write_frame(writer, &encoding, &frame, error);
        frame_free(&frame);
        ok = ok && clip_describe(writer->clip, ++*count, &info, &exists, error);
    }
    encoding_free(&encoding);
    return ok;
}

bool clip_write(Clip *clip, const WriteRules *rules, Destination *destination, int *frame_number, Error *error) {
    const MediaOptions *options = destination->rules->options;
    ClipWriter writer = {clip, rules, destination, options, *frame_number};
    writer.copies_sound = can_copy_sound(&writer);
    if (rules->timeline->carried.has_picture)
        return pass_frames(&writer, frame_number, error);
    if (writes_several(&writer) && !destination_check_several(destination, error))
        return false;
    if (options->live)
        return write_live(&writer, frame_number, error);
    bool takes_jpeg = destination->output.format == format_by_extension("jpeg") && destination->rules->byte_limit == 0;
    FrameNeeds needs = {.pixels = true, .encoded_jpeg = takes_jpeg, .deep = options->bit_depth == DEPTH_16};
    FrameConsumer consumer = {needs,       sizeof(Encoding), begin_frame,   encode_frame,
                              write_frame, show_progress,    free_encoding, &writer};
    Range range = {max_int(options->range.from - *frame_number, 0), max_int(options->range.to - *frame_number, 0)};
    int reached = 0;
    bool ok = playback_run(clip, range, &consumer, &reached, error);
    *frame_number += reached;
    if (ok)
        tell_shortfall(&writer);
    return ok;
}
