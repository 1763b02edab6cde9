# shellcheck shell=bash
cc -O2 -o mesh-knot "$ROOT/tests/bench/mesh-knot.c" -lm
./mesh-knot >knot.stl
race 'a million-triangle STL to a 1080p PNG' 2 'mesh-render --size 1920x1080 knot.stl -o knot.png' \
    'F3D -q -a under Xvfb' 'xvfb-run -a f3d -q -a --resolution 1920,1080 --output f3d.png knot.stl'
grows 'a turntable of it, 24 frames at 320x240' 8 'mesh-render --size 320x240 --rotate 0..360,20 -n 24 knot.stl -f ppm >/dev/null' \
    'one frame' 'mesh-render --size 320x240 knot.stl -f ppm >/dev/null'
