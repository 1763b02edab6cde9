#!/usr/bin/env bats
load helpers

# Usage: ramp COUNT FILE; frames whose red is 0, 20, 40 and so on.
ramp() { ff -f lavfi -i 'color=s=8x8:r=25,format=gbrp,geq=r=N*20:g=0:b=0' -frames:v "$1" -c:v ppm -f image2pipe "$2"; }

# Usage: order OPTION...; the reds that retime makes of in.ppm, which must be the same from a pipe.
order() {
    retime "$@" in.ppm -o out.apng
    retime "$@" -f apng < <(cat in.ppm) | identical - out.apng
    reds out.apng
}

# Usage: tone SECONDS FILE; a clip with 440 Hz.
tone() { ff -f lavfi -i "testsrc=s=32x32:d=$1" -f lavfi -i "sine=440:d=$1:r=48000" -c:v png -c:a pcm_s16le "$2"; }

# Usage: measure FILE NAME; what sox says of its sound.
measure() { ff -i "$1" measured.wav && sox measured.wav -n stat 2>&1 | tr -s ' ' | awk -F: -v name="$2" '$1 == name { print $2 + 0 }'; }

@test "each order gives the frames that it says" {
    ramp 6 in.ppm
    same "$(order --reverse)" '100 80 60 40 20 0'
    same "$(order --boomerang)" '0 20 40 60 80 100 80 60 40 20'
    same "$(order --reverse --boomerang)" '100 80 60 40 20 0 20 40 60 80'
    same "$(order --speed 2 --repeat 2)" '0 40 80 0 40 80'
    same "$(order --speed 0.5)" '0 10 20 30 40 50 60 70 80 90 100 100'
    same "$(order --freeze 0.08,0.12)" '0 20 40 40 40 40 60 80 100'
    same "$(order --seamless 0.08)" '40 60 53 47'
    same "$(order --speed 1..3)" '0 20 40 80'
}

@test "a length is that of the output" {
    ramp 6 in.ppm
    same "$(order --duration 0.32)" '0 20 40 60 80 100 0 20'
    same "$(order --reverse -n 3)" '40 20 0'
    same "$(order --boomerang --duration 0.16)" '0 20 40 20'
    same "$(order --seamless 0.04 -n 3)" '20 40 30'
    sox -n song.wav synth 1 sine 440 vol 0.5
    retime --speed 2 --reverse --audio song.wav in.ppm -o out.nut
    same "$(probe out.nut v nb_read_packets)" 25
    near "$(measure out.nut 'Rough frequency')" 440 3
    photo 16x16 still.png
    bendkit -e 'reframe --zoom 1..2 | retime --boomerang | cmxskin --opacity 0..1' -n 10 still.png -o out.apng
    same "$(probe out.apng v nb_read_packets)" 10
}

@test "an animation's frames keep their delays" {
    convert-im6 -size 4x4 -delay 10 xc:red -delay 30 xc:lime -delay 50 xc:blue in.gif
    retime --reverse in.gif -o out.gif
    same "$(identify-im6 -format '%T ' out.gif)" '50 30 10 '
}

@test "reversing twice gives the picture and the sound back" {
    tone 1 in.mov
    retime --reverse in.mov -f nut | retime --reverse -o twice.nut
    cmxskin in.mov -o once.nut
    identical <(ff -i twice.nut -f rawvideo -) <(ff -i once.nut -f rawvideo -)
    identical <(ff -i twice.nut -f s16le -) <(ff -i once.nut -f s16le -)
    video 64x48 60 -g 25 -bf 2 in.mp4
    retime --reverse in.mp4 -f ppm | retime --reverse | identical - <(cmxskin in.mp4 -f ppm)
}

@test "the sound keeps its pitch unless it is a tape" {
    tone 2 in.mov
    for speed in 0.3 0.8 1.7 4; do
        retime --speed $speed in.mov -o out.nut
        near "$(measure out.nut 'Rough frequency')" 440 4
        near "$(measure out.nut 'RMS amplitude')" 0.0884 0.003
        near "$(measure out.nut 'Length (seconds)')" "2 / $speed" 0.04
        retime --speed $speed --tape in.mov -o out.nut
        near "$(measure out.nut 'Rough frequency')" "440 * $speed" "6 * $speed"
    done
}

@test "no seam clicks" {
    tone 1.04 in.mov
    for options in '--repeat 3' '--boomerang --repeat 2' '--seamless 0.2 --repeat 2' '--freeze 0.5,0.2' '--speed 1..0.3..1' \
        '--speed 1 --tape --freeze 0.5,0.2' '--reverse --speed 1.3 --duration 2'; do
        # shellcheck disable=SC2086
        cmxskin in.mov -f nut | retime $options -o out.nut
        # A sine of this level and pitch steps by 0.0072 at most, and by 0.0102 where two of them add up.
        holds "$(measure out.nut 'Maximum delta') < 0.011"
        holds "$(measure out.nut 'RMS amplitude') > 0.07"
    done
}

@test "a seamless loop has no jump, for footage and for particles" {
    photo 300x60 wide.png
    ff -loop 1 -i wide.png -vf crop=80:60:4*n:0 -frames:v 40 -c:v ppm -f image2pipe pan.ppm
    particles-render --size 96x64 -n 40 -o particles.ppm
    for clip in pan particles; do
        retime --seamless 0.4 $clip.ppm -o "$clip%d.png"
        [ ! -e ${clip}30.png ]
        holds "$(metric MAE ${clip}29.png ${clip}0.png) <= 2 * $(metric MAE ${clip}5.png ${clip}6.png)"
    done
    refuses 1 'needs a clip twice as long' retime --seamless 1 pan.ppm
}

@test "a long clip is reversed in the memory of a short one" {
    need_plain_build
    video 320x240 20 -pix_fmt yuv420p short.y4m
    video 320x240 500 -pix_fmt yuv420p long.y4m
    holds "$(retime --reverse long.y4m | wc -c) > 500 * 320 * 240 * 1.5"
    holds "$(peak_megabytes retime --reverse -j 2 long.y4m) <= $(peak_megabytes retime --reverse -j 2 short.y4m) + 4"
}

@test "what can have no effect is refused" {
    ramp 6 in.ppm
    refuses 2 '--tape needs --speed' retime --tape in.ppm
    refuses 2 '--freeze takes TIME,SECONDS' retime --freeze 1 in.ppm
    refuses 1 'past the end, at 0.24 s' retime --freeze 9,1 in.ppm
    refuses 2 'frames to stay as they are' retime --reverse --opacity 0.5 in.ppm
    refuses 2 'give them to a stage' bendkit -e 'retime --reverse' --during 0,1 in.ppm
}

# bats test_tags=threads
@test "every number of threads agrees, and so does a part" {
    tone 0.6 in.mov
    repeatable retime --speed 0.4..2 --seamless 0.1 --reverse in.mov -f nut
    repeatable bendkit -e 'pixelize | retime --boomerang --speed 0.7 | ntscify' in.mov -f ppm
    retime --speed 0.7 --boomerang in.mov -o 'f%d.ppm'
    retime --speed 0.7 --boomerang --frame-range 25:26 in.mov -f ppm | identical - f25.ppm
}

@test "the manual matches the options, and its examples run" { check_manual retime; }

@test "it takes pictures of every shape, and a config file" {
    ramp 6 in.ppm
    check_odd_pictures retime --reverse
    check_config retime in.ppm --speed 0.5 --boomerang --freeze 0,0.1
}
