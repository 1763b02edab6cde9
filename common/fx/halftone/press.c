#include "fx/halftone/press.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "fx/halftone/noise.h"
#include "fx/halftone/press_kernel.h"
#include "image/resample.h"

// The picture is looked at this closely, so that an outline cuts through a dot.
static const double SAMPLES_A_CELL = 3.5, SAMPLES_A_GRAIN = 1.3;

// The shorter side has this many of the texture's finest specks.
static const double SPECKS = 900;

bool press_open(Press *press, Dot dot, int shorter_side, uint64_t seed, Error *error) {
    double speck = fmax(1, shorter_side / SPECKS);
    const NoiseOctave octaves[] = {{speck, 1}, {2.3 * speck, 0.9}, {7 * speck, 0.35}, {60 * speck, 0.3}};
    if (shorter_side > 0)
        press->texture = noise_clouds(octaves, COUNT_OF(octaves), seed, error);
    if (dot == DOT_GRAIN)
        press->grain = noise_grain(seed, error);
    if ((shorter_side > 0 && !press->texture) || (dot == DOT_GRAIN && !press->grain))
        return false;
    press->spot = spot_measure(dot, press->grain);
    for (int i = 0; i <= ENCODING_STEPS; i++)
        press->encoding[i] = to_byte(255 * color_from_linear((float)i / ENCODING_STEPS));
    return true;
}

void press_close(Press *press) {
    free(press->grain);
    free(press->texture);
}

void press_load_inks(Press *press, const InkSet *inks, Color paper, double punch) {
    press->inks = *inks;
    press->model = ink_model(inks, paper);
    ink_set_angles(inks, press->angles);
    separation_solve(&press->separation, &press->model, punch);
}

// The inks slip in directions that are evenly spread, so that no two stay in register by chance.
static void place_screens(PrintJob *job) {
    const Press *press = job->press;
    Random random = random_stream(job->run.seed, 0);
    double first_direction = random_unit(&random), slip = press->inks.count > 1 ? job->run.misregister : 0;
    for (int i = 0; i < press->inks.count; i++) {
        double angle = (press->angles[i] + job->run.turn) * RADIANS_PER_DEGREE;
        double direction = TAU * (first_direction + (double)i / press->inks.count);
        InkScreen *screen = &job->screens[i];
        *screen = (InkScreen){(float)(cos(angle) / job->run.cell), (float)(sin(angle) / job->run.cell),
                              (float)(slip * cos(direction)), (float)(slip * sin(direction))};
        screen->texture_x = random_below(&random, NOISE_SIDE);
        screen->texture_y = random_below(&random, NOISE_SIDE);
    }
}

static bool run_job(PrintJob *job, const Frame *picture, Error *error) {
    Size size = job->run.size;
    double each_cell = job->press->spot.dot == DOT_GRAIN ? SAMPLES_A_GRAIN : SAMPLES_A_CELL;
    double scale = fmin(fmin(1, each_cell / job->run.cell), (double)picture->width / size.width);
    Size samples = {(int)ceil(size.width * scale), (int)ceil(size.height * scale)};
    Frame small = {0};
    bool is_same = size_equal(samples, frame_size(picture));
    if (is_same)
        frame_ref(&small, picture);
    bool ok = is_same || resample(&small, picture, samples, RESAMPLE_AREA, error);
    job->samples = &small;
    job->levels =
        ok ? memory_array((size_t)size_area(samples), (size_t)job->press->inks.count * sizeof(float), error) : NULL;
    ok = job->levels;
    if (ok) {
        spot_rank(&job->press->spot, job->run.cell, &job->ranking);
        place_screens(job);
        pool_rows(samples.height, samples.width * job->press->inks.count, DISPATCH(press_separate_rows), job);
        ok = pool_try_rows(size.height, size.width, DISPATCH(press_print_rows), job, error);
    }
    free(job->levels);
    job->samples = NULL;
    frame_free(&small);
    return ok;
}

bool press_print(const Press *press, const Frame *picture, PrintRun run, Frame *proof, Error *error) {
    return frame_shape(proof, run.size.width, run.size.height, 3, error) &&
           run_job(&(PrintJob){press, run, .proof = proof}, picture, error);
}

bool press_make_plates(const Press *press, const Frame *picture, PrintRun run, uint8_t *plates, Error *error) {
    PrintJob job = {press, run};
    job.run.misregister = job.run.texture = 0;
    job.plates = plates;
    return run_job(&job, picture, error);
}
