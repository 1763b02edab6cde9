#include "fx/datamosh/schedule.h"

#include "base/maths.h"
#include "fx/datamosh/params.h"

static const double USUAL_HEAL_SECONDS = 2.5, STUMBLE_SECONDS = 0.5;

// A pipe cannot be read ahead, so it is taken to have no cut once it has gone this long without one.
static const double PIPE_WAIT_SECONDS = 1;

static double heal_seconds(const MoshParams *params) {
    if (!isnan(params->heal))
        return params->heal;
    return mosh_mode(params) == MOSH_TRANSFER ? 0 : USUAL_HEAL_SECONDS;
}

// Someone at a controller cannot wait for a cut, or for the last mosh to heal.
static bool is_played(const FrameJob *job) {
    return job->info->controls && OPTION_SWEPT(job->host->options, MoshParams, amount);
}

static bool begins_without_cut(const MoshSchedule *schedule, const FrameJob *job) {
    if (is_played(job))
        return !schedule->is_moshing || schedule->last_amount == 0;
    if (schedule->is_moshing)
        return false;
    if (mosh_mode(job->params) != MOSH_CUT)
        return true;
    if (schedule->has_seen_cut || job->cuts == CUTS_SOME)
        return false;
    return job->cuts == CUTS_NONE || job->start >= PIPE_WAIT_SECONDS;
}

MoshMoment mosh_schedule_next(MoshSchedule *schedule, const FrameJob *job) {
    MoshMoment moment = {.is_cut = cut_finder_see(&schedule->finder, job->in, job->info)};
    // Black has nothing to smear, and would only hide the picture that follows.
    if (schedule->finder.follows_black && (moment.is_cut || !schedule->is_moshing)) {
        schedule->is_moshing = false;
        return (MoshMoment){0};
    }
    schedule->has_seen_cut |= moment.is_cut;
    moment.begins = moment.is_cut || (job->index > 0 && begins_without_cut(schedule, job));
    schedule->last_amount = ((const MoshParams *)job->params)->amount;
    if (moment.begins) {
        schedule->is_moshing = true;
        schedule->began_at_cut = moment.is_cut;
        schedule->began = job->start;
    }
    double heal = heal_seconds(job->params), age = job->start - schedule->began;
    moment.healed = heal > 0 ? clamp(age / heal, 0, 1) : 0;
    schedule->is_moshing &= moment.healed < 1;
    moment.is_moshing = schedule->is_moshing;
    moment.stumbles =
        mosh_mode(job->params) == MOSH_CUT && !schedule->began_at_cut && (heal == 0 || age < STUMBLE_SECONDS);
    return moment;
}
