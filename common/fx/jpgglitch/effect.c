#include "fx/jpgglitch/effect.h"

#include "base/memory.h"
#include "fx/jpgglitch/bend.h"
#include "image/chart/sheet.h"

#include <ctype.h>
#include <string.h>

#define AT(field) OPTION_AT(GlitchParams, field)
static const Option options[] = {
    {"amount", AT(schedule.amount), "0..1", "how much damage", .initial = "0.35", .max = 1, .letter = 'a',
     .unit = UNIT_SHARE},
    {"zones", AT(zones), "LIST", "where it falls", .initial = "scan,quant,huffman",
     OPTION_CHOICES("scan", "quant", "huffman", "quant-luma", "quant-chroma")},
    {"scan-hits", AT(schedule.hits[ZONE_SCAN]), "N", "an exact count, in place of --amount", .max = MOST_SCAN_HITS,
     .unit = UNIT_COUNT},
    {"quant-hits", AT(schedule.hits[ZONE_QUANT]), "N", "the same for the quantization tables", .max = MOST_TABLE_HITS,
     .unit = UNIT_COUNT},
    {"huffman-hits", AT(schedule.hits[ZONE_HUFFMAN]), "N", "the same for the Huffman tables", .max = MOST_TABLE_HITS,
     .unit = UNIT_COUNT},
    {"rows", AT(schedule.style.rows), "FROM,TO", "keep scan damage between these shares of the height",
     .initial = "0,1", .max = 1, .unit = UNIT_SHARE},
    {"reach", AT(schedule.style.reach), "SHARE", "the most height that one scan hit spoils", .initial = "0.25",
     .max = 1, .unit = UNIT_SHARE},
    {"tear", AT(schedule.style.tear), "SHARE", "the most width that it slides", .initial = "0.1", .max = 1,
     .unit = UNIT_SHARE},
    {"tint", AT(schedule.style.tint), "0..1", "how far it moves the colours", .initial = "0.6", .max = 1,
     .unit = UNIT_SHARE},
    {"block-scale", AT(block_scale), "N", "make the blocks N times as large", .initial = "1", .min = 1, .max = 64,
     .unit = UNIT_FACTOR},
    {"mode", AT(mode), "NAME", "how damage moves over the frames",
     OPTION_CHOICES("decay", "materialize", "crackle", "drift", "hold")},
    {"burst-rate", AT(schedule.burst_rate), "HZ", "bursts a second, for crackle", .initial = "2", .max = 100,
     .fixed = true, .unit = UNIT_HERTZ},
    {"sheet", AT(sheet), "CxR", "show many seeds at once", .min = 1, .max = 64, .unit = UNIT_COUNT},
    {"map", AT(map), NULL, "list the JPEG's segments as TSV", .unsaved = true},
    {"poke", AT(pokes), "OFFSET=VALUE", "set a byte; may be repeated", .excludes = "sheet"},
    {"raw", AT(raw), NULL, "write the damaged bytes themselves, not a conforming JPEG", .excludes = "sheet"},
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

static const char *const advice[] = {"--raw writes it all the same", "--map lists the offsets that --poke can take"};

static bool check(const void *values, const OptionStates *states, Error *error) {
    (void)states;
    const GlitchParams *params = values;
    if (params->schedule.style.rows[0] >= params->schedule.style.rows[1])
        return FAIL_USAGE(error, "--rows takes FROM,TO with FROM less than TO");
    if ((params->raw || params->map) && params->block_scale > 1)
        return FAIL_USAGE(error, "--%s works on the JPEG's own blocks, so it needs --block-scale 1",
                          params->raw ? "raw" : "map");
    return true;
}

static bool parse_count(const char **text, unsigned long long *number) {
    char *end;
    bool starts_well = isdigit((unsigned char)**text);
    *number = strtoull(*text, &end, strncasecmp(*text, "0x", 2) == 0 ? 16 : 10);
    *text = end;
    return starts_well;
}

static bool parse_poke(const char *text, Poke *poke) {
    unsigned long long offset, value;
    if (!parse_count(&text, &offset) || *text != '=')
        return false;
    text++;
    if (!parse_count(&text, &value) || *text || value > UINT8_MAX)
        return false;
    *poke = (Poke){offset, (uint8_t)value};
    return true;
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const GlitchParams *params = setup->params;
    PokeList *pokes = setup->shared;
    setup->plan.needs_still = setup->has_length;
    setup->plan.length_use = params->mode == MODE_MATERIALIZE ? LENGTH_NEEDED : LENGTH_UNUSED;
    setup->plan.text_extension = params->map ? "tsv" : NULL;
    *pokes = (PokeList){memory_array((size_t)params->pokes.count, sizeof(Poke), error), params->pokes.count};
    if (!pokes->items)
        return false;
    for (int i = 0; i < pokes->count; i++)
        if (!parse_poke(params->pokes.items[i], &pokes->items[i]))
            return FAIL_USAGE(error,
                              "--poke takes OFFSET=VALUE, decimal or 0x hex, with a value up to 255, not '%.80s'",
                              params->pokes.items[i]);
    return true;
}

static void close_effect(void *shared) {
    free(((PokeList *)shared)->items);
}

static bool needs_parsed(const GlitchParams *params) {
    return !params->map && !bend_is_by_pixels(params);
}

// A picture that is no JPEG becomes one at the job's quality, on its background.
static StateKey parsed_key(const FrameJob *job) {
    Color ground = job->common.background;
    if (!needs_parsed(job->params))
        return (StateKey){0};
    if (bend_source_jpeg(job))
        return (StateKey){{true, (uint64_t)job->info->picture}};
    return (StateKey){
        {true, (uint64_t)job->info->picture, job->common.quality, color_to_rgb(ground), bend_keeps_alpha(job)}};
}

static bool open_parsed(const FrameJob *job, Error *error) {
    return !needs_parsed(job->params) || bend_open_parsed(job, job->state, error);
}

static void close_parsed(void *state) {
    parsed_jpeg_close(state);
}

static Size output_size(const FrameJob *job) {
    const GlitchParams *params = job->params;
    return params->sheet.width ? sheet_size(params->sheet, job->in_size) : job->in_size;
}

static bool render(FrameJob *job, Error *error) {
    const GlitchParams *params = job->params;
    if (params->map)
        return bend_write_map(job, error);
    return bend_is_by_pixels(params) ? bend_pixels(job, error) : bend_file(job, job->state, error);
}

const Effect jpgglitch_effect = {
    .command = {"jpgglitch", "Corrupt a JPEG's bytes, and still get a file that opens everywhere.",
                "jpgglitch photo.jpg > glitched.jpg", .options = options, .main_options = "preset amount tear tint",
                .params_size = sizeof(GlitchParams), .presets = presets, .advice = advice, .check = check},
    .takes_jpeg = true,
    .shared_size = sizeof(PokeList),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(ParsedJpeg),
    .state_key = parsed_key,
    .prepare = open_parsed,
    .free_state = close_parsed,
    .output_size = output_size,
    .render = render,
};
