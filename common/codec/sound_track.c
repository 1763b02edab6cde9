#include "codec/sound_track.h"

#include "io/module.h"

const TrackReader *sound_track_reader(Error *error) {
    return module_find(&module_av, "track_reader", error);
}
