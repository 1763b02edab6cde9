#!/usr/bin/env bats
load helpers

mean() { convert-im6 "$1" -format '%[fx:255*mean]' info:; }

# Usage: ink_share FILE CROP; how much of it is border.
ink_share() { convert-im6 "$1" -crop "$2" -channel B -separate -format '%[fx:mean]' info:; }

@test "a cell has the mean colour of what it covers" {
    convert-im6 -size 20x20 xc:red xc:blue xc:none +append -depth 8 in.png
    voronoize --cells 1 in.png -o out.png
    same "$(pixel out.png 3 3)" 800080aa
    photo 200x150 in.png
    voronoize --cells 300 --border 0 in.png -o out.png
    holds "($(mean in.png) - $(mean out.png)) ^ 2 < 0.25 && $(psnr in.png out.png) > 20"
}

@test "a border is as wide as asked, and anti-aliased" {
    convert-im6 -size 200x100 xc:red -depth 8 in.png
    voronoize --cells 2 --placement even --relax 100 --border 5 --border-color blue in.png -o out.png
    holds "($(ink_share out.png 200x100+0+0) * 200 - 5) ^ 2 < 0.02"
    voronoize --cells 9 --relax 0 --border 3 --border-color blue in.png -o out.png
    holds "$(identify-im6 -format %k out.png) > 50"
}

@test "sites gather where the detail is, and a stipple is as dark as the picture" {
    convert-im6 -size 150x150 xc:red \( -size 150x150 pattern:checkerboard -channel GB -evaluate set 0 +channel -auto-level \) +append -depth 8 in.png
    for placement in even detail; do voronoize --cells 200 --placement "$placement" --border 1 --border-color blue in.png -o "$placement.png"; done
    holds "$(ink_share even.png 150x150+150+0) < 1.2 * $(ink_share even.png 150x150+0+0)"
    holds "$(ink_share detail.png 150x150+150+0) > 2 * $(ink_share detail.png 150x150+0+0)"
    convert-im6 -size 300x200 gradient:black-white -depth 8 in.png
    voronoize --style stipple in.png -o out.png
    holds "$(mean 'out.png[300x40+0+0]') < 80 && $(mean 'out.png[300x40+0+160]') > 220"
}

# bats test_tags=threads
@test "sites hold still in a stream unless they drift, in shards too" {
    photo 80x60 a.ppm && photo 80x60 b.ppm 2
    voronoize a.ppm b.ppm a.ppm -o 'f%d.ppm'
    identical f0.ppm f2.ppm
    voronoize a.ppm b.ppm a.ppm --frame-range 1:2 | identical - f1.ppm
    voronoize --drift 1 -n 3 a.ppm -o 'f%d.ppm'
    differ f0.ppm f1.ppm
    for style in flat glass stipple distance; do repeatable voronoize --style "$style" --drift 1 -n 2 a.ppm; done
}

@test "the manual matches the options, and its examples run" { check_manual voronoize; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 20x15 in.ppm
    check_option_limits voronoize in.ppm
    check_odd_pictures voronoize --style glass
    check_config voronoize in.ppm --cells 9 --style distance
}
