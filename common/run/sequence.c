// Each worker takes the next frame off the timeline, decodes, renders and encodes it, and waits for its turn to write.
#include "run/sequence.h"

#include "base/budget.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "codec/jpeg.h"
#include "image/resample.h"
#include "run/chain.h"

#include <pthread.h>

enum { NO_TICKET = -1 };

typedef struct {
    const ImageRun *run;
    const Sequence *sequence;
    Destination *destination;
    Chain chain;
    bool rendered_any;
    bool opening_prepared;

    pthread_mutex_t reading; // guards the timeline, the chain's side streams and these two
    Timeline timeline;
    int tickets;
    bool exhausted;

    pthread_mutex_t writing; // guards the destination, the turn and the error
    pthread_cond_t turn_changed;
    int turn;
    atomic_bool failed;
    Error *error;
} Pipeline;

typedef struct {
    Pipeline *pipeline;
    ChainWorker chain;
    Packet packet;
    ChainInput input;
    Picture picture;
    int ticket; // its place in the order of writing
    bool ok;
    Error error;
} Worker;

static int number_of(const Pipeline *pipeline, int index) {
    return pipeline->sequence->first_number + index;
}

// Sets *got to false at the end.
static bool read_next_frame(Worker *worker, bool *got) {
    Pipeline *pipeline = worker->pipeline;
    const ImageRun *run = pipeline->run;
    FrameSlot slot;
    bool skipped;
    do {
        *got = number_of(pipeline, pipeline->timeline.next) < run->options.range.to;
        if (*got && !timeline_next(&pipeline->timeline, &worker->packet, &slot, got, &worker->error))
            return false;
        if (!*got)
            return true;
        if (!destination_begin(pipeline->destination, slot.packet, &worker->error))
            return false;
        skipped = number_of(pipeline, slot.index) < run->options.range.from;
    } while (skipped && !run->plan.is_sequential);
    worker->input = (ChainInput){.slot = slot,
                                 .count = pipeline->timeline.count,
                                 .first = !pipeline->rendered_any,
                                 .skipped = skipped,
                                 .size = slot.packet ? slot.packet->size : (Size){0},
                                 .output = pipeline->destination->output.format};
    return chain_take_side_frames(&worker->chain, &slot, &worker->error);
}

// False at the end. A fault takes a ticket as a frame does, so that the frames before it are written first.
static bool take_frame(Worker *worker) {
    Pipeline *pipeline = worker->pipeline;
    bool got = false;
    worker->ok = true;
    pthread_mutex_lock(&pipeline->reading);
    if (!pipeline->exhausted && !pipeline->failed)
        worker->ok = read_next_frame(worker, &got);
    pipeline->exhausted = !worker->ok || !got;
    worker->ticket = got || !worker->ok ? pipeline->tickets++ : NO_TICKET;
    pthread_mutex_unlock(&pipeline->reading);
    return worker->ticket != NO_TICKET;
}

static bool can_pass_jpeg(const ImageRun *run, const Packet *packet) {
    const ImageOptions *options = &run->options;
    bool fits = options->fit.width == 0 || size_equal(resample_fit_size(packet->size, options->fit), packet->size);
    return run->stages[0].effect->takes_jpeg && packet->format == format_by_extension("jpeg") &&
           options->crop.width == 0 && fits && jpg_is_plain(packet->bytes.data, packet->bytes.size);
}

// Decodes, crops and fits, unless the effect can have the JPEG as it is.
static bool prepare_packet(const ImageRun *run, Packet *packet, Error *error) {
    const ImageOptions *options = &run->options;
    if (can_pass_jpeg(run, packet))
        return true;
    if (!packet_decode(packet, error))
        return false;
    if (options->crop.width > 0 && !frame_crop(&packet->frame, options->crop, error))
        return false;
    return options->fit.width == 0 || resample_fit(&packet->frame, options->fit, error);
}

// The opening frame is first used by the frame that runs alone, so preparing it needs no lock.
static bool attach_input(Worker *worker) {
    Pipeline *pipeline = worker->pipeline;
    ChainInput *input = &worker->input;
    Packet *packet = input->slot.packet;
    input->is_spare = packet == &worker->packet;
    if (input->is_spare || !pipeline->opening_prepared) {
        if (!prepare_packet(pipeline->run, packet, &worker->error))
            return false;
        if (!input->is_spare)
            pipeline->opening_prepared = true;
    }
    if (packet->decoded) {
        input->frame = &packet->frame;
        input->size = frame_size(&packet->frame);
    } else {
        input->jpeg = &packet->bytes;
    }
    return true;
}

static bool check_limits(Worker *worker) {
    double bytes;
    Size size = chain_measure(&worker->chain, &worker->input, &bytes);
    return format_check_size(worker->input.output, size, &worker->error);
}

static bool make_picture(Worker *worker) {
    const Pipeline *pipeline = worker->pipeline;
    const ChainInput *input = &worker->input;
    Picture *picture = &worker->picture;
    if (input->slot.packet && !attach_input(worker))
        return false;
    if (input->first && !check_limits(worker))
        return false;
    if (!chain_render(&worker->chain, input, picture, &worker->error))
        return false;
    ImageOptions options = chain_options(pipeline->run, input);
    picture->options = (WriteOptions){.quality = options.quality,
                                      .lossless = options.lossless,
                                      .small = options.compression == COMPRESSION_SMALL,
                                      .background = options.background,
                                      .info = pipeline->timeline.info};
    picture->start = input->slot.start;
    picture->end = input->slot.end;
    if (input->skipped || picture->bytes.size > 0 || pipeline->run->plan.text_extension)
        return true;
    return image_output_encode(&pipeline->destination->output, picture, &worker->error);
}

static void name_the_frame(Worker *worker) {
    const FrameSlot *slot = &worker->input.slot;
    if (slot->index > 0)
        error_prefix(&worker->error, "frame %d", number_of(worker->pipeline, slot->index));
    if (slot->path && worker->error.kind != ERROR_USAGE)
        error_prefix(&worker->error, "%s", source_name(slot->path));
}

static void show_progress(const Pipeline *pipeline, int number) {
    const ImageRun *run = pipeline->run;
    if (run->common.out_dir || pipeline->destination->previews || run->plan.text_extension)
        return;
    double total = fmin((double)pipeline->timeline.count * max_int(run->plan.items.count, 1), run->options.range.to);
    int before = run->plan.is_sequential ? 0 : run->options.range.from;
    log_progress(number + 1 - before, total > 0 ? total - before : 0, "frames");
}

static void write_picture(Worker *worker) {
    const Pipeline *pipeline = worker->pipeline;
    int number = number_of(pipeline, worker->input.slot.index);
    if (!worker->input.skipped)
        worker->ok = destination_add(pipeline->destination, &worker->picture, number, &worker->error);
    if (!worker->ok && !pipeline->destination->output.sink.failed)
        name_the_frame(worker);
    show_progress(pipeline, number);
}

static void finish_frame(Worker *worker) {
    Pipeline *pipeline = worker->pipeline;
    if (worker->ok && !make_picture(worker)) {
        worker->ok = false;
        name_the_frame(worker);
    }
    pthread_mutex_lock(&pipeline->writing);
    while (pipeline->turn != worker->ticket)
        pthread_cond_wait(&pipeline->turn_changed, &pipeline->writing);
    if (!pipeline->failed && worker->ok)
        write_picture(worker);
    if (!pipeline->failed && !worker->ok) {
        *pipeline->error = worker->error;
        pipeline->failed = true;
    }
    pipeline->turn++;
    pthread_cond_broadcast(&pipeline->turn_changed);
    pthread_mutex_unlock(&pipeline->writing);
    worker->ticket = NO_TICKET;
}

// A worker may start with a frame already taken.
static void work(void *workers, int index) {
    Worker *worker = (Worker *)workers + index;
    while (worker->ticket != NO_TICKET || take_frame(worker))
        finish_frame(worker);
}

// The first frame runs alone, with the pool free for its bands: it may be the only one, and it fills the states.
static void run_frames(Pipeline *pipeline, Worker *workers, int threads) {
    if (!take_frame(workers))
        return;
    double frame_bytes = 1;
    if (workers->ok)
        chain_measure(&workers->chain, &workers->input, &frame_bytes);
    int64_t claim = budget_reserve(frame_bytes);
    finish_frame(workers);
    pipeline->rendered_any = true;
    if (take_frame(workers))
        pool_for((int)clamp(BUDGET_BYTES / frame_bytes, 1, threads), work, workers);
    budget_release(claim);
}

static bool open_pipeline(Pipeline *pipeline, Worker *workers, int threads, Error *error) {
    if (!chain_open(&pipeline->chain, pipeline->run, pipeline->sequence->item, error))
        return false;
    for (int i = 0; i < threads; i++) {
        workers[i].pipeline = pipeline;
        workers[i].ticket = NO_TICKET;
        if (!chain_worker_open(&workers[i].chain, &pipeline->chain, error))
            return false;
    }
    return timeline_open(&pipeline->timeline, pipeline->run, pipeline->sequence->paths, error);
}

bool sequence_run(const ImageRun *run, Sequence *sequence, Destination *destination, Error *error) {
    Pipeline pipeline = {.run = run,
                         .sequence = sequence,
                         .destination = destination,
                         .reading = PTHREAD_MUTEX_INITIALIZER,
                         .writing = PTHREAD_MUTEX_INITIALIZER,
                         .turn_changed = PTHREAD_COND_INITIALIZER,
                         .error = error};
    int threads = run->plan.is_sequential ? 1 : pool_threads();
    Worker *workers = memory_zeroed((size_t)threads, sizeof *workers, error);
    if (!workers)
        return false;
    bool opened = open_pipeline(&pipeline, workers, threads, error);
    if (opened)
        run_frames(&pipeline, workers, threads);
    sequence->first_number += pipeline.timeline.next;

    for (int i = 0; i < threads; i++) {
        chain_worker_close(&workers[i].chain);
        packet_free(&workers[i].packet);
        picture_free(&workers[i].picture);
    }
    chain_close(&pipeline.chain);
    timeline_close(&pipeline.timeline);
    free(workers);
    return opened && !pipeline.failed;
}
