#include "image/color/palette.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const palette_names[] = {"atari2600", "nes",  "gameboy", "c64",        "pico8", "bricks",
                                     "cga",       "cga4", "ega",     "zxspectrum", "1bit",  NULL};

static const char *const builtin_colors[] = {
    "000000 404040 6c6c6c 909090 b0b0b0 c8c8c8 dcdcdc ececec 444400 646410 848424 a0a034 b8b840 d0d050 e8e85c fcfc68 "
    "702800 844414 985c28 ac783c bc8c4c cca05c dcb468 ecc878 841800 983418 ac5030 c06848 d0805c e09470 eca880 fcbc94 "
    "880000 9c2020 b03c3c c05858 d07070 e08888 eca0a0 fcb4b4 78005c 8c2074 a03c88 b0589c c070b0 d084c0 dc9cd0 ecb0e0 "
    "480078 602090 783ca4 8c58b8 a070cc b484dc c49cec d4b0fc 140084 302098 4c3cac 6858c0 7c70d0 9488e0 a8a0ec bcb4fc "
    "000088 1c209c 3840b0 505cc0 6874d0 7c8ce0 90a4ec a4b8fc 00187c 1c3890 3854a8 5070bc 6888cc 7c9cdc 90b4ec a4c8fc "
    "002c5c 1c4c78 386890 5084ac 689cc0 7cb4d4 90cce8 a4e0fc 003c2c 1c5c48 387c64 509c80 68b494 7cd0ac 90e4c0 a4fcd4 "
    "003c00 205c20 407c40 5c9c5c 74b474 8cd08c a4e4a4 b8fcb8 143800 345c1c 507c38 6c9850 84b468 9ccc7c b4e490 c8fca4 "
    "2c3000 4c501c 687034 848c4c 9ca864 b4c078 ccd488 e0ec9c 442800 644818 846830 a08444 b89c58 d0b46c e8cc7c fce08c",

    "666666 002a88 1412a7 3b00a4 5c007e 6e0040 6c0600 561d00 333500 0b4800 005200 004f08 00404d 000000 000000 000000 "
    "adadad 155fd9 4240ff 7527fe a01acc b71e7b b53120 994e00 6b6d00 388700 0c9300 008f32 007c8d 000000 000000 000000 "
    "ffffff 64b0ff 9290ff c676ff f36aff fe6ecc fe8170 ea9e22 bcbe00 88d800 5ce430 45e082 48cdde 4f4f4f 000000 000000 "
    "ffffff c0dfff d3d2ff e8c8ff fbc2ff fec4ea feccc5 f7d8a5 e4e594 cfef96 bdf4ab b3f3cc b5ebf2 b8b8b8 000000 000000",

    "0f380f 306230 8bac0f 9bbc0f",

    "000000 ffffff 68372b 70a4b2 6f3d86 588d43 352879 b8c76f 6f4f25 433900 9a6759 444444 6c6c6c 9ad284 6c5eb5 959595",

    "000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8 ff004d ffa300 ffec27 00e436 29adff 83769c ff77a8 ffccaa",

    // The common colours of toy bricks; a name follows its colour after a colon.
    "ffffff:white a0a5a9:light-grey 6c6e68:dark-grey 1b1e22:black c91a09:red "
    "720e0f:dark-red ff698f:coral fe8a18:orange a95500:dark-orange f8bb3d:light-orange "
    "f2cd37:yellow fff03a:light-yellow f6d7b3:light-nougat d09168:nougat aa7d55:medium-nougat "
    "e4cd9e:tan 958a73:dark-tan 582a12:reddish-brown 352100:dark-brown 9b9a5a:olive "
    "bbe90b:lime 4b9f4a:bright-green 237841:green 184632:dark-green e0561c:reddish-orange "
    "cdcbc6:very-light-grey 008f9b:turquoise 36aebf:azure 078bc9:dark-azure 9fc3e9:light-blue "
    "5a93db:medium-blue 0055bf:blue 0a3463:dark-blue 6074a1:sand-blue 3f3691:purple "
    "ac78ba:lavender cda4de:light-lavender 923978:magenta c870a0:dark-pink e4adc8:pink",

    "000000 0000aa 00aa00 00aaaa aa0000 aa00aa aa5500 aaaaaa 555555 5555ff 55ff55 55ffff ff5555 ff55ff ffff55 ffffff",

    // The bright cyan and magenta set of CGA's four-colour mode.
    "000000 55ffff ff55ff ffffff",

    "000000 0000aa 00aa00 00aaaa aa0000 aa00aa aaaa00 aaaaaa 000055 0000ff 00aa55 00aaff aa0055 aa00ff aaaa55 aaaaff "
    "005500 0055aa 00ff00 00ffaa aa5500 aa55aa aaff00 aaffaa 005555 0055ff 00ff55 00ffff aa5555 aa55ff aaff55 aaffff "
    "550000 5500aa 55aa00 55aaaa ff0000 ff00aa ffaa00 ffaaaa 550055 5500ff 55aa55 55aaff ff0055 ff00ff ffaa55 ffaaff "
    "555500 5555aa 55ff00 55ffaa ff5500 ff55aa ffff00 ffffaa 555555 5555ff 55ff55 55ffff ff5555 ff55ff ffff55 ffffff",

    "000000 0000d7 d70000 d700d7 00d700 00d7d7 d7d700 d7d7d7 0000ff ff0000 ff00ff 00ff00 00ffff ffff00 ffffff",

    "000000 ffffff",
};

bool palette_add(Palette *palette, Color color, const char *name, Error *error) {
    if (palette->count == PALETTE_MAX_COLORS)
        return FAIL(error, "more than the limit of %d colours", PALETTE_MAX_COLORS);
    palette->colors[palette->count] = color;
    palette->labs[palette->count] = color_to_oklab(color);
    // A long name is cut between characters, so that it stays UTF-8.
    size_t length = strcspn(name, "\t");
    while (length >= PALETTE_NAME_SIZE || (length > 0 && (name[length] & 0xc0) == 0x80))
        length--;
    snprintf(palette->names[palette->count++], PALETTE_NAME_SIZE, "%.*s", (int)length, name);
    return true;
}

bool palette_builtin(Palette *palette, const char *name) {
    int index = text_find_name(palette_names, name);
    Error never_full;
    palette->count = 0;
    if (index < 0)
        return false;
    for (const char *at = builtin_colors[index]; *at;) {
        char *end, label[PALETTE_NAME_SIZE];
        Color color = color_rgb((uint32_t)strtoul(at, &end, 16));
        end += *end == ':';
        at = end + strcspn(end, " ");
        snprintf(label, sizeof label, "%.*s", (int)(at - end), end);
        palette_add(palette, color, label, &never_full);
    }
    return true;
}

int palette_nearest(const Palette *palette, Oklab lab) {
    int best = 0;
    float least = oklab_distance_squared(palette->labs[0], lab);
    for (int i = 1; i < palette->count; i++) {
        float distance = oklab_distance_squared(palette->labs[i], lab);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}
