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
    identical <(cmxskin in.png "${options[@]}" --highlights clip) <(cmxskin in.png --matrix "$(cmxskin "${options[@]}" --print-matrix)")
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

@test "no skin clips a light picture, and blends of the keys follow the matrix exactly" {
    convert-im6 -size 8x64 'gradient:#c89678-#ffffff' -depth 8 light.png
    convert-im6 -size 8x64 gradient:red-lime gradient:blue-black gradient:lime-blue +append -depth 8 art.png
    clipped() { convert-im6 - -separate -evaluate-sequence max -threshold 99.5% -format '%[fx:mean]' info:; }
    for skin in $(option_rows cmxskin tool | awk -F'\t' '$1 == "skin" { gsub(",", " ", $8); print $8 }'); do
        holds "$(cmxskin --skin "$skin" light.png | clipped) < 0.08"
        cmxskin --skin "$skin" art.png | identical - <(cmxskin --matrix "$(cmxskin --skin "$skin" --print-matrix)" art.png)
    done
    holds "$(cmxskin --skin candy --highlights clip light.png | clipped) > 0.5"
}

@test "automatic levels take a dull picture to both ends of a duotone, and hold in a stream" {
    convert-im6 -size 1x101 'gradient:#505050-#b4b4b4' -depth 8 in.png
    cmxskin --black navy --white gold --mono --levels auto in.png -o out.png
    same "$(pixel out.png 0 0) $(pixel out.png 0 100)" '000080ff ffd700ff'
    convert-im6 -size 1x101 'gradient:#828282-#b4b4b4' -depth 8 next.png
    cmxskin --levels auto in.png next.png -o 'f%d.png'
    same "$(pixel f1.png 0 0)" "$(pixel f0.png 0 50)"
}

@test "swaps change exact colours, all at once, and keep alpha" {
    same "$(printf 'P3 3 1 255 255 0 0 254 0 0 0 0 255\n' | cmxskin --swap red=blue --swap '#00F = red' | colours)" '0000ff fe0000 ff0000'
    convert-im6 -size 1x1 'xc:#ff000040' xc:magenta +append -depth 8 png:- | cmxskin --swap red=teal --swap magenta=transparent -o out.png
    same "$(pixel out.png 0 0) $(pixel out.png 1 0)" '00808040 00000000'
    refuses 2 "--swap: expected two colours as FROM=TO, not 'red'" cmxskin --swap red
    refuses 2 'change the same colour' cmxskin --swap red=blue --swap f00=lime
    refuses 2 '--shades needs --swap' cmxskin --shades
}

@test "shades follow their colour in order, and other colours stay" {
    # Three reds; then skin, gold, green, grey, black and white.
    echo 'P3 9 1 255  110 20 35  200 40 40  240 120 110  240 195 150  230 180 30  40 160 60  128 128 128  0 0 0  255 255 255' >in.ppm
    read -r dark base light rest < <(cmxskin in.ppm --swap c82828=2850c8 --shades | colours)
    same "$base $rest" '2850c8 f0c396 e6b41e 28a03c 808080 000000 ffffff'
    for shade in "$dark" "$light"; do holds "$((16#${shade:4})) > $((16#${shade:0:2})) + 40"; done
    holds "$((16#${dark:2:2})) < 80 && $((16#${light:2:2})) > 80"
    same "$(cmxskin in.ppm --swap c82828=2850c8 --swap 6e1423=6e1423 --shades | colours | cut -c1-13)" '6e1423 2850c8'
}

@test "the shades of a green become a ramp of gold" {
    echo 'P3 3 1 255  17 66 36  62 106 25  148 145 27' >in.ppm
    read -r dark _ light < <(cmxskin in.ppm --swap 3e6a19=ffcc00 --shades | colours)
    holds "$((16#${dark:0:2})) > 1.3 * $((16#${dark:2:2})) && $((16#${dark:4})) < 60"
    holds "$((16#${light:2:2})) > 220 && $((16#${light:4})) < 130"
}

@test "typed colours keep light greys apart" {
    echo 'P3 2 1 255  200 200 200  240 240 240' >in.ppm
    read -r first second < <(cmxskin in.ppm --red gold --green tan --blue pink | colours)
    [[ $first < $second && $second != ffffff ]]
    same "$(cmxskin in.ppm --red gold --green tan --blue pink --highlights clip | colours | xargs)" 'ffffff ffffff'
}

@test "a swap that matches no frame gets a warning, and colours can be listed" {
    echo 'P3 3 1 255 9 9 9 255 0 0 255 0 0' >a.ppm
    echo 'P3 3 1 255 0 0 255 0 0 255 0 0 255' >b.ppm
    refuses 0 'a.ppm: no pixel is #0000ff' cmxskin --swap blue=gold --swap red=tan a.ppm
    silent cmxskin --swap blue=gold a.ppm b.ppm -o out.ppm
    same "$(cmxskin --list-colors a.ppm b.ppm)" $'frame\tcolor\tpixels\n0\t#ff0000\t2\n0\t#090909\t1\n1\t#0000ff\t3'
    cmxskin --list-colors b.ppm -o list.csv
    same "$(tail -n 1 list.csv)" '0,#0000ff,3'
}

@test "the manual matches the options, and its examples run" { check_manual cmxskin; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 9x7 in.png
    SLOW=sheet check_option_limits cmxskin in.png
    check_odd_pictures cmxskin --skin ember
    check_config cmxskin in.png --random -s 4 --mono
    check_config cmxskin in.png --swap '#f00=blue' --swap tan=gold --shades --levels auto
}
