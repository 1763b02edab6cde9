"""Usage: live-delay.py SECONDS COMMAND...

Feeds the command 1280x720 Y4M at 30 frames a second, as a camera would, with each frame's number in its top rows,
which the command must leave as they are. Prints the median delay in milliseconds and the resident megabytes around the
fifth second and in the last, and then the frames a second that came out.
"""

import statistics
import subprocess
import sys
import threading
import time

WIDTH, HEIGHT, RATE, BITS, STAMP_ROWS = 1280, 720, 30, 16, 16
CELL, FRAME_BYTES = WIDTH // BITS, WIDTH * HEIGHT * 3 // 2


def feed(pipe, began, count):
    ramps = bytes(range(16, 235)) * (FRAME_BYTES // 200)
    rest = ramps[: WIDTH * (HEIGHT - STAMP_ROWS)] + b"\x80" * (WIDTH * HEIGHT // 2)
    pipe.write(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F{RATE}:1 C420jpeg\n".encode())
    for number in range(count):
        time.sleep(max(began + number / RATE - time.monotonic(), 0))
        row = b"".join((b"\xeb" if number >> bit & 1 else b"\x10") * CELL for bit in range(BITS))
        pipe.write(b"FRAME\n" + row * STAMP_ROWS + rest)
        pipe.flush()
    pipe.close()


def megabytes(pid):
    with open(f"/proc/{pid}/statm") as status:
        return int(status.read().split()[1]) * 4096 / 1e6


def main():
    seconds = int(sys.argv[1])
    tool = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    began = time.monotonic()
    threading.Thread(target=feed, args=(tool.stdin, began, (seconds + 1) * RATE)).start()
    tool.stdout.readline()
    seen = []
    while tool.stdout.readline():
        frame = tool.stdout.read(FRAME_BYTES)
        number = sum((frame[bit * CELL + CELL // 2] > 128) << bit for bit in range(BITS))
        now = time.monotonic() - began
        seen.append((now, 1000 * (now - number / RATE), megabytes(tool.pid)))
    for end in (6, seconds):
        near = [sample for sample in seen if end - 2 <= sample[0] < end]
        print(*(f"{statistics.median(sample[column] for sample in near):.0f}" for column in (1, 2)), end=" ")
    print(f"{len(seen) / (seconds + 1):.1f}")
    sys.exit(tool.wait())


main()
