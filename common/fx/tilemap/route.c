#include "fx/tilemap/route.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/tilemap/circuit.h"

enum { POINTS_PER_CELL = 8, ROUNDING_PASSES = 70, HEADING_PASSES = 24, EFFORT_PASSES = 12, LOOK_AHEAD_POINTS = 3 };

// Cells.
static const double LEAST_CLEARANCE = 0.46, LEAST_SPRITE_DISTANCE = 0.7, LONGEST_VIEW = 7;
static const double EFFORT_PER_RADIAN = 1.1;

static const double CELLS_PER_EFFORT = 0.9; // on a usual circuit

// 1 or more where the camera has room.
static double room_at(const BlockWorld *world, double x, double y) {
    double room = world_clearance(world, x, y) / LEAST_CLEARANCE;
    for (int row = (int)y - 1; row <= (int)y + 1; row++)
        for (int column = (int)x - 1; column <= (int)x + 1; column++)
            if (world_holds(world, column, row) && world_cell(world, column, row)->sprite != WORLD_NONE)
                room = fmin(room, hypot(column + 0.5 - x, row + 0.5 - y) / LEAST_SPRITE_DISTANCE);
    return room;
}

static void lay_points(Route *route, const Circuit *circuit, int width) {
    for (int i = 0; i < route->count; i++) {
        int from = circuit->cells[i / POINTS_PER_CELL], to = circuit->cells[(i / POINTS_PER_CELL + 1) % circuit->count];
        int from_row = from / width, to_row = to / width;
        double share = (double)(i % POINTS_PER_CELL) / POINTS_PER_CELL;
        route->points[i].pose =
            (Pose){0.5 + lerp(from % width, to % width, share), 0.5 + lerp(from_row, to_row, share)};
    }
}

// Draws each point towards its neighbours, as a rubber band would be, but not up to a block. A short circuit gets
// fewer passes, or it would shrink to a point.
static void round_corners(Route *route, const BlockWorld *world) {
    int passes = min_int(ROUNDING_PASSES, route->count / 2);
    for (int pass = 0; pass < passes + 2; pass++) {
        Pose before = route->points[route->count - 1].pose;
        route->points[route->count] = route->points[0];
        for (int i = 0; i < route->count; i++) {
            Pose *pose = &route->points[i].pose, after = route->points[i + 1].pose;
            Pose moved = {(before.x + 2 * pose->x + after.x) / 4, (before.y + 2 * pose->y + after.y) / 4};
            before = *pose;
            // The last passes iron out the kinks where points were held.
            if (pass >= passes || room_at(world, moved.x, moved.y) >= fmin(1, room_at(world, pose->x, pose->y)))
                *pose = moved;
        }
    }
    route->points[route->count] = route->points[0];
}

// Blurs values that come round again.
static void smooth_ring(double *values, int count, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        double before = values[count - 1], first = values[0];
        for (int i = 0; i < count; i++) {
            double own = values[i];
            values[i] = (before + 2 * own + (i + 1 < count ? values[i + 1] : first)) / 4;
            before = own;
        }
    }
}

static double bearing_after(const Route *route, int index) {
    Pose from = route->points[index % route->count].pose, to = route->points[index % route->count + 1].pose;
    return atan2(to.x - from.x, from.y - to.y);
}

// The camera turns a little before the path does. `turns` is scratch.
static void set_headings(Route *route, double *turns) {
    double travelled = 0;
    for (int i = 0; i < route->count; i++) {
        int ahead = i + LOOK_AHEAD_POINTS;
        turns[i] = remainder(bearing_after(route, ahead + 1) - bearing_after(route, ahead), TAU);
        route->points[i].pose.heading = bearing_after(route, LOOK_AHEAD_POINTS) + travelled;
        travelled += turns[i];
    }
    // Less its steady growth, the heading comes round again.
    double lap = TAU * round(travelled / TAU);
    for (int i = 0; i < route->count; i++)
        turns[i] = route->points[i].pose.heading - lap * i / route->count;
    smooth_ring(turns, route->count, HEADING_PASSES);
    for (int i = 0; i < route->count; i++)
        route->points[i].pose.heading = turns[i] + lap * i / route->count;
    route->points[route->count].pose.heading = turns[0] + lap;
}

static void set_efforts(Route *route, double *steps) {
    for (int i = 0; i < route->count; i++) {
        Pose from = route->points[i].pose, to = route->points[i + 1].pose;
        steps[i] = hypot(hypot(to.x - from.x, to.y - from.y), EFFORT_PER_RADIAN * (to.heading - from.heading));
    }
    smooth_ring(steps, route->count, EFFORT_PASSES);
    for (int i = 0; i < route->count; i++)
        route->points[i + 1].effort = route->points[i].effort + steps[i];
    route->effort = route->points[route->count].effort;
}

// What one sees in a fan of directions. Lights, walls and sprites count for more than bare ground, unless they are
// close.
static double view_score(const BlockWorld *world, Pose pose) {
    enum { RAYS = 14, STEPS = 56, LIGHT_BONUS = 14, THING_BONUS = 24, NEAR_BLOCK_COST = 40, LOOMING_COST = 400 };
    static const double HALF_FAN = 0.86, LOOMING_DISTANCE = 1; // radians, a little more than is seen; cells
    double score = 0;
    for (int ray = -RAYS; ray <= RAYS; ray++) {
        double angle = pose.heading + HALF_FAN * ray / RAYS;
        for (int step = 1; step <= STEPS; step++) {
            double distance = LONGEST_VIEW * step / STEPS;
            int x = (int)floor(pose.x + distance * sin(angle)), y = (int)floor(pose.y - distance * cos(angle));
            if (!world_holds(world, x, y))
                break;
            const WorldCell *cell = world_cell(world, x, y);
            score += cell->light != WORLD_NONE && distance > 1.5 ? LIGHT_BONUS : 0.2;
            if (cell->block != WORLD_NONE || cell->sprite != WORLD_NONE) {
                double bonus = cell->block != WORLD_NONE ? THING_BONUS : THING_BONUS / 2.0;
                score += lerp(-NEAR_BLOCK_COST, bonus, fmin((distance - 0.6) / 1.8, 1)) -
                         (distance < LOOMING_DISTANCE ? LOOMING_COST : 0);
                break;
            }
        }
    }
    return score;
}

static void choose_start(Route *route, const BlockWorld *world) {
    double best = -INFINITY;
    for (int i = 0; i < route->count; i++) {
        double score = view_score(world, route->points[i].pose);
        if (score > best) {
            best = score;
            route->start = route->points[i].effort;
        }
    }
}

static bool follow_circuit(Route *route, const Circuit *circuit, const BlockWorld *world, Error *error) {
    route->count = circuit->count * POINTS_PER_CELL;
    route->points = memory_zeroed((size_t)route->count + 1, sizeof *route->points, error);
    double *scratch = route->points ? memory_zeroed((size_t)route->count, sizeof *scratch, error) : NULL;
    if (!scratch)
        return false;
    lay_points(route, circuit, world->size.width);
    round_corners(route, world);
    if (circuit->count > 1)
        set_headings(route, scratch);
    for (int i = 0; circuit->count == 1 && i <= route->count; i++)
        route->points[i].pose.heading = TAU * i / route->count;
    set_efforts(route, scratch);
    choose_start(route, world);
    free(scratch);
    return true;
}

bool route_plan(Route *route, const BlockWorld *world, double effort, uint64_t seed, Error *error) {
    Circuit circuit = {0};
    bool ok = circuit_find(&circuit, world, effort * CELLS_PER_EFFORT, seed, error) &&
              follow_circuit(route, &circuit, world, error);
    free(circuit.cells);
    return ok;
}

Pose route_pose(const Route *route, double effort) {
    effort = fmod(route->start + effort, route->effort);
    int low = 0, high = route->count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (route->points[middle].effort <= effort)
            low = middle;
        else
            high = middle;
    }
    RoutePoint from = route->points[low], to = route->points[high];
    double share = (effort - from.effort) / (to.effort - from.effort);
    return (Pose){lerp(from.pose.x, to.pose.x, share), lerp(from.pose.y, to.pose.y, share),
                  lerp(from.pose.heading, to.pose.heading, share)};
}
