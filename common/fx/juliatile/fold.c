#include "fx/juliatile/fold.h"

#include "base/maths.h"
#include "base/pool.h"
#include "fx/juliatile/fold_kernel.h"

bool fold_render(Frame *out, Size size, const Pyramid *source, const Fold *fold, Error *error) {
    if (!frame_shape(out, size.width, size.height, fold->fill == FILL_TRANSPARENT ? 4 : source->channels, error))
        return false;
    double step = 2 / (min_int(size.width, size.height) * fold->zoom), angle = -fold->rotate * RADIANS_PER_DEGREE;
    double texels = min_int(source->size.width, source->size.height) / 2.0;
    FoldJob job = {
        *fold, *source, *out, {step * cos(angle), step * sin(angle)}, texels, step * texels / fold->supersample};
    pool_rows(size.height, size.width, DISPATCH(fold_rows), &job);
    return true;
}
