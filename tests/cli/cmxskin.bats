#!/usr/bin/env bats
load helpers

keys() { printf 'P3 4 1 255 0 0 0 255 0 0 0 255 0 0 0 255\n'; }
colours() { convert-im6 - -depth 8 rgb:- | od -An -v -tx1 -w3 | tr -d ' ' | xargs; }

@test "with no options it is an exact converter" {
    photo 61x47 in.png
    cmxskin in.png -o out.ppm
    same "$(worst in.png out.ppm)" 0
}

@test "the four keys come out exact, and alpha is kept" {
    same "$(keys | cmxskin --black navy --red '#FA0' --green 123456 --blue Gold | colours)" '000080 ffaa00 123456 ffd700'
    convert-im6 -size 1x1 'xc:#ff000040' png:- | cmxskin --red teal -o out.png
    same "$(pixel out.png 0 0)" 00808040
}

# bats test_tags=threads
@test "a matrix agrees with ImageMagick's, and --print-matrix repeats any options" {
    photo 301x250 in.png
    cmxskin in.png --matrix .8,.3,.1,0,0,.2,.7,.1,0,0,-.1,.2,.6,0,0,0,0,0,1,0 -o got.png
    convert-im6 in.png -color-matrix '.8 .3 .1 .2 .7 .1 -.1 .2 .6' -depth 8 want.png
    holds "$(worst want.png got.png) <= 1"
    options=(--skin ember --mono --multiply '1,.9,.8,.5' --offset '3,0,-9,0')
    identical <(cmxskin in.png "${options[@]}") <(cmxskin in.png --matrix "$(cmxskin "${options[@]}" --print-matrix)")
    repeatable cmxskin in.png "${options[@]}"
    repeatable cmxskin in.png --skin ocean
}

@test "a tint runs each channel from black to white, and --mono takes luma first" {
    same "$(keys | cmxskin --black navy --white gold | colours)" '000080 ff0080 00d780 000000'
    same "$(keys | cmxskin --mono | colours)" '000000 4c4c4c 969696 1d1d1d'
    refuses 2 '--white and --red' cmxskin --white gold --red blue
}

@test "--multiply can make an opaque picture transparent" {
    keys | cmxskin --multiply 1,1,1,0.5 --offset 0,10,0,0 -o out.png
    same "$(pixel out.png 1 0)" ff0a0080
}

@test "a palette limits the colours, and alone it skins at random" {
    same "$(keys | cmxskin --palette gameboy | colours | xargs -n 1 | sort | xargs)" '0f380f 306230 8bac0f 9bbc0f'
    same "$(keys | cmxskin --palette pico8 --red e01040 | colours | cut -d' ' -f1,2)" '000000 ff004d'
    printf 'GIMP Palette\r\nName: x\r\nColumns: 2\r\n#\r\n  0   0  16\tInk\r\n250 10 10 Red\r\n9 240 9\r\n9 9 240\r\n' >p.gpl
    printf '\xef\xbb\xbf; mine\n#000010, #FA0A0A # warm\n\n0x09f009\n0909f0' >p.hex
    for file in p.gpl p.hex; do
        same "$(keys | cmxskin --palette "$file" --black black | colours)" '000010 fa0a0a 09f009 0909f0'
    done
    printf '000000\n#12345\n' >bad.hex
    refuses 1 "bad.hex: line 2: '#12345' is not a colour" cmxskin --palette bad.hex
    refuses 2 'one of atari2600' cmxskin --palette snes
}

@test "a sheet's cells are repeated by the options that --verbose prints" {
    convert-im6 -size 16x16 xc:red in.png
    cmxskin in.png --sheet 3x2 -s 5 -v -o sheet.png 2>said
    same "$(wc -l <said)" 6
    read -ra options < <(sed -n 's/.*seed 10: //p' said)
    cmxskin in.png "${options[@]}" -o a.png
    cmxskin in.png --random -s 10 | identical - a.png
    same "$(pixel sheet.png 500 300)" "$(pixel a.png 0 0)"
}

@test "the manual matches the options, and its examples run" { check_manual cmxskin; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 9x7 in.png
    SLOW=sheet check_option_limits cmxskin in.png
    check_odd_pictures cmxskin --skin ember
    check_config cmxskin in.png --random -s 4 --mono
}
