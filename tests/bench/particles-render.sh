# shellcheck shell=bash
cc -O2 -o particles-peer "$ROOT/tests/bench/particles-peer.c" -lm

# As in the peer, the particles start at rest all over the picture, and start again only on leaving it.
race '1,000,000 particles, 100 frames of 1080p PPM' 2 \
    'particles-render --count 1000000 --emitter area --lifetime 0 --warmup 0 --substeps 1 --size 1920x1080 -n 100 -f ppm >/dev/null' \
    'a scalar loop that counts hits' './particles-peer 1000000 100'

million='--count 1000000 --warmup 0 --substeps 1 --size 1920x1080 -n 100 -f ppm >/dev/null'
race 'gather, 1,000,000 particles, 100 frames of 1080p' 1 "particles-render --scene gather 1080p.ppm --scatter 1..0 $million" \
    'flow' "particles-render --emitter area --lifetime 0 $million"

pace '20,000 sprites with depth of field, 1080p' 120 60 \
    'particles-render --scene orbit --count 20000 --sprite disc --size 1920x1080 -n 120 -f ppm >/dev/null'

pace '30,000 blobs of fluid, 720p' 120 40 'particles-render --scene fluid --count 30000 --size 1280x720 -n 120 -f ppm >/dev/null'

grows '100,000 blobs in ten times the area' 12 'particles-render --scene fluid --count 100000 --size 3200x180 -n 50 -f ppm >/dev/null' \
    '10,000 blobs' 'particles-render --scene fluid --count 10000 --size 320x180 -n 50 -f ppm >/dev/null'
