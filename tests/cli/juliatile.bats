#!/usr/bin/env bats
load helpers

@test "0 iterations give the input back exactly, alpha and all" {
    photo 61x47 in.png
    convert-im6 in.png \( -size 61x47 gradient: \) -alpha off -compose copy-opacity -composite -depth 8 alpha.png
    for fill in 0 1 2 3; do
        for filter in smooth bilinear nearest; do
            juliatile -i 0 --fill "$fill" --filter "$filter" in.png -f ppm | identical - <(cmxskin in.png -f ppm)
            juliatile -i 0 --fill "$fill" --filter "$filter" alpha.png -f pam | identical - <(cmxskin alpha.png -f pam)
        done
    done
}

@test "a centred view is the same turned by 180 degrees, and --rotate turns clockwise" {
    photo 90x90 in.png
    juliatile -i 5 in.png -o out.png
    convert-im6 out.png -rotate 180 turned.png
    same "$(worst out.png turned.png)" 0
    juliatile -i 0 --rotate 90 in.png -o out.png
    convert-im6 in.png -rotate 90 turned.png
    same "$(worst out.png turned.png)" 0
}

@test "smooth is at least 12 dB closer than bilinear to a supersampled reference" {
    photo 300x200 in.png
    fold=(juliatile -c '-0.4,0.6' -i 4 in.png)
    "${fold[@]}" --filter bilinear --supersample 8 -o reference.png
    "${fold[@]}" --filter bilinear -o bilinear.png
    "${fold[@]}" -o smooth.png
    holds "$(psnr reference.png smooth.png) >= $(psnr reference.png bilinear.png) + 12"
}

@test "overflow gives the mean colour, and transparent edges have no dark fringe" {
    convert-im6 -size 32x64 xc:red xc:blue +append in.png
    juliatile -i 5000 --power 8 --zoom 0.01 in.png -o out.png
    same "$(pixel out.png 0 0)" 800080ff
    convert-im6 -size 64x64 xc:none -fill white -draw 'circle 32,32 32,10' in.png
    juliatile -i 3 --fill transparent in.png --background white -o out.ppm
    holds "$(convert-im6 out.ppm -format '%[fx:255*minima]' info:) >= 254"
}

# bats test_tags=threads
@test "--orbit loops, a still's frames equal a stream's, and every CPU level agrees" {
    photo 50x40 in.ppm
    juliatile -c 0,0 --orbit 0.5 -n 4 in.ppm -o 'f%d.ppm'
    juliatile -c 0,0.5 in.ppm -o want.ppm
    holds "$(worst f1.ppm want.ppm) <= 1"
    identical <(juliatile -i 0..3 -n 3 in.ppm) <(juliatile -i 0..3 in.ppm in.ppm in.ppm)
    for fill in 0 1 2 3; do repeatable juliatile -i 0.5..9 -n 3 --fill "$fill" --bias 0.01,0 in.ppm -f pam; done
}

@test "the manual matches the options, and its examples run" { check_manual juliatile; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 9x7 in.png
    check_option_limits juliatile in.png
    check_odd_pictures juliatile
    check_config juliatile in.png --preset rabbit --zoom 2
}

# bats test_tags=threads
@test "a clip's frames are folded as each would be alone" {
    photo 70x46 in.ppm
    cmxskin --red red..blue -n 4 in.ppm -o 'f%d.ppm'
    for file in f?.ppm; do juliatile "$file" -f ppm; done >alone.ppm
    cat f?.ppm | juliatile -f ppm | identical - alone.ppm
}
