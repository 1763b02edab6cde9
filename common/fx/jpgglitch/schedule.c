#include "fx/jpgglitch/schedule.h"

#include "base/random.h"

#define GOLDEN_FRACTION 0.6180339887498949

// For scan, quant and Huffman.
static const double hits_at_full_amount[] = {24, 5, 5};
static const double decay_hits_a_frame[] = {0.3, 0.06, 0.04}; // as a share of a still's hits

// Below this amount, damage falls away faster than the amount does, as the first hits show the most.
static const double GENTLE_AMOUNT = 0.2;

// Huffman hits can spoil a whole picture alone, so beside scan hits they are held back to this share.
static const double HUFFMAN_BESIDE_SCAN = 0.14;

// In a decay, only the latest hits keep their junk, so that a late frame costs no more than an early one: this many,
// or twice a still's. Likewise only so many pairs of Huffman symbols are swapped, or a still's.
enum { LEAST_FRESH_HITS = 16, LEAST_DECAY_SWAPS = 2 };

// How many hits a still gets; the last may be part of one. A thumbnail gets fewer scan hits, since none can be thinner
// than a row of MCUs.
static double still_hits(const Schedule *schedule, const ParsedJpeg *parsed, Zone zone) {
    enum { ROOMY_MCU_ROWS = 48 };
    if (schedule->hits[zone] >= 0)
        return schedule->hits[zone];
    unsigned bits =
        zone == ZONE_QUANT ? 1u << ZONE_QUANT | 1u << ZONE_QUANT_LUMA | 1u << ZONE_QUANT_CHROMA : 1u << zone;
    if (!(schedule->zones & bits))
        return 0;
    double count = schedule->amount * sqrt(fmin(1, schedule->amount / GENTLE_AMOUNT)) * hits_at_full_amount[zone];
    if (zone == ZONE_HUFFMAN)
        return schedule->zones & 1u << ZONE_SCAN ? count * HUFFMAN_BESIDE_SCAN : count;
    return count * sqrt(fmin(1, (double)parsed->clean.mcus.height / ROOMY_MCU_ROWS));
}

static bool builds_up(const Schedule *schedule) {
    return schedule->mode == MODE_DECAY || schedule->mode == MODE_MATERIALIZE;
}

static double count_hits(const Schedule *schedule, const ParsedJpeg *parsed, Zone zone, FrameTiming timing) {
    double count = still_hits(schedule, parsed, zone);
    if (builds_up(schedule))
        count *= decay_hits_a_frame[zone] *
                 (schedule->mode == MODE_DECAY ? timing.index + 1 : timing.count - 1 - timing.index);
    return clamp(count, 0, zone == ZONE_SCAN ? MOST_SCAN_HITS : MOST_TABLE_HITS);
}

// The number of the burst that covers this frame, or -1. Each beat of the rate has one, somewhere inside it.
static int64_t find_burst(const Schedule *schedule, FrameTiming timing, uint64_t seed) {
    enum { LONGEST_BURST_FRAMES = 4 };
    double beats_a_frame = schedule->burst_rate * (timing.seconds > 0 ? timing.seconds : 0.1);
    int64_t last = (int64_t)((timing.index + 1) * beats_a_frame),
            first = (int64_t)(fmax(timing.index - LONGEST_BURST_FRAMES, 0) * beats_a_frame);
    for (int64_t beat = last; beats_a_frame > 0 && beat >= first; beat--) {
        Random random = random_stream(~seed, (uint64_t)beat);
        double age = timing.index - floor(((double)beat + random_unit(&random)) / beats_a_frame);
        if (age >= 0 && age < 2 + random_below(&random, LONGEST_BURST_FRAMES - 1))
            return beat;
    }
    return -1;
}

// While drifting, each hit lives for a few frames and is then replaced, out of step with the others.
static uint64_t generation_of(const Schedule *schedule, Zone zone, uint64_t hit_seed, FrameTiming timing) {
    Random random = random_stream(hit_seed, 1);
    int life = (4 + random_below(&random, 6)) * (zone == ZONE_SCAN ? 1 : 2);
    return schedule->mode == MODE_DRIFT ? (uint64_t)((timing.index + random_below(&random, life)) / life) : 0;
}

// Chroma first, then luma, by turns.
static int quant_plane(const Schedule *schedule, const ParsedJpeg *parsed, int hit) {
    unsigned only = schedule->zones & (1u << ZONE_QUANT | 1u << ZONE_QUANT_LUMA | 1u << ZONE_QUANT_CHROMA);
    bool luma = only == 1u << ZONE_QUANT_LUMA || (only != 1u << ZONE_QUANT_CHROMA && hit % 2 == 1);
    return luma || parsed->clean.plane_count == 1 ? 0 : 1 + hit / 2 % 2;
}

static HitPlan plan_hit(const Schedule *schedule, Zone zone, int hit, double count, FrameTiming timing, uint64_t seed) {
    uint64_t zone_seed = random_key(seed, zone), slot = random_key(zone_seed, (uint64_t)hit);
    uint64_t generation = generation_of(schedule, zone, slot, timing);
    // Steps of the golden ratio spread any number of hits evenly, whatever the seed.
    Random origin = random_stream(~zone_seed, generation);
    return (HitPlan){.seed = random_key(slot, generation),
                     .place = fmod(random_unit(&origin) + hit * GOLDEN_FRACTION, 1),
                     .strength = fmin(count - hit, 1)};
}

static void add_table_hits(Damage *damage, const ParsedJpeg *parsed, const Schedule *schedule, FrameTiming timing,
                           uint64_t seed) {
    static const double FIRST_MISREAD_SHARE = 0.05, MOST_MISREAD_SHARE = 0.2;
    double count = count_hits(schedule, parsed, ZONE_QUANT, timing);
    for (int hit = 0; hit < count; hit++) {
        HitPlan plan = plan_hit(schedule, ZONE_QUANT, hit, count, timing, seed);
        hits_add_quant(damage, parsed, quant_plane(schedule, parsed, hit), plan.seed, plan.strength);
    }
    count = count_hits(schedule, parsed, ZONE_HUFFMAN, timing);
    double swaps = fmin(count, fmax(still_hits(schedule, parsed, ZONE_HUFFMAN), LEAST_DECAY_SWAPS));
    for (int hit = 0; hit < swaps; hit++) {
        HitPlan plan = plan_hit(schedule, ZONE_HUFFMAN, hit, count, timing, seed);
        if (hits_add_huffman(damage, parsed, fmin(FIRST_MISREAD_SHARE * (1 + hit), MOST_MISREAD_SHARE), plan.seed))
            damage->huffman_strength = count;
    }
}

bool schedule_damage(Damage *damage, const ParsedJpeg *parsed, const Schedule *schedule, FrameTiming timing,
                     uint64_t seed, Error *error) {
    double count = count_hits(schedule, parsed, ZONE_SCAN, timing);
    if (!damage_begin(damage, parsed, &schedule->style, (int)ceil(count), error))
        return false;
    if (schedule->mode == MODE_CRACKLE) {
        int64_t burst = find_burst(schedule, timing, seed);
        if (burst < 0)
            return true;
        seed = random_key(seed, (uint64_t)burst);
    }
    double fresh = fmax(2 * still_hits(schedule, parsed, ZONE_SCAN), LEAST_FRESH_HITS);
    for (int hit = 0; hit < count; hit++) {
        HitPlan plan = plan_hit(schedule, ZONE_SCAN, hit, count, timing, seed);
        plan.is_healed = hit < count - fresh;
        if (!hits_add_scan(damage, parsed, &schedule->style, plan, error))
            return false;
    }
    add_table_hits(damage, parsed, schedule, timing, seed);
    return true;
}
