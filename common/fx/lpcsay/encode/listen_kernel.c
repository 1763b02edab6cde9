#include "fx/lpcsay/encode/listen_kernel.h"

#include "base/simd.h"
#include "fx/lpcsay/chip/talkie.h"

#define OVERFLOW_COST 0.05f // for each step of the lattice's scale past the limit
enum { CHIP_PEAK = 2000, RUNAWAY = 16383, SAMPLE_ROOM = (TRIAL_MAX_FRAMES + 2) * FRAME_SAMPLES };

// ChipState, with a lane for each version.
typedef struct {
    i32x8 live[LIVE_VALUES], back[ORDER], counter, delayed_energy, peak;
    int32_t chirp[CHIRP_SAMPLES];
} Player;

SIMD_INLINE i32x8 run_lattice(Player *player, i32x8 forward) {
    const i32x8 *k = player->live + LIVE_K;
    forward -= k[ORDER - 1] * player->back[ORDER - 1] >> 9;
#pragma GCC unroll 9
    for (int i = ORDER - 2; i >= 0; i--) {
        forward -= k[i] * player->back[i] >> 9;
        player->back[i + 1] = player->back[i] + (k[i] * forward >> 9);
    }
    player->back[0] = i32x8_clamp(forward, -RUNAWAY, RUNAWAY);
    player->peak = i32x8_max(player->peak, i32x8_max(forward, -forward));
    return forward;
}

SIMD_INLINE i32x8 chirp_at_counter(const Player *player) {
    return i32x8_gather(player->chirp, i32x8_min(player->counter, i32x8_all(CHIRP_SAMPLES - 1)) * 4);
}

// Replaces those of `values` that the frames carry.
SIMD_INLINE void load_values(const Chip *chip, const LpcFrame *frames, i32x8 *values) {
    for (int lane = 0; lane < LANES; lane++) {
        values[LIVE_ENERGY][lane] = chip->energy[frames[lane].energy];
        if (frame_sounds(frames))
            values[LIVE_PERIOD][lane] = chip->period[frames[lane].pitch];
        for (int i = 0; i < frame_order(frames); i++)
            values[LIVE_K + i][lane] = chip->k[i][frames[lane].k[i]];
    }
}

// As talkie_play, but nothing wraps.
SIMD_INLINE void play_talkie(const Trial *trial, Player *player, f32x8 *out) {
    for (int n = 0; n < trial->count; n++) {
        load_values(trial->chip, trial->frames[n], player->live);
        bool voiced = player->live[LIVE_PERIOD][0];
        for (int i = n * FRAME_SAMPLES; i < (n + 1) * FRAME_SAMPLES; i++) {
            i32x8 source = player->live[LIVE_ENERGY];
            if (voiced) {
                player->counter = (player->counter + 1) & (player->counter + 1 < player->live[LIVE_PERIOD]);
                source = source * chirp_at_counter(player) >> 8;
            } else {
                source *= trial->noise[i];
            }
            out[i] = f32x8_from(run_lattice(player, source) * TALKIE_SCALE);
        }
    }
}

// As chip_play, but nothing wraps or clips.
SIMD_INLINE void play_chip(const Trial *trial, Player *player, f32x8 *out) {
    const Chip *chip = trial->chip;
    ChipState state = trial->state;
    i32x8 target[LIVE_VALUES] = {{0}, i32x8_all(chip->period[state.stored.pitch])};
    for (int i = 0; i < ORDER; i++)
        target[LIVE_K + i] = i32x8_all(chip->k[i][state.stored.k[i]]);
    for (int n = 0, i = 0; n < trial->count; n++) {
        const LpcFrame *frame = trial->frames[n];
        load_values(chip, frame, target);
        bool silent = !frame_sounds(frame);
        bool has_pitch = target[LIVE_PERIOD][0];
        bool frozen = state.noisy == has_pitch || (silent ? state.noisy : state.quiet);
        for (int step = 0; step < GLIDE_STEPS; step++)
            for (int j = 0; j < STEP_SAMPLES; j++, i++) {
                if (j % 2 && !silent && !has_pitch && j / 2 >= LIVE_K + UNVOICED_ORDER)
                    player->live[j / 2] = i32x8_all(0);
                else if (j % 2 && (!frozen || step == GLIDE_STEPS - 1))
                    player->live[j / 2] += (target[j / 2] - player->live[j / 2]) >> chip_glide_shift[step];
                if (step == GLIDE_STEPS - 1 && j == 1)
                    state.hold = false;
                i32x8 source = state.noisy ? i32x8_all(NOISE_LEVEL * trial->noise[i]) : chirp_at_counter(player);
                out[i] = f32x8_from(run_lattice(player, player->delayed_energy * source >> 3));
                player->delayed_energy = player->live[LIVE_ENERGY];
                if (step == GLIDE_STEPS - 2 && j == STEP_SAMPLES - 1) {
                    state.quiet = silent;
                    state.noisy = !has_pitch;
                    state.hold |= frozen;
                }
                player->counter = (player->counter + 1) & (player->counter + 1 < player->live[LIVE_PERIOD]);
                if (state.hold)
                    player->counter = i32x8_all(0);
            }
    }
}

typedef struct {
    f32x8 real, imaginary;
} Complex;

#define FFT_NUMBER f32x8
#define FFT_COMPLEX Complex
#include "audio/fft_passes.h"

// As spectrum_pair, in each lane.
SIMD_INLINE void power_spectra(const f32x8 *one, const f32x8 *other, f32x8 power[2][SPECTRUM_BINS]) {
    const SpectrumTables *tables = spectrum_tables();
    Complex z[SPECTRUM_SIZE];
    for (int i = 0; i < SPECTRUM_SIZE; i++) {
        int at = i - SPECTRUM_SIZE / 2;
        z[tables->fft.reversed[i]] = (Complex){one[at] * tables->window[i], other[at] * tables->window[i]};
    }
    fft_passes(&tables->fft, SPECTRUM_SIZE, z);
    fft_part_powers(SPECTRUM_SIZE, z, power[0], power[1]);
}

SIMD_INLINE f32x8 band_amplitude(const Band *band, const f32x8 *power) {
    f32x8 sum = f32x8_all(OUTPUT_NOISE);
    for (int i = 0; i < band->count; i++)
        sum += power[band->first + i] * band->weight[i];
    return f32x8_sqrt(sum);
}

SIMD_INLINE f32x8 moment_cost(const Trial *trial, const BandTarget *target, const f32x8 *power) {
    f32x8 cost = {0};
    for (int b = 0; b < MEL_BANDS; b++) {
        f32x8 miss = f32x8_sqrt(f32x8_sqrt(band_amplitude(&trial->mel_bands[b], power))) - target->loudness[b];
        if (b == 0)
            miss = f32x8_max(miss, f32x8_all(0));
        cost += miss * miss * target->loudness_weight;
    }
    for (int b = 0; trial->third_octaves && b < THIRD_OCTAVES; b++) {
        f32x8 miss = band_amplitude(&trial->third_octaves[b], power) - target->amplitude[b];
        cost += miss * miss * target->amplitude_weight[b];
    }
    return cost;
}

void KERNEL(listen_trial)(const Trial *trial, float *costs) {
    Player player = {.counter = i32x8_all(trial->state.counter),
                     .delayed_energy = i32x8_all(trial->state.delayed_energy)};
    for (int i = 0; i < LIVE_VALUES; i++)
        player.live[i] = i32x8_all(trial->state.live[i]);
    for (int i = 0; i < ORDER; i++)
        player.back[i] = i32x8_all(trial->state.memory[i]);
    for (int i = 0; i < CHIRP_SAMPLES; i++)
        player.chirp[i] = trial->chip->chirp[i];

    f32x8 samples[SAMPLE_ROOM];
    f32x8 *out = samples + FRAME_SAMPLES;
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        samples[i] = f32x8_all(trial->past[i]);
        out[trial->count * FRAME_SAMPLES + i] = f32x8_all(0);
    }
    if (trial->chip->is_talkie)
        play_talkie(trial, &player, out);
    else
        play_chip(trial, &player, out);

    i32x8 excess = trial->chip->is_talkie ? (player.peak - TALKIE_SAFE_PEAK) * TALKIE_SCALE : player.peak - CHIP_PEAK;
    f32x8 cost = f32x8_from(i32x8_max(excess, i32x8_all(0))) * OVERFLOW_COST;
    for (int n = 0; n < trial->count; n++) {
        f32x8 power[2][SPECTRUM_BINS];
        const f32x8 *centre = out + n * FRAME_SAMPLES + trial->first_centre;
        power_spectra(centre, centre + FRAME_SAMPLES / 2, power);
        cost += moment_cost(trial, &trial->targets[2 * n], power[0]);
        cost += moment_cost(trial, &trial->targets[2 * n + 1], power[1]);
    }
    f32x8_store(costs, cost);
}
