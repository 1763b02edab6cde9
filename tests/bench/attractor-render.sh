# shellcheck shell=bash
cc -O2 -o attractor-peer "$ROOT/tests/bench/attractor-peer.c" -lm

# The peer only counts; our time includes framing, anti-aliasing, smoothing and colour.
RUNS=1 race 'Clifford, 5e8 points at 1080p' 12 'attractor-render --map clifford --points 5e8 -f ppm >/dev/null' \
    'a scalar loop with libm' './attractor-peer clifford 5e8 >/dev/null'
race 'a quadratic map, 5e8 points at 1080p' 4 'attractor-render EGLXOESFTTPSV --points 5e8 -f ppm >/dev/null' \
    'a scalar loop' './attractor-peer quadratic 5e8 >/dev/null'

grows 'ten times the pixels and points' 11 'attractor-render --size 6072x3415 -f ppm >/dev/null' \
    1080p 'attractor-render --size 1920x1080 -f ppm >/dev/null'

body='attractor-render --family quadratic-3d --seed 33 --points 2.5e8 -f ppm >/dev/null'
grows 'a solid, 2.5e8 points at 1080p' 3 "$body --render solid" light "$body"

megabytes=$(peak 'attractor-render --size A1 --dpi 300 --bit-depth 16 -f tiff')
row 'A1 at 300 dpi, 16-bit TIFF' '' '' '' 'under 4000 MB' $((megabytes < 4000)) "$megabytes"

slowest=$(for seed in {1..100}; do
    echo "$({ command time -f %e attractor-render --search 1 --seed "$seed" >/dev/null; } 2>&1) $seed"
done | sort -n | tail -n 1)
within 'the slowest search of seeds 1 to 100' 200 "attractor-render --search 1 --seed ${slowest#* }"
