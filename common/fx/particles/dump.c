#include "fx/particles/dump.h"

bool particles_dump(const World *world, int frame, bool with_headings, Buffer *text, Error *error) {
    bool ok = !with_headings || buffer_printf(text, error, "frame\tid\tx\ty\tz\tvx\tvy\tvz\n");
    for (int id = 0; ok && id < world->live; id++) {
        Particle p = particles_get(world, id);
        ok = buffer_printf(text, error, "%d\t%d\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\n", frame, id, p.place.x, p.place.y,
                           p.place.z, p.velocity.x, p.velocity.y, p.velocity.z);
    }
    return ok;
}
