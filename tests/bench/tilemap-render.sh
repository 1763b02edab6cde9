# shellcheck shell=bash
tilemap-render --print-room >room.txt
pace '600 scrolling frames at 1024x960' 600 60 'tilemap-render --scale 4 --scroll 1,0 -n 600 room.txt -f ppm >/dev/null'
