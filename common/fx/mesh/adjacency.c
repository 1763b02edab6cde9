#include "fx/mesh/adjacency.h"

#include "base/memory.h"
#include "base/random.h"

// Only so many of the faces round one point are looked at, which bounds the work on a fan.
enum { MAX_NEIGHBOURS = 256 };
enum { PREFETCHED_CORNERS = 16 };

// Corners that round to the same point of this grid are joined.
#define WELD_STEPS_PER_RADIUS 1048576.0f
#define COPLANAR_COSINE 0.99999f
#define QUADRILATERAL_COSINE 0.9f

typedef struct {
    Vector3 normal;
    float area;
} Facet;

typedef struct {
    MeshModel *model;
    MeshAdjacencyWork work;
    float crease_cosine;
    Facet *facets;
    int *next;     // for each corner, the next at the same point; they form a ring
    float *angles; // of each corner
} Adjacency;

static uint64_t weld_key(Vector3 p) {
    uint64_t x = (uint64_t)((p.x + 1) * (WELD_STEPS_PER_RADIUS - 1));
    uint64_t y = (uint64_t)((p.y + 1) * (WELD_STEPS_PER_RADIUS - 1));
    uint64_t z = (uint64_t)((p.z + 1) * (WELD_STEPS_PER_RADIUS - 1));
    return x << 42 | y << 21 | z;
}

static bool link_corners(const Adjacency *adjacency, Error *error) {
    const MeshCorner *corners = adjacency->model->corners;
    int count = 3 * adjacency->model->face_count;
    size_t slots = 16;
    while (slots < (size_t)count + (size_t)count / 4)
        slots *= 2;
    int *table = memory_zeroed(slots, sizeof *table, error); // corners, counted from 1
    if (!table)
        return false;
    for (int i = 0; i < count; i++) {
        if (i + PREFETCHED_CORNERS < count)
            __builtin_prefetch(table +
                               (random_scramble(weld_key(corners[i + PREFETCHED_CORNERS].position)) & (slots - 1)));
        uint64_t key = weld_key(corners[i].position);
        size_t slot = random_scramble(key) & (slots - 1);
        while (table[slot] && weld_key(corners[table[slot] - 1].position) != key)
            slot = (slot + 1) & (slots - 1);
        int last = table[slot] ? table[slot] - 1 : i;
        adjacency->next[i] = last == i ? i : adjacency->next[last];
        adjacency->next[last] = i;
        table[slot] = i + 1;
    }
    free(table);
    return true;
}

static void measure_faces(void *context, int from, int to) {
    const Adjacency *adjacency = context;
    for (int face = from; face < to; face++) {
        const MeshCorner *corners = mesh_face_corners(adjacency->model, face);
        Vector3 cross = mesh_face_cross(corners);
        float area = v3_length(cross);
        adjacency->facets[face] = (Facet){v3_unit(cross), area};
        float *angles = adjacency->angles + 3 * face;
        for (int i = 0; i < 2; i++) {
            Vector3 a = v3_sub(corners[(i + 1) % 3].position, corners[i].position);
            Vector3 b = v3_sub(corners[(i + 2) % 3].position, corners[i].position);
            angles[i] = atan2f(area, v3_dot(a, b));
        }
        angles[2] = clampf((float)M_PI - angles[0] - angles[1], 0, (float)M_PI);
    }
}

// Weighting by area keeps a large flat face flat up to the fillet at its edge.
static Vector3 smooth_normal(const Adjacency *adjacency, int corner) {
    Vector3 own = adjacency->facets[corner / 3].normal, sum = v3_all(0);
    int other = corner;
    for (int seen = 0; seen == 0 || (other != corner && seen < MAX_NEIGHBOURS); seen++) {
        Facet facet = adjacency->facets[other / 3];
        if (v3_dot(facet.normal, own) >= adjacency->crease_cosine)
            sum = v3_step(sum, facet.normal, facet.area * adjacency->angles[other]);
        other = adjacency->next[other];
    }
    return v3_unit(sum);
}

static int corner_after(int corner, int steps) {
    return corner - corner % 3 + (corner + steps) % 3;
}

// An edge is its face's longest if it lies opposite the largest angle.
static bool faces_longest_edge(const Adjacency *adjacency, int corner) {
    const float *angles = adjacency->angles;
    return angles[corner] > 1.05f * fmaxf(angles[corner_after(corner, 1)], angles[corner_after(corner, 2)]);
}

// Of the edge from `corner` to the next.
static bool is_edge_hidden(const Adjacency *adjacency, int corner) {
    const MeshCorner *corners = adjacency->model->corners;
    uint64_t far_end = weld_key(corners[corner_after(corner, 1)].position);
    int other = adjacency->next[corner];
    for (int seen = 0; other != corner && seen < MAX_NEIGHBOURS; seen++) {
        if (weld_key(corners[corner_after(other, 2)].position) == far_end) {
            float cosine = v3_dot(adjacency->facets[corner / 3].normal, adjacency->facets[other / 3].normal);
            return cosine > COPLANAR_COSINE ||
                   (cosine > QUADRILATERAL_COSINE && faces_longest_edge(adjacency, corner_after(corner, 2)) &&
                    faces_longest_edge(adjacency, corner_after(other, 1)));
        }
        other = adjacency->next[other];
    }
    return false;
}

static void apply_to_faces(void *context, int from, int to) {
    const Adjacency *adjacency = context;
    MeshModel *model = adjacency->model;
    for (int corner = 3 * from; corner < 3 * to; corner++) {
        if (adjacency->work.replaces_normals || v3_is_zero(model->corners[corner].normal))
            model->corners[corner].normal = smooth_normal(adjacency, corner);
        if (adjacency->work.hides_edges && is_edge_hidden(adjacency, corner))
            model->faces[corner / 3].hidden_edges |= 1 << corner % 3;
    }
}

static bool has_area(const MeshModel *model) {
    for (int face = 0; face < model->face_count; face++)
        if (!v3_is_zero(mesh_face_cross(mesh_face_corners(model, face))))
            return true;
    return false;
}

static bool lacks_normals(const MeshModel *model) {
    for (int corner = 0; corner < 3 * model->face_count; corner++)
        if (v3_is_zero(model->corners[corner].normal))
            return true;
    return false;
}

bool mesh_adjacency_apply(MeshModel *model, MeshAdjacencyWork work, Error *error) {
    if (!has_area(model))
        return FAIL(error, "the model is empty: none of its faces has an area");
    if (!work.replaces_normals && !work.hides_edges && !lacks_normals(model))
        return true;
    size_t faces = (size_t)model->face_count;
    Adjacency adjacency = {.model = model,
                           .work = work,
                           .crease_cosine = (float)cos(work.crease_degrees * RADIANS_PER_DEGREE) - 1e-5f,
                           .facets = memory_array(faces, sizeof(Facet), error),
                           .next = memory_array(3 * faces, sizeof(int), error),
                           .angles = memory_array(3 * faces, sizeof(float), error)};
    bool ok = adjacency.facets && adjacency.next && adjacency.angles && link_corners(&adjacency, error);
    if (ok) {
        mesh_each_face(model, measure_faces, &adjacency);
        mesh_each_face(model, apply_to_faces, &adjacency);
    }
    free(adjacency.facets);
    free(adjacency.next);
    free(adjacency.angles);
    return ok;
}
