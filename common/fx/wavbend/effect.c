#include "fx/wavbend/effect.h"

#include "audio/parts/bender.h"

enum { USUAL_BED_DECIBELS = -6, LONGEST_FADE_SECONDS = 3600 };

typedef struct {
    double amount;
    PartValues parts;
    int slope; // 0 for two poles, and so on
    TextList with;
    bool duck;
    double fade[2];
} Params;

#define AT(field) OPTION_AT(Params, field)
#define PART(name) OPTION_AT(Params, parts.of[PART_##name])
#define AMOUNT(option, name, help)                                                                                     \
    { option, PART(name), "0..1", help, .initial = "0", .max = 1, .unit = UNIT_AMOUNT }
// clang-format off
static const Option options[] = {
    {"amount", AT(amount), "0..1", "scales every part; 0 is the input", .initial = "1", .max = 1, .unit = UNIT_AMOUNT},
    {"pitch", PART(PITCH), "SEMITONES", "raise or lower it, at the same speed", .initial = "0", .min = -MOST_SEMITONES,
     .max = MOST_SEMITONES, .unit = UNIT_SEMITONES},
    AMOUNT("ring", RING, "ring modulation"),
    {"ring-rate", PART(RING_HZ), "HZ", "the tone that it is multiplied by", .initial = "30", .min = 0.1, .max = 5000,
     .unit = UNIT_HERTZ},
    AMOUNT("vocoder", CHIP, "how much of it the speech chip says"),
    AMOUNT("stutter", STUTTER, "how often it sticks, as a scratched CD does"),
    AMOUNT("wow", WOW, "slow swings of pitch"),
    {"wow-rate", PART(WOW_HZ), "HZ", "how fast they come", .initial = "1", .min = SLOWEST_WOW_HZ, .max = 20,
     .unit = UNIT_HERTZ},
    AMOUNT("flutter", FLUTTER, "fast swings of pitch"),
    {"stereo", PART(STEREO), "WIDTH", "how much of its width stereo keeps", .initial = "1", .max = 1, .unit = UNIT_SHARE},
    {"highpass", PART(HIGH_PASS), "HZ", "cut the bass below this", .initial = "10", .min = OPEN_HIGH_PASS_HZ,
     .max = 10000, .unit = UNIT_HERTZ},
    AMOUNT("horn", HORN, "the resonances of a tin horn"),
    AMOUNT("drive", DRIVE, "overload"),
    {"lowpass", PART(LOW_PASS), "HZ", "cut the treble above this", .initial = "20000", .min = 50,
     .max = OPEN_LOW_PASS_HZ, .unit = UNIT_HERTZ},
    {"slope", AT(slope), "DB", "of both cuts, in an octave", .initial = "24", OPTION_CHOICES("12", "24", "36", "48")},
    AMOUNT("starve", STARVE, "the swirl of a codec with too few bits"),
    AMOUNT("damage", DAMAGE, "how often its packets go wrong"),
    {"sample-rate", PART(SAMPLE_RATE), "HZ", "hold samples at this rate", .initial = "48000", .min = 200,
     .max = OPEN_SAMPLE_RATE, .unit = UNIT_HERTZ},
    AMOUNT("mu-law", MU_LAW, "code them as a telephone exchange does"),
    AMOUNT("delta", DELTA, "code them with one bit each, as the NES does"),
    AMOUNT("echo", ECHO, "the level of the first echo"),
    {"echo-time", PART(ECHO_SECONDS), "TIME", "between echoes", .initial = "0.3", .min = 0.001,
     .max = LONGEST_ECHO_SECONDS, .unit = UNIT_SECONDS},
    {"echo-feedback", PART(ECHO_FEEDBACK), "SHARE", "each echo against the last", .initial = "0.4", .max = 0.95,
     .unit = UNIT_SHARE},
    AMOUNT("reverb", REVERB, "reverberation"),
    {"reverb-time", PART(REVERB_SECONDS), "TIME", "that it takes to die away", .initial = "1.5", .min = 0.1, .max = 30,
     .unit = UNIT_SECONDS},
    AMOUNT("fading", FADING, "a far station's swell and sweeping notches"),
    {"makeup", PART(MAKEUP), "SHARE", "how far the input's loudness is restored", .initial = "1", .max = 1,
     .unit = UNIT_SHARE},
    AMOUNT("dropouts", DROPOUTS, "brief losses of level and treble"),
    AMOUNT("hiss", HISS, "steady noise"),
    AMOUNT("hum", HUM, "the buzz of the mains"),
    {"hum-rate", PART(HUM_HZ), "HZ", "its pitch", .initial = "60", .min = 20, .max = 400, .unit = UNIT_HERTZ},
    AMOUNT("crackle", CRACKLE, "a record's dust and rumble"),
    AMOUNT("static", STATIC, "crashes of far lightning"),
    AMOUNT("whistle", WHISTLE, "a neighbouring station's drifting tone"),
    AMOUNT("bubbles", BUBBLES, "rising bubbles"),
    AMOUNT("squelch", SQUELCH, "a burst of noise after each phrase, and then silence"),
    {"bits", PART(BITS), "N", "of each sample", .initial = "16", .min = 2, .max = OPEN_BITS, .unit = UNIT_COUNT},
    {"with", AT(with), "FILE", "mix this sound in, looped if it is short; repeatable", .asset = ASSET_CLIP},
    {"with-level", PART(BED_LEVEL), "DB", "its gain", .initial = "-6", .min = -90, .max = 24, .unit = UNIT_DECIBELS},
    {"duck", AT(duck), NULL, "turn it down while the input sounds"},
    {"fade", AT(fade), "IN,OUT", "seconds to fade in and out", .initial = "0,0", .max = LONGEST_FADE_SECONDS,
     .fixed = true, .unit = UNIT_SECONDS},
    {0},
};

static const Preset presets[] = {
    {"cassette", "wow=0.3 wow-rate=0.9 flutter=0.3 stereo=0.75 highpass=55 drive=0.3 lowpass=7500 slope=12 "
                 "dropouts=0.12 hiss=0.26"},
    {"radio", "stereo=0 highpass=200 horn=0.15 drive=0.3 lowpass=4500 slope=36 fading=0.5 hiss=0.3 hum=0.2 static=0.5 "
              "whistle=0.42"},
    {"telephone", "stereo=0 highpass=300 drive=0.25 lowpass=3400 slope=48 sample-rate=8000 mu-law=1 hiss=0.14"},
    {"vhs", "wow=0.19 wow-rate=1.1 flutter=0.2 stereo=0 highpass=130 drive=0.3 lowpass=6000 dropouts=0.15 hiss=0.37 "
            "hum=0.22 hum-rate=59.94"},
    {"vinyl", "wow=0.14 wow-rate=0.555 stereo=0.85 highpass=25 drive=0.15 lowpass=12000 slope=12 hiss=0.16 hum=0.12 "
              "crackle=0.5"},
    {"gramophone", "wow=0.55 wow-rate=1.3 flutter=0.25 stereo=0 highpass=260 horn=0.8 drive=0.45 lowpass=3600 hiss=0.4 "
                   "crackle=0.9"},
    {"8bit", "stereo=0 drive=0.15 lowpass=5500 sample-rate=11025 bits=8"},
    {"nes", "stereo=0 highpass=90 lowpass=6000 slope=12 sample-rate=21307 delta=1"},
    {"walkie-talkie", "stereo=0 highpass=450 horn=0.4 drive=0.75 lowpass=2800 slope=48 dropouts=0.15 hiss=0.55 "
                      "static=0.2 squelch=1"},
    {"megaphone", "stereo=0 highpass=550 horn=1 drive=0.7 lowpass=4200 echo=0.25 echo-time=0.14 echo-feedback=0.25 "
                  "reverb=0.1 reverb-time=0.9"},
    {"underwater", "wow=0.9 wow-rate=3.2 stereo=0.5 lowpass=800 reverb=0.4 reverb-time=2.2 bubbles=0.4"},
    {"cave", "highpass=70 lowpass=6500 slope=12 echo=0.35 echo-time=0.37 echo-feedback=0.45 reverb=0.55 reverb-time=4"},
    {"chip", "vocoder=1"},
    {"robot", "ring=1 ring-rate=45 stereo=0 highpass=120 drive=0.35 sample-rate=12000 echo=0.65 echo-time=0.009 "
              "echo-feedback=0.8"},
    {"skip", "stutter=0.3"},
    {"codec", "stereo=0.4 starve=0.8 damage=0.35"},
    {0},
};
// clang-format on

static bool check(const void *values, const OptionStates *states, Error *error) {
    static const struct {
        Part setting, part;
    } pairs[] = {{PART_RING_HZ, PART_RING},          {PART_WOW_HZ, PART_WOW},
                 {PART_ECHO_SECONDS, PART_ECHO},     {PART_ECHO_FEEDBACK, PART_ECHO},
                 {PART_REVERB_SECONDS, PART_REVERB}, {PART_HUM_HZ, PART_HUM}};
    const Params *params = values;
    PartValues neutral = parts_neutral();
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        int setting = option_row_at(states, offsetof(Params, parts) + pairs[i].setting * sizeof(double));
        int part = option_row_at(states, offsetof(Params, parts) + pairs[i].part * sizeof(double));
        bool is_changed = params->parts.of[pairs[i].setting] != neutral.of[pairs[i].setting];
        if (states->typed[setting] && is_changed && !states->given[part])
            return FAIL_USAGE(error, "--%s needs --%s", options[setting].name, options[part].name);
    }
    if (params->with.count == 0 && params->duck)
        return FAIL_USAGE(error, "--duck needs --with FILE");
    if (params->with.count == 0 && params->parts.of[PART_BED_LEVEL] != USUAL_BED_DECIBELS)
        return FAIL_USAGE(error, "--with-level needs --with FILE");
    return true;
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const Params *params = setup->params;
    setup->plan.changes_sound = true;
    setup->plan.sound_files = params->with;
    setup->plan.length_use = params->fade[1] > 0 ? LENGTH_NEEDED : LENGTH_UNUSED;
    for (int i = 0; i < params->with.count; i++) {
        Asset asset;
        bool ok = setup->host->read(setup->host, (AssetRequest){ASSET_CLIP, params->with.items[i]}, &asset, error);
        asset_free(&asset);
        if (!ok)
            return false;
    }
    return true;
}

static PartValues values_of(const Params *params) {
    PartValues values = parts_scaled(&params->parts, params->amount);
    values.of[PART_POLES] = 2 * (params->slope + 1);
    return values;
}

static PartSet parts_of(const Params *params, const OptionStates *states) {
    if (params->amount == 0 && !OPTION_SWEPT(states, Params, amount))
        return (PartSet){0};
    PartSet parts = parts_in_use(&params->parts);
    for (size_t part = 0; part < PART_COUNT; part++)
        if (part != PART_POLES)
            parts.has[part] |= states->swept[option_row_at(states, offsetof(Params, parts) + part * sizeof(double))];
    return parts;
}

static bool start(const FrameJob *job, int rate, int channels, Error *error) {
    const Params *params = job->params;
    const SoundPlace *place = job->sound;
    BenderSetup setup = {
        rate,
        channels,
        llround(fmax(job->input_start, 0) * rate),
        job->seed,
        values_of(params),
        parts_of(params, job->host->options),
        {place->read_files, place->context, params->duck, params->fade[0], params->fade[1], place->start, place->end}};
    Bender **bender = job->state;
    *bender = bender_new(&setup, error);
    return *bender;
}

static bool flow(const FrameJob *job, const Sound *in, Sound *out, Error *error) {
    PartValues values = values_of(job->params);
    return bender_flow(*(Bender **)job->state, &values, in, out, error);
}

static bool drain(const FrameJob *job, Sound *out, Error *error) {
    return bender_drain(*(Bender **)job->state, out, error);
}

static void stop(void *state) {
    bender_free(*(Bender **)state);
}

const Effect wavbend_effect = {
    .command = {"wavbend", "Make a sound, or a video's, lo-fi: radio, telephone, tape, 8-bit, under water.",
                "lpcsay 'Calling all cars' | wavbend --preset radio > radio.wav", .options = options,
                .main_options = "preset amount pitch echo reverb", .params_size = sizeof(Params), .presets = presets,
                .bare_preset = "cassette", .check = check},
    .open = open_effect,
    .sound = {sizeof(Bender *), start, flow, drain, stop},
};
