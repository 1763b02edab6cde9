#include "fx/particles/motion/collide.h"

#include "fx/particles/scenes/scene.h"

// After this many bounces in one move, a particle waits at the last point of impact.
enum { MAX_BOUNCES = 256 };
// What a particle is kept off an obstacle by, so that rounding to floats cannot put it inside.
static const double CLEARANCE = 1e-3;

typedef struct {
    double place[3], velocity[3];
    double low[3], high[3]; // the walls
} Flight;

typedef struct {
    double time, normal[3];
} Impact;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void meet_walls(const Flight *flight, Impact *first) {
    for (int axis = 0; axis < 3; axis++) {
        double speed = flight->velocity[axis],
               gap = (speed > 0 ? flight->high : flight->low)[axis] - flight->place[axis];
        if (speed != 0 && gap / speed < first->time) {
            *first = (Impact){gap / speed > 0 ? gap / speed : 0};
            first->normal[axis] = speed > 0 ? -1 : 1;
        }
    }
}

// The smaller root of |offset + velocity * t| = radius.
static void meet_obstacle(const Flight *flight, const Spot *obstacle, Impact *first) {
    double offset[3] = {flight->place[0] - obstacle->x, flight->place[1] - obstacle->y, flight->place[2]};
    double a = dot(flight->velocity, flight->velocity), b = dot(offset, flight->velocity);
    double discriminant = b * b - a * (dot(offset, offset) - obstacle->size * obstacle->size);
    if (b >= 0 || discriminant <= 0)
        return;
    double time = fmax((-b - sqrt(discriminant)) / a, 0);
    if (time >= first->time)
        return;
    for (int axis = 0; axis < 3; axis++)
        offset[axis] += flight->velocity[axis] * time;
    double length = sqrt(dot(offset, offset));
    *first = (Impact){time, {offset[0] / length, offset[1] / length, offset[2] / length}};
}

static void leave_obstacle(Flight *flight, const Spot *obstacle) {
    double offset[3] = {flight->place[0] - obstacle->x, flight->place[1] - obstacle->y, flight->place[2]};
    double square = dot(offset, offset), radius = obstacle->size + CLEARANCE;
    if (square >= radius * radius)
        return;
    if (square == 0)
        flight->place[1] -= radius;
    else
        for (int axis = 0; axis < 3; axis++)
            flight->place[axis] += offset[axis] * (radius / sqrt(square) - 1);
}

static Flight begin_flight(const World *world, const Particle *p) {
    Flight flight = {{p->place.x, p->place.y, p->place.z}, {p->velocity.x, p->velocity.y, p->velocity.z}};
    const double halves[3] = {world->half_width, world->half_height, STAGE_SIDE / 2.0};
    for (int axis = 0; axis < 3; axis++) {
        flight.high[axis] = world->settings->edges == EDGES_BOUNCE ? halves[axis] : INFINITY;
        flight.low[axis] = -flight.high[axis];
    }
    if (world->scene->floor != 0)
        flight.high[1] = world->scene->floor;
    return flight;
}

void particles_travel(const World *world, Particle *particle, double time) {
    const Spots *obstacles = &world->settings->obstacles;
    Flight flight = begin_flight(world, particle);
    for (int bounces = 0; time > 0 && bounces < MAX_BOUNCES; bounces++) {
        Impact first = {time};
        meet_walls(&flight, &first);
        for (int i = 0; i < obstacles->count; i++)
            meet_obstacle(&flight, &obstacles->items[i], &first);
        double rebound = -(1 + world->settings->bounce) * dot(flight.velocity, first.normal);
        for (int axis = 0; axis < 3; axis++) {
            flight.place[axis] += flight.velocity[axis] * first.time + first.normal[axis] * 1e-9;
            flight.velocity[axis] += first.normal[axis] * rebound;
        }
        time -= first.time;
    }
    for (int i = 0; i < obstacles->count; i++)
        leave_obstacle(&flight, &obstacles->items[i]);
    for (int axis = 0; axis < 3; axis++)
        flight.place[axis] = clamp(flight.place[axis], flight.low[axis], flight.high[axis]);
    particle->place = (Vector3){(float)flight.place[0], (float)flight.place[1], (float)flight.place[2]};
    particle->velocity = (Vector3){(float)flight.velocity[0], (float)flight.velocity[1], (float)flight.velocity[2]};
}

bool particles_in_obstacle(const World *world, Vector3 place) {
    const Spots *obstacles = &world->settings->obstacles;
    for (const Spot *spot = obstacles->items; spot < obstacles->items + obstacles->count; spot++) {
        double offset[3] = {place.x - spot->x, place.y - spot->y, place.z};
        if (dot(offset, offset) < spot->size * spot->size)
            return true;
    }
    return false;
}
