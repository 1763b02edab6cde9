"""Prints the median milliseconds of a 1080p frame through the module, and through one call of the library that writes
into memory which it has used before, as a C program would."""

import statistics
import time

import numpy as np

import bendkit

frame = np.random.default_rng(1).integers(0, 256, (1080, 1920, 3), np.uint8)
chain, result = bendkit.Chain("cmxskin --mono"), frame.copy()
source, target = bendkit._view(frame), bendkit._view(result)
calls = [lambda: chain(frame), lambda: bendkit.library.bendkit_render(chain._pointer, source, -1, target, None)]
times = [[], []]
for _ in range(300):
    for call, taken in zip(calls, times):
        began = time.perf_counter()
        call()
        taken.append(1000 * (time.perf_counter() - began))
print(*(f"{statistics.median(taken):.2f}" for taken in times))
