// How a tool learns that the other end of its pipe is one of ours: the reader holds an advisory lock on the pipe, which
// no other program notices. A writer may then use a form that only we read, as no one else will see those bytes.
#pragma once
#include <stdbool.h>

void pipe_mark_reader(int fd);
bool pipe_has_our_reader(int fd);
