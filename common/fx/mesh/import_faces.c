#include "fx/mesh/import_faces.h"

#include "base/memory.h"
#include "fx/mesh/srgb.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <string.h>

typedef struct aiMatrix4x4 Matrix;

typedef struct {
    const struct aiScene *scene;
    MeshFormat format;
    MeshModel *model;
} Import;

// The rows of an affine map of texture coordinates whose v runs down.
typedef struct {
    Vector3 across, down;
} UvTransform;

// One use of a mesh.
typedef struct {
    const struct aiMesh *mesh;
    Matrix transform;
    Matrix *skin; // a transform for each vertex, or NULL
    const struct aiVector3D *uvs;
    UvTransform uv_transform;
} Instance;

bool mesh_import_check_indices(const struct aiScene *scene, Error *error) {
    for (unsigned m = 0; m < scene->mNumMeshes; m++) {
        const struct aiMesh *mesh = scene->mMeshes[m];
        for (unsigned f = 0; mesh->mFaces && f < mesh->mNumFaces; f++)
            for (unsigned i = 0; i < mesh->mFaces[f].mNumIndices; i++)
                if (mesh->mFaces[f].mIndices[i] >= mesh->mNumVertices)
                    return FAIL(error, "a face uses a vertex that the model does not have");
    }
    return true;
}

bool mesh_import_has_polygons(const struct aiScene *scene) {
    for (unsigned m = 0; m < scene->mNumMeshes; m++)
        for (unsigned f = 0; scene->mMeshes[m]->mFaces && f < scene->mMeshes[m]->mNumFaces; f++)
            if (scene->mMeshes[m]->mFaces[f].mNumIndices > 3)
                return true;
    return false;
}

// A mesh with no faces is a cloud of points.
static bool is_cloud(const struct aiMesh *mesh) {
    return !mesh->mFaces || mesh->mNumFaces == 0;
}

static unsigned count_mesh_faces(const struct aiMesh *mesh) {
    return is_cloud(mesh) ? mesh->mNumVertices : mesh->mNumFaces;
}

static double count_faces(const struct aiScene *scene, const struct aiNode *node) {
    double count = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        count += count_mesh_faces(scene->mMeshes[node->mMeshes[i]]);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count += count_faces(scene, node->mChildren[i]);
    return count;
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name) {
    if (strcmp(node->mName.data, name) == 0)
        return node;
    const struct aiNode *found = NULL;
    for (unsigned i = 0; !found && i < node->mNumChildren; i++)
        found = find_node(node->mChildren[i], name);
    return found;
}

// From a node's own space to the scene's, after `first`.
static Matrix to_scene(const struct aiNode *node, Matrix first) {
    for (; node; node = node->mParent) {
        Matrix outer = node->mTransformation;
        aiMultiplyMatrix4(&outer, &first);
        first = outer;
    }
    return first;
}

static void add_weighted(Matrix *sum, const Matrix *term, float weight) {
    float sums[16], terms[16];
    memcpy(sums, sum, sizeof sums);
    memcpy(terms, term, sizeof terms);
    for (int i = 0; i < 16; i++)
        sums[i] += weight * terms[i];
    memcpy(sum, sums, sizeof sums);
}

static Matrix *pose_skin(const struct aiScene *scene, const struct aiMesh *mesh, Error *error) {
    Matrix *skin = memory_zeroed(mesh->mNumVertices, sizeof *skin, error);
    for (unsigned b = 0; skin && b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        Matrix joint = to_scene(find_node(scene->mRootNode, bone->mName.data), bone->mOffsetMatrix);
        for (unsigned i = 0; i < bone->mNumWeights; i++)
            if (bone->mWeights[i].mVertexId < mesh->mNumVertices)
                add_weighted(&skin[bone->mWeights[i].mVertexId], &joint, bone->mWeights[i].mWeight);
    }
    return skin;
}

static Vector3 from_assimp(struct aiVector3D v) {
    return (Vector3){v.x, v.y, v.z};
}

// assimp restates KHR_texture_transform about the texture's middle, in a way that is exact only for an even scale.
// This undoes that.
static UvTransform gltf_uv_transform(struct aiUVTransform stated) {
    float cosine = cosf(stated.mRotation), sine = -sinf(stated.mRotation);
    struct aiVector2D scale = stated.mScaling;
    return (UvTransform){
        .across = {scale.x * cosine, scale.y * sine, stated.mTranslation.x - scale.x * (1 - cosine + sine) / 2},
        .down = {-scale.x * sine, scale.y * cosine,
                 1 - scale.y - stated.mTranslation.y + scale.y * (sine + cosine - 1) / 2}};
}

static void transform_uv(const UvTransform *transform, struct aiVector3D uv, MeshCorner *corner) {
    Vector3 from_top = {uv.x, 1 - uv.y, 1};
    corner->u = v3_dot(transform->across, from_top);
    corner->v = 1 - v3_dot(transform->down, from_top);
}

// glTF's vertex colours are linear, and the other formats' are sRGB.
static Color vertex_color(struct aiColor4D color, MeshFormat format) {
    if (format == MESH_FORMAT_GLTF || format == MESH_FORMAT_GLB)
        return mesh_srgb_encode((Vector3){color.r, color.g, color.b}, color.a);
    return (Color){to_byte(255 * color.r), to_byte(255 * color.g), to_byte(255 * color.b), 255};
}

static MeshCorner make_corner(const Import *import, const Instance *instance, unsigned vertex) {
    const struct aiMesh *mesh = instance->mesh;
    bool is_skinned = instance->skin && instance->skin[vertex].d4 > 0;
    const Matrix *m = is_skinned ? &instance->skin[vertex] : &instance->transform;
    Vector3 x = {m->a1, m->b1, m->c1}, y = {m->a2, m->b2, m->c2}, z = {m->a3, m->b3, m->c3};
    Vector3 p = from_assimp(mesh->mVertices[vertex]);
    MeshCorner corner = {.position = v3_step(v3_step(v3_step((Vector3){m->a4, m->b4, m->c4}, x, p.x), y, p.y), z, p.z),
                         .color = {255, 255, 255, 255}};
    // An STL's normals are those of its flat facets.
    if (mesh->mNormals && import->format != MESH_FORMAT_STL) {
        Vector3 n = from_assimp(mesh->mNormals[vertex]);
        corner.normal =
            v3_unit(v3_step(v3_step(v3_scale(v3_cross(y, z), n.x), v3_cross(z, x), n.y), v3_cross(x, y), n.z));
    }
    if (instance->uvs)
        transform_uv(&instance->uv_transform, instance->uvs[vertex], &corner);
    if (mesh->mColors[0])
        corner.color = vertex_color(mesh->mColors[0][vertex], import->format);
    return corner;
}

// All of a material's textures are laid as its colour texture is.
static void choose_uvs(const struct aiMaterial *material, Instance *instance) {
    int set = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0), &set, NULL);
    bool has_set = set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS && instance->mesh->mTextureCoords[set];
    instance->uvs = instance->mesh->mTextureCoords[has_set ? set : 0];
    float values[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), values, &(unsigned){5});
    instance->uv_transform =
        gltf_uv_transform((struct aiUVTransform){{values[0], values[1]}, {values[2], values[3]}, values[4]});
}

// Exporters fill an OBJ's or an STL's unused colours with black.
static bool has_colors(const struct aiMesh *mesh) {
    for (unsigned i = 0; mesh->mColors[0] && i < mesh->mNumVertices; i++)
        if (mesh->mColors[0][i].r > 0 || mesh->mColors[0][i].g > 0 || mesh->mColors[0][i].b > 0)
            return true;
    return false;
}

static bool add_mesh(const Import *import, const struct aiMesh *mesh, Matrix transform, Error *error) {
    MeshModel *model = import->model;
    Instance instance = {.mesh = mesh, .transform = transform};
    if (mesh->mNumVertices == 0)
        return true;
    if (!mesh->mVertices || mesh->mMaterialIndex >= import->scene->mNumMaterials)
        return FAIL(error, "a mesh has no vertices or no material");
    if (mesh->mNumBones > 0) {
        instance.skin = pose_skin(import->scene, mesh, error);
        if (!instance.skin)
            return false;
    }
    choose_uvs(import->scene->mMaterials[mesh->mMaterialIndex], &instance);
    int material = (int)mesh->mMaterialIndex;
    bool is_painted = has_colors(mesh);
    if (is_painted && model->materials[material].is_unpainted)
        material = model->material_count - 1;
    for (unsigned f = 0; f < count_mesh_faces(mesh); f++) {
        struct aiFace face = is_cloud(mesh) ? (struct aiFace){1, &f} : mesh->mFaces[f];
        if (face.mNumIndices == 0 || face.mNumIndices > 3)
            continue;
        MeshCorner *corners = mesh_face_corners(model, model->face_count);
        for (unsigned i = 0; i < 3; i++) {
            corners[i] = make_corner(import, &instance, face.mIndices[i < face.mNumIndices ? i : 0]);
            if (!is_painted)
                corners[i].color = color_rgb(0xffffff);
        }
        model->faces[model->face_count++] = (MeshFace){material, (uint8_t)face.mNumIndices};
    }
    free(instance.skin);
    return true;
}

static bool add_node(const Import *import, const struct aiNode *node, Matrix transform, Error *error) {
    Matrix own = node->mTransformation;
    aiMultiplyMatrix4(&transform, &own);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (!add_mesh(import, import->scene->mMeshes[node->mMeshes[i]], transform, error))
            return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_node(import, node->mChildren[i], transform, error))
            return false;
    return true;
}

bool mesh_import_faces(const struct aiScene *scene, MeshFormat format, MeshModel *model, Error *error) {
    if (!scene->mRootNode)
        return FAIL(error, "the model is empty");
    Matrix identity;
    aiIdentityMatrix4(&identity);
    if (!mesh_model_reserve(model, count_faces(scene, scene->mRootNode), error))
        return false;
    if (!add_node(&(Import){scene, format, model}, scene->mRootNode, identity, error))
        return false;
    return model->face_count > 0 || FAIL(error, "the model is empty");
}
