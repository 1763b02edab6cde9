#include "fx/aquasound/patch/presets.h"

#include "base/memory.h"
#include "fx/aquasound/patch/creatures.h"
#include "fx/aquasound/scene/scene_text.h"

const char *const preset_names[] = {CREATURE_NAMES, "reef", "humpback-song", "wind", "rain", "fire", NULL};

static const struct {
    const char *summary, *text;
    bool loops;
} scenes[] = {
    {"a scene: snapping shrimp, croaking and hooting fish, bubbles and the swell",
     "[scene]\n duration = 30\n water = 0.25\n"
     "[layer swell]\n ambient = yes\n rate = 0.2\n level = -16\n vary = 0.2\n spread = 0.8\n"
     "voice.duration = 10\n voice.pitch = 400\n voice.amp = 0:0 0.25:0.25 0.45:1^1.5 0.7:0.3^0.7 1:0\n"
     "formant1.freq = 0:70 0.4:130 1:80\n formant1.width = 220\n formant1.noise = 1\n"
     "formant2.freq = 0:200 0.45:520 1:260\n formant2.width = 1100\n formant2.noise = 1\n"
     "formant2.amp = 0:0.1 0.45:0.5 1:0.1\n"
     "[layer shrimp]\n preset = shrimp\n rate = 2\n level = -6\n vary = 0.1\n spread = 1\n distance = 0.35\n"
     "voice.repeat = 24\n voice.gap = 0.04\n"
     "[layer croaker]\n preset = croaker\n rate = 0.22\n level = -3\n vary = 0.35\n distance = 0.7\n"
     "[layer toadfish]\n preset = toadfish\n rate = 0.12\n level = -9\n vary = 0.15\n distance = 0.6\n"
     "voice.repeat = 1\n"
     "[layer grunt]\n preset = croaker\n rate = 0.3\n level = -6\n vary = 0.5\n spread = 1\n distance = 0.8\n"
     "voice.repeat = 1\n voice.duration = 0.25\n voice.pitch = 0:95 1:60\n formant1.freq = 260\n"
     "[layer bubbles]\n preset = bubbles\n rate = 0.3\n level = -10\n vary = 0.4\n distance = 0.5\n"
     "voice.repeat = 8\n voice.gap = 0.04\n"},
    {"a scene: a humpback's units, in phrases that repeat and three themes that follow each other",
     "[scene]\n duration = 60\n water = 0.65\n"
     "[theme rising]\n phrase = moan whoop whoop\n repeat = 3\n gap = 0.45\n"
     "[theme crying]\n phrase = cry chirp chirp groan\n repeat = 3\n gap = 0.35\n"
     "[theme sinking]\n phrase = wail grunt grunt grunt\n repeat = 3\n gap = 0.35\n"
     "[layer moan]\n preset = whale\n vary = 0.08\n spread = 0.15\n voice.duration = 2.8\n"
     "[layer whoop]\n preset = whale\n vary = 0.08\n spread = 0.15\n level = -2\n voice.duration = 0.55\n"
     "voice.pitch = 0:90 0.5:160 1:620^1.8\n voice.amp = 0:0 0.2:0.6 0.85:1 1:0\n"
     "[layer cry]\n preset = whale\n vary = 0.08\n spread = 0.15\n level = -3\n voice.duration = 1.7\n"
     "voice.pitch = 0:520 0.25:900^0.6 0.7:1050 1:1500^2.5\n formant1.harmonic = 1\n formant2.harmonic = 2\n"
     "formant3.harmonic = 3\n"
     "[layer chirp]\n preset = whale\n vary = 0.12\n spread = 0.15\n level = -8\n voice.duration = 0.22\n"
     "voice.pitch = 0:1300 1:2400^1.6\n formant1.harmonic = 1\n formant2.harmonic = 2\n formant3.active = no\n"
     "[layer groan]\n preset = whale\n vary = 0.08\n spread = 0.15\n level = -1\n voice.duration = 1.6\n"
     "voice.pitch = 0:95 0.3:80 1:58\n voice.jitter = 0.04\n formant1.freq = 210\n formant2.freq = 0:620 1:480\n"
     "formant3.freq = 1300\n"
     "[layer wail]\n preset = whale\n vary = 0.08\n spread = 0.15\n level = -1\n voice.duration = 2.4\n"
     "voice.pitch = 0:480 0.12:720^0.6 0.5:560 1:210^1.5\n formant1.harmonic = 1\n formant2.harmonic = 2\n"
     "formant3.harmonic = 3\n"
     "[layer grunt]\n preset = whale\n vary = 0.12\n spread = 0.15\n level = -3\n voice.duration = 0.3\n"
     "voice.pitch = 0:62 0.6:75 1:130^2\n voice.jitter = 0.08\n formant1.freq = 190\n formant2.freq = 520\n"
     "formant3.freq = 1200\n"},
    {"an ambience that loops: gusts that swell, howl and sink",
     "[scene]\n duration = 20\n water = 0\n"
     "[layer air]\n ambient = yes\n rate = 0.8\n level = -9\n vary = 0.1\n spread = 1\n"
     "voice.duration = 8\n voice.pitch = 400\n voice.amp = 0:0 0.5:1 1:0\n"
     "formant1.freq = 110\n formant1.width = 260\n formant1.noise = 1\n"
     "formant2.freq = 500\n formant2.width = 1500\n formant2.noise = 1\n formant2.amp = 0.25\n"
     "[layer gust]\n ambient = yes\n rate = 0.3\n level = -2\n vary = 0.35\n spread = 1\n"
     "voice.duration = 5.5\n voice.pitch = 400\n voice.amp = 0:0 0.3:0.45^1.5 0.5:1 0.7:0.4^0.7 1:0\n"
     "formant1.freq = 0:260 0.5:640 1:300\n formant1.width = 130\n formant1.noise = 1\n"
     "formant2.freq = 0:520 0.5:1150 1:600\n formant2.width = 35\n formant2.noise = 1\n"
     "formant2.amp = 0:0 0.5:0.4 1:0\n"
     "formant3.freq = 0:900 0.5:2200 1:1000\n formant3.width = 3000\n formant3.noise = 1\n"
     "formant3.amp = 0:0.05 0.5:0.4 1:0.05\n",
     true},
    {"an ambience that loops: a steady shower, its patter, and drips",
     "[scene]\n duration = 20\n water = 0\n"
     "[layer shower]\n ambient = yes\n rate = 1.5\n level = -15\n vary = 0.05\n spread = 1\n"
     "voice.duration = 8\n voice.pitch = 400\n voice.amp = 0:0 0.5:1 1:0\n"
     "formant1.freq = 4200\n formant1.width = 7000\n formant1.noise = 1\n"
     "formant2.freq = 700\n formant2.width = 1400\n formant2.noise = 1\n formant2.amp = 0.45\n"
     "[layer patter]\n ambient = yes\n rate = 45\n level = 0\n vary = 0.6\n spread = 1\n distance = 0.6\n"
     "voice.duration = 0.02\n voice.pitch = 400\n voice.amp = 0:1 1:0^0.25\n"
     "formant1.freq = 3200\n formant1.width = 4000\n formant1.noise = 1\n"
     "[layer drip]\n ambient = yes\n rate = 2.5\n level = -7\n vary = 0.6\n spread = 1\n distance = 0.5\n"
     "voice.duration = 0.05\n voice.pitch = 0:1200 1:2100^1.6\n voice.amp = 0:1 1:0^0.4\n"
     "formant1.harmonic = 1\n formant1.width = 500\n",
     true},
    {"an ambience that loops: a wood fire's roar, its crackle and its pops",
     "[scene]\n duration = 20\n water = 0\n"
     "[layer roar]\n ambient = yes\n rate = 3\n level = -13\n vary = 0.25\n spread = 0.5\n"
     "voice.duration = 3\n voice.pitch = 400\n voice.amp = 0:0 0.3:1 0.45:0.5 0.6:0.9 1:0\n"
     "formant1.freq = 90\n formant1.width = 200\n formant1.noise = 1\n"
     "formant2.freq = 0:300 0.4:520 1:300\n formant2.width = 800\n formant2.noise = 1\n formant2.amp = 0.25\n"
     "formant3.freq = 5000\n formant3.width = 6000\n formant3.noise = 1\n formant3.amp = 0.07\n"
     "[layer crackle]\n ambient = yes\n rate = 16\n level = -3\n vary = 0.6\n spread = 0.7\n distance = 0.6\n"
     "voice.duration = 0.012\n voice.pitch = 400\n voice.amp = 0:1 1:0^0.25\n"
     "formant1.freq = 4500\n formant1.width = 6000\n formant1.noise = 1\n"
     "[layer pop]\n ambient = yes\n rate = 1.1\n level = 3\n vary = 0.6\n spread = 0.7\n distance = 0.25\n"
     "voice.duration = 0.04\n voice.pitch = 400\n voice.amp = 0:1 1:0^0.2\n"
     "formant1.freq = 1400\n formant1.width = 900\n formant1.noise = 1\n"
     "formant2.freq = 4000\n formant2.width = 5000\n formant2.noise = 1\n",
     true},
};
enum { FIRST_SCENE = COUNT_OF(preset_names) - 1 - COUNT_OF(scenes) };

const char *preset_summary(int index) {
    return index < FIRST_SCENE ? creature_summary(index) : scenes[index - FIRST_SCENE].summary;
}

bool preset_loops(int index) {
    return index >= FIRST_SCENE && scenes[index - FIRST_SCENE].loops;
}

bool preset_load(int index, SoundScene *scene, Error *error) {
    if (index < FIRST_SCENE)
        return creature_load(index, scene_begin_lone_patch(scene), error);
    Buffer text = {0};
    bool ok = buffer_printf(&text, error, "%s", scenes[index - FIRST_SCENE].text) &&
              scene_read((char *)text.data, (PatchLoader){0}, scene, error);
    buffer_free(&text);
    return ok;
}
