// The peer for particles-render: a plain scalar loop that only steps particles through value noise and counts hits.
// Usage: particles-peer COUNT STEPS
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, CELL = 256 };

typedef struct {
    float x, y, vx, vy, start_x, start_y;
} Particle;

static uint32_t hits[HEIGHT][WIDTH];

static float hash(uint32_t x, uint32_t y) {
    uint32_t bits = x * 374761393u + y * 668265263u;
    bits = (bits ^ bits >> 13) * 1274126177u;
    return (float)((bits ^ bits >> 16) >> 8) / (1 << 24);
}

static float noise(float x, float y) {
    uint32_t i = (uint32_t)x, j = (uint32_t)y;
    float u = x - (float)i, v = y - (float)j;
    u = u * u * (3 - 2 * u), v = v * v * (3 - 2 * v);
    return (hash(i, j) * (1 - u) + hash(i + 1, j) * u) * (1 - v) +
           (hash(i, j + 1) * (1 - u) + hash(i + 1, j + 1) * u) * v;
}

int main(int argc, char **argv) {
    long count = argc == 3 ? strtol(argv[1], NULL, 10) : 0, steps = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    Particle *particles = count > 0 ? calloc((size_t)count, sizeof *particles) : NULL;
    if (!particles)
        return 2;
    for (uint32_t i = 0; i < count; i++) {
        particles[i].x = particles[i].start_x = hash(i, 1) * (WIDTH - 1);
        particles[i].y = particles[i].start_y = hash(i, 2) * (HEIGHT - 1);
    }
    for (long step = 0; step < steps; step++)
        for (Particle *p = particles; p < particles + count; p++) {
            p->x += p->vx, p->y += p->vy;
            if (p->x < 0 || p->x >= WIDTH || p->y < 0 || p->y >= HEIGHT)
                p->x = p->start_x, p->y = p->start_y, p->vx = p->vy = 0;
            float angle = 12.566371f * noise(p->x / CELL, p->y / CELL);
            p->vx = (p->vx + 0.04f * cosf(angle)) * 0.99f, p->vy = (p->vy + 0.04f * sinf(angle)) * 0.99f;
            hits[(int)p->y][(int)p->x]++;
        }
    printf("%u\n", hits[HEIGHT / 2][WIDTH / 2]);
    free(particles);
    return 0;
}
