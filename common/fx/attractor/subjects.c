#include "fx/attractor/subjects.h"

#include "base/array.h"
#include "base/log.h"
#include "base/text.h"
#include "fx/attractor/orbit/search.h"

#include <stdlib.h>

enum { MAX_LIST_BYTES = 16 << 20 };

static bool read_code(System *system, const char *code, Error *error) {
    int spare;
    if (!system_parse(system, code, &spare, error))
        return FAIL_IN(error, "%.200s", code);
    if (spare)
        log_note("%.200s: %s codes have %d letters after the first, so this one is %s", code, system->family->name,
                 system->family->count, spare > 0 ? "cut" : "padded with M");
    return true;
}

static bool add_code(Subjects *subjects, const char *code, Error *error) {
    if (subjects->count == MAX_CODES)
        return FAIL(error, "more than the limit of %d codes", MAX_CODES);
    const char **kept = ARRAY_PUSH(subjects->codes, subjects->code_count, error);
    if (!kept)
        return false;
    *kept = code;
    System *system = ARRAY_PUSH(subjects->systems, subjects->count, error);
    return system && read_code(system, code, error);
}

static bool add_listed_codes(Subjects *subjects, const EffectHost *host, Error *error) {
    if (subjects->list.name)
        return FAIL_USAGE(error, "standard input can be read only once");
    AssetRequest request = {.kind = ASSET_TEXT, .name = "-", .max_bytes = MAX_LIST_BYTES};
    if (!host->read(host, request, &subjects->list, error))
        return false;
    int count_before = subjects->count;
    char *cursor = asset_text(&subjects->list);
    char *line;
    for (int number = 1; (line = text_next_line(&cursor)); number++) {
        const char *code = system_code_in_line(line);
        if (code && !add_code(subjects, code, error)) {
            error->kind = ERROR_FAILURE;
            return FAIL_IN(error, "standard input: line %d", number);
        }
    }
    if (subjects->count == count_before)
        return FAIL(error, "standard input: holds no codes");
    return true;
}

static const char *family_name(const AttractorParams *params) {
    if (params->map != OPTION_UNSET)
        return system_map_names[params->map];
    if (params->family)
        return params->family;
    return attractor_needs_depth(params) ? "I" : "E";
}

static bool add_from_options(Subjects *subjects, const AttractorParams *params, Error *error) {
    subjects->searched = system_family(family_name(params));
    if (params->params.count) {
        System *system = ARRAY_PUSH(subjects->systems, subjects->count, error);
        return system &&
               system_from_params(system, subjects->searched, params->params.values, params->params.count, error);
    }
    bool wants_many = (params->search > 0 || params->sheet.width) && !(params->mutate > 0);
    if (params->map == OPTION_UNSET || params->random || wants_many)
        return true;
    return add_code(subjects, family_name(params), error);
}

bool subjects_choose(Subjects *subjects, const AttractorParams *params, const EffectHost *host, Error *error) {
    for (int i = 0; i < host->operands.count; i++) {
        const char *operand = host->operands.items[i];
        bool added =
            strcmp(operand, "-") == 0 ? add_listed_codes(subjects, host, error) : add_code(subjects, operand, error);
        if (!added)
            return false;
    }
    if (!add_from_options(subjects, params, error))
        return false;
    for (int i = 0; i < params->morph.count; i++)
        if (!read_code(&subjects->morphs[i], params->morph.items[i], error))
            return false;
    return true;
}

void subjects_free(Subjects *subjects) {
    free(subjects->systems);
    free(subjects->codes);
    asset_free(&subjects->list);
}

bool subjects_are_endless(const Subjects *subjects, const AttractorParams *params) {
    return subjects->count == 0 || params->mutate > 0;
}

int subjects_available(const Subjects *subjects, const AttractorParams *params, int places) {
    return subjects_are_endless(subjects, params) ? places : min_int(subjects->count, places);
}

uint64_t subjects_seed(const Subjects *subjects, uint64_t seed, int item) {
    return seed + (uint64_t)(item / max_int(subjects->count, 1));
}

bool subjects_stabilize(System *system, uint64_t seed, Error *error) {
    char from[SYSTEM_CODE_SIZE], to[SYSTEM_CODE_SIZE];
    Fate fate;
    system_format(system, from);
    if (!search_stabilize(system, seed, &fate, error))
        return false;
    system_format(system, to);
    if (fate != FATE_CHAOTIC)
        log_note("%.200s: %s; stabilized as %s", from, analysis_fate_text(fate), to);
    return true;
}

bool subjects_find(const Subjects *subjects, const AttractorParams *params, uint64_t seed, int item, System *system,
                   Error *error) {
    bool mutates = params->mutate > 0;
    uint64_t own_seed = subjects_seed(subjects, seed, item);
    if (subjects->count > 0)
        *system = subjects->systems[item % subjects->count];
    else if (!search_family(system, subjects->searched, mutates ? seed : own_seed, error))
        return false;
    if (params->stabilize && !subjects_stabilize(system, seed, error))
        return false;
    return !mutates || search_neighbour(system, params->mutate, own_seed, error);
}

bool subjects_blame(const System *system, Error *error) {
    char code[SYSTEM_CODE_SIZE];
    system_format(system, code);
    return FAIL_IN(error, "%.200s", code);
}
