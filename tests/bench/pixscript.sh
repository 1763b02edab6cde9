# shellcheck shell=bash
clip 1920x1080 100 pan100.y4m
shifted='p(X+W*0.02*sin(30*(Y+0.5)/H+4*T),Y)'
race '1080p Y4M, 25 frames, a wobble' 25 \
    "pixscript -e 'src(x + 0.02 * sin(30 * y + 4 * t), y)' --edges clamp -n 25 pan100.y4m -f y4m >/dev/null" \
    "ffmpeg's geq" "ffmpeg -v error -i pan100.y4m -frames:v 25 -vf \"geq='$shifted'\" -f yuv4mpegpipe - >/dev/null"
for preset in $(pixscript --list-presets | cut -f1); do
    pace "1080p Y4M, $preset" 100 60 "pixscript --preset $preset pan100.y4m -f y4m >/dev/null"
done
grows '1080p Y4M, a formula for a knob' 1.02 \
    "pixscript --preset wobble --set amount='=0.4 + 0.01 * noise(t) * ramp(1, 3)' pan100.y4m -f y4m >/dev/null" \
    'a fixed value' 'pixscript --preset wobble --set amount=0.4 pan100.y4m -f y4m >/dev/null'
