#!/usr/bin/env bats
load helpers

# Makes red.nut, a still, and blue.nut, which moves left by two pixels a frame.
shots() {
    convert-im6 -seed 1 -size 240x96 xc: +noise random -blur 0x2 -colorspace gray -normalize -depth 8 grey.png
    convert-im6 grey.png -flip +level-colors '#900000,#ff5050' -crop 160x96+0+0 +repage red.png
    convert-im6 grey.png +level-colors '#000090,#5050ff' blue.png
    ff -loop 1 -i red.png -frames:v 5 -c:v rawvideo -pix_fmt rgb24 red.nut
    ff -loop 1 -i blue.png -vf crop=160:96:2*n:0 -frames:v 30 -c:v rawvideo -pix_fmt rgb24 blue.nut
}

# Usage: shifted A B X Y; the PSNR between a part of A, and that part of B once it has moved left by X and up by Y.
shifted() { psnr "$1[64x48+$((10 + $3))+$((30 + $4))]" "$2[64x48+10+30]"; }

@test "after a cut the red shot stays, and moves as the blue one does" {
    shots
    datamosh --heal 0 red.nut blue.nut -o joined.ppm
    same "$(frames joined.ppm)" 35
    convert-im6 'joined.ppm[4]' before.png
    convert-im6 'joined.ppm[30]' later.png
    same "$(worst red.png before.png)" 0
    holds "$(convert-im6 later.png -format '%[fx:mean.r - mean.b]' info:) > 0.5"
    holds "$(shifted red.png later.png 50 0) > 35"
    cmxskin red.nut blue.nut -o one.apng
    datamosh --heal 0 one.apng -f ppm | identical - joined.ppm
}

@test "it heals on time, and leaves the first shot alone" {
    shots
    datamosh --heal 0.4 blue.nut red.nut blue.nut -o out.ppm
    cmxskin blue.nut red.nut blue.nut -o in.ppm
    for range in 0:30 45:65; do
        identical <(cmxskin --frame-range $range out.ppm -f ppm) <(cmxskin --frame-range $range in.ppm -f ppm)
    done
    holds "$(psnr 'out.ppm[31]' 'in.ppm[31]') < 10"
}

@test "a clip that opens on black does not stay black" {
    shots
    convert-im6 -size 160x96 xc:black -depth 8 ppm:- | cat - <(cmxskin blue.nut -f ppm) >in.ppm
    datamosh --heal 0 in.ppm -o out.ppm
    holds "$(convert-im6 'out.ppm[9]' -format '%[fx:mean.b]' info:) > 0.5"
    differ in.ppm out.ppm
}

@test "--amount 0 is the input, and every mode moshes a clip with no cut" {
    shots
    video 96x64 30 -vf 'rotate=t' -c:v rawvideo -pix_fmt rgb24 turn.nut
    cmxskin turn.nut -o plain.ppm
    for mode in cut bloom fluid sink; do
        datamosh --mode $mode --amount 0 turn.nut -f ppm | identical - plain.ppm
        datamosh --mode $mode turn.nut -o out.ppm
        holds "$(psnr 'out.ppm[15]' 'plain.ppm[15]') < 25"
    done
    datamosh -o piped.ppm < <(cat plain.ppm)
    differ piped.ppm plain.ppm
}

@test "bloom goes on when the motion stops, and sink goes down" {
    shots
    ff -loop 1 -i blue.png -vf 'crop=160:96:2*min(n\,1):0' -frames:v 11 -c:v rawvideo -pix_fmt rgb24 stop.nut
    datamosh --mode bloom --heal 0 stop.nut --frame-range 10:11 -o bloom.png
    holds "$(shifted blue.png bloom.png 20 0) > 35"
    ff -loop 1 -i blue.png -vf 'transpose,crop=96:160:0:2*n' -frames:v 6 -c:v rawvideo -pix_fmt rgb24 up.nut
    datamosh --mode sink --heal 0 up.nut -o 'sink%d.png'
    files=(sink*.png)
    holds "$(shifted "${files[0]}" "${files[5]}" 0 -10) > 35"
}

@test "--motion brings a still to life, for as long as the video lasts" {
    shots
    datamosh --motion blue.nut red.png -o alive.apng
    same "$(probe alive.apng v nb_read_packets)" 30
    cmxskin alive.apng --frame-range 20:21 -o later.ppm
    holds "$(shifted red.png later.ppm 40 0) > 35"
    refuses 2 'needs --motion' datamosh --mode transfer red.png
    refuses 1 'missing.mp4' datamosh --motion missing.mp4 red.png
    datamosh red.png -o same.png 2>note
    grep -q 'no motion' note
}

@test "the sound stays, and files may differ in size and alpha" {
    example_files
    datamosh clip.mp4 -o out.mp4
    identical <(ff -i clip.mp4 -vn -f s16le -) <(ff -i out.mp4 -vn -f s16le -)
    datamosh --motion dancing.gif clip.mp4 sprite.png dancing.gif -f pam -o mixed.pam
    cmxskin clip.mp4 sprite.png dancing.gif -f pam -o plain.pam
    same "$(frames mixed.pam)" "$(frames plain.pam)"
}

# bats test_tags=threads
@test "datamosh is repeatable, and a frame is the same alone" {
    video 150x101 12 -vf 'rotate=3*t' -c:v rawvideo -pix_fmt rgb24 turn.nut
    repeatable datamosh --heal 0.3 --block 0.12 turn.nut turn.nut -f ppm
    repeatable datamosh --mode bloom --motion turn.nut turn.nut -f ppm
    datamosh turn.nut -o all.ppm
    cmxskin all.ppm --frame-range 9:10 -o ninth.ppm
    datamosh turn.nut --frame-range 9:10 -f ppm | identical - ninth.ppm
}

@test "datamosh keeps the contract" {
    check_manual datamosh
    check_option_limits datamosh clip.mp4 clip.mp4 -f ppm
    check_config datamosh 'clip.mp4 -f ppm' --preset smear --amount 0.2..1
    SANITIZED=1 check_odd_pictures datamosh --motion clip.mp4 -n 3 --frame-range 2:3
}
