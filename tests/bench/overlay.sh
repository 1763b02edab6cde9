# shellcheck shell=bash
convert-im6 -size 384x216 radial-gradient:white-none -depth 8 logo.png
clip 1920x1080 100 pan100.y4m
clip 1920x1080 100 1080p-100.ppm
race 'a logo on 100 frames of 1080p Y4M' 2 'overlay --with logo.png --at 85,15 --scale 0.2 pan100.y4m >/dev/null' \
    'ffmpeg overlay' 'ffmpeg -v error -i pan100.y4m -i logo.png -filter_complex overlay=1440:54 -f yuv4mpegpipe - >/dev/null'
race 'the same as PPM' 2 'overlay --with logo.png --at 85,15 --scale 0.2 1080p-100.ppm >/dev/null' 'ffmpeg overlay' \
    'ffmpeg -v error -f ppm_pipe -i 1080p-100.ppm -i logo.png -filter_complex overlay=1440:54:format=rgb -c:v ppm -f image2pipe - >/dev/null'
