#include "codec/jpeg/jpeg.h"

#include <jerror.h>

static void escape(j_common_ptr codec) {
    JpegTrap *trap = (JpegTrap *)codec->err;
    char message[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, message);
    error_set(trap->error, ERROR_FAILURE, "%s", message);
    longjmp(trap->escape, 1);
}

// libjpeg only warns of lost picture data. Its other warnings are about slips that cameras really make.
static void judge_warning(j_common_ptr codec, int level) {
    JpegTrap *trap = (JpegTrap *)codec->err;
    int code = codec->err->msg_code;
    bool loses_data = code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                      code == JWRN_ARITH_BAD_CODE || code == JWRN_MUST_RESYNC;
    if (level >= 0 || !loses_data || trap->lenient)
        return;
    error_set_cause(trap->error, ERROR_FAILURE, CAUSE_DAMAGED_INPUT, "truncated or damaged JPEG data");
    longjmp(trap->escape, 1);
}

struct jpeg_error_mgr *jpg_trap(JpegTrap *trap, bool lenient, Error *error) {
    jpeg_std_error(&trap->manager);
    trap->manager.error_exit = escape;
    trap->manager.emit_message = judge_warning;
    trap->error = error;
    trap->lenient = lenient;
    return &trap->manager;
}

static void offer_room(j_compress_ptr compressor) {
    enum { ROOM_BYTES = 1 << 16 };
    JpegTrap *trap = (JpegTrap *)compressor->err;
    Buffer *out = ((JpegDestination *)compressor->dest)->out;
    if (!buffer_reserve(out, ROOM_BYTES, trap->error))
        longjmp(trap->escape, 1);
    compressor->dest->next_output_byte = out->data + out->size;
    compressor->dest->free_in_buffer = out->capacity - out->size;
}

static boolean offer_more_room(j_compress_ptr compressor) {
    Buffer *out = ((JpegDestination *)compressor->dest)->out;
    out->size = out->capacity;
    offer_room(compressor);
    return TRUE;
}

static void record_size(j_compress_ptr compressor) {
    Buffer *out = ((JpegDestination *)compressor->dest)->out;
    out->size = out->capacity - compressor->dest->free_in_buffer;
}

void jpg_write_to_buffer(j_compress_ptr compressor, JpegDestination *destination, Buffer *out) {
    *destination = (JpegDestination){
        {.init_destination = offer_room, .empty_output_buffer = offer_more_room, .term_destination = record_size}, out};
    compressor->dest = &destination->manager;
}
