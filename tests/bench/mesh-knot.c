// Writes a ribbed trefoil knot as a binary STL of a million triangles.
#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum { ALONG = 2500, AROUND = 200 };

static void centre(double t, double p[3]) {
    p[0] = sin(t) + 2 * sin(2 * t);
    p[1] = cos(t) - 2 * cos(2 * t);
    p[2] = -1.2 * sin(3 * t);
}

static void vertex(int along, int around, float out[3]) {
    double t = 2 * M_PI * (along % ALONG) / ALONG, a = 2 * M_PI * (around % AROUND) / AROUND;
    double p[3], q[3];
    centre(t, p);
    centre(t + 1e-4, q);
    double x = q[0] - p[0], y = q[1] - p[1], z = q[2] - p[2];
    double flat = hypot(x, y), length = hypot(flat, z);
    double side[3] = {-y / flat, x / flat, 0};
    double up[3] = {-z * x / flat / length, -z * y / flat / length, flat / length};
    double radius = 0.62 + 0.07 * sin(7 * a + 24 * t);
    for (int i = 0; i < 3; i++)
        out[i] = (float)(p[i] + radius * (cos(a) * side[i] + sin(a) * up[i]));
}

int main(void) {
    static const int corners[2][3][2] = {{{0, 0}, {1, 1}, {1, 0}}, {{0, 0}, {0, 1}, {1, 1}}};
    uint32_t header[21] = {[20] = 2 * ALONG * AROUND};
    fwrite(header, sizeof header, 1, stdout);
    for (int i = 0; i < 2 * ALONG * AROUND; i++) {
        float facet[5][3] = {{0}};
        for (int c = 0; c < 3; c++)
            vertex(i / 2 / AROUND + corners[i % 2][c][0], i / 2 % AROUND + corners[i % 2][c][1], facet[c + 1]);
        fwrite(facet, 50, 1, stdout);
    }
    return fflush(stdout) != 0;
}
