#include "fx/mesh/tracer.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#define LEAST_VISIBLE_ALPHA 0.01f
#define LEAST_SHADING_ALPHA 0.5f

// The quickest tree is built in a quarter of the time, and costs each ray a little more.
static enum RTCBuildQuality build_quality(const MeshModel *model) {
    enum { LEAST_QUICK_FACES = 250000 };
    return model->face_count >= LEAST_QUICK_FACES ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM;
}

// Rays are traced one at a time, so there is one hit to judge.
static void pass_below(const struct RTCFilterFunctionNArguments *arguments, float least_alpha, bool passes_glass) {
    const MeshModel *model = arguments->geometryUserPtr;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    const MeshMaterial *material = &model->materials[model->faces[hit->primID].material];
    float alpha = mesh_model_alpha(model, (int)hit->primID, hit->u, hit->v);
    if (alpha < least_alpha || (passes_glass && material->is_glass))
        arguments->valid[0] = 0;
}

static void filter_sight(const struct RTCFilterFunctionNArguments *arguments) {
    pass_below(arguments, LEAST_VISIBLE_ALPHA, false);
}

static void filter_shadow(const struct RTCFilterFunctionNArguments *arguments) {
    pass_below(arguments, LEAST_SHADING_ALPHA, true);
}

static bool has_transparency(const MeshModel *model) {
    for (int i = 0; i < model->material_count; i++)
        if (model->materials[i].alpha_mode != MESH_ALPHA_OPAQUE || model->materials[i].is_glass)
            return true;
    return false;
}

static bool check_device(RTCDevice device, Error *error) {
    enum RTCError code = rtcGetDeviceError(device);
    if (code == RTC_ERROR_OUT_OF_MEMORY)
        return FAIL(error, "out of memory");
    return code == RTC_ERROR_NONE || FAIL(error, "Embree failed with error %d", (int)code);
}

static void add_triangles(const MeshTracer *tracer, const MeshModel *model, bool heeds_alpha) {
    size_t faces = (size_t)model->face_count;
    RTCGeometry geometry = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (!geometry)
        return;
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, model->corners,
                               offsetof(MeshCorner, position), sizeof(MeshCorner), 3 * faces);
    unsigned *indices =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), faces);
    if (indices) {
        for (unsigned i = 0; i < 3 * faces; i++)
            indices[i] = i;
        if (heeds_alpha && has_transparency(model)) {
            rtcSetGeometryUserData(geometry, (void *)model);
            rtcSetGeometryIntersectFilterFunction(geometry, filter_sight);
            rtcSetGeometryOccludedFilterFunction(geometry, filter_shadow);
        }
        rtcSetGeometryBuildQuality(geometry, build_quality(model));
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(tracer->scene, geometry);
    }
    rtcReleaseGeometry(geometry);
}

// One thread builds the tree. Its order decides between faces that coincide, and so must always be the same.
bool mesh_tracer_open(MeshTracer *tracer, const MeshModel *model, bool heeds_alpha, Error *error) {
    tracer->device = rtcNewDevice("threads=1");
    if (tracer->device)
        tracer->scene = rtcNewScene(tracer->device);
    if (!tracer->scene)
        return check_device(tracer->device, error) && FAIL(error, "Embree cannot start");
    rtcSetSceneFlags(tracer->scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(tracer->scene, build_quality(model));
    add_triangles(tracer, model, heeds_alpha);
    rtcCommitScene(tracer->scene);
    return check_device(tracer->device, error);
}

void mesh_tracer_close(MeshTracer *tracer) {
    if (tracer->scene)
        rtcReleaseScene(tracer->scene);
    if (tracer->device)
        rtcReleaseDevice(tracer->device);
    *tracer = (MeshTracer){0};
}

static struct RTCRay to_embree(MeshRay ray, float reach) {
    return (struct RTCRay){.org_x = ray.origin.x,
                           .org_y = ray.origin.y,
                           .org_z = ray.origin.z,
                           .dir_x = ray.direction.x,
                           .dir_y = ray.direction.y,
                           .dir_z = ray.direction.z,
                           .tfar = reach,
                           .mask = ~0u};
}

bool mesh_tracer_hit(const MeshTracer *tracer, MeshRay ray, MeshHit *hit) {
    struct RTCRayHit query = {.ray = to_embree(ray, INFINITY), .hit.geomID = RTC_INVALID_GEOMETRY_ID};
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(tracer->scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(tracer->scene, &context, &query);
#endif
    *hit = (MeshHit){(int)query.hit.primID, query.hit.u, query.hit.v, query.ray.tfar};
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

bool mesh_tracer_is_blocked(const MeshTracer *tracer, MeshRay ray, float reach) {
    struct RTCRay query = to_embree(ray, reach);
#if RTC_VERSION_MAJOR >= 4
    rtcOccluded1(tracer->scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(tracer->scene, &context, &query);
#endif
    return query.tfar < 0;
}
