# shellcheck shell=bash
race '1080p JPEG' 0.333 'jpgglitch 1080p.jpg >out.jpg' 'jpegtran copying it' 'jpegtran 1080p.jpg >peer.jpg'
race '60-frame 1080p decay to PPM' 0.333 'jpgglitch -n 60 1080p.jpg -f ppm >/dev/null' \
    '60 runs of jpegtran' 'for _ in {1..60}; do jpegtran 1080p.jpg; done >/dev/null'
