#include "modules/av/further_tracks.h"

#include "base/memory.h"
#include "base/text.h"
#include "modules/av/sound_encoder.h"
#include "modules/av/streams.h"
#include "modules/av/subtitle_track.h"
#include "modules/av/track.h"

enum { USUAL_RATE = 48000, SURROUND_CHANNELS = 6 };
static const double LONGEST_TAIL_SECONDS = 300;

// Subtitles, unless it has `sound`.
typedef struct FurtherTrack {
    SubtitleTrack subtitles;
    SoundTrack *sound;
    SoundEncoder encoder;
    SoundPiece piece;
    int64_t samples_read;
} FurtherTrack;

static void copy_tag(AVDictionary **to, const AVDictionary *from, const char *key) {
    const AVDictionaryEntry *entry = av_dict_get(from, key, NULL, 0);
    if (entry)
        av_dict_set(to, key, entry->value, 0);
}

// What a player's menu shows of a track.
static void copy_label(AVStream *to, const AVStream *from) {
    copy_tag(&to->metadata, from->metadata, "language");
    copy_tag(&to->metadata, from->metadata, "title");
    to->disposition = from->disposition;
}

static bool open_sound(FurtherTracks *further, FurtherTrack *track, int stream, Muxer *muxer, const Format *format,
                       int bits, Error *error) {
    track->sound = track_open_stream(further->file, stream, error);
    if (!track->sound)
        return false;
    TrackFormat own = track_reader.describe(track->sound);
    bool is_unchanged = further->carried.start == 0 && bits == 0;
    if (is_unchanged && text_lists(format->copied_sound, own.codec) &&
        track_reader.fits(track->sound, format->container))
        track->piece.coded_from = track->sound;
    track->piece.samples =
        (Sound){USUAL_RATE, own.channels == 1 || own.channels == SURROUND_CHANNELS ? own.channels : 2};
    track_reader.start_at(track->sound, further->carried.start);
    return sound_encoder_open(&track->encoder, muxer, &track->piece, bits, error);
}

static bool attach_font(Muxer *muxer, const AVStream *from, Error *error) {
    AVStream *stream = avformat_new_stream(muxer->context, NULL);
    if (!stream || avcodec_parameters_copy(stream->codecpar, from->codecpar) < 0)
        return FAIL(error, "out of memory");
    copy_tag(&stream->metadata, from->metadata, "filename");
    copy_tag(&stream->metadata, from->metadata, "mimetype");
    return true;
}

static bool add_stream(FurtherTracks *further, int index, Muxer *muxer, const Format *format, int bits, Error *error) {
    const AVStream *from = further->file->context->streams[index];
    enum AVMediaType kind = stream_further_kind(further->file, index);
    if (kind == AVMEDIA_TYPE_ATTACHMENT && format->holds_any_subtitles)
        return (from->codecpar->codec_id != AV_CODEC_ID_TTF && from->codecpar->codec_id != AV_CODEC_ID_OTF) ||
               attach_font(muxer, from, error);
    bool is_sound = kind == AVMEDIA_TYPE_AUDIO && further->carried.has_sounds;
    bool is_held = stream_is_text(from) ? format->subtitle_codec != NULL : format->holds_any_subtitles;
    if ((!is_sound && !(kind == AVMEDIA_TYPE_SUBTITLE && is_held)) || !stream_can_be_carried(from))
        return true;
    FurtherTrack *track = &further->tracks[further->count++];
    track->subtitles.start = further->carried.start;
    track->subtitles.end = further->carried.start + further->carried.length;
    if (is_sound ? !open_sound(further, track, index, muxer, format, bits, error)
                 : !subtitle_track_open(&track->subtitles, further->file, index, muxer, format, error))
        return false;
    copy_label(is_sound ? track->encoder.stream : track->subtitles.stream, from);
    return true;
}

static bool copy_chapters(const FurtherTracks *further, AVFormatContext *to, Error *error) {
    const AVFormatContext *from = further->file->context;
    double start = further->file->origin + further->carried.start;
    for (unsigned i = 0; i < from->nb_chapters; i++) {
        const AVChapter *old = from->chapters[i];
        double begins = fmax((double)old->start * av_q2d(old->time_base) - start, 0);
        double ends = fmin((double)old->end * av_q2d(old->time_base) - start, further->carried.length);
        if (!(ends > begins && ends < INT_MAX))
            continue;
        int count = (int)to->nb_chapters;
        AVChapter *chapter = av_mallocz(sizeof *chapter);
        if (!chapter || av_dynarray_add_nofree(&to->chapters, &count, chapter) < 0) {
            av_free(chapter);
            return FAIL(error, "out of memory");
        }
        to->nb_chapters = (unsigned)count;
        *chapter = (AVChapter){count, {1, 1000}, llround(begins * 1000), llround(ends * 1000)};
        copy_tag(&chapter->metadata, old->metadata, "title");
    }
    return true;
}

static bool open_file(FurtherTracks *further, Error *error) {
    Source source;
    DemuxerRules rules = {further->carried.format->container, further->carried.is_lenient};
    if (source_open(&source, further->carried.path, error))
        further->file = demuxer_open(&source, rules, error);
    source_close(&source);
    if (further->file)
        further->tracks = memory_zeroed(further->file->context->nb_streams, sizeof *further->tracks, error);
    return further->tracks;
}

// The first sound's stream, if there is one, follows the picture's.
static void label_first_sound(const FurtherTracks *further, Muxer *muxer) {
    int first = demuxer_best_stream(further->file, AVMEDIA_TYPE_AUDIO);
    if (first < 0 || !further->carried.has_sounds || muxer->context->nb_streams < 2)
        return;
    copy_label(muxer->context->streams[1], further->file->context->streams[first]);
    muxer->context->streams[1]->disposition |= AV_DISPOSITION_DEFAULT;
}

bool further_tracks_open(FurtherTracks *further, Muxer *muxer, const Format *format, const WriteOptions *options,
                         Error *error) {
    FurtherParts parts = options->info.further;
    further->carried = options->carried;
    if (!options->carried.path || parts.sounds + parts.text_subtitles + parts.drawn_subtitles + parts.chapters == 0)
        return true;
    if (!open_file(further, error))
        return false;
    label_first_sound(further, muxer);
    for (int i = 0; i < (int)further->file->context->nb_streams; i++)
        if (!add_stream(further, i, muxer, format, options->sound_bits, error))
            return false;
    return copy_chapters(further, muxer->context, error);
}

void further_tracks_close(FurtherTracks *further) {
    for (int i = 0; i < further->count; i++) {
        FurtherTrack *track = &further->tracks[i];
        subtitle_track_close(&track->subtitles);
        sound_encoder_close(&track->encoder);
        track_reader.close(track->sound);
        sound_free(&track->piece.samples);
        buffer_free(&track->piece.packets);
    }
    free(further->tracks);
    demuxer_release(further->file);
}

static bool write_sound(FurtherTrack *track, Muxer *muxer, double until, Error *error) {
    SoundPiece *piece = &track->piece;
    int64_t wanted = FFMAX(llround(until * USUAL_RATE) - track->samples_read, 0);
    track->samples_read += wanted;
    piece->packets.size = 0;
    piece->samples.samples.size = 0;
    if (piece->coded_from ? !track_reader.copy(track->sound, until, piece, error)
                          : !track_reader.read(track->sound, &piece->samples, (size_t)wanted, error))
        return false;
    return sound_encoder_write(&track->encoder, muxer, piece, error);
}

bool further_tracks_write(FurtherTracks *further, Muxer *muxer, double until, bool is_last, Error *error) {
    if (is_last)
        until = fmin(until + LONGEST_TAIL_SECONDS, fmax(until, further->carried.length));
    for (int i = 0; i < further->count; i++) {
        FurtherTrack *track = &further->tracks[i];
        if (track->sound ? !write_sound(track, muxer, until, error)
                         : !subtitle_track_write(&track->subtitles, muxer, until, error))
            return false;
    }
    return true;
}

bool further_tracks_end(FurtherTracks *further, Muxer *muxer, Error *error) {
    for (int i = 0; i < further->count; i++)
        if (!sound_encoder_write(&further->tracks[i].encoder, muxer, NULL, error))
            return false;
    return true;
}
