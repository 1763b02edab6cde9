#include "image/draw.h"

#include "image/draw_kernel.h"

#include <string.h>

// ASCII from the space on. Each base-32 digit is a row of five dots, top first; the eighth is for descenders.
static const char glyphs[][LABEL_HEIGHT] = {
    "",         "4444404",  "aa",       "aavavaa", "4fke5u4",  "pp248jj", "cik8lid", "44",      "2488842", "8422248",
    "04lel40",  "044v440",  "00000448", "000v",    "00000cc",  "11248gg", "ehjlphe", "4c4444e", "eh1248v", "eh161he",
    "26aiv22",  "vgu11he",  "68guhhe",  "v124888", "ehhehhe",  "ehhf12c", "0cc0cc",  "0cc0c48", "248g842", "00v0v",
    "8421248",  "eh12404",  "ehnlnge",  "ehhvhhh", "uhhuhhu",  "ehggghe", "uhhhhhu", "vgguggv", "vgguggg", "ehgnhhf",
    "hhhvhhh",  "e44444e",  "72222ic",  "hikokih", "ggggggv",  "hrllhhh", "hhpljhh", "ehhhhhe", "uhhuggg", "ehhhlid",
    "uhhukih",  "fgge11u",  "v444444",  "hhhhhhe", "hhhhha4",  "hhhllla", "hha4ahh", "hha4444", "v1248gv", "e88888e",
    "gg84211",  "e22222e",  "4ah",      "000000v", "84",       "00e1fhf", "gguhhhu", "00fgggf", "11fhhhf", "00ehvge",
    "698s888",  "00fhhf1e", "gguhhhh",  "40c444e", "206222ic", "ggikoki", "c44444e", "00qllll", "00uhhhh", "00ehhhe",
    "00uhhugg", "00fhhf11", "00mpggg",  "00fge1u", "88s8896",  "00hhhjd", "00hhha4", "00hhlla", "00ha4ah", "00hhhf1e",
    "00v248v",  "344o443",  "4444444",  "o44344o", "008l2",
};

void draw_fill(Frame *frame, Rect area, Color color) {
    area = frame_clip(frame, area);
    for (int x = 0; x < area.width; x++)
        frame_set(frame, area.x + x, area.y, color);
    for (int y = 1; y < area.height; y++)
        memcpy(frame_pixel(frame, area.x, area.y + y), frame_pixel(frame, area.x, area.y),
               (size_t)area.width * (size_t)frame->channels);
}

void draw_pixel_over(Frame *frame, int x, int y, Color color) {
    if (color.a == 0)
        return;
    if (color.a < 255) {
        Color under = frame_get(frame, x, y);
        unsigned top = color.a * 255u, bottom = under.a * (255u - color.a), total = top + bottom;
        color =
            (Color){(uint8_t)((color.r * top + under.r * bottom + total / 2) / total),
                    (uint8_t)((color.g * top + under.g * bottom + total / 2) / total),
                    (uint8_t)((color.b * top + under.b * bottom + total / 2) / total), (uint8_t)((total + 127) / 255)};
    }
    frame_set(frame, x, y, color);
}

void draw_frame_over(Frame *frame, const Frame *picture, int x, int y) {
    Rect area = frame_clip(frame, (Rect){x, y, picture->width, picture->height});
    for (int row = area.y; row < area.y + area.height; row++) {
        uint8_t *to = frame_pixel(frame, area.x, row);
        const uint8_t *from = frame_pixel(picture, area.x - x, row - y);
        if (picture->channels == 4)
            DISPATCH(draw_row_over)(to, frame->channels, from, area.width);
        else if (frame->channels == 3)
            memcpy(to, from, (size_t)area.width * 3);
        else
            for (int column = area.x; column < area.x + area.width; column++)
                frame_set(frame, column, row, frame_get(picture, column - x, row - y));
    }
}

void draw_label(Frame *frame, int x, int y, int scale, const char *text, Color color) {
    for (; *text; text++, x += LABEL_ADVANCE * scale) {
        const char *rows = glyphs[(*text >= ' ' && *text <= '~' ? *text : '?') - ' '];
        for (int row = 0; rows[row]; row++) {
            int dots = rows[row] <= '9' ? rows[row] - '0' : rows[row] - 'a' + 10;
            for (int dot = 0; dot < 5; dot++)
                if (dots & 16 >> dot)
                    draw_fill(frame, (Rect){x + dot * scale, y + row * scale, scale, scale}, color);
        }
    }
}
