#!/usr/bin/env bats
# Finding the subject, and the mattes.
load helpers

# Usage: face FILE; a drawn one, 100 pixels high.
face() {
    convert-im6 -size 80x100 xc:none -fill '#3a2a20' -draw 'ellipse 40,42 38,42 0,360' \
        -fill '#e0ac90' -draw 'ellipse 40,54 31,42 0,360' \
        -fill '#a87860' -draw 'ellipse 26,44 10,6 0,360 ellipse 54,44 10,6 0,360 ellipse 40,63 8,3 0,360' \
        -fill '#402820' -draw 'ellipse 26,44 6,3 0,360 ellipse 54,44 6,3 0,360 rectangle 16,35 33,37 rectangle 47,35 64,37' \
        -fill '#984848' -draw 'ellipse 40,75 12,3 0,360' -blur 0x1.5 -depth 8 "$1"
}

# Usage: ruled FILE; 400x225, with busy detail at the left, and each column's number in the red of the last row.
ruled() {
    convert-im6 -size 400x225 'xc:#607080' \( -size 60x60 pattern:checkerboard -auto-level \) -geometry +20+80 -composite \
        \( -size 400x1 xc:black -channel R -fx 'floor(i/2)/255' +channel \) -geometry +0+224 -composite -depth 8 "$1"
}

# Usage: lefts FILE; for each frame of a crop of that, where it begins.
lefts() { ff -i "$1" -vf format=gbrp,crop=1:1:0:224,extractplanes=r -f rawvideo - | od -An -v -tu1 | xargs -n 1 | awk '{ print 2 * $1 }' | xargs; }

@test "a crop keeps the middle unless it is told, and then a face before any detail" {
    ruled plain.png
    face face.png
    convert-im6 plain.png face.png -geometry +280+40 -composite in.png
    cmxskin --aspect 9:16 in.png -o out.png
    near "$(lefts out.png)" 136 2
    cmxskin --aspect 9:16 --subject auto in.png -o out.png
    near "$(lefts out.png) + 63" 320 8
    cmxskin --aspect 9:16 --subject auto plain.png -o out.png
    holds "$(lefts out.png) <= 20"
    cmxskin --aspect 9:16 --subject 60,50 in.png -o out.png
    near "$(lefts out.png) + 63" 240 2
    reframe --size 127x225 in.png -o out.png
    near "$(lefts out.png) + 63" 320 8
    reframe --size 127x225 --subject center in.png -o out.png
    near "$(lefts out.png)" 136 2
    bendkit -e 'cmxskin --aspect 9:16' --subject auto in.png -o out.png
    near "$(lefts out.png) + 63" 320 8
}

@test "the crop holds still under noise, follows smoothly, and jumps at a cut" {
    ruled plain.png
    face face.png
    ff -loop 1 -i plain.png -i face.png -filter_complex \
        "overlay=x='if(lt(n,90),280-clip(n-20,0,30)*3,100)':y=40:format=rgb,split[a][b];
         [a]format=gbrp,noise=alls=14:allf=t,eq=brightness=0.15:enable='gte(n,90)'[c];[b]crop=400:1:0:224[r];
         [c][r]overlay=y=224:format=rgb" -frames:v 95 -c:v ppm -f image2pipe in.ppm
    reframe --aspect 9:16 in.ppm -o out.apng
    read -ra at <<<"$(lefts out.apng)"
    same "$(printf '%s\n' "${at[@]:0:20}" | sort -u | wc -l)" 1
    for n in $(seq 89); do near "${at[n]}" "${at[n - 1]}" 6; done
    near "${at[89]} + 63" 230 10
    near "${at[90]} + 63" 140 10
    reframe --aspect 9:16 -f apng < <(cat in.ppm) | identical - out.apng
    reframe --aspect 9:16 --frame-range 40:41 in.ppm -o part.png
    same "$(lefts part.png)" "${at[40]}"
}

@test "a real face is kept wherever it is" {
    need_corpus
    for left in 0 300 700 1030; do
        convert-im6 "$CORPUS/photos/rocket-towers.jpg" -resize '1280x720!' \
            \( "$CORPUS/photos/astronaut.png" -crop 160x200+145+20 -resize 250x \) -geometry +$left+200 -composite in.png
        convert-im6 -size 1x1 xc:lime lime.png
        reframe --size 405x720 in.png | overlay --with lime.png --matte face -o out.png
        IFS='x+' read -r width _ x _ <<<"$(convert-im6 out.png -fill black +opaque lime -format '%@' info:)"
        holds "$width > 100 && $x > 0 && $x + $width < 405"
    done
}

@test "formulas know where the subject is" {
    ruled plain.png
    face face.png
    convert-im6 plain.png face.png -geometry +280+40 -composite in.png
    pixscript -e 'rgb(subject_x, subject_y, subject_size)' in.png -o out.png
    read -r x y size <<<"$(convert-im6 out.png -format '%[fx:r] %[fx:g] %[fx:b]' info:)"
    near "$x" 0.8 0.02
    near "$y" 0.42 0.05
    near "$size" 0.36 0.1
    pixscript -e 0 --opacity '=subject_x > 0.5' in.png -o out.png
    same "$(pixel out.png 200 20)" 000000ff
}

@test "shapes are placed by their middles, in percent" {
    convert-im6 -size 200x100 xc:black -depth 8 in.png
    convert-im6 -size 1x1 xc:white white.png
    overlay --with white.png --matte box:25,50,20,40 in.png -o out.png
    same "$(convert-im6 out.png -format '%@ %[fx:round(mean*w*h)]' info:)" '40x40+30+30 1600'
    overlay --with white.png --matte 'ellipse:75, 50, 40, 80' in.png -o out.png
    same "$(convert-im6 out.png -format '%@' info:)" 80x80+110+10
    near "$(convert-im6 out.png -format '%[fx:mean*w*h]' info:)" '3.1416 * 39.5 * 39.5' 30
    refuses 2 'box:50,50,40,20' cmxskin --matte box:1,2,3 in.png
}

@test "the face matte lies on the face, and the motion matte on what moves" {
    ruled plain.png
    face face.png
    convert-im6 -size 1x1 xc:lime lime.png
    convert-im6 plain.png face.png -geometry +280+40 -composite in.png
    overlay --with lime.png --matte face in.png -o out.png
    same "$(pixel out.png 320 95) $(pixel out.png 200 95)" '00ff00ff 607080ff'
    ff -loop 1 -i plain.png -i face.png -filter_complex 'overlay=x=260+4*n:y=40:format=rgb,format=gbrp,noise=alls=8:allf=t' \
        -frames:v 6 -c:v ppm -f image2pipe in.ppm
    overlay --with lime.png --matte motion in.ppm -o 'f%d.png'
    cmxskin in.ppm -o 'g%d.png'
    same "$(pixel f5.png 322 85)" 00ff00ff
    holds "$(worst 'f5.png[200x225+0+0]' 'g5.png[200x225+0+0]') <= 2"
    overlay --with lime.png --matte motion --frame-range 5: -f png < <(cat in.ppm) | identical - f5.png
    overlay --with lime.png --matte motion --matte-threshold 1 --frame-range 5: in.ppm -o none.png
    same "$(worst none.png g5.png)" 0
}

@test "a threshold moves where bright begins" {
    convert-im6 -size 4x4 'xc:#505050' -depth 8 in.png
    convert-im6 -size 1x1 xc:red red.png
    overlay --with red.png --matte bright in.png -o usual.png
    overlay --with red.png --matte bright --matte-threshold 0.15 in.png -o low.png
    same "$(pixel usual.png 1 1) $(pixel low.png 1 1)" '505050ff ff0000ff'
    refuses 2 '--matte-threshold needs' cmxskin --matte ellipse --matte-threshold 0.5 in.png
}

@test "a key takes any green screen, leaves no fringe, and keeps green that is far from it" {
    convert-im6 -size 1x1 'xc:#4040c0' blue.png
    for screen in '#00ff00' '#00b140' '#3c9c48'; do
        convert-im6 -size 200x150 "xc:$screen" -fill '#e0b090' -draw 'circle 100,75 100,20' -blur 0x1.2 \
            -fill '#b8c8b8' -draw 'rectangle 95,70 105,80' -depth 8 in.png
        overlay --with blue.png --matte key:green in.png -o out.png
        same "$(pixel out.png 3 3) $(pixel out.png 100 75)" '4040c0ff b8c8b8ff'
        same "$(convert-im6 out.png -fill black -draw 'rectangle 95,70 105,80' -fx 'g-max(r,b)>0.004' -format '%[max]' info:)" 0
    done
}
