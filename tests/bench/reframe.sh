# shellcheck shell=bash
pace 'a zoom on a 1080p photo, 250 frames as Y4M' 250 120 'reframe --zoom 1..1.3 --duration 10 1080p.jpg -f y4m >/dev/null'
race 'the same zoom' 1 'reframe --zoom 1..1.3 --duration 10 1080p.jpg -f y4m >/dev/null' 'ffmpeg zoompan' \
    "ffmpeg -v error -i 1080p.jpg -vf 'zoompan=z=1+0.3*on/249:x=iw/2-iw/zoom/2:y=ih/2-ih/zoom/2:d=250:s=hd1080' -f yuv4mpegpipe - >/dev/null"
pace 'the same from 20 megapixels' 250 120 'reframe --zoom 1..1.3 --size 1920x1080 --duration 10 20mp.jpg -f y4m >/dev/null'
movie
pace 'a zoom on 100 frames of 1080p Y4M' 100 120 'reframe --zoom 1..1.3 pan100.y4m >/dev/null'
grows 'a 9:16 crop on the subject, 1080p MP4 to MP4' 1.25 'reframe --size 608x1080 1080p.mp4 -o out.mp4' \
    'on the middle' 'reframe --size 608x1080 --subject center 1080p.mp4 -o out.mp4'
