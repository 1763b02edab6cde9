#include "modules/av/deinterlacer.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>

static int add_filter(Deinterlacer *deinterlacer, const char *name, const char *arguments) {
    AVFilterContext *before = deinterlacer->out;
    int code = avfilter_graph_create_filter(&deinterlacer->out, avfilter_get_by_name(name), name, arguments, NULL,
                                            deinterlacer->graph);
    if (!before)
        deinterlacer->in = deinterlacer->out;
    return code < 0 || !before ? code : avfilter_link(before, 0, deinterlacer->out, 0);
}

static int open_graph(Deinterlacer *deinterlacer, const AVFrame *frame, AVRational time_base) {
    *deinterlacer =
        (Deinterlacer){avfilter_graph_alloc(), .width = frame->width, .height = frame->height, .format = frame->format};
    if (!deinterlacer->graph)
        return AVERROR(ENOMEM);
    deinterlacer->graph->nb_threads = 1;
    char shape[128];
    snprintf(shape, sizeof shape, "video_size=%dx%d:pix_fmt=%d:time_base=%d/%d", frame->width, frame->height,
             frame->format, time_base.num, time_base.den);
    int code = add_filter(deinterlacer, "buffer", shape);
    if (code >= 0)
        code = add_filter(deinterlacer, "yadif", "deint=interlaced");
    if (code >= 0)
        code = add_filter(deinterlacer, "buffersink", NULL);
    return code < 0 ? code : avfilter_graph_config(deinterlacer->graph, NULL);
}

// At the end, and at a change of shape, the graph is told to give up what it holds.
static int feed_graph(Deinterlacer *deinterlacer, StreamDecoder *decoder, AVFrame *frame) {
    int code = decoder_next(decoder, INFINITY, frame);
    if (code < 0)
        return code == AVERROR_EOF ? av_buffersrc_add_frame(deinterlacer->in, NULL) : code;
    if (frame->width == deinterlacer->width && frame->height == deinterlacer->height &&
        frame->format == deinterlacer->format)
        return av_buffersrc_add_frame(deinterlacer->in, frame);
    deinterlacer->waiting = av_frame_clone(frame);
    av_frame_unref(frame);
    return deinterlacer->waiting ? av_buffersrc_add_frame(deinterlacer->in, NULL) : AVERROR(ENOMEM);
}

static int take_filtered(Deinterlacer *deinterlacer, StreamDecoder *decoder, AVFrame *frame) {
    int code;
    while ((code = av_buffersink_get_frame(deinterlacer->out, frame)) == AVERROR(EAGAIN))
        if ((code = feed_graph(deinterlacer, decoder, frame)) < 0)
            return code;
    if (code < 0)
        return code;
    AVRational filtered = av_buffersink_get_time_base(deinterlacer->out);
    if (frame->pts != AV_NOPTS_VALUE)
        frame->pts = av_rescale_q(frame->pts, filtered, decoder->stream->time_base);
    libav_rescale_filtered_duration(frame, filtered, decoder->stream->time_base);
    return code;
}

int deinterlacer_next(Deinterlacer *deinterlacer, StreamDecoder *decoder, AVFrame *frame) {
    av_frame_unref(frame);
    int code =
        deinterlacer->graph ? take_filtered(deinterlacer, decoder, frame) : decoder_next(decoder, INFINITY, frame);
    if (code == AVERROR_EOF && deinterlacer->waiting) {
        av_frame_move_ref(frame, deinterlacer->waiting);
        deinterlacer_close(deinterlacer);
        code = 0;
    }
    if (code < 0 || deinterlacer->graph || !libav_is_interlaced(frame) || frame->width < 3 || frame->height < 4)
        return code;
    code = open_graph(deinterlacer, frame, decoder->stream->time_base);
    if (code >= 0)
        code = av_buffersrc_add_frame(deinterlacer->in, frame);
    return code < 0 ? code : take_filtered(deinterlacer, decoder, frame);
}

void deinterlacer_close(Deinterlacer *deinterlacer) {
    avfilter_graph_free(&deinterlacer->graph);
    av_frame_free(&deinterlacer->waiting);
    *deinterlacer = (Deinterlacer){0};
}
