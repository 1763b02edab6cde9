#include "fx/tilemap/maze.h"

#include "base/memory.h"
#include "base/random.h"

enum { JUNCTIONS_PER_HALL = 26, BULB_SPACING = 2 };

static const double OPENED_DEAD_ENDS = 0.7;

typedef struct {
    Size size; // in cells
    Cell *cells;
    const TileSet *set;
    Random random;
    int16_t wall;
} Maze;

static Cell *cell_at(const Maze *maze, int x, int y) {
    return &maze->cells[y * maze->size.width + x];
}

static Cell cell_of(const Maze *maze, const char *block, const char *floor) {
    return (Cell){(int16_t)tiles_find(maze->set, block), floor ? (int16_t)tiles_find(maze->set, floor) : -1};
}

static bool is_inside(const Maze *maze, int x, int y) {
    return x > 0 && y > 0 && x < maze->size.width - 1 && y < maze->size.height - 1;
}

static bool is_wall(const Maze *maze, int x, int y) {
    return !is_inside(maze, x, y) || cell_at(maze, x, y)->block == maze->wall;
}

static int open_sides(const Maze *maze, int x, int y) {
    int count = 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        count += !is_wall(maze, x + side_x[side], y + side_y[side]);
    return count;
}

// A side of a junction whose cell at `distance` is still wall, and beyond which lies another junction; else -1.
static int pick_side(Maze *maze, int x, int y, int distance) {
    int sides[SIDE_COUNT], count = 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (is_inside(maze, x + 2 * side_x[side], y + 2 * side_y[side]) &&
            is_wall(maze, x + distance * side_x[side], y + distance * side_y[side]))
            sides[count++] = side;
    return count > 0 ? sides[random_below(&maze->random, count)] : -1;
}

// A depth-first search. `stack` has room for every junction.
static void carve_passages(Maze *maze, int *stack) {
    Cell floor = cell_of(maze, "floor", NULL);
    int depth = 1;
    stack[0] = maze->size.width + 1;
    maze->cells[stack[0]] = floor;
    while (depth > 0) {
        int x = stack[depth - 1] % maze->size.width, y = stack[depth - 1] / maze->size.width;
        int side = pick_side(maze, x, y, 2);
        if (side < 0) {
            depth--;
            continue;
        }
        *cell_at(maze, x + side_x[side], y + side_y[side]) = floor;
        stack[depth] = (y + 2 * side_y[side]) * maze->size.width + x + 2 * side_x[side];
        maze->cells[stack[depth++]] = floor;
    }
}

// A hall is five cells square, with something to walk round in its middle.
static void add_hall(Maze *maze) {
    static const char *const kinds[][3] = {{"grass", "tree", "grass"},
                                           {"sand", "aquabulb", "sand"},
                                           {"floor", "torch", "water"},
                                           {"floor", "bulb", "floor"},
                                           {"grass", "rosebulb", "grass"}};
    const char *const *kind = kinds[random_below(&maze->random, COUNT_OF(kinds))];
    int left = 1 + 2 * random_below(&maze->random, maze->size.width / 2 - 2);
    int top = 1 + 2 * random_below(&maze->random, maze->size.height / 2 - 2);
    for (int y = top; y < top + 5; y++)
        for (int x = left; x < left + 5; x++)
            *cell_at(maze, x, y) = cell_of(maze, kind[0], NULL);
    *cell_at(maze, left + 2, top + 2) = cell_of(maze, kind[1], kind[2]);
}

// Most are opened, which makes loops; the rest get something to find.
static void treat_dead_ends(Maze *maze) {
    static const char *const finds[] = {"chest", "coin", "slime", "torch"};
    for (int y = 1; y < maze->size.height; y += 2) {
        for (int x = 1; x < maze->size.width; x += 2) {
            if (open_sides(maze, x, y) != 1)
                continue;
            int side = pick_side(maze, x, y, 1);
            if (side >= 0 && random_unit(&maze->random) < OPENED_DEAD_ENDS)
                *cell_at(maze, x + side_x[side], y + side_y[side]) = cell_of(maze, "floor", NULL);
            else
                *cell_at(maze, x, y) = cell_of(maze, finds[random_below(&maze->random, COUNT_OF(finds))], "floor");
        }
    }
}

static bool has_bulb_near(const Maze *maze, int x, int y) {
    for (int row = max_int(0, y - BULB_SPACING); row <= min_int(maze->size.height - 1, y + BULB_SPACING); row++)
        for (int column = max_int(0, x - BULB_SPACING); column <= min_int(maze->size.width - 1, x + BULB_SPACING);
             column++)
            if (tiles_at(maze->set, cell_at(maze, column, row)->block)->shape == SHAPE_BULB)
                return true;
    return false;
}

// Bulbs take the place of stretches of wall, and stone that of its free ends.
static void dress_walls(Maze *maze) {
    static const char *const bulbs[] = {"bulb", "bulb", "aquabulb", "rosebulb"};
    for (int tries = 2 * maze->size.width * maze->size.height; tries > 0; tries--) {
        int x = random_below(&maze->random, maze->size.width), y = random_below(&maze->random, maze->size.height);
        if ((x + y) % 2 == 1 && cell_at(maze, x, y)->block == maze->wall && !has_bulb_near(maze, x, y))
            *cell_at(maze, x, y) = cell_of(maze, bulbs[random_below(&maze->random, COUNT_OF(bulbs))], NULL);
    }
    for (int y = 2; y < maze->size.height - 1; y += 2)
        for (int x = 2; x < maze->size.width - 1; x += 2)
            if (is_wall(maze, x, y) && open_sides(maze, x, y) >= 3)
                *cell_at(maze, x, y) = cell_of(maze, "block", NULL);
}

bool maze_make(Room *room, Size size, uint64_t seed, const TileSet *set, Error *error) {
    int16_t wall = (int16_t)tiles_find(set, "wall");
    if (!room_fill(room, (Size){2 * size.width + 1, 2 * size.height + 1}, (Cell){wall, -1}, error))
        return false;
    Maze maze = {room->size, room->cells, set, random_stream(seed, 0), wall};
    int *stack = memory_array((size_t)size.width * (size_t)size.height, sizeof *stack, error);
    if (!stack)
        return false;
    carve_passages(&maze, stack);
    free(stack);
    for (int i = 0; min_int(size.width, size.height) > 3 && i < size.width * size.height / JUNCTIONS_PER_HALL; i++)
        add_hall(&maze);
    treat_dead_ends(&maze);
    dress_walls(&maze);
    return true;
}
