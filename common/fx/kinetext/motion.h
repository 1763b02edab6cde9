// Where the camera and each word are at any moment. Nothing here depends on earlier frames.
#pragma once
#include "base/geometry.h"
#include "fx/kinetext/story.h"
#include "fx/kinetext/styles.h"

typedef struct {
    const Story *story;
    const TextStyle *style;
    Size size;
    double stretch; // how many seconds each of the story's takes; moves and entries keep their own speed
    uint64_t seed;
} Choreography;

typedef struct {
    PlanePlacement place; // from the word's ems to pixels
    PlaneBox shown;       // the part of the word that shows, in ems
    double opacity;
} WordPose;

// The block that the camera is on, or on its way to.
int motion_block_at(const Choreography *plan, double time);

// How far the camera has come on its way to that block, 0..1.
double motion_arrival(const Choreography *plan, int block, double time);

// Of a word of that block or the one before. `pulse`, 0..1, draws the camera in a little.
WordPose motion_word_pose(const Choreography *plan, int block, int index, double time, double pulse);

// The most pixels to an em that a word of this block has while it is read.
double motion_word_size(const Choreography *plan, int block, int word);
