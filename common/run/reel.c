#include "run/reel.h"

#include <math.h>

static const double TIME_SLACK = 1e-6;

static double tick_seconds(const Reel *reel) {
    return (double)reel->rate.denominator / reel->rate.numerator;
}

// Sets has_ended if there is none.
static bool read_held(Reel *reel, Error *error) {
    if (!feed_read(&reel->feed, &reel->held, &reel->holds, error))
        return false;
    reel->has_ended = !reel->holds;
    reel->is_fetched = false;
    if (reel->holds) {
        reel->held_start = reel->held_end + reel->held.lead;
        reel->held_end = reel->held_start + packet_seconds(&reel->held, reel->unstated_seconds);
    }
    return true;
}

bool reel_open(Reel *reel, Error *error) {
    return read_held(reel, error);
}

void reel_close(Reel *reel) {
    feed_close(&reel->feed);
    packet_free(&reel->held);
}

bool reel_is_lone_picture(Reel *reel) {
    return !reel->held.info.animated && !feed_more(&reel->feed);
}

// A frame that would show for only a part of the usual time is left out, so that a steady rate stays steady.
static bool is_before(const Reel *reel, double start) {
    Ratio usual = reel->held.info.rate;
    double least = usual.numerator > 0 ? (double)usual.denominator / usual.numerator : reel->unstated_seconds;
    return reel->held_start < start - TIME_SLACK && reel->held_end < start + least - TIME_SLACK;
}

bool reel_begin(Reel *reel, Pace pace, Ratio rate, double start, bool *got, Error *error) {
    reel->pace = pace;
    reel->rate = rate;
    while (reel->holds && is_before(reel, start))
        if (!read_held(reel, error))
            return false;
    reel->held_start = fmax(reel->held_start, start);
    reel->origin = reel->held_start;
    *got = reel->holds;
    return true;
}

static bool hand_over(Reel *reel, bool is_wanted, bool is_needed_again, Packet *packet, Error *error) {
    if (is_wanted && !reel->is_fetched && !feed_fetch(&reel->feed, &reel->held, error))
        return false;
    reel->is_fetched |= is_wanted;
    if (is_needed_again) {
        if (is_wanted && !packet_copy(packet, &reel->held, error))
            return false;
        packet->is_last = false;
        return true;
    }
    Packet spare = *packet;
    *packet = reel->held;
    reel->held = spare;
    reel->holds = false;
    return true;
}

// A tick shows the last frame that begins before its middle.
static bool covers_tick(const Reel *reel, int tick) {
    return reel->held_end > reel->origin + (tick + 0.5) * tick_seconds(reel) - TIME_SLACK ||
           (tick == 0 && reel->held.is_last);
}

bool reel_next(Reel *reel, bool is_wanted, Packet *packet, double *seconds, bool *got, Error *error) {
    bool resamples = reel->pace == PACE_RESAMPLE;
    while (!reel->has_ended && (!reel->holds || (resamples && !covers_tick(reel, reel->ticks)))) {
        if (reel->holds && reel->ticks == 0 && !reel->held.format->is_video && !reel->held.reader->fetch &&
            !feed_more(&reel->feed))
            break;
        if (!read_held(reel, error))
            return false;
    }
    *got = reel->holds;
    if (!*got)
        return true;
    reel->ticks++;
    *seconds = reel->pace == PACE_OWN ? reel->held_end - reel->held_start : tick_seconds(reel);
    if (reel->pace == PACE_OWN && reel->ticks > 1)
        *seconds = packet_seconds(&reel->held, tick_seconds(reel));
    return hand_over(reel, is_wanted, resamples && covers_tick(reel, reel->ticks), packet, error);
}
