#!/usr/bin/env bats
load helpers

# The colours of the picture on standard input, over all its frames.
colours() { convert-im6 - -append -unique-colors -depth 8 rgb:- | od -An -v -tx1 -w3 | tr -d ' ' | sort | xargs; }

# Usage: light FILE; the mean linear light of each eighth, from the top.
light() { convert-im6 "$1" -colorspace RGB -scale '1x8!' -channel G -separate -depth 16 gray:- | od -An -v -tu2 -w2; }

# Usage: changed A B; the share of pixels that differ.
changed() { convert-im6 "$1" "$2" -compose difference -composite -separate -evaluate-sequence max -threshold 0 -format '%[fx:mean]' info:; }

@test "the output has the palette's colours alone, indexed, with every dither" {
    photo 90x60 in.png
    for method in none bayer2 bayer4 bayer8 blue floyd atkinson; do
        pixelize --palette gameboy --dither "$method" in.png -o out.png
        same "$(colours <out.png)" '0f380f 306230 8bac0f 9bbc0f'
    done
    pngcheck out.png | grep -q '90x60, .*palette'
    same "$(pixelize --palette gameboy in.png -f gif | colours)" '0f380f 306230 8bac0f 9bbc0f'
    same "$(pixelize --colors 5 in.png | colours | wc -w)" 5
}

@test "the computers' palettes have their published colours" {
    convert-im6 hald:4 -depth 8 all.png
    for pair in 1bit:2 cga4:4 zxspectrum:15 cga:16 ega:64; do
        same "$(pixelize --palette "${pair%:*}" --dither none all.png | colours | wc -w)" "${pair#*:}"
    done
    same "$(pixelize --palette ega all.png | colours | tr -d ' ' | fold -w2 | sort -u | xargs)" '00 55 aa ff'
    pixelize --palette cga all.png | colours | grep -qw aa5500
}

@test "a dithered ramp gives the light that it had" {
    convert-im6 -size 128x256 gradient:black-white -depth 8 in.png
    for palette in 1bit pico8; do
        for method in bayer8 blue floyd; do
            pixelize --palette "$palette" --levels none --dither "$method" --pixel 1 in.png -o out.png
            convert-im6 out.png -grayscale Rec709Luminance -set colorspace RGB -colorspace sRGB grey.png
            holds "$(paste <(light in.png) <(light grey.png) | awk '{ d = ($1 - $2) ^ 2; if (d > m) m = d } END { print NR == 8 ? sqrt(m) / 65535 : 1 }') < 0.03"
        done
    done
}

@test "Bayer's matrix of 2 makes a checkerboard of half light, and no strength makes no pattern" {
    convert-im6 -size 2x2 'xc:#bcbcbc' -depth 8 in.png
    same "$(pixelize --palette 1bit --dither bayer2 in.png | convert-im6 - -depth 8 gray:- | od -An -tu1 | xargs)" '255 0 0 255'
    convert-im6 in.png -scale 16x16 in.png
    for method in bayer4 floyd; do
        same "$(pixelize --palette 1bit --dither "$method" --strength 0 in.png | colours)" ffffff
    done
}

@test "levels spread a dim picture over the palette" {
    convert-im6 -size 40x100 'gradient:#000-#606060' -depth 8 in.png
    same "$(pixelize --palette gameboy --dither none in.png | colours | wc -w)" 4
    same "$(pixelize --palette gameboy --dither none --levels none in.png | colours)" '0f380f 306230'
}

@test "blocks are squares, edges stay hard, and thin lines stay" {
    convert-im6 -size 64x60 xc:white +antialias -fill black -draw 'line 19,0 19,59' -draw 'rectangle 42,0 63,59' -depth 8 in.png
    pixelize --pixel 8 --dither none --native in.png -o small.png
    same "$(size small.png)" 8x8
    same "$(convert-im6 small.png -crop 8x1+0+3 -depth 8 gray:- | od -An -tu1 | xargs)" '255 255 0 255 255 0 0 0'
    photo 61x45 in.png
    pixelize --pixel 7 in.png -o whole.png
    pixelize --pixel 7 --native in.png | convert-im6 - -sample 700% -crop 61x45+0+0 +repage want.png
    same "$(worst want.png whole.png)" 0
}

@test "art that is in the palette already is unchanged" {
    photo 60x40 in.png
    pixelize --palette c64 --dither floyd in.png -o art.png
    pixelize --palette c64 art.png | identical - art.png
    pixelize --colors 16 art.png | identical - art.png
}

@test "alpha is all or nothing, and hidden colours do not show" {
    convert-im6 -size 12x8 'xc:#ff004d' \( -size 12x8 'xc:#00ff0000' \) \( -size 8x8 'xc:#ff004d80' \) +append -depth 8 in.png
    pixelize --palette pico8 --pixel 1 in.png -o out.png
    same "$(pixel out.png 2 2) $(pixel out.png 14 2) $(pixel out.png 28 2)" 'ff004dff 00000000 ff004dff'
    pixelize --palette pico8 --pixel 8 in.png -o out.png
    same "$(pixel out.png 14 2) $(pixel out.png 18 2) $(pixel out.png 28 2)" 'ff004dff 00000000 ff004dff'
}

@test "a thin leg stays in one piece, and an outline goes round it" {
    convert-im6 -size 160x160 xc:none -fill red -draw 'circle 40,40 40,15' -stroke red -strokewidth 2.5 \
        -draw 'line 40,40 150,110 line 40,40 62,150' -depth 8 in.png
    pixelize --pixel 8 --native in.png -o out.png
    same "$(convert-im6 out.png -alpha extract -format %k info:)" 2
    convert-im6 out.png -alpha extract -define connected-components:verbose=true -connected-components 8 null: >parts.txt
    same "$(grep -c '(255' parts.txt)" 1
    holds "$(convert-im6 out.png -alpha extract -trim -format '%w >= 16 && %h >= 16' info:)"
    pixelize --pixel 8 --native --outline blue in.png -o lined.png
    convert-im6 out.png -alpha extract -morphology dilate diamond:1 grown.png
    convert-im6 lined.png -alpha extract shape.png
    same "$(worst shape.png grown.png)" 0
    photo 8x8 opaque.png
    refuses 1 'no transparency' pixelize --outline blue opaque.png
}

@test "sensor noise changes under 3% of the pixels, and real change shows" {
    photo 160x120 in.png
    ffmpeg -v error -loop 1 -i in.png -vf 'format=gbrp,noise=alls=8:allf=t' -frames:v 3 -c:v ppm -f image2pipe noisy.ppm
    for options in '--pixel 1 --dither floyd' '--pixel 1 --dither blue --palette pico8' '--pixel 4' '--pixel 4 --dither atkinson'; do
        # shellcheck disable=SC2086
        pixelize $options noisy.ppm -o 'f%d.ppm'
        holds "$(changed f1.ppm f2.ppm) < 0.03"
    done
    pixelize --hold 0 --dither floyd noisy.ppm -o 'f%d.ppm'
    holds "$(changed f1.ppm f2.ppm) > 0.1"
    convert-im6 in.png -flop other.png
    pixelize --dither floyd in.png other.png -o 'f%d.ppm'
    holds "$(changed f0.ppm f1.ppm) > 0.5"
}

@test "a found palette holds, except over a fade from black" {
    photo 60x40 a.png 1
    photo 60x40 b.png 2
    same "$(pixelize --colors 6 a.png b.png -f ppm | colours)" "$(pixelize --colors 6 a.png | colours)"
    convert-im6 -size 60x40 xc:black -depth 8 black.png
    pixelize --hold 0 black.png a.png --frame-range 1: -f ppm | identical - <(pixelize a.png -f ppm)
}

@test "a palette that cannot make a picture is refused" {
    photo 9x7 in.png
    echo '; none' >empty.hex
    echo 'ff0000 ff0000' >one.hex
    seq -f '%06g' 300 >many.hex
    refuses 1 'empty.hex: holds no colours' pixelize --palette empty.hex in.png
    refuses 1 'one.hex: holds only one colour' pixelize --palette one.hex in.png
    refuses 1 'holds 300 colours, over the limit of 256' pixelize --palette many.hex in.png
    refuses 2 '--palette and --colors' pixelize --palette nes --colors 4 in.png
}

# bats test_tags=threads
@test "every CPU level and number of threads agrees" {
    photo 501x303 a.ppm
    photo 501x303 b.ppm 2
    repeatable pixelize --pixel 1 --palette nes --dither blue a.ppm b.ppm
    repeatable pixelize --pixel 3 --dither floyd a.ppm b.ppm
}

@test "the manual matches the options, and its examples run" { check_manual pixelize; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 20x15 in.ppm
    check_option_limits pixelize in.ppm
    check_odd_pictures pixelize
    check_config pixelize in.ppm --palette cga --pixel 3 --dither floyd
}
