#include "audio/parts/mixer.h"

static const double DUCK_DECIBELS = -12, DUCK_DOWN_SECONDS = 0.02, DUCK_HOLD_SECONDS = 0.25, DUCK_UP_SECONDS = 0.35;
static const double DUCKING_SHARE_OF_PEAK = 0.12, LEAST_DUCKING_PEAK = 0.01;

static void follow_voice(Mixer *mixer, const Block *block) {
    block_follow_peak(block, &mixer->peak);
    bool sounds = block_peak(block) > fmax(DUCKING_SHARE_OF_PEAK * mixer->peak, LEAST_DUCKING_PEAK);
    mixer->held_seconds = sounds ? DUCK_HOLD_SECONDS : mixer->held_seconds - block_seconds(block);
    bool is_down = mixer->held_seconds > 0;
    mixer->duck =
        lerp(mixer->duck, is_down ? 1 : 1e-9, block_share(block, is_down ? DUCK_DOWN_SECONDS : DUCK_UP_SECONDS));
}

static double bed_gain(const Mixer *mixer, const PartValues *values) {
    return pow(10, (values->of[PART_BED_LEVEL] + mixer->duck * DUCK_DECIBELS) / 20);
}

static bool add_bed(Mixer *mixer, Block *block, Error *error) {
    sound_restart(&mixer->bed, &(Sound){block->rate, block->channels});
    if (!mixer->rules.read_bed(mixer->rules.context, BLOCK_LENGTH, &mixer->bed, error))
        return false;
    double was = bed_gain(mixer, &block->was);
    if (mixer->rules.ducks)
        follow_voice(mixer, block);
    Glide gain = glide_between(was, bed_gain(mixer, &block->now));
    const float *bed = sound_samples(&mixer->bed);
    for (int i = 0; i < BLOCK_LENGTH; i++)
        for (int c = 0; c < block->channels; c++, bed++)
            block->samples[c][i] += isfinite(*bed) ? glide_at(gain, i) * *bed : 0;
    return true;
}

static double fade_gain(const MixRules *rules, double seconds) {
    double in = rules->fade_in > 0 ? smoothstep(seconds / rules->fade_in) : 1;
    return rules->fade_out > 0 ? in * smoothstep((rules->end - seconds) / rules->fade_out) : in;
}

bool mixer_run(Mixer *mixer, Block *block, Error *error) {
    const MixRules *rules = &mixer->rules;
    if (rules->read_bed && !add_bed(mixer, block, error))
        return false;
    double seconds = rules->start + (double)mixer->blocks++ * block_seconds(block);
    if (rules->fade_in > 0 || rules->fade_out > 0)
        block_amplify(block,
                      glide_between(fade_gain(rules, seconds), fade_gain(rules, seconds + block_seconds(block))));
    return true;
}
