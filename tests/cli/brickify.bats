#!/usr/bin/env bats
load helpers

studs_listed() { awk -F'\t' 'NR > 1 { sum += $5 * $6 * $7 } END { print sum }'; }

@test "the parts list covers the grid exactly, in standard sizes" {
    for seed in 1 2 3; do
        photo 90x60 in.png "$seed"
        for extra in --dither=no --dither --singles --palette=gameboy; do
            brickify --studs $((seed * 15)) --parts "$extra" in.png >parts.tsv
            same "$(studs_listed <parts.tsv)" $((seed * seed * 150))
            same "$(tail -n +2 parts.tsv | cut -f5,6 | grep -cvP '^(1\t[123468]|2\t[23468])$')" 0
        done
    done
}

@test "flat colour takes the nearest brick in the largest size, and transparency none" {
    convert-im6 -size 8x4 'xc:#d02010' xc:none +append -depth 8 in.png
    same "$(brickify --studs 16 --parts in.png | tail -n +2)" $'0\t5\t#c91a09\tred\t2\t8\t2'
    brickify --studs 16 --stud-size 20 in.png -o out.png
    same "$(size out.png) $(pixel out.png 23 18) $(pixel out.png 300 40)" '320x80 c91a09ff 00000000'
    brickify --studs 16 --plan in.png -o plan.png
    same "$(pixel plan.png 60 60) $(pixel plan.png 28 40) $(pixel plan.png 400 60)" 'c91a09ff 141414ff ffffffff'
}

@test "dithering mixes bricks towards a colour between them" {
    convert-im6 -size 32x32 'xc:#606060' -depth 8 in.png
    echo '000000 ffffff' >two.hex
    white=$(brickify --studs 32 --palette two.hex --dither --parts in.png | grep -v '#000000' | studs_listed)
    holds "$white > 0.4 * 1024 && $white < 0.6 * 1024"
    same "$(brickify --studs 32 --palette two.hex --parts in.png | grep -c '#ffffff')" 0
}

# bats test_tags=threads
@test "every CPU level agrees" {
    photo 90x60 in.png
    repeatable brickify --studs 5..30 --stud-size 13 -n 3 in.png -f ppm
}

@test "the manual matches the options, and its examples run" { check_manual brickify; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 20x3 in.ppm
    check_option_limits brickify --studs 6 --stud-size 4 in.ppm
    check_odd_pictures brickify
    check_config brickify in.ppm --studs 9 --dither
}
