# shellcheck shell=bash
pace '120 frames of a 720p cube' 120 60 'vectext-render --layout cube -n 120 BENDKIT -f ppm >/dev/null'
