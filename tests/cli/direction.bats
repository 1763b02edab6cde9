#!/usr/bin/env bats
# Timed keys, followers, mattes, sheets, shapes and byte limits.
load helpers

black() { printf 'P3 1 1 255 0 0 0\n' >black.ppm; }

# Usage: follow SIGNAL SOUND [OPTION]...; the signal in each frame at 25 a second, 0 to 255, one a line.
follow() {
    black
    cmxskin --black "black..red~$1" --audio "$2" "${@:3}" black.ppm -f ppm | od -An -v -tu1 -w14 | awk '{ print $12 }'
}

# Usage: drums GAIN FILE; for ten seconds, a kick each second from 0.5 s and a cymbal each second from 1 s, over a hum.
drums() {
    ff -f lavfi -i "aevalsrc='0.8*sin(2*PI*55*mod(t-0.5,1))*exp(-14*mod(t-0.5,1))*gte(t,0.5)+0.02*sin(2*PI*440*t)':d=10" \
        -f lavfi -i "aevalsrc='0.4*(random(0)*2-1)*exp(-20*mod(t,1))*gte(t,1)':d=10,highpass=6000,highpass=6000" \
        -filter_complex "amix=normalize=0,volume=$1" "$2"
}

@test "timed keys hold before the first and after the last, on a pipe too" {
    black
    cmxskin black.ppm -n 8 >stream.ppm
    cmxskin --fps 2 --black 'black@1..#c80000@2..black@0:02.5' -o out.nut < <(cat stream.ppm)
    same "$(reds out.nut)" '0 0 0 100 200 0 0 0'
    echo 'offset = 0,0,0,0@0..204,0,0,0@2' >keys.conf
    cmxskin --fps 2 --config keys.conf black.ppm -n 6 -o out.nut
    same "$(reds out.nut)" '0 51 102 153 204 204'
}

@test "a caption keeps @ and ~ as text" {
    photo 96x64 in.png
    lolcaption -t 'a@1..b@2~beat' in.png | identical - <(lolcaption --markup -t 'a&#64;1&#46;&#46;b&#64;2&#126;beat' in.png)
}

@test "beat catches every hit within a frame and by its strength, loud or quiet, and is still in silence" {
    for gain in 0dB -30dB; do
        drums "$gain" drums.wav
        follow beat drums.wav >beat.txt
        # A hit falls every 12.5 frames.
        same "$(awk '$1 > last + 5 && NR > 5 { phase = (NR - 1) % 12.5; if (phase <= 1.5 || phase >= 11.5) { hits++; strong += $1 > 128 } else stray++ }
            { last = $1 } END { print hits, strong, stray + 0 }' beat.txt)" '19 10 0'
    done
    ff -f lavfi -i anullsrc=d=2 silence.wav
    same "$(follow beat silence.wav | sort -u)" 0
}

@test "bass follows the kick and treble the cymbal" {
    drums 0dB drums.wav
    means() { awk 'NR > 50 && NR % 25 == 14 { kick += $1 / 8 } NR > 50 && NR % 25 == 1 { cymbal += $1 / 8 } END { print kick, cymbal }'; }
    read -r kick cymbal < <(follow bass drums.wav | means)
    holds "$kick > 170 && $cymbal < 40"
    read -r kick cymbal < <(follow treble drums.wav | means)
    holds "$cymbal > 170 && $kick < 40"
}

@test "sine has its frequency, and random wanders by the seed" {
    black
    cmxskin --black 'black..#c80000~sine:1' --fps 4 -n 5 black.ppm -o out.nut
    same "$(reds out.nut)" '0 100 200 100 0'
    for seed in 1 2; do cmxskin --black 'black..red~random:2' -s "$seed" -n 200 black.ppm -o "$seed.nut"; done
    differ 1.nut 2.nut
    holds "$(reds 1.nut | xargs -n 1 | sort -n | sed -n '1p;$p' | paste -sd-) < -128"
}

# bats test_tags=threads
@test "a follower gives the same frames from a file, a pipe and shards, in a generator too" {
    drums 0dB drums.wav
    ff -f lavfi -i testsrc=32x24:d=3 -i drums.wav -t 3 -pix_fmt yuv420p in.mp4
    glow=(cmxskin --black 'black..red~bass' -f ppm)
    "${glow[@]}" in.mp4 >whole.ppm
    cmxskin in.mp4 -o plain.ppm
    differ whole.ppm plain.ppm
    cmxskin in.mp4 | "${glow[@]}" | identical - whole.ppm
    for range in :14 14:40 40:; do "${glow[@]}" --frame-range "$range" in.mp4; done | identical - whole.ppm
    text=(vectext-render --size 48x32 --thickness '1..3~beat' --audio drums.wav --duration 1.2 -f ppm A)
    "${text[@]}" >whole.ppm
    for range in :14 14:; do "${text[@]}" --frame-range "$range"; done | identical - whole.ppm
}

@test "mistakes in keys and followers say what to do" {
    black
    refuses 2 'order' cmxskin --black 'black@2..red@1' -n 2 black.ppm
    refuses 2 '--audio' cmxskin --black 'black..red~bass' -n 2 black.ppm
    refuses 2 'treble' cmxskin --black 'black..red~drums' -n 2 black.ppm
    refuses 2 '--during takes' cmxskin --during 3,1 black.ppm
    refuses 2 'needs --matte' cmxskin --feather 0.1 black.ppm
}

@test "--opacity mixes, and outside --during the input is untouched" {
    black
    cmxskin --black '#c80000' --opacity 0.5 --during 1,2 --during 0:03, --fps 2 -n 8 black.ppm -o out.nut
    same "$(reds out.nut)" '0 0 100 100 0 0 100 100'
    photo 64x48 in.ppm
    for filter in jpgglitch ntscify juliatile voronoize brickify 'lolcaption -t hi'; do
        # shellcheck disable=SC2086
        $filter --during 1,2 in.ppm -f ppm | identical - in.ppm
    done
}

@test "outside a matte the pixels are the input's, and inside they are the effect's" {
    photo 64x48 in.ppm
    convert-im6 -size 32x48 xc:white xc:black +append left.png
    convert-im6 -size 32x48 xc:blue xc:none +append cutout.png
    voronoize --cells 20 in.ppm -o all.ppm
    convert-im6 'all.ppm[32x48+0+0]' 'in.ppm[32x48+32+0]' +append expected.ppm
    for matte in left.png cutout.png; do voronoize --cells 20 --matte "$matte" in.ppm | identical - expected.ppm; done
    convert-im6 left.png -negate right.png
    voronoize --cells 20 --matte right.png --matte-invert in.ppm | identical - expected.ppm
}

@test "bright, dark, ellipse and key choose their places, --feather softens, and a matte may be a video" {
    convert-im6 -size 32x96 xc:white xc:'#00b140' xc:black +append in.png
    red=(cmxskin --matrix '0,0,0,0,255,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0')
    while read -r matte expected; do
        "${red[@]}" --matte "$matte" in.png -o out.png
        same "$(pixel out.png 2 2) $(pixel out.png 48 48) $(pixel out.png 93 93)" "$expected"
    done <<<'key:#00b140 ffffffff ff0000ff 000000ff
        ellipse ffffffff ff0000ff 000000ff'
    "${red[@]}" --matte bright in.png -o out.png
    same "$(pixel out.png 2 2) $(pixel out.png 93 93)" 'ff0000ff 000000ff'
    "${red[@]}" --matte dark in.png -o out.png
    same "$(pixel out.png 2 2) $(pixel out.png 93 93)" 'ffffffff ff0000ff'
    "${red[@]}" --matte key:#00b140 --feather 0.1 in.png -o out.png
    near "$((16#$(pixel out.png 64 48 | cut -c1-2)))" 128 30
    black
    cmxskin --black black..white -n 3 --fps 1 --cover 16x16 black.ppm --lossless -o matte.mkv
    "${red[@]}" --matte matte.mkv -n 6 --fps 2 black.ppm -o out.nut
    same "$(reds out.nut)" '0 0 128 128 255 255'
}

@test "--aspect and --cover keep the middle" {
    photo 90x30 in.ppm
    cmxskin --aspect 4:3 in.ppm | identical - <(cmxskin --crop 40x30+25+0 in.ppm)
    cmxskin --cover 30x30 in.ppm | identical - <(cmxskin --crop 30x30+30+0 in.ppm)
    same "$(cmxskin --cover 200x100 in.ppm | size -)" 200x100
    refuses 2 '--aspect takes' cmxskin --aspect 4:0 in.ppm
}

@test "--compare draws a cell for each value" {
    convert-im6 -size 200x150 xc:black in.png
    cmxskin --compare 'black=red,lime,#0000fe' in.png -o sheet.png
    for colour in FF0000 00FF00 0000FE; do
        same "$(convert-im6 sheet.png -format %c histogram:info: | awk -v colour="#$colour" '$0 ~ colour { print $1 }')" 30000:
    done
    juliatile --compare iterations=0..4 in.png -o sheet.png
    attractor-render --size 32x32 --compare palette -o sheet.png
    refuses 2 nonsense juliatile --compare nonsense in.png
    refuses 2 'zoom=' juliatile --compare zoom in.png
}

@test "--max-bytes never overshoots, uses most of its allowance, and says what it gave up" {
    photo 320x240 in.png
    ntscify --scale 1 --preset vhs --fit 160x120 -n 12 in.png -o in.nut
    while read -r limit input name; do
        cmxskin --max-bytes "$limit" "$input" -o "$name" 2>said.txt
        holds "$(stat -c %s "$name") <= $limit && $(stat -c %s "$name") >= 0.7 * $limit"
        grep -q 'to fit' said.txt
        identify-im6 "$name" >/dev/null
    done <<<'12000 in.png a.jpg
        2000 in.png b.jpg
        5000 in.png a.webp
        20000 in.nut b.webp
        30000 in.png a.gif
        60000 in.nut b.gif'
    cmxskin --max-bytes 8M in.png -f jpeg | identical - <(cmxskin in.png -f jpeg)
    refuses 1 --max-bytes cmxskin --max-bytes 50 in.png -o c.jpg
    refuses 2 'needs JPEG' cmxskin --max-bytes 1M in.png -o c.png
    silent find . -name 'c.*'
}

@test "the shared options hold at their limits, and are refused past them" {
    ff -f lavfi -i testsrc=d=0.2:s=48x32 -f lavfi -i sine=d=0.2 -pix_fmt yuv420p in.mp4
    for options in '--duration 0.001' '--fps 0.01' '--fps 1000' '--dpi 65535' '--aspect 1000' '--aspect 1:1000' \
        '--cover 1x1' '--cover 9000x1' '--matte in.mp4 --feather 1' '--during 1e300,' '--opacity 0@0..1@1e300' \
        '--opacity 0..1~sine:1000' '--opacity 0..1~random:1e-300'; do
        # shellcheck disable=SC2086
        holds "$(cmxskin --skin ember $options in.mp4 -f ppm | frames -) >= 1"
    done
    for option in start=1000001 duration=0.0009 dpi=65536 opacity=1.01 feather=1.01 aspect=1001 aspect=0:0 \
        cover=65501x1 max-bytes=1e16 max-bytes=nan during=5,5 opacity=0..1~sine:1001; do
        refuses 2 "--${option%%=*}" cmxskin "--$option" in.mp4 -o out.gif
    done
}
