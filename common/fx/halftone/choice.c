#include "fx/halftone/choice.h"

#include "base/maths.h"
#include "fx/halftone/mixing.h"
#include "image/subject/glance.h"

#include <string.h>

enum { SAMPLE_STEP = 7, REVISIONS = 2 };

// The least mean difference from the picture's middle, in levels.
static const float LEAST_VARIETY = 8;

// Colours are judged against the picture's own, and not fitted to the inks, or pale inks would do for anything.
static float misprint(const InkSet *set, const Glance *glance, Color paper, float limit) {
    InkModel model = ink_model(set, paper);
    float sum = 0, covers[MOST_INKS] = {0};
    for (int i = 0; i < GLANCE_CELLS && sum < limit; i += SAMPLE_STEP) {
        const uint8_t levels[3] = {glance->cells[i].r, glance->cells[i].g, glance->cells[i].b};
        float aim[3];
        for (int c = 0; c < 3; c++)
            aim[c] = model.paper[c] * color_to_linear((float)levels[c] / 255);
        sum += ink_model_solve(&model, aim, covers);
    }
    return sum;
}

static bool is_used_elsewhere(const InkSet *set, int slot, const Ink *ink) {
    for (int i = 0; i < set->count; i++)
        if (i != slot && strcmp(set->inks[i].name, ink->name) == 0)
            return true;
    return false;
}

static void choose_for_slot(InkSet *set, int slot, const Glance *glance, Color paper) {
    InkSet trial = *set;
    float least = INFINITY;
    for (int i = 0; i < risograph_ink_count; i++) {
        if (is_used_elsewhere(set, slot, &risograph_inks[i]))
            continue;
        trial.inks[slot] = risograph_inks[i];
        float miss = misprint(&trial, glance, paper, least);
        if (miss < least) {
            least = miss;
            *set = trial;
        }
    }
}

// Inks are added one by one, and then each is chosen again beside the others.
void ink_set_choose(InkSet *set, const Frame *frame, Color paper) {
    Glance glance;
    glance_take(&glance, frame);
    int wanted = set->count;
    for (set->count = 0; set->count < wanted;) {
        set->count++;
        choose_for_slot(set, set->count - 1, &glance, paper);
    }
    for (int i = 0; i < REVISIONS * wanted - 1; i++)
        choose_for_slot(set, i % wanted, &glance, paper);
}

bool ink_set_can_be_judged(const Frame *frame) {
    Glance glance, flat;
    glance_take(&glance, frame);
    for (int i = 0; i < GLANCE_CELLS; i++)
        flat.cells[i] = glance.cells[(GLANCE_CELLS + GLANCE_SIDE) / 2];
    return glance_change(&glance, &flat) >= LEAST_VARIETY;
}
