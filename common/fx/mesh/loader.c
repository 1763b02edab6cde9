#include "fx/mesh/loader.h"

#include "base/array.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "fx/mesh/import.h"
#include "fx/mesh/stl.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// The child's processor time: a fixed part, and a part that grows with the file.
enum { LOADER_SECONDS = 30, LOADER_BYTES_PER_SECOND = 1 << 20 };

// What the child writes first. The model's arrays follow, and then each image's name and bytes, and the companions'
// names.
typedef struct {
    bool ok;
    Error error;
    int face_count, material_count, image_count;
} Report;

static void send_buffer(FILE *channel, const Buffer *buffer) {
    fwrite(&buffer->size, sizeof buffer->size, 1, channel);
    if (buffer->size > 0)
        fwrite(buffer->data, 1, buffer->size, channel);
}

static void send_model(FILE *channel, const MeshModel *model) {
    fwrite(model->corners, 3 * sizeof *model->corners, (size_t)model->face_count, channel);
    fwrite(model->faces, sizeof *model->faces, (size_t)model->face_count, channel);
    fwrite(model->materials, sizeof *model->materials, (size_t)model->material_count, channel);
    for (int i = 0; i < model->image_count; i++) {
        send_buffer(channel, &model->images[i].name);
        send_buffer(channel, &model->images[i].bytes);
    }
}

// The parent's handlers would remove its unfinished files, and assimp's assertions would add to its messages.
static void isolate_child(const MeshFile *file) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            signal(number, SIG_DFL);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    rlim_t seconds = LOADER_SECONDS + file->bytes->size / LOADER_BYTES_PER_SECOND;
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(memfd_create("discarded", 0), STDERR_FILENO);
}

static _Noreturn void run_child(const MeshFile *file, FILE *channel) {
    isolate_child(file);
    MeshModel model = {0};
    Buffer missing = {0}, companions = {0};
    Report report = {0};
    MeshFile listing = *file;
    listing.companions = &companions;
    report.ok = mesh_import(&listing, &model, &missing, &report.error);
    report.face_count = model.face_count;
    report.material_count = model.material_count;
    report.image_count = model.image_count;
    fwrite(&report, sizeof report, 1, channel);
    if (report.ok) {
        send_buffer(channel, &missing);
        send_model(channel, &model);
        send_buffer(channel, &companions);
    }
    _exit(fflush(channel) != 0 || ferror(channel));
}

static bool receive(FILE *channel, void *to, size_t size, Error *error) {
    return fread(to, 1, size, channel) == size || FAIL(error, "the loader's answer was cut short");
}

static bool receive_buffer(FILE *channel, Buffer *buffer, Error *error) {
    size_t size;
    if (!receive(channel, &size, sizeof size, error) || !buffer_reserve(buffer, size + 1, error))
        return false;
    buffer->size = size;
    buffer->data[size] = 0;
    return receive(channel, buffer->data, size, error);
}

static bool receive_model(FILE *channel, MeshModel *model, Buffer *missing, Error *error) {
    Report report;
    if (fseek(channel, 0, SEEK_SET) != 0)
        return FAIL(error, "%s", strerror(errno));
    if (!receive(channel, &report, sizeof report, error))
        return false;
    if (!report.ok) {
        *error = report.error;
        return false;
    }
    size_t faces = (size_t)report.face_count, materials = (size_t)report.material_count;
    model->materials = memory_array(materials, sizeof *model->materials, error);
    if (!model->materials || !mesh_model_reserve(model, report.face_count, error))
        return false;
    model->face_count = report.face_count;
    model->material_count = report.material_count;
    if (!receive_buffer(channel, missing, error) ||
        !receive(channel, model->corners, 3 * faces * sizeof *model->corners, error) ||
        !receive(channel, model->faces, faces * sizeof *model->faces, error) ||
        !receive(channel, model->materials, materials * sizeof *model->materials, error))
        return false;
    for (int i = 0; i < report.image_count; i++) {
        MeshImage *image = ARRAY_PUSH(model->images, model->image_count, error);
        if (!image || !receive_buffer(channel, &image->name, error) || !receive_buffer(channel, &image->bytes, error))
            return false;
    }
    return true;
}

// The program did not see what the child read. A request of no kind tells it of a file, and reads nothing.
static bool receive_companions(FILE *channel, const MeshFile *file, Error *error) {
    Buffer names = {0};
    bool ok = receive_buffer(channel, &names, error);
    for (size_t at = 0; ok && at < names.size; at += strlen((const char *)names.data + at) + 1) {
        Asset nothing;
        mesh_read_companion(file, (const char *)names.data + at, ASSET_NONE, &nothing, &(Error){0});
        asset_free(&nothing);
    }
    buffer_free(&names);
    return ok;
}

static bool wait_for_child(pid_t child, Error *error) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return FAIL(error, "the loader ran out of time; the file may be damaged");
    if (WIFSIGNALED(status))
        return FAIL(error, "the loader crashed (%s); the file may be damaged", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0 || FAIL(error, "the loader failed; the file may be damaged, or memory short");
}

// The channel is a file in memory. A pipe would be held open by the children of a batch's other threads.
static bool import_in_child(const MeshFile *file, MeshModel *model, Buffer *missing, Error *error) {
    int descriptor = memfd_create("model", MFD_CLOEXEC);
    FILE *channel = descriptor < 0 ? NULL : fdopen(descriptor, "w+");
    pid_t child = channel ? fork() : -1;
    if (child == 0)
        run_child(file, channel);
    bool ok = false;
    if (child < 0)
        error_set(error, ERROR_FAILURE, "cannot start the loader: %s", strerror(errno));
    else if (wait_for_child(child, error))
        ok = receive_model(channel, model, missing, error) && receive_companions(channel, file, error);
    if (channel)
        fclose(channel);
    else if (descriptor >= 0)
        close(descriptor);
    return ok;
}

// A picture that cannot be read leaves the texture empty.
static bool load_texture(const MeshFile *file, const char *label, MeshImage *image, Error *error) {
    const char *name = (const char *)image->name.data;
    AssetRequest embedded = {.kind = ASSET_PICTURE, .name = name, .held = &image->bytes};
    Asset input;
    Error cause;
    bool is_read = image->bytes.size > 0 ? file->host->read(file->host, embedded, &input, &cause)
                                         : mesh_read_companion(file, name, ASSET_PICTURE, &input, &cause);
    if (!is_read)
        log_note("warning: %s: a texture is left out: %s", label, cause.text);
    bool ok = !is_read || mesh_texture_make(&image->texture, input.picture, error);
    asset_free(&input);
    buffer_free(&image->bytes);
    return ok;
}

static void drop_empty_maps(const MeshModel *model, MeshMaterial *material) {
    for (int kind = 0; kind < MESH_MAP_COUNT; kind++) {
        MeshMap *map = &material->maps[kind];
        if (!map->image || model->images[map->image - 1].texture.level_count > 0)
            continue;
        map->image = 0;
        if (kind == MESH_MAP_COLOR)
            material->is_unpainted = v3_is_zero(v3_sub(material->color, v3_all(1)));
        if (kind == MESH_MAP_METAL_ROUGH)
            material->metallic = 0;
        if (kind == MESH_MAP_EMISSION)
            material->emission = v3_all(0);
    }
}

static bool read_bytes(const EffectHost *host, const MeshLoadRequest *request, Asset *input, Error *error) {
    AssetRequest wanted = {
        .kind = ASSET_BYTES, .name = request->path, .max_bytes = MESH_MAX_FILE_BYTES, .terminal = TERMINAL_REFUSE};
    if (!request->held)
        return host->read(host, wanted, input, error);
    *input = (Asset){0};
    return buffer_append(&input->bytes, request->held->data, request->held->size, error);
}

bool mesh_load(const EffectHost *host, MeshLoadRequest request, MeshModel *model, Error *error) {
    Asset input;
    Buffer missing = {0};
    MeshFile file = {.host = host, .path = request.path, .bytes = &input.bytes};
    if (!read_bytes(host, &request, &input, error)) {
        asset_free(&input);
        return false;
    }
    bool ok = mesh_probe(&input.bytes, text_extension(request.path), &file.format, error);
    if (ok && file.format == MESH_FORMAT_STL && mesh_stl_is_plain(&input.bytes))
        ok = mesh_stl_read_plain(&input.bytes, model, error);
    else if (ok)
        ok = import_in_child(&file, model, &missing, error);
    asset_free(&input);
    if (request.up == MESH_UP_AUTO)
        request.up = file.format == MESH_FORMAT_STL ? MESH_UP_Z : MESH_UP_Y;
    if (ok)
        ok = mesh_model_fit(model, request.up, error);
    if (ok && missing.size > 0 && request.wants_textures)
        log_note("warning: %s: %s", request.label, (const char *)missing.data);
    buffer_free(&missing);
    for (int i = 0; ok && request.wants_textures && i < model->image_count; i++)
        ok = load_texture(&file, request.label, &model->images[i], error);
    for (int i = 0; ok && i < model->material_count; i++)
        drop_empty_maps(model, &model->materials[i]);
    return ok || FAIL_IN(error, "%s", request.label);
}
