// Finding the name that a misspelt one was meant to be.
#pragma once

typedef struct {
    const char *typed;
    const char *nearest; // NULL until one is near enough
    int distance;
} Spelling;

// Makes `name` the nearest, if it is nearer than those before. Both are cut to the length that a formula allows.
void spelling_consider(Spelling *spelling, const char *name);
