#include "modules/av/crop.h"

#include "codec/boxes.h"

#include <libavutil/avstring.h>
#include <sys/mman.h>

enum { DESCRIPTIONS_HEAD_BYTES = 8, VISUAL_ENTRY_HEAD_BYTES = 78 };
enum { SEGMENT = 0x18538067, TRACKS = 0x1654ae6b, TRACK_ENTRY = 0xae, VIDEO = 0xe0 };
enum { CROP_BOTTOM = 0x54aa, CROP_TOP = 0x54bb, CROP_LEFT = 0x54cc, CROP_RIGHT = 0x54dd };
enum { DISPLAY_WIDTH = 0x54b0, DISPLAY_HEIGHT = 0x54ba };

// libav numbers the streams in the order of the file's tracks.
static Rect find_in_mp4(Bytes file, int track, Size size) {
    Bytes movie = box_find(file, "moov"), entries = {0};
    IsoBox box;
    while (box_next(&movie, &box))
        if (box_is(&box, "trak") && track-- == 0)
            entries = bytes_after(box_find(box.body, "mdia/minf/stbl/stsd"), DESCRIPTIONS_HEAD_BYTES);
    Bytes aperture =
        box_next(&entries, &box) ? box_find(bytes_after(box.body, VISUAL_ENTRY_HEAD_BYTES), "clap") : (Bytes){0};
    return box_clean_aperture(aperture, size);
}

// EBML's numbers say their length by their leading zeros.
static size_t number_length(Bytes bytes) {
    return bytes.size > 0 && bytes.data[0] ? (size_t)(8 - av_log2(bytes.data[0])) : 1;
}

// The body of the element with this ID that comes after `skipped` others.
static Bytes find_element(Bytes elements, uint64_t wanted, int skipped) {
    while (elements.size > 0) {
        uint64_t id = bytes_take_number(&elements, number_length(elements));
        size_t length = number_length(elements);
        uint64_t size = bytes_take_number(&elements, length) & ((UINT64_C(1) << 7 * length) - 1);
        if (id == wanted && skipped-- == 0)
            return (Bytes){elements.data, FFMIN(size, elements.size)};
        elements = bytes_after(elements, size);
    }
    return (Bytes){0};
}

static int read_length(Bytes video, uint64_t id) {
    Bytes body = find_element(video, id, 0);
    uint64_t length = bytes_take_number(&body, FFMIN(body.size, 8));
    return (int)FFMIN(length, FRAME_MAX_SIDE);
}

// The display size is that of the cropped picture.
static Rect find_in_matroska(Bytes file, int track, Size size, AVRational *aspect) {
    Bytes tracks = find_element(find_element(file, SEGMENT, 0), TRACKS, 0);
    Bytes video = find_element(find_element(tracks, TRACK_ENTRY, track), VIDEO, 0);
    Rect area = {read_length(video, CROP_LEFT), read_length(video, CROP_TOP)};
    area.width = size.width - area.x - read_length(video, CROP_RIGHT);
    area.height = size.height - area.y - read_length(video, CROP_BOTTOM);
    if (area.width < 1 || area.height < 1 || size_equal((Size){area.width, area.height}, size))
        return (Rect){0, 0, size.width, size.height};
    Size shown = {read_length(video, DISPLAY_WIDTH), read_length(video, DISPLAY_HEIGHT)};
    if (shown.width > 0 && shown.height > 0 && !size_equal(shown, size))
        *aspect = av_div_q((AVRational){shown.width, shown.height}, (AVRational){area.width, area.height});
    return area;
}

Rect crop_find(const Demuxer *demuxer, const AVStream *stream, Size size, AVRational *aspect) {
    Rect area = {0, 0, size.width, size.height};
    const char *container = demuxer->context->iformat->name;
    if (!demuxer->file.seeks || av_match_list(container, "mov,matroska", ',') <= 0)
        return area;
    size_t length = (size_t)(demuxer->file.base + avio_size(demuxer->context->pb));
    uint8_t *map = mmap(NULL, length, PROT_READ, MAP_PRIVATE, demuxer->file.fd, 0);
    if (map == MAP_FAILED)
        return area;
    Bytes file = bytes_after((Bytes){map, length}, (size_t)demuxer->file.base);
    area = av_match_list(container, "mov", ',') > 0 ? find_in_mp4(file, stream->index, size)
                                                    : find_in_matroska(file, stream->index, size, aspect);
    munmap(map, length);
    return area;
}
