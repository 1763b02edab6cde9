#!/usr/bin/env bats
# Animated files, judged by ImageMagick, gifsicle and libwebp's own tools.
load helpers

delays() { identify-im6 -format '%T ' "$1"; }
webp_delays() { webpmux -info "$1" | awk '$1 ~ /^[0-9]+:$/ { printf "%s ", $7 }'; }

# Every frame as a viewer shows it, on a coloured ground.
shown() { convert-im6 "$1" -background none -coalesce -background '#4080c0' -alpha remove -depth 8 rgb:-; }

# A square that moves over a transparent ground, as a.png, b.png and c.png.
sprites() {
    for pair in a:0 b:9 c:20; do
        convert-im6 -size 33x21 xc:none -fill gold -draw "rectangle ${pair#*:},3 $((${pair#*:} + 11)),14" \
            -fill navy -draw "point ${pair#*:},3" "${pair%:*}.png"
    done
}

@test "GIF disposal methods, partial frames and interlace read as ImageMagick shows them" {
    sprites
    for disposal in none background previous; do
        convert-im6 -dispose none a.png -dispose "$disposal" \( b.png -trim \) \( c.png -trim \) a.png -interlace GIF in.gif
        cmxskin in.gif -o out.pam
        identical <(shown in.gif) <(convert-im6 out.pam -background '#4080c0' -alpha remove -depth 8 rgb:-)
    done
}

@test "transparent animations, delays and loop counts survive GIF to WebP and back" {
    sprites
    convert-im6 -dispose background -loop 3 -delay 7 a.png -delay 30 b.png -delay 2 b.png -delay 11 c.png in.gif
    cmxskin in.gif --lossless -o mid.webp
    same "$(webp_delays mid.webp)" '70 300 20 110 '
    webpmux -info mid.webp | grep 'Loop Count : 3'
    cmxskin mid.webp -o out.gif
    same "$(delays out.gif)" '7 30 2 11 '
    same "$(gifsicle -I out.gif | grep loop)" "$(gifsicle -I in.gif | grep loop)"
    identical <(shown in.gif) <(shown out.gif)
    same "$(cmxskin in.gif --loop 1 | gifsicle -I | grep -c loop)" 0
}

@test "every mix of appearing, vanishing and repeated pixels survives in a GIF" {
    sprites
    convert-im6 a.png b.png -composite ab.png
    convert-im6 -size 33x21 xc:red full.png
    convert-im6 -size 33x21 xc:none png32:empty.png
    order=(a.png ab.png ab.png b.png full.png full.png c.png empty.png empty.png a.png full.png empty.png)
    cmxskin "${order[@]}" -o out.gif
    identical <(shown out.gif) <(convert-im6 "${order[@]}" -background '#4080c0' -alpha remove -depth 8 rgb:-)
}

@test "30 frames a second keeps its length" {
    photo 8x8 in.png
    cmxskin in.png --red red..blue -n 30 --fps 30 -o out.gif
    cmxskin in.png --red red..blue -n 30 --fps 30 -o out.webp
    same "$(($(delays out.gif | tr ' ' +)0)) $(($(webp_delays out.webp | tr ' ' +)0))" '100 1000'
    cmxskin in.png --fps 29.97 -f y4m | grep -ac F30000:1001
}

@test "a GIF holds only what changed, and still areas do not shimmer" {
    photo 160x120 a.png
    convert-im6 a.png -fill white -draw 'rectangle 50,40 59,59' b.png
    cmxskin a.png b.png -o out.gif
    gifsicle -I out.gif | grep 'image #1 10x20 at 50,40'
    convert-im6 out.gif -coalesce 'f%d.png'
    same "$(metric AE f0.png f1.png)" 200
    holds "$(psnr a.png f0.png) > 30"
}

@test "a still stays a still, and lossless WebP is exact" {
    photo 50x40 in.png
    cmxskin in.png --lossless -o exact.webp
    cmxskin in.png -q 95 -o lossy.webp
    dwebp -quiet exact.webp -o exact.png
    dwebp -quiet lossy.webp -o lossy.png
    holds "$(worst in.png exact.png) == 0 && $(psnr in.png lossy.png) > 26"
    cmxskin in.png -f gif | cmxskin | pngcheck -q
}

@test "corpus: GIF and WebP animations give the frames and delays that other decoders give" {
    need_corpus
    for file in "$CORPUS"/gif/*.gif; do
        echo "$file"
        cmxskin "$file" -o out.gif
        cmxskin "$file" --background '#4080c0' -f ppm | convert-im6 - rgb:- | identical - <(shown "$file")
        identical <(shown out.gif) <(shown "$file")
        [[ $(frames "$file") == 1 ]] || same "$(delays out.gif)" "$(delays "$file")"
    done
    file=$CORPUS/webp/animated-squares.webp
    cmxskin "$file" --background '#4080c0' -f ppm | convert-im6 - -append got.png
    convert-im6 "$file" -coalesce -background '#4080c0' -alpha remove -append want.png
    holds "$(worst want.png got.png) <= 2"
    cmxskin "$file" -o out.webp
    same "$(webp_delays out.webp)" "$(webp_delays "$file")"
}

@test "black that appears over transparency stays, and so do identical frames" {
    convert-im6 -size 32x32 xc:none clear.png
    convert-im6 clear.png -fill black -draw 'rectangle 8,8 23,23' png32:square.png
    cmxskin clear.png square.png square.png square.png -o out.gif
    same "$(frames out.gif)" 4
    convert-im6 out.gif -coalesce frame%d.png
    same "$(pixel frame0.png 16 16 | cut -c7-) $(pixel frame1.png 16 16) $(pixel frame3.png 16 16)" '00 000000ff 000000ff'
}

@test "a GIF without its trailer is whole" {
    video 32x32 3 whole.gif
    head -c -1 whole.gif | cmxskin -f ppm | identical - <(cmxskin whole.gif -f ppm)
}

@test "the length is kept where a format cannot hold the timing" {
    ff -f lavfi -i testsrc=32x32:r=60:d=2 -pix_fmt yuv420p fast.y4m
    cmxskin fast.y4m -o out.gif
    same "$(identify-im6 -format '%T\n' out.gif | awk '{ sum += $1; short += $1 < 2 } END { print sum, short }')" '200 0'
    convert-im6 -size 16x16 -delay 10 xc:red -delay 90 xc:blue uneven.gif
    cmxskin uneven.gif -o out.y4m
    near "$(seconds out.y4m)" 1 0.01
}

@test "a long WebP needs little more memory than its file" {
    need_plain_build
    photo 64x42 in.png
    holds "$(peak_megabytes ntscify --scale 1 --preset vhs -n 500 in.png -o out.webp) < 40"
    same "$(webpmux -info out.webp | sed -n 's/^Number of frames: //p')" 500
}
