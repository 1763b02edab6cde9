// What a run's files are, by their first frames: photos or clips, clear or opaque, and what else they hold.
#pragma once
#include "engine/stage.h"
#include "media/destination.h"

// Whether its frames say how long they last.
static inline bool header_is_timed(const FileHeader *header) {
    return header->seconds >= 0 || header->info.rate.numerator > 0;
}

// Whether a file clip is one picture with no time of its own. A fault is left for its frame's turn.
bool survey_is_photo(Clip *file);

// Whether any frame of a file shows through. Pictures that might are decoded; a video is taken at its word.
bool survey_shows_through(Clip *file, const char *path, ReadOptions options);

// Says what of a file the output will lack, and refuses if the output would replace that file.
bool survey_tell_losses(Clip *file, const char *path, const Destination *destination, const CarriedTracks *carried,
                        Error *error);

// How long a layer's file lasts; 0 for a lone picture or a pipe. A fault is left for the layer to meet.
double survey_seconds(const ChainContext *context, const char *name);

// For a part of a join, where the next part's sound begins with its picture: warns if sound is lost by that.
void survey_tell_cut_sound(Clip *file, const char *path);
