#include "fx/lpcsay/encode/search.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/lpcsay/chip/stream.h"
#include "fx/lpcsay/chip/talkie.h"
#include "fx/lpcsay/encode/match_kernel.h"
#include "fx/lpcsay/encode/moves.h"

#include <string.h>

enum { MOMENTS = 2, MARGIN_FRAMES = 2, PIECE_ROOM = PIECE_FRAMES + 2 * MARGIN_FRAMES };
enum { HEIRS = 8 }; // how many frames after the last voiced one have a say in its K5 to K10, on Talkie
enum { PASSES = 3, PASSES_AFTER_REPEATS = 1 };

// How far the chip has glided a quarter and three quarters of the way through a span.
// The first is nearer 0.2 in truth; less keeps the search from overshooting, and words are recognised better.
static const float glide[MOMENTS] = {0.1f, 0.78f};

#define WEIGHT_CORNER_HZ 700.0f // errors count by the mel scale, which is even below here
#define LOW_CORNER_HZ 120.0f    // and fade out below here
#define DC_WEIGHT 2.0f          // against the first harmonic's
#define DC_ALLOWANCE 0.5f       // DC is free up to this share of the input's variance
#define FREE_REPEAT_COST 0.01f  // a repeat that costs less than this is taken whatever the bit rate
#define NOISE_BAND 1.5f         // noise is measured over this many harmonics, to steady it
#define CHIRP_FLOOR 0.01f       // a first guess ignores dips in the chirp below this share of its mean power
#define QUIET_EMPHASIS 0.2f     // errors count by the power of their moment, raised to minus this

typedef struct {
    const SearchInput *input;
    const LpcFrame *given;
    LpcFrame *result;
    int count;
    MoveList moves[2]; // unvoiced, voiced
    double bit_share;  // of the bits that it would take with no repeats, what each piece may keep
} Search;

// A piece is searched on its own, with a margin of frames that are then dropped.
typedef struct {
    const Search *search;
    const Chip *chip;
    int count;
    LpcFrame frames[PIECE_ROOM + 1];
    bool tied[PIECE_ROOM + 1], settled[PIECE_ROOM + 1]; // tied: it keeps the K indices of the frame before
    Target targets[PIECE_ROOM][MOMENTS];
} Piece;

typedef float Values[MATCH_VALUES][CANDIDATES];

static bool glides(const LpcFrame *from, const LpcFrame *to) {
    return frame_sounds(to) ? !from->pitch == !to->pitch : from->pitch != 0;
}

static void make_target(const Piece *piece, int n, int moment, const Spectrum *spectrum, float input_period,
                        Target *target) {
    const LpcFrame *frame = &piece->frames[n], *next = frame + 1;
    const int16_t *periods = piece->chip->period;
    double period = frame->pitch && frame_is_voiced(next) && !piece->chip->is_talkie
                        ? lerp(periods[frame->pitch], periods[next->pitch], glide[moment])
                        : periods[frame->pitch];
    target->source = envelope_excitation(piece->chip, (int)(period + 0.5));
    // A band as wide as the input's own harmonics are apart holds one of them, wherever it lies.
    float spacing = 1.0f / (float)target->source->period, mean = 0;
    float reach = (frame->pitch ? fmaxf(spacing, 1 / input_period) : spacing * NOISE_BAND) / 2;
    for (int h = 1; h < target->source->count; h++) {
        float centre = (float)h * spacing, hertz = centre * CHIP_RATE;
        float power = spectrum_band(spectrum, centre - reach, centre + reach);
        float noise = spectrum_band(&piece->search->input->noise, centre - reach, centre + reach);
        target->loudness[h] = fmaxf(power - noise, power * NOISE_KEPT);
        target->weight[h] = spacing * CHIP_RATE / (WEIGHT_CORNER_HZ + hertz) * hertz * hertz /
                            (hertz * hertz + LOW_CORNER_HZ * LOW_CORNER_HZ);
        mean += 2 * spacing * target->loudness[h];
    }
    target->loudness[0] = frame->pitch ? mean * DC_ALLOWANCE * (float)target->source->period : target->loudness[1];
    target->weight[0] = target->weight[1] * DC_WEIGHT;
    float scale = powf(USUAL_POWER / (mean + QUIET_POWER), QUIET_EMPHASIS);
    for (int h = 0; h < target->source->count; h++)
        target->weight[h] *= scale;
}

// A plain all-pole fit, of a target that is still in power, with the source's own spectrum divided out.
static void first_guess(const Chip *chip, const Target *target, LpcFrame *frame) {
    const Excitation *source = target->source;
    float gains[MAX_HARMONICS] = {0}, source_mean = 0, power = 0;
    for (int h = 1; h < source->count; h++) {
        source_mean += source->power[h] / (float)source->count;
        power += 2 * target->loudness[h] / (float)source->period;
    }
    for (int h = 1; h < source->count; h++)
        gains[h] = (target->loudness[h] + OUTPUT_NOISE) / (source->power[h] + source_mean * CHIRP_FLOOR);
    gains[0] = gains[1];
    envelope_fit(chip, gains, source->cosine, source->count, frame);
    envelope_set_power(chip, power, frame);
}

static void inherit(Piece *piece, int n) {
    if (piece->chip->is_talkie)
        talkie_inherit(n ? &piece->frames[n - 1] : NULL, &piece->frames[n]);
}

static void prepare_frame(Piece *piece, int n, int start) {
    const SearchInput *input = piece->search->input;
    Spectrum spectra[MOMENTS];
    input->spectra(input->source, start + n, spectra);
    for (int moment = 0; moment < MOMENTS; moment++) {
        Target *target = &piece->targets[n][moment];
        make_target(piece, n, moment, &spectra[moment], input->periods[(start + n) * MOMENTS + moment], target);
        if (moment == 0)
            first_guess(piece->chip, target, &piece->frames[n]);
        DISPATCH(match_compress)(target);
    }
}

// Frame n's values in each lane, with that lane's move if `moves` is given. Only the first frame of a tied run moves in
// energy.
static void fill_values(const Piece *piece, int n, const Move *moves, bool with_energy, Values values) {
    const LpcFrame *frame = &piece->frames[n];
    for (int lane = 0; lane < CANDIDATES; lane++)
        values[0][lane] =
            piece->chip
                ->energy[with_energy ? clamp_int(frame->energy + moves[lane].by[0], 1, ENERGY_LOUDEST) : frame->energy];
    for (int i = 0; i < ORDER; i++) {
        const int16_t *table = piece->chip->k[i];
        int index = frame->k[i], top = (1 << chip_k_bits[i]) - 1;
        for (int lane = 0; lane < CANDIDATES; lane++)
            values[1 + i][lane] = (float)table[index] / K_ONE;
        for (int lane = 0; moves && lane < CANDIDATES; lane++)
            if (moves[lane].by[1 + i])
                values[1 + i][lane] = (float)table[clamp_int(index + moves[lane].by[1 + i], 0, top)] / K_ONE;
    }
}

static void add_span_cost(const Piece *piece, int n, Values from, Values to, float *costs) {
    const LpcFrame *frame = &piece->frames[n], *next = frame + 1;
    if (!frame_sounds(frame))
        return;
    // A silent frame keeps the K indices. An unvoiced one clears K5 to K10 at once, while the voice still sounds.
    if (!frame_sounds(next))
        memcpy(to[1], from[1], ORDER * sizeof from[1]);
    int order = !frame->pitch || (frame_sounds(next) && !next->pitch) ? UNVOICED_ORDER : ORDER;
    for (int moment = 0; moment < MOMENTS; moment++)
        DISPATCH(match_cost)(&piece->targets[n][moment], from[0], to[0], glides(frame, next) ? glide[moment] : 0, order,
                             costs);
}

// On Talkie a frame sounds alone, but the unvoiced frames after a voiced one keep its K5 to K10.
static void add_talkie_costs(const Piece *piece, int first, int last, const Move *moves, float *costs) {
    int end = last;
    while (piece->frames[last].pitch && end < min_int(last + HEIRS, piece->count - 1) &&
           !frame_is_voiced(&piece->frames[end + 1]))
        end++;
    Values own, heir;
    for (int n = first; n <= end; n++) {
        if (!frame_sounds(&piece->frames[n]))
            continue;
        fill_values(piece, n, n <= last ? moves : NULL, n == first, n <= last ? own : heir);
        if (n > last)
            memcpy(own, heir, (1 + UNVOICED_ORDER) * sizeof own[0]);
        for (int moment = 0; moment < MOMENTS; moment++)
            DISPATCH(match_cost)(&piece->targets[n][moment], own[0], own[0], 0, ORDER, costs);
    }
}

// The cost of all spans that frames first..last touch, for each of eight moves. They move the energy of `first`, and
// the K indices of all.
static void try_moves(const Piece *piece, int first, int last, const Move *moves, float costs[CANDIDATES]) {
    Values values[2];
    memset(costs, 0, CANDIDATES * sizeof *costs);
    if (piece->chip->is_talkie) {
        add_talkie_costs(piece, first, last, moves, costs);
        return;
    }
    int start =
        first > 0 && frame_sounds(&piece->frames[first - 1]) && glides(&piece->frames[first - 1], &piece->frames[first])
            ? first - 1
            : first;
    for (int n = start; n <= last + 1; n++) {
        fill_values(piece, n, n >= first && n <= last ? moves : NULL, n == first, values[n % 2]);
        if (n > start)
            add_span_cost(piece, n - 1, values[(n - 1) % 2], values[n % 2], costs);
    }
}

static float cost_of(const Piece *piece, int first, int last) {
    static const Move stay[CANDIDATES];
    float costs[CANDIDATES];
    try_moves(piece, first, last, stay, costs);
    return costs[0];
}

static int end_of_run(const Piece *piece, int n) {
    while (piece->tied[n + 1])
        n++;
    return n;
}

static void apply_move(Piece *piece, int first, int last, const Move *move) {
    moves_apply_to_energy(move, &piece->frames[first]);
    for (int n = first; n <= last; n++)
        moves_apply_to_filter(move, &piece->frames[n]);
    for (int n = max_int(first - 1, 0); n <= last + 1; n++)
        piece->settled[n] = false;
}

static void improve_frame(Piece *piece, int n) {
    static const Move energy_moves[CANDIDATES] = {{{1}}, {{-1}}, {{2}}, {{-2}}};
    bool voiced = piece->frames[n].pitch, tied = piece->tied[n];
    const Move *moves = tied ? energy_moves : piece->search->moves[voiced].moves;
    int count = tied ? CANDIDATES : piece->search->moves[voiced].count, last = tied ? n : end_of_run(piece, n);
    float least = cost_of(piece, n, last), costs[CANDIDATES];
    piece->settled[n] = true;
    for (const Move *batch = moves; batch < moves + count; batch += CANDIDATES) {
        const Move *best = NULL;
        try_moves(piece, n, last, batch, costs);
        for (int lane = 0; lane < CANDIDATES; lane++)
            if (costs[lane] < least) {
                least = costs[lane];
                best = batch + lane;
            }
        if (best)
            apply_move(piece, n, last, best);
    }
}

static void improve(Piece *piece, int passes) {
    while (passes-- > 0)
        for (int n = 0; n < piece->count; n++) {
            inherit(piece, n);
            if (frame_sounds(&piece->frames[n]) && !piece->settled[n])
                improve_frame(piece, n);
        }
}

// Gives frame n's run and the run before it the mean of their K indices. Returns the rise in cost, and undoes it all
// unless `keep`.
static float tie(Piece *piece, int n, bool keep) {
    LpcFrame *frames = piece->frames, saved[PIECE_ROOM];
    if (piece->tied[n] || !frame_sounds(&frames[n]) || !frame_sounds(&frames[n - 1]) ||
        !glides(&frames[n - 1], &frames[n]))
        return INFINITY;
    int first = n - 1, last = end_of_run(piece, n);
    while (piece->tied[first])
        first--;
    int length = last - first + 1;
    float before = cost_of(piece, first, last);
    memcpy(saved, frames + first, (size_t)length * sizeof *saved);
    for (int i = 0; i < ORDER; i++) {
        int mean = (frames[first].k[i] * (n - first) + frames[n].k[i] * (last + 1 - n) + length / 2) / length;
        for (int m = first; m <= last; m++)
            frames[m].k[i] = (uint8_t)mean;
    }
    float rise = cost_of(piece, first, last) - before;
    if (keep) {
        piece->tied[n] = true;
        apply_move(piece, first, last, &(Move){0});
    } else {
        memcpy(frames + first, saved, (size_t)length * sizeof *saved);
    }
    return rise;
}

// Ties the frames from..to-1 that lose least by it, until they fit the bit rate.
static void choose_repeats(Piece *piece, int from, int to, double allowed_bits) {
    int repeat_bits = stream_frame_bits(piece->chip, &(LpcFrame){.energy = 1, .repeat = 1});
    float prices[PIECE_ROOM];
    for (int n = from; n < to; n++)
        allowed_bits -= stream_frame_bits(piece->chip, &piece->frames[n]);
    for (int stale_from = from, stale_to = to;;) {
        int best = from;
        prices[from] = INFINITY;
        for (int n = from + 1; n < to; n++) {
            if (n >= stale_from && n <= stale_to)
                prices[n] =
                    tie(piece, n, false) * (piece->frames[n].pitch ? 1.0f : 2.0f); // unvoiced ones save half as much
            best = prices[n] < prices[best] ? n : best;
        }
        if (best == from || (allowed_bits >= 0 && prices[best] > FREE_REPEAT_COST))
            return;
        tie(piece, best, true);
        allowed_bits += stream_frame_bits(piece->chip, &piece->frames[best]) - repeat_bits;
        for (stale_from = best; piece->tied[stale_from];)
            stale_from--;
        stale_to = end_of_run(piece, best) + 1;
    }
}

static double plain_bits(const Search *search, int from, int to) {
    double bits = 0;
    for (int n = from; n < to; n++)
        bits += stream_frame_bits(search->input->chip, &search->given[n]);
    return bits;
}

static bool search_piece(void *context, int index, Error *error) {
    const Search *search = context;
    Piece *piece = memory_zeroed(1, sizeof *piece, error);
    if (!piece)
        return false;
    int from = index * PIECE_FRAMES, to = min_int(from + PIECE_FRAMES, search->count),
        start = max_int(from - MARGIN_FRAMES, 0);
    piece->search = search;
    piece->chip = search->input->chip;
    piece->count = min_int(to + MARGIN_FRAMES, search->count) - start;
    memcpy(piece->frames, search->given + start, (size_t)piece->count * sizeof(LpcFrame));
    for (int n = 0; n < piece->count; n++) {
        inherit(piece, n);
        if (frame_sounds(&piece->frames[n]))
            prepare_frame(piece, n, start);
    }
    improve(piece, PASSES);
    choose_repeats(piece, from - start, to - start, plain_bits(search, from, to) * search->bit_share);
    improve(piece, PASSES_AFTER_REPEATS);
    memcpy(search->result + from, piece->frames + from - start, (size_t)(to - from) * sizeof(LpcFrame));
    free(piece);
    return true;
}

bool search_frames(const SearchInput *input, LpcFrame *frames, int count, Error *error) {
    LpcFrame *given = memory_array((size_t)count, sizeof *given, error);
    if (!given)
        return false;
    Search search = {input, memcpy(given, frames, (size_t)count * sizeof *given), frames, count};
    search.bit_share = input->bits_a_frame * count / plain_bits(&search, 0, count);
    search.moves[0] = moves_list(UNVOICED_ORDER);
    search.moves[1] = moves_list(ORDER);
    bool ok = pool_try(divide_up(count, PIECE_FRAMES), search_piece, &search, error);
    free(given);
    return ok;
}
