// assimp sees no file system but the one here: the model's bytes, and what the host lets it read beside them.
#include "fx/mesh/import.h"

#include "base/memory.h"
#include "base/text.h"
#include "fx/mesh/gltf.h"
#include "fx/mesh/import_faces.h"
#include "fx/mesh/import_materials.h"
#include "fx/mesh/memory_limit.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const MeshFile *file;
    char name[NAME_MAX + 8]; // the model's own, with the extension that picks its importer
    Buffer *missing;
    Buffer restated, floats; // see gltf.h
} Folder;

typedef struct {
    struct aiFile handle;
    Asset input;
    const Buffer *bytes;
    size_t at;
} OpenFile;

static OpenFile *opened(struct aiFile *handle) {
    return (OpenFile *)handle;
}

static size_t read_file(struct aiFile *handle, char *to, size_t size, size_t count) {
    OpenFile *open = opened(handle);
    size_t left = size > 0 ? (open->bytes->size - open->at) / size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(to, open->bytes->data + open->at, size * count);
    open->at += size * count;
    return count;
}

static size_t tell_file(struct aiFile *handle) {
    return opened(handle)->at;
}

static size_t file_size(struct aiFile *handle) {
    return opened(handle)->bytes->size;
}

static enum aiReturn seek_file(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    OpenFile *open = opened(handle);
    size_t at = offset + (origin == aiOrigin_CUR ? open->at : origin == aiOrigin_END ? open->bytes->size : 0);
    if (at > open->bytes->size)
        return aiReturn_FAILURE;
    open->at = at;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *io, struct aiFile *handle) {
    (void)io;
    asset_free(&opened(handle)->input);
    free(handle);
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    const Folder *folder = (const Folder *)io->UserData;
    Error error;
    OpenFile *open = mode[0] == 'r' ? memory_zeroed(1, sizeof *open, &error) : NULL;
    if (!open)
        return NULL;
    open->handle =
        (struct aiFile){.ReadProc = read_file, .TellProc = tell_file, .FileSizeProc = file_size, .SeekProc = seek_file};
    open->bytes = &open->input.bytes;
    if (strcmp(name, folder->name) == 0)
        open->bytes = folder->restated.size > 0 ? &folder->restated : folder->file->bytes;
    else if (folder->floats.size > 0 && strcmp(text_base_name(name), GLTF_FLOATS_NAME) == 0)
        open->bytes = &folder->floats;
    if (open->bytes != &open->input.bytes || mesh_read_companion(folder->file, name, ASSET_BYTES, &open->input, &error))
        return &open->handle;
    if (folder->missing->size == 0)
        buffer_printf(folder->missing, &(Error){0}, "%s", error.text);
    close_file(io, &open->handle);
    return NULL;
}

static bool refuse(const Buffer *missing, MeshFormat format, Error *error) {
    if (missing->size > 0 && format != MESH_FORMAT_OBJ)
        return FAIL(error, "%s", (const char *)missing->data);
    const char *reason = aiGetErrorString();
    if (strstr(reason, "bad_alloc"))
        return FAIL(error, "it asks for more memory than a model of its size can need; it may be damaged");
    return FAIL(error, "cannot read the model: %.*s", (int)strcspn(reason, "\r\n"), reason);
}

bool mesh_import(const MeshFile *file, MeshModel *model, Buffer *missing, Error *error) {
    static const char *const extensions[] = {"obj", "stl", "ply", "gltf", "glb"};
    Folder folder = {.file = file, .missing = missing};
    const char *base = text_base_name(file->path);
    snprintf(folder.name, sizeof folder.name, "%.*s.%s", (int)text_stem_length(base), base, extensions[file->format]);
    // assimp would take a backslash for the end of a folder's name.
    for (char *at = folder.name; (at = strchr(at, '\\'));)
        *at = '_';
    struct aiFileIO io = {open_file, close_file, (aiUserData)&folder};
    memory_limit_begin();
    memory_limit_allow_for(file->bytes->size);
    bool is_gltf = file->format == MESH_FORMAT_GLTF || file->format == MESH_FORMAT_GLB;
    bool is_ready = !is_gltf || gltf_restate(file, &folder.restated, &folder.floats, error);
    const struct aiScene *scene = is_ready ? aiImportFileEx(folder.name, 0, &io) : NULL;
    memory_limit_end();
    buffer_free(&folder.restated);
    buffer_free(&folder.floats);
    if (!scene)
        return is_ready && refuse(missing, file->format, error);
    bool ok = false;
    if (!mesh_import_check_indices(scene, error))
        goto done;
    if (mesh_import_has_polygons(scene))
        scene = aiApplyPostProcessing(scene, aiProcess_Triangulate);
    if (!scene)
        return refuse(missing, file->format, error);
    ok = mesh_import_materials(scene, file->format, model, error) &&
         mesh_import_faces(scene, file->format, model, error);
done:
    aiReleaseImport(scene);
    return ok;
}
