#include "fx/aquasound/plot.h"

#include "base/maths.h"
#include "base/memory.h"

#include <stdio.h>

enum { LEFT = 64, COLUMNS = 800, WIDTH = 1080, MARGIN = 36, PANEL_HEIGHT = 160, LINE_HEIGHT = 13, TIME_STEPS = 5 };
enum { PANEL_STEP = PANEL_HEIGHT + 60, MOST_TRACES = PATCH_SECTIONS * VOICE_KEYS };

typedef enum { PANEL_FREQUENCY, PANEL_AMPLITUDE, PANEL_WIDTH, PANEL_OTHER, PANELS, PANEL_NONE } PanelKind;

typedef struct {
    const Contour *contour;
    double factor;
    int section;
    const char *key;
} Trace;

typedef struct {
    int count;
    Trace traces[MOST_TRACES];
    double low, high;
} Panel;

typedef struct {
    const Sound *sound;
    Buffer *svg;
    Error *error;
    bool ok;
    int top;
} Page;

#define PUT(page, ...) ((page)->ok = (page)->ok && buffer_printf((page)->svg, (page)->error, __VA_ARGS__))

static PanelKind panel_of(int section, int key, const Contour *contour) {
    bool is_voice = section == VOICE;
    if (key == (is_voice ? (int)VOICE_PITCH : (int)FORMANT_FREQ))
        return PANEL_FREQUENCY;
    if (key == (is_voice ? (int)VOICE_AMP : (int)FORMANT_AMP))
        return PANEL_AMPLITUDE;
    if (!is_voice && key == FORMANT_WIDTH)
        return PANEL_WIDTH;
    bool spans_repeats = is_voice && key >= VOICE_GAP && key <= VOICE_REPEAT_AMP;
    return contour->count > 1 && !spans_repeats ? PANEL_OTHER : PANEL_NONE;
}

static void gather(const Patch *patch, PanelKind kind, Panel *panel) {
    *panel = (Panel){.low = INFINITY};
    for (int section = 0; section < PATCH_SECTIONS; section++) {
        for (int key = 0; (section == VOICE || patch_sounds(patch, section)) && key < patch_key_count(section); key++) {
            Trace trace = {&patch->controls[section][key], 1, section, patch_key(section, key)->name};
            if (panel_of(section, key, trace.contour) != kind)
                continue;
            if (kind == PANEL_FREQUENCY && section != VOICE && patch_number(patch, section, FORMANT_HARMONIC) > 0)
                trace = (Trace){&patch->controls[VOICE][VOICE_PITCH], patch_number(patch, section, FORMANT_HARMONIC),
                                section, "harmonic"};
            panel->low = fmin(panel->low, contour_lowest(trace.contour) * trace.factor);
            panel->high = fmax(panel->high, contour_highest(trace.contour) * trace.factor);
            panel->traces[panel->count++] = trace;
        }
    }
}

static void draw_waveform(Page *page, const char *title, double seconds, const char *fill) {
    const float *samples = sound_samples(page->sound);
    double length = fmin(seconds * page->sound->rate, (double)sound_length(page->sound));
    PUT(page, "<text x='%d' y='%d' font-size='14' fill='#e6f1f7'>%s</text>\n", LEFT, page->top - 9, title);
    PUT(page, "<rect x='%d' y='%d' width='%d' height='%d' fill='#0f2233'/>\n<path fill='%s' d='", LEFT, page->top,
        COLUMNS, PANEL_HEIGHT, fill);
    // Out along the highest samples, and back along the lowest.
    for (int step = 0; step < 2 * COLUMNS; step++) {
        int column = step < COLUMNS ? step : 2 * COLUMNS - 1 - step;
        float side = step < COLUMNS ? 1 : -1, reach = 0.004f;
        for (size_t i = (size_t)(length * column / COLUMNS); (double)i < length * (column + 1) / COLUMNS; i++)
            reach = fmaxf(reach, side * samples[i]);
        PUT(page, "%c%d %.1f", step ? 'L' : 'M', LEFT + column, page->top + (1 - side * reach) * PANEL_HEIGHT / 2);
    }
    PUT(page, "Z'/>\n");
    for (int i = 0; i <= TIME_STEPS; i++)
        PUT(page, "<text x='%d' y='%d' text-anchor='middle'>%.4g s</text>\n", LEFT + COLUMNS * i / TIME_STEPS,
            page->top + PANEL_HEIGHT + 16, seconds * i / TIME_STEPS);
}

static double height_of(const Page *page, double share) {
    return page->top + PANEL_HEIGHT * (0.95 - 0.9 * share);
}

static void draw_trace(Page *page, const Trace *trace, int index, double low, double high, bool is_log,
                       bool own_scale) {
    static const char *const colours[] = {"#ffffff", "#ffc857", "#5fe3c0", "#ff7a90", "#8ab8ff",
                                          "#d59bff", "#b5e655", "#ff9f5a", "#6fe0ff"};
    const char *colour = colours[(own_scale ? index : trace->section) % COUNT_OF(colours)];
    PUT(page, "<polyline fill='none' stroke='%s' stroke-width='2' points='", colour);
    for (int column = 0; column <= COLUMNS; column += trace->contour->count > 1 ? 1 : COLUMNS) {
        double value = contour_at(trace->contour, (double)column / COLUMNS) * trace->factor;
        double share = is_log ? log(value / low) / log(high / low) : (value - low) / (high - low);
        PUT(page, "%d,%.1f ", LEFT + column, height_of(page, clamp(share, 0, 1)));
    }
    char section[32] = "";
    if (trace->section != VOICE)
        snprintf(section, sizeof section, "formant%d.", trace->section);
    PUT(page, "'/>\n<text x='%d' y='%d' fill='%s'>%s%s", LEFT + COLUMNS + 12, page->top + LINE_HEIGHT * (index + 1),
        colour, section, trace->key);
    if (own_scale)
        PUT(page, " %.3g to %.3g", low, high);
    PUT(page, "</text>\n");
}

static void draw_panel(Page *page, PanelKind kind, const Panel *panel, double seconds) {
    static const char *const titles[] = {"Pitch and formants of one call, Hz", "Amplitude", "Width, Hz",
                                         "Other envelopes, each on its own scale"};
    bool is_log = kind == PANEL_FREQUENCY || kind == PANEL_WIDTH, own_scale = kind == PANEL_OTHER;
    double low = is_log ? panel->low : 0, high = fmax(panel->high, is_log ? 2 * low : 1);
    draw_waveform(page, titles[kind], seconds, "#24455f");
    for (int i = 0; !own_scale && i <= 4; i++)
        PUT(page, "<text x='%d' y='%.1f' text-anchor='end'>%.*f</text>\n", LEFT - 8, height_of(page, i / 4.0) + 4,
            is_log ? low < 10 : 2, is_log ? low * pow(high / low, i / 4.0) : high * i / 4);
    for (int i = 0; i < panel->count; i++) {
        const Trace *trace = &panel->traces[i];
        draw_trace(page, trace, i, own_scale ? contour_lowest(trace->contour) : low,
                   own_scale ? contour_highest(trace->contour) : high, is_log, own_scale);
    }
}

bool plot_patch(const Patch *patch, const Sound *sound, Buffer *svg, Error *error) {
    Panel panels[PANELS];
    int height = MARGIN + PANEL_STEP;
    for (PanelKind kind = 0; kind < PANELS; kind++) {
        gather(patch, kind, &panels[kind]);
        height += panels[kind].count ? max_int(PANEL_STEP, LINE_HEIGHT * (panels[kind].count + 1)) : 0;
    }
    Page page = {sound, svg, error, true, MARGIN};
    PUT(&page,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' font-family='sans-serif' "
        "font-size='11' fill='#8fa9ba'>\n<rect width='%d' height='%d' fill='#08141f'/>\n",
        WIDTH, height, WIDTH, height, WIDTH, height);
    draw_waveform(&page, "The whole sound", (double)sound_length(sound) / sound->rate, "#4aa8d8");
    for (PanelKind kind = 0; kind < PANELS; kind++) {
        if (panels[kind].count == 0)
            continue;
        page.top += PANEL_STEP;
        draw_panel(&page, kind, &panels[kind], patch_number(patch, VOICE, VOICE_DURATION));
    }
    PUT(&page, "</svg>\n");
    return page.ok;
}
