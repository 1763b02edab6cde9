#include "base/maths.h"
#include "base/memory.h"
#include "codec/jpeg.h"
#include "fx/jpgglitch/bake.h"
#include "fx/jpgglitch/schedule.h"
#include "image/resample.h"
#include "image/sheet.h"
#include "run/image_tool.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Schedule schedule;
    ChoiceSet zones;
    int mode, block_scale;
    TextList pokes;
    Size sheet;
    bool map, raw;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"amount", AT(schedule.amount), "0..1", "how much damage", .initial = "0.35", .max = 1, .letter = 'a'},
    {"zones", AT(zones), "LIST", "where it falls", .initial = "scan,quant,huffman",
     OPTION_CHOICES("scan", "quant", "huffman", "quant-luma", "quant-chroma")},
    {"scan-hits", AT(schedule.hits[ZONE_SCAN]), "N", "an exact count, in place of --amount", .max = MOST_SCAN_HITS},
    {"quant-hits", AT(schedule.hits[ZONE_QUANT]), "N", "the same for the quantization tables", .max = MOST_TABLE_HITS},
    {"huffman-hits", AT(schedule.hits[ZONE_HUFFMAN]), "N", "the same for the Huffman tables", .max = MOST_TABLE_HITS},
    {"rows", AT(schedule.style.rows), "FROM,TO", "keep scan damage between these shares of the height",
     .initial = "0,1", .max = 1},
    {"reach", AT(schedule.style.reach), "SHARE", "the most height that one scan hit spoils", .initial = "0.25",
     .max = 1},
    {"tear", AT(schedule.style.tear), "SHARE", "the most width that it slides", .initial = "0.1", .max = 1},
    {"tint", AT(schedule.style.tint), "0..1", "how far it moves the colours", .initial = "0.6", .max = 1},
    {"block-scale", AT(block_scale), "N", "make the blocks N times as large", .initial = "1", .min = 1, .max = 64},
    {"mode", AT(mode), "NAME", "how damage moves over the frames",
     OPTION_CHOICES("decay", "materialize", "crackle", "drift", "hold")},
    {"burst-rate", AT(schedule.burst_rate), "HZ", "bursts a second, for crackle", .initial = "2", .max = 100,
     .fixed = true},
    {"sheet", AT(sheet), "CxR", "show many seeds at once", .min = 1, .max = 64},
    {"map", AT(map), NULL, "list the JPEG's segments as TSV", .unsaved = true},
    {"poke", AT(pokes), "OFFSET=VALUE", "set a byte; may be repeated"},
    {"raw", AT(raw), NULL, "write the damaged bytes themselves, not a conforming JPEG"},
    {0},
};

static const Preset presets[] = {
    {"subtle", "zones=scan amount=0.25 reach=0.1 tear=0.04 tint=0.3"},
    {"bands", "zones=scan amount=0.45 reach=0.6 tear=0.03 tint=0.9"},
    {"shred", "zones=scan amount=1 reach=0.06 tear=0.3 tint=0.2"},
    {"acid", "zones=quant-chroma,scan quant-hits=16 amount=0.1 reach=0.6 tear=0.02 block-scale=2"},
    {"weave", "zones=quant-luma quant-hits=12 block-scale=3"},
    {"wreck", "amount=1 tear=0.2 tint=0.8"},
    {0},
};

static bool parse_count(const char **text, unsigned long long *number) {
    char *end;
    bool starts_well = isdigit((unsigned char)**text);
    *number = strtoull(*text, &end, strncasecmp(*text, "0x", 2) == 0 ? 16 : 10);
    *text = end;
    return starts_well;
}

static bool parse_pokes(TextList texts, Poke *pokes, Error *error) {
    for (int i = 0; i < texts.count; i++) {
        const char *at = texts.items[i];
        unsigned long long offset, value;
        if (!parse_count(&at, &offset) || *at++ != '=' || !parse_count(&at, &value) || *at || value > 255)
            return FAIL_USAGE(error,
                              "--poke takes OFFSET=VALUE, decimal or 0x hex, with a value up to 255, not '%.80s'",
                              texts.items[i]);
        pokes[i] = (Poke){offset, (uint8_t)value};
    }
    return true;
}

static bool start(const Arguments *arguments, const void *values, Plan *plan, Error *error) {
    const Params *params = values;
    if (params->schedule.style.rows[0] >= params->schedule.style.rows[1])
        return FAIL_USAGE(error, "--rows takes FROM,TO with FROM less than TO");
    if ((params->raw || params->map) && params->block_scale > 1)
        return FAIL_USAGE(error, "--%s works on the JPEG's own blocks, so it needs --block-scale 1",
                          params->raw ? "raw" : "map");
    plan->needs_still = arguments_given(arguments, "frames");
    plan->needs_length = params->mode == MODE_MATERIALIZE;
    plan->text_extension = params->map ? "tsv" : NULL;
    return arguments_exclusive(arguments, "raw", "sheet", error) &&
           arguments_exclusive(arguments, "poke", "sheet", error) &&
           (plan->shared = memory_array((size_t)params->pokes.count, sizeof(Poke), error)) &&
           parse_pokes(params->pokes, plan->shared, error);
}

// Pokes alone are for exploring, so they come with no other damage unless that is asked for.
static Schedule make_schedule(const Shot *shot) {
    const Params *params = shot->params;
    Schedule schedule = params->schedule;
    schedule.zones = params->zones.bits;
    schedule.mode = params->mode != OPTION_UNSET             ? (Mode)params->mode
                    : arguments_first_sweep(shot->arguments) ? MODE_HOLD
                    : shot->still                            ? MODE_DECAY
                                                             : MODE_DRIFT;
    if (params->pokes.count > 0 && !arguments_given(shot->arguments, "amount"))
        schedule.amount = 0;
    return schedule;
}

// Encodes a picture that cannot be bent as it is, shrunk by `scale`.
static bool encode_picture(const Shot *shot, const Frame *picture, int scale, Buffer *jpeg, Error *error) {
    if (scale == 1 && picture->channels == 3)
        return jpeg_encode(picture, shot->quality, false, jpeg, error);
    Frame small = {0};
    bool ok = resample(&small, picture, (Size){divide_up(picture->width, scale), divide_up(picture->height, scale)},
                       RESAMPLE_SHARP, error);
    if (ok)
        frame_flatten(&small, shot->background);
    ok = ok && jpeg_encode(&small, shot->quality, false, jpeg, error);
    frame_free(&small);
    return ok;
}

static bool bend(const Shot *shot, const Subject *subject, uint64_t seed, Buffer *out, Error *error) {
    Schedule schedule = make_schedule(shot);
    Damage damage;
    bool ok =
        schedule_damage(&damage, subject, &schedule, (Moment){shot->index, shot->count, shot->seconds}, seed, error) &&
        (((const Params *)shot->params)->raw ? damage_write_raw(&damage, subject, out, error)
                                             : bake(subject, &damage, out, error));
    damage_free(&damage);
    return ok;
}

// Bends pixels in place, by way of a JPEG that --block-scale has shrunk.
static bool bend_pixels(void *context, uint64_t seed, Frame *frame, Error *error) {
    const Shot *shot = context;
    const Params *params = shot->params;
    Buffer jpeg = {0}, bent = {0};
    Subject subject = {0};
    Frame small = {0};
    bool ok = encode_picture(shot, frame, params->block_scale, &jpeg, error) &&
              subject_open(&subject, &jpeg, shot->shared, params->pokes.count, false, error) &&
              bend(shot, &subject, seed, &bent, error) && jpeg_decode(bent.data, bent.size, false, &small, error) &&
              resample(frame, &small, (Size){frame->width, frame->height}, RESAMPLE_AREA, error);
    frame_free(&small);
    subject_close(&subject);
    buffer_free(&bent);
    buffer_free(&jpeg);
    return ok;
}

static bool render_pixels(Shot *shot, Error *error) {
    const Params *params = shot->params;
    if (shot->jpeg ? !jpeg_decode(shot->jpeg->data, shot->jpeg->size, shot->lenient, shot->out, error)
                   : !shot_take_input(shot, error))
        return false;
    if (!params->sheet.width)
        return bend_pixels(shot, shot->seed, shot->out, error);
    Frame picture = {0};
    frame_swap(&picture, shot->out);
    bool ok = sheet_of_seeds(shot->out, params->sheet, &picture, shot->seed, bend_pixels, shot, error);
    frame_free(&picture);
    return ok;
}

// Raw pokes go in last, so that they need not leave a file that can be read.
static bool render_file(Shot *shot, const Subject *subject, Error *error) {
    const Params *params = shot->params;
    if (!bend(shot, subject, shot->seed, shot->bytes, error) ||
        (params->raw && !subject_poke(shot->bytes, shot->shared, params->pokes.count, error)))
        return false;
    if (shot->wants_jpeg)
        return true;
    bool ok = jpeg_decode(shot->bytes->data, shot->bytes->size, true, shot->out, error);
    shot->bytes->size = 0;
    return ok;
}

// A still's subject is opened once, unless a sweep might change how it is encoded.
static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    Subject own = {0}, *kept = shot->state;
    if (!params->map && !params->raw && (params->sheet.width || params->block_scale > 1))
        return render_pixels(shot, error);
    if (kept->starts)
        return render_file(shot, kept, error);
    bool keeps = shot->first && shot->still && (shot->jpeg || !arguments_first_sweep(shot->arguments));
    Subject *subject = keeps ? kept : &own;
    Buffer encoded = {0};
    const Buffer *jpeg = shot->jpeg ? shot->jpeg : &encoded;
    bool ok = jpeg == shot->jpeg || encode_picture(shot, shot->in, 1, &encoded, error);
    ok = ok && (params->map ? segments_write_map(jpeg, shot->bytes, error)
                            : subject_open(subject, jpeg, shot->shared, params->raw ? 0 : params->pokes.count,
                                           shot->lenient, error) &&
                                  render_file(shot, subject, error));
    subject_close(&own);
    buffer_free(&encoded);
    return ok;
}

static void close_subject(void *state) {
    subject_close(state);
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"jpgglitch", "Corrupt a JPEG's bytes, and still get a file that opens everywhere.",
                    "jpgglitch photo.jpg > glitched.jpg", .options = options, .presets = presets},
        .params_size = sizeof(Params),
        .state_size = sizeof(Subject),
        .takes_jpeg = true,
        .start = start,
        .render = render,
        .close = close_subject,
    };
    return image_tool_main(&tool, argc, argv);
}
