#include "run/chain.h"

#include "base/memory.h"
#include "cli/recipe.h"

#include <string.h>

// A rough figure for a frame in flight: its input, its output, the encoded form and the effect's scratch.
enum { WORK_BYTES_PER_PIXEL = 16 };

// A stage's input.
typedef struct {
    Frame *frame; // NULL for a generator, and when the JPEG is enough
    bool is_spare;
} StageInput;

bool chain_open(Chain *chain, const ImageRun *run, int item, Error *error) {
    ReadOptions reading = image_options_reading(&run->options);
    *chain = (Chain){run, item, memory_zeroed((size_t)run->stage_count, sizeof(ChainStage), error)};
    if (!chain->stages)
        return false;
    if (run->mixes)
        mixer_open_stream(&chain->mattes, &run->options.stage.mix, reading);
    for (int i = 0; i < run->stage_count; i++) {
        const Stage *stage = &run->stages[i];
        if (stage->second)
            side_stream_open(&chain->stages[i].second, &stage->second->name, reading);
        mixer_open_stream(&chain->stages[i].mattes, &stage->options.mix, reading);
        chain->stages[i].sound_state = memory_zeroed(1, stage->effect->sound_state_size, error);
        if (!chain->stages[i].sound_state)
            return false;
    }
    return true;
}

void chain_close(Chain *chain) {
    for (int i = 0; chain->stages && i < chain->run->stage_count; i++) {
        state_slot_empty(chain->run->stages[i].effect, &chain->stages[i].state);
        side_stream_close(&chain->stages[i].second);
        side_stream_close(&chain->stages[i].mattes);
        free(chain->stages[i].sound_state);
    }
    side_stream_close(&chain->mattes);
    sound_free(&chain->untreated);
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
        mixer_free(&worker->stages[i].mixer);
        free(worker->stages[i].params);
    }
    free(worker->stages);
    mixer_free(&worker->mixer);
    frame_free(&worker->between);
}

static bool second_is_input(const Stage *stage, const FrameSlot *slot) {
    return stage->second && slot->path && strcmp(stage->second->name, slot->path) == 0;
}

bool chain_take_side_frames(ChainWorker *worker, const FrameSlot *slot, Error *error) {
    Chain *chain = worker->chain;
    for (int i = 0; i < chain->run->stage_count; i++) {
        WorkerStage *own = &worker->stages[i];
        if (!mixer_take_matte(&own->mixer, &chain->stages[i].mattes, slot->index, slot->input_start, error))
            return false;
        side_frame_release(own->second);
        own->second = NULL;
        if (!chain->run->stages[i].second || second_is_input(&chain->run->stages[i], slot))
            continue;
        own->second = side_stream_frame(&chain->stages[i].second, slot->index, slot->input_start, error);
        if (!own->second)
            return false;
    }
    return mixer_take_matte(&worker->mixer, &chain->mattes, slot->index, slot->input_start, error);
}

static FrameJob describe_job(ChainWorker *worker, int index, const ChainInput *input, StageCall *call) {
    const Chain *chain = worker->chain;
    *call = (StageCall){chain->run, &chain->run->stages[index], input, chain->item};
    return stage_job_describe(call, worker->stages[index].params);
}

Size chain_measure(ChainWorker *worker, const ChainInput *input, double *bytes) {
    const ImageRun *run = worker->chain->run;
    Size size = input->size;
    double pixels = fmax(size_area(size), 1);
    *bytes = 0;
    for (int i = 0; i < run->stage_count; i++) {
        const ImageEffect *effect = run->stages[i].effect;
        StageCall call;
        FrameJob job = describe_job(worker, i, input, &call);
        job.in_size = size.width ? input_shape_size(&call.options.shape, size) : size;
        size = effect->output_size ? effect->output_size(&job) : job.in_size;
        if (effect->work_bytes)
            *bytes += effect->work_bytes(&job);
        pixels = fmax(pixels, size_area(size));
        if (mix_is_used(&call.options.mix))
            size = job.in_size;
    }
    *bytes += WORK_BYTES_PER_PIXEL * pixels;
    return run->mixes ? input->size : size;
}

static void attach_second(const WorkerStage *own, const StageCall *call, FrameJob *job) {
    if (own->second) {
        job->second = &own->second->frame;
        job->second_id = own->second->id;
    } else if (second_is_input(call->stage, &call->input->slot)) {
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

static bool shape_input(ChainWorker *worker, const InputShape *shape, StageInput *in, Error *error) {
    if (!in->frame || input_shape_keeps(shape, frame_size(in->frame)))
        return true;
    if (!in->is_spare) {
        if (!frame_copy(&worker->between, in->frame, error))
            return false;
        *in = (StageInput){&worker->between, true};
    }
    return input_shape_apply(shape, in->frame, error);
}

// A frame on which the effect does not show is rendered only to fill a state or to move one on.
static bool can_pass(const Stage *stage, const ChainInput *input, const MixOptions *mix) {
    return mix_amount(mix, input->slot.start) == 0 && !input->first && !stage->setup.plan.is_sequential;
}

static bool render_stage(ChainWorker *worker, int index, const ChainInput *input, StageInput in, bool is_skipped,
                         Picture *picture, Error *error) {
    const ImageRun *run = worker->chain->run;
    const Stage *stage = &run->stages[index];
    WorkerStage *own = &worker->stages[index];
    StageCall call;
    FrameJob job = describe_job(worker, index, input, &call);
    const MixOptions *mix = &call.options.mix;
    if (!shape_input(worker, &call.options.shape, &in, error))
        return false;
    if (can_pass(stage, input, mix))
        return frame_copy(&picture->frame, in.frame, error);
    bool is_output = index == run->stage_count - 1 && !mix_is_used(mix) && !run->mixes;
    job.skipped = is_skipped;
    job.jpeg = index == 0 ? input->jpeg : NULL;
    job.in = job.jpeg ? NULL : in.frame;
    job.in_size = in.frame ? frame_size(in.frame) : input->size;
    job.spare = job.in && in.is_spare && !mix_is_used(mix) ? in.frame : NULL;
    job.wants_jpeg = is_output && input->takes_jpeg;
    job.out = &picture->frame;
    job.bytes = &picture->bytes;
    job.deep = is_output && run->options.bit_depth == DEPTH_16 ? &picture->deep : NULL;
    attach_second(own, &call, &job);
    if (!state_slot_attach(stage->effect, &worker->chain->stages[index].state, &own->state,
                           input->first || run->plan.is_sequential, &job, error))
        return false;
    if (!stage->effect->render(&job, error))
        return false;
    picture->options.is_indexed = job.is_indexed && is_output;
    picture->options.dpi = job.dpi;
    if (mix_is_used(mix) && !is_skipped)
        return mixer_apply(&own->mixer, mix, job.start, in.frame, job.out, error);
    if (stage->has_options || !stage->effect->describe_subject)
        return true;
    return write_recipe(stage, &job, &picture->comment, error);
}

// A skipped frame goes only as far as the last stage that must see every frame.
static int stages_to_run(const ImageRun *run, const ChainInput *input) {
    int count = run->stage_count;
    while (input->skipped && count > 0 && !run->stages[count - 1].setup.plan.is_sequential)
        count--;
    return count;
}

bool chain_render(ChainWorker *worker, const ChainInput *input, Picture *picture, Error *error) {
    const ImageRun *run = worker->chain->run;
    MixOptions mix = stage_job_run_options(run, input).stage.mix;
    picture->bytes.size = 0;
    picture->comment.size = 0;
    picture->deep.size = 0;
    picture->options.is_indexed = false;
    bool passes = run->mixes && mix_amount(&mix, input->slot.start) == 0 && !input->first && !run->plan.is_sequential;
    int count = passes ? 0 : stages_to_run(run, input);
    StageInput in = {input->frame, input->is_spare && !run->mixes};
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            frame_swap(&worker->between, &picture->frame);
            in = (StageInput){&worker->between, true};
        }
        if (!render_stage(worker, i, input, in, input->skipped && i == count - 1, picture, error))
            return stage_blame(&run->stages[i], error);
    }
    if (!run->mixes || input->skipped)
        return true;
    return mixer_apply(&worker->mixer, &mix, input->slot.start, input->frame, &picture->frame, error);
}

bool chain_treat_sound(ChainWorker *worker, const ChainInput *input, Sound *piece, Error *error) {
    Chain *chain = worker->chain;
    MixOptions shared = stage_job_run_options(chain->run, input).stage.mix;
    for (int i = 0; piece->samples.size > 0 && i < chain->run->stage_count; i++) {
        const Stage *stage = &chain->run->stages[i];
        if (!stage->setup.plan.changes_sound)
            continue;
        chain->untreated.samples.size = 0;
        if (!buffer_append(&chain->untreated.samples, piece->samples.data, piece->samples.size, error))
            return false;
        StageCall call;
        FrameJob job = describe_job(worker, i, input, &call);
        stage->effect->treat_sound(&job, chain->stages[i].sound_state, piece);
        float amount = (float)(mix_amount(&shared, job.start) * mix_amount(&call.options.mix, job.start));
        const float *before = sound_samples(&chain->untreated);
        float *after = sound_samples(piece);
        for (size_t n = 0; amount < 1 && n < piece->samples.size / sizeof(float); n++)
            after[n] = before[n] + (after[n] - before[n]) * amount;
    }
    return true;
}
