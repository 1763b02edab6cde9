#!/usr/bin/env bats
# cmxskin's grading and LUTs.
load helpers

# Usage: graded 'R G B' OPTION...; what becomes of that colour.
graded() { echo "P3 1 1 255 $1" | cmxskin "${@:2}" -f ppm | tail -c 3 | od -An -tu1 | xargs; }

# Usage: wild_cube SIDE; random nodes, some beyond black and white.
wild_cube() {
    awk -v side="$1" 'BEGIN { srand(1); print "LUT_3D_SIZE", side
        for (i = 0; i < side ^ 3; i++) printf "%.6f %.6f %.6f\n", 1.2 * rand() - 0.1, rand(), rand() }'
}

@test "each control gives its formula's value" {
    # In sRGB, twice the light of level 100 is level 138.
    same "$(graded '100 0 255' --exposure 1)" '138 0 255'
    same "$(graded '138 138 138' --exposure -1)" '100 100 100'
    holds "$(graded '220 0 0' --exposure 1 | cut -d' ' -f1) < 250"
    same "$(graded '0 51 255' --contrast 2)" '0 15 255'
    same "$(graded '0 51 255' --contrast 0.5)" '64 89 191'
    same "$(graded '255 0 0' --saturation 0)" '76 76 76'
    same "$(graded '90 90 90' --saturation 3 --hue 77)" '90 90 90'
    same "$(graded '200 100 100' --hue 120)" '71 171 71'
    read -r red green blue < <(graded '128 128 128' --warmth 1)
    holds "$red > 140 && $green > 120 && $green < 130 && $blue < 110"
}

# bats test_tags=threads
@test "a LUT gives what ffmpeg gives, at every CPU level, and keeps alpha" {
    convert-im6 -size 131x97 -seed 1 xc: +noise Random -depth 8 in.ppm
    for side in 2 17; do
        wild_cube "$side" >wild.cube
        ff -i in.ppm -vf lut3d=wild.cube want.ppm
        cmxskin --lut wild.cube in.ppm -o got.ppm
        holds "$(worst want.ppm got.ppm) <= 2"
    done
    repeatable cmxskin --lut wild.cube --contrast 1.2 --hue 20 in.ppm
    convert-im6 -size 9x40 gradient:red-none -depth 8 in.png
    identical <(convert-im6 in.png -alpha extract gray:-) <(cmxskin --lut wild.cube in.png | convert-im6 - -alpha extract gray:-)
}

@test "ffmpeg repeats a grade from the LUT that is written" {
    photo 96x64 in.ppm
    options=(--exposure 0.3 --warmth 0.4 --contrast 1.2 --saturation 0.8 --skin vapor)
    cmxskin "${options[@]}" -o grade.cube
    cmxskin "${options[@]}" -f cube | identical - grade.cube
    cmxskin "${options[@]}" in.ppm -o want.ppm
    ff -i in.ppm -vf lut3d=grade.cube got.ppm
    holds "$(worst want.ppm got.ppm) <= 3"
    cmxskin -o plain.cube
    cmxskin --lut plain.cube in.ppm -f ppm | identical - <(cmxskin in.ppm -f ppm)
    refuses 2 'cannot hold' cmxskin --levels auto -f cube
}

@test "1D tables and domains are read, and a broken file is named with its line" {
    printf '\xef\xbb\xbfTITLE "negative"\r\nLUT_1D_SIZE 2\r\n\r\n1\t1 1 # white\r\n0 0 0' >negative.cube
    same "$(graded '0 55 255' --lut negative.cube)" '255 200 0'
    printf '%s\n' 'LUT_3D_SIZE 2' 'DOMAIN_MAX 2 2 2' '0 0 0' '1 0 0' '0 1 0' '1 1 0' '0 0 1' '1 0 1' '0 1 1' '1 1 1' >half.cube
    same "$(graded '0 100 200' --lut half.cube)" '0 50 100'
    photo 8x8 in.ppm
    head -n 9 half.cube >short.cube
    refuses 1 'short.cube: the table has 7 of the 8 rows' cmxskin --lut short.cube in.ppm
    sed '4s/1/0,5/' half.cube >comma.cube
    refuses 1 "line 4: expected a number such as 0.25, not '0,5'" cmxskin --lut comma.cube in.ppm
    echo 'LUT_3D_SIZE 4000' >huge.cube
    refuses 1 'from 2 to 129' cmxskin --lut huge.cube in.ppm
}
