#include "run/chain.h"

#include "base/memory.h"
#include "cli/advice.h"
#include "cli/recipe.h"

#include <string.h>

// A rough figure for a frame in flight: its input, its output, the encoded form and the effect's scratch.
enum { WORK_BYTES_PER_PIXEL = 16 };

bool chain_open(Chain *chain, const ImageRun *run, int item, Error *error) {
    *chain = (Chain){run, item, memory_zeroed((size_t)run->stage_count, sizeof(ChainStage), error)};
    if (!chain->stages)
        return false;
    for (int i = 0; i < run->stage_count; i++)
        if (run->stages[i].second)
            side_stream_open(&chain->stages[i].second, &run->stages[i].second->name,
                             image_options_reading(&run->options));
    return true;
}

void chain_close(Chain *chain) {
    for (int i = 0; chain->stages && i < chain->run->stage_count; i++) {
        state_slot_empty(chain->run->stages[i].effect, &chain->stages[i].state);
        side_stream_close(&chain->stages[i].second);
    }
    free(chain->stages);
}

bool chain_worker_open(ChainWorker *worker, Chain *chain, Error *error) {
    const ImageRun *run = chain->run;
    *worker = (ChainWorker){chain, memory_zeroed((size_t)run->stage_count, sizeof(WorkerStage), error)};
    if (!worker->stages)
        return false;
    for (int i = 0; i < run->stage_count; i++) {
        worker->stages[i].params = memory_array(1, run->stages[i].effect->command.params_size, error);
        if (!worker->stages[i].params)
            return false;
    }
    return true;
}

void chain_worker_close(ChainWorker *worker) {
    for (int i = 0; worker->stages && i < worker->chain->run->stage_count; i++) {
        state_slot_empty(worker->chain->run->stages[i].effect, &worker->stages[i].state);
        side_frame_release(worker->stages[i].second);
        free(worker->stages[i].params);
    }
    free(worker->stages);
    frame_free(&worker->between);
}

static bool second_is_input(const Stage *stage, const FrameSlot *slot) {
    return stage->second && slot->path && strcmp(stage->second->name, slot->path) == 0;
}

bool chain_take_side_frames(ChainWorker *worker, const FrameSlot *slot, Error *error) {
    const ImageRun *run = worker->chain->run;
    for (int i = 0; i < run->stage_count; i++) {
        side_frame_release(worker->stages[i].second);
        worker->stages[i].second = NULL;
        if (!run->stages[i].second || second_is_input(&run->stages[i], slot))
            continue;
        worker->stages[i].second = side_stream_frame(&worker->chain->stages[i].second, slot->index, error);
        if (!worker->stages[i].second)
            return false;
    }
    return true;
}

ImageOptions chain_options(const ImageRun *run, const ChainInput *input) {
    ImageOptions options = run->options;
    SweepPoint point = {settings_position(run->settings, input->slot.index, input->count), options.ease == EASE_SMOOTH};
    settings_sweep(run->settings, GROUP_DRIVER, point, &options);
    return options;
}

static void fill_params(const FrameJob *job, int index, void *params) {
    const Stage *stage = job->driver;
    const Settings *settings = &stage->instance.settings;
    memcpy(params, stage->instance.params, stage->effect->command.params_size);
    settings_sweep(settings, GROUP_EFFECT, (SweepPoint){settings_position(settings, index, job->count), job->eases},
                   params);
}

// All of a job but its frames and its state.
static FrameJob describe_job(ChainWorker *worker, int stage_index, const ChainInput *input) {
    const ImageRun *run = worker->chain->run;
    const Stage *stage = &run->stages[stage_index];
    const FrameSlot *slot = &input->slot;
    ImageOptions options = chain_options(run, input);
    bool still = slot->still && stage_index == 0;
    FrameJob job = {
        .host = &stage->instance.host,
        .params = worker->stages[stage_index].params,
        .shared = stage->setup.shared,
        .seed = run->common.seed,
        .quality = options.quality,
        .background = options.background,
        .lenient = options.lenient,
        .eases = options.ease == EASE_SMOOTH,
        .name = run->plan.items.count > 0 ? run->plan.items.items[worker->chain->item] : slot->path,
        .item = worker->chain->item,
        .index = slot->index,
        .count = input->count,
        .start = slot->start,
        .seconds = slot->end - slot->start,
        .first = input->first,
        .still = still,
        .skipped = input->skipped,
        .in_id = still ? 0 : (uint64_t)slot->index,
        .params_at = fill_params,
        .driver = stage,
    };
    job.label = job.name ? source_name(job.name) : NULL;
    fill_params(&job, job.index, worker->stages[stage_index].params);
    return job;
}

Size chain_measure(ChainWorker *worker, const ChainInput *input, double *bytes) {
    const ImageRun *run = worker->chain->run;
    Size size = input->size;
    double pixels = fmax(size_area(size), 1);
    *bytes = 0;
    for (int i = 0; i < run->stage_count; i++) {
        const ImageEffect *effect = run->stages[i].effect;
        FrameJob job = describe_job(worker, i, input);
        job.in_size = size;
        if (effect->output_size)
            size = effect->output_size(&job);
        if (effect->work_bytes)
            *bytes += effect->work_bytes(&job);
        pixels = fmax(pixels, size_area(size));
    }
    *bytes += WORK_BYTES_PER_PIXEL * pixels;
    return size;
}

static void attach_frames(ChainWorker *worker, int stage_index, const ChainInput *input, FrameJob *job) {
    if (stage_index == 0) {
        job->in_size = input->size;
        job->in = input->frame;
        job->jpeg = input->jpeg;
        job->spare = input->is_spare ? input->frame : NULL;
    } else {
        job->in_size = frame_size(&worker->between);
        job->in = &worker->between;
        job->spare = &worker->between;
    }
    const SideFrame *second = worker->stages[stage_index].second;
    if (second) {
        job->second = &second->frame;
        job->second_id = second->id;
    } else if (second_is_input(job->driver, &input->slot)) {
        job->second = job->in;
        job->second_id = job->in_id;
    }
}

static bool write_recipe(const Stage *stage, const FrameJob *job, Buffer *comment, Error *error) {
    RecipeSubject subject = {0};
    bool ok = stage->effect->describe_subject(job, &subject, error) &&
              recipe_write(comment, &stage->instance.settings, &subject, job->index, job->count, error);
    buffer_free(&subject.operands);
    return ok;
}

static bool render_stage(ChainWorker *worker, int stage_index, const ChainInput *input, Picture *picture,
                         Error *error) {
    const ImageRun *run = worker->chain->run;
    const Stage *stage = &run->stages[stage_index];
    FrameJob job = describe_job(worker, stage_index, input);
    attach_frames(worker, stage_index, input, &job);
    job.wants_jpeg = stage_index == run->stage_count - 1 && input->output == format_by_extension("jpeg");
    job.out = &picture->frame;
    job.bytes = &picture->bytes;
    if (!state_slot_attach(stage->effect, &worker->chain->stages[stage_index].state, &worker->stages[stage_index].state,
                           input->first || run->plan.is_sequential, &job, error))
        return false;
    if (!stage->effect->render(&job, error))
        return false;
    if (run->stage_count > 1 || !stage->effect->describe_subject)
        return true;
    return write_recipe(stage, &job, &picture->comment, error);
}

bool chain_render(ChainWorker *worker, const ChainInput *input, Picture *picture, Error *error) {
    const ImageRun *run = worker->chain->run;
    picture->bytes.size = 0;
    picture->comment.size = 0;
    for (int i = 0; i < run->stage_count; i++) {
        if (i > 0)
            frame_swap(&worker->between, &picture->frame);
        if (!render_stage(worker, i, input, picture, error)) {
            advice_add(error, &run->stages[i].effect->command);
            return false;
        }
    }
    return true;
}
