// The calls from which the page makes its controls.
#pragma once
#include "hosts/studio/studio.h"

// Every tool with its option rows, every look, and every signal; see Catalogue in types.js.
StudioCall studio_call_catalogue;

// The text and the knobs of a stage whose tool has --print-script.
StudioCall studio_call_script;
