#!/usr/bin/env bats
load helpers

# Usage: dots FILE; five frames of 20x10, clear but for a square that moves.
dots() {
    for n in 0 1 2 3 4; do
        convert-im6 -size 20x10 xc:none -fill "rgb($((50 * n)),9,9)" -draw "rectangle $((4 + n)),3 $((6 + n)),5" -depth 8 pam:-
    done >"$1"
}

@test "a sheet is ImageMagick's montage" {
    video 24x16 6 -c:v ppm -f image2pipe in.ppm
    spritesheet --columns 3 in.ppm -o out.png
    montage-im6 in.ppm -tile 3x -geometry +0+0 expected.png
    same "$(size out.png) $(worst out.png expected.png)" '72x32 0'
    spritesheet -n 4 in.ppm -o out.png
    same "$(size out.png)" 48x32
}

@test "a sheet that is cut and packed again is the same sheet" {
    dots in.pam
    for padding in 0 3; do
        spritesheet --padding $padding in.pam -o sheet.png
        spritesheet --cut 20x10 --padding $padding sheet.png -o cut.pam
        identical cut.pam <(cmxskin in.pam)
        spritesheet --padding $padding cut.pam -f png | identical - sheet.png
        bendkit -e "spritesheet --cut 20x10 --padding $padding | spritesheet --padding $padding" sheet.png | identical - sheet.png
    done
}

@test "the atlas says where each frame is, and what was trimmed" {
    dots in.pam
    spritesheet --trim --padding 1 --columns 2 --fps 10 --atlas atlas.json in.pam -o 'my "sheet".png'
    same "$(jq -c '[.meta.image, .meta.size, (.frames | length)]' atlas.json)" '["my \"sheet\".png",{"w":15,"h":11},5]'
    same "$(jq -c '.frames[3] | [.frame, .trimmed, .spriteSourceSize, .sourceSize, .duration] | [.. | scalars]' atlas.json)" \
        '[8,4,7,3,true,4,3,7,3,20,10,100]'
    same "$(pixel 'my "sheet".png' 11 4) $(pixel 'my "sheet".png' 10 4)" '960909ff 00000000'
}

@test "a failed run leaves no atlas" {
    dots in.pam
    refuses 1 '' spritesheet --atlas atlas.json in.pam -f png -o /dev/full
    [ ! -e atlas.json ]
    refuses 2 'not -d' spritesheet --atlas atlas.json in.pam -d out
}

@test "cut frames play at --fps, and repeat to fill a length" {
    dots in.pam
    spritesheet in.pam -o sheet.png
    spritesheet --cut 20x10 --fps 10 --duration 1.2 sheet.png -o out.gif
    same "$(frames out.gif) $(identify-im6 -format %T 'out.gif[0]')" '12 10'
    refuses 1 '60x20 is not a whole number of frames of 16x16' spritesheet --cut 16x16 sheet.png
    refuses 1 'has several' spritesheet --cut 10x10 in.pam
}

@test "the manual matches the options, and its examples run" { check_manual spritesheet; }

@test "it takes pictures of every shape, and a config file" {
    dots in.pam
    check_odd_pictures spritesheet --trim
    check_config spritesheet in.pam --columns 2 --padding 1
}
