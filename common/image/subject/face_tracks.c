#include "image/subject/face_tracks.h"

#include "image/resample.h"

// The votes that it takes to be a face, at a shot's start and later on, and to stay one.
static const float VOTES_AT_START = 8, VOTES_LATER = 14, VOTES_TO_STAY = 3;

// There are many more small windows to be wrong about, so a face under this share of the shorter side needs more votes.
static const float LARGE_FACE = 0.22f, MORE_VOTES_IF_SMALL = 16;

// Beside the surest face, one with less than this share of its votes is doubted, unless it has plenty.
static const float DOUBTED_SHARE = 0.25f, PLENTY_OF_VOTES = 18;

// Shares of the shorter side.
static const double SMALLEST_TURNED = 0.16;

static const double KEPT_SECONDS = 1.2, FADE_SECONDS = 0.2, LAG_SECONDS = 0.06, LOOK_EVERY_SECONDS = 0.095;

// In a face's sizes: the side of the square that is searched for it, and the change that is taken for noise.
static const float SEARCHED_SIDE = 1.8f;
static const float TREMOR = 0.07f;
enum { FOLLOWED_FACE_PIXELS = 27 };

// Another face takes over as the main one when it is this much better. One under GROUP_SHARE of its size is a
// bystander.
static const float TAKEOVER = 1.6f, GROUP_SHARE = 0.55f;

static bool is_known(const FaceTracks *tracks, Face face, float aspect) {
    for (int i = 0; i < tracks->count; i++) {
        Face known = tracks->items[i].seen;
        if (fmaxf(fabsf(known.x - face.x) * aspect, fabsf(known.y - face.y)) < 0.6f * fmaxf(known.size, face.size))
            return true;
    }
    return false;
}

bool face_tracks_search(FaceTracks *tracks, const Frame *small, bool at_once, Error *error) {
    FaceSightings found;
    float width = (float)small->width, height = (float)small->height;
    if (!faces_find(small, (FaceSizes){INFINITY, SMALLEST_TURNED * fminf(width, height)}, &found, error))
        return false;
    for (int i = 0; i < found.count && tracks->count < SUBJECT_MAX_FACES; i++) {
        FaceSighting seen = found.items[i];
        Face face = {seen.x / width, seen.y / height, seen.size / height, at_once};
        float smallness = fmaxf(1 - seen.size / fminf(width, height) / LARGE_FACE, 0);
        float least = fmaxf((at_once ? VOTES_AT_START : VOTES_LATER) + MORE_VOTES_IF_SMALL * smallness,
                            fminf(DOUBTED_SHARE * found.items[0].votes, PLENTY_OF_VOTES));
        if (seen.votes >= least && !is_known(tracks, face, width / height))
            tracks->items[tracks->count++] = (FaceTrack){face, face, seen.votes};
    }
    return true;
}

// Leaves `sighting` with no votes if there is none.
static bool look_near(const Frame *frame, Face face, FaceSighting *sighting, Error *error) {
    float size = face.size * (float)frame->height, scale = FOLLOWED_FACE_PIXELS / size;
    int side = max_int((int)(SEARCHED_SIDE * size), 1);
    Rect area = frame_clip(frame, (Rect){(int)(face.x * (float)frame->width) - side / 2,
                                         (int)(face.y * (float)frame->height) - side / 2, side, side});
    Size small_size = {(int)((float)area.width * scale), (int)((float)area.height * scale)};
    *sighting = (FaceSighting){0};
    if (small_size.width < 2 || small_size.height < 2)
        return true;
    Frame part = {0}, small = {0};
    FaceSightings found;
    frame_ref(&part, frame);
    bool ok = frame_narrow(&part, area, error) && resample(&small, &part, small_size, RESAMPLE_AREA, error);
    if (ok)
        frame_flatten(&small, (Color){0, 0, 0, 255});
    double largest = 1.35 * FOLLOWED_FACE_PIXELS;
    ok = ok && faces_find(&small, (FaceSizes){largest, INFINITY}, &found, error);
    if (ok && (found.count == 0 || found.items[0].votes < PLENTY_OF_VOTES))
        ok = faces_find(&small, (FaceSizes){largest, 0}, &found, error);
    if (ok && found.count > 0) {
        FaceSighting best = found.items[0];
        *sighting = (FaceSighting){(float)area.x + best.x * (float)area.width / (float)small.width,
                                   (float)area.y + best.y * (float)area.height / (float)small.height, best.size / scale,
                                   best.votes};
    }
    frame_free(&part);
    frame_free(&small);
    return ok;
}

static bool look_again(FaceTrack *track, const Frame *frame, Error *error) {
    FaceSighting sighting;
    if (!look_near(frame, track->seen, &sighting, error))
        return false;
    track->votes += (sighting.votes - track->votes) * (float)fmin(track->since_look, 1);
    track->since_look = 0;
    if (sighting.votes >= VOTES_TO_STAY) {
        float height = (float)frame->height;
        track->seen = (Face){sighting.x / (float)frame->width, sighting.y / height, sighting.size / height};
        track->unseen_seconds = 0;
    }
    return true;
}

// Only what goes beyond `slack` moves it.
static void drag(float *value, float target, float slack, float share) {
    *value += (clampf(*value, target - slack, target + slack) - *value) * share;
}

static void show(FaceTrack *track, float aspect, double seconds) {
    float share = (float)(1 - exp(-seconds / LAG_SECONDS)), slack = TREMOR * track->shown.size;
    drag(&track->shown.x, track->seen.x, slack / aspect, share);
    drag(&track->shown.y, track->seen.y, slack, share);
    drag(&track->shown.size, track->seen.size, 2 * slack, share / 2);
    double fade = seconds / FADE_SECONDS * (track->unseen_seconds > KEPT_SECONDS ? -1 : 1);
    track->shown.strength = (float)clamp(track->shown.strength + fade, 0, 1);
}

bool face_tracks_follow(FaceTracks *tracks, const Frame *frame, double seconds, Error *error) {
    float width = (float)frame->width, height = (float)frame->height;
    FaceTracks kept = {0};
    for (FaceTrack *track = tracks->items; track < tracks->items + tracks->count; track++) {
        track->unseen_seconds += seconds;
        track->since_look += seconds;
        if (track->since_look >= LOOK_EVERY_SECONDS && !look_again(track, frame, error))
            return false;
        show(track, width / height, seconds);
        bool is_gone = track->unseen_seconds > KEPT_SECONDS && track->shown.strength == 0;
        if (!is_gone && !is_known(&kept, track->seen, width / height))
            kept.items[kept.count++] = *track;
    }
    *tracks = kept;
    return true;
}

static float standing(const FaceTrack *track) {
    return track->shown.size * sqrtf(fminf(track->votes, 2 * PLENTY_OF_VOTES) + 1) * (track->is_main ? TAKEOVER : 1);
}

bool face_tracks_focus(FaceTracks *tracks, Size size, Focus *focus) {
    if (tracks->count == 0)
        return false;
    FaceTrack *chosen = tracks->items, *end = tracks->items + tracks->count;
    for (FaceTrack *track = tracks->items; track < end; track++)
        chosen = standing(track) > standing(chosen) ? track : chosen;
    Face first = chosen->shown;
    *focus = (Focus){first.x, first.y, first.size, 1, first.x, first.y, first.x, first.y};
    for (FaceTrack *track = tracks->items; track < end; track++) {
        Face face = track->shown;
        float down = face.size / 2, across = down * (float)size.height / (float)size.width;
        track->is_main = track == chosen;
        if (face.size < GROUP_SHARE * first.size)
            continue;
        focus->left = fminf(focus->left, face.x - across);
        focus->right = fmaxf(focus->right, face.x + across);
        focus->top = fminf(focus->top, face.y - down);
        focus->bottom = fmaxf(focus->bottom, face.y + down);
    }
    return true;
}
