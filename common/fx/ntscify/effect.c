#include "fx/ntscify/effect.h"

#include "base/maths.h"
#include "base/text.h"
#include "fx/ntscify/tape_sound.h"
#include "fx/ntscify/television.h"

// The true date is private, so it shows only for --date file.
#define USUAL_DATE "1994-07-23 16:05"
#define FILE_DATE "file"

typedef struct {
    Television tv;
    int window;
    ChoiceSet emphasis;
    const char *date;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"exposure", AT(tv.camcorder.exposure), "STOPS", "camera: brighten or darken", .initial = "0", .min = -4, .max = 4,
     .unit = UNIT_STOPS},
    {"exposure-drift", AT(tv.camcorder.exposure_drift), "0..1", "camera: exposure that hunts", .initial = "0", .max = 1,
     .unit = UNIT_SHARE},
    {"warmth", AT(tv.camcorder.warmth), "-1..1", "camera: white balance, from blue to orange", .initial = "0",
     .min = -1, .max = 1, .unit = UNIT_AMOUNT},
    {"white-drift", AT(tv.camcorder.white_drift), "0..1", "camera: white balance that wanders", .initial = "0",
     .max = 1, .unit = UNIT_SHARE},
    {"lift", AT(tv.camcorder.lift), "0..1", "camera: milky blacks", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"bloom", AT(tv.camcorder.bloom), "0..1", "camera: highlights that spread", .initial = "0", .max = 1,
     .unit = UNIT_SHARE},
    {"halo", AT(tv.camcorder.halo), "0..1", "camera: light and dark rims at edges", .initial = "0", .max = 1,
     .unit = UNIT_SHARE},
    {"shake", AT(tv.camcorder.shake), "0..1", "camera: an unsteady hand", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"osd", AT(tv.osd), "LIST", "the on-screen display",
     OPTION_CHOICES("none", "play", "rec", "counter", "date", "clock")},
    {"date", AT(date), "DATE", "for the display, such as '1994-12-25 08:30', or file for its own (default: in 1994)"},
    {"standard", AT(tv.standard), "NAME", "the signal", .initial = "ntsc", OPTION_CHOICES("ntsc", "pal", "nes")},
    {"decoder", AT(tv.decoder), "NAME", "how luma and chroma are parted", .initial = "notch",
     OPTION_CHOICES("notch", "comb", "comb3")},
    {"lines", AT(tv.lines), "N", "lines in the signal", .initial = "480", .min = 16, .max = 4320, .unit = UNIT_COUNT},
    {"source-lines", AT(tv.source_lines), NULL, "one line for each row of the input, unless --lines is given"},
    {"size", AT(tv.size), "WxH", "fit the output in this size, between bars", .min = 1, .max = FRAME_MAX_SIDE,
     .excludes = "scale", .unit = UNIT_PIXELS},
    {"scale", AT(tv.scale), "N", "enlarge the output (default: only if small)", .min = 1, .max = 32, .fixed = true,
     .unit = UNIT_FACTOR},
    {"luma-bandwidth", AT(tv.luma_bandwidth), "MHZ", "at -3 dB", .initial = "4.2", .min = 0.2, .max = 7,
     .unit = UNIT_MEGAHERTZ},
    {"chroma-bandwidth", AT(tv.chroma_bandwidth), "MHZ", "at -3 dB", .initial = "1.3", .min = 0.2, .max = 3,
     .unit = UNIT_MEGAHERTZ},
    {"artifacts", AT(tv.artifacts), "0..2", "rainbows: luma taken for chroma", .initial = "1", .max = 2,
     .unit = UNIT_FACTOR},
    {"fringing", AT(tv.fringing), "0..2", "dots and softness: chroma taken for luma", .initial = "1", .max = 2,
     .unit = UNIT_FACTOR},
    {"line-phase", AT(tv.line_phase), "DEGREES", "the subcarrier's turn each line (default: the standard's)",
     .max = 360, .unit = UNIT_DEGREES},
    {"hue", AT(tv.controls.hue), "DEGREES", "tint control", .initial = "0", .min = -360, .max = 360,
     .unit = UNIT_DEGREES},
    {"saturation", AT(tv.controls.saturation), "GAIN", "colour control", .initial = "1", .max = 4, .unit = UNIT_FACTOR},
    {"brightness", AT(tv.controls.brightness), "-1..1", "black level", .initial = "0", .min = -1, .max = 1,
     .unit = UNIT_AMOUNT},
    {"contrast", AT(tv.controls.contrast), "GAIN", "about middle grey", .initial = "1", .max = 4, .unit = UNIT_FACTOR},
    {"sharpness", AT(tv.sharpness), "-1..4", "edge peaking", .initial = "0", .min = -1, .max = 4, .unit = UNIT_AMOUNT},
    {"ringing", AT(tv.ringing), "0..1", "ripples after edges", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"smear", AT(tv.smear), "0..1", "luma trails to the right", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"chroma-delay", AT(tv.chroma_delay), "MICROSECONDS", "colour lags to the right", .initial = "0", .min = -1.5,
     .max = 1.5, .unit = UNIT_MICROSECONDS},
    {"ghost", AT(tv.ghost), "0..1", "an echo of the picture", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"ghost-delay", AT(tv.ghost_delay), "MICROSECONDS", "how late it comes", .initial = "1.4", .max = 26,
     .unit = UNIT_MICROSECONDS},
    {"noise", AT(tv.noise), "0..1", "scales the next nine", .initial = "0.5", .max = 1, .unit = UNIT_SHARE},
    {"snow", AT(tv.faults.snow), "0..1", "white specks", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"luma-noise", AT(tv.faults.luma), "0..1", "grain", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"chroma-noise", AT(tv.faults.chroma), "0..1", "coloured blotches", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"phase-noise", AT(tv.faults.phase), "0..1", "hue that wavers by line", .initial = "0", .max = 1,
     .unit = UNIT_SHARE},
    {"head-switch", AT(tv.faults.head_switch), "0..1", "the tear at the bottom", .initial = "0", .max = 1,
     .unit = UNIT_SHARE},
    {"tracking", AT(tv.faults.tracking), "0..1", "a band of noise", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"edge-wave", AT(tv.faults.edge_wave), "0..1", "wobbling verticals", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"dropouts", AT(tv.faults.dropouts), "0..1", "white streaks", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"chroma-loss", AT(tv.faults.chroma_loss), "0..1", "lines without colour", .initial = "0", .max = 1,
     .unit = UNIT_SHARE},
    {"bursts", AT(tv.faults.bursts), "0..1", "how far tracking, dropouts and chroma loss rest between bursts",
     .initial = "1", .max = 1, .unit = UNIT_SHARE},
    {"tape-speed", AT(tv.tape), "NAME", "record on VHS", .initial = "none", OPTION_CHOICES("none", "sp", "lp", "ep")},
    {"generations", AT(tv.generations), "N", "how often the tape is copied", .initial = "1", .min = 1, .max = 50,
     .unit = UNIT_COUNT},
    {"tape-sound", AT(tv.tape_sound), "0..1", "how much the tape wears the sound", .initial = "0", .max = 1,
     .unit = UNIT_SHARE},
    {"window", AT(window), "TICKS", "NES luma window", .initial = "12", OPTION_CHOICES("8", "12")},
    {"emphasis", AT(emphasis), "LIST", "NES colour emphasis", OPTION_CHOICES("red", "green", "blue")},
    {"dither", AT(tv.dither), "WHEN", "NES: mix two colours to keep hues; auto does so for photos", .initial = "auto",
     OPTION_CHOICES("auto", "always", "never")},
    {"merge-fields", AT(tv.merge_fields), NULL, "NES: show both phases at once, against flicker"},
    {"nes-rgb", AT(tv.nes_rgb), NULL, "NES timing with any colours", .excludes = "emphasis"},
    {"interlace", AT(tv.interlace), NULL, "renew alternate lines in each frame"},
    {"scroll", AT(tv.scroll), "X,Y", "move the picture this many pixels each frame", .initial = "0,0", .min = -1e4,
     .max = 1e4, .unit = UNIT_PIXELS_PER_FRAME},
    {"scanlines", AT(tv.screen.scanlines), "0..1", "dark gaps between lines", .initial = "0", .max = 1,
     .unit = UNIT_SHARE},
    {"beam", AT(tv.screen.beam), "0..1", "how far bright lines widen into the gaps", .initial = "0.5", .max = 1,
     .unit = UNIT_SHARE},
    {"mask", AT(tv.screen.mask), "NAME", "phosphor pattern", .initial = "none",
     OPTION_CHOICES("none", "grille", "slot")},
    {"glow", AT(tv.screen.glow), "0..1", "halo round bright areas", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {"curve", AT(tv.screen.curve), "0..1", "bulge of the glass", .initial = "0", .max = 1, .unit = UNIT_SHARE},
    {0},
};

static const Preset presets[] = {
    {"tv", "lines=200 luma-bandwidth=2.6 chroma-bandwidth=0.8 artifacts=1.6 fringing=1.3 saturation=1.12 sharpness=0.8 "
           "ringing=0.5 ghost=0.24 chroma-delay=0.7 luma-noise=0.2 chroma-noise=0.3 phase-noise=0.18 edge-wave=0.12 "
           "scanlines=0.7 glow=0.25"},
    {"composite",
     "artifacts=1.5 sharpness=0.5 ringing=0.3 chroma-delay=0.15 luma-noise=0.08 chroma-noise=0.12 phase-noise=0.1"},
    {"svideo", "artifacts=0 fringing=0 luma-noise=0.03 chroma-noise=0.03"},
    {"rf", "luma-bandwidth=3.2 chroma-bandwidth=1 sharpness=0.6 ringing=0.5 smear=0.15 ghost=0.3 chroma-delay=0.15 "
           "snow=0.2 luma-noise=0.45 chroma-noise=0.35 phase-noise=0.15 edge-wave=0.1"},
    {"vhs", "tape-speed=sp sharpness=0.3 ringing=0.2 smear=0.3 chroma-delay=0.1 luma-noise=0.17 chroma-noise=0.35 "
            "phase-noise=0.15 "
            "head-switch=0.5 edge-wave=0.25 dropouts=0.12 chroma-loss=0.03"},
    {"vhs-lp",
     "tape-speed=lp sharpness=0.4 ringing=0.2 smear=0.4 chroma-delay=0.1 snow=0.08 luma-noise=0.25 chroma-noise=0.5 "
     "phase-noise=0.25 head-switch=0.7 tracking=0.15 edge-wave=0.4 dropouts=0.25 chroma-loss=0.1"},
    {"vhs-ep", "tape-speed=ep sharpness=0.5 ringing=0.2 smear=0.5 chroma-delay=0.1 saturation=0.9 snow=0.15 "
               "luma-noise=0.35 chroma-noise=0.7 "
               "phase-noise=0.35 head-switch=0.9 tracking=0.5 edge-wave=0.6 dropouts=0.5 chroma-loss=0.25"},
    {"camcorder",
     "aspect=4:3,3:4 subject=auto exposure=0.1 exposure-drift=0.4 warmth=0.3 white-drift=0.4 lift=0.5 bloom=0.6 "
     "halo=0.55 "
     "shake=0.3 osd=play,counter,date,clock lines=320 luma-bandwidth=2.6 artifacts=0.6 saturation=0.88 contrast=0.93 "
     "brightness=-0.015 sharpness=0.3 ringing=0.3 smear=0.35 chroma-delay=0.3 luma-noise=0.17 chroma-noise=0.42 "
     "phase-noise=0.12 "
     "head-switch=0.6 tracking=0.04 edge-wave=0.2 dropouts=0.08 tape-speed=sp tape-sound=0.5"},
    {"crt", "source-lines=yes artifacts=0 fringing=0 luma-bandwidth=5.5 chroma-bandwidth=2.6 scanlines=0.85 beam=0.65 "
            "mask=grille glow=0.3 curve=0.2"},
    {"nes", "standard=nes"},
    {"pal", "standard=pal lines=576 luma-bandwidth=5 sharpness=0.5 ringing=0.2 luma-noise=0.07 chroma-noise=0.07 "
            "phase-noise=0.1"},
    {"mono", "saturation=0 contrast=1.1 luma-bandwidth=3 sharpness=0.7 ringing=0.4 smear=0.3 ghost=0.12 snow=0.08 "
             "luma-noise=0.25"},
    {0},
};

static bool check(const void *values, const OptionStates *states, Error *error) {
    static const size_t nes_only[] = {offsetof(Params, window), offsetof(Params, emphasis),
                                      offsetof(Params, tv.merge_fields), offsetof(Params, tv.nes_rgb),
                                      offsetof(Params, tv.dither)};
    const Television *tv = &((const Params *)values)->tv;
    for (size_t i = 0; i < sizeof nes_only / sizeof *nes_only; i++) {
        int row = option_row_at(states, nes_only[i]);
        if (tv->standard != STANDARD_NES && states->given[row])
            return FAIL_USAGE(error, "--%s needs --preset nes or --standard nes", options[row].name);
    }
    if (tv->standard != STANDARD_NTSC && tv->decoder != DECODER_NOTCH)
        return FAIL_USAGE(error, "a comb --decoder needs NTSC, whose lines are in opposite phase");
    if (tv->osd.bits >> OSD_PLAY & tv->osd.bits >> OSD_REC & 1)
        return FAIL_USAGE(error, "--osd takes play or rec, not both");
    const char *date = ((const Params *)values)->date;
    if (date && !text_same_name(date, FILE_DATE) && !date_parse(date, &(Date){0}))
        return FAIL_USAGE(error,
                          "--date takes a day of the calendar and perhaps a time, such as 1994-07-23 or "
                          "'1994-07-23 18:05', or the word file, not '%.80s'",
                          date);
    return true;
}

static bool open_effect(EffectSetup *setup, Error *error) {
    (void)error;
    const Params *params = setup->params;
    setup->plan.memory = params->tv.interlace ? REMEMBERS_OUTPUT : REMEMBERS_NOTHING;
    setup->plan.changes_sound = params->tv.tape_sound > 0 || OPTION_SWEPT(setup->host->options, Params, tv.tape_sound);
    return true;
}

static void free_last_lines(void *state) {
    frame_free(state);
}

static Television television_of(const FrameJob *job) {
    const Params *params = job->params;
    Television television = params->tv;
    television.window = params->window ? 12 : 8;
    television.emphasis = params->emphasis.bits;
    if (OPTION_TYPED(job->host->options, Params, tv.lines))
        television.source_lines = false;
    if (television.generations > 1 && television.tape == TAPE_NONE)
        television.tape = TAPE_SP;
    if (params->date && television.osd.bits == 0)
        television.osd.bits = 1u << OSD_DATE | 1u << OSD_CLOCK;
    return television;
}

static Date date_of(const FrameJob *job) {
    const char *text = ((const Params *)job->params)->date;
    bool wants_own = text && text_same_name(text, FILE_DATE);
    if (wants_own && job->info->provenance.date.is_known)
        return date_localize(job->info->provenance.date);
    Date date;
    date_parse(text && !wants_own ? text : USUAL_DATE, &date);
    return date;
}

static SignalContext context_of(const FrameJob *job) {
    SignalContext context = {.frame = job->index,
                             .seconds = fmax(job->input_start, 0),
                             .date = date_of(job),
                             .seed = job->seed,
                             .matches = (NesMatches *)job->shared,
                             .last_lines = job->state};
    return context;
}

static Size output_size(const FrameJob *job) {
    Television television = television_of(job);
    return television_size(job->in_size, &television);
}

static bool render(FrameJob *job, Error *error) {
    Television television = television_of(job);
    SignalContext context = context_of(job);
    return television_show(job->out, job->in, &television, &context, error);
}

static bool start_sound(const FrameJob *job, int rate, int channels, Error *error) {
    Television television = television_of(job);
    Bender **tape = job->state;
    *tape = tape_sound_start(&television, rate, channels, llround(fmax(job->input_start, 0) * rate), job->seed, error);
    return *tape;
}

static bool flow_sound(const FrameJob *job, const Sound *in, Sound *out, Error *error) {
    Television television = television_of(job);
    PartValues values = tape_sound_values(&television);
    return bender_flow(*(Bender **)job->state, &values, in, out, error);
}

static bool drain_sound(const FrameJob *job, Sound *out, Error *error) {
    return bender_drain(*(Bender **)job->state, out, error);
}

static void stop_sound(void *state) {
    bender_free(*(Bender **)state);
}

const Effect ntscify_effect = {
    .command = {"ntscify", "Send a picture through composite video, a NES or a VHS tape.",
                "ntscify --preset vhs photo.jpg > taped.png", .options = options,
                .main_options = "preset noise tracking smear saturation scanlines", .params_size = sizeof(Params),
                .presets = presets, .initial_preset = "tv", .check = check},
    .shared_size = sizeof(NesMatches),
    .open = open_effect,
    .state_size = sizeof(Frame),
    .free_state = free_last_lines,
    .output_size = output_size,
    .render = render,
    .sound = {sizeof(Bender *), start_sound, flow_sound, drain_sound, stop_sound},
};
