#!/usr/bin/env bats
load helpers

SMALL=(--size 64x48 --points 3e4)
CODE=EGLXOESFTTPSV
ESCAPES=EYYYYYYYYYYYY

# Usage: field NAME; from each line of JSON on standard input.
field() { grep -oP "\"$1\":\"?\\K[^\"]*?(?=\"?,\")"; }

# Usage: lit FILE; for each frame, the share of pixels that are not black, and their mean level.
lit() {
    paste <(convert-im6 "$1" -colorspace gray -threshold 2% -format '%[fx:mean]\n' info:) \
        <(convert-im6 "$1" -colorspace gray -format '%[fx:mean]\n' info:) | awk '{ print $1, $2 / $1 }'
}

# bats test_tags=threads
@test "the picture is the same at any CPU level and number of threads" {
    repeatable attractor-render --seed 3 --size 97x61 --points 2e6
    repeatable attractor-render clifford dejong svensson bedhead hopalong mira icon henon rossler "${SMALL[@]}" --color-by angle -f ppm
    repeatable attractor-render lorenz "${SMALL[@]}" --anaglyph --color-by depth --background transparent
    repeatable attractor-render "$CODE" --morph EAGHNFODVNJCP -n 4 "${SMALL[@]}" --color-by speed --tone equalize -f ppm
    repeatable attractor-render aizawa thomas halvorsen IEAIXEHSYAKTXQPCOXJECJHCAXMRVUB "${SMALL[@]}" --render solid -f ppm
}

@test "Henon, Lorenz and Rossler have their published exponents" {
    attractor-render --info henon 'EWM?MPMMWMMMM' lorenz rossler >info.json
    mapfile -t got < <(field lyapunov <info.json)
    holds "(${got[0]} - 0.41922)^2 < 0.002^2 && (${got[1]} - 0.41922)^2 < 0.002^2"
    holds "(${got[2]} - 0.9056)^2 < 0.006^2 && (${got[3]} - 0.0714)^2 < 0.002^2"
    holds "($(field dimension <info.json | head -n 1) - 1.22)^2 < 0.036^2"
    grep -qP '^\{"code":"henon:1.4,0.3",.*"bounds":\[\[-1.28\d+,1.27\d+\],\[-0.38\d+,0.38\d+\]\]\}$' info.json
}

@test "seeds give different attractors, which are their codes' and have body" {
    attractor-render --search 6 >codes.txt
    same "$(sort -u codes.txt | grep -c '^E.\{12\}$')" 6
    attractor-render --seed 4 "${SMALL[@]}" -f ppm | identical - <(attractor-render "$(sed -n 4p codes.txt)" "${SMALL[@]}" -f ppm)
    attractor-render - --size 120x90 --background black --palette white -f ppm <codes.txt >all.ppm
    same "$(lit all.ppm | awk '$1 > 0.12 && $1 < 0.7' | wc -l)" 6
}

@test "families and named maps can be searched" {
    [[ $(attractor-render --family cubic --search 1) == F???????????????????? ]]
    [[ $(attractor-render --family Q --search 1) == Q* ]]
    [[ $(attractor-render --anaglyph --search 1) == I* ]]
    [[ $(attractor-render --map dejong --random --info | field code) == dejong:* ]]
    refuses 2 '--family takes' attractor-render --family A
}

@test "codes are read in every form" {
    attractor-render "$CODE" "${SMALL[@]}" -f ppm >one.ppm
    attractor-render "${CODE#E}" "${SMALL[@]}" -f ppm | identical - one.ppm
    attractor-render --map quadratic --params -.6,-.1,1.1,.2,-.8,.6,-.7,.7,.7,.3,.6,.9 "${SMALL[@]}" -f ppm | identical - one.ppm
    printf '\xef\xbb\xbf# mine\r\n\r\n %s 1.75 0.12\r\n"%s"' "$CODE" "$CODE" | attractor-render - "${SMALL[@]}" -f ppm | identical - <(cat one.ppm one.ppm)
    same "$(attractor-render 'EWM?MPMMW' --search 1 2>log)" 'EWM?MPMMWMMMM'
    grep -q 'padded with M' log
    same "$(attractor-render "${CODE}AB" --search 1 2>log)" "$CODE"
    grep -q 'is cut' log
}

@test "bad codes are refused, with the cause" {
    refuses 2 '1D maps' attractor-render AMMM
    refuses 2 '4D flows' attractor-render UMMM
    refuses 2 'not a code' attractor-render eglxoesfttpsv
    refuses 2 'clifford takes 4 parameters, not 2' attractor-render --map clifford --params 1,2
    refuses 2 'cannot be 0' attractor-render bedhead:1,0
    refuses 2 'needs a 3D attractor' attractor-render "$CODE" --anaglyph
    refuses 2 'cannot morph' attractor-render "$CODE" --morph lorenz
    refuses 1 'line 2: ZZZ: codes that start with Z' attractor-render - <<<"$CODE"$'\nZZZ'
    refuses 1 'holds no codes' attractor-render - </dev/null
    refuses 1 "$ESCAPES: the orbit escapes" attractor-render "$ESCAPES"
    refuses 1 'collapses to a point' attractor-render EMMMMMMMMMMMM
    refuses 1 'collapses to a cycle' attractor-render henon:1,0.3 --info
}

@test "-d writes a file for each code, and goes on after one that escapes" {
    run -1 attractor-render - "${SMALL[@]}" -d out <<<"$ESCAPES"$'\n'"$CODE"$'\nhenon'
    same "$(echo out/*)" "out/$CODE.png out/henon.png"
    attractor-render "$CODE" "${SMALL[@]}" | identical - "out/$CODE.png"
}

@test "--stabilize reports a chaotic code, and leaves a chaotic one alone" {
    attractor-render "$ESCAPES" --stabilize "${SMALL[@]}" -f ppm >rescued.ppm 2>log
    attractor-render "$(sed 's/.*escapes to infinity; stabilized as //' log)" "${SMALL[@]}" -f ppm | identical - rescued.ppm
    same "$(attractor-render "$CODE" --stabilize --search 1 2>&1)" "$CODE"
}

@test "--mutate finds different neighbours within the amount" {
    attractor-render henon --mutate 0.05 --search 4 >near.txt
    same "$(sort -u near.txt | awk -F'[:,]' '($2 - 1.4)^2 < 0.05^2 && ($3 - 0.3)^2 < 0.05^2' | wc -l)" 4
}

@test "a PNG's comment repeats it" {
    check() {
        bash -c "$(identify-im6 -format %c "$1")" >again.png
        same "$(psnr "$1" again.png)" 99
    }
    attractor-render --seed 9 --mutate 0.02 "${SMALL[@]}" --palette '#f00, gold' --gamma 2 -o still.png
    check still.png
    attractor-render 'EWM?MPMMWMMMM' henon --sheet 2x1 "${SMALL[@]}" -o sheet.png
    check sheet.png
    attractor-render --map henon --params 1.2,0.3..1.4,0.3 -n 4 --ease smooth "${SMALL[@]}" -o s%d.png
    check s2.png
    attractor-render clifford --morph clifford:1.7,1.7,0.6,1.2 -n 4 "${SMALL[@]}" -o m%d.png
    check m1.png
}

@test "the attractor is centred and fills the picture, on any ground" {
    attractor-render clifford --size 200x100 --background transparent -o clear.png
    same "$(pixel clear.png 0 0 | cut -c7-)" 00
    read -r width height x < <(convert-im6 clear.png -alpha extract -threshold 10% -trim -format '%w %h %X\n' info:)
    holds "$height >= 85 && $height <= 92 && ($width / $height - 3.399 / 2.84)^2 < 0.05^2 && ($x + $width / 2 - 100)^2 <= 4"
    attractor-render clifford --size 200x100 --background 123456 -o solid.png
    convert-im6 clear.png -background '#123456' -flatten flat.png
    holds "$(worst flat.png solid.png) <= 2"
}

@test "more points give the same picture in the same memory, and smoothing brings few points closer" {
    attractor-render clifford --size 200x150 --points 3e7 -o many.png
    attractor-render clifford --size 200x150 --points 3e6 -o fewer.png
    holds "$(psnr many.png fewer.png) > 33"
    attractor-render clifford --size 200x150 --points 1e5 --smooth 3 -o smooth.png
    attractor-render clifford --size 200x150 --points 1e5 --smooth 0 -o rough.png
    holds "$(psnr many.png smooth.png) > $(psnr many.png rough.png) + 1"
    need_plain_build
    holds "$(peak_megabytes attractor-render "$CODE" --size 640x480 --points 1e8) <= $(peak_megabytes attractor-render "$CODE" --size 640x480 --points 2e6) + 3"
}

# Above 16,777,216 cells, points wait in queues before they are counted.
@test "a very large picture holds the same light as one just smaller" {
    need_plain_build
    for side in 4090 4100; do attractor-render clifford --size ${side}x$side --points 3e7 -f ppm | cmxskin --fit 200x200 -o $side.ppm; done
    holds "$(psnr 4090.ppm 4100.ppm) > 38"
}

@test "a sweep stays chaotic through a periodic window, and its brightness is steady" {
    refuses 1 'collapses' attractor-render henon:1.3,0.3
    attractor-render --map henon --params 1.2,0.3..1.4,0.3 -n 5 --info >sweep.json
    same "$(field lyapunov <sweep.json | awk '$1 > 0.003' | wc -l)" 5
    holds "($(field code <sweep.json | sed -n '3s/henon:\(.*\),.*/\1/p') - 1.3)^2 < 0.05^2"
    attractor-render clifford --morph clifford:-1.7,1.8,-1.9,-0.4 -n 8 --size 120x90 --background black --palette mono -f ppm >morph.ppm
    lit morph.ppm | awk '{ light = $1 * $2 } NR > 1 && (light / last - 1) ^ 2 > 0.12 ^ 2 { bad++ } { last = light } END { exit bad || NR != 8 }'
}

@test "an animation has one framing, which a turn never leaves" {
    attractor-render lorenz --rotate 0,0..90,0 -n 2 --size 100x200 --background black -o turn%d.png
    for frame in 0 1; do convert-im6 "turn$frame.png" -threshold 1% -trim -format '%w\n' info:; done >widths.txt
    holds "$(head -n 1 widths.txt) < 0.9 * $(tail -n 1 widths.txt) && $(tail -n 1 widths.txt) < 99"
}

@test "the framing follows an attractor that grows many times over" {
    attractor-render --map hopalong --params 1.1,0.5,1..11,0.5,10 -n 24 --points 2e4 --size 60x60 --background black -f ppm >grow.ppm
    holds "$(convert-im6 'grow.ppm[5]' -threshold 1% -trim -format %w info:) > 24"
}

@test "an anaglyph is grey when the eyes meet" {
    attractor-render rossler "${SMALL[@]}" --background black --anaglyph --eye-distance 0 -o one.png
    attractor-render rossler "${SMALL[@]}" --background black --anaglyph --eye-distance 40 -o two.png
    attractor-render rossler "${SMALL[@]}" --background black --palette mono -o grey.png
    holds "$(worst one.png grey.png) <= 1 && $(worst two.png grey.png) > 30"
}

@test "the manual is complete and its examples run" {
    check_manual attractor-render
}

@test "options hold at their limits" {
    SLOW='size points search sheet' check_option_limits attractor-render IEAIXEHSYAKTXQPCOXJECJHCAXMRVUB --size 16x12 --points 1000
    for map in clifford hopalong icon lorenz; do survives attractor-render --map "$map" "${SMALL[@]}" --zoom 100; done
    refuses 1 'limit' attractor-render henon --size 65500x65500
    refuses 1 'limit' attractor-render henon --size 20000x20000
}

@test "a config file gives the same picture" {
    check_config attractor-render '' --map dejong --params 2.01,-2.53,1.61,-0.33 "${SMALL[@]}" --palette ice --tone equalize
}
