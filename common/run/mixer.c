#include "run/mixer.h"

#include "image/matte.h"

static MatteRule rule_of(const MixOptions *mix) {
    MatteRule rule = {.inverts = mix->matte_invert, .feather = isnan(mix->feather) ? 0 : mix->feather};
    matte_parse(mix->matte.name, &rule);
    return rule;
}

const char *mixer_file(const MixOptions *mix) {
    return mix->matte.name && rule_of(mix).kind == MATTE_PICTURE ? mix->matte.name : NULL;
}

void mixer_open_stream(SideStream *stream, const MixOptions *mix, ReadOptions options) {
    if (!mixer_file(mix))
        return;
    side_stream_open(stream, &mix->matte.name, options);
    stream->follows_time = true;
}

bool mixer_take_matte(Mixer *mixer, SideStream *stream, int index, double seconds, Error *error) {
    if (!side_stream_is_open(stream))
        return true;
    side_frame_release(mixer->picture);
    mixer->picture = side_stream_frame(stream, index, seconds, error);
    return mixer->picture;
}

static bool update_matte(Mixer *mixer, const MixOptions *mix, const Frame *input, Error *error) {
    MatteRule rule = rule_of(mix);
    Size size = frame_size(input);
    uint64_t id = mixer->picture ? mixer->picture->id : 0;
    if (mixer->has_matte && mixer->picture_id == id && size_equal(mixer->size, size) && mixer->feather == rule.feather)
        return true;
    mixer->has_matte = rule.kind == MATTE_PICTURE || rule.kind == MATTE_ELLIPSE;
    mixer->picture_id = id;
    mixer->size = size;
    mixer->feather = rule.feather;
    return matte_make(&mixer->matte, &rule, mixer->picture ? &mixer->picture->frame : input, size, error);
}

bool mixer_apply(Mixer *mixer, const MixOptions *mix, double seconds, const Frame *input, Frame *effect, Error *error) {
    double amount = mix_amount(mix, seconds);
    if (amount == 0)
        return frame_copy(effect, input, error);
    if (mix->matte.name && !update_matte(mixer, mix, input, error))
        return false;
    return matte_mix(effect, input, mix->matte.name ? mixer->matte.data : NULL, amount, error);
}

void mixer_free(Mixer *mixer) {
    side_frame_release(mixer->picture);
    buffer_free(&mixer->matte);
}
