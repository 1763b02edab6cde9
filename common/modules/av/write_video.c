#include "base/memory.h"
#include "modules/av/further_tracks.h"
#include "modules/av/picture_copy.h"
#include "modules/av/picture_encoder.h"
#include "modules/av/sound_encoder.h"

typedef struct {
    Muxer muxer;
    PictureEncoder pictures;
    PictureCopy copy; // in its place, if that has a file
    SoundEncoder sound;
    FurtherTracks further;
} VideoOutput;

static bool begin(ImageOutput *output, const Frame *first, const Encoding *encoding, Error *error) {
    VideoOutput *video = output->state = memory_zeroed(1, sizeof *video, error);
    if (!video || !muxer_open(&video->muxer, output, error))
        return false;
    const WriteOptions *options = &encoding->options;
    bool has_picture = options->carried.has_picture
                           ? picture_copy_open(&video->copy, &video->muxer, &options->carried, error)
                           : picture_encoder_open(&video->pictures, &video->muxer, first, options, error);
    return has_picture &&
           sound_encoder_open(&video->sound, &video->muxer, &encoding->sound, encoding->options.sound_bits, error) &&
           further_tracks_open(&video->further, &video->muxer, output->format, &encoding->options, error) &&
           muxer_begin(&video->muxer, &encoding->options, error);
}

// A frame's sound goes first, so that the reader of a pipe has heard it when the frame arrives.
static bool write_frame(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    if (!output->state && !begin(output, frame, encoding, error))
        return false;
    VideoOutput *video = output->state;
    double until = ticks_seconds(frame->info.time + frame->info.duration);
    return sound_encoder_write(&video->sound, &video->muxer, &encoding->sound, error) &&
           further_tracks_write(&video->further, &video->muxer, until, frame->info.is_last, error) &&
           (video->copy.file ? picture_copy_write(&video->copy, &video->muxer, until, error)
                             : picture_encoder_write(&video->pictures, &video->muxer, frame, encoding, error));
}

static bool complete(VideoOutput *video, Error *error) {
    return sound_encoder_write(&video->sound, &video->muxer, NULL, error) &&
           further_tracks_end(&video->further, &video->muxer, error) &&
           (video->copy.file ? picture_copy_write(&video->copy, &video->muxer, INFINITY, error)
                             : picture_encoder_write(&video->pictures, &video->muxer, NULL, NULL, error)) &&
           muxer_end(&video->muxer, error);
}

static bool finish(ImageOutput *output, bool keep, Error *error) {
    VideoOutput *video = output->state;
    bool ok = !keep || complete(video, error);
    further_tracks_close(&video->further);
    sound_encoder_close(&video->sound);
    picture_encoder_close(&video->pictures);
    picture_copy_close(&video->copy);
    muxer_close(&video->muxer);
    free(video);
    return ok;
}

PROCESS_WIDE const ImageWriter writer_video = {
    .encode = picture_encoder_prepare, .write = write_frame, .finish = finish};
