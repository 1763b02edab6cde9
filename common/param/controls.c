#include "param/controls.h"

#include "base/maths.h"

#include <string.h>

static const double NOTE_FALL_SECONDS = 0.5;

static OscValue *find_address(Controls *controls, const char *address) {
    for (int i = 0; i < controls->address_count; i++)
        if (strcmp(controls->addresses[i].address, address) == 0)
            return &controls->addresses[i];
    return NULL;
}

static OscValue *make_room(Controls *controls) {
    if (controls->address_count < CONTROLS_MOST_ADDRESSES)
        return &controls->addresses[controls->address_count++];
    OscValue *oldest = NULL;
    for (OscValue *entry = controls->addresses; entry < controls->addresses + CONTROLS_MOST_ADDRESSES; entry++)
        if (!entry->is_followed && (!oldest || entry->turn < oldest->turn))
            oldest = entry;
    return oldest;
}

void controls_set_address(Controls *controls, const char *address, double value) {
    size_t size = strlen(address) + 1;
    if (size > CONTROLS_ADDRESS_SIZE || !isfinite(value))
        return;
    OscValue *entry = find_address(controls, address);
    if (!entry)
        entry = make_room(controls);
    if (!entry)
        return;
    memcpy(entry->address, address, size);
    entry->value = (float)clamp(value, 0, 1);
    entry->turn = ++controls->turns;
}

double controls_follow_address(Controls *controls, const char *address) {
    OscValue *entry = find_address(controls, address);
    if (!entry)
        return 0;
    entry->is_followed = true;
    return entry->value;
}

void controls_strike_note(Controls *controls, MidiNote note) {
    controls->last_note = note;
    if (controls->note_count < CONTROLS_MOST_NOTES)
        controls->notes[controls->note_count++] = note;
}

// However slow the frames, the first after a note has its whole velocity.
void controls_take(Controls *frame, Controls *arriving, double seconds) {
    for (int i = 0; i < frame->address_count; i++)
        if (frame->addresses[i].is_followed && strcmp(frame->addresses[i].address, arriving->addresses[i].address) == 0)
            arriving->addresses[i].is_followed = true;
    double age = arriving->note_count > 0 ? 0 : seconds - arriving->last_note.seconds;
    double left = clamp(1 - age / NOTE_FALL_SECONDS, 0, 1);
    arriving->note = (float)(arriving->last_note.velocity / 127.0 * left * left);
    *frame = *arriving;
    arriving->note_count = 0;
}
