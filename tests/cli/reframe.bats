#!/usr/bin/env bats
load helpers

@test "turns and flips are ImageMagick's" {
    photo 31x20 in.png
    for turn in 0 90 180 270 -90; do
        for flip in horizontal:-flop vertical:-flip 'both:-flip -flop'; do
            reframe --turn $turn --flip "${flip%:*}" in.png -o out.png
            # shellcheck disable=SC2086
            convert-im6 in.png ${flip#*:} -rotate $turn expected.png
            same "$(size out.png) $(worst out.png expected.png)" "$(size expected.png) 0"
        done
    done
}

@test "another angle leaves no corner empty" {
    convert-im6 -size 90x60 xc:red -depth 8 in.png
    reframe --turn 20 in.png -o out.png
    same "$(worst out.png in.png)" 0
    reframe --turn 20 --pad blue in.png -o out.png
    same "$(pixel out.png 0 0) $(pixel out.png 45 30)" '0000ffff ff0000ff'
}

@test "a zoom shows what ImageMagick's crop does" {
    photo 200x100 in.png
    reframe --zoom 2 --center 25,50 in.png -o out.png
    convert-im6 in.png -crop 100x50+0+25 +repage -filter catrom -resize 200x100 expected.png
    holds "$(psnr out.png expected.png) > 42"
}

@test "a slow move is even to a twentieth of a pixel" {
    convert-im6 -size 400x100 xc:black -fill white -draw 'rectangle 200,0 399,99' -depth 8 in.png
    reframe --zoom 2 --center 50,50..50.25,50 -n 9 in.png -o 'f%d.png'
    for n in 0 1 2 3 4 5 6 7 8; do
        near "$(convert-im6 f$n.png -format '%[fx:mean*400]' info:)" "200 + $n / 4" 0.08
    done
}

@test "padding fits the whole picture" {
    photo 80x40 in.png
    reframe --size 80x80 --pad '#0000ff80' in.png -o out.png
    same "$(pixel out.png 40 5) $(worst 'out.png[80x40+0+20]' in.png)" '0000ff80 0'
    reframe --size 80x80 --pad blur in.png -o out.png
    same "$(worst 'out.png[80x40+0+20]' in.png)" 0
    holds "$(convert-im6 'out.png[80x18+0+0]' -format '%[fx:mean]' info:) > 0.1"
    refuses 2 '--pad takes blur or a colour' reframe --pad fuzzy in.png
}

# bats test_tags=threads
@test "every CPU level and number of threads agrees" {
    photo 321x203 in.ppm
    repeatable reframe --size 90x160 --zoom 1..1.5 -n 4 in.ppm
    repeatable reframe --size 90x160 --turn 0..50 --pad blur -n 4 in.ppm
}

@test "the manual matches the options, and its examples run" { check_manual reframe; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 20x15 in.ppm
    check_option_limits reframe in.ppm
    check_odd_pictures reframe --size 9x16
    check_odd_pictures reframe --size 16x9 --pad blur --turn 30
    check_config reframe in.ppm --size 8x9 --zoom 2 --flip both
}
