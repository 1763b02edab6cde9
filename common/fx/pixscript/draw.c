#include "fx/pixscript/draw.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/pixscript/row_kernel.h"
#include "param/formula/noise.h"

#include <float.h>
#include <string.h>

typedef struct {
    const Drawing *drawing;
    FormulaInputs inputs;
    double *values; // of the steps that change each frame
    float *columns;
    size_t column_stride;
} FrameWork;

static float to_float(double value) {
    return fabs(value) <= FLT_MAX ? (float)value : 0;
}

static size_t column_stride(int width) {
    return (size_t)divide_up(width, ROW_PADDING) * ROW_PADDING;
}

static void fill_columns(FrameWork *work) {
    const Program *program = work->drawing->program;
    const Formula *formula = program->formula;
    for (size_t x = 0; program->column_count > 0 && x < work->column_stride; x++) {
        work->inputs.x = ((double)x + 0.5) / work->inputs.width;
        formula_run(formula, EACH_COLUMN, &work->inputs, work->values);
        for (int i = 0; i < formula->step_count; i++)
            if (formula->steps[i].rate == EACH_COLUMN && program->places[i] != PLACE_NONE)
                work->columns[(size_t)program->places[i] * work->column_stride + x] = to_float(work->values[i]);
    }
}

static void share_values(const Program *program, FormulaRate rate, const double *values, float *shared) {
    for (int i = 0; i < program->formula->step_count; i++) {
        if (program->formula->steps[i].rate != rate || program->places[i] == PLACE_NONE)
            continue;
        for (int lane = 0; lane < ROW_LANES; lane++)
            shared[program->places[i] * ROW_LANES + lane] = to_float(values[i]);
    }
}

static bool draw_band(void *context, int top, int bottom, Error *error) {
    const FrameWork *work = context;
    const Program *program = work->drawing->program;
    const Formula *formula = program->formula;
    FormulaInputs inputs = work->inputs;
    double *values = memory_array((size_t)formula->step_count, sizeof *values, error);
    float *shared = memory_array((size_t)program->shared_count, ROW_LANES * sizeof(float), error);
    float *registers = memory_array((size_t)program->register_count, PROGRAM_RUN * sizeof(float), error);
    bool ok = values && shared && registers;
    if (ok) {
        RowJob row = {work->drawing, noise_key(inputs.point.seed), work->columns, work->column_stride, shared,
                      registers};
        memcpy(values, work->values, (size_t)formula->step_count * sizeof *values);
        share_values(program, EACH_FRAME, values, shared);
        for (int y = top; y < bottom; y++) {
            inputs.y = (y + 0.5) / inputs.height;
            formula_run(formula, EACH_ROW, &inputs, values);
            share_values(program, EACH_ROW, values, shared);
            DISPATCH(pixscript_row)(&row, y);
        }
    }
    free(values);
    free(shared);
    free(registers);
    return ok;
}

bool drawing_run(const Drawing *drawing, Error *error) {
    const Program *program = drawing->program;
    const Frame *out = drawing->out;
    FrameWork work = {drawing, drawing->inputs, .column_stride = column_stride(out->width)};
    work.inputs.width = out->width;
    work.inputs.height = out->height;
    work.values = memory_zeroed((size_t)program->formula->step_count, sizeof(double), error);
    work.columns = memory_array((size_t)program->column_count, work.column_stride * sizeof(float), error);
    bool ok = work.values && work.columns;
    if (ok) {
        formula_run(program->formula, EACH_FRAME, &work.inputs, work.values);
        fill_columns(&work);
        ok = pool_try_rows(out->height, out->width, draw_band, &work, error);
    }
    free(work.values);
    free(work.columns);
    return ok;
}

double drawing_bytes(const Program *program, int width) {
    return (double)program->column_count * (double)column_stride(width) * sizeof(float);
}
