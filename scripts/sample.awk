# Draws a sunset over hills and water as a plain PPM: the picture for demos and the gallery when no photo is given.
function mix(a, b, t) { return a + (b - a) * (t < 0 ? 0 : t > 1 ? 1 : t) }
function paint(red, green, blue, t) { r = mix(r, red, t); g = mix(g, green, t); b = mix(b, blue, t) }
function ridge(x, k) {
    return .045 * sin(x * (4 + k) + 2.4 * k) + .02 * sin(x * 13 + 5 * k) + .007 * sin(x * 37 + k) + .002 * sin(x * 101)
}
function land(x, y,    sun, cloud, k) {
    r = 28; g = 44; b = 128
    paint(226, 74, 132, y * 2.6 - .1)
    paint(255, 186, 82, y * 3.6 - 1.05)
    sun = sqrt((x - .92) ^ 2 + (y - .37) ^ 2)
    paint(255, 214, 140, .8 * exp(-sun * 6))
    paint(255, 250, 214, (.115 - sun) * H)
    cloud = sin(y * 46 + 1.5 * sin(x * 4.3) + .5 * sin(x * 15 + y * 30)) + sin(x * 3.4 + y * 19) - 1.25
    paint(255, 176, 160, cloud * (y < .34 ? .9 : 0))
    for (k = 0; k < 3; k++)
        paint(150 - 66 * k, 66 - 12 * k, 126 - 26 * k, (y - .46 - .075 * k + ridge(x, k) + (.35 + .2 * k) * (x - .92) ^ 2 * .55) * H)
}
BEGIN {
    W = 960; H = 640; SHORE = .66
    print "P3", W, H, 255
    for (row = 0; row < H; row++) {
        for (column = 0; column < W; column++) {
            x = column / H; y = row / H; depth = y - SHORE
            if (depth < 0) {
                land(x, y)
            } else {
                wave = sin(9 / (depth + .05) + 2 * sin(x * 9 + y * 40))
                land(x + depth * .1 * wave, SHORE - 1.5 * depth + depth * .12 * wave)
                paint(8, 96, 128, .22 + depth * .9)
            }
            printf "%d %d %d\n", r, g, b
        }
    }
}
