// Netpbm: PBM, PGM and PPM, plain and raw, and PAM.
#include "base/memory.h"
#include "codec/reader.h"

#include <ctype.h>
#include <string.h>

enum { LARGEST_MAXVAL = 65535, WORD_SIZE = 32, TOO_BIG = 1 << 30, END_OF_INPUT = -1, NOT_A_NUMBER = -2 };

typedef struct {
    int kind; // the digit after the P
    int width, height, depth, maxval;
} Header;

static int skip_comment(Source *source) {
    int c;
    while ((c = source_byte(source)) >= 0 && c != '\n' && c != '\r') {
    }
    return c;
}

static int first_visible(Source *source) {
    int c;
    while ((c = source_byte(source)) >= 0 && (c == '#' ? skip_comment(source) >= 0 : isspace(c))) {
    }
    return c == '#' ? END_OF_INPUT : c;
}

// Reads a word and the one white space character, or comment, that ends it.
static bool read_word(Source *source, char word[WORD_SIZE]) {
    int length = 0, c = first_visible(source);
    for (; c >= 0 && !isspace(c) && c != '#' && length < WORD_SIZE - 1; c = source_byte(source))
        word[length++] = (char)c;
    if (c == '#')
        skip_comment(source);
    word[length] = 0;
    return length > 0;
}

static int read_number(Source *source) {
    char word[WORD_SIZE];
    if (!read_word(source, word))
        return END_OF_INPUT;
    if (!isdigit((unsigned char)word[0]) || word[strspn(word, "0123456789")])
        return NOT_A_NUMBER;
    long long number = strtoll(word, NULL, 10);
    return number < TOO_BIG ? (int)number : TOO_BIG;
}

static bool read_field(Source *source, int *field, Error *error) {
    *field = read_number(source);
    if (*field == END_OF_INPUT)
        return FAIL_TRUNCATED(error, "truncated input");
    return *field >= 0 || FAIL(error, "bad PNM header: expected a number");
}

static bool read_pam_header(Source *source, Header *header, Error *error) {
    for (char word[WORD_SIZE]; read_word(source, word);) {
        int *field = strcmp(word, "WIDTH") == 0    ? &header->width
                     : strcmp(word, "HEIGHT") == 0 ? &header->height
                     : strcmp(word, "DEPTH") == 0  ? &header->depth
                     : strcmp(word, "MAXVAL") == 0 ? &header->maxval
                                                   : NULL;
        if (strcmp(word, "ENDHDR") == 0)
            return true;
        if (strncmp(word, "CMYK", 4) == 0)
            return FAIL(error, "CMYK PAM is not supported; convert it with: convert FILE -colorspace sRGB out.png");
        if (field && !read_field(source, field, error))
            return false;
    }
    return FAIL_TRUNCATED(error, "truncated input");
}

static bool read_header(Source *source, Header *header, Error *error) {
    source_byte(source);
    int kind = source_byte(source) - '0';
    bool bitmap = kind == 1 || kind == 4;
    *header = (Header){.kind = kind, .depth = kind == 7 ? 0 : kind % 3 == 0 ? 3 : 1, .maxval = bitmap};
    if (kind == 7 ? !read_pam_header(source, header, error)
                  : !read_field(source, &header->width, error) || !read_field(source, &header->height, error) ||
                        (!bitmap && !read_field(source, &header->maxval, error)))
        return false;
    if (header->maxval < 1 || header->maxval > LARGEST_MAXVAL)
        return FAIL(error, "bad PNM header: the maximum value must be 1 to %d", LARGEST_MAXVAL);
    return (header->depth >= 1 && header->depth <= 4) || FAIL(error, "bad PAM header: the depth must be 1 to 4");
}

// Sample `index` of a row. Raw rows have been read into `row`; plain ones come from the source.
static int read_sample(Source *source, const Header *header, const uint8_t *row, size_t index) {
    if (header->kind == 1) {
        int c = first_visible(source);
        return c == '0' ? 1 : c == '1' ? 0 : c < 0 ? END_OF_INPUT : NOT_A_NUMBER;
    }
    if (header->kind <= 3)
        return read_number(source);
    if (header->kind == 4)
        return ~row[index / 8] >> (7 - index % 8) & 1;
    return header->maxval > 255 ? row[2 * index] << 8 | row[2 * index + 1] : row[index];
}

// Returns 0, or what stopped it.
static int convert_row(Source *source, const Header *header, const uint8_t *row, Frame *frame, int y) {
    size_t index = 0;
    for (int x = 0; x < frame->width; x++) {
        uint8_t v[4] = {0};
        for (int c = 0; c < header->depth; c++) {
            int sample = read_sample(source, header, row, index++);
            if (sample < 0 || sample > header->maxval)
                return sample < 0 ? sample : NOT_A_NUMBER;
            v[c] = (uint8_t)((sample * 255 + header->maxval / 2) / header->maxval);
        }
        frame_set(frame, x, y, header->depth < 3 ? (Color){v[0], v[0], v[0], v[1]} : (Color){v[0], v[1], v[2], v[3]});
    }
    return 0;
}

// Sets *filled to the number of the frame's bytes that arrived.
static bool read_rows(Source *source, const Header *header, Packet *packet, size_t *filled, Error *error) {
    size_t samples = (size_t)header->width * (size_t)header->depth;
    size_t row_bytes = header->kind <= 3      ? 0
                       : header->kind == 4    ? (samples + 7) / 8
                       : header->maxval > 255 ? 2 * samples
                                              : samples;
    if (!buffer_reserve(&packet->bytes, row_bytes, error))
        return false;
    for (int y = 0; y < header->height && source_read(source, packet->bytes.data, row_bytes) == row_bytes; y++) {
        int stop = convert_row(source, header, packet->bytes.data, &packet->frame, y);
        if (stop == NOT_A_NUMBER)
            return FAIL(error, "bad PNM data in row %d: expected a number from 0 to %d", y, header->maxval);
        if (stop)
            break;
        *filled += frame_row_bytes(&packet->frame);
    }
    return true;
}

static bool read_image(ImageStream *stream, Packet *packet, Error *error) {
    Header header;
    Frame *frame = &packet->frame;
    if (!read_header(&stream->source, &header, error) ||
        !frame_shape(frame, header.width, header.height, header.depth % 2 ? 3 : 4, error))
        return false;
    size_t filled = 0;
    if (header.kind >= 6 && header.depth >= 3 && header.maxval == 255)
        filled = source_read(&stream->source, frame->pixels, frame_bytes(frame));
    else if (!read_rows(&stream->source, &header, packet, &filled, error))
        return false;
    if (filled < frame_bytes(frame) && !reader_cut_short(stream, error))
        return false;
    memset(frame->pixels + filled, 0, frame_bytes(frame) - filled);
    packet->size = (Size){header.width, header.height};
    packet->is_decoded = true;
    return true;
}

const ImageReader reader_pnm = {.read = read_image};
