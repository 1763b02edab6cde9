#include "fx/ntscify/tape_sound.h"

// The figures below are for a first copy at an amount of 0.5. Slower tape has less treble and more of every fault.
static const struct {
    double treble_hz, faults;
} speeds[] = {[TAPE_NONE] = {5100, 1}, [TAPE_SP] = {5100, 1}, [TAPE_LP] = {3800, 1.4}, [TAPE_EP] = {2800, 1.9}};
static const double BASS_HZ = 110, HISS = 0.37, DRIVE = 0.32, WOW = 0.19, WOW_HZ = 1.1, FLUTTER = 0.2;

static const double TREBLE_LOSS_POWER = 0.35; // of the number of copies
static const double DRIVE_POWER = 0.25;       // of the unsteadiness
static const double MOST_UNSTEADINESS = 10;
static const double MONO_AMOUNT = 0.2;

PartValues tape_sound_values(const Television *television) {
    double wear = 2 * television->tape_sound;
    double faults = speeds[television->tape].faults * sqrt(television->generations);
    double unsteadiness = fmin(wear * faults, MOST_UNSTEADINESS);
    double treble_hz = speeds[television->tape].treble_hz / pow(television->generations, TREBLE_LOSS_POWER);
    PartValues values = parts_neutral();
    values.of[PART_WOW] = WOW * unsteadiness;
    values.of[PART_WOW_HZ] = WOW_HZ;
    values.of[PART_FLUTTER] = FLUTTER * unsteadiness;
    values.of[PART_STEREO] = fmax(1 - television->tape_sound / MONO_AMOUNT, 0);
    values.of[PART_HIGH_PASS] = fmax(BASS_HZ * sqrt(wear), OPEN_HIGH_PASS_HZ);
    values.of[PART_DRIVE] = DRIVE * pow(unsteadiness, DRIVE_POWER);
    values.of[PART_LOW_PASS] = fmin(treble_hz / sqrt(wear), OPEN_LOW_PASS_HZ);
    values.of[PART_HISS] = HISS * sqrt(unsteadiness);
    return values;
}

// The amount may be swept up from 0, so the parts are those of a worn tape.
Bender *tape_sound_start(const Television *television, int rate, int channels, int64_t position, uint64_t seed,
                         Error *error) {
    Television worn = *television;
    worn.tape_sound = 1;
    PartValues most = tape_sound_values(&worn);
    return bender_new(&(BenderSetup){rate, channels, position, seed, tape_sound_values(television), parts_in_use(&most),
                                     .drives_at_full_scale = true},
                      error);
}
