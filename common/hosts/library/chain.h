// What a BendkitChain holds.
#pragma once
#include "app/picture_run.h"
#include "app/pushed/pushed_chain.h"
#include "hosts/library/guest.h"

struct BendkitChain {
    PictureRun *run;
    PushedChain pushed;
    Ratio rate;   // 0:0 unless the host has said
    Frame result; // until it is taken
    Buffer value; // of the option that was described last
};

// A generator that comes first is a layer if the host brings a picture, so the chain is opened again when that changes.
bool library_chain_expect(BendkitChain *self, bool has_picture, Error *error);
