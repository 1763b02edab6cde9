#include "engine/request.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/pool.h"

enum { PLANNED, RUNNING, SUCCEEDED, FAILED };

Request *request_new(const FrameInfo *info, RequestWork *work, size_t data_size, Error *error) {
    Request *request = memory_zeroed(1, sizeof *request + data_size, error);
    if (request)
        *request = (Request){.frame.info = *info, .data = request + 1, .work = work, .users = 1, .status = PLANNED};
    return request;
}

Request *request_ref(Request *request) {
    request->users++;
    return request;
}

static void end_work(Request *request) {
    if (request->free_data)
        request->free_data(request->data);
    request->free_data = NULL;
    for (int i = 0; i < request->input_count; i++)
        request_release(request->inputs[i]);
    free(request->inputs);
    request->inputs = NULL;
    request->input_count = 0;
}

void request_release(Request *request) {
    if (!request || --request->users > 0)
        return;
    end_work(request);
    frame_free(&request->frame);
    free(request->error);
    free(request);
}

Request *request_add_input(Request *request, Request *input, Error *error) {
    Request **slot = request && input ? ARRAY_PUSH(request->inputs, request->input_count, error) : NULL;
    if (!slot) {
        request_release(request);
        request_release(input);
        return NULL;
    }
    *slot = input;
    request->bytes = fmax(request->bytes, input->bytes);
    return request;
}

Request *request_relabel(Request *input, const FrameInfo *info, Error *error) {
    return input ? request_add_input(request_new(info, NULL, 0, error), input, error) : NULL;
}

void request_take_frame(Request *request, Frame *frame) {
    if (request->users == 1)
        frame_move(frame, &request->frame);
    else
        frame_ref(frame, &request->frame);
}

void request_give_frame(Request *request, Frame *frame) {
    frame_swap(&request->frame, frame);
    frame_drop_extras(&request->frame);
    request->frame.extras = frame->extras;
    frame->extras = NULL;
    frame_free(frame);
}

bool request_blame_frame(const FrameInfo *info, Error *error) {
    if (info->index > 0)
        error_prefix(error, "frame %d", info->index);
    if (info->label && error->kind != ERROR_USAGE)
        error_prefix(error, "%s", info->label);
    return false;
}

static bool do_work(Request *request, Error *error) {
    for (int i = 0; i < request->input_count; i++)
        if (!request_wait(request->inputs[i], error))
            return false;
    if (request->input_count > 0)
        request->frame.info.provenance = request->inputs[0]->frame.info.provenance;
    if (request->work)
        return request->work(request, error) || request_blame_frame(&request->frame.info, error);
    if (request->input_count > 0) {
        Frame frame = {0};
        request_take_frame(request->inputs[0], &frame);
        request_give_frame(request, &frame);
    }
    return true;
}

static bool is_done(void *context) {
    const Request *request = context;
    return request->status >= SUCCEEDED;
}

bool request_wait(Request *request, Error *error) {
    if (atomic_compare_exchange_strong(&request->status, &(int){PLANNED}, RUNNING)) {
        bool ok = do_work(request, error);
        end_work(request);
        if (!ok && request->error_context)
            error_prefix(error, "%s", request->error_context);
        if (!ok && (request->error = malloc(sizeof *error)))
            *request->error = *error;
        request->status = ok ? SUCCEEDED : FAILED;
        if (request->users > 1)
            pool_wake();
        return ok;
    }
    if (!is_done(request))
        pool_wait(is_done, request);
    if (request->status == SUCCEEDED)
        return true;
    if (!request->error)
        return FAIL(error, "out of memory");
    *error = *request->error;
    return false;
}
