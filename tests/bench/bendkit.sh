# shellcheck shell=bash
# The rows of bendkit, and of what the driver does for every tool.
convert-im6 20mp.jpg -resize 4000x3000^ -extent 4000x3000 -strip -quality 90 12mp.jpg
race 'three stages on a 12-megapixel JPEG' 1 \
    "bendkit -e 'cmxskin --skin vapor | juliatile | ntscify' 12mp.jpg -o out.jpg" \
    'the pipe with -f ppm' 'cmxskin --skin vapor -f ppm 12mp.jpg | juliatile | ntscify -o out.jpg'
rest='ntscify --preset vhs | lolcaption -b hi -o o.jpg'
grows 'three tools in a plain pipe, 12 megapixels' 1.5 "cmxskin --skin vapor 12mp.jpg | $rest" \
    'with -f ppm' "cmxskin --skin vapor -f ppm 12mp.jpg | $rest"

movie
grows 'a follower, 1080p MP4 to MP4' 1.03 "cmxskin --red 'red..gold~beat' 1080p.mp4 -o out.mp4" \
    'a fixed value' 'cmxskin --red orange 1080p.mp4 -o out.mp4'
# A colour that flickers is harder to encode. Here both give the encoder the same pictures.
grows 'a follower between equal colours' 1.03 "cmxskin --red 'orange..orange~beat' 1080p.mp4 -o out.mp4" \
    'a fixed value' 'cmxskin --red orange 1080p.mp4 -o out.mp4'

clip 1280x720 200 720p-200.y4m
in_order="bendkit -e 'pixelize | ntscify --preset vhs' 720p-200.y4m"
race 'a chain with a stage that runs in order, 720p' 1.7 "$in_order -j 2 >/dev/null" 'one thread' "$in_order -j 1 >/dev/null"

ffmpeg -v error -stream_loop -1 -i 720p-200.y4m -f lavfi -i sine -t 60 -preset veryfast minute.mp4
RUNS=1 race 'the last second of a minute of 720p MP4, through a look' 15 \
    'bendkit --look cathedral minute.mp4 --frame-range 1475: -o out.mp4' \
    'the whole minute' 'bendkit --look cathedral minute.mp4 -o out.mp4'

clip 1280x720 60 720p-60.y4m
for look in $(bendkit | awk '/^Looks/ { on = 1; next } on && $1 != "random" { print $1 }'); do
    echo "$(RUNS=2 seconds "bendkit --look $look 720p-60.y4m >/dev/null") $look"
done | sort -n | tail -n 1 | while read -r _ look; do
    pace "the slowest look, $look, on 60 frames of 720p Y4M" 60 30 "bendkit --look $look 720p-60.y4m >/dev/null"
done

# shellcheck source=/dev/null
source "$ROOT/tests/bench/hosts.sh"
