#include "fx/juliatile/pyramid.h"

#include "base/memory.h"
#include "image/resample.h"

bool pyramid_build(Pyramid *pyramid, const Frame *picture, bool reduced, Error *error) {
    Frame levels[PYRAMID_MAX_LEVELS];
    size_t total = 0;
    *pyramid = (Pyramid){.size = {picture->width, picture->height}, .channels = picture->channels};
    for (bool more = true; more; pyramid->levels++) {
        int shift = pyramid->levels;
        Frame *level = &levels[shift];
        *level = frame_borrow(NULL, (Size){((picture->width - 1) >> shift) + 1, ((picture->height - 1) >> shift) + 1},
                              picture->channels);
        pyramid->offsets[shift] = (int32_t)total;
        total += frame_bytes(level) + MEMORY_SLACK;
        more = reduced && (level->width > 1 || level->height > 1);
    }
    if (total > INT32_MAX)
        return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "the picture is too large to fold");
    bool ok = (pyramid->pixels = memory_array(total, 1, error));
    for (int i = 0; ok && i < pyramid->levels; i++) {
        levels[i].pixels = pyramid->pixels + pyramid->offsets[i];
        ok = resample(&levels[i], i ? &levels[i - 1] : picture, (Size){levels[i].width, levels[i].height},
                      RESAMPLE_AREA, error);
    }
    return ok;
}
