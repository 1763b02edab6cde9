#include "fx/juliatile/fold.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/juliatile/fold_kernel.h"

static FoldJob make_job(Frame out, Pyramid source, const Fold *fold) {
    double step = 2 / (min_int(out.width, out.height) * fold->zoom), angle = -fold->rotate * RADIANS_PER_DEGREE;
    double texels = min_int(source.size.width, source.size.height) / 2.0;
    return (FoldJob){
        *fold, source, out, {step * cos(angle), step * sin(angle)}, texels, step * texels / fold->supersample};
}

static size_t run_count(Size size) {
    return (size_t)size.height * (size_t)divide_up(size.width, FOLD_RUN);
}

double fold_map_bytes(Size size) {
    return (double)run_count(size) * sizeof(Landings);
}

Landings *fold_map(Size size, Size source, const Fold *fold, Error *error) {
    FoldJob job = make_job((Frame){size.width, size.height}, (Pyramid){.size = source}, fold);
    job.map = memory_array(run_count(size), sizeof(Landings), error);
    if (job.map)
        pool_rows(size.height, size.width, DISPATCH(fold_map_rows), &job);
    return job.map;
}

bool fold_render(Frame *out, Size size, const Pyramid *source, const Fold *fold, const Landings *map, Error *error) {
    if (!frame_shape(out, size.width, size.height, fold->fill == FILL_TRANSPARENT ? 4 : source->channels, error))
        return false;
    FoldJob job = make_job(*out, *source, fold);
    job.map = (Landings *)map;
    pool_rows(size.height, size.width, DISPATCH(fold_rows), &job);
    return true;
}
