// A frame that has been asked for, and the work that makes it. Clips plan requests one at a time, in order; any number
// of threads then wait for them, and the first to wait for one does its work. Requests are counted.
#pragma once
#include "image/frame.h"

typedef struct Request Request;

// Fills request->frame, whose info is there already. Every input is done.
typedef bool RequestWork(Request *request, Error *error);

struct Request {
    Frame frame;
    Request **inputs; // released once it is done
    int input_count;
    double bytes;                  // about how much memory its work and its inputs' need
    void *data;                    // for the work
    void (*free_data)(void *data); // optional; frees what `data` holds

    const char *error_context; // optional; put before any error of its own or its inputs

    RequestWork *work;
    atomic_int users, status;
    Error *error;
};

// `data` is data_size zeroed bytes. With no `work`, it gives its first input's frame under its own info, or no pixels.
Request *request_new(const FrameInfo *info, RequestWork *work, size_t data_size, Error *error);

Request *request_ref(Request *request);

// It may be NULL.
void request_release(Request *request);

// Takes over both references. If either is NULL, or it fails, it releases them and returns NULL.
Request *request_add_input(Request *request, Request *input, Error *error);

// `input`'s frame under other info. Takes over the reference, which may be NULL.
Request *request_relabel(Request *input, const FrameInfo *info, Error *error);

// Returns once the work is done. The error of the work itself names the frame and its file.
bool request_wait(Request *request, Error *error);

// Gives a reference to a done request's frame. If nothing else holds the request, the frame is moved out of it, and so
// can be changed with no copy.
void request_take_frame(Request *request, Frame *frame);

// For work: moves pixels and extras from `frame` into the request's own, and frees `frame`.
void request_give_frame(Request *request, Frame *frame);

// Puts a frame's number and its file's name before the error's text. Always false.
bool request_blame_frame(const FrameInfo *info, Error *error);
