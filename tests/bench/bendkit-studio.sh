# shellcheck shell=bash
# The browser shares the processors with the studio, as it does for a user. The clips have a key frame every 2 seconds.
"$ROOT/scripts/setup" test
convert-im6 20mp.jpg -resize 4000x3000^ -extent 4000x3000 -quality 90 12mp.jpg
for size in 1920:1080 1280:720; do
    ffmpeg -v error -i 20mp.jpg -f lavfi -i 'sine=80:beep_factor=8:d=12' -r 30 -frames:v 360 -g 60 -preset veryfast -crf 20 \
        -vf "scale=${size%:*}*1.5:-2,loop=360:1,setpts=N/30/TB,crop=$size:n:n/2" -pix_fmt yuv420p "studio-${size#*:}.mp4"
done
node "$ROOT/tests/studio/bench.js" 12mp.jpg studio-1080.mp4 studio-720.mp4 >studio.tsv
while IFS=$'\t' read -r what figure unit target; do
    if [[ $unit == fps ]]; then
        row "$what" '' '' "$figure $unit" "$target $unit" "$(calc %d "$figure >= $target")"
    elif [[ $unit == ms ]]; then
        row "$what" "$figure $unit" '' '' "$target $unit" "$(calc %d "$figure <= $target")"
    else
        row "$what" '' '' "$figure $unit" "at most $target $unit" "$(calc %d "$figure <= $target")"
    fi
done <studio.tsv
