# shellcheck shell=bash
clip 1920x1080 100 pan100.y4m
pace '1080p Y4M, two files' 200 60 'datamosh --heal 0 pan100.y4m pan100.y4m -f y4m >/dev/null'
race 'the same' 1 'datamosh --heal 0 pan100.y4m pan100.y4m -f y4m >/dev/null' 'ffmpeg, through MPEG-4 without its later key frames' \
    "ffmpeg -v error -stream_loop 1 -i pan100.y4m -c:v mpeg4 -q:v 3 -g 100 -bsf:v 'noise=drop=key*n' -f nut - |
        ffmpeg -v error -i - -f yuv4mpegpipe - >/dev/null"
for mode in cut bloom fluid; do
    pace "1080p Y4M with no cut, $mode" 100 60 "datamosh --mode $mode pan100.y4m -f y4m >/dev/null"
done
pace '1080p Y4M, transfer' 100 60 'datamosh --motion pan100.y4m pan100.y4m -f y4m >/dev/null'
