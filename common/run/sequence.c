// Each worker takes the next frame off the timeline, decodes, renders and encodes it, and waits for its turn to write.
#include "run/sequence.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "cli/report.h"
#include "codec/jpeg.h"
#include "image/resample.h"
#include "run/batch.h"
#include "run/timeline.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

// A rough figure for a frame in flight: its input, its output, the encoded form and the effect's scratch.
enum { WORK_BYTES_PER_PIXEL = 16 };

typedef struct {
    const ImageRun *run;
    const Sequence *sequence;
    Destination *destination;
    void *state;
    bool rendered_any;
    bool opening_prepared, opening_raw;

    pthread_mutex_t reading; // guards the timeline and these two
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
    Packet packet;
    Picture picture;
    void *params;
    Cue cue;
    int ticket;
    bool ok;
    Error error;
} Worker;

static int number_of(const Pipeline *pipeline, int index) {
    return pipeline->sequence->first_number + index;
}

static bool is_skipped(const Pipeline *pipeline, const Cue *cue) {
    return number_of(pipeline, cue->index) < pipeline->run->options.range.from;
}

// False at the end. A fault takes a ticket as a frame does, so that the frames before it are written first.
static bool take_frame(Worker *worker) {
    Pipeline *pipeline = worker->pipeline;
    bool got = false;
    worker->ok = true;
    pthread_mutex_lock(&pipeline->reading);
    while (!got && !pipeline->exhausted && !pipeline->failed &&
           number_of(pipeline, pipeline->timeline.next) < pipeline->run->options.range.to) {
        worker->ok = timeline_next(&pipeline->timeline, &worker->packet, &worker->cue, &got, &worker->error);
        pipeline->exhausted = !worker->ok || !got;
        if (worker->ok && got && worker->cue.index == 0) {
            const Packet *packet = worker->cue.packet;
            worker->ok = destination_begin(pipeline->destination, packet ? packet->format : FORMAT_NONE,
                                           packet && packet->info.animated, &worker->error);
        }
        got = !worker->ok || (got && (pipeline->run->plan.has_memory || !is_skipped(pipeline, &worker->cue)));
    }
    worker->ticket = got ? pipeline->tickets++ : -1;
    pthread_mutex_unlock(&pipeline->reading);
    return got;
}

// Decodes, crops and fits, unless the tool can have the JPEG as it is.
static bool prepare_packet(const ImageRun *run, Packet *packet, bool *raw, Error *error) {
    const ImageOptions *options = &run->options;
    bool fits = options->fit.width == 0 ||
                (packet->size.width <= options->fit.width && packet->size.height <= options->fit.height);
    *raw = run->tool->takes_jpeg && packet->format == FORMAT_JPEG && options->crop.width == 0 && fits &&
           jpeg_is_plain(packet->bytes.data, packet->bytes.size);
    return *raw || (packet_decode(packet, error) &&
                    (options->crop.width == 0 || frame_crop(&packet->frame, options->crop, error)) &&
                    (options->fit.width == 0 || resample_fit(&packet->frame, options->fit, error)));
}

// The opening frame is first used by the frame that runs alone, so preparing it needs no lock.
static bool attach_input(Worker *worker, Shot *shot) {
    Pipeline *pipeline = worker->pipeline;
    Packet *packet = worker->cue.packet;
    bool raw = false;
    if (packet == &worker->packet) {
        if (!prepare_packet(pipeline->run, packet, &raw, &worker->error))
            return false;
        shot->spare = &packet->frame;
    } else {
        if (!pipeline->opening_prepared) {
            if (!prepare_packet(pipeline->run, packet, &pipeline->opening_raw, &worker->error))
                return false;
            pipeline->opening_prepared = true;
        }
        raw = pipeline->opening_raw;
    }
    shot->in = raw ? NULL : &packet->frame;
    shot->jpeg = raw ? &packet->bytes : NULL;
    return true;
}

bool shot_take_input(Shot *shot, Error *error) {
    if (shot->spare)
        frame_swap(shot->out, shot->spare);
    else if (!frame_copy(shot->out, shot->in, error))
        return false;
    shot->in = shot->out;
    return true;
}

// Moves the sweeps to this frame, and describes it.
static Shot set_up_shot(Worker *worker) {
    const Pipeline *pipeline = worker->pipeline;
    const ImageRun *run = pipeline->run;
    const Cue *cue = &worker->cue;
    Picture *picture = &worker->picture;
    ImageOptions options = run->options;
    double position = arguments_position(&run->arguments, cue->index, pipeline->timeline.count);
    memcpy(worker->params, run->params, run->tool->params_size);
    arguments_sweep(&run->arguments, GROUP_TOOL, position, options.ease == EASE_SMOOTH, worker->params);
    arguments_sweep(&run->arguments, GROUP_DRIVER, position, options.ease == EASE_SMOOTH, &options);
    picture->options = (WriteOptions){options.quality, options.lossless, options.compression == COMPRESSION_SMALL,
                                      options.background, pipeline->timeline.info};
    picture->start = cue->start, picture->end = cue->end;
    picture->bytes.size = picture->comment.size = 0;
    return (Shot){
        .arguments = &run->arguments,
        .params = worker->params,
        .shared = run->plan.shared,
        .state = pipeline->state,
        .seed = run->arguments.common.seed,
        .quality = options.quality,
        .background = options.background,
        .lenient = options.lenient,
        .name = cue->path         ? cue->path
                : run->plan.items ? run->plan.items[pipeline->sequence->item]
                                  : NULL,
        .item = pipeline->sequence->item,
        .index = cue->index,
        .count = pipeline->timeline.count,
        .position = position,
        .start = cue->start,
        .seconds = cue->end - cue->start,
        .first = !pipeline->rendered_any,
        .still = cue->still,
        .skipped = is_skipped(pipeline, cue),
        .wants_jpeg = pipeline->destination->writer == &jpeg_writer,
        .out = &picture->frame,
        .bytes = &picture->bytes,
        .comment = &picture->comment,
    };
}

static bool make_picture(Worker *worker) {
    const Pipeline *pipeline = worker->pipeline;
    Shot shot = set_up_shot(worker);
    if ((worker->cue.packet && !attach_input(worker, &shot)) || !pipeline->run->tool->render(&shot, &worker->error))
        return false;
    return shot.skipped || shot.bytes->size > 0 || pipeline->run->plan.text_extension ||
           picture_encode(&worker->picture, pipeline->destination->writer, &worker->error);
}

static void name_the_frame(Worker *worker) {
    const Cue *cue = &worker->cue;
    if (cue->index > 0)
        error_prefix(&worker->error, "frame %d", number_of(worker->pipeline, cue->index));
    if (cue->path && worker->error.kind != ERROR_USAGE)
        error_prefix(&worker->error, "%s", source_name(cue->path));
}

static void write_picture(Worker *worker) {
    const Pipeline *pipeline = worker->pipeline;
    const ImageRun *run = pipeline->run;
    Destination *destination = pipeline->destination;
    int number = number_of(pipeline, worker->cue.index);
    worker->ok =
        is_skipped(pipeline, &worker->cue) || destination_add(destination, &worker->picture, number, &worker->error);
    if (!worker->ok && !destination->output.sink.failed)
        name_the_frame(worker);
    if (!run->arguments.common.out_dir && !destination->previews && !run->plan.text_extension) {
        double total = fmin((double)pipeline->timeline.count * max_int(run->plan.item_count, 1), run->options.range.to);
        int before = run->plan.has_memory ? 0 : run->options.range.from;
        report_progress(number + 1 - before, total > 0 ? total - before : 0, "frames");
    }
}

static void finish_frame(Worker *worker) {
    Pipeline *pipeline = worker->pipeline;
    if (worker->ok && !(worker->ok = make_picture(worker)))
        name_the_frame(worker);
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
}

// A worker may start with a frame already taken.
static void work(void *workers, int index) {
    Worker *worker = (Worker *)workers + index;
    while (worker->ticket >= 0 || take_frame(worker)) {
        finish_frame(worker);
        worker->ticket = -1;
    }
}

static double work_bytes(const Worker *worker) {
    Size in = worker->cue.packet ? worker->cue.packet->size : (Size){0};
    const Frame *out = &worker->picture.frame;
    return WORK_BYTES_PER_PIXEL * fmax(1, fmax((double)in.width * in.height, (double)out->width * out->height));
}

// The first frame runs alone, with the pool free for its bands: it may be the only one, and the tool may set up state.
static void run_frames(Pipeline *pipeline, Worker *workers, int threads) {
    if (!take_frame(workers))
        return;
    double reserved = work_bytes(workers);
    batch_reserve(reserved);
    finish_frame(workers);
    pipeline->rendered_any = true;
    int count = (int)clamp(WORK_BUDGET_BYTES / work_bytes(workers), 1, threads);
    if (take_frame(workers))
        pool_for(count, work, workers);
    batch_release(reserved);
}

bool sequence_run(const ImageRun *run, Sequence *sequence, Destination *destination, Error *error) {
    Pipeline pipeline = {run,
                         sequence,
                         destination,
                         .reading = PTHREAD_MUTEX_INITIALIZER,
                         .writing = PTHREAD_MUTEX_INITIALIZER,
                         .turn_changed = PTHREAD_COND_INITIALIZER,
                         .error = error};
    int threads = run->plan.has_memory ? 1 : pool_threads();
    Worker *workers = memory_zeroed((size_t)threads, sizeof *workers, error);
    bool ok = workers && (pipeline.state = memory_zeroed(1, run->tool->state_size, error)) &&
              timeline_open(&pipeline.timeline, run, sequence->paths, sequence->path_count, error);
    for (int i = 0; ok && i < threads; i++) {
        workers[i] =
            (Worker){.pipeline = &pipeline, .params = memory_array(1, run->tool->params_size, error), .ticket = -1};
        ok = workers[i].params;
    }
    if (ok)
        run_frames(&pipeline, workers, threads);
    sequence->first_number += pipeline.timeline.next;

    for (int i = 0; workers && i < threads; i++) {
        packet_free(&workers[i].packet);
        picture_free(&workers[i].picture);
        free(workers[i].params);
    }
    if (pipeline.state && run->tool->close)
        run->tool->close(pipeline.state);
    timeline_close(&pipeline.timeline);
    free(pipeline.state);
    free(workers);
    return ok && !pipeline.failed;
}
