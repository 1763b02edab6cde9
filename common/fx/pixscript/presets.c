#include "fx/pixscript/presets.h"

#include "param/formula/formula.h"

#include <string.h>

// A filter's `amount` of 0 gives the input. What moves by itself repeats after `loop` seconds.
// A generator has one line of at most 140 characters, and repeats after 4 seconds.

static const char RGB_SPLIT[] = "# Pulls red and blue apart\n"
                                "knob amount = 0.4, 0, 1\n"
                                "knob angle = 15, -360, 360\n"
                                "dx = 0.03 * amount * cos(angle * pi / 180) / aspect\n"
                                "dy = 0.03 * amount * sin(angle * pi / 180)\n"
                                "rgb(src(x + dx, y + dy).r, c.g, src(x - dx, y - dy).b)\n";

static const char WOBBLE[] = "# Waves, as if seen through water\n"
                             "knob amount = 0.4, 0, 1\n"
                             "knob waves = 3, 0, 50\n"
                             "knob loop = 2, 0.1, 600\n"
                             "p = tau * t / loop\n"
                             "u = tau * waves * x * aspect; v = tau * waves * y\n"
                             "dx = sin(v + p) + 0.4 * sin(2.3 * v - 2 * p + 0.6 * u)\n"
                             "dy = 0.6 * sin(0.8 * u + p)\n"
                             "src(x + 0.04 * amount * dx / aspect, y + 0.04 * amount * dy)\n";

static const char SHAKE[] =
    "# A jolted camera, whose colours lag behind it\n"
    "knob amount = 0.5, 0, 1\n"
    "knob loop = 2, 0.1, 600\n"
    "fn jolt(axis, p) { amount * (noise(1.3 * loop * cos(p) + 0.4, 1.3 * loop * sin(p) + 0.3, axis) - 0.5) }\n"
    "fn view(lag) {\n"
    "    p = tau * (t - lag) / loop; zoom = 1 - 0.2 * amount; turn = 0.25 * jolt(7, p)\n"
    "    u = (x - 0.5) * zoom; v = (y - 0.5) * zoom\n"
    "    src(0.5 + u - turn * v / aspect + 0.25 * jolt(1, p) / aspect, 0.5 + v + turn * u * aspect + 0.25 * jolt(4, "
    "p))\n"
    "}\n"
    "rgb(view(0).r, view(0.015).g, view(0.03).b, view(0.015).a)\n";

static const char SLICES[] = "# Bands torn sideways, with split colours\n"
                             "knob amount = 0.5, 0, 1\n"
                             "knob rate = 8, 0, 60\n"
                             "knob loop = 2, 0.1, 600\n"
                             "n = floor(t % loop * rate + 0.001)\n"
                             "fn tear(bands) {\n"
                             "    band = floor(bands * y + 3 * noise(bands * y / 2, n))\n"
                             "    (random(band, n, bands) < 0.2 + 0.3 * amount) * (random(band, n, -bands) - 0.5)\n"
                             "}\n"
                             "d = amount * (0.4 * tear(9) + 0.12 * tear(47))\n"
                             "middle = src(x + d, y)\n"
                             "rgb(src(x + 1.2 * d, y).r, middle.g, src(x + 0.8 * d, y).b, middle.a)\n";

static const char MIRROR[] = "# Reflects the left in the right; with both=1, the top in the bottom too\n"
                             "knob amount = 1, 0, 1\n"
                             "knob both = 0, 0, 1\n"
                             "fn fold(p, line) { line - abs(p - line) }\n"
                             "src(fold(x, 1 - amount / 2), fold(y, 1 - amount * both / 2))\n";

static const char KALEIDO[] =
    "# A kaleidoscope that sways over the picture\n"
    "knob amount = 1, 0, 1\n"
    "knob sides = 6, 1, 32\n"
    "knob loop = 4, 0.1, 600\n"
    "u = (x - 0.5) * aspect; v = y - 0.5; p = tau * t / loop\n"
    "a = abs(fract(atan2(u, v) * round(sides) / tau) - 0.5) * tau / round(sides)\n"
    "r = 1.4 * hypot(u, v)\n"
    "along = 0.45 - abs(r * cos(a) % 0.9 - 0.45); across = r * sin(a); turn = 4 + 0.4 * sin(p)\n"
    "u = 0.55 + (along * cos(turn) - across * sin(turn)) / aspect\n"
    "v = 0.65 + along * sin(turn) + across * cos(turn) + 0.05 * cos(p)\n"
    "src(mix(x, u, amount), mix(y, v, amount))\n";

static const char POLAR[] = "# Rolls the picture up into a little planet\n"
                            "knob amount = 1, 0, 1\n"
                            "knob turn = 0, -3600, 3600\n"
                            "u = (x - 0.5) * max(aspect, 1); v = (y - 0.5) / min(aspect, 1)\n"
                            "around = 2 * abs(fract(atan2(u, v) / tau - turn / 360) - 0.5)\n"
                            "up = exp(-3.2 * (u * u + v * v) - 1.2 * hypot(u, v))\n"
                            "src(mix(x, around, amount), mix(y, up, amount))\n";

static const char BULGE[] = "# A fisheye swelling; below 0, a pinch\n"
                            "knob amount = 0.6, -1, 1\n"
                            "knob radius = 0.6, 0.01, 2\n"
                            "knob cx = 0.5, 0, 1\n"
                            "knob cy = 0.5, 0, 1\n"
                            "r = hypot((x - cx) * max(aspect, 1), (y - cy) / min(aspect, 1)) / radius\n"
                            "pull = 0.85 * amount * max(1 - r * r, 0) ^ 2\n"
                            "src(mix(x, cx, pull), mix(y, cy, pull))\n";

static const char ZOOM_BLUR[] =
    "# Streaks that rush from the middle\n"
    "knob amount = 0.4, 0, 1\n"
    "taps = 4; offset = fract(0.7549 * x * w + 0.5698 * y * h)\n"
    "reach = 0.35 * amount * min(2 * hypot(x - 0.5, y - 0.5), 1) / taps\n"
    "dx = (0.5 - x) * reach; dy = (0.5 - y) * reach\n"
    "u = x + offset * dx; v = y + offset * dy; sum = src(u, v); n = 1\n"
    "repeat taps - 1 { u = u + dx; v = v + dy; n = n + 1; sum = mix(sum, src(u, v), 1 / n) }\n"
    "sum\n";

static const char EDGES[] = "# Neon outlines in the dark\n"
                            "knob amount = 1, 0, 1\n"
                            "knob width = 0.003, 0.0002, 0.02\n"
                            "knob loop = 4, 0.1, 600\n"
                            "dy = max(width, 1 / h); dx = dy / aspect\n"
                            "a = luma(src(x + dx, y + dy)) - luma(c)\n"
                            "b = luma(src(x - dx, y + dy)) - luma(c)\n"
                            "edge = clamp(3 * hypot(a, b) - 0.07, 0, 1)\n"
                            "neon = hsv(0.7 + 0.25 * sin(4 * x * aspect - tau * t / loop), 0.95, 1.8)\n"
                            "mix(c, (neon + 0.5 * edge) * edge + c * rgb(0.1, 0.06, 0.2), amount)\n";

static const char SOLARIZE[] = "# Turns the highlights over, like a print flashed in the darkroom\n"
                               "knob amount = 1, 0, 1\n"
                               "knob peak = 0.45, 0.15, 0.85\n"
                               "turn = rgb(peak + 0.06, peak, peak + 0.03)\n"
                               "folded = min(c / turn, (1 - c) / (1 - turn))\n"
                               "mix(c, folded * folded * rgb(1, 0.85, 0.95), amount)\n";

static const char POSTERIZE[] =
    "# A few flat, bright tones, as in a screen print\n"
    "knob amount = 1, 0, 1\n"
    "knob tones = 4, 2, 32\n"
    "fn flat(v, steps) { (floor(v * steps) + smoothstep(0.46, 0.54, fract(v * steps))) / steps }\n"
    "l = luma(c); tone = flat(smoothstep(-0.15, 1.05, l), round(tones) - 1)\n"
    "ink = flat(1.5 * (c - l), round(tones) + 1) + mix(rgb(0.08, 0.04, 0.18), rgb(1, 0.96, 0.86), tone)\n"
    "mix(c, ink, amount)\n";

static const char THERMAL[] =
    "# A heat camera's colours\n"
    "knob amount = 1, 0, 1\n"
    "k = luma(c) + 0.25 * (c.r - c.b)\n"
    "r = smoothstep(0.15, 0.6, k)\n"
    "g = smoothstep(0.45, 0.95, k)\n"
    "b = 0.15 + 0.55 * (smoothstep(0, 0.25, k) - smoothstep(0.3, 0.65, k)) + smoothstep(0.85, 1.1, k)\n"
    "mix(c, rgb(r, g, b), amount)\n";

static const char VIGNETTE[] = "# Darkens the corners, and deepens their colour\n"
                               "knob amount = 0.7, 0, 1\n"
                               "shade = amount * smoothstep(0.2, 0.75, hypot(x - 0.5, y - 0.5))\n"
                               "mix(c, c * c, 0.5 * shade) * (1 - shade)\n";

static const char GRAIN[] =
    "# Film grain, strongest in the middle tones\n"
    "knob amount = 0.4, 0, 1\n"
    "knob size = 0.0018, 0.0002, 0.02\n"
    "knob loop = 2, 0.1, 600\n"
    "n = floor(t % loop * 24 + 0.001); cells = min(1 / size, h)\n"
    "u = x * aspect * cells; v = y * cells\n"
    "g = noise(0.8 * u + 0.6 * v + 500 * random(n), 0.8 * v - 0.6 * u + 500 * random(n, 1)) - 0.5\n"
    "l = luma(c)\n"
    "c + amount * g * (0.25 + 2.2 * l * (1 - l))\n";

static const char LIGHT_LEAK[] = "# Warm light that has crept into the camera\n"
                                 "knob amount = 0.8, 0, 1\n"
                                 "knob loop = 4, 0.1, 600\n"
                                 "p = tau * t / loop\n"
                                 "fn glow(u, v) { exp(-u * u) * exp(-v * v) }\n"
                                 "left = glow((x + 0.15 * y - 0.08 * sin(p)) * 3.2, (y - 0.35 - 0.3 * sin(p)) * 1.3)\n"
                                 "right = glow((x - 1.02) * (5 + cos(p)), (y - 0.8) * 2)\n"
                                 "streak = 0.35 * glow((x - 0.3 + 0.1 * sin(p)) * 14, (y - 0.1) * 1.2)\n"
                                 "light = rgb(3, 1, 0.25) * (left + streak) + rgb(1.8, 0.25, 0.7) * right\n"
                                 "1 - (1 - c) * exp(-amount * light)\n";

static const char STROBE[] = "# Hard flashes with darkness between them\n"
                             "knob amount = 0.7, 0, 1\n"
                             "knob rate = 2, 0.1, 30\n"
                             "flash = exp(-7 * fract(t * rate + 0.001))\n"
                             "lit = 1 - (1 - c) ^ 3 * rgb(1, 0.95, 0.8)\n"
                             "mix(c, mix(c * c * rgb(0.4, 0.4, 0.7), lit, flash), amount)\n";

static const char TRAILS[] = "# Whatever is bright and moves leaves a tail, which cools as it fades\n"
                             "knob amount = 0.6, 0, 1\n"
                             "keep = exp(-dt / (0.001 + amount * rgb(0.6, 0.9, 1.4)))\n"
                             "max(c, (prev(x, y) - 0.003) * keep * (amount > 0))\n";

static const char ECHO[] =
    "# Whatever moves is followed by three tinted ghosts\n"
    "knob amount = 0.7, 0, 1\n"
    "knob delay = 0.12, 0.01, 1\n"
    "fn ghost(under, n, tint) { mix(under, past(x, y, n * delay), amount * tint) }\n"
    "ghost(ghost(ghost(c, 3, rgb(0, 0.1, 0.7)), 2, rgb(0.1, 0.6, 0.1)), 1, rgb(0.7, 0.1, 0.1))\n";

static const char FEEDBACK[] = "# A camera that films its own screen: a tunnel that zooms and twists\n"
                               "knob amount = 0.85, 0, 1\n"
                               "knob zoom = 1.2, 0.5, 3\n"
                               "knob twist = 5, -180, 180\n"
                               "knob loop = 4, 0.1, 600\n"
                               "p = tau * t / loop; k = zoom * (1 + 0.05 * sin(p)); a = twist * cos(p) * pi / 180\n"
                               "u = k * ((x - 0.5) * cos(a) - (y - 0.5) * sin(a) / aspect)\n"
                               "v = k * ((x - 0.5) * sin(a) * aspect + (y - 0.5) * cos(a))\n"
                               "inside = smoothstep(0.5, 0.496, max(abs(u), abs(v)))\n"
                               "old = prev(0.5 + u, 0.5 + v)\n"
                               "turned = old + 0.15 * (rgb(old.b, old.r, old.g) - rgb(old.g, old.b, old.r))\n"
                               "mix(c, 1.1 * turned - 0.03, amount * inside)\n";

static const char SLIT_SCAN[] = "# Each row lags the one above it, so that whatever moves bends\n"
                                "knob amount = 0.25, 0, 1\n"
                                "most = 2 * amount; lag = most * y / dt\n"
                                "fn back(frames) { past(x, y, min(frames * dt, most)) }\n"
                                "mix(back(floor(lag)), back(ceil(lag)), fract(lag))\n";

static const char MELT[] = "# The picture runs down in drips\n"
                           "knob amount = 0.5, 0, 1\n"
                           "knob loop = 4, 0.1, 600\n"
                           "u = x * aspect\n"
                           "finger = sqrt(abs(sin(26 * u + 6 * noise(4 * u, 3))))\n"
                           "drips = 0.3 * noise(2.5 * u) + 0.5 * finger * noise(7 * u, 5) ^ 2\n"
                           "run = fract(y - t / loop - drips - 0.35)\n"
                           "sag = run ^ 3 * smoothstep(1, 0.97, run) * smoothstep(0, 0.5, y)\n"
                           "src(x, y - 0.6 * amount * sag) + 6 * amount * sag * max(run - 0.95, 0)\n";

static const char PLASMA[] = "# Marbled, flowing colour\n"
                             "p=pi*t/2;u=2*x*aspect;n=noise(u+cos(p)/3,2*y+sin(p)/"
                             "3);m=noise(u+4*n,2*y-3*n);.5+.5*cos(rgb(0,.9,1.9)+9*m+5*n+p)\n";

static const char TUNNEL[] = "# A flight down a twisting neon tube\n"
                             "u=(x-.5)*aspect;v=y-.5;r=hypot(u,v);z=.5/r+t/2;a=atan2(v,u)+z*pi/4;hsv(.72+sin(z*pi)/"
                             "5,.8,sqrt(r)/(.5+14*abs(sin(4*a)*sin(tau*z))))\n";

static const char JULIA[] =
    "# A Julia set that breathes\n"
    "u=(x-.5)*aspect*2;v=2*y-1;m=9;repeat "
    "7{k=u*u;q=v*v;m=min(m,abs(.3/(k+q)-1));v=2*u*v+(.4+sin(t*pi/2)/4);u=k-q-.6};rgb(.1,.04,y/7)/(m+.03)\n";

static const char SUNSET[] = "# A striped sun over an endless grid\n"
                             "u=(x-.5)*aspect;v=y-.6;p=t*pi;v>0?rgb(2,.4,3)*v*v/abs(sin(3*u/v)*sin(3/"
                             "v+p)):hypot(u,y-.4)<.3&&sin(y*99+p)>v*4?rgb(1,1-y-y,y):hsv(.8,1,y*y)\n";

static const char QUILT[] = "# Truchet tiles whose paths glow in turn\n"
                            "u=x*aspect*8;v=y*8;a=fract(random(floor(u),floor(v))<.5?u:-u);b=fract(v);hsv((x+y)/3+t/"
                            "4,.7,.05/abs(min(hypot(a,b),hypot(1-a,1-b))-.5))\n";

static const char LACE[] =
    "# A fractal of mirrored circles\n"
    "u=(x-.5)*aspect;v=y-.5;s=0;repeat "
    "7{m=u*u+v*v;u=abs(u)/m-(.8+sin(t*pi/2)/9);v=abs(v)/m-.6;s=s+.03/(.03+abs(u))};rgb(s,s*s/2,.2+s/3)*s\n";

const char *const pixscript_preset_names[] = {
    "rgb-split", "wobble", "shake",    "slices",    "mirror",    "kaleido",  "polar",  "bulge",
    "zoom-blur", "edges",  "solarize", "posterize", "thermal",   "vignette", "grain",  "light-leak",
    "strobe",    "trails", "echo",     "feedback",  "slit-scan", "melt",     "plasma", "tunnel",
    "julia",     "sunset", "quilt",    "lace",      NULL};

static const char *const texts[] = {RGB_SPLIT, WOBBLE,     SHAKE,  SLICES,   MIRROR,    KALEIDO,  POLAR,
                                    BULGE,     ZOOM_BLUR,  EDGES,  SOLARIZE, POSTERIZE, THERMAL,  VIGNETTE,
                                    GRAIN,     LIGHT_LEAK, STROBE, TRAILS,   ECHO,      FEEDBACK, SLIT_SCAN,
                                    MELT,      PLASMA,     TUNNEL, JULIA,    SUNSET,    QUILT,    LACE};

_Static_assert(sizeof texts + sizeof *texts == sizeof pixscript_preset_names, "each name has a text");

const char *pixscript_preset_text(int index) {
    return texts[index];
}

static bool list_preset(int index, Buffer *text, Error *error) {
    const char *comment = texts[index] + strlen("# ");
    Formula *formula = formula_compile(texts[index], FORMULA_SCRIPT, error);
    bool ok = formula &&
              buffer_printf(text, error, "%s\t%s", pixscript_preset_names[index], formula->knob_count > 0 ? "" : "-");
    for (int i = 0; ok && i < formula->knob_count; i++)
        ok = buffer_printf(text, error, "%s%s=%g", i > 0 ? " " : "", formula->knobs[i].name, formula->knobs[i].initial);
    formula_free(formula);
    return ok && buffer_printf(text, error, "\t%.*s\n", (int)strcspn(comment, "\n"), comment);
}

bool pixscript_presets_list(Buffer *text, Error *error) {
    for (int i = 0; pixscript_preset_names[i]; i++)
        if (!list_preset(i, text, error))
            return false;
    return true;
}
