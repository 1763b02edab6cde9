#include "fx/lolcaption/page.h"

#include "base/array.h"
#include "base/maths.h"
#include "image/draw.h"

#include <stdlib.h>

// Shares of the font's size.
#define OUTLINE_SHARE 0.05
#define SHADOW_BLUR_SHARE 0.05
#define SHADOW_OFFSET_SHARE 0.035

// Bebas Neue has no small letters.
const char *page_style_font(Style style, bool keep_case) {
    return style == STYLE_POSTER                  ? "Noto Serif Regular"
           : style == STYLE_CLASSIC && !keep_case ? "Bebas Neue"
                                                  : "Noto Sans";
}

bool page_add(Page *page, Place place, const double at[2], Wording *wording, Error *error) {
    bool is_blank = !*wording->text;
    Caption *caption = is_blank ? NULL : ARRAY_PUSH(page->captions, page->count, error);
    if (!caption) {
        wording_free(wording);
        return is_blank;
    }
    *caption = (Caption){place, {at ? at[0] : 0, at ? at[1] : 0}, *wording};
    return true;
}

void page_free(Page *page) {
    for (int i = 0; i < page->count; i++) {
        Caption *caption = &page->captions[i];
        wording_free(&caption->wording);
        typeset_free(&caption->typeset);
        frame_free(&caption->sticker);
    }
    free(page->captions);
    *page = (Page){0};
}

static bool is_off_picture(const Caption *caption, const CaptionLook *look) {
    return caption->place != PLACE_FREE && (look->style == STYLE_BANNER || look->style == STYLE_POSTER);
}

static double given_or(double given, double share, double size) {
    return isnan(given) ? share * size : given;
}

// Text beside the picture has plain ground under it, and needs no trim.
static Trim trim_of(const Caption *caption, const CaptionLook *look) {
    double size = is_off_picture(caption, look) ? 0 : caption->typeset.size;
    Trim trim = look->trim;
    trim.outline = given_or(trim.outline, OUTLINE_SHARE * (look->style == STYLE_SUBTITLE ? 1.4 : 1), size);
    trim.shadow_blur = given_or(trim.shadow_blur, SHADOW_BLUR_SHARE, size);
    for (int axis = 0; axis < 2; axis++)
        trim.shadow_offset[axis] = given_or(trim.shadow_offset[axis], SHADOW_OFFSET_SHARE, size);
    return trim;
}

static double margin_of(const Page *page, const CaptionLook *look) {
    return look->margin / 100 * min_int(page->picture.width, page->picture.height);
}

// Sizes follow the picture's area, so that a tall picture and a wide one look alike.
static TextBox box_for(const Page *page, const Caption *caption, const CaptionLook *look) {
    static const double top_sizes[] = {
        [STYLE_CLASSIC] = 0.17, [STYLE_BANNER] = 0.07, [STYLE_POSTER] = 0.12, [STYLE_SUBTITLE] = 0.05};
    double width = page->picture.width, height = page->picture.height, margin = margin_of(page, look);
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
        box.height = page->count > 1 && caption->place != PLACE_FREE ? height / 2 - margin : height - 2 * margin;
    if (!isnan(look->font_size)) {
        box.largest_size = look->font_size;
        box.width = width - 2 * margin;
    }
    if (isnan(look->trim.outline))
        box.border_per_size = 1.4 * OUTLINE_SHARE;
    else
        box.border = fmin(look->trim.outline, 0.4 * fmin(box.width, box.height));
    return box;
}

// Half the width and height of the letters with their outline.
static void half_extent(const Caption *caption, const CaptionLook *look, double half[2]) {
    typeset_extent(&caption->typeset, look->angle * RADIANS_PER_DEGREE, half);
    for (int axis = 0; axis < 2; axis++)
        half[axis] = half[axis] * caption->typeset.size / 2 + trim_of(caption, look).outline;
}

// Video wants even sizes.
static int even(double length) {
    return 2 * (int)ceil(length / 2);
}

// Adds the banner's bars or the poster's frame, and sets the heights of the captions that go there.
static void surround(Page *page, const CaptionLook *look) {
    Rect *picture = &page->picture;
    bool poster = look->style == STYLE_POSTER;
    double unit = sqrt((double)picture->width * picture->height), gap = 0.04 * unit;
    int edge = poster ? even(0.09 * unit) : 0;
    double below = 0;
    picture->x = picture->y = edge;
    page->rule = poster ? max_int(1, (int)lround(0.004 * unit)) : 0;
    for (int i = 0; i < page->count; i++) {
        Caption *caption = &page->captions[i];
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
    page->size =
        (Size){picture->width + 2 * edge,
               picture->y + picture->height + max_int(edge, below > 0 ? even(below + (poster ? 1.5 : 1) * gap) : 0)};
}

// As near to `wish` as keeps the caption inside the margins.
static double keep_inside(double wish, double half, double margin, int length) {
    return half + margin > length / 2.0 ? length / 2.0 : clamp(wish, half + margin, length - half - margin);
}

bool page_lay_out(Page *page, Size picture, const CaptionLook *look, const PangoFontDescription *font, Error *error) {
    page->picture = (Rect){0, 0, picture.width, picture.height};
    for (int i = 0; i < page->count; i++) {
        Caption *caption = &page->captions[i];
        TextBox box = box_for(page, caption, look);
        if (!typeset_fit(&caption->typeset, &caption->wording, font, look->align, &box, error))
            return false;
    }
    surround(page, look);
    for (int i = 0; i < page->count; i++) {
        Caption *caption = &page->captions[i];
        bool is_free = caption->place == PLACE_FREE;
        double half[2], across = is_free ? caption->at[0] / 100 : (double)look->align / ALIGN_RIGHT,
                        down = is_free ? caption->at[1] / 100 : caption->place == PLACE_BOTTOM;
        half_extent(caption, look, half);
        caption->middle[0] =
            page->picture.x + keep_inside(across * picture.width, half[0], margin_of(page, look), picture.width);
        if (!is_off_picture(caption, look))
            caption->middle[1] =
                page->picture.y + keep_inside(down * picture.height, half[1], margin_of(page, look), picture.height);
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

static bool ink_caption(Caption *caption, const CaptionLook *look, double progress, Error *error) {
    Stroke stroke = {caption->typeset.size, look->angle * RADIANS_PER_DEGREE, look->color, INT_MAX,
                     look->reveal == REVEAL_WORD};
    Trim trim = trim_of(caption, look);
    if (!look->has_color)
        stroke.color = color_rgb(look->style == STYLE_BANNER && is_off_picture(caption, look) ? 0 : 0xffffff);
    if (progress < 1 && look->reveal == REVEAL_POP) {
        double scale = pop_scale(progress);
        stroke.size *= scale;
        trim.outline *= scale;
        trim.shadow_blur *= scale;
    } else if (progress < 1) {
        stroke.shown = (int)lround(progress * steps_of(caption, look->reveal));
    }
    return sticker_make(&caption->sticker, &caption->typeset, stroke, trim, error);
}

// Captions appear one after another, each taking as long as it has steps.
bool page_ink(Page *page, const CaptionLook *look, double progress, Error *error) {
    double total = 0, before = 0;
    for (int i = 0; i < page->count; i++)
        total += steps_of(&page->captions[i], look->reveal);
    for (int i = 0; i < page->count; i++) {
        Caption *caption = &page->captions[i];
        double steps = steps_of(caption, look->reveal), done = progress * total - before;
        double own = progress >= 1 ? 1 : clamp((look->reveal == REVEAL_POP ? done : ceil(done)) / steps, 0, 1);
        before += steps;
        if (own > 0 && own != caption->progress && !ink_caption(caption, look, own, error))
            return false;
        caption->progress = own;
    }
    return true;
}

static Rect grown(Rect area, int by) {
    return (Rect){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

static bool add_surround(const Page *page, const CaptionLook *look, Frame *frame, Error *error) {
    Frame framed = {0};
    if (!frame_shape(&framed, page->size.width, page->size.height, frame->channels, error))
        return false;
    Color white = color_rgb(0xffffff), black = color_rgb(0);
    draw_fill(&framed, (Rect){0, 0, framed.width, framed.height}, look->style == STYLE_POSTER ? black : white);
    if (page->rule) {
        draw_fill(&framed, grown(page->picture, 3 * page->rule), white);
        draw_fill(&framed, grown(page->picture, 2 * page->rule), black);
    }
    if (frame->channels == 4)
        draw_fill(&framed, page->picture, (Color){0});
    draw_frame_over(&framed, frame, page->picture.x, page->picture.y);
    frame_swap(frame, &framed);
    frame_free(&framed);
    return true;
}

bool page_print(const Page *page, const CaptionLook *look, Frame *frame, Error *error) {
    if (page->size.height != frame->height && !add_surround(page, look, frame, error))
        return false;
    for (int i = 0; i < page->count; i++) {
        const Caption *caption = &page->captions[i];
        if (caption->progress > 0)
            draw_frame_over(frame, &caption->sticker, (int)lround(caption->middle[0] - caption->sticker.width / 2.0),
                            (int)lround(caption->middle[1] - caption->sticker.height / 2.0));
    }
    return true;
}
