#!/usr/bin/env bats
# The plug-ins, under ffmpeg and melt.
load helpers
load hosts

export FREI0R_PATH=$LIB/frei0r-1

# Usage: plugged FILE FILTER [RATE]; what ffmpeg makes of a PPM stream, as raw RGB.
plugged() { ff -f ppm_pipe -framerate "${3:-25}" -i "$1" -vf "frei0r=$2" -f rawvideo -pix_fmt rgb24 -; }

# Usage: melted FILE OUTPUT THREADS FILTER PROPERTY...
melted() { melt -quiet "$1" -attach "frei0r.$4" "${@:5}" -consumer "avformat:$2" vcodec=ffv1 an=1 "real_time=-$3" </dev/null; }

@test "an installed plug-in gives the command's pixels under ffmpeg at 1280x720" {
    need_plain_build
    install_copy "$PWD/opt" install-library install-frei0r
    export FREI0R_PATH=$PWD/opt/lib/frei0r-1
    raw_frames 1280x720 4 in
    plugged in.ppm 'bendkit:ntscify --preset vhs' | identical - <(command_pixels in.ppm -e 'ntscify --preset vhs')
    raw_frames 128x64 8 small
    stages='cmxskin --hue 0..90~sine\\:2|lolcaption -t hi|jpgglitch'
    plugged small.ppm "bendkit:$stages" 30 | identical - <(command_pixels small.ppm --fps 30 -e "${stages//\\/}")
}

@test "each filter has a plug-in, whose defaults are the tool's and which keeps the size" {
    need_plain_build
    raw_frames 96x64 2 in
    for tool in cmxskin datamosh jpgglitch pixelsort pixscript voronoize; do
        plugged in.ppm "bendkit_$tool" | identical - <(command_pixels - -e "$tool" < <(cat in.ppm))
    done
    for filter in brickify halftone juliatile ntscify pixelize lolcaption:hi reframe:32x32 overlay:in.ppm\|n\|'--angle 9'; do
        plugged in.ppm "bendkit_$filter" >out.rgb 2>said
        silent cat said
        same "$(wc -c <out.rgb)" "$(wc -c <in.rgb)"
        differ out.rgb in.rgb
    done
}

@test "sliders are the main options, and one at rest leaves its option to the preset" {
    need_plain_build
    raw_frames 640x480 2 in
    plugged in.ppm 'bendkit_jpgglitch:|0.7|7' | identical - <(command_pixels in.ppm -e 'jpgglitch --amount 0.7 --tear 1')
    plugged in.ppm 'bendkit_ntscify:vhs|0.5|0|0|0.5|0|--seed 4' |
        identical - <(command_pixels in.ppm -e 'ntscify --preset vhs --saturation 2 --seed 4')
    plugged in.ppm 'bendkit_lolcaption:a "b" --c' | identical - <(command_pixels in.ppm -e "lolcaption -t 'a \"b\" --c'")
}

@test "a bad chain passes the picture through, and says why once" {
    need_plain_build
    raw_frames 96x64 5 in
    for stages in 'ntscify --noise 7' 'ntscify --noise 0..1' 'overlay --with none.png' 'cmxskin --crop 9x9+500+0'; do
        plugged in.ppm "bendkit:$stages" 2>said | identical - in.rgb
        same "$(wc -l <said)" 1
    done
    grep -F 'bendkit: the crop 9x9+500+0 lies outside' said
}

@test "a stage that reads video leaves ffmpeg its log" {
    need_plain_build
    video 96x64 3 -pix_fmt yuv420p in.mp4
    ffmpeg -nostdin -i in.mp4 -vf 'frei0r=bendkit:overlay --with in.mp4 --scale 0.5' -f null - 2>said
    grep -E 'frame= +3 ' said
    lacks '^bendkit:' said
}

@test "under melt time is in seconds, sliders take key frames, and threads give the same picture" {
    need_plain_build
    ff -f lavfi -i color=0xc8c8c8:96x64:r=25:d=0.48 -c:v ffv1 grey.mkv
    melted grey.mkv timed.mkv 1 bendkit 0='pixscript -e 2*t'
    read -ra levels < <(reds timed.mkv)
    near "${levels[10]}" 204 4
    melted grey.mkv threads.mkv 3 bendkit 0='pixscript -e 2*t'
    same "$(reds threads.mkv)" "${levels[*]}"
    melted grey.mkv keyed.mkv 1 bendkit_cmxskin 1='0=0.5;10=0.25'
    read -ra levels < <(reds keyed.mkv)
    near "${levels[0]}" 200 3
    holds "${levels[5]} < 150 && ${levels[10]} < ${levels[5]} - 20"
    melted grey.mkv moshed.mkv 3 bendkit_datamosh 1='0=0.2;10=1'
    near "$(reds moshed.mkv | cut -d' ' -f8)" 200 4
}
