#include "fx/pixscript/row_kernel.h"

#include "fx/pixscript/sample.h"

_Static_assert((int)ROW_LANES == (int)LANES, "the tables are made for these vectors");

enum { RUN_VECTORS = PROGRAM_RUN / LANES };

// Some pixels of a row.
typedef struct {
    const RowJob *job;
    const Program *program;
    int x, y, vectors;
} Run;

// A step's values over a run. One that the row shares has a mask of 0, so that its one vector is read each time.
typedef struct {
    const f32x8 *vectors;
    size_t mask;
} Operand;

SIMD_INLINE f32x8 *register_at(const Run *run, int place) {
    return (f32x8 *)run->job->registers + (size_t)place * RUN_VECTORS;
}

SIMD_INLINE Operand operand_of(const Run *run, int step) {
    int place = run->program->places[step];
    FormulaRate rate = run->program->formula->steps[step].rate;
    if (rate == EACH_PIXEL)
        return (Operand){register_at(run, place), SIZE_MAX};
    if (rate == EACH_COLUMN)
        return (Operand){(const f32x8 *)(run->job->columns + (size_t)place * run->job->column_stride + run->x),
                         SIZE_MAX};
    return (Operand){(const f32x8 *)run->job->shared + place, 0};
}

SIMD_INLINE f32x8 operand_at(Operand operand, size_t i) {
    return operand.vectors[i & operand.mask];
}

#define A operand_at(a, i)
#define B operand_at(b, i)
#define C operand_at(c, i)
#define EACH_VECTOR(value)                                                                                             \
    for (size_t i = 0; i < count; i++)                                                                                 \
        out[i] = (value);                                                                                              \
    break

// For the cheapest operations, where the loop itself would cost most: one loop for each shape of A and B, which takes
// four vectors a turn.
#define FOUR_VECTORS(a_mask, b_mask, value)                                                                            \
    for (size_t first = 0; first < count; first += 4) {                                                                \
        _Pragma("GCC unroll 4") for (size_t i = first; i != first + 4; i++) {                                          \
            f32x8 left = (a_mask) ? a.vectors[i] : first_a, right = (b_mask) ? b.vectors[i] : first_b;                 \
            out[i] = (value);                                                                                          \
        }                                                                                                              \
    }
#define EACH_SHAPE(value)                                                                                              \
    if (!a.mask) {                                                                                                     \
        FOUR_VECTORS(false, b.mask, value)                                                                             \
    } else if (!b.mask) {                                                                                              \
        FOUR_VECTORS(true, false, value)                                                                               \
    } else {                                                                                                           \
        FOUR_VECTORS(true, true, value)                                                                                \
    }                                                                                                                  \
    break
#define EACH_SHAPE_FINITE(value)                                                                                       \
    if (instruction->may_overflow) {                                                                                   \
        EACH_SHAPE(lanes_finite(value));                                                                               \
    }                                                                                                                  \
    EACH_SHAPE(value)

static void run_arithmetic(const Run *run, const Instruction *instruction) {
    int index = instruction->step;
    const FormulaStep *step = &run->program->formula->steps[index];
    Operand a = operand_of(run, step->operands[0]), b = operand_of(run, step->operands[1]),
            c = operand_of(run, step->operands[2]);
    f32x8 *out = register_at(run, run->program->places[index]);
    f32x8 first_a = a.vectors[0], first_b = b.vectors[0];
    size_t count = (size_t)run->vectors;
    uint32_t key = run->job->noise_key;
    int dimensions = min_int(step->which, FORMULA_OPERANDS);
    switch (step->op) {
    case OP_NOISE:
        EACH_VECTOR(dimensions == 3   ? lanes_noise((f32x8[]){A, B, C}, 3, key)
                    : dimensions == 2 ? lanes_noise((f32x8[]){A, B}, 2, key)
                                      : lanes_noise((f32x8[]){A}, 1, key));
    case OP_RANDOM:
        EACH_VECTOR(lanes_random((f32x8[]){A, B, C}, dimensions, key));
    case OP_ADD:
        EACH_SHAPE_FINITE(left + right);
    case OP_SUBTRACT:
        EACH_SHAPE_FINITE(left - right);
    case OP_MULTIPLY:
        EACH_SHAPE_FINITE(left * right);
    case OP_DIVIDE:
        EACH_SHAPE(lanes_finite(left / right));
    case OP_MODULO:
        EACH_VECTOR(lanes_modulo(A, B));
    case OP_POWER:
        EACH_VECTOR(lanes_power(A, B));
    case OP_MIN:
        EACH_SHAPE(f32x8_min(left, right));
    case OP_MAX:
        EACH_SHAPE(f32x8_max(left, right));
    case OP_LESS:
        EACH_VECTOR(lanes_truth(A < B));
    case OP_AT_MOST:
        EACH_VECTOR(lanes_truth(A <= B));
    case OP_EQUAL:
        EACH_VECTOR(lanes_truth(A == B));
    case OP_SELECT:
        EACH_VECTOR(f32x8_select(A != 0, B, C));
    case OP_MIX:
        EACH_SHAPE_FINITE(left + (right - left) * C);
    case OP_ABS:
        EACH_VECTOR(f32x8_abs(A));
    case OP_FLOOR:
        EACH_VECTOR(lanes_floor(A));
    case OP_FRACT:
        EACH_VECTOR(A - lanes_floor(A));
    case OP_SQRT:
        EACH_VECTOR(f32x8_sqrt(f32x8_max(A, f32x8_all(0))));
    case OP_EXP:
        EACH_VECTOR(lanes_exp(A));
    case OP_LOG:
        EACH_VECTOR(lanes_log(A));
    case OP_SIN:
        EACH_VECTOR(lanes_sine(A, 0));
    case OP_COS:
        EACH_VECTOR(lanes_sine(A, 1));
    default:
        EACH_VECTOR(lanes_atan2(A, B));
    }
}

// A sample's work over a run. Parts that are not used go to a spare register.
typedef struct {
    Operand x, y, seconds;
    bool is_own_pixel;
    f32x8 *parts[COLOUR_PARTS];
} Sampling;

SIMD_INLINE void put_sample(const Sampling *sampling, int i, Pixels p) {
    sampling->parts[PART_RED][i] = p.r;
    sampling->parts[PART_GREEN][i] = p.g;
    sampling->parts[PART_BLUE][i] = p.b;
    sampling->parts[PART_ALPHA][i] = p.a;
}

// All the places are worked out first, so that the loads of pixels need not wait for them.
SIMD_INLINE void sample_rgb(const Frame *frame, Outside edges, const Sampling *sampling, int first, int end) {
    SamplePlan plans[RUN_VECTORS];
    i32x8 top = sample_place(sampling->y.vectors[0], frame->height, edges);
    bool is_on_row = !sampling->y.mask && top[0] % SUBPIXELS == 0 && top[0] / SUBPIXELS < frame->height - 1;
    for (int i = first; i < end; i++) {
        if (sampling->y.mask)
            top = sample_place(sampling->y.vectors[i], frame->height, edges);
        sample_plan(frame, sample_place(operand_at(sampling->x, (size_t)i), frame->width, edges), top, &plans[i]);
    }
    for (int i = first; i < end; i++)
        put_sample(sampling, i, sample_planned(frame, &plans[i], is_on_row));
}

// Fills vectors `first` to `end`. The arguments are copied, so that the compiler knows that no store changes them.
static void sample_frame(const Run *run, const Frame *from, const Sampling *how, int first, int end) {
    const Frame frame = {from->width, from->height, from->channels, from->pixels, from->stride};
    const Sampling sampling = *how;
    Outside edges = run->job->drawing->edges;
    bool is_plain = frame.channels == 3 && frame.height > 1;
    if (sampling.is_own_pixel && size_equal(frame_size(from), frame_size(run->job->drawing->out))) {
        const uint8_t *pixels = frame_pixel(from, run->x, run->y);
        int last = (frame.width - run->x - 1) / LANES; // the padding after it must not be read
        for (int i = first; i < end; i++) {
            i32x8 packed = pixels_load(pixels + min_int(i, last) * LANES * frame.channels, frame.channels);
            put_sample(&sampling, i, sample_unpack(packed));
        }
    } else if (is_plain && edges == OUTSIDE_MIRROR) {
        sample_rgb(&frame, OUTSIDE_MIRROR, &sampling, first, end);
    } else if (is_plain && edges == OUTSIDE_CLAMP) {
        sample_rgb(&frame, OUTSIDE_CLAMP, &sampling, first, end);
    } else {
        for (int i = first; i < end; i++)
            put_sample(&sampling, i,
                       sample_any(&frame, edges, operand_at(sampling.x, (size_t)i), operand_at(sampling.y, (size_t)i)));
    }
}

// The frame that showed so long ago: the youngest that is at least that old, or else the oldest.
static int frame_of_age(const Drawing *drawing, float seconds) {
    int low = 0, high = drawing->past_count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (drawing->past[middle].age >= seconds)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// Samples each frame that some lane of vector `i` wants.
static void sample_ages(const Run *run, const Sampling *sampling, int i) {
    const Drawing *drawing = run->job->drawing;
    f32x8 seconds = operand_at(sampling->seconds, (size_t)i), found[COLOUR_PARTS] = {{0}};
    f32x8 scratch[COLOUR_PARTS][RUN_VECTORS];
    Sampling trial = {sampling->x,
                      sampling->y,
                      sampling->seconds,
                      sampling->is_own_pixel,
                      {scratch[0], scratch[1], scratch[2], scratch[3]}};
    i32x8 is_left = i32x8_all(-1);
    for (int lane = 0; lane < LANES && i32x8_any(is_left); lane++) {
        if (!is_left[lane])
            continue;
        int k = frame_of_age(drawing, seconds[lane]);
        i32x8 wants = (seconds > (k > 0 ? drawing->past[k - 1].age : -INFINITY)) &
                      (seconds <= (k + 1 < drawing->past_count ? drawing->past[k].age : INFINITY));
        sample_frame(run, drawing->past[k].frame, &trial, i, i + 1);
        for (int part = 0; part < COLOUR_PARTS; part++)
            found[part] = f32x8_select(wants, scratch[part][i], found[part]);
        is_left &= ~wants;
    }
    put_sample(sampling, i, (Pixels){found[0], found[1], found[2], found[3]});
}

static void run_sample(const Run *run, const Instruction *instruction) {
    const Drawing *drawing = run->job->drawing;
    const FormulaStep *step = &run->program->formula->steps[instruction->step];
    f32x8 spare[RUN_VECTORS];
    Sampling sampling = {operand_of(run, step->operands[0]), operand_of(run, step->operands[1]),
                         operand_of(run, step->operands[2]), instruction->is_own_pixel};
    for (int part = 0; part < COLOUR_PARTS; part++)
        sampling.parts[part] =
            instruction->parts[part] == PLACE_NONE ? spare : register_at(run, instruction->parts[part]);
    if (step->which != PICTURE_PAST) {
        sample_frame(run, step->which == PICTURE_INPUT ? drawing->input : drawing->previous, &sampling, 0,
                     run->vectors);
    } else if (sampling.seconds.mask == 0) {
        int k = frame_of_age(drawing, sampling.seconds.vectors[0][0]);
        sample_frame(run, drawing->past[k].frame, &sampling, 0, run->vectors);
    } else {
        for (int i = 0; i < run->vectors; i++)
            sample_ages(run, &sampling, i);
    }
}

static void store_run(const Run *run, int count) {
    const int *results = run->program->formula->results;
    const Frame *out = run->job->drawing->out;
    Operand r = operand_of(run, results[PART_RED]), g = operand_of(run, results[PART_GREEN]),
            b = operand_of(run, results[PART_BLUE]), a = operand_of(run, results[PART_ALPHA]);
    uint8_t *to = frame_pixel(out, run->x, run->y);
    int channels = out->channels;
    for (size_t i = 0; count > 0; i++, count -= LANES, to += LANES * channels) {
        i32x8 packed = f32x8_to_byte(operand_at(r, i) * 255) | f32x8_to_byte(operand_at(g, i) * 255) << 8 |
                       f32x8_to_byte(operand_at(b, i) * 255) << 16;
        if (channels == 4)
            packed |= (i32x8)((u32x8)f32x8_to_byte(operand_at(a, i) * 255) << 24);
        pixels_store(to, channels, count, packed);
    }
}

void KERNEL(pixscript_row)(const RowJob *job, int y) {
    const Program *program = job->drawing->program;
    int width = job->drawing->out->width;
    for (int x = 0; x < width; x += PROGRAM_RUN) {
        int count = min_int(PROGRAM_RUN, width - x);
        Run run = {job, program, x, y, divide_up(count, ROW_PADDING) * (ROW_PADDING / LANES)};
        for (int i = 0; i < program->instruction_count; i++) {
            const Instruction *instruction = &program->instructions[i];
            if (program->formula->steps[instruction->step].op == OP_SAMPLE)
                run_sample(&run, instruction);
            else
                run_arithmetic(&run, instruction);
        }
        store_run(&run, count);
    }
}
