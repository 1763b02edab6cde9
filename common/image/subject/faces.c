#include "image/subject/faces.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/text.h"
#include "image/subject/cascade_kernel.h"

#include <string.h>

// The makefile writes these. The second is another for faces from the front, which misses other ones.
#include <frontal_cascade.inc>
#include <profile_cascade.inc>
#include <second_cascade.inc>

static const Cascade frontal = {frontal_stages, frontal_tests, COUNT_OF(frontal_stages) - 1, 20};
static const Cascade second = {second_stages, second_tests, COUNT_OF(second_stages) - 1, 24};
static const Cascade profile = {profile_stages, profile_tests, COUNT_OF(profile_stages) - 1, 20};

// Windows reach this many pixels beyond the picture, for a face at its edge.
enum { MARGIN = 3 };

enum { PROMISING_STAGES = 10 };

static const double SIZE_STEP = 1.14;

// A window that fails one of the last stages still votes, by this much less for each.
static const float NEAR_MISS_WORTH = 0.7f;

// Windows that are nearer than this, in their sizes, are of one face.
static const float SAME_FACE = 0.3f, OVERLAPPING = 0.6f;

// A face with no skin in a coloured picture keeps this much of its votes.
static const float SKINLESS_WORTH = 0.3f;

typedef struct {
    const Cascade *cascade;
    double degrees;
    bool is_mirrored;
    float worth;     // of each vote
    int near_stages; // see NEAR_MISS_WORTH
} Pose;

// The upright ones come first.
enum { UPRIGHT_POSES = 2 };
static const Pose poses[] = {{&frontal, 0, false, 1, 4},  {&second, 0, false, 0.8f, 3}, {&frontal, -24, false, 0.7f},
                             {&frontal, 24, false, 0.7f}, {&profile, 0, false, 0.7f},   {&profile, 0, true, 0.7f}};

typedef struct {
    Size size;
    uint8_t *levels;
} Grey;

typedef struct {
    Size size; // of the frame
    const Pose *pose;
    uint32_t *sums, *squares;
    uint8_t *depths; // three rows
    size_t depth_stride;
    FaceSighting *clusters;
    int cluster_count;
} Search;

bool faces_can_be_found(void) {
    return frontal.stage_count > 0;
}

// Skin of every shade lies in a narrow band of hue between red and orange.
float faces_skin_likeness(Color color) {
    float luma = color_luma(color) + 8;
    float redness = (float)(color.r - color.g) / luma, yellowness = (float)(color.g - color.b) / luma;
    return smoothstep_between(0.03f, 0.1f, redness) * smoothstep_between(0.85f, 0.55f, redness) *
           smoothstep_between(-0.12f, 0, yellowness) * smoothstep_between(0.2f, 0, yellowness - redness) *
           smoothstep_between(20, 40, luma);
}

// Bilinear; the edges extend outwards.
static uint8_t grey_at(const Grey *grey, float x, float y) {
    x = clampf(x - 0.5f, 0, (float)grey->size.width - 1.001f);
    y = clampf(y - 0.5f, 0, (float)grey->size.height - 1.001f);
    int left = (int)x, top = (int)y;
    int across = (int)((x - (float)left) * 256), down = (int)((y - (float)top) * 256);
    const uint8_t *upper = grey->levels + top * grey->size.width + left, *lower = upper + grey->size.width;
    int above = upper[0] * (256 - across) + upper[1] * across, below = lower[0] * (256 - across) + lower[1] * across;
    return (uint8_t)((above * (256 - down) + below * down + (1 << 15)) >> 16);
}

// `to` may be `from`, since no sample is read after it has been written.
static void shrink_grey(Grey *to, const Grey *from, Size size) {
    float across = (float)from->size.width / (float)size.width, down = (float)from->size.height / (float)size.height;
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            to->levels[y * size.width + x] = grey_at(from, ((float)x + 0.5f) * across, ((float)y + 0.5f) * down);
    to->size = size;
}

// A tilted picture is given the room that its corners need.
static Size posed_size(const Pose *pose, Size size) {
    double sine = fabs(sin(pose->degrees * RADIANS_PER_DEGREE)), cosine = cos(pose->degrees * RADIANS_PER_DEGREE);
    return (Size){(int)(size.width * cosine + size.height * sine) + 2 * MARGIN,
                  (int)(size.height * cosine + size.width * sine) + 2 * MARGIN};
}

typedef struct {
    float origin[2], across[2], down[2]; // a place of the posed picture, in the plain one
} Posing;

static Posing posing_of(const Pose *pose, Size plain, Size posed) {
    float sine = (float)sin(pose->degrees * RADIANS_PER_DEGREE),
          cosine = (float)cos(pose->degrees * RADIANS_PER_DEGREE);
    float side = pose->is_mirrored ? -1 : 1;
    Posing posing = {.across = {cosine * side, sine * side}, .down = {-sine, cosine}};
    for (int axis = 0; axis < 2; axis++)
        posing.origin[axis] = ((float)(axis ? plain.height : plain.width) - posing.across[axis] * (float)posed.width -
                               posing.down[axis] * (float)posed.height) /
                              2;
    return posing;
}

static float place_along(const Posing *posing, int axis, float x, float y) {
    return posing->origin[axis] + posing->across[axis] * x + posing->down[axis] * y;
}

static uint8_t posed_level(const Pose *pose, const Posing *posing, const Grey *grey, int x, int y) {
    if (pose->degrees == 0) {
        int column = clamp_int(x - MARGIN, 0, grey->size.width - 1),
            row = clamp_int(y - MARGIN, 0, grey->size.height - 1);
        return grey->levels[row * grey->size.width + (pose->is_mirrored ? grey->size.width - 1 - column : column)];
    }
    float across = place_along(posing, 0, (float)x + 0.5f, (float)y + 0.5f);
    float down = place_along(posing, 1, (float)x + 0.5f, (float)y + 0.5f);
    bool is_inside = fminf(across, down) >= -MARGIN && across <= (float)(grey->size.width + MARGIN) &&
                     down <= (float)(grey->size.height + MARGIN);
    return is_inside ? grey_at(grey, across, down) : 0;
}

static SummedAreas sum_areas(const Search *search, const Posing *posing, const Grey *grey, Size size) {
    int stride = size.width + 1;
    memset(search->sums, 0, (size_t)stride * sizeof(uint32_t));
    memset(search->squares, 0, (size_t)stride * sizeof(uint32_t));
    for (int y = 0; y < size.height; y++) {
        uint32_t *sums = search->sums + (y + 1) * stride, *squares = search->squares + (y + 1) * stride;
        uint32_t sum = sums[0] = 0, square = squares[0] = 0;
        for (int x = 0; x < size.width; x++) {
            uint32_t level = posed_level(search->pose, posing, grey, x, y);
            sums[x + 1] = sums[x + 1 - stride] + (sum += level);
            squares[x + 1] = squares[x + 1 - stride] + (square += level * level);
        }
    }
    return (SummedAreas){search->sums, search->squares, stride};
}

static bool are_near(FaceSighting a, FaceSighting b, float share) {
    return fmaxf(fabsf(a.x - b.x), fabsf(a.y - b.y)) < share * fmaxf(a.size, b.size);
}

static bool add_vote(Search *search, FaceSighting vote, Error *error) {
    for (int i = 0; i < search->cluster_count; i++) {
        FaceSighting *face = &search->clusters[i];
        if (!are_near(*face, vote, SAME_FACE) || fmaxf(face->size, vote.size) > 1.6f * fminf(face->size, vote.size))
            continue;
        face->votes += vote.votes;
        float share = vote.votes / face->votes;
        face->x += (vote.x - face->x) * share;
        face->y += (vote.y - face->y) * share;
        face->size += (vote.size - face->size) * share;
        return true;
    }
    FaceSighting *slot = ARRAY_PUSH(search->clusters, search->cluster_count, error);
    if (slot)
        *slot = vote;
    return slot;
}

static bool add_row_votes(Search *search, const Posing *posing, Size scaled, int y, const uint8_t *depths, int count,
                          Error *error) {
    const Pose *pose = search->pose;
    float scale_x = (float)search->size.width / (float)scaled.width,
          scale_y = (float)search->size.height / (float)scaled.height;
    float window = (float)pose->cascade->window;
    for (int x = 0; x < count; x++) {
        int short_by = pose->cascade->stage_count - depths[x];
        if (short_by > pose->near_stages)
            continue;
        float across = (float)x + window / 2, down = (float)y + window / 2;
        FaceSighting vote = {place_along(posing, 0, across, down) * scale_x,
                             place_along(posing, 1, across, down) * scale_y, window * scale_y,
                             pose->worth * powf(NEAR_MISS_WORTH, (float)short_by)};
        if (!add_vote(search, vote, error))
            return false;
    }
    return true;
}

// Every other row is tried whole. One between is tried only beside windows that came some way.
static bool scan(Search *search, const Grey *grey, Error *error) {
    const Cascade *cascade = search->pose->cascade;
    Size size = posed_size(search->pose, grey->size);
    Posing posing = posing_of(search->pose, grey->size, size);
    SummedAreas areas = sum_areas(search, &posing, grey, size);
    int count = size.width - cascade->window + 1;
    uint8_t *above = search->depths, *below = above + search->depth_stride, *between = below + search->depth_stride;
    for (int y = 0; count > 0 && y + cascade->window <= size.height; y += 2) {
        DISPATCH(cascade_scan_row)(cascade, areas, y, count, NULL, below);
        if (!add_row_votes(search, &posing, grey->size, y, below, count, error))
            return false;
        for (int x = 0; y > 0 && x < count; x++)
            above[x] = above[x] >= PROMISING_STAGES || below[x] >= PROMISING_STAGES;
        if (y > 0)
            DISPATCH(cascade_scan_row)(cascade, areas, y - 1, count, above, between);
        if (y > 0 && !add_row_votes(search, &posing, grey->size, y - 1, between, count, error))
            return false;
        memcpy(above, below, (size_t)count);
    }
    return true;
}

// Each size is made from the last halving, and not from the size before it, which would blur more at each step.
static bool scan_sizes(Search *search, Grey *halved, Grey *grey, FaceSizes sizes, Error *error) {
    for (int level = 0;; level++) {
        double scale = pow(SIZE_STEP, level), face = frontal.window * scale;
        Size size = {(int)lround(search->size.width / scale), (int)lround(search->size.height / scale)};
        if (face > sizes.largest || min_int(size.width, size.height) < frontal.window)
            return true;
        if (halved->size.width >= 2 * size.width)
            shrink_grey(halved, halved, (Size){halved->size.width / 2, halved->size.height / 2});
        shrink_grey(grey, halved, size);
        int pose_count = face >= sizes.smallest_turned ? COUNT_OF(poses) : UPRIGHT_POSES;
        for (search->pose = poses; search->pose < poses + pose_count; search->pose++)
            if (!scan(search, grey, error))
                return false;
    }
}

// Colour tells nothing where there is next to none.
static float colour_worth(const Frame *frame, FaceSighting face) {
    enum { GRID = 6 };
    float skin = 0, chroma = 0;
    for (int i = 0; i < GRID * GRID; i++) {
        int column = i % GRID, row = i / GRID;
        float x = face.x + face.size * 0.6f * (((float)column + 0.5f) / GRID - 0.5f);
        float y = face.y + face.size * 0.6f * (((float)row + 0.5f) / GRID - 0.5f);
        Color color = frame_get(frame, clamp_int((int)x, 0, frame->width - 1), clamp_int((int)y, 0, frame->height - 1));
        skin += faces_skin_likeness(color) / (GRID * GRID);
        chroma += (float)(abs(color.r - color.g) + abs(color.g - color.b)) / (GRID * GRID);
    }
    return (float)lerp(SKINLESS_WORTH, 1,
                       fmaxf(smoothstep_between(0.1f, 0.5f, skin), 0.6f * smoothstep_between(4, 1, chroma)));
}

static void keep_surest(Search *search, FaceSightings *found) {
    while (found->count < FACES_MAX_SIGHTINGS) {
        FaceSighting best = {0};
        for (int i = 0; i < search->cluster_count; i++)
            best = search->clusters[i].votes > best.votes ? search->clusters[i] : best;
        if (best.votes == 0)
            return;
        found->items[found->count++] = best;
        for (int i = 0; i < search->cluster_count; i++)
            if (are_near(search->clusters[i], best, OVERLAPPING))
                search->clusters[i].votes = 0;
    }
}

// The shadows are lifted: the tables were trained mostly on light faces, and would miss dark ones.
bool faces_find(const Frame *frame, FaceSizes sizes, FaceSightings *found, Error *error) {
    found->count = 0;
    if (!faces_can_be_found())
        return true;
    Size size = frame_size(frame), widest = posed_size(&poses[UPRIGHT_POSES], size);
    size_t columns = (size_t)max_int(size.width + 2 * MARGIN, widest.width) + 1;
    size_t corners = columns * (size_t)(max_int(size.height + 2 * MARGIN, widest.height) + 2);
    Grey grey = {size, memory_array((size_t)size.width, (size_t)size.height, error)};
    Grey scaled = {size, memory_array((size_t)size.width, (size_t)size.height, error)};
    Search search = {size, .sums = memory_zeroed(corners, sizeof(uint32_t), error),
                     .squares = memory_zeroed(corners, sizeof(uint32_t), error),
                     .depths = memory_zeroed(columns + MEMORY_SLACK, 3, error), .depth_stride = columns + MEMORY_SLACK};
    bool ok = grey.levels && scaled.levels && search.sums && search.squares && search.depths;
    for (int y = 0; ok && y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            grey.levels[y * size.width + x] = to_byte(sqrtf(255 * color_luma(frame_get(frame, x, y))));
    ok = ok && scan_sizes(&search, &grey, &scaled, sizes, error);
    for (int i = 0; i < search.cluster_count; i++)
        search.clusters[i].votes *= colour_worth(frame, search.clusters[i]);
    keep_surest(&search, found);
    free(grey.levels);
    free(scaled.levels);
    free(search.sums);
    free(search.squares);
    free(search.depths);
    free(search.clusters);
    return ok;
}
