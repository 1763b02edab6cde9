// The plain way to draw an attractor: one orbit, libm and a histogram. Usage: attractor-peer clifford|quadratic POINTS
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080 };
static uint32_t counts[HEIGHT][WIDTH];

static inline void count(double across, double down) {
    if (across >= 0 && across < WIDTH && down >= 0 && down < HEIGHT)
        counts[(int)down][(int)across]++;
}

static void clifford(long points) {
    double x = 0, y = 0;
    for (long i = 0; i < points; i++) {
        double next = sin(-1.4 * y) + cos(-1.4 * x);
        y = sin(1.6 * x) + 0.7 * cos(1.6 * y), x = next;
        count(866 + 335 * x, 578 - 335 * y);
    }
}

static void quadratic(long points) {
    double a[12], x = 0.05, y = 0.05;
    for (int i = 0; i < 12; i++)
        a[i] = ("GLXOESFTTPSV"[i] - 'M') / 10.0;
    for (long i = 0; i < points; i++) {
        double next = a[0] + a[1] * x + a[2] * x * x + a[3] * x * y + a[4] * y + a[5] * y * y;
        y = a[6] + a[7] * x + a[8] * x * x + a[9] * x * y + a[10] * y + a[11] * y * y, x = next;
        count(949 + 882 * x, 500 - 551 * y);
    }
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    (strcmp(argv[1], "clifford") == 0 ? clifford : quadratic)((long)strtod(argv[2], NULL));
    return fwrite(counts, sizeof counts, 1, stdout) != 1;
}
