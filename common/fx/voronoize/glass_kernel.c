// Stained glass with the sun behind it: panes of uneven thickness, held by rounded lead that is lit from the front.
#include "fx/voronoize/cell_pixels.h"

// The sun, as shares of the picture, and the light's gain there and far from it.
#define SUN_X 0.42f
#define SUN_Y 0.3f
#define SUN_GAIN 1.15f
#define SKY_GAIN 0.9f
// Waves in a cell's spacing: the streaks that rolling leaves, along and across, and the dimples of hammering.
#define STREAKS_ALONG 0.7f
#define STREAKS_ACROSS 3.6f
#define DIMPLES 7.0f
// Dimples finer than this many pixels would be noise.
#define FINEST_DIMPLE 2.5f
// Glass of thickness 1 has its own colour.
#define MEAN_THICKNESS 0.85f
// In spacings.
#define FULL_PATTERN_RADIUS 0.8f
// How much each changes the thickness.
#define STREAK_DEPTH 0.75f
#define WEDGE_DEPTH 0.4f
#define RIM_DEPTH 0.55f
// The most of a small pane that its rim takes.
#define RIM_OF_RADIUS 0.25f
// The gain of the light for each unit that the glass is thinner, and for a dimple's slope.
#define THINNESS_GAIN 0.36f
#define DIMPLE_GAIN 0.1f
// A channel brighter than this spills into the others, so that thin glass burns toward white.
#define GLARE_FROM 0.7f
#define GLARE_GAIN 0.3f
// Levels over this roll off toward white.
#define SHOULDER 0.8f
// Solder widens the lead by this share where edges meet.
#define SOLDER_SWELL 0.75f
// Levels that the lead gains from the room's lamp, from its glint, and as a share of the glass beside it.
#define LEAD_DIFFUSE 46.0f
#define LEAD_GLINT 105.0f
#define LEAD_HALATION 0.4f

// The distances to a cell's two nearest edges, and the unit vector from the nearest into the cell.
typedef struct {
    f32x8 nearest, second, x, y;
} PaneEdges;

// A value from -1 to 1, and its slope toward the bottom right.
typedef struct {
    f32x8 value, slope;
} GlassWave;

SIMD_INLINE PaneEdges find_edges(f32x8 x, float y, const NearestSite *own, const Site *sites, int count) {
    PaneEdges edges = {f32x8_all(NO_EDGE * NO_EDGE), f32x8_all(NO_EDGE * NO_EDGE), f32x8_all(1)};
    for (const Site *site = sites; site < sites + count; site++) {
        f32x8 across = x - site->x, down = f32x8_all(y) - site->y, lead = across * across + down * down - own->squared;
        f32x8 in_x = across - own->x, in_y = down - own->y, apart = in_x * in_x + in_y * in_y;
        f32x8 squared = f32x8_select(apart > SAME_SITE, lead * lead / apart, f32x8_all(INFINITY));
        i32x8 nearer = squared < edges.nearest;
        edges =
            (PaneEdges){f32x8_min(squared, edges.nearest), f32x8_min(f32x8_max(squared, edges.nearest), edges.second),
                        f32x8_select(nearer, in_x, edges.x), f32x8_select(nearer, in_y, edges.y)};
    }
    f32x8 to_unit = 1 / f32x8_sqrt(edges.x * edges.x + edges.y * edges.y);
    return (PaneEdges){f32x8_sqrt(edges.nearest) * 0.5f, f32x8_sqrt(edges.second) * 0.5f, edges.x * to_unit,
                       edges.y * to_unit};
}

// From -1 to 1.
SIMD_INLINE f32x8 hash(u32x8 key) {
    key = (key ^ key >> 15) * 0x85ebca6bu;
    return f32x8_from((i32x8)((key ^ key >> 13) * 0xc2b2ae35u)) * 0x1p-31f;
}

// Value noise.
SIMD_INLINE GlassWave wave(f32x8 x, f32x8 y, u32x8 key) {
    const uint32_t column_step = 0x27d4eb2fu, row_step = 0x165667b1u;
    f32x8 left = f32x8_floor(x), top = f32x8_floor(y), u = x - left, v = y - top;
    key += (u32x8)i32x8_from(left) * column_step + (u32x8)i32x8_from(top) * row_step;
    f32x8 corner = hash(key), across = hash(key + column_step) - corner, down = hash(key + row_step) - corner;
    f32x8 twist = hash(key + column_step + row_step) - corner - across - down;
    f32x8 s = u * u * (3 - 2 * u), t = v * v * (3 - 2 * v);
    return (GlassWave){corner + across * s + down * t + twist * s * t,
                       3 * (u * (1 - u) * (across + twist * t) + v * (1 - v) * (down + twist * s))};
}

SIMD_INLINE f32x8 backlight(const Painting *job, f32x8 x, float y) {
    f32x8 across = x / (float)job->out.width - SUN_X;
    float down = y / (float)job->out.height - SUN_Y;
    return SKY_GAIN + (SUN_GAIN - SKY_GAIN) / (1 + 4 * (across * across + down * down));
}

// Beer and Lambert's law, to second order: thick glass is deeper in colour, and thin glass paler.
SIMD_INLINE f32x8 transmit(f32x8 level, f32x8 thickness, f32x8 light, f32x8 glare) {
    f32x8 clear = level * (1 / 255.0f), absorbed = 0.4f * (thickness - 1) * (1 - clear);
    f32x8 lit = clear * (1 - absorbed) * (1 - absorbed) * light + glare, over = f32x8_max(lit - SHOULDER, f32x8_all(0));
    return 255 * (lit - over + over * (1 - SHOULDER) / (over + (1 - SHOULDER)));
}

// Each pane is cut from its own place and at its own angle, and its pattern moves with its site.
SIMD_INLINE Pixels light_pane(const Painting *job, const NearestSite *own, const PaneEdges *edges, f32x8 light) {
    u32x8 key = (u32x8)own->index * 0x9e3779b9u + (uint32_t)job->mosaic.seed;
    f32x8 turns = hash(key), sine = f32x8_sin_turns(turns), cosine = f32x8_sin_turns(turns + 0.25f);
    f32x8 x = own->x * (1 / job->spacing), y = own->y * (1 / job->spacing);
    f32x8 along = x * cosine + y * sine, across = y * cosine - x * sine;
    float dimples = fminf(DIMPLES, job->spacing / FINEST_DIMPLE);
    GlassWave dimple = wave(along * dimples, across * dimples, key + 1);
    f32x8 bent = across + 0.5f * along * along * turns + 0.025f * dimple.value;
    GlassWave streak = wave(along * STREAKS_ALONG + 0.5f, bent * STREAKS_ACROSS + turns, key + 2);
    f32x8 radius = f32x8_gather(job->mosaic.radii, own->index) + 1;
    f32x8 to_rim = 1 / f32x8_min(RIM_OF_RADIUS * radius, f32x8_all(job->rim));
    f32x8 beside = f32x8_clamp(1 - (edges->nearest - job->half_border) * to_rim, 0, 1);
    f32x8 corner = f32x8_clamp(1 - (edges->second - job->half_border) * to_rim, 0, 1);
    f32x8 rim = 1 - (1 - beside * beside) * (1 - corner * corner);
    f32x8 thickness = MEAN_THICKNESS + STREAK_DEPTH * streak.value * (0.6f + 0.4f * hash(key + 3)) +
                      WEDGE_DEPTH * f32x8_clamp(2 * along, -1, 1) + RIM_DEPTH * rim;
    // Small panes draw the picture's detail, which a strong pattern would hide.
    thickness = MEAN_THICKNESS +
                (thickness - MEAN_THICKNESS) * f32x8_min(radius / (FULL_PATTERN_RADIUS * job->spacing), f32x8_all(1));
    light *= 1 + THINNESS_GAIN * (1 - thickness) + DIMPLE_GAIN * dimple.slope * (0.9f + 0.6f * hash(key + 4));
    Pixels glass = pixels_unpack(i32x8_gather(job->mosaic.colors, own->index * 4));
    f32x8 brightest = f32x8_max(f32x8_max(glass.r, glass.g), glass.b) * (1 / 255.0f) * light;
    f32x8 excess = f32x8_max(brightest - GLARE_FROM, f32x8_all(0)), glare = GLARE_GAIN * excess * excess;
    return (Pixels){transmit(glass.r, thickness, light, glare), transmit(glass.g, thickness, light, glare),
                    transmit(glass.b, thickness, light, glare), glass.a};
}

// The lead is half round, and the lamp is above and to the left. `outward` runs from 0 on its ridge to 1 at its foot.
SIMD_INLINE Pixels light_lead(Color metal, const PaneEdges *edges, f32x8 outward, f32x8 solder, Pixels glass) {
    f32x8 upright = f32x8_sqrt(1 - outward * outward), toward_lamp = outward * (-0.6f * edges->x - 0.8f * edges->y);
    f32x8 diffuse = f32x8_max(0.75f * toward_lamp + 0.66f * upright, f32x8_all(0));
    f32x8 glint = f32x8_max(0.42f * toward_lamp + 0.9f * upright, f32x8_all(0));
    for (int squaring = 0; squaring < 5; squaring++)
        glint *= glint;
    f32x8 grey = LEAD_DIFFUSE * diffuse * diffuse * (1 + 0.5f * solder) + LEAD_GLINT * glint;
    f32x8 halation = LEAD_HALATION * outward * outward * outward;
    return (Pixels){(float)metal.r + grey + halation * glass.r, (float)metal.g + grey + halation * glass.g,
                    (float)metal.b + 1.08f * grey + halation * glass.b, glass.a};
}

void KERNEL(paint_glass_tile)(const void *painting, const DiagramTile *tile) {
    const Painting *job = painting;
    f32x8 x = cell_columns(tile);
    float half_lead = fmaxf(job->half_border, 1e-3f);
    for (int y = tile->area.y; y < tile->area.y + tile->area.height; y++) {
        float middle = (float)y + 0.5f;
        NearestSite own = cell_find(x, middle, tile->candidates, tile->count);
        PaneEdges edges = find_edges(x, middle, &own, tile->candidates, tile->count);
        Pixels glass = light_pane(job, &own, &edges, backlight(job, x, middle));
        f32x8 solder = f32x8_clamp(1 - (edges.second - edges.nearest) / (2 * half_lead), 0, 1);
        f32x8 edge = edges.nearest / (1 + SOLDER_SWELL * solder * solder * 0.5f);
        Pixels lead =
            light_lead(job->mosaic.look.border_color, &edges, f32x8_clamp(edge / half_lead, 0, 1), solder, glass);
        Pixels p = pixels_mix(glass, lead, cell_border_cover(job, edge));
        cell_store(job, tile, y, job->out.channels == 4 ? pixels_premultiply(p) : p);
    }
}
