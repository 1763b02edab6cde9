#include "fx/mesh/shade.h"

#include "fx/mesh/ink.h"
#include "fx/mesh/srgb.h"

enum { MAX_BOUNCES = 5, MAX_GLASS_SURFACES = 12, MAX_LAYERS = 12 };
enum { TOON_INK_RGB = 0x191622, DARK_WIRE_RGB = 0x1b3560, LIGHT_WIRE_RGB = 0x8fe6ff };

#define DIELECTRIC_REFLECTANCE 0.04f
#define GLASS_INDEX 1.5f
#define GLASS_TINT_DEPTH 0.6f // in radii: so much glass has the material's colour
#define SAMPLE_WIDTH 0.7f     // in pixels

// Smoother surfaces than these mirror the model itself, wholly or in part.
#define MIRROR_ROUGHNESS 0.12f
#define SATIN_ROUGHNESS 0.3f

// A reflection that adds less than this to the pixel shows the room alone.
#define LEAST_TRACED_WEIGHT 0.03f

static const MeshExposure fully_lit = {1, 1};

typedef struct {
    MeshRay ray;
    MeshHit hit;
    MeshPoint point;
    MeshMaterial material;
} Contact;

static bool touch(const MeshStage *stage, MeshRay ray, Contact *contact) {
    contact->ray = ray;
    if (!mesh_tracer_hit(&stage->scene->tracer, ray, &contact->hit))
        return false;
    contact->point = mesh_surface_point(&stage->scene->model, ray, contact->hit);
    return true;
}

static void paint(const MeshStage *stage, Contact *contact) {
    float slant = clampf(-v3_dot(contact->ray.direction, contact->point.facet_normal), 0.1f, 1);
    float width = SAMPLE_WIDTH * mesh_view_pixel_width(&stage->view, contact->point.position) / sqrtf(slant);
    contact->material = mesh_surface_material(stage, contact->hit.face);
    mesh_surface_paint(stage, contact->hit, width, &contact->material, &contact->point);
}

// Starts on the side of the surface that it heads for.
static MeshRay leave(const MeshPoint *point, Vector3 direction) {
    float gap = copysignf(MESH_SURFACE_GAP, v3_dot(direction, point->facet_normal));
    return (MeshRay){v3_step(point->position, point->facet_normal, gap), direction};
}

// A smooth normal can turn a reflection into its own facet; it is then raised to graze it.
static MeshRay mirror_ray(const Contact *contact) {
    const float least_rise = 0.02f;
    Vector3 direction = v3_reflect(contact->ray.direction, contact->point.normal);
    float rise = v3_dot(direction, contact->point.facet_normal);
    if (rise < least_rise)
        direction = v3_unit(v3_step(direction, contact->point.facet_normal, least_rise - rise));
    return leave(&contact->point, direction);
}

// Schlick's approximation: how far the reflectance has risen from its value head-on toward 1.
static float grazing(float cosine) {
    float x = 1 - clampf(cosine, 0, 1);
    return x * x * x * x * x;
}

static Vector3 surroundings(const MeshStage *stage, MeshRay ray, float roughness) {
    float shadow = (float)stage->params->shadow * mesh_ground_shadow(&stage->scene->ground, ray);
    return v3_scale(mesh_studio_reflection(&stage->studio, ray.direction, roughness, fully_lit),
                    (1 - shadow) * (1 - shadow));
}

// What is seen in a mirror or through glass has no pixel of its own, so its light is estimated from its height.
static MeshExposure estimate_exposure(const MeshStage *stage, const MeshPoint *point) {
    float open =
        smoothstep_between(-0.25f, 0.4f, point->position.y - stage->scene->ground.level + 0.15f * point->normal.y);
    return (MeshExposure){open, open};
}

static Vector3 light_opaque(const MeshStage *stage, const Contact *contact, MeshExposure exposure, float weight,
                            int bounce);

static Vector3 trace_reflection(const MeshStage *stage, MeshRay ray, float roughness, float weight, int bounce) {
    Contact contact;
    if (bounce > MAX_BOUNCES || weight < LEAST_TRACED_WEIGHT || !touch(stage, ray, &contact))
        return surroundings(stage, ray, roughness);
    paint(stage, &contact);
    return light_opaque(stage, &contact, estimate_exposure(stage, &contact.point), weight, bounce);
}

// `weight` is about how much of the result reaches the pixel.
static Vector3 light_opaque(const MeshStage *stage, const Contact *contact, MeshExposure exposure, float weight,
                            int bounce) {
    const MeshMaterial *material = &contact->material;
    if (material->is_unlit)
        return material->color;
    Vector3 normal = contact->point.normal;
    float gloss = 1 - material->roughness;
    float rise = grazing(-v3_dot(contact->ray.direction, normal)) * gloss * gloss;
    Vector3 reflectance =
        v3_mix(v3_mix(v3_all(DIELECTRIC_REFLECTANCE), material->color, material->metallic), v3_all(1), rise);
    MeshRay mirrored = mirror_ray(contact);
    float sharpness = smoothstep_between(SATIN_ROUGHNESS, MIRROR_ROUGHNESS, material->roughness);
    Vector3 reflection = v3_all(0);
    if (sharpness < 1)
        reflection = mesh_studio_reflection(&stage->studio, mirrored.direction, material->roughness, exposure);
    if (sharpness > 0)
        reflection = v3_mix(reflection,
                            trace_reflection(stage, mirrored, material->roughness, weight * reflectance.y, bounce + 1),
                            sharpness);
    Vector3 light = v3_add(material->emission, v3_mul(reflectance, reflection));
    // Rough metal scatters light about as widely as paint does.
    float matt = material->metallic * material->roughness * material->roughness;
    light = v3_step(light, v3_mul(reflectance, reflection), -matt);
    float diffuse_share = (1 - material->metallic + matt) * (1 - rise);
    if (diffuse_share <= 0)
        return light;
    return v3_step(light, mesh_studio_diffuse(&stage->studio, normal, material->color, material->milkiness, exposure),
                   diffuse_share);
}

// Snell's law. False for total internal reflection.
static bool refract(Vector3 direction, Vector3 normal, float ratio, Vector3 *refracted) {
    float cosine = clampf(-v3_dot(direction, normal), 0, 1);
    float squared = 1 - ratio * ratio * (1 - cosine * cosine);
    if (squared <= 0)
        return false;
    *refracted = v3_unit(v3_step(v3_scale(direction, ratio), normal, ratio * cosine - sqrtf(squared)));
    return true;
}

static Vector3 tint_over(Vector3 color, float distance) {
    float depth = distance / GLASS_TINT_DEPTH;
    return (Vector3){powf(color.x, depth), powf(color.y, depth), powf(color.z, depth)};
}

// Follows the refracted ray through the solid. What each surface reflects is the room alone.
static Vector3 light_glass(const MeshStage *stage, Contact contact) {
    Vector3 light = v3_all(0), passed = v3_all(1), tint = contact.material.color;
    MeshRay ray = contact.ray;
    bool is_inside = false;
    for (int i = 0; i < MAX_GLASS_SURFACES; i++) {
        MeshRay mirrored = mirror_ray(&contact);
        Vector3 onward;
        if (refract(ray.direction, contact.point.normal, is_inside ? GLASS_INDEX : 1 / GLASS_INDEX, &onward)) {
            float cosine = -v3_dot(is_inside ? onward : ray.direction, contact.point.normal);
            float reflectance = (float)lerp(1.5 * DIELECTRIC_REFLECTANCE, 1, grazing(cosine));
            light = v3_step(light, v3_mul(passed, surroundings(stage, mirrored, 0)), reflectance);
            passed = v3_scale(passed, 1 - reflectance);
            ray = leave(&contact.point, onward);
            is_inside ^= v3_dot(onward, contact.point.facet_normal) < 0;
        } else {
            ray = mirrored;
        }
        if (!touch(stage, ray, &contact))
            break;
        if (is_inside)
            passed = v3_mul(passed, tint_over(tint, contact.hit.distance));
    }
    float shadow = 0.5f * (float)stage->params->shadow * mesh_ground_shadow(&stage->scene->ground, ray);
    Vector3 behind =
        v3_scale(mesh_studio_reflection(&stage->studio, ray.direction, 0.1f, fully_lit), 1.15f * (1 - shadow));
    return v3_add(light, v3_mul(passed, behind));
}

// Three flat tones and a highlight.
static Vector3 light_toon(const MeshStage *stage, const Contact *contact, MeshExposure exposure) {
    const Vector3 shade = {0.3f, 0.3f, 0.46f}, middle = {0.68f, 0.67f, 0.74f}, lit = {1.12f, 1.08f, 1};
    const float edge = 0.012f;
    Vector3 key = stage->studio.lamps[MESH_LAMP_KEY].toward;
    float unshadowed = smoothstep_between(0.42f, 0.58f, exposure.key);
    float facing = v3_dot(contact->point.normal, key);
    Vector3 tone = v3_mix(middle, lit, smoothstep_between(0.55f - edge, 0.55f + edge, facing));
    tone = v3_mix(shade, tone, unshadowed * smoothstep_between(0.08f - edge, 0.08f + edge, facing));
    float glint =
        smoothstep_between(0.975f, 0.978f, v3_dot(v3_reflect(contact->ray.direction, contact->point.normal), key));
    Vector3 color = v3_add(v3_mul(contact->material.color, tone), contact->material.emission);
    return v3_mix(color, v3_all(1), 0.55f * glint * unshadowed);
}

static Vector3 light_contact(const MeshStage *stage, const Contact *contact, MeshExposure exposure) {
    if (stage->params->style == MESH_STYLE_GLASS)
        return mesh_studio_tone(light_glass(stage, *contact));
    if (stage->params->style == MESH_STYLE_TOON)
        return mesh_studio_tone(light_toon(stage, contact, exposure));
    Vector3 light = light_opaque(stage, contact, exposure, 1, 0);
    return contact->material.is_unlit ? light : mesh_studio_tone(light);
}

static Vector3 ink_color(const MeshStage *stage) {
    const MeshParams *params = stage->params;
    if (params->style == MESH_STYLE_TOON)
        return mesh_srgb_decode(color_rgb(TOON_INK_RGB));
    bool is_on_dark = params->background.a > 127 && color_luma(params->background) < 128;
    return mesh_srgb_decode(stage->has_color ? params->color : color_rgb(is_on_dark ? LIGHT_WIRE_RGB : DARK_WIRE_RGB));
}

// A model's own glass is a thin pane, which shows what is behind it.
static float opacity(const MeshStage *stage, const Contact *contact) {
    const float pane_alpha = 0.25f;
    if (!contact->material.is_glass || stage->params->style == MESH_STYLE_GLASS)
        return contact->material.alpha;
    return (float)lerp(pane_alpha, 1, grazing(-v3_dot(contact->ray.direction, contact->point.normal)));
}

MeshSample mesh_shade(const MeshExposureMap *map, float x, float y, bool is_near_ink) {
    const MeshStage *stage = map->stage;
    MeshRay ray = mesh_view_ray(&stage->view, x, y);
    Contact contact;
    bool is_hit = touch(stage, ray, &contact);
    if (is_near_ink && mesh_ink_is_outline(stage, x, y, is_hit ? &contact.point : NULL))
        return (MeshSample){ink_color(stage), 1};
    if (is_hit && stage->params->style == MESH_STYLE_WIREFRAME) {
        float cover = mesh_ink_wire(stage, x, y, contact.hit.face);
        return (MeshSample){v3_scale(ink_color(stage), cover), cover};
    }
    MeshSample sample = {0};
    for (int layer = 0; is_hit && layer < MAX_LAYERS; layer++) {
        MeshExposure exposure = layer == 0 ? mesh_exposure_at(map, x, y, contact.hit, &contact.point)
                                           : estimate_exposure(stage, &contact.point);
        paint(stage, &contact);
        float share = (1 - sample.alpha) * opacity(stage, &contact);
        sample.color = v3_step(sample.color, light_contact(stage, &contact, exposure), share);
        sample.alpha += share;
        if (sample.alpha > 0.998f)
            return sample;
        is_hit = touch(stage, leave(&contact.point, ray.direction), &contact);
    }
    sample.shadow = (1 - sample.alpha) * mesh_stage_shadow(stage, ray, x, y);
    return sample;
}
