#include "fx/lolcaption/layout.h"

#include "base/array.h"
#include "base/maths.h"
#include "image/draw.h"

#include <pthread.h>
#include <stdlib.h>

// Shares of the font's size.
#define OUTLINE_SHARE 0.05
#define SHADOW_BLUR_SHARE 0.05
#define SHADOW_OFFSET_SHARE 0.035

// Bebas Neue has no small letters.
const char *layout_style_font(Style style, bool keep_case) {
    return style == STYLE_POSTER                  ? "Noto Serif Regular"
           : style == STYLE_CLASSIC && !keep_case ? "Bebas Neue"
                                                  : "Noto Sans";
}

bool layout_add(CaptionLayout *layout, Place place, const double at[2], Wording *wording, Error *error) {
    bool is_blank = !*wording->text;
    Caption *caption = is_blank ? NULL : ARRAY_PUSH(layout->captions, layout->count, error);
    if (!caption) {
        wording_free(wording);
        return is_blank;
    }
    *caption = (Caption){place, {at ? at[0] : 0, at ? at[1] : 0}, *wording};
    return true;
}

void layout_free(CaptionLayout *layout) {
    for (int i = 0; i < layout->count; i++) {
        Caption *caption = &layout->captions[i];
        wording_free(&caption->wording);
        typeset_free(&caption->typeset);
        frame_free(&caption->text_image);
        frame_free(&caption->part_image);
    }
    free(layout->captions);
    *layout = (CaptionLayout){0};
}

static bool is_off_picture(const Caption *caption, const CaptionLook *look) {
    return caption->place != PLACE_FREE && (look->style == STYLE_BANNER || look->style == STYLE_POSTER);
}

static double given_or(double given, double share, double size) {
    return isnan(given) ? share * size : given;
}

// Text beside the picture has plain ground under it, and needs no outline or shadow.
static TextDecoration decoration_of(const Caption *caption, const CaptionLook *look) {
    double size = is_off_picture(caption, look) ? 0 : caption->typeset.size;
    TextDecoration decoration = look->decoration;
    decoration.outline = given_or(decoration.outline, OUTLINE_SHARE * (look->style == STYLE_SUBTITLE ? 1.4 : 1), size);
    decoration.shadow_blur = given_or(decoration.shadow_blur, SHADOW_BLUR_SHARE, size);
    for (int axis = 0; axis < 2; axis++)
        decoration.shadow_offset[axis] = given_or(decoration.shadow_offset[axis], SHADOW_OFFSET_SHARE, size);
    return decoration;
}

static double margin_of(const CaptionLayout *layout, const CaptionLook *look) {
    return look->margin / 100 * min_int(layout->picture.width, layout->picture.height);
}

// Sizes follow the picture's area, so that a tall picture and a wide one look alike.
static TextBox box_for(const CaptionLayout *layout, const Caption *caption, const CaptionLook *look) {
    static const double top_sizes[] = {
        [STYLE_CLASSIC] = 0.17, [STYLE_BANNER] = 0.07, [STYLE_POSTER] = 0.12, [STYLE_SUBTITLE] = 0.05};
    double width = layout->picture.width, height = layout->picture.height, margin = margin_of(layout, look);
    double share = look->style == STYLE_POSTER && caption->place == PLACE_BOTTOM ? 0.045 : top_sizes[look->style];
    TextBox box = {width - 2 * margin, fmin(0.27 * height, height / 2 - margin), share * sqrt(width * height),
                   look->angle * RADIANS_PER_DEGREE};
    if (caption->place == PLACE_FREE) {
        box.width *= clamp(2 * fmin(caption->at[0], 100 - caption->at[0]) / 100, 0.4, 1);
        box.height = fmin(0.5 * height, height - 2 * margin);
        box.largest_size = fmin(box.largest_size, 0.1 * sqrt(width * height));
    }
    if (is_off_picture(caption, look))
        box.height = fmax(0.5 * height, 0.3 * width);
    else if (!isnan(look->font_size) || look->angle != 0)
        box.height = layout->count > 1 && caption->place != PLACE_FREE ? height / 2 - margin : height - 2 * margin;
    if (!isnan(look->font_size)) {
        box.largest_size = look->font_size;
        box.width = width - 2 * margin;
    }
    if (isnan(look->decoration.outline))
        box.border_per_size = 1.4 * OUTLINE_SHARE;
    else
        box.border = fmin(look->decoration.outline, 0.4 * fmin(box.width, box.height));
    return box;
}

// Half the width and height of the letters with their outline.
static void half_extent(const Caption *caption, const CaptionLook *look, double half[2]) {
    typeset_extent(&caption->typeset, look->angle * RADIANS_PER_DEGREE, half);
    for (int axis = 0; axis < 2; axis++)
        half[axis] = half[axis] * caption->typeset.size / 2 + decoration_of(caption, look).outline;
}

// Video wants even sizes.
static int even(double length) {
    return 2 * (int)ceil(length / 2);
}

// Adds the banner's bars or the poster's frame, and sets the heights of the captions that go there.
static void surround(CaptionLayout *layout, const CaptionLook *look) {
    Rect *picture = &layout->picture;
    bool poster = look->style == STYLE_POSTER;
    double unit = sqrt((double)picture->width * picture->height), gap = 0.04 * unit;
    int edge = poster ? even(0.09 * unit) : 0;
    double below = 0;
    picture->x = picture->y = edge;
    layout->rule = poster ? max_int(1, (int)lround(0.004 * unit)) : 0;
    for (int i = 0; i < layout->count; i++) {
        Caption *caption = &layout->captions[i];
        double half[2];
        if (!is_off_picture(caption, look))
            continue;
        half_extent(caption, look, half);
        if (!poster && caption->place == PLACE_TOP) {
            picture->y = even(2 * (gap + half[1]));
            caption->middle[1] = picture->y / 2.0;
        } else {
            below += (poster && below == 0 ? 1.4 : 1) * gap + 2 * half[1];
            caption->middle[1] = picture->y + picture->height + below - half[1];
        }
    }
    layout->size =
        (Size){picture->width + 2 * edge,
               picture->y + picture->height + max_int(edge, below > 0 ? even(below + (poster ? 1.5 : 1) * gap) : 0)};
}

// As near to `wish` as keeps the caption inside the margins.
static double keep_inside(double wish, double half, double margin, int length) {
    return half + margin > length / 2.0 ? length / 2.0 : clamp(wish, half + margin, length - half - margin);
}

bool layout_arrange(CaptionLayout *layout, Size picture, const CaptionLook *look, const PangoFontDescription *font,
                    Error *error) {
    layout->picture = (Rect){0, 0, picture.width, picture.height};
    for (int i = 0; i < layout->count; i++) {
        Caption *caption = &layout->captions[i];
        TextBox box = box_for(layout, caption, look);
        if (!typeset_fit(&caption->typeset, &caption->wording, font, look->align, &box, error))
            return false;
    }
    surround(layout, look);
    for (int i = 0; i < layout->count; i++) {
        Caption *caption = &layout->captions[i];
        bool is_free = caption->place == PLACE_FREE;
        double half[2], across = is_free ? caption->at[0] / 100 : (double)look->align / ALIGN_RIGHT,
                        down = is_free ? caption->at[1] / 100 : caption->place == PLACE_BOTTOM;
        half_extent(caption, look, half);
        caption->middle[0] =
            layout->picture.x + keep_inside(across * picture.width, half[0], margin_of(layout, look), picture.width);
        if (!is_off_picture(caption, look))
            caption->middle[1] = layout->picture.y +
                                 keep_inside(down * picture.height, half[1], margin_of(layout, look), picture.height);
    }
    return true;
}

static int steps_of(const Caption *caption, Reveal reveal) {
    return reveal == REVEAL_TYPE ? caption->typeset.characters : reveal == REVEAL_WORD ? caption->typeset.words : 1;
}

// Rises quickly to 1, and rebounds a little. It never passes 1, which could push letters off the picture.
static double pop_scale(double t) {
    return t < 0.5 ? 4 * t * t : 1 - 0.12 * sin(TAU * (t - 0.5));
}

static bool render_caption(const Caption *caption, const CaptionLook *look, double progress, Frame *image,
                           Error *error) {
    Stroke stroke = {caption->typeset.size, look->angle * RADIANS_PER_DEGREE, look->color, INT_MAX,
                     look->reveal == REVEAL_WORD};
    TextDecoration decoration = decoration_of(caption, look);
    if (!look->has_color)
        stroke.color = color_rgb(look->style == STYLE_BANNER && is_off_picture(caption, look) ? 0 : 0xffffff);
    if (progress < 1 && look->reveal == REVEAL_POP) {
        double scale = pop_scale(progress);
        stroke.size *= scale;
        decoration.outline *= scale;
        decoration.shadow_blur *= scale;
    } else if (progress < 1) {
        stroke.shown = (int)lround(progress * steps_of(caption, look->reveal));
    }
    return text_image_make(image, &caption->typeset, stroke, decoration, error);
}

bool layout_render_text(CaptionLayout *layout, const CaptionLook *look, Error *error) {
    for (int i = 0; i < layout->count; i++)
        if (!render_caption(&layout->captions[i], look, 1, &layout->captions[i].text_image, error))
            return false;
    return true;
}

static bool get_part_image(Caption *caption, const CaptionLook *look, double shown, Frame *image, Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (caption->part_shown == shown)
        frame_ref(image, &caption->part_image);
    pthread_mutex_unlock(&lock);
    if (image->pixels)
        return true;
    if (!render_caption(caption, look, shown, image, error))
        return false;
    pthread_mutex_lock(&lock);
    frame_ref(&caption->part_image, image);
    caption->part_shown = shown;
    pthread_mutex_unlock(&lock);
    return true;
}

static bool draw_caption(Caption *caption, const CaptionLook *look, double shown, Frame *frame, Error *error) {
    Frame part = {0};
    const Frame *image = shown < 1 ? &part : &caption->text_image;
    bool ok = shown == 1 || get_part_image(caption, look, shown, &part, error);
    if (ok)
        draw_frame_over(frame, image, (int)lround(caption->middle[0] - image->width / 2.0),
                        (int)lround(caption->middle[1] - image->height / 2.0));
    frame_free(&part);
    return ok;
}

static Rect grown(Rect area, int by) {
    return (Rect){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

static bool add_surround(const CaptionLayout *layout, const CaptionLook *look, Frame *frame, Error *error) {
    Frame framed = {0};
    if (!frame_shape(&framed, layout->size.width, layout->size.height, frame->channels, error))
        return false;
    Color white = color_rgb(0xffffff), black = color_rgb(0);
    draw_fill(&framed, (Rect){0, 0, framed.width, framed.height}, look->style == STYLE_POSTER ? black : white);
    if (layout->rule) {
        draw_fill(&framed, grown(layout->picture, 3 * layout->rule), white);
        draw_fill(&framed, grown(layout->picture, 2 * layout->rule), black);
    }
    if (frame->channels == 4)
        draw_fill(&framed, layout->picture, (Color){0});
    draw_frame_over(&framed, frame, layout->picture.x, layout->picture.y);
    frame_swap(frame, &framed);
    frame_free(&framed);
    return true;
}

// Captions appear one after another, each taking as long as it has steps.
bool layout_draw(const CaptionLayout *layout, const CaptionLook *look, RevealProgress progress, Frame *frame,
                 Error *error) {
    if (layout->size.height != frame->height && !add_surround(layout, look, frame, error))
        return false;
    double total = 0, before = 0;
    for (int i = 0; i < layout->count; i++)
        total += layout->captions[i].is_cue ? 0 : steps_of(&layout->captions[i], look->reveal);
    for (int i = 0; i < layout->count; i++) {
        const Caption *caption = &layout->captions[i];
        double steps = steps_of(caption, look->reveal), share = progress.captions, done = share * total - before;
        if (caption->is_cue) {
            share = caption->place == PLACE_TOP ? progress.top_cues : progress.bottom_cues;
            done = share * steps;
        } else {
            before += steps;
        }
        double shown = share >= 1 ? 1 : clamp((look->reveal == REVEAL_POP ? done : ceil(done)) / steps, 0, 1);
        if (shown > 0 && !draw_caption(&layout->captions[i], look, shown, frame, error))
            return false;
    }
    return true;
}
