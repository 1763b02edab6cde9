#include "fx/aquasound/patch/creatures.h"

#include "base/memory.h"
#include "fx/aquasound/patch/patch_text.h"

const char *const creature_names[] = {CREATURE_NAMES, NULL};

static const struct {
    const char *summary, *text;
} creatures[] = {
    {"a humpback's moan, which swoops from 110 to 520 Hz and back",
     "[voice]\n duration = 3.4\n pitch = 0:110 0.2:165^0.6 0.42:430^2.5 0.55:520^0.5 0.75:440^2 1:190^1.4\n"
     "pitch_lfo = 0.014\n lfo_freq = 0:4 1:6\n lfo_weight = 0:0 0.4:0.2 0.7:1\n jitter = 0:0.03 0.25:0.004 1:0.008\n"
     "amp = 0:0 0.1:0.7^0.7 0.5:1 0.8:0.8 1:0^1.3\n water = 0.45\n"
     "[formant1]\n freq = 0:260 0.5:600 1:330\n width = 0:260 0.5:480 1:300\n skirt = 1\n"
     "[formant2]\n freq = 0:750 0.5:1600 1:900\n width = 620\n skirt = 2\n amp = 0.4\n noise = 0.03\n"
     "[formant3]\n freq = 0:1900 0.5:2900 1:2000\n width = 900\n skirt = 2\n amp = 0:0.02 0.5:0.1 1:0.02\n"},
    {"a bottlenose's signature whistle, in loops between 5 and 15 kHz, over trains of clicks",
     "[voice]\n duration = 0.62\n pitch = 0:5200 0.3:9500^0.6 0.52:14500^1.6 0.6:14900^0.5 0.82:8200^0.8 1:10500^2\n"
     "pitch_lfo = 0.012\n lfo_freq = 22\n lfo_weight = 0:0 0.6:0.2 1:1\n amp = 0:0 0.08:1 0.55:0.6 0.85:0.9 1:0\n"
     "repeat = 3\n gap = 0.09\n repeat_pitch = 0:0.95 1:1\n water = 0.15\n"
     "[formant1]\n harmonic = 1\n"
     "[formant2]\n harmonic = 2\n amp = 0.15\n"
     "[formant4]\n pulse_rate = 0:14 0.5:30 1:110^2\n freq = 14000\n width = 8000\n skirt = 1\n amp = 0:1.8 1:1.2\n"},
    {"a killer whale's pulsed call: a buzz, then a scream that steps up past 1 kHz",
     "[voice]\n duration = 1.4\n"
     "pitch = 0:280 0.15:380 0.19:950 0.35:1250^0.5 0.66:1150 0.7:1650 0.88:1750 1:1100^2\n"
     "jitter = 0:0.05 0.2:0.005\n amp = 0:0 0.04:0.6 0.22:1 0.85:0.9 1:0\n water = 0.3\n"
     "[formant1]\n freq = 0:1500 0.3:2300 1:2000\n width = 1900\n skirt = 2\n"
     "[formant2]\n freq = 0:4200 0.5:5600 1:5000\n width = 2600\n skirt = 3\n amp = 0.45\n noise = 0.05\n"
     "[formant3]\n tonal = no\n freq = 0:6200 0.4:8400^0.5 1:9000\n width = 50\n amp = 0:0 0.2:0 0.3:0.08\n"},
    {"the canary of the sea: warbled chirps from 2 to 6 kHz",
     "[voice]\n duration = 0.26\n pitch = 0:2400 0.35:4600^0.6 0.7:3300 1:5000^2\n pitch_lfo = 0.08\n lfo_freq = 28\n"
     "amp = 0:0 0.12:1 0.75:0.8 1:0\n repeat = 6\n gap = 0.06\n repeat_pitch = 0:1 0.2:1.15 0.6:0.85 1:1.1\n"
     "scatter = 0.12\n water = 0.2\n"
     "[formant1]\n harmonic = 1\n amp_lfo = 0.3\n"
     "[formant2]\n harmonic = 2\n amp = 0.3\n"
     "[formant3]\n harmonic = 3\n amp = 0.1\n"},
    {"a bearded seal's trill, which spirals down from 3.5 kHz to 250 Hz",
     "[voice]\n duration = 5.5\n pitch = 0:2600 0.05:3500^0.5 0.45:1150^0.6 0.5:1500 0.88:380^0.7 1:250\n"
     "pitch_lfo = 0:0.05 0.3:0.13 0.85:0.1 0.92:0\n lfo_freq = 0:15 1:6\n amp = 0:0 0.05:0.6 0.5:0.8 0.9:1 1:0\n"
     "water = 0.35\n"
     "[formant1]\n harmonic = 1\n width = 40\n amp_lfo = 0.25\n"
     "[formant2]\n harmonic = 2\n width = 40\n amp = 0.12\n"},
    {"a throbbing groan near 16 Hz, heard by its harmonics",
     "[voice]\n duration = 7\n pitch = 0:17.5 0.2:16.5 1:15\n lfo_freq = 1.4\n lfo_weight = 0:1 0.45:1 0.55:0\n"
     "amp = 0:0 0.12:0.8 0.6:1 0.85:0.9 1:0\n water = 0.4\n"
     "[formant1]\n harmonic = 3\n width = 22\n amp_lfo = 0.5\n"
     "[formant2]\n freq = 0:92 1:84\n width = 40\n skirt = 2\n amp = 0.7\n amp_lfo = 0.9\n"
     "[formant3]\n freq = 190\n width = 90\n skirt = 3\n amp = 0.3\n amp_lfo = 0.9\n"},
    {"hunting clicks of 2 to 12 kHz that quicken into a creak",
     "[voice]\n duration = 4\n pitch = 0:2 0.35:3.5 0.75:22^2 1:70^1.5\n jitter = 0.05\n amp = 0:1 0.6:0.9 0.95:0.4 "
     "1:0\n"
     "water = 0.2\n"
     "[formant1]\n freq = 2600\n width = 1100\n skirt = 3\n"
     "[formant2]\n freq = 8000\n width = 4000\n skirt = 4\n amp = 0.9\n"
     "[formant3]\n freq = 700\n width = 250\n amp = 0.2\n"},
    {"a bell, struck three times, that rings near 500 Hz",
     "[voice]\n duration = 0.9\n pitch = 310\n amp = 0:1 0.25:0.35^0.6 1:0^0.5\n repeat = 3\n gap = 0.05\n"
     "repeat_pitch = 0:1 0.5:1 1:0.9\n water = 0.3\n"
     "[formant1]\n tonal = no\n freq = 0:520 0.1:495\n width = 40\n fm = 0:1.8 0.6:0.1^0.5\n fm_ratio = 2.24\n"
     "[formant2]\n tonal = no\n freq = 1370\n width = 0:600 0.3:100\n amp = 0:0.5 0.5:0^0.5\n"
     "[formant3]\n freq = 900\n width = 1400\n noise = 1\n amp = 0:2 0.03:0^0.5\n"},
    {"a drum fish's croaks: quick knocks on the swim bladder, 300 Hz to 1 kHz",
     "[voice]\n duration = 0.19\n pitch = 0:36 1:27\n jitter = 0.04\n amp = 0:0.8 0.3:1 1:0.3^2\n repeat = 6\n"
     "gap = 0:0.14 1:0.26\n scatter = 0.06\n water = 0.08\n"
     "[formant1]\n freq = 0:480 1:400\n width = 150\n skirt = 2\n"
     "[formant2]\n freq = 900\n width = 380\n skirt = 3\n amp = 0.45\n noise = 0.1\n"},
    {"a boatwhistle: a grunt, then a level hoot near 200 Hz",
     "[voice]\n duration = 0.55\n pitch = 0:110 0.14:150 0.2:205 0.9:198 1:180\n jitter = 0:0.2 0.18:0.15 0.22:0.003\n"
     "amp = 0:0 0.03:0.8 0.16:0.4 0.25:1 0.85:0.9 1:0\n repeat = 2\n gap = 0.6\n water = 0.12\n"
     "[formant1]\n freq = 260\n width = 240\n"
     "[formant2]\n freq = 620\n width = 320\n skirt = 2\n amp = 0.4\n noise = 0:0.5 0.2:0\n"},
    {"a bed of snapping shrimp: a crackle from 2 to 15 kHz",
     "[voice]\n duration = 0.008\n pitch = 60\n amp = 0:1 0.35:1 1:0^0.4\n repeat = 110\n gap = 0.011\n scatter = 0.9\n"
     "water = 0.1\n"
     "[formant1]\n freq = 3800\n width = 3200\n skirt = 4\n"
     "[formant2]\n freq = 8000\n width = 6000\n skirt = 2\n amp = 0.7\n noise = 0.5\n"},
    {"a stream of bubbles, each a ping that rises as it dies, 400 Hz to 3 kHz",
     "[voice]\n duration = 0.075\n pitch = 0:720 1:1500^1.8\n amp = 0:1 0.3:0.55 1:0^0.6\n repeat = 22\n gap = 0.025\n"
     "repeat_pitch = 0:0.85 1:1.25\n scatter = 0.7\n water = 0.15\n"
     "[formant1]\n harmonic = 1\n width = 100\n"},
    {"a huge, soft gulp that rises from 40 to 300 Hz",
     "[voice]\n duration = 1.1\n pitch = 0:40 0.45:75 0.85:260^2 1:300^0.6\n amp = 0:0 0.25:0.8 0.7:1 1:0^1.5\n"
     "water = 0.35\n"
     "[formant1]\n harmonic = 1\n width = 0:20 1:80\n"
     "[formant2]\n harmonic = 2.5\n width = 0:60 1:220\n amp = 0:0.4 1:0.1\n noise = 0.25\n"},
};
_Static_assert(COUNT_OF(creatures) + 1 == COUNT_OF(creature_names), "a creature for each name");

const char *creature_summary(int index) {
    return creatures[index].summary;
}

bool creature_load(int index, Patch *patch, Error *error) {
    Buffer text = {0};
    bool ok = buffer_printf(&text, error, "%s", creatures[index].text) && patch_read((char *)text.data, patch, error);
    buffer_free(&text);
    return ok;
}
