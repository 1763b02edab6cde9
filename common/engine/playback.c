#include "engine/playback.h"

#include "base/budget.h"
#include "base/memory.h"
#include "base/pool.h"

typedef struct {
    Clip *clip;
    Range range;
    const FrameConsumer *consumer;
    double frame_bytes;

    atomic_bool is_planning; // guards the clip and these two
    int next;
    bool has_ended;

    atomic_int turn; // the frame that is to be written; its thread may set the error
    atomic_bool has_failed;
    Error *error;
} Playback;

typedef struct {
    Playback *playback;
    void *scratch;
    bool has_frame;
    int index;
    Request *request; // NULL after a fault
    Error error;
} Worker;

static bool begin_planning(void *context) {
    Playback *playback = context;
    return !atomic_exchange(&playback->is_planning, true);
}

static bool has_turn(void *context) {
    const Worker *worker = context;
    return worker->playback->turn == worker->index;
}

static bool is_wanted(const Worker *worker) {
    return worker->index >= worker->playback->range.from;
}

// Returns whether there is a frame, or a fault.
static bool plan_frame(Worker *worker) {
    const FrameConsumer *consumer = worker->playback->consumer;
    Clip *clip = worker->playback->clip;
    FrameInfo info;
    bool exists;
    if (!clip_describe(clip, worker->index, &info, &exists, &worker->error))
        return true;
    if (!exists)
        return false;
    if (!is_wanted(worker))
        worker->request = clip_request(clip, worker->index, (FrameNeeds){0}, &worker->error);
    else if (!consumer->begin || consumer->begin(consumer->context, worker->scratch, &info, &worker->error))
        worker->request = clip_request(clip, worker->index, consumer->needs, &worker->error);
    return true;
}

static bool take_frame(Worker *worker) {
    Playback *playback = worker->playback;
    pool_wait(begin_planning, playback);
    worker->index = playback->next;
    worker->request = NULL;
    worker->has_frame = !playback->has_ended && !playback->has_failed && worker->index < playback->range.to;
    if (worker->has_frame)
        worker->has_frame = plan_frame(worker);
    playback->has_ended = !worker->request;
    playback->next += worker->has_frame;
    playback->is_planning = false;
    pool_wake();
    return worker->has_frame;
}

static bool make_frame(Worker *worker, Frame *frame) {
    const FrameConsumer *consumer = worker->playback->consumer;
    bool ok = worker->request && request_wait(worker->request, &worker->error);
    if (ok)
        request_take_frame(worker->request, frame);
    request_release(worker->request);
    if (!ok || !is_wanted(worker) || !consumer->encode)
        return ok;
    return consumer->encode(consumer->context, worker->scratch, frame, &worker->error);
}

static void finish_frame(Worker *worker) {
    Playback *playback = worker->playback;
    const FrameConsumer *consumer = playback->consumer;
    Frame frame = {0};
    bool ok = make_frame(worker, &frame);
    pool_wait(has_turn, worker);
    if (!playback->has_failed) {
        if (ok && is_wanted(worker))
            ok = consumer->write(consumer->context, worker->scratch, &frame, &worker->error);
        if (ok && consumer->progress)
            consumer->progress(consumer->context, worker->index);
        if (!ok)
            *playback->error = worker->error;
        playback->has_failed = !ok;
    }
    playback->turn++;
    pool_wake();
    frame_free(&frame);
    worker->has_frame = false;
}

// The first worker starts with a frame, and with its memory claimed. The others join in if there is room.
static void work(void *workers, int index) {
    Worker *worker = (Worker *)workers + index;
    int64_t claim = index > 0 ? budget_try_reserve(worker->playback->frame_bytes) : 0;
    if (claim < 0)
        return;
    while (worker->has_frame || take_frame(worker))
        finish_frame(worker);
    budget_release(claim);
}

// The first frame runs alone, with every thread for its bands, since it may be the only one.
static void run_workers(Playback *playback, Worker *workers, int count) {
    while (take_frame(workers) && !is_wanted(workers) && !playback->clip->needs_every_frame)
        finish_frame(workers);
    if (!workers->has_frame)
        return;
    playback->frame_bytes = workers->request ? workers->request->bytes : 0;
    int64_t claim = budget_reserve(playback->frame_bytes);
    finish_frame(workers);
    if (take_frame(workers))
        pool_for(count, work, workers);
    budget_release(claim);
}

// Frames before the range are passed one by one, unless the clip can jump.
static bool find_first(Playback *playback, Error *error) {
    Clip *clip = playback->clip;
    if (playback->range.from == 0 || !clip->can_seek || clip->needs_every_frame)
        return true;
    FrameInfo info;
    bool exists;
    playback->next = playback->range.from;
    if (!clip_describe(clip, playback->next, &info, &exists, error))
        return false;
    return exists || clip_measure(clip, &playback->next, error);
}

bool playback_run(Clip *clip, Range range, const FrameConsumer *consumer, int *reached, Error *error) {
    Playback playback = {clip, range, consumer, .error = error};
    int count = pool_size();
    bool ok = find_first(&playback, error);
    playback.turn = playback.next;
    Worker *workers = ok ? memory_zeroed((size_t)count, sizeof *workers, error) : NULL;
    if (!workers)
        return false;
    for (int i = 0; ok && i < count; i++) {
        workers[i].playback = &playback;
        workers[i].scratch = memory_zeroed(1, consumer->scratch_size, error);
        ok = workers[i].scratch;
    }
    if (ok)
        run_workers(&playback, workers, count);
    for (int i = 0; i < count && workers[i].scratch; i++) {
        if (consumer->free_scratch)
            consumer->free_scratch(workers[i].scratch);
        free(workers[i].scratch);
    }
    free(workers);
    *reached = playback.next;
    return ok && !playback.has_failed;
}
