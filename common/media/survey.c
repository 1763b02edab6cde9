#include "media/survey.h"

#include "base/log.h"

#include <string.h>

bool survey_is_photo(Clip *file) {
    FileHeader header;
    FrameInfo second;
    Error ignored;
    bool exists;
    if (!file_clip_header(file, &header, &ignored) || header_is_timed(&header))
        return false;
    return clip_describe(file, 1, &second, &exists, &ignored) && !exists;
}

static bool may_show_through(const Format *format, const StreamInfo *info) {
    return info->has_alpha || (format->has_alpha && !format->is_video && !info->is_opaque);
}

bool survey_shows_through(Clip *file, const char *path, ReadOptions options) {
    FileHeader header;
    Error ignored;
    if (!file_clip_header(file, &header, &ignored) || !may_show_through(header.format, &header.info))
        return false;
    if (header.format->is_video || !file->can_seek || strcmp(path, "-") == 0)
        return header.format->is_video;
    ImageStream stream;
    Packet packet = {0};
    bool is_found = false;
    bool ok = image_stream_open(&stream, path, options, &ignored);
    while (ok && !is_found && image_stream_more(&stream)) {
        ok = image_stream_read(&stream, &packet, &ignored) && image_stream_fetch(&stream, &packet, &ignored) &&
             packet_decode(&packet, &ignored);
        is_found = ok && image_shows_through(&packet.frame);
    }
    packet_free(&packet);
    image_stream_close(&stream);
    return is_found;
}

static void list_loss(Buffer *text, int count, const char *what) {
    if (count > 0)
        buffer_printf(text, &(Error){0}, "%s%d %s%s", text->size ? " and " : "", count, what, count > 1 ? "s" : "");
}

// Sound that the user has muted or replaced is no loss.
static void list_losses(const FileHeader *header, const Destination *destination, const CarriedTracks *carried,
                        Buffer *text) {
    const MediaOptions *options = destination->rules->options;
    const Format *format = destination->output.format;
    FurtherParts lost = header->info.further;
    if (options->mute || options->audio.name || carried->has_sounds)
        lost.sounds = 0;
    if (carried->path && format->subtitle_codec)
        lost.text_subtitles = 0;
    if (carried->path && format->holds_any_subtitles)
        lost.drawn_subtitles = 0;
    list_loss(text, lost.pictures,
              header->format->is_video    ? "further video track"
              : header->format->has_pages ? "further page"
                                          : "further picture");
    list_loss(text, lost.sounds, "further sound track");
    list_loss(text, lost.text_subtitles + lost.drawn_subtitles, "subtitle track");
    list_loss(text, lost.unreadable, "unreadable track");
}

bool survey_tell_losses(Clip *file, const char *path, const Destination *destination, const CarriedTracks *carried,
                        Error *error) {
    FileHeader header;
    if (!file_clip_header(file, &header, &(Error){0}))
        return true;
    Buffer text = {0};
    list_losses(&header, destination, carried, &text);
    const char *losses = text.size > 0 ? (const char *)text.data : NULL;
    bool ok = true;
    if ((losses || header.is_cut_down) && destination->path && source_is_file(path, destination->path))
        ok = FAIL(error, "%s: the output would replace it, and lose %s; choose another name", source_name(path),
                  losses ? losses : "all but its first frame");
    else if (losses && !destination->previews)
        log_note("%s: warning: the output leaves out %s", source_name(path), losses);
    else if (header.is_cut_down)
        log_note("%s: only the first frame of this animation is used; .apng, .gif or .webp would hold them all",
                 source_name(path));
    buffer_free(&text);
    return ok;
}

double survey_seconds(const ChainContext *context, const char *name) {
    Error ignored;
    FrameInfo last;
    int count = 0;
    Clip *clip = context->open_clip(context->services.context, name, &ignored);
    bool moves = clip && clip->can_seek && strcmp(name, "-") != 0 && clip_measure(clip, &count, &ignored) &&
                 count > 1 && clip_info(clip, count - 1, &last, &ignored);
    clip_release(clip);
    return moves ? ticks_seconds(last.time + last.duration) : 0;
}

void survey_tell_cut_sound(Clip *file, const char *path) {
    static const double UNNOTICED_SECONDS = 0.25;
    FileHeader header;
    if (file_clip_header(file, &header, &(Error){0}) && header.info.sound_overhang > UNNOTICED_SECONDS)
        log_note("%s: warning: the %.2f s of sound after its picture are left out of the join", source_name(path),
                 header.info.sound_overhang);
}
