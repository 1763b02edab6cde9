#include "app/edit/mlt.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

// Editors save their projects anywhere, so paths are absolute.
static bool write_path(Buffer *xml, const char *path, Error *error) {
    char absolute[PATH_MAX];
    bool ok = true;
    for (const char *at = realpath(path, absolute) ? absolute : path; ok && *at; at++)
        ok = strchr("&<>\"\t\n\r", *at) ? buffer_printf(xml, error, "&#%d;", *at) : buffer_append(xml, at, 1, error);
    return ok;
}

// `speed` is 1 unless it needs MLT's timewarp.
static bool write_producer(Buffer *xml, const char *name, int number, const char *path, double speed, int length,
                           Error *error) {
    return buffer_printf(xml, error, "  <producer id=\"%s%d\" in=\"0\" out=\"%d\">\n    <property name=\"resource\">",
                         name, number, length - 1) &&
           (speed == 1 || buffer_printf(xml, error, "%.9g:", speed)) && write_path(xml, path, error) &&
           buffer_printf(xml, error, "</property>\n    <property name=\"length\">%d</property>\n%s  </producer>\n",
                         length, speed == 1 ? "" : "    <property name=\"mlt_service\">timewarp</property>\n");
}

static bool write_entry(Buffer *xml, const char *name, int number, int first, int count, Error *error) {
    return buffer_printf(xml, error, "    <entry producer=\"%s%d\" in=\"%d\" out=\"%d\"/>\n", name, number, first,
                         first + count - 1);
}

static int frame_at(const MltProject *project, double seconds) {
    return (int)clamp(round(seconds * project->rate.numerator / project->rate.denominator), 0, 1e9);
}

static bool write_shots(const Edit *edit, const MltProject *project, const int *frames, Buffer *xml, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < edit->count; i++) {
        const Shot *shot = &edit->shots[i];
        int end = frame_at(project, shot->start / shot->speed) + frames[i + 1] - frames[i];
        ok = write_producer(xml, "shot", i, shot->file, shot->speed, end, error);
    }
    ok = ok && buffer_printf(xml, error, "  <playlist id=\"shots\">\n");
    for (int i = 0; ok && i < edit->count; i++)
        ok = write_entry(xml, "shot", i, frame_at(project, edit->shots[i].start / edit->shots[i].speed),
                         frames[i + 1] - frames[i], error);
    return ok && buffer_printf(xml, error, "  </playlist>\n");
}

static bool write_song(const MltProject *project, int count, Buffer *xml, Error *error) {
    int first = frame_at(project, project->song_start);
    return write_producer(xml, "song", 0, project->song, 1, first + count, error) &&
           buffer_printf(xml, error, "  <playlist id=\"music\">\n") &&
           write_entry(xml, "song", 0, first, count, error) && buffer_printf(xml, error, "  </playlist>\n");
}

static bool write_tracks(const MltProject *project, int count, Buffer *xml, Error *error) {
    static const char song_track[] = "    <track producer=\"music\" hide=\"video\"/>\n"
                                     "    <transition id=\"mix\" mlt_service=\"mix\" a_track=\"0\" b_track=\"1\" "
                                     "always_active=\"1\" sum=\"1\"/>\n";
    return buffer_printf(
        xml, error,
        "  <tractor id=\"edit\" in=\"0\" out=\"%d\">\n    <track producer=\"shots\"%s/>\n%s  </tractor>\n</mlt>\n",
        count - 1, project->has_clip_sound ? "" : " hide=\"audio\"", project->song ? song_track : "");
}

bool mlt_write(const Edit *edit, const MltProject *project, Buffer *xml, Error *error) {
    Size size = project->size;
    int divisor = greatest_common_divisor(size.width, size.height);
    int *frames = edit_frames(edit, project->rate, error);
    bool ok = frames &&
              buffer_printf(xml, error,
                            "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<mlt LC_NUMERIC=\"C\" producer=\"edit\">\n"
                            "  <profile width=\"%d\" height=\"%d\" progressive=\"1\" sample_aspect_num=\"1\" "
                            "sample_aspect_den=\"1\" display_aspect_num=\"%d\" display_aspect_den=\"%d\" "
                            "frame_rate_num=\"%d\" frame_rate_den=\"%d\" colorspace=\"709\"/>\n",
                            size.width, size.height, size.width / divisor, size.height / divisor,
                            project->rate.numerator, project->rate.denominator) &&
              write_shots(edit, project, frames, xml, error) &&
              (!project->song || write_song(project, frames[edit->count], xml, error)) &&
              write_tracks(project, frames[edit->count], xml, error);
    free(frames);
    return ok;
}
