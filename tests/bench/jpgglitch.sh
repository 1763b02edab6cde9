# shellcheck shell=bash
race '1080p JPEG' 0.333 'jpgglitch 1080p.jpg >out.jpg' 'jpegtran copying it' 'jpegtran 1080p.jpg >peer.jpg'
race '60-frame 1080p decay to PPM' 0.333 'jpgglitch -n 60 1080p.jpg -f ppm >/dev/null' \
    '60 runs of jpegtran' 'for _ in {1..60}; do jpegtran 1080p.jpg; done >/dev/null'

# Early frames have fewer hits, so a linear decay takes a little over ten times as long.
decay='jpgglitch --fit 640x360 1080p.jpg -f ppm >/dev/null'
grows 'a decay of 600 frames at 640x360' 12 "$decay -n 600" '60 frames' "$decay -n 60"
