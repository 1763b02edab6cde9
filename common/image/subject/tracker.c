#include "image/subject/tracker.h"

#include "image/resample.h"

// Pixels of the picture that is searched: those of 16:9 at a height of 216.
static const double SEARCHED_AREA = 384 * 216;

// A photo is searched for faces of half the size.
static const double PHOTO_GAIN = 4;

static const double SEARCH_EVERY_SECONDS = 0.5, INTEREST_LAG_SECONDS = 1.2;

// For a face and for anything else: how far it may stray, as a share of a side, before the camera follows, and how
// long each of the camera's two easings takes.
static const float FACE_LEEWAY = 0.02f, OTHER_LEEWAY = 0.07f;
static const double FACE_LAG_SECONDS = 0.11, OTHER_LAG_SECONDS = 0.45;

// The camera stops when it is within this share of the leeway.
static const float ARRIVED = 0.15f;

static bool search(SubjectTracker *tracker, const Frame *frame, const Glance *glance, bool is_cut, Error *error) {
    double area = SEARCHED_AREA * (tracker->may_be_photo ? PHOTO_GAIN : 1);
    tracker->may_be_photo = false;
    double scale = fmin(sqrt(area / size_area(frame_size(frame))), 2);
    Size size = {max_int((int)(frame->width * scale), 1), max_int((int)(frame->height * scale), 1)};
    Frame small = {0};
    bool ok = resample(&small, frame, size, scale < 1 ? RESAMPLE_AREA : RESAMPLE_SHARP, error);
    if (ok) {
        frame_flatten(&small, (Color){0, 0, 0, 255});
        Interest fresh;
        interest_measure(&fresh, &small, glance, is_cut ? NULL : &tracker->searched);
        float share = is_cut ? 1 : (float)(1 - exp(-tracker->since_search / INTEREST_LAG_SECONDS));
        for (int i = 0; i < GLANCE_CELLS; i++)
            tracker->interest.cells[i] += (fresh.cells[i] - tracker->interest.cells[i]) * share;
        tracker->liveliest = interest_focus(&tracker->interest, is_cut ? NULL : &tracker->goal);
        tracker->searched = *glance;
        tracker->since_search = 0;
        ok = face_tracks_search(&tracker->faces, &small, is_cut, error);
    }
    frame_free(&small);
    return ok;
}

static float focus_distance(Focus a, Focus b) {
    float place = fmaxf(fabsf(a.x - b.x), fabsf(a.y - b.y) / 2);
    float group = fmaxf(fabsf(a.left - b.left), fabsf(a.right - b.right)) / 2;
    return fmaxf(fmaxf(place, group), fmaxf(fabsf(a.size - b.size) / 4, fabsf(a.faceness - b.faceness)));
}

static Focus focus_mix(Focus a, Focus b, float share) {
    return (Focus){a.x + (b.x - a.x) * share,
                   a.y + (b.y - a.y) * share,
                   a.size + (b.size - a.size) * share,
                   a.faceness + (b.faceness - a.faceness) * share,
                   a.left + (b.left - a.left) * share,
                   a.top + (b.top - a.top) * share,
                   a.right + (b.right - a.right) * share,
                   a.bottom + (b.bottom - a.bottom) * share};
}

// A long way is gone more slowly, so that turning to another face is a pan and not a jump.
static void move_camera(SubjectTracker *tracker, Focus target, double seconds) {
    float leeway = target.faceness > 0 ? FACE_LEEWAY : OTHER_LEEWAY, distance = focus_distance(tracker->now, target);
    tracker->is_moving = distance > (tracker->is_moving ? ARRIVED * leeway : leeway);
    if (tracker->is_moving)
        tracker->goal = target;
    double lag = lerp(target.faceness > 0 ? FACE_LAG_SECONDS : OTHER_LAG_SECONDS, OTHER_LAG_SECONDS,
                      smoothstep_between(0.1f, 0.5f, distance));
    float share = (float)(1 - exp(-seconds / lag));
    tracker->eased = focus_mix(tracker->eased, tracker->goal, share);
    tracker->now = focus_mix(tracker->now, tracker->eased, share);
}

bool subject_tracker_see(SubjectTracker *tracker, const Frame *frame, double seconds, PictureSubject *subject,
                         Error *error) {
    Glance glance;
    glance_take(&glance, frame);
    bool is_cut = cut_watch_see(&tracker->cuts, &glance);
    tracker->since_search += seconds;
    if (is_cut)
        tracker->faces.count = 0;
    if (!face_tracks_follow(&tracker->faces, frame, seconds, error))
        return false;
    if ((is_cut || tracker->since_search >= SEARCH_EVERY_SECONDS) && !search(tracker, frame, &glance, is_cut, error))
        return false;
    Focus target = tracker->liveliest;
    face_tracks_focus(&tracker->faces, frame_size(frame), &target);
    if (is_cut) {
        tracker->goal = tracker->eased = tracker->now = target;
        tracker->is_moving = false;
    }
    move_camera(tracker, target, seconds);
    *subject = (PictureSubject){true, tracker->now, tracker->faces.count};
    for (int i = 0; i < tracker->faces.count; i++)
        subject->faces[i] = tracker->faces.items[i].shown;
    return true;
}
