#include "app/look/builtin.h"

#include "base/memory.h"
#include "base/text.h"

#define LOOK(stages) "version = 1\n" stages

// A pixscript stage, and a line whose value is a formula.
#define SCRIPT(text) "[pixscript]\nexpression = \"" text "\"\n"
#define FORMULA(option, text) option " = \"=" text "\"\n"

// For stages that only recolour.
#define FADED FORMULA("opacity", "strength")

// Stronger colours, with the shadows lifted, for what then has few colours to work with.
#define VIVID SCRIPT("v = max(mix(luma(c), c, 1 + 0.45 * strength), 0); v ^ (1 / (1 + 0.18 * strength))")

// A band of light that passes every four seconds.
#define GLINT(depth) SCRIPT("c * (1 + " depth " * strength * sin(3 * x + 2 * y - tau * t / 4))")

// In a script, `far` is 0 on the subject and 1 well away from it.
#define FAR                                                                                                            \
    "r = clamp(subject_size, 0.14, 0.3); far = smoothstep(0.6 * r, 1.5 * r, hypot((x - subject_x) * aspect, 0.8 * (y " \
    "- subject_y))); "

#define SPARING_FACES "matte = face\nmatte-invert\n"

#define SOUND(options) "[wavbend]\n" options FORMULA("amount", "strength")

// clang-format off
static const BuiltinLook looks[] = {
    {"home-video", "a family's tape, warm and worn", LOOK(
        "[cmxskin]\nblack = #06020a\nwhite = #fff8ec\n" FADED
        "[ntscify]\npreset = camcorder\ndate = 1994-07-23 18:05\n" FORMULA("noise", "0.5 * strength")
        FORMULA("warmth", "0.3 * strength") FORMULA("halo", "0.55 * strength") FORMULA("lift", "0.5 * strength"))},
    {"late-show", "a far station on a bedroom set", LOOK(
        "[cmxskin]\nblack = #060a1c\nwhite = #eaf4ff\n" FADED
        "[ntscify]\npreset = rf\nlines = 300\nsaturation = 1.25\n" FORMULA("noise", "0.5 * strength")
        FORMULA("ghost", "0.3 * strength") FORMULA("scanlines", "0.5 * strength") FORMULA("glow", "0.6 * strength")
        FORMULA("curve", "0.6 * strength")
        SOUND("preset = radio\nlowpass = 6000\nwhistle = 0.15\nhum = 0.35\nreverb = 0.1\nreverb-time = 0.4\n"))},
    {"pirate-signal", "a broadcast that is breaking up", LOOK(
        SCRIPT(FAR "n = floor(t * 7); band = floor(11 * y + 3 * noise(7 * y, n)); hit = random(band, n) < 0.5; "
               "d = strength * hit * (random(band, n, 1) - 0.5) * (0.04 + 0.3 * far); "
               "v = rgb(src(x + 1.3 * d + 0.008 * strength, y).r, src(x + d, y).g, src(x + 0.6 * d, y).b); "
               "v = mix(v, rgb(0.25 + v.b, 0.6 * v.r, 0.3 + v.g), min(strength, 1) * far * (random(band, n, 2) < 0.22)); "
               "mix(v, random(floor(x * 260), floor(y * 200), n), 0.7 * min(strength, 1) * far * (random(band, n, 3) < 0.15))")
        "[ntscify]\npreset = vhs-ep\ntracking = 0.6\nbursts = 0.4\nsnow = 0.4\nsaturation = 1.5\nglow = 0.3\n"
        FORMULA("noise", "0.55 * strength")
        SOUND("preset = radio\nfading = 0.8\nstatic = 0.7\ndropouts = 0.4\ndamage = 0.25\n"))},
    {"vaporwave", "pink and blue, on tape", LOOK(
        SCRIPT("l = smoothstep(-0.1, 1, luma(c)); low = mix(rgb(0.12, 0.02, 0.35), rgb(1, 0.25, 0.7), min(2 * l, 1)); "
               "mix(c, mix(low, rgb(0.45, 1, 0.95), smoothstep(0.5, 1, l)), min(strength, 1))")
        "[ntscify]\npreset = vhs\n" FORMULA("chroma-delay", "0.9 * strength") FORMULA("glow", "0.5 * strength")
        FORMULA("scanlines", "0.25 * strength") FORMULA("noise", "0.5 * strength"))},
    {"night-vision", "green phosphor through an eyepiece", LOOK(
        "[ntscify]\npreset = mono\ncontrast = 1.1\nglow = 0.45\n" FORMULA("luma-noise", "0.9 * strength")
        FORMULA("scanlines", "0.3 * strength")
        SCRIPT("rim = smoothstep(1.05, 0.8, 2 * hypot(x - 0.5, y - 0.5) * min(strength, 1.3)); "
               "mix(c, (rgb(0, 0.07, 0.015) + rgb(0.5, 0.95, 0.38) * luma(c) ^ 0.75) * (0.06 + 0.94 * rim), min(strength, 1))"))},
    {"security", "a shop's camera, recorded over too often", LOOK(
        "[pixscript]\npreset = bulge\nset = \"amount==0.22 * strength\"\nset = radius=1.1\n"
        "[ntscify]\npreset = vhs-ep\nlines = 240\nosd = rec,clock\ndate = 1998-03-14 02:47\ncontrast = 1.2\n"
        FORMULA("noise", "0.5 * strength") FORMULA("scanlines", "0.35 * strength")
        "[cmxskin]\nmono\nblack = #10161c\nwhite = #e2f0ee\n" FADED
        SOUND("preset = telephone\nstarve = 0.5\nhum = 0.5\nreverb = 0.25\nreverb-time = 0.8\n"))},
    {"console", "a cartridge game on the family's television", LOOK(
        VIVID
        "[pixelize]\npalette = pico8\n" FORMULA("strength", "0.6 * strength")
        SCRIPT("gap = 0.5 + 0.5 * cos(tau * y * h / max(round(h / 140), 3)); "
               "c * (1 + strength * (0.17 - 0.3 * gap + 0.04 * sin(tau * (y - t / 2))))")
        SOUND("preset = nes\n"))},
    {"cathedral", "a window of stained glass", LOOK(
        SCRIPT("mix(luma(c), c, 1 + 0.45 * strength)")
        "[voronoize]\ncells = 20000\nplacement = even\nrelax = 1\nborder = 0.6\nborder-color = #14120f90\nmatte = face\n"
        "[voronoize]\nstyle = glass\ncells = 1500\n" FORMULA("border-color", "0.08, 0.07, 0.06, strength") SPARING_FACES
        GLINT("0.16"))},
    {"kaleidoscope", "the subject, mirrored round a turning rose", LOOK(
        SCRIPT("u = (x - 0.5) * aspect; v = y - 0.5; k = 1 / min(aspect, 1); sides = round(2 + 6 * strength); "
               "a = (abs(fract(atan2(u, -v) * sides / tau + 0.5) - 0.5)) * tau / sides; r = hypot(u, v) * k; "
               "size = clamp(2.6 * subject_size, 0.6, 1.1); "
               "along = abs((r * cos(a) + 0.02 * sin(tau * t / 4)) % 0.9 - 0.45) * 1.8 - 0.3; across = r * sin(a) * 1.8; "
               "src(subject_x + size * (across + 0.03 * (1 - cos(tau * t / 4))) / aspect, subject_y + size * along)")
        VIVID)},
    {"risograph", "pink and blue ink on warm paper", LOOK(
        "[halftone]\npreset = riso\npunch = 0.6\n"
        FORMULA("misregister", "strength * (0.35 + 0.25 * random(floor(6 * t)))") FORMULA("lines", "150 / max(strength, 0.5)")
        GLINT("0.02"))},
    {"toy-box", "bright plastic bricks", LOOK(
        "[reframe]\n" FORMULA("zoom", "1 + min(strength, 1) * subject_face * clamp(0.3 / subject_size - 1, 0, 1)")
        VIVID
        "[brickify]\n" FORMULA("studs", "80 / max(strength, 0.5)")
        GLINT("0.08"))},
    {"melt", "the world runs down in drips round the subject", LOOK(
        SCRIPT(FAR "u = x * aspect; drips = 0.5 * noise(3 * u) + sqrt(abs(sin(21 * u + 6 * noise(4 * u, 3)))) * noise(8 * u, 5) ^ 2; "
               "sag = strength * (0.06 + 0.94 * far) * smoothstep(0, 0.5, y) * drips * (0.34 + 0.1 * sin(tau * t / 4 + 5 * u)); "
               "wave = 0.12 * sag * sin(9 * y + 4 * u - tau * t / 4); "
               "v = rgb(src(x + wave, y - 1.12 * sag).r, src(x + wave, y - sag).g, src(x + wave, y - 0.88 * sag).b); "
               "mix(v, v * (1 + 0.6 * cos(22 * sag + rgb(0, 2, 4))), min(5 * sag, 0.75))")
        VIVID)},
    {"comic", "inked lines over four-colour dots", LOOK(
        SCRIPT("d = 0.0035; e = d / aspect; l = luma(c); "
               "around = luma(src(x + e, y + d) + src(x - e, y + d) + src(x + e, y - d) + src(x - e, y - d)) / 4; "
               "ink = smoothstep(0.03, 0.08, (around - l) * strength); v = max(mix(l, c, 1.5), 0) ^ 0.8; "
               "mix(v, (floor(4 * v) + smoothstep(0.3, 0.7, fract(4 * v))) / 4, 0.6) * (1 - ink)")
        "[halftone]\npreset = comic\npunch = 0.4\n" FORMULA("lines", "100 / max(strength, 0.5)")
        FORMULA("misregister", "0.15 + 0.25 * random(floor(4 * t))"))},
    {"newspaper", "a press photo on old newsprint", LOOK(
        SCRIPT("smoothstep(-0.2, 1.05, luma(c) ^ 0.8)")
        "[halftone]\npreset = newspaper\npaper = #e6d9b8\n" FORMULA("lines", "95 / max(strength, 0.5)")
        FORMULA("angle", "45 + random(floor(4 * t))"))},
    {"photocopy", "a copy of a copy, low on toner", LOOK(
        SCRIPT("n = floor(6 * t); d = 0.012; e = d / aspect; "
               "around = luma(src(x + e, y) + src(x - e, y) + src(x, y + d) + src(x, y - d)) / 4; "
               "l = 2 * luma(c) ^ 0.6 - 1.35 * around ^ 0.6 + 0.2; "
               "grit = 0.3 * (noise(420 * x * aspect, 420 * y, 9 * n) - 0.5) + 0.12 * (noise(60 * x, 0.6 * y, n) - 0.5); "
               "soft = 0.03 / max(strength, 0.1) ^ 2; "
               "smoothstep(0.52 - soft, 0.52 + soft, l + strength * (grit - 0.4 * smoothstep(0.05, 0, min(x, 1 - x))))")
        "[cmxskin]\nblack = #16141a\nwhite = #f4f5f7\n")},
    {"super-8", "a warm home film that jumps in the gate", LOOK(
        SCRIPT("n = floor(18 * t); u = x + 0.004 * strength * (random(n) - 0.5); v = y + 0.008 * strength * (random(n, 1) - 0.5); "
               "p = (src(u - 0.0012, v) + src(u + 0.0012, v + 0.0012)) / 2; "
               "p = mix(p, smoothstep(-0.2, 1.1, p) * rgb(1.08, 0.92, 0.62) + rgb(0.06, 0.05, 0.06), min(strength, 1.2)); "
               "p = p * (1 + 0.1 * strength * (random(n, 2) - 0.5)) - 0.25 * strength * (abs(x - random(n, 3) - 0.001) < 0.0008); "
               "gate = hypot(max(abs(u - 0.5) * aspect - 0.5 * aspect + 0.1, 0), max(abs(v - 0.5) - 0.4, 0)); "
               "p * (1 - min(strength, 1) * smoothstep(0.055, 0.085, gate))")
        "[pixscript]\npreset = light-leak\nset = \"amount==0.3 * strength\"\n"
        "[pixscript]\npreset = grain\nset = size=0.003\nset = \"amount==0.22 * strength\"\n")},
    {"thermal", "a heat camera, with its sights on the subject", LOOK(
        SCRIPT("d = 0.003 * strength; e = d / aspect; (src(x + e, y + d) + src(x - e, y - d)) / 2 + "
               "0.05 * strength * (noise(90 * x, 90 * y, floor(9 * t)) - 0.5)")
        "[pixscript]\npreset = thermal\nset = \"amount==strength\"\n"
        SCRIPT("u = abs(x - subject_x) * aspect; v = abs(y - subject_y); r = clamp(0.7 * subject_size, 0.1, 0.3) + 0.005 * sin(tau * t); "
               "mix(c, 1, (abs(max(u, v) - r) < 0.003) * (min(u, v) > 0.65 * r))"))},
    {"gameboy-camera", "four greens, 128 pixels across", LOOK(
        "[reframe]\n" FORMULA("zoom", "1 + min(strength, 1) * subject_face * clamp(0.3 / subject_size - 1, 0, 0.8)")
        SCRIPT("d = 0.012; e = d / aspect; around = (src(x + e, y) + src(x - e, y) + src(x, y + d) + src(x, y - d)) / 4; "
               "c + 0.9 * strength * (c - around) + 0.04 * sin(tau * t / 2)")
        "[pixelize]\npalette = gameboy\ndither = bayer4\nhold = 2\n")},
    {"phone-2003", "a third of a megapixel, sent by text message", LOOK(
        SCRIPT("k = 150 / max(strength, 0.3); u = (floor(x * aspect * k) + 0.5) / k / aspect; v = (floor(y * k) + 0.5) / k; "
               "p = src(u, v); p = p + 0.8 * (p - src(u - 1 / k, v)); n = floor(8 * t); "
               "speckle = rgb(noise(50 * u, 50 * v, n), noise(50 * u, 50 * v, n + 50), noise(50 * u, 50 * v, n + 99)) - 0.5; "
               "cast = mix(rgb(1.22, 1.08, 1.25), rgb(0.6, 0.88, 0.72), 1.5 * hypot(x - 0.5, y - 0.5)); "
               "mix(p, mix(luma(p), p, 0.7) * cast + 0.06 + 0.12 * speckle, strength)")
        "[jpgglitch]\namount = 0\nblock-scale = 3\n" FORMULA("quality", "22 / max(strength, 0.3)"))},
    {"deep-fried", "a meme that was saved too many times", LOOK(
        "[pixscript]\npreset = bulge\nset = \"amount==strength * (0.32 + 0.08 * sin(tau * t))\"\nset = radius=0.35\n"
        "set = \"cx==subject_x\"\nset = \"cy==subject_y\"\n"
        SCRIPT("d = 0.005; p = c + 2.2 * strength * (c - (src(x + d / aspect, y + d) + src(x - d / aspect, y - d)) / 2); "
               "p = mix(luma(p), p, 1 + 1.6 * strength) * mix(1, rgb(1.35, 1.05, 0.55), strength); "
               "0.4 + (p - 0.36) * (1 + 0.5 * strength) + 0.25 * strength * (noise(300 * x, 300 * y, floor(12 * t)) - 0.5)")
        "[jpgglitch]\namount = 0\nblock-scale = 2\n" FORMULA("quality", "7 / max(strength, 0.1)"))},
    {"hologram", "a flickering message in blue light", LOOK(
        SCRIPT("n = floor(12 * t); u = x + 0.02 * strength * (random(floor(30 * y), n) < 0.08) * (random(floor(30 * y), n, 1) - 0.5); "
               "l = luma(src(u, y)); edge = abs(l - luma(src(u + 0.004 / aspect, y + 0.004))); "
               "lines = 0.72 + 0.28 * sin(tau * (y * h / max(round(h / 110), 3) - 2 * t)); sweep = exp(-9 * fract(y + t / 2 + 0.3)); "
               "glow = (0.85 * l ^ 1.1 + 3 * edge + 0.18 * sweep) * lines * (1 + 0.12 * random(n)); "
               "mix(c, rgb(0, 0.02, 0.08) + rgb(0.12, 0.72, 1.5) * glow + rgb(0.55, 0.25, 0) * glow ^ 3, min(strength, 1))")
        "[pixscript]\npreset = vignette\nset = \"amount==0.8 * strength\"\n")},
    {"sorted", "pixels that fall like rain, round any face", LOOK(
        VIVID
        "[pixelsort]\nangle = 90\nreverse\nthreshold = 0.1,0.92\nruns = threshold\n" FORMULA("length", "0.02 + 0.4 * strength")
        FORMULA("amount", "0.85 + 0.15 * cos(tau * t / 4)") SPARING_FACES)},
    {"moshed", "blocks that slide away, as when a key frame is lost", LOOK(
        "[datamosh]\npreset = smear\n" FORMULA("amount", "strength")
        SCRIPT(FAR "i = floor(x * aspect * 26); j = floor(y * 26); n = floor(8 * t) / 8; "
               "push = strength * (0.05 + far) * smoothstep(0.35, 0.7, noise(i / 6, j / 6, n)); "
               "dx = 0.3 * push * (noise(i / 5, j / 5, 9 + n) - 0.5 + 0.3 * (random(i, j) - 0.5)); "
               "dy = 0.3 * push * (noise(i / 5, j / 5, 19 + n) - 0.7 + 0.3 * (random(i, j, 1) - 0.5)); "
               "p = src(x + dx, y + dy); q = src((i + 0.5) / 26 / aspect - 2 * dx, (j + 0.5) / 26 - 2 * dy); "
               "p + min(push, 1) * 1.3 * (rgb(q.g, q.b, q.r) - luma(q))"))},
    {"trip", "a camera that films its own screen", LOOK(
        SCRIPT(FAR "u = (x - subject_x) * aspect; v = y - subject_y; a = 0.025 * sin(tau * t / 4 + 1); k = 1 - 0.035 * strength; "
               "old = prev(subject_x + k * (u - a * v) / aspect, subject_y + k * (v + a * u)); "
               "rings = 0.55 + 0.5 * cos(tau * (1.5 * luma(c) + 2 * hypot(u, v) - t / 2 + rgb(0, 0.33, 0.67))); "
               "fresh = mix(c, rings * (0.45 + luma(c)), min(strength, 1) * (0.15 + 0.7 * far)); "
               "mix(fresh, 1.04 * old - 0.02, 0.8 * min(strength, 1) * far * (t > 0))")
        VIVID)},
    {"club", "coloured lights that flash and jolt on the beat", LOOK(
        SCRIPT("k = strength * pulse; z = 1 - 0.05 * k; u = 0.5 + (x - 0.5) * z; v = 0.5 + (y - 0.5) * z; "
               "p = rgb(src(u + 0.006 * k, v).r, src(u, v).g, src(u - 0.006 * k, v).b); "
               "lights = rgb(1.7, 0.12, 0.9) * (1 - x) ^ (0.6 + bar) + rgb(0.05, 0.9, 1.8) * x ^ (1.6 - bar); "
               "beams = max(sin(9 * atan2((x - 0.5) * aspect, y + 0.15) + tau * t / 2), 0) ^ 6; "
               "mix(p, (0.25 * p + 0.75 * luma(p)) ^ 1.2 * (lights + 0.12) * (0.85 + 0.6 * k) + 0.2 * beams * lights * (0.3 + k), min(strength, 1))")
        "[pixscript]\npreset = vignette\nset = \"amount==0.5 * strength\"\n")},
    {"equalizer", "neon outlines that glow with the bass, mid and treble", LOOK(
        "[pixscript]\npreset = edges\nset = \"amount==0.8 * strength\"\nset = \"width==0.002 + 0.005 * bass\"\n"
        SCRIPT("i = floor(x * 32); band = i / 31; loud = mix(mix(bass, mid, min(2 * band, 1)), treble, max(2 * band - 1, 0)); "
               "top = 0.36 * strength * loud * (0.35 + noise(i * 0.7, 5 * t)); "
               "lit = (1 - y < top) * (fract(x * 32) > 0.2) * (fract(y * 48) > 0.3); "
               "mix(c * (1.1 + 0.6 * beat), hsv(0.42 - 1.4 * (1 - y), 0.9, 1), 0.85 * lit)"))},
};
// clang-format on

const char *const *builtin_look_names(void) {
    static const char *names[COUNT_OF(looks) + 1];
    for (int i = 0; i < COUNT_OF(looks); i++)
        names[i] = looks[i].name;
    return names;
}

const BuiltinLook *builtin_look(const char *name) {
    int index = text_find_name(builtin_look_names(), name);
    return index < 0 ? NULL : &looks[index];
}
