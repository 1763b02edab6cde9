#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "codec/reader.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = 1024 };

typedef struct {
    Size size;
    StreamInfo info;
    int depth; // bits
    bool states_range;
} Header;

static bool read_line(Source *source, char line[LINE_SIZE], Error *error) {
    for (int length = 0; length < LINE_SIZE; length++) {
        int c = source_byte(source);
        line[length] = (char)(c == '\n' ? 0 : c);
        if (c < 0 || c == '\n')
            return c == '\n' || FAIL_TRUNCATED(error, "truncated input");
    }
    return FAIL(error, "bad Y4M: a header line is over %d bytes", LINE_SIZE);
}

static bool parse_count(const char *text, int *count) {
    double number;
    if (!text || !text_to_number(text, &number) || number < 0 || number > INT_MAX)
        return false;
    *count = (int)number;
    return true;
}

static bool parse_ratio(char *text, Ratio *ratio) {
    if (!parse_count(text_next_word(&text, ":"), &ratio->numerator) || !parse_count(text, &ratio->denominator))
        return false;
    if (ratio->numerator == 0 || ratio->denominator == 0)
        *ratio = (Ratio){0};
    return true;
}

// Cuts the depth off a tag such as 420p10 or mono16.
static int take_depth(char *tag) {
    char *digits = strncmp(tag, "mono", 4) == 0 ? tag + 4 : strchr(tag, 'p');
    int depth;
    if (!digits || !parse_count(digits + (*digits == 'p'), &depth) || depth < 9 || depth > 16)
        return 8;
    *digits = 0;
    return depth;
}

static bool parse_chroma(char *tag, Header *header, Error *error) {
    StreamInfo *info = &header->info;
    header->depth = take_depth(tag);
    static const char *const tags[] = {"420jpeg", "420mpeg2", "420paldv", "420", "422", "444", "mono", NULL};
    static const YuvChroma layouts[] = {YUV_420, YUV_420, YUV_420, YUV_420, YUV_422, YUV_444, YUV_MONO};
    int index = text_find_name(tags, tag);
    if (index < 0)
        return FAIL(error, "Y4M layout '%.20s' is not supported; give ffmpeg -pix_fmt yuv420p", tag);
    snprintf(info->chroma_tag, sizeof info->chroma_tag, "%s", tags[index]);
    info->yuv.chroma = layouts[index];
    return true;
}

static bool parse_header(char *line, Header *header, Error *error) {
    text_next_word(&line, " ");
    header->depth = 8;
    for (char *word; (word = text_next_word(&line, " \r"));) {
        char key = *word++;
        if ((key == 'W' && !parse_count(word, &header->size.width)) ||
            (key == 'H' && !parse_count(word, &header->size.height)) ||
            (key == 'F' && !parse_ratio(word, &header->info.rate)) ||
            (key == 'A' && !parse_ratio(word, &header->info.aspect)))
            return FAIL(error, "bad Y4M header: the %c field", key);
        if (key == 'C' && !parse_chroma(word, header, error))
            return false;
        if (key == 'I' && (*word == 't' || *word == 'b'))
            header->info.interlace = *word;
        if (key == 'X' && strncmp(word, "COLORRANGE=", strlen("COLORRANGE=")) == 0) {
            header->info.yuv.full_range = strcmp(word, "COLORRANGE=FULL") == 0;
            header->states_range = true;
        }
    }
    // As ffmpeg reads it.
    if (!header->states_range)
        header->info.yuv.full_range = header->info.yuv.chroma == YUV_MONO;
    header->info.animated = true;
    return frame_check_size(header->size.width, header->size.height, error);
}

// Limited range gains bits by shifting, and full range by scaling.
static void narrow_samples(uint8_t *bytes, size_t count, const Header *header) {
    unsigned full = header->info.yuv.full_range ? (1u << header->depth) - 1 : 255u << (header->depth - 8);
    float scale = 255 / (float)full;
    for (size_t i = 0; i < count; i++)
        bytes[i] = to_byte((float)(bytes[2 * i] | bytes[2 * i + 1] << 8) * scale);
}

static bool read_frame(ImageStream *stream, Packet *packet, Error *error) {
    char line[LINE_SIZE];
    if (!stream->state && (!(stream->state = memory_zeroed(1, sizeof(Header), error)) ||
                           !read_line(&stream->source, line, error) || !parse_header(line, stream->state, error)))
        return false;
    if (!read_line(&stream->source, line, error))
        return false;
    if (strncmp(line, "FRAME", 5) != 0)
        return FAIL(error, "bad Y4M: expected FRAME");
    const Header *header = stream->state;
    size_t size = yuv_bytes(header->info.yuv, header->size);
    packet->info = header->info;
    packet->size = header->size;
    size_t sample_bytes = header->depth > 8 ? 2 : 1;
    if (!buffer_reserve(&packet->bytes, size * sample_bytes, error))
        return false;
    size_t got = source_read(&stream->source, packet->bytes.data, size * sample_bytes) / sample_bytes;
    if (got < size && !reader_cut_short(stream, error))
        return false;
    if (header->depth > 8)
        narrow_samples(packet->bytes.data, got, header);
    memset(packet->bytes.data + got, 128, size - got);
    packet->bytes.size = size;
    return true;
}

static bool decode(Packet *packet, Error *error) {
    if (!frame_shape(&packet->frame, packet->size.width, packet->size.height, 3, error))
        return false;
    yuv_to_frame(packet->bytes.data, packet->info.yuv, &packet->frame);
    return true;
}

static bool more_frames(ImageStream *stream) {
    return source_starts_with(&stream->source, "F", 1);
}

const ImageReader reader_y4m = {.read = read_frame, .decode = decode, .more = more_frames, .close = free};
