#!/usr/bin/env bats
# Title cards, music videos, and how the light is kept.
load helpers

gather() { particles-render --scene gather "$@"; }

# Usage: means FILE; the mean level of each frame, one on a line.
means() { convert-im6 "$1" -colorspace gray -format '%[fx:mean]\n' info:; }

# Usage: logo COLOUR X FILE; a square on a clear ground.
logo() { convert-im6 -size 96x54 xc:none -fill "$1" -draw "rectangle $2,20 $(($2 + 13)),33" -depth 8 "PNG32:$3"; }

# Silence, with a kick drum at 0.6 s, which is frame 15.
kick() { ff -f lavfi -i "aevalsrc='if(gt(t,0.6),0.8*sin(2*PI*60*(t-0.6))*exp(-14*(t-0.6)),0)':d=0.8" kick.wav; }

# bats test_tags=threads
@test "gathering and music are the same at any CPU level and number of threads" {
    photo 101x67 in.png
    logo red 9 logo.png
    kick
    repeatable gather in.png --scatter 0.9..0.2 -n 2 --morph logo.png -f pam
    repeatable particles-render --scene fountain --size 64x36 --count 200 --warmup 9 --audio kick.wav --frame-range 15:17 -f ppm
}

@test "a gathered still keeps its left side, and loses its right" {
    photo 200x120 in.ppm
    gather in.ppm --bloom 0 -o out.ppm
    holds "$(worst 'in.ppm[30x120+0+0]' 'out.ppm[30x120+0+0]') <= 1"
    holds "$(worst 'in.ppm[40x120+160+0]' 'out.ppm[40x120+160+0]') > 60"
}

@test "gather forms a picture or a video exactly at 0, whatever the count, and loses it at 1" {
    photo 75x50 in.ppm
    for count in 50 5000; do
        gather in.ppm --count $count --scatter 1..0 -n 3 -o f%d.ppm
        same "$(worst f2.ppm in.ppm)" 0
        holds "$(psnr f0.ppm in.ppm) < 15"
    done
    gather in.ppm -n 8 --frame-range 7: -o last.ppm
    same "$(worst last.ppm in.ppm)" 0
    convert-im6 -size 41x31 gradient:red-none -depth 8 fading.png
    gather fading.png --scatter 0 -o out.png
    same "$(worst fading.png out.png) $(pixel out.png 9 15)" "0 $(pixel fading.png 9 15)"
    video 64x48 3 -c:v ppm -f image2pipe clip.ppm
    gather --scatter 0 <clip.ppm >gathered.ppm
    identical gathered.ppm clip.ppm
    gather --scatter 0.5 -o v%d.ppm <clip.ppm
    differ v0.ppm v2.ppm
}

@test "particles carry their pixels' colours, along paths that curl" {
    logo '#ff8000' 40 logo.png
    gather logo.png --scatter 1 --background black --bloom 0 -o out.png
    read -r red green blue < <(convert-im6 out.png -format '%[fx:mean.r] %[fx:mean.g] %[fx:mean.b]\n' info:)
    holds "$red > 0.01 && ($green / $red - 0.5) ^ 2 < 0.05 ^ 2 && $blue == 0"
    gather logo.png --scatter 0..1 -n 20 --evolve 0 --dump | awk 'NR > 1 {
        if ($1) path += sqrt(($3 - x[$2]) ^ 2 + ($4 - y[$2]) ^ 2); else { x0[$2] = $3; y0[$2] = $4 }
        x[$2] = $3; y[$2] = $4 }
        END { for (i in x) { n++; chord += sqrt((x[i] - x0[i]) ^ 2 + (y[i] - y0[i]) ^ 2) }
              print n, path / chord, chord / n; exit !(n == 14 * 14 && path > 1.15 * chord && chord > 30 * n) }'
}

@test "a morph begins and ends on its pictures, and crosses between them" {
    logo red 5 a.png
    logo blue 75 b.png
    gather a.png --morph b.png -n 5 -o f%d.png
    same "$(worst f0.png a.png) $(worst f4.png b.png)" '0 0'
    gather a.png --morph b.png -n 9 --noise-scale 1 --dump |
        awk 'NR > 1 { x[$1] += $3 } END { exit !(x[0] < x[3] && x[3] < x[4] && x[4] < x[5] && x[5] < x[8]) }'
    convert-im6 -size 96x54 xc:none clear.png
    gather clear.png --morph b.png -n 3 -o g%d.png
    same "$(worst g2.png b.png)" 0
    convert-im6 -size 1x12000 xc:red tall.png
    particles-render --scene gather tall.png --morph tall.png --bloom 0 -n 2 -o t%d.png
    same "$(pixel t1.png 0 11999)" ff0000ff
}

@test "gather refuses what it cannot do, with the cause" {
    refuses 1 'standard input' gather </dev/null
    refuses 2 '--scatter needs --scene gather' particles-render --scatter 0.5
    refuses 2 'takes no --trail' gather --trail 0.5
    check_odd_pictures gather --count 999
}

@test "a kick lifts the light by 15% within three frames, and moves every scene" {
    kick
    photo 64x36 in.ppm
    small=(--size 64x36 --count 600 --audio kick.wav -f ppm)
    for scene in flow swarm fountain orbit; do
        particles-render --scene $scene "${small[@]}" --frame-range 14:18 >out.ppm
        means out.ppm | awk 'NR == 1 { before = $1 } $1 > most { most = $1 } END { exit !(NR == 4 && most > 1.15 * before) }'
    done
    for scene in fluid discs image; do
        places() { particles-render --scene $scene --size 9x9 --count 80 --audio kick.wav --dump --frame-range 18:19 "$@" <in.ppm; }
        places >soft.tsv
        places --kick 2 >hard.tsv
        differ soft.tsv hard.tsv
    done
    gather in.ppm --audio kick.wav -o f%d.ppm
    holds "$(worst f14.ppm in.ppm) == 0 && $(psnr f16.ppm in.ppm) < 25"
}

@test "the bass pushes outward, and the treble glints" {
    ff -f lavfi -i sine=50:d=0.2 bass.wav -f lavfi -i sine=7000:d=0.2 -map 1 treble.wav
    still=(--size 96x54 --count 200 --emitter area --force 0 --damping 1 --lifetime 0 --warmup 0 --palette red --background black)
    # Beyond the reach of the onset's strike.
    particles-render "${still[@]}" --audio bass.wav --edges none --dump -n 1 |
        awk 'NR > 1 && $3 ^ 2 > 3600 { n++; bad += $3 * $6 <= 0 } END { exit bad || n < 50 }'
    whitest() { particles-render "${still[@]}" --exposure 1 --audio "$1" --frame-range 4:5 -f ppm | convert-im6 - -format '%[fx:maxima.b]' info:; }
    holds "$(whitest bass.wav) < 0.1 && $(whitest treble.wav) > 0.5"
}

@test "each voice's discs have their own blend, and shutters that a note opens" {
    printf 'MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\x08\x30\x90\x3c\x7f\x7f\xff\x2f\0' >note.mid
    discs=(--preset discs --size 100x100 --palette ff8000 --background 40c080)
    particles-render "${discs[@]}" --radius 12 -f ppm | convert-im6 - -format %c histogram:info: >colours.txt
    for colour in 406000 FF8000 FFE080 BF4080; do grep -q "#$colour" colours.txt; done
    particles-render "${discs[@]}" --midi note.mid --count 40 --radius 8 --background black --palette white -f ppm >note.ppm
    means note.ppm | awk '{ level[NR - 1] = $1 } END { exit !(level[9] > 1.5 * level[5] && level[22] < 0.8 * level[9]) }'
}

@test "the slope preset steps as the sketch does" {
    convert-im6 -size 500x400 gradient:black-white -depth 8 slope.png
    # In pixels, each part of the velocity starts within 1, and becomes 0.99 (v + 9.3 * 2 / 400).
    particles-render --preset slope slope.png --warmup 0 --dump | awk 'NR > 1 { n++; down += 2 * $7; if ($6 > most) most = $6 }
        END { print down / n, most; exit !(n == 20000 && (down / n - 0.046) ^ 2 < 0.01 ^ 2 && (2 * most - 0.99) ^ 2 < 1e-4) }'
}

@test "automatic exposure leaves a dead trail to fade" {
    particles-render --size 160x90 --count 300 --emitter point --edges none --lifetime 0 --warmup 0 --gravity 0,0.3 \
        --background black --trail 0.95 -n 400 -o f%d.ppm --frame-range 399:
    same "$(identify-im6 -format '%k %[max]' f399.ppm)" '1 0'
}

@test "by difference, a particle does not cancel its own trail, nor a faint one the ground" {
    one=(--size 21x21 --count 1 --emitter point --force 0 --lifetime 0 --warmup 0 --sprite disc --radius 60 --blend difference)
    particles-render "${one[@]}" --substeps 2 --trail 1 --palette ff8000 --background 40c080 -n 2 -o f%d.png
    same "$(pixel f0.png 10 10) $(pixel f1.png 10 10)" 'bf4080ff bf4080ff'
    # Half way from 102 to 255 - 102.
    particles-render "${one[@]}" --substeps 1 --palette ffffff80 --background 666666 -o faint.png
    same "$(pixel faint.png 10 10)" 808080ff
}

@test "a spark's streak is even from step to step" {
    particles-render --size 200x200 --count 1 --emitter left --speed 9 --force 0 --damping 1 --warmup 0 --substeps 20 \
        --sprite spark --radius 4 --bloom 0 --palette white --background black --exposure 1 --seed 2 -o line.png
    read -r low high < <(convert-im6 line.png -crop 120x200+20+0 -scale '120x1!' -format '%[fx:minima] %[fx:maxima]\n' info:)
    holds "$low > 0 && $high < 1.05 * $low"
}

@test "the liquid darkens with depth, and foams only where it is thrown about" {
    tank=(--scene fluid --size 90x90 --count 600 --background black)
    particles-render "${tank[@]}" --warmup 1200 --palette 000040,0000ff -o calm.png
    particles-render "${tank[@]}" --warmup 70 --palette 000040,0000ff -o rough.png
    blue() { convert-im6 calm.png -crop "90x4+0+$1" -format '%[fx:mean.b]' info:; }
    white() { convert-im6 "$1" -channel R -separate -threshold 40% -format '%[fx:mean*w*h]' info:; }
    holds "$(blue 68) > 1.2 * $(blue 86) && $(white rough.png) > 3 * $(white calm.png) + 10"
}

@test "16 bits hold the same light in finer steps" {
    silk=(--size 96x54 --count 2000 --substeps 200 --palette white --background black)
    particles-render "${silk[@]}" -o 8.png
    particles-render "${silk[@]}" --bit-depth 16 -o 16.png
    holds "$(worst 8.png 16.png) <= 1 && $(identify-im6 -format %k 16.png) > 1000"
}
