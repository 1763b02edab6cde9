// A perspective camera that looks at the origin, and red-cyan stereo.
// x runs right, y down and z away from the viewer. After the scene is turned, a point at depth z is drawn at scale
// f / (f + z), so the plane z = 0 keeps its size and lies in the screen for both eyes.
#pragma once
#include "image/frame.h"

typedef struct {
    float x, y, z;
} Vector3;

typedef struct {
    float turn[3][3];
    float focal; // from the eye to the origin, in the scene's units; INFINITY for no perspective
    float eye;   // how far the eye is to the right of the middle
    float pixels_per_unit, centre_x, centre_y;
} Camera;

typedef struct {
    float x, y;  // in pixels; the middle of the top left pixel is 0.5, 0.5
    float depth; // z after the turn
    float scale; // f / (f + depth); 0 for a point that is behind the eye or almost in it
} Projection;

typedef enum { EYE_LEFT = -1, EYE_MIDDLE, EYE_RIGHT } Eye;

#define CAMERA_MAX_SCALE 20.0f

// `degrees` is what --rotate takes: yaw, pitch and roll, of which `count` are given. Yaw turns the near side of the
// scene to the right, then pitch tips its top toward the viewer, then roll turns the picture clockwise.
Camera camera_make(const double *degrees, int count, double focal, Size picture, double pixels_per_unit);

// One of two eyes `distance` apart. A point lies distance * z / (f + z) units further right for the right eye.
static inline Camera camera_for_eye(Camera camera, Eye eye, double distance) {
    camera.eye = (float)(eye * distance / 2);
    return camera;
}

static inline Vector3 camera_turn(const Camera *camera, Vector3 p) {
    const float(*m)[3] = camera->turn;
    return (Vector3){m[0][0] * p.x + m[0][1] * p.y + m[0][2] * p.z, m[1][0] * p.x + m[1][1] * p.y + m[1][2] * p.z,
                     m[2][0] * p.x + m[2][1] * p.y + m[2][2] * p.z};
}

static inline Projection camera_project(const Camera *camera, Vector3 point) {
    Vector3 p = camera_turn(camera, point);
    float distance = 1 + p.z / camera->focal, scale = distance > 1 / CAMERA_MAX_SCALE ? 1 / distance : 0;
    return (Projection){camera->centre_x + ((p.x - camera->eye) * scale + camera->eye) * camera->pixels_per_unit,
                        camera->centre_y + p.y * scale * camera->pixels_per_unit, p.z, scale};
}

// Joins two views of one shape into `left`. Red is the left view's luma; green and blue are the right view's, taken
// half way to its luma, so that no colour is hidden from one eye.
void camera_anaglyph(Frame *left, const Frame *right);
