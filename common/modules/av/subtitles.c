// libav's decoders turn every kind of subtitle into a line of SubStation's: eight fields, and then the styled text.
#include "base/array.h"
#include "base/log.h"
#include "base/text.h"
#include "codec/subtitle_read.h"
#include "modules/av/decoder.h"

#include <libavutil/avstring.h>

enum { FIELDS_BEFORE_TEXT = 8, LONGEST_CUE_BYTES = 8000 };

// Reads the override tags between braces: where the cue stands, and whether what follows is a drawing.
static void read_tags(const char *tags, const char *end, bool *is_on_top, bool *is_drawing) {
    for (const char *at = tags; at < end; at++) {
        if (strncmp(at, "\\an", 3) == 0)
            *is_on_top = at[3] >= '7' && at[3] <= '9';
        else if (strncmp(at, "\\a", 2) == 0 && av_isdigit(at[2]))
            *is_on_top = at[2] >= '5' && at[2] <= '7';
        else if (strncmp(at, "\\p", 2) == 0 && av_isdigit(at[2]))
            *is_drawing = at[2] != '0';
    }
}

// In place. Braces that hold no tag are a comment in SubStation's own files, and text in the others.
static void remove_styling(char *text, bool has_comments, bool *is_on_top) {
    bool is_drawing = false;
    char *to = text;
    for (const char *at = text; *at; at++) {
        const char *end = at[0] == '{' && (has_comments || at[1] == '\\' || at[1] == '}') ? strchr(at, '}') : NULL;
        if (end) {
            read_tags(at, end, is_on_top, &is_drawing);
            at = end;
        } else if (at[0] == '\\' && (at[1] == 'N' || at[1] == 'n')) {
            *to++ = '\n';
            at++;
        } else if (at[0] == '\\' && at[1] && strchr("h{}", at[1])) {
            at++;
            *to++ = (char)(*at == 'h' ? ' ' : *at);
        } else if (!is_drawing && *at != '\r') {
            *to++ = *at;
        }
    }
    *to = 0;
}

static bool add_cue(Subtitles *subtitles, double start, double end, char *line, bool has_comments, Error *error) {
    for (int i = 0; line && i < FIELDS_BEFORE_TEXT; i++)
        strsep(&line, ",");
    if (!line)
        return true;
    bool is_on_top = false;
    remove_styling(line, has_comments, &is_on_top);
    line = text_trim(line);
    if (!*line)
        return true;
    Cue *cue = ARRAY_PUSH(subtitles->cues, subtitles->count, error);
    if (!cue)
        return false;
    *cue = (Cue){start, end, is_on_top, strdup(line)};
    return cue->text || FAIL(error, "out of memory");
}

static bool take_packet(AVCodecContext *codec, AVPacket *packet, const char *name, Subtitles *subtitles, Error *error) {
    double start = (double)packet->pts * av_q2d(codec->pkt_timebase);
    double end = start + (double)packet->duration * av_q2d(codec->pkt_timebase);
    AVSubtitle decoded = {0};
    int got = 0;
    if (packet->pts == 0 && packet->duration == 0)
        return true;
    if (packet->duration <= 0 || packet->size > LONGEST_CUE_BYTES ||
        avcodec_decode_subtitle2(codec, &decoded, &got, packet) < 0) {
        log_note("%s: warning: the cue at %d:%04.1f is skipped: %s", name, (int)(start / 60), fmod(start, 60),
                 packet->duration <= 0 ? "it ends before it starts" : "it is too long, or cannot be read");
        return true;
    }
    bool ok = true;
    for (unsigned i = 0; ok && i < decoded.num_rects; i++)
        ok = add_cue(subtitles, start, end, decoded.rects[i]->ass, codec->codec_id == AV_CODEC_ID_ASS, error);
    avsubtitle_free(&decoded);
    return ok;
}

static bool read_cues(Demuxer *demuxer, const char *name, Subtitles *subtitles, Error *error) {
    Tap *tap = demuxer_tap(demuxer, 0, NULL, error);
    AVCodecContext *codec = tap ? decoder_open_codec(demuxer->context->streams[0], true, error) : NULL;
    AVPacket *packet = av_packet_alloc();
    bool ok = codec && (packet || FAIL(error, "out of memory"));
    for (; ok && demuxer_next(demuxer, tap, INFINITY, packet) == 0; av_packet_unref(packet))
        ok = take_packet(codec, packet, name, subtitles, error);
    av_packet_free(&packet);
    avcodec_free_context(&codec);
    return ok;
}

static const char *container_of(const char *text) {
    text += strspn(text, " \t\r\n");
    if (strncmp(text, "WEBVTT", strlen("WEBVTT")) == 0)
        return "webvtt";
    return strcasestr(text, "[Script Info]") ? "ass" : "srt";
}

static bool read_time(char *text, double *seconds) {
    text = text_next_word(&text, " \t-");
    char *comma = text ? strchr(text, ',') : NULL;
    if (comma)
        *comma = '.';
    return text && strchr(text, ':') && text_to_seconds(text, seconds) && *seconds < 1e6;
}

static bool write_time(Buffer *out, double seconds, const char *after, Error *error) {
    long time = lround(seconds * 1000);
    return buffer_printf(out, error, "%02ld:%02ld:%02ld,%03ld%s", time / 3600000, time / 60000 % 60, time / 1000 % 60,
                         time % 1000, after);
}

// libav takes a line of times that is not in SubRip's exact form for words to show. So each is rewritten in that form,
// and one that cannot be read becomes a cue of no length.
static bool tidy_subrip(char *text, const char *name, Buffer *out, Error *error) {
    const char *before = "";
    char *line;
    for (int number = 1; (line = text_next_line(&text)); number++) {
        line = text_trim(line);
        bool begins_cue = !before[strspn(before, "0123456789")] && av_isdigit(*line) && strchr(line, ':');
        char *arrow = begins_cue ? strstr(line, "->") : NULL;
        before = arrow ? "times" : line;
        if (!arrow) {
            if (!buffer_printf(out, error, "%s\n", line))
                return false;
            continue;
        }
        double start, end;
        *arrow = 0;
        if (!read_time(line, &start) || !read_time(arrow + 2, &end) || end < start) {
            log_note(
                "%s: line %d: warning: this cue is skipped; its times should run as in 00:00:01,000 --> 00:00:02,000",
                name, number);
            start = 0;
            end = 0;
        }
        if (!write_time(out, start, " --> ", error) || !write_time(out, end, "\n", error))
            return false;
    }
    return true;
}

static Demuxer *open_text(Buffer *text, const char *name, Error *error) {
    const char *container = container_of((const char *)text->data);
    bool is_subrip = strcmp(container, "srt") == 0;
    Buffer tidy = {0};
    Source source = {.fd = -1};
    Demuxer *demuxer = NULL;
    if ((!is_subrip || tidy_subrip((char *)text->data, name, &tidy, error)) &&
        source_open_memory(&source, name, is_subrip ? &tidy : text, error))
        demuxer = demuxer_open(&source, (DemuxerRules){container, .lenient = true}, error);
    source_close(&source);
    buffer_free(&tidy);
    return demuxer;
}

static bool parse(Buffer *text, const char *name, Subtitles *subtitles, Error *error) {
    Demuxer *demuxer = open_text(text, name, error);
    bool ok = demuxer && read_cues(demuxer, name, subtitles, error);
    demuxer_release(demuxer);
    if (ok && subtitles->count == 0)
        return FAIL(error, "holds no subtitles in SubRip, WebVTT, ASS or LRC form");
    return ok;
}

PROCESS_WIDE const SubtitleParser subtitle_parser = {parse};
