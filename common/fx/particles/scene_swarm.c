// A turning ring of particles falls toward wandering wells, which sling it about and draw it out into filaments.
// Wells are part of the shared step, so the scene is its defaults alone.
#include "fx/particles/scene.h"

const Scene scene_swarm = {
    .defaults = "count=150000 emitter=ring speed=0.45 damping=0.9995 edges=none warmup=300 substeps=3 lifetime=900 "
                "well=-68,10,15 well=68,-10,15 well=0,0,4 wander=22 palette=aurora trail=0.8 bloom=0.35",
    .still = "count=80000 warmup=500 substeps=40 trail=0.5",
    .meter = 0.32f,
};
