// Reading the frames of a file or a pipe, in whatever formats they are. Errors name the cause alone.
#pragma once
#include "codec/format.h"

// Call image_stream_close whatever the result.
bool image_stream_open(ImageStream *stream, const char *path, ReadOptions options, Error *error);
void image_stream_close(ImageStream *stream);

// Waits until it is known whether image_stream_read has a frame, or a fault, to give.
bool image_stream_more(ImageStream *stream);
bool image_stream_read(ImageStream *stream, Packet *packet, Error *error);

bool packet_decode(Packet *packet, Error *error);
void packet_free(Packet *packet);

// Decodes the first frame of a file. The error names the file.
bool image_load(const char *path, ReadOptions options, Frame *frame, Error *error);
bool image_load_memory(const char *name, const Buffer *bytes, ReadOptions options, Frame *frame, Error *error);
