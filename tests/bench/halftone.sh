# shellcheck shell=bash
clip 1920x1080 100 pan100.y4m
pace '1080p Y4M' 100 60 'halftone pan100.y4m -f y4m >/dev/null'
for preset in riso comic; do
    pace "1080p Y4M, $preset" 100 60 "halftone --preset $preset pan100.y4m -f y4m >/dev/null"
done
race '1080p Y4M, 25 frames' 15 'halftone -n 25 pan100.y4m -f y4m >/dev/null' "frei0r's colorhalftone" \
    'ffmpeg -v error -i pan100.y4m -frames:v 25 -vf frei0r=colorhalftone -pix_fmt yuv420p -f yuv4mpegpipe - >/dev/null'
