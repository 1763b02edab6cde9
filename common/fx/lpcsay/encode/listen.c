#include "fx/lpcsay/encode/listen.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/lpcsay/chip/playback.h"
#include "fx/lpcsay/chip/talkie.h"
#include "fx/lpcsay/encode/listen_kernel.h"
#include "fx/lpcsay/encode/moves.h"

#include <string.h>

enum {
    CONTEXT_FRAMES = 8, // to each side: a band's swing is measured over about 400 ms, as STOI does
    PIECE_ROOM = PIECE_FRAMES + 2 * CONTEXT_FRAMES,
    CHIP_FIRST_CENTRE = 25,    // samples: a span starts 175 into its frame, and its first moment 50 later
    TALKIE_FIRST_CENTRE = -50, // a span is its frame
    PASSES = 2,
    OUTPUT_STEP = 16, // of the 8-bit output, on the lattice's scale
};

#define BIN_HZ ((double)CHIP_RATE / SPECTRUM_SIZE)
#define MEL_CORNER_HZ 700.0
#define LOWEST_MEL_HZ 90.0
#define LEAST_REACH_HZ 70.0
#define LOWEST_THIRD_OCTAVE_HZ 150.0
#define DC_BINS 2
#define DC_SHARE 1.0f       // DC is free up to this share of the input's variance
#define QUIET_EMPHASIS 0.1f // errors count by the power of their moment, raised to minus this
#define SWING_WEIGHT 2.0f   // of a band's error against its swing, where loudness has 1
#define LEAST_SWING 30.0f   // power
// Text has a smooth envelope and no pulses to match, so small gains are only jitter. A move must cut the cost to this.
#define TEXT_MOVE_SHARE 0.85f
#define STEADY_SHARE 0.05f // a band that hardly moves is taken to swing by this share of its power

typedef struct {
    const SearchInput *input;
    const LpcFrame *given;
    LpcFrame *result;
    int count;
    const ChipState *starts; // of each piece
    Band mel_bands[MEL_BANDS], third_octaves[THIRD_OCTAVES];
    MoveList moves[2]; // unvoiced, voiced
} Listener;

// Frames and targets both start CONTEXT_FRAMES before the piece. Beyond the speech they are silent and have no weight.
typedef struct {
    const Listener *listener;
    int end; // past the last frame that may change
    LpcFrame frames[PIECE_ROOM];
    BandTarget targets[2 * PIECE_ROOM];
    Trial trial;
} Piece;

static void normalise_band(Band *band) {
    float sum = 0;
    for (int i = 0; i < band->count; i++)
        sum += band->weight[i];
    for (int i = 0; i < band->count; i++)
        band->weight[i] /= sum;
}

static double mel_centre_bin(int band) {
    double span = (CHIP_RATE / 2.0 + MEL_CORNER_HZ) / (LOWEST_MEL_HZ + MEL_CORNER_HZ);
    return ((LOWEST_MEL_HZ + MEL_CORNER_HZ) * pow(span, band / (MEL_BANDS - 0.5)) - MEL_CORNER_HZ) / BIN_HZ;
}

// Mel bands are triangles. One narrower than the harmonics are apart would hear the pitch, and not the envelope.
static void make_bands(Listener *listener) {
    listener->mel_bands[0] = (Band){0, DC_BINS, {1, 1}};
    for (int b = 1; b < MEL_BANDS; b++) {
        Band *band = &listener->mel_bands[b];
        double centre = mel_centre_bin(b);
        double reach = fmax(mel_centre_bin(b + 1) - centre, LEAST_REACH_HZ / BIN_HZ);
        band->first = max_int((int)ceil(centre - reach), DC_BINS);
        band->count = min_int((int)(centre + reach) + 1, SPECTRUM_BINS) - band->first;
        for (int i = 0; i < band->count; i++)
            band->weight[i] = (float)(1 - fabs(band->first + i - centre) / reach);
    }
    for (int b = 0; b < THIRD_OCTAVES; b++) {
        Band *band = &listener->third_octaves[b];
        double low = LOWEST_THIRD_OCTAVE_HZ * exp2((b - 0.5) / 3) / BIN_HZ + 0.2;
        double high = fmin(LOWEST_THIRD_OCTAVE_HZ * exp2((b + 0.5) / 3) / BIN_HZ + 0.2, SPECTRUM_BINS);
        band->first = (int)low;
        band->count = (int)ceil(high) - band->first;
        for (int i = 0; i < band->count; i++)
            band->weight[i] = (float)(fmin(band->first + i + 1, high) - fmax(band->first + i, low));
        normalise_band(band);
    }
    for (int b = 0; b < MEL_BANDS; b++)
        normalise_band(&listener->mel_bands[b]);
}

static float band_power(const Band *band, const Spectrum *spectrum) {
    float sum = 0;
    for (int i = 0; i < band->count; i++)
        sum += spectrum->power[band->first + i] * band->weight[i];
    return sum;
}

static float clean_power(const Listener *listener, const Band *band, const Spectrum *spectrum) {
    float power = band_power(band, spectrum);
    return fmaxf(power - band_power(band, &listener->input->noise), power * NOISE_KEPT) + OUTPUT_NOISE;
}

static void make_target(const Listener *listener, const Spectrum *spectrum, BandTarget *target) {
    float variance = spectrum_band(spectrum, 0, 0.5f);
    for (int b = 0; b < MEL_BANDS; b++) {
        float power = b ? clean_power(listener, &listener->mel_bands[b], spectrum)
                        : variance * DC_SHARE * SPECTRUM_BINS + OUTPUT_NOISE;
        target->loudness[b] = sqrtf(sqrtf(sqrtf(power)));
    }
    target->loudness_weight = powf(USUAL_POWER / (variance + QUIET_POWER), QUIET_EMPHASIS);
    for (int b = 0; b < THIRD_OCTAVES; b++)
        target->amplitude[b] = sqrtf(clean_power(listener, &listener->third_octaves[b], spectrum));
}

// Words are told apart by how each band rises and falls, so an error counts against the band's own swing.
static void weigh_amplitudes(Piece *piece, int moment) {
    int from = max_int(moment - 2 * CONTEXT_FRAMES, 0);
    int to = min_int(moment + 2 * CONTEXT_FRAMES, 2 * PIECE_ROOM);
    for (int b = 0; b < THIRD_OCTAVES; b++) {
        float mean = 0;
        float power = 0;
        for (int m = from; m < to; m++) {
            float amplitude = piece->targets[m].amplitude[b];
            mean += amplitude / (float)(to - from);
            power += amplitude * amplitude / (float)(to - from);
        }
        float swing = fmaxf(power - mean * mean, power * STEADY_SHARE) + LEAST_SWING;
        piece->targets[moment].amplitude_weight[b] = SWING_WEIGHT / swing;
    }
}

static void prepare_piece(Piece *piece, int first) {
    const Listener *listener = piece->listener;
    const SearchInput *input = listener->input;
    int from = max_int(-first, 0);
    int to = min_int(listener->count - first, PIECE_ROOM);
    for (int n = from; n < to; n++) {
        Spectrum spectra[2];
        piece->frames[n] = listener->given[first + n];
        input->spectra(input->source, first + n, spectra);
        make_target(listener, &spectra[0], &piece->targets[2 * n]);
        make_target(listener, &spectra[1], &piece->targets[2 * n + 1]);
    }
    for (int moment = 2 * from; input->is_recording && moment < 2 * to; moment++)
        weigh_amplitudes(piece, moment);
}

static bool is_tied(const Piece *piece, int n) {
    const LpcFrame *frame = &piece->frames[n];
    const LpcFrame *before = frame - 1;
    return frame_sounds(frame) && frame_sounds(before) && !frame->pitch == !before->pitch &&
           memcmp(frame->k, before->k, (size_t)frame_order(frame)) == 0;
}

static void begin_trial(Piece *piece, int n, int count) {
    Trial *trial = &piece->trial;
    unsigned bits = trial->state.noise;
    bool voiced = trial->state.live[LIVE_PERIOD];
    trial->count = count;
    trial->targets = &piece->targets[trial->chip->is_talkie ? 2 * n - 1 : 2 * n - 2];
    for (int m = 0; m < count; m++) {
        if (frame_sounds(&piece->frames[n + m]))
            voiced = piece->frames[n + m].pitch;
        for (int i = m * FRAME_SAMPLES; i < (m + 1) * FRAME_SAMPLES; i++)
            if (!trial->chip->is_talkie)
                trial->noise[i] = (int8_t)chip_next_noise(&bits);
            else if (!voiced)
                trial->noise[i] = (int8_t)talkie_next_noise(&bits);
    }
}

// Tries eight moves on frame n, whose K indices `run` frames share, and makes the best if it costs less than *least.
static void try_moves(Piece *piece, int n, int run, const Move *moves, float *least) {
    Trial *trial = &piece->trial;
    for (int lane = 0; lane < CANDIDATES; lane++) {
        for (int m = 0; m < trial->count; m++) {
            trial->frames[m][lane] = piece->frames[n + m];
            if (m < run)
                moves_apply_to_filter(&moves[lane], &trial->frames[m][lane]);
        }
        moves_apply_to_energy(&moves[lane], &trial->frames[0][lane]);
    }
    float costs[CANDIDATES];
    DISPATCH(listen_trial)(trial, costs);
    int best = 0;
    for (int lane = 1; lane < CANDIDATES; lane++)
        if (costs[lane] < costs[best])
            best = lane;
    if (isinf(*least))
        *least = costs[0];
    if (costs[best] >= *least * (piece->listener->input->is_recording ? 1 : TEXT_MOVE_SHARE))
        return;
    *least = costs[best];
    for (int m = 0; m < trial->count; m++)
        piece->frames[n + m] = trial->frames[m][best];
}

// The first move is to stay.
static const Move energy_moves[CANDIDATES] = {{{0}}, {{1}}, {{-1}}, {{2}}, {{-2}}, {{3}}, {{-3}}, {{-4}}};

static void improve_frame(Piece *piece, int n) {
    const Listener *listener = piece->listener;
    bool voiced = piece->frames[n].pitch;
    bool is_talkie = piece->trial.chip->is_talkie;
    int run = 1;
    while (run < TRIAL_MAX_FRAMES && is_tied(piece, n + run))
        run++;
    bool filter_is_free = !is_tied(piece, n) && run < TRIAL_MAX_FRAMES && n + run <= piece->end;
    int heard = filter_is_free ? run + 1 : 2;
    // On Talkie, the noise that follows is shaped by this frame's K5 to K10.
    if (filter_is_free && is_talkie && voiced && !frame_is_voiced(&piece->frames[n + run]))
        heard = TRIAL_MAX_FRAMES;
    begin_trial(piece, n, heard);

    float least = INFINITY;
    try_moves(piece, n, 0, energy_moves, &least);
    const MoveList *list = &listener->moves[voiced];
    for (int at = 0; filter_is_free && at < list->count; at += CANDIDATES)
        try_moves(piece, n, run, list->moves + at, &least);
}

static bool listen_to_piece(void *context, int index, Error *error) {
    const Listener *listener = context;
    const SearchInput *input = listener->input;
    Piece *piece = memory_zeroed(1, sizeof *piece, error);
    if (!piece)
        return false;
    int first = index * PIECE_FRAMES;
    int length = min_int(PIECE_FRAMES, listener->count - first);
    piece->listener = listener;
    piece->end = CONTEXT_FRAMES + length;
    prepare_piece(piece, first - CONTEXT_FRAMES);
    Trial *trial = &piece->trial;
    for (int pass = 0; pass < PASSES; pass++) {
        *trial = (Trial){.chip = input->chip,
                         .mel_bands = listener->mel_bands,
                         .third_octaves = input->is_recording ? listener->third_octaves : NULL,
                         .state = listener->starts[index],
                         .first_centre = input->chip->is_talkie ? TALKIE_FIRST_CENTRE : CHIP_FIRST_CENTRE};
        // The frame before the piece is played, so that the first windows hear it.
        for (int n = CONTEXT_FRAMES - (index > 0); n < piece->end; n++) {
            int8_t samples[FRAME_SAMPLES];
            if (n >= CONTEXT_FRAMES && frame_sounds(&piece->frames[n]))
                improve_frame(piece, n);
            playback_frame(input->chip, &trial->state, &piece->frames[n], samples);
            for (int i = 0; i < FRAME_SAMPLES; i++)
                trial->past[i] = ((float)samples[i] + 0.5f) * OUTPUT_STEP;
        }
    }
    memcpy(listener->result + first, piece->frames + CONTEXT_FRAMES, (size_t)length * sizeof(LpcFrame));
    free(piece);
    return true;
}

// The player's state one frame before each piece but the first.
static void find_starts(const Chip *chip, const LpcFrame *frames, int pieces, ChipState *starts) {
    ChipState state = chip_start(chip);
    for (int index = 0, n = 0; index < pieces; index++) {
        int8_t samples[FRAME_SAMPLES];
        for (; n < index * PIECE_FRAMES - 1; n++)
            playback_frame(chip, &state, &frames[n], samples);
        starts[index] = state;
    }
}

bool listen_refine(const SearchInput *input, LpcFrame *frames, int count, Error *error) {
    int pieces = divide_up(count, PIECE_FRAMES);
    LpcFrame *given = memory_array((size_t)count, sizeof *given, error);
    ChipState *starts = given ? memory_array((size_t)pieces, sizeof *starts, error) : NULL;
    bool ok = starts;
    if (ok) {
        memcpy(given, frames, (size_t)count * sizeof *given);
        find_starts(input->chip, given, pieces, starts);
        Listener listener = {input, given,  frames,
                             count, starts, .moves = {moves_list(UNVOICED_ORDER), moves_list(ORDER)}};
        make_bands(&listener);
        ok = pool_try(pieces, listen_to_piece, &listener, error);
    }
    free(starts);
    free(given);
    for (int n = 0; ok && input->chip->is_talkie && n < count; n++)
        talkie_inherit(n ? &frames[n - 1] : NULL, &frames[n]);
    return ok;
}
