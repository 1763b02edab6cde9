#include "fx/jpgglitch/schedule.h"

#include "base/random.h"

#define GOLDEN_FRACTION 0.6180339887498949

// For scan, quant and Huffman.
static const double hits_at_full_amount[] = {24, 5, 2.8};
static const double decay_hits_a_frame[] = {0.3, 0.06, 0.04}; // as a share of a still's hits

// A thumbnail gets fewer hits, since none can be thinner than a row of MCUs.
static int count_hits(const Schedule *schedule, const ParsedJpeg *parsed, Zone zone, FrameTiming timing) {
    enum { ROOMY_MCU_ROWS = 48 };
    double room = sqrt(fmin(1, (double)parsed->clean.mcus.height / ROOMY_MCU_ROWS));
    unsigned bits =
        zone == ZONE_QUANT ? 1u << ZONE_QUANT | 1u << ZONE_QUANT_LUMA | 1u << ZONE_QUANT_CHROMA : 1u << zone;
    double count = schedule->hits[zone] >= 0 ? schedule->hits[zone]
                   : schedule->zones & bits  ? schedule->amount * room * hits_at_full_amount[zone]
                                             : 0;
    if (schedule->mode == MODE_DECAY)
        count *= decay_hits_a_frame[zone] * (timing.index + 1);
    if (schedule->mode == MODE_MATERIALIZE)
        count *= decay_hits_a_frame[zone] * (timing.count - 1 - timing.index);
    return (int)fmin(ceil(count), zone == ZONE_SCAN ? MOST_SCAN_HITS : MOST_TABLE_HITS);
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

bool schedule_damage(Damage *damage, const ParsedJpeg *parsed, const Schedule *schedule, FrameTiming timing,
                     uint64_t seed, Error *error) {
    damage_begin(damage, parsed, &schedule->style);
    if (schedule->mode == MODE_CRACKLE) {
        int64_t burst = find_burst(schedule, timing, seed);
        if (burst < 0)
            return true;
        seed = random_key(seed, (uint64_t)burst);
    }
    for (Zone zone = ZONE_SCAN; zone <= ZONE_HUFFMAN; zone++) {
        uint64_t zone_seed = random_key(seed, zone);
        for (int hit = 0; hit < count_hits(schedule, parsed, zone, timing); hit++) {
            uint64_t slot = random_key(zone_seed, (uint64_t)hit),
                     generation = generation_of(schedule, zone, slot, timing);
            // Steps of the golden ratio spread any number of hits evenly, whatever the seed.
            Random origin = random_stream(~zone_seed, generation);
            double place = fmod(random_unit(&origin) + hit * GOLDEN_FRACTION, 1);
            if (zone == ZONE_QUANT)
                hits_add_quant(damage, parsed, quant_plane(schedule, parsed, hit), random_key(slot, generation));
            else if (zone == ZONE_HUFFMAN)
                hits_add_huffman(damage, parsed, fmin(0.04 * (1 + 2 * hit), 0.3), random_key(slot, generation));
            else if (!hits_add_scan(damage, parsed, &schedule->style, random_key(slot, generation), place, error))
                return false;
        }
    }
    return true;
}
