#!/usr/bin/env bats
load helpers

CLEAN=(--texture 0 --misregister 0 --paper white)

mean() { convert-im6 "$@" -format '%[fx:mean]' info:; }

@test "on a grey ramp, the share of ink is the darkness in linear light" {
    convert-im6 -size 1x9 gradient: -depth 8 -scale 240x2160! ramp.png
    strips() { convert-im6 "$@" -scale 1x9! -depth 16 -endian LSB gray:- | od -An -v -tu2 -w2; }
    strips ramp.png -colorspace RGB -set colorspace sRGB -channel R -separate >light
    for dot in round line square grain; do
        for lines in 12 50; do
            halftone --inks black --dot $dot --lines $lines "${CLEAN[@]}" --plates . ramp.png -o proof.png
            paste light <(strips black.png) <(strips proof.png -colorspace RGB -set colorspace sRGB -channel R -separate) >table
            same "$(awk '($1 - $2) ^ 2 < 1310 ^ 2 && ($1 - $3) ^ 2 < 1310 ^ 2' table | wc -l)" 9
        done
    done
}

@test "plates multiplied together give the proof, and take no texture or slip" {
    photo 120x90 in.png
    halftone --inks 'Fluorescent Pink, #0078BF' --lines 12 --marks "${CLEAN[@]}" --plates a/b/ in.png -o proof.png
    tint() { convert-im6 "a/b/$1.png" -type truecolor -set colorspace RGB \( +clone -fill "$2" -colorize 100 -set colorspace sRGB -colorspace RGB \) -compose screen -composite -set colorspace sRGB -depth 16 "$1.ppm"; }
    tint fluorescent-pink '#ff48b0'
    tint 0078bf '#0078bf'
    convert-im6 fluorescent-pink.ppm 0078bf.ppm -compose multiply -composite -set colorspace RGB -colorspace sRGB -depth 8 product.png
    holds "$(psnr product.png proof.png) > 45"
    halftone --inks fluorescent-pink,0078bf --lines 12 --marks --paper white --plates rough in.png -o rough.png
    diff -r a/b rough
    differ rough.png proof.png
    pngcheck -v rough/0078bf.png >facts
    grep -q '8-bit grayscale' facts
    grep -q '300 dpi' facts
    holds "$(mean rough/0078bf.png -crop 5x5+57+0) < 0.8"
    same "$(mean rough/0078bf.png -crop 50x5+0+0)" 1
}

@test "it solves for overprints, and white is bare paper" {
    convert-im6 -size 90x90 xc:'#00a500' green.png
    halftone --inks cmyk --plates . "${CLEAN[@]}" green.png -o proof.png
    holds "$(mean cyan.png) < 0.1 && $(mean yellow.png) < 0.1 && $(mean magenta.png) > 0.9 && $(mean black.png) > 0.9"
    convert-im6 -size 90x90 xc:'#b08070' tan.png
    halftone --inks cmyk --size 400x400 --lines 40 "${CLEAN[@]}" tan.png |
        convert-im6 - -colorspace RGB -scale 90x90 -scale 1x1 -scale 90x90 -colorspace sRGB seen.png
    holds "$(worst tan.png seen.png) <= 5"
    convert-im6 -size 90x90 xc:white white.png
    for dot in round grain; do
        halftone --paper '#ffeedd' --dot $dot --texture 1 white.png -o bare.png
        same "$(identify-im6 -format %k bare.png) $(pixel bare.png 9 9)" '1 ffeeddff'
    done
}

@test "auto finds the inks that a picture was made of, after a fade from black" {
    convert-im6 -size 30x60 xc:'#00a95c' xc:'#ff6c2f' xc:white +append -depth 8 in.ppm
    convert-im6 -size 90x60 xc:black -depth 8 ppm:- | cat - in.ppm >fade.ppm
    halftone --inks auto:2 --paper white --plates plates --frame-range 1:2 fade.ppm -o out.png
    same "$(echo plates/*)" 'plates/green.png plates/orange.png'
}

@test "--lpi counts lines an inch, and alpha stays" {
    convert-im6 -size 8x8 xc:'#bbb' grey.png
    halftone --inks black --dot line --angle 0 --size 1x2in --dpi 100 --lpi 10 "${CLEAN[@]}" grey.png -o lines.png
    same "$(convert-im6 lines.png -crop 1x+50+0 -threshold 50% -depth 8 gray:- | od -An -v -tu1 -w1 | uniq | grep -cw 0)" 20
    convert-im6 -size 20x20 xc:none xc:red +append half.png
    halftone half.png -o out.png
    same "$(pixel out.png 5 5 | cut -c7-) $(pixel out.png 30 5 | cut -c7-)" '00 ff'
}

@test "bad inks and plates are refused, and leave no plate" {
    example_files
    refuses 2 "'bleu' is no ink" halftone --inks red,bleu photo.jpg
    refuses 2 'named twice' halftone --inks red,Red photo.jpg
    refuses 2 'at most 6' halftone --inks 111,222,333,444,555,666,777 photo.jpg
    refuses 2 '1 to 6' halftone --inks auto:7 photo.jpg
    refuses 2 'at least 400' halftone --lpi 200 photo.jpg
    refuses 2 'not a batch' halftone --plates plates photos -d out
    refuses 2 'this is the second' halftone --plates plates clip.mp4 -o out.gif
    silent find plates -type f
}

@test "every tool takes sizes on paper, and states the resolution" {
    photo 96x64 in.png
    for command in 'halftone --size' 'reframe --size' 'juliatile --size' 'cmxskin --cover'; do
        $command A3 --dpi 10 in.png -o out.png
        same "$(size out.png)" 117x165
    done
    bendkit -e 'pixelsort | halftone --size letter-landscape' --dpi 10 in.png -o out.png
    same "$(size out.png)" 110x85
    vectext-render --size 1x0.5in hi -o out.png
    same "$(size out.png)" 300x150
    pngcheck -v out.png | grep '300 dpi'
    refuses 1 'limit' reframe --size A0 --dpi 9000 in.png
    check_config reframe in.png --size A6 --dpi 20
}

# bats test_tags=threads
@test "halftone is repeatable" {
    video 301x203 3 -c:v ppm -f image2pipe in.ppm
    repeatable halftone --lines 20..60 in.ppm -f ppm
    repeatable halftone --inks auto:4 --dot grain in.ppm -f ppm
}

@test "halftone keeps the contract" {
    check_manual halftone
    SLOW=size check_option_limits halftone photo.jpg
    check_config halftone photo.jpg --dot line
    check_config halftone photo.jpg --preset comic --lpi 30
    check_odd_pictures halftone --marks
}
