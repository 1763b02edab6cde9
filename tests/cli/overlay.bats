#!/usr/bin/env bats
load helpers

solid() { convert-im6 -size "$1" "xc:$2" -depth 8 "$3"; }

# Usage: bounds FILE; of what differs from its corners.
bounds() { convert-im6 "$1" -format '%@' info:; }

@test "a layer goes where it is told, and covers the frame if it is not" {
    solid 200x100 black base.png
    solid 10x5 red red.png
    overlay --with red.png --at 75,30 --scale 0.2 base.png -o out.png
    same "$(bounds out.png) $(pixel out.png 150 30)" '40x20+130+20 ff0000ff'
    overlay --with red.png --scale 0.2 --angle 90 base.png -o out.png
    same "$(bounds out.png)" 20x40+90+30
    photo 50x50 square.png
    overlay --with square.png base.png -o out.png
    convert-im6 square.png -filter catrom -resize 200x200 -gravity center -extent 200x100 expected.png
    holds "$(psnr out.png expected.png) > 40"
}

@test "a turn is clockwise, as ImageMagick's is" {
    solid 200x200 black base.png
    photo 100x60 top.png
    overlay --with top.png --scale 0.5 --angle 25 base.png -o out.png
    convert-im6 top.png -background black -gravity center -extent 200x200 -distort SRT 25 expected.png
    holds "$(psnr out.png expected.png) > 35"
}

@test "every blend mode agrees with ImageMagick within a level" {
    photo 64x48 base.png
    photo 64x48 top.png 2
    for mode in normal:over add:plus screen multiply overlay difference lighten darken; do
        overlay --with top.png --blend-mode "${mode%:*}" base.png -o out.png
        convert-im6 base.png top.png -compose "${mode#*:}" -composite -depth 8 expected.png
        holds "$(worst out.png expected.png) <= 1"
    done
}

@test "a layer that moves goes between pixels" {
    solid 100x20 black base.png
    solid 10x10 white top.png
    overlay --with top.png --scale 0.1 --at 50,50..51,50 -n 5 base.png -o 'f%d.png'
    same "$(for n in 0 1 2 3 4; do pixel f$n.png 55 10 | cut -c1-2; done | xargs)" '00 40 80 bf ff'
}

@test "a short layer loops, from a file or a pipe, and begins with its span" {
    video 16x16 8 -pix_fmt yuv420p base.y4m
    for level in 10 20 30; do solid 4x4 "rgb($level,0,0)" "$level.ppm"; done
    cat 10.ppm 20.ppm 30.ppm >top.ppm
    overlay --with top.ppm base.y4m -o out.apng
    same "$(reds out.apng)" '10 20 30 10 20 30 10 20'
    overlay --with - base.y4m -f apng < <(cat top.ppm) | identical - out.apng
    overlay --with top.ppm --during 0.08, base.y4m --frame-range 2: -o late.apng
    same "$(reds late.apng)" '10 20 30 10 20 30'
    overlay --with top.ppm 10.ppm -o own.apng
    same "$(reds own.apng)" '10 20 30'
}

@test "--under shows through what is clear" {
    convert-im6 -size 8x8 xc:blue xc:none +append -depth 8 front.png
    solid 4x4 red red.png
    overlay --with red.png --under front.png -o out.png
    same "$(pixel out.png 2 2) $(pixel out.png 12 2)" '0000ffff ff0000ff'
    refuses 1 'no transparency' overlay --with front.png --under red.png
}

@test "the layer's sound is mixed in only if asked" {
    video 32x32 25 silent.mp4
    ff -f lavfi -i color=s=32x32:d=0.4 -f lavfi -i sine=440:d=0.4 -c:a pcm_s16le tone.mov
    overlay --with tone.mov silent.mp4 -o out.mp4
    same "none$(probe out.mp4 a codec_name)" none
    overlay --with tone.mov --clip-sound 0.5 silent.mp4 -o out.mp4
    ff -i out.mp4 -ss 0.5 -t 0.2 late.wav
    near "$(sox late.wav -n stat 2>&1 | awk '/RMS +amp/ { print $3 }')" '0.125 * 0.5 * 0.7071' 0.003
    refuses 1 'silent.mp4: it has no sound' overlay --with silent.mp4 --clip-sound 1 tone.mov
}

@test "a generator that is a layer is placed in the same way" {
    solid 200x100 black base.png
    bendkit -e 'kinetext-render HI --at 25,50 --scale 0.5' base.png -o out.png
    IFS='x+' read -r width _ left _ <<<"$(bounds out.png)"
    near "$left + $width / 2" 50 4
    bendkit -e 'particles-render --at 25,50 --scale 0.2' base.png -o out.png
    same "$(convert-im6 'out.png[120x100+80+0]' -format '%[max]' info:)" 0
    differ out.png base.png
    cmxskin --subject auto base.png -o out.png 2>said.txt
    grep -q -- '--subject has no effect' said.txt
    refuses 2 '--at places a layer' cmxskin --at 10,10 base.png
    refuses 2 'give it to that stage' bendkit -e 'kinetext-render HI' --scale 0.5 base.png
    refuses 2 'a sweep of numbers' overlay --with base.png --at subject..1,1 base.png
    refuses 2 '--with FILE' overlay base.png
    refuses 1 'none.png' overlay --with none.png base.png
}

# bats test_tags=threads
@test "every CPU level and number of threads agrees" {
    video 161x91 6 -c:v ppm -f image2pipe base.ppm
    convert-im6 -size 40x30 radial-gradient:red-none -depth 8 top.png
    repeatable overlay --with top.png --scale 0.3..1.5 --angle 0..70 --at -5,20..90,99 base.ppm
    repeatable overlay --with base.ppm --matte motion --blend-mode screen --at subject --scale 0.5 base.ppm
}

@test "the manual matches the options, and its examples run" { check_manual overlay; }

@test "it takes pictures of every shape, and a config file" {
    photo 20x15 in.ppm
    check_odd_pictures overlay --with in.ppm --angle 10
    check_config overlay in.ppm --with in.ppm --at subject --scale 0.5
}
