#include "media/carrying.h"

#include "io/module.h"

static bool changes_sound(const Chain *chain) {
    for (int i = 0; i < chain->stage_count; i++)
        if (chain->stages[i]->setup.plan.changes_sound)
            return true;
    return false;
}

static bool leaves_picture(const StageOptions *options) {
    return !input_shape_is_used(&options->shape) && options->mix.blend_mode == OPTION_UNSET;
}

// Whether nothing that the user asked for touches the picture, or says how it is to be coded.
static bool may_copy_picture(const Chain *chain, const Destination *destination) {
    const MediaOptions *options = destination->rules->options;
    bool is_cut = options->start > 0 || !isnan(options->duration) || options->frames != OPTION_UNSET ||
                  options->range.to < INT_MAX || !isnan(options->fps);
    bool is_coded = options->codec != OPTION_UNSET || options->max_bytes ||
                    destination->rules->format_options & (USES_QUALITY | USES_LOSSLESS | USES_COMPRESSION);
    if (!chain_is_for_sound(chain) || is_cut || is_coded || options->compare)
        return false;
    for (int i = 0; i < chain->stage_count; i++)
        if (!leaves_picture(&chain->stages[i]->own.options))
            return false;
    return leaves_picture(&chain->values.options);
}

CarriedTracks carrying_choose(const char *path, const Format *format, const Chain *chain,
                              const Destination *destination) {
    const MediaOptions *options = destination->rules->options;
    bool is_one_output = destination->output.format->is_video && !destination->numbered && options->range.from == 0;
    if (!is_one_output || chain->changes_time)
        return (CarriedTracks){0};
    CarriedTracks carried = {path, format,
                             .has_sounds = !options->mute && !options->audio.name && !changes_sound(chain),
                             .is_lenient = options->lenient};
    const PictureCopier *copier =
        may_copy_picture(chain, destination) ? module_find(&module_av, "picture_copier", &(Error){0}) : NULL;
    carried.has_picture = copier && copier->fits(&carried, destination->output.format);
    return carried;
}
