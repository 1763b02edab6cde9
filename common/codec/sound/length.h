// Whether a sound file holds less than it should. libsndfile reads what is there without complaint.
#pragma once
#include <sndfile.h>
#include <stdbool.h>

// `info` is as libsndfile gave it for the file, and `frames_read` is how many came out.
bool audio_is_cut_short(int fd, const SF_INFO *info, double frames_read);
