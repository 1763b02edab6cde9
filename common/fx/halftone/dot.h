// The kinds of screen.
#pragma once

typedef enum { DOT_ROUND, DOT_LINE, DOT_SQUARE, DOT_GRAIN } Dot;
