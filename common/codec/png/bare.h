// Between two of our tools (io/pipe_mark.h) a PNG is not compressed. It has its usual chunks up to an empty IDAT, then
// an empty chunk of this type, and then the frame's packed rows as they lie in memory.
#pragma once

#define PNG_BARE_CHUNK "BaRE"
