# shellcheck shell=bash
movie
race 'reversing four seconds of 1080p MP4, to Y4M' 1 'retime --reverse 1080p.mp4 -f y4m >/dev/null' \
    'ffmpeg reverse' 'ffmpeg -v error -i 1080p.mp4 -vf reverse -f yuv4mpegpipe - >/dev/null'
