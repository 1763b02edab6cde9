// Each worker takes the next frame off the timeline, decodes, renders and encodes it, and waits for its turn to write.
#include "run/sequence.h"

#include "base/budget.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "codec/jpeg/jpeg.h"
#include "run/chain.h"

#include <pthread.h>

enum { NO_TICKET = -1 };

typedef struct {
    const ImageRun *run;
    const Sequence *sequence;
    Destination *destination;
    Chain chain;
    double expected_count;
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
        skipped = number_of(pipeline, pipeline->timeline.next) < run->options.range.from;
        FrameNeeds needs = {.picture = !skipped || run->plan.is_sequential, .sound = !skipped};
        if (*got && !timeline_next(&pipeline->timeline, needs, &worker->packet, &worker->picture.sound, &slot, got,
                                   &worker->error))
            return false;
        if (!*got)
            return true;
    } while (skipped && !run->plan.is_sequential);
    worker->input = (ChainInput){.slot = slot,
                                 .count = pipeline->timeline.count,
                                 .first = !pipeline->rendered_any,
                                 .skipped = skipped,
                                 .size = slot.packet ? slot.packet->size : (Size){0},
                                 .takes_jpeg = pipeline->destination->output.format == format_by_extension("jpeg") &&
                                               run->byte_limit == 0};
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
    const Stage *first = &run->stages[0];
    return first->effect->takes_jpeg && packet->format == format_by_extension("jpeg") &&
           input_shape_keeps(&run->options.stage.shape, packet->size) &&
           input_shape_keeps(&first->options.shape, packet->size) &&
           jpg_is_plain(packet->bytes.data, packet->bytes.size);
}

// The box that the input is shrunk to before anything else sees it, or 0x0.
static Size first_fit(const ImageRun *run) {
    const InputShape *shape = &run->options.stage.shape;
    if (!shape->crop.width && !shape->aspect && !shape->cover.width && !shape->fit.width && !run->mixes)
        shape = &run->stages[0].options.shape;
    return shape->crop.width || shape->aspect ? (Size){0} : shape->fit;
}

// Decodes and shapes, unless the effect can have the JPEG as it is and nothing else needs the pixels.
static bool prepare_packet(const Pipeline *pipeline, Packet *packet, bool passes_jpeg, Error *error) {
    const ImageRun *run = pipeline->run;
    const Stage *first = &run->stages[0];
    if (passes_jpeg && !run->mixes && !run->options.compare &&
        !(first->has_options && mix_is_used(&first->options.mix)))
        return true;
    packet->fit = first_fit(run);
    if (!packet_decode(packet, error))
        return false;
    if (!pipeline->destination->output.format->has_pixel_aspect && !packet_square_pixels(packet, error))
        return false;
    return input_shape_apply(&run->options.stage.shape, &packet->frame, error);
}

// The opening frame is first used by the frame that runs alone, so preparing it needs no lock.
static bool attach_input(Worker *worker) {
    Pipeline *pipeline = worker->pipeline;
    ChainInput *input = &worker->input;
    Packet *packet = input->slot.packet;
    input->is_spare = packet == &worker->packet;
    if (can_pass_jpeg(pipeline->run, packet))
        input->jpeg = &packet->bytes;
    if (input->is_spare || !pipeline->opening_prepared) {
        if (!prepare_packet(pipeline, packet, input->jpeg, &worker->error))
            return false;
        if (!input->is_spare)
            pipeline->opening_prepared = true;
    }
    if (packet->decoded) {
        input->frame = &packet->frame;
        input->size = frame_size(&packet->frame);
    }
    return true;
}

static bool check_limits(Worker *worker) {
    double bytes;
    Size size = chain_measure(&worker->chain, &worker->input, &bytes);
    return format_check_size(worker->pipeline->destination->output.format, size, &worker->error);
}

static void describe_picture(const Pipeline *pipeline, const ChainInput *input, Picture *picture) {
    ImageOptions options = stage_job_run_options(pipeline->run, input);
    const Packet *packet = input->slot.packet;
    picture->options = (WriteOptions){.quality = options.stage.quality,
                                      .lossless = options.lossless,
                                      .small = options.compression == COMPRESSION_SMALL,
                                      .background = options.stage.background,
                                      .codec = pipeline->destination->codec,
                                      .dpi = isnan(options.dpi) ? picture->options.dpi : options.dpi,
                                      .is_16_bit = options.bit_depth == DEPTH_16,
                                      .is_indexed = picture->options.is_indexed,
                                      .info = pipeline->timeline.info};
    if (packet)
        picture->options.provenance = image_options_kept(&options, &packet->provenance);
    picture->start = input->slot.start;
    picture->end = input->slot.end;
    picture->stated_seconds = packet && pipeline->timeline.reel.pace == PACE_OWN ? packet->stated_seconds : -1;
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
    describe_picture(pipeline, input, picture);
    if (input->skipped || picture->bytes.size > 0 || pipeline->run->plan.text_extension)
        return true;
    return destination_encode(pipeline->destination, picture, &worker->error);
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
    double total = fmin(pipeline->expected_count * max_int(run->plan.items.count, 1), run->options.range.to);
    int before = run->plan.is_sequential ? 0 : run->options.range.from;
    log_progress(number + 1 - before, total > 0 ? total - before : 0, "frames");
}

static void write_picture(Worker *worker) {
    const Pipeline *pipeline = worker->pipeline;
    int number = number_of(pipeline, worker->input.slot.index);
    if (!worker->input.skipped)
        worker->ok =
            chain_treat_sound(&worker->chain, &worker->input, &worker->picture.sound.samples, &worker->error) &&
            destination_add(pipeline->destination, &worker->picture, number, &worker->error);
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
    const ImageRun *run = pipeline->run;
    if (!timeline_open(&pipeline->timeline, run, pipeline->sequence->paths, pipeline->destination, error))
        return false;
    pipeline->expected_count = timeline_expected_count(&pipeline->timeline);
    Range range = run->options.range;
    bool has_items = !run->common.out_dir && run->plan.items.count > 1;
    bool is_several = range.from == 0 ? has_items || timeline_has_several(&pipeline->timeline)
                                      : pipeline->timeline.count > range.from + 1;
    return !is_several || range.to - range.from < 2 || destination_check_several(pipeline->destination, error);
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
