#include "audio/beats/beats.h"

#include "base/maths.h"

int beats_index_at(const Beats *beats, double seconds) {
    int low = -1, high = beats->count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(beats->items[middle].time <= seconds ? &low : &high) = middle;
    }
    return low;
}

double beats_time_of(const Beats *beats, int index) {
    int near = clamp_int(index, 0, beats->count - 2);
    return lerp(beats->items[near].time, beats->items[near + 1].time, index - near);
}

// Intensity comes to each bar's in its first beat.
Rhythm beats_rhythm_at(const Beats *beats, double seconds, double early) {
    int index = beats_index_at(beats, seconds + early), near = clamp_int(index, 0, beats->count - 1);
    double period = beats_time_of(beats, index + 1) - beats_time_of(beats, index);
    const Beat *beat = &beats->items[near];
    int beyond =
        index < 0 || index == beats->count - 1 ? (int)floor((seconds + early - beat->time) / period + 1e-9) : 0;
    double age = fmax(seconds - beats_time_of(beats, near + beyond), 0);
    double intensity =
        lerp(beat[near > 0 ? -1 : 0].intensity, beat->intensity, beyond ? 1 : smoothstep(2 * age / period));
    return (Rhythm){beat->bar * beat->bar_length + beat->place - 1 + beyond, beat->bar_length,
                    age > early ? (float)age : 0, (float)period, (float)intensity};
}
