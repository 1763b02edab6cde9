// Stages, what they remember, and the pool, with no files and no command line.
#include "memory_clip.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "base/text.h"
#include "effect/list.h"
#include "engine/chain_clip.h"
#include "engine/playback.h"

#include <dirent.h>
#include <pthread.h>
#include <stdio.h>

// An effect that adds a number to its input, and then by what it remembers: the first frame's level, the oldest in a
// window of 0.3 s, or 1 for each frame so far.
typedef struct {
    int add, memory;
    bool meets;
} Params;

static atomic_int renders, arrivals;

static bool open_adder(EffectSetup *setup, Error *fault) {
    (void)fault;
    setup->plan.memory = (EffectMemory)((const Params *)setup->params)->memory;
    setup->plan.window_seconds = 0.3;
    return true;
}

static bool prepare_adder(const FrameJob *job, Error *fault) {
    (void)fault;
    *(int *)job->state = ((const Params *)job->params)->memory == REMEMBERS_FIRST_FRAME ? job->in->pixels[0] : 0;
    return true;
}

// Frames 1 and 2 wait for each other, so they succeed only if they run at once.
static bool meet(const FrameJob *job, Error *fault) {
    if (job->index != 1 && job->index != 2)
        return true;
    arrivals++;
    for (double limit = clock_seconds() + 20; arrivals < 2; sched_yield())
        if (clock_seconds() > limit)
            return FAIL(fault, "it ran alone");
    return true;
}

static bool render_adder(FrameJob *job, Error *fault) {
    const Params *params = job->params;
    int *kept = job->state;
    renders++;
    if (params->memory == REMEMBERS_OUTPUT)
        ++*kept;
    int added = params->add + *kept + (job->past_count > 0 ? job->past[0]->pixels[0] : 0);
    if ((params->meets && !meet(job, fault)) || !frame_job_take_input(job, fault))
        return false;
    for (size_t i = 0; i < frame_bytes(job->out); i++)
        job->out->pixels[i] += added;
    return true;
}

static const Option adder_options[] = {
    {"add", OPTION_AT(Params, add), "N", "", .initial = "0", .max = 255},
    {"memory", OPTION_AT(Params, memory), "KIND", "", .initial = "none",
     OPTION_CHOICES("none", "first", "window", "output")},
    {"meets", OPTION_AT(Params, meets), NULL, ""},
    {0},
};

static const Effect adder = {.command = {"adder", .options = adder_options, .params_size = sizeof(Params)},
                             .open = open_adder,
                             .state_size = sizeof(int),
                             .prepare = prepare_adder,
                             .render = render_adder};

// A sound effect that negates its input, holds 1000 samples back, and ends with a tail of 50 ones.
static bool open_negator(EffectSetup *setup, Error *fault) {
    (void)fault;
    setup->plan.changes_sound = true;
    return true;
}

static bool start_negator(const FrameJob *job, int rate, int channels, Error *fault) {
    (void)fault;
    *(Sound *)job->state = (Sound){rate, channels};
    return true;
}

static bool flow_negator(const FrameJob *job, const Sound *in, Sound *out, Error *fault) {
    Sound *held = job->state;
    float *samples = sound_extend(held, sound_length(in), fault);
    for (size_t i = 0; samples && i < sound_length(in); i++)
        samples[i] = -sound_samples(in)[i];
    size_t ready = sound_length(held) > 1000 ? sound_length(held) - 1000 : 0;
    bool ok = samples && sound_append_part(out, held, 0, ready, fault);
    sound_drop_start(held, ready);
    return ok;
}

static bool drain_negator(const FrameJob *job, Sound *out, Error *fault) {
    float *tail = sound_append_part(out, job->state, 0, SIZE_MAX, fault) ? sound_extend(out, 50, fault) : NULL;
    for (int i = 0; tail && i < 50; i++)
        tail[i] = 1;
    return tail;
}

static void stop_negator(void *held) {
    sound_free(held);
}

static const Effect negator = {.command = {"negator", .options = adder_options + 3, .params_size = 1},
                               .open = open_negator,
                               .sound = {sizeof(Sound), start_negator, flow_negator, drain_negator, stop_negator}};

typedef struct {
    Chain chain;
    Clip *source, *clip;
} Run;

// Each stage is its name, and then options as NAME=VALUE; "|" parts them, and NULL ends them.
static Run *open_run(Clip *source, double cache_bytes, const char *const *words) {
    Run *run = memory_zeroed(1, sizeof *run, &error);
    assert_true(run && chain_begin(&run->chain, &error));
    for (Stage *stage = NULL; *words; words++) {
        char name[32] = "";
        memcpy(name, *words, strcspn(*words, "="));
        if (**words == '|') {
            stage = NULL;
        } else if (!stage) {
            const Effect *own = strcmp(name, "adder") == 0 ? &adder : strcmp(name, "negator") == 0 ? &negator : NULL;
            stage = chain_add(&run->chain, own ? own : effect_find(name, &error), &error);
            assert_non_null(stage);
        } else {
            Settings *settings = &stage->instance.settings;
            assert_true(settings_set(settings, settings_find(settings, name), strchr(*words, '=') + 1,
                                     LAYER_COMMAND_LINE, &error));
        }
    }
    run->chain.context.cache_bytes = cache_bytes;
    run->source = source;
    run->clip = chain_open(&run->chain, &error) ? chain_clip(&run->chain, source, (Subject){0}, &error) : NULL;
    if (!run->clip)
        fail_msg("%s", error.text);
    return run;
}

#define RUN(source, cache_bytes, ...) open_run(source, cache_bytes, (const char *const[]){__VA_ARGS__, NULL})

static void close_run(Run *run) {
    clip_release(run->clip);
    chain_free(&run->chain);
    free(run);
}

typedef struct {
    Run *run;
    Range range;
    int levels[100], count;
    bool ok;
} Played;

static bool keep_level(void *context, void *scratch, const Frame *frame, Error *fault) {
    (void)scratch, (void)fault;
    Played *played = context;
    played->levels[played->count++] = frame->pixels[0];
    return true;
}

static void *play(void *context) {
    Played *played = context;
    Error own;
    FrameConsumer consumer = {{.pixels = true}, .write = keep_level, .context = played};
    played->ok = playback_run(played->run->clip, played->range, &consumer, &(int){0}, &own);
    return NULL;
}

static const char *const memories[] = {"memory=none", "memory=first", "memory=window", "memory=output"};

// For a source whose first level is 5.
static int expected_level(int memory, int index) {
    int added[] = {0, 5, index > 0 ? 5 + max_int(index - 3, 0) : 0, index + 1};
    return 5 + index + added[memory];
}

TEST(every_kind_of_memory_gives_the_same_frames_in_any_order) {
    Random random = {1};
    for (int memory = 0; memory < COUNT_OF(memories); memory++) {
        Run *run = RUN(counting_clip(40, 5), 0, "adder", memories[memory]);
        for (int round = 0; round < 80; round++) {
            int index = random_below(&random, 40);
            assert_int_equal(level_of(run->clip, index), expected_level(memory, index));
        }
        close_run(run);
    }
}

TEST(a_part_of_a_pipe_or_a_file_is_that_of_the_whole_with_any_threads) {
    for (int round = 0; round < 32; round++) {
        int memory = round % 4;
        pool_set_threads(1 + round / 8);
        Clip *source = counting_clip(60, 5);
        source->can_seek = round / 4 % 2;
        Played played = {RUN(source, 0, "adder", memories[memory], "opacity=1", "|", "adder"), {round, INT_MAX}};
        play(&played);
        assert_true(played.ok);
        assert_int_equal(played.count, 60 - round);
        for (int i = 0; i < played.count; i++)
            assert_int_equal(played.levels[i], expected_level(memory, round + i));
        close_run(played.run);
    }
}

TEST(a_jump_reads_only_what_is_remembered) {
    static const int frames_read[] = {1, 2, 4, 31};
    for (int memory = 0; memory < COUNT_OF(memories); memory++) {
        Run *run = RUN(counting_clip(40, 5), 0, "adder", memories[memory]);
        level_of(run->clip, 30);
        assert_int_equal(((MemoryClip *)run->source)->made, frames_read[memory]);
        close_run(run);
    }
}

TEST(a_stage_that_runs_in_order_holds_up_only_itself) {
    pool_set_threads(2);
    Played after = {RUN(counting_clip(6, 5), 0, "adder", "memory=output", "|", "adder", "meets=yes"), {0, INT_MAX}};
    Played before = {RUN(counting_clip(6, 5), 0, "adder", "meets=yes", "|", "adder", "memory=output"), {0, INT_MAX}};
    Played first = {RUN(counting_clip(6, 5), 0, "adder", "meets=yes", "memory=first"), {0, INT_MAX}};
    for (Played **played = (Played *[]){&after, &before, &first, NULL}; *played; played++) {
        arrivals = 0;
        play(*played);
        assert_true((*played)->ok);
        close_run((*played)->run);
    }
}

static int thread_count(void) {
    struct dirent **entries;
    int count = scandir("/proc/self/task", &entries, NULL, NULL);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return count;
}

static void count_leaf(void *total, int index) {
    *(atomic_int *)total += index;
}

static void nest_once(void *total, int index) {
    pool_for(index + 1, count_leaf, total);
}

static void nest_twice(void *total, int index) {
    (void)index;
    pool_for(10, nest_once, total);
}

TEST(the_pool_nests_and_stops) {
    pool_stop();
    pool_set_threads(4);
    for (int round = 0; round < 20; round++) {
        atomic_int total = 0;
        pool_for(7, nest_twice, &total);
        assert_int_equal(total, 7 * 165);
        int running = thread_count();
        pool_stop();
        // The kernel lists a thread for a moment after it has been joined.
        for (double limit = clock_seconds() + 20; thread_count() > running - 3 && clock_seconds() < limit;)
            sched_yield();
        assert_true(thread_count() <= running - 3);
    }
}

TEST(two_engines_share_the_pool) {
    pool_set_threads(3);
    Played played[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        played[i] = (Played){
            RUN(memory_clip(100, 5, (Size){400, 400}), 0, "adder", memories[2 + i], "opacity=1", "|", "cmxskin"),
            {0, INT_MAX}};
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play, &played[i]), 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(played[i].ok);
        for (int index = 0; index < 100; index++)
            assert_int_equal(played[i].levels[index], expected_level(2 + i, index));
        close_run(played[i].run);
    }
}

TEST(a_new_value_costs_its_stage_and_those_after_it) {
    Run *run = RUN(counting_clip(40, 5), 1e6, "adder", "memory=output", "|", "adder", "|", "adder", "add=1");
    assert_int_equal(level_of(run->clip, 20), 47);
    renders = 0;
    assert_true(chain_clip_set(run->clip, 1, "add", "100", &error));
    assert_int_equal(level_of(run->clip, 20), 147);
    assert_int_equal(renders, 2);
    assert_false(chain_clip_set(run->clip, 1, "add", "much", &error));
    assert_false(chain_clip_set(run->clip, 1, "feather", "0.5", &error));
    assert_int_equal(level_of(run->clip, 20), 147);
    close_run(run);
}

// Most of these cannot be swept, and several change what the stage remembers or must know.
TEST(a_new_value_gives_the_pixels_of_a_fresh_run) {
    static const char *const changes[][2] = {
        {"voronoize", "seed=4"},          {"voronoize", "placement=dark"}, {"voronoize", "cells=10..90"},
        {"pixelize", "dither=blue"},      {"pixelize", "seed=2"},          {"pixelize", "pixel=5"},
        {"cmxskin", "levels=auto"},       {"cmxskin", "skin=vapor"},       {"cmxskin", "red=red..blue~level"},
        {"jpgglitch", "preset=acid"},     {"jpgglitch", "quality=20"},     {"juliatile", "filter=nearest"},
        {"juliatile", "orbit=0.3"},       {"juliatile", "fill=edge"},      {"ntscify", "interlace=yes"},
        {"ntscify", "preset=camcorder"},  {"ntscify", "matte=ellipse"},    {"particles-render", "scene=swarm"},
        {"particles-render", "count=77"}, {"tilemap-render", "view=walk"},
    };
    Random random = {3};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        const char *tool = changes[i][0], *change = changes[i][1];
        const char *small = tool[0] == 'n'      ? "lines=16"
                            : tool[0] == 't'    ? "maze=2x2"
                            : strchr(tool, '-') ? "count=50"
                                                : "seed=1";
        Run *open = RUN(memory_clip(8, 5, (Size){48, 32}), i % 2 * 1e6, "adder", "|", tool, small, "|", "pixelize");
        Run *fresh = RUN(memory_clip(8, 5, (Size){48, 32}), 0, "adder", "|", tool, small, change, "|", "pixelize");
        char name[32] = "";
        memcpy(name, change, strcspn(change, "="));
        level_of(open->clip, 5);
        assert_true(chain_clip_set(open->clip, 1, name, strchr(change, '=') + 1, &error));
        Frame wanted[8] = {0}, got = {0};
        for (int index = 0; index < 8; index++)
            assert_true(clip_get_frame(fresh->clip, index, &wanted[index], &error));
        for (int round = 0; round < 4; round++) {
            int index = random_below(&random, 8);
            assert_true(clip_get_frame(open->clip, index, &got, &error));
            assert_int_equal(frame_bytes(&got), frame_bytes(&wanted[index]));
            assert_memory_equal(got.pixels, wanted[index].pixels, frame_bytes(&got));
        }
        for (int index = 0; index < 8; index++)
            frame_free(&wanted[index]);
        frame_free(&got);
        close_run(open);
        close_run(fresh);
    }
}

TEST(a_sound_stage_keeps_step_drains_and_leaves_the_picture) {
    for (int mixes = 0; mixes < 2; mixes++) {
        Run *run = RUN(counting_clip(50, 0), 0, "negator", mixes ? "opacity=0.25" : "seed=1");
        Sound sound = {SAMPLE_RATE, 1};
        for (int index = 0; index < 50; index++)
            read_frame_sound(run->clip, index, index == 49 ? 9999 : 0, &sound);
        size_t length = 50 * SAMPLES_A_FRAME;
        assert_int_equal(sound_length(&sound), length); // a picture leaves no time for the tail
        for (size_t i = 0; i < length; i++)
            assert_float_equal(sound_samples(&sound)[i], (mixes ? 0.5 : -1) * (double)i / SAMPLE_RATE, 1e-5);
        sound.samples.size = 0;
        read_frame_sound(run->clip, 10, 0, &sound);
        assert_float_equal(sound_samples(&sound)[0], mixes ? 0.5 : -1, 1e-5);
        assert_int_equal(level_of(run->clip, 9), 9);
        sound_free(&sound);
        close_run(run);
    }
}

static void every_stage_names_a_few_of_its_options_as_main(void **state) {
    (void)state;
    for (const char *const *tool = effect_names(); *tool; tool++) {
        Error fault = {0};
        Chain chain = {0};
        assert_true(chain_begin(&chain, &fault));
        const Stage *stage = chain_add(&chain, effect_find(*tool, &fault), &fault);
        assert_non_null(stage);
        char names[200];
        snprintf(names, sizeof names, "%s", stage->effect->command.main_options);
        int count = 0;
        char *rest = names;
        for (const char *name; (name = text_next_word(&rest, " ")); count++)
            assert_non_null(settings_find(&stage->instance.settings, name));
        assert_in_range(count, 2, 6);
        chain_free(&chain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_memory_gives_the_same_frames_in_any_order),
        cmocka_unit_test(a_part_of_a_pipe_or_a_file_is_that_of_the_whole_with_any_threads),
        cmocka_unit_test(a_jump_reads_only_what_is_remembered),
        cmocka_unit_test(a_stage_that_runs_in_order_holds_up_only_itself),
        cmocka_unit_test(every_stage_names_a_few_of_its_options_as_main),
        cmocka_unit_test(the_pool_nests_and_stops),
        cmocka_unit_test(two_engines_share_the_pool),
        cmocka_unit_test(a_new_value_costs_its_stage_and_those_after_it),
        cmocka_unit_test(a_new_value_gives_the_pixels_of_a_fresh_run),
        cmocka_unit_test(a_sound_stage_keeps_step_drains_and_leaves_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
