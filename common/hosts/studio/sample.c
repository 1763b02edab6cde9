#include "hosts/studio/sample.h"

#include "app/picture_outputs.h"
#include "hosts/studio/project_run.h"

// A sunset over hills and water.
static const char SUNSET[] =
    "pixscript --size 1440x960 -e '"
    "fn ridge(u, k) {\n"
    "  peaks = 0.11 * noise(2.1 * u + 7 * k, k) + 0.045 * noise(6 * u, 9 + k)\n"
    "  peaks + 0.016 * noise(19 * u, 3 * k) + 0.005 * noise(70 * u, k)\n"
    "}\n"
    "fn range(p, u, v, k) {\n"
    "  side = hypot(u - 0.92 + 0.05 * k * cos(pi * k), 0.12) - 0.1\n"
    "  top = 0.555 + 0.046 * k - ridge(u, k) * (0.4 + (2.2 + 0.3 * k) * side) - 0.01 * k * side\n"
    "  tint = mix(rgb(0.72, 0.3, 0.5), rgb(0.1, 0.1, 0.29), (k / 3) ^ 0.9)\n"
    "  haze = mix(tint, rgb(0.98, 0.52, 0.45), (0.42 - 0.12 * k) * smoothstep(0, 0.16, v - top))\n"
    "  mix(p, haze, clamp((v - top) * h, 0, 1))\n"
    "}\n"
    "fn land(u, v) {\n"
    "  p = mix(rgb(0.07, 0.12, 0.42), rgb(0.88, 0.28, 0.52), smoothstep(0, 0.42, v))\n"
    "  p = mix(p, rgb(1, 0.72, 0.32), smoothstep(0.27, 0.58, v))\n"
    "  sun = hypot(u - 0.92, v - 0.43)\n"
    "  p = mix(p, rgb(1, 0.84, 0.55), 0.85 * exp(-6 * sun))\n"
    "  p = mix(p, rgb(1, 0.97, 0.82), clamp((0.105 - sun) * h, 0, 1))\n"
    "  cloud = 0.6 * noise(2.2 * u, 17 * v + u) + 0.3 * noise(7 * u, 44 * v) + 0.1 * noise(24 * u, 110 * v)\n"
    "  cover = 0.85 * smoothstep(0.54, 0.78, cloud) * smoothstep(0.44, 0.26, v)\n"
    "  p = mix(p, mix(rgb(0.62, 0.36, 0.66), rgb(1, 0.74, 0.6), 2.6 * v), cover)\n"
    "  range(range(range(range(p, u, v, 0), u, v, 1), u, v, 2), u, v, 3)\n"
    "}\n"
    "u = x * aspect; shore = 0.665; depth = max(y - shore, 0); wet = y > shore\n"
    "far = 1 / (depth + 0.07)\n"
    "ripple = noise(1.6 * far * (u - 0.75), 16 * far) + 0.5 * noise(5 * far * (u - 0.75), 47 * far) - 0.75\n"
    "p = land(u + 0.16 * depth * ripple, wet ? shore - depth * (1.15 + 0.3 * ripple) : y)\n"
    "mix(p, p * mix(rgb(0.6, 0.66, 0.85), rgb(1, 0.9, 0.75), luma(p)) + rgb(0, 0.03, 0.07), wet)'";

bool studio_sample_write(const char *path, Error *error) {
    StudioFault fault;
    StudioRun *run = studio_run_load_text(SUNSET, (const char *const[]){"-o", path, NULL}, &fault);
    bool ok = run && picture_run_open(run->run, &fault.error) && picture_outputs_make(run->run, &fault.error);
    studio_run_release(run);
    if (!ok)
        *error = fault.error;
    return ok;
}
