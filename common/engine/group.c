#include "engine/group.h"

typedef struct {
    int stages;
    double strength;
    TextList set;
} GroupParams;

#define AT(field) OPTION_AT(GroupParams, field)
static const Option options[] = {
    {"stages", AT(stages), "N", "how many of the stages after it belong to it", .initial = "1", .min = 1, .max = 64,
     .fixed = true, .unit = UNIT_COUNT},
    {"strength", AT(strength), "FACTOR", "turn it up or down; 0 is the input", .initial = "1", .max = 2,
     .unit = UNIT_FACTOR},
    {"set", AT(set), "TOOL.OPTION=VALUE", "change its stages of that tool; repeatable", .unsaved = true},
    {0},
};

const Effect group_effect = {.command = {"look", .options = options, .params_size = sizeof(GroupParams)}};

int group_size(const Stage *head) {
    return ((const GroupParams *)head->instance.params)->stages;
}

typedef struct {
    Clip clip;
    StageUse head;
    Clip *outside; // or NULL, for the way in
} StrengthClip;

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    const StrengthClip *self = (StrengthClip *)clip;
    FrameInfo outside;
    GroupParams params;
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    if (!*exists)
        return true;
    if (!self->outside) {
        stage_job(&self->head, info, info->size, &params);
        info->weakness = 1 - (1 - info->weakness) * (float)params.strength;
        return true;
    }
    if (!clip_describe(self->outside, index, &outside, &(bool){false}, error))
        return false;
    info->weakness = outside.weakness;
    return true;
}

static const ClipKind kind = {describe, clip_request_as_described};

Clip *group_strength_clip(Clip *input, const StageUse *head, Error *error) {
    StrengthClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (self)
        self->head = *head;
    return self ? &self->clip : NULL;
}

// The input is made from `outside`, and so keeps it alive.
Clip *group_leave_clip(Clip *input, Clip *outside, Error *error) {
    StrengthClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (self)
        self->outside = outside;
    return self ? &self->clip : NULL;
}
