#!/usr/bin/env bats
load helpers

# Usage: pixels FILE; one a line, as four levels.
pixels() { convert-im6 "$1" -depth 8 rgba:- | od -An -v -tu1 -w4; }

# Usage: by_row WIDTH; puts the row's number before each pixel.
by_row() { awk -v width="$1" '{ print int((NR - 1) / width), $0 }'; }

# Usage: falls 'AWK KEY'; how often the key drops by more than a step within a row.
falls() { awk "{ key = $1 } NR > 1 && \$1 == row && key < last - 1.01 { n++ } { row = \$1; last = key } END { print n + 0 }"; }

@test "with --runs all, each row is a sorted permutation of itself" {
    photo 83x20 in.png
    luma="0.299 * \$2 + 0.587 * \$3 + 0.114 * \$4"
    pixelsort --runs all --angle 0 --amount 1 in.png -o out.png
    identical <(pixels in.png | by_row 83 | sort) <(pixels out.png | by_row 83 | sort)
    same "$(pixels out.png | by_row 83 | falls "$luma")" 0
    holds "$(pixels in.png | by_row 83 | falls "$luma") > 100"
    pixelsort --runs all --reverse in.png -o out.png
    same "$(pixels out.png | by_row 83 | falls "-($luma)")" 0
    pixelsort --runs all --angle 90 in.png | convert-im6 - -transpose out.png
    same "$(pixels out.png | by_row 20 | falls "$luma")" 0
}

@test "hue, saturation, thresholds and edges do as they say" {
    row() { convert-im6 "${@/#/xc:}" +append -depth 8 ppm:-; }
    row blue yellow magenta red lime | pixelsort --runs all --by hue -f ppm | identical - <(row red yellow lime blue magenta)
    row red white pink | pixelsort --runs all --by saturation -f ppm | identical - <(row white pink red)
    row '#999' '#666' '#fff' '#000' '#888' '#777' | pixelsort --threshold 0.25,0.8 --length 0 -f ppm |
        identical - <(row '#666' '#999' '#fff' '#000' '#777' '#888')
    row '#eee' '#ddd' '#ccc' '#222' '#111' | pixelsort --runs edges --length 0 -f ppm |
        identical - <(row '#ddd' '#eee' '#ccc' '#111' '#222')
}

@test "any angle moves pixels and loses none, and --amount 0 is the input" {
    photo 61x47 plain.png
    convert-im6 plain.png \( -size 61x47 gradient: \) -alpha off -compose copy-opacity -composite -depth 8 in.png
    pixels in.png | sort >all
    for angle in 7 45 80 90 135 180 200 -60; do
        pixelsort --angle $angle in.png -o out.png
        pixels out.png | sort | identical - all
        holds "$(metric AE in.png out.png) > 500"
    done
    pixelsort --amount 0 --angle 30 in.png -f pam | identical - <(cmxskin in.png -f pam)
}

@test "a dark photo and a bright one both show it, and keep their shadows" {
    photo 120x90 in.png
    for levels in 0,20% 80%,100%; do
        convert-im6 in.png +level $levels -depth 8 photo.png
        pixelsort photo.png -o out.png
        moved=$(metric AE photo.png out.png)
        holds "$moved > 0.4 * 10800 && $moved < 0.75 * 10800"
    done
}

@test "noise in a still video does not make it flicker" {
    photo 128x96 in.png
    ff -loop 1 -i in.png -vf format=gbrp,noise=alls=6:allf=t -frames:v 6 -c:v ppm -f image2pipe noisy.ppm
    pixelsort noisy.ppm -o out.ppm
    noise=$(psnr 'noisy.ppm[4]' 'noisy.ppm[5]')
    holds "$noise < 45"
    near "$(psnr 'out.ppm[4]' 'out.ppm[5]')" "$noise" 0.1
}

# bats test_tags=threads
@test "pixelsort is repeatable" {
    video 150x101 4 -vf 'rotate=3*t' -c:v ppm -f image2pipe turn.ppm
    repeatable pixelsort --by hue --angle 0..100 turn.ppm -f ppm
    repeatable pixelsort --runs edges --by saturation turn.ppm -f ppm
}

@test "pixelsort keeps the contract" {
    check_manual pixelsort
    check_option_limits pixelsort photo.jpg
    check_config pixelsort photo.jpg --preset rain --threshold 0.2,0.7
    check_odd_pictures pixelsort --angle 30
    refuses 2 'LOW above' pixelsort --threshold 0.8,0.2 photo.jpg
}
