#!/usr/bin/env bats
load helpers

SCENES=(flow swarm fountain orbit fluid discs)
SMALL=(--size 96x54 --count 300 --warmup 6 --substeps 2)
# Marks exactly as they are drawn, on black.
PLAIN=(--warmup 0 --substeps 1 --trail 0 --bloom 0 --aperture 0 --motion-blur 0 --lifetime 0 --background black)

# Usage: rows OPTION...; the dump without its headings.
rows() { particles-render --dump "$@" | tail -n +2; }

# Usage: blot FILE CHANNEL; the x and y of the centre of a channel's levels, and their sum in full pixels.
blot() {
    convert-im6 "$1" -channel "$2" -separate -depth 8 -compress none pgm:- | tr -s ' \n' '\n' |
        awk 'NR == 2 { w = $1 } NR > 4 { i = NR - 5; x += $1 * (i % w + .5); y += $1 * (int(i / w) + .5); s += $1 }
             END { print x / s, y / s, s / 255 }'
}

# 96 pulses a quarter. The tempo is 120, then 60 from pulse 96 (0.5 s). Notes at pulses 48, 96, 144 (a snare) and 187,
# which are 0.25, 0.5, 1 and 1.448 s; the end is at pulse 240, 2 s.
song() {
    printf 'MThd\0\0\0\6\0\1\0\2\0\x60MTrk\0\0\0\x0b\x60\xff\x51\3\x0f\x42\x40\0\xff\x2f\0'
    printf 'MTrk\0\0\0\x16\x30\x90\x3c\x7f\x10\x3c\0\x20\x48\x64\x30\x99\x26\x64\x2b\x90\x30\x40\x35\xff\x2f\0'
}

# bats test_tags=threads
@test "every scene is the same at any CPU level and number of threads, and follows the seed" {
    photo 75x50 in.png
    convert-im6 -size 9x6 gradient:red-none -depth 8 sprite.png
    song >song.mid
    for scene in "${SCENES[@]}"; do
        repeatable particles-render --scene "$scene" --size 131x70 --count 4500 --radius 1 --warmup 2 --substeps 1 -n 2 -f ppm
        particles-render --scene "$scene" "${SMALL[@]}" >one.png
        particles-render --scene "$scene" "${SMALL[@]}" -s 2 >two.png
        differ one.png two.png
    done
    repeatable particles-render --scene image in.png --count 5000 -n 3 -f ppm
    repeatable particles-render "${SMALL[@]}" --curl --midi song.mid -n 9 --obstacle 0,0,30 --background 0000 -f pam
    repeatable particles-render --scene orbit "${SMALL[@]}" --sprite sprite.png --radius 4 --blend over --anaglyph
    repeatable particles-render --scene fountain "${SMALL[@]}" --sprite ring --radius 4 --blend difference --over in.png
}

@test "a step moves, then adds gravity, then damps" {
    rows --count 20 --emitter point --speed 2 --force 0 --gravity 0.1,-0.2 --warmup 0 --substeps 1 --lifetime 0 -n 9 |
        awk 'function off(a, b) { return (a - b) ^ 2 > 1e-9 }
             $1 { n++; bad += off($3, x[$2] + u[$2]) + off($4, y[$2] + v[$2])
                  bad += off($6, (u[$2] + .1) * .99) + off($7, (v[$2] - .2) * .99) }
             { x[$2] = $3; y[$2] = $4; u[$2] = $6; v[$2] = $7 } END { exit bad || n != 160 }'
    same "$(particles-render --dump --count 1 | head -1)" $'frame\tid\tx\ty\tz\tvx\tvy\tvz'
}

@test "the force is the slope of the picture's brightness" {
    convert-im6 -size 200x200 gradient:black-white -depth 8 slope.png
    # White is 20 units high, over 200 units.
    read -r across down < <(rows --scene image slope.png --emitter disc --speed 0 --force 1 --damping 1 --count 500 \
        --warmup 0 --substeps 1 --lifetime 0 | awk '{ u += $6; v += $7 } END { print u / NR, v / NR }')
    holds "$across == 0 && $down > 0.098 && $down < 0.102"
}

@test "a particle that leaves starts again where it began, wraps or flies on" {
    path() { rows --size 9x9 --count 1 --emitter left --speed 60 --force 0 --damping 1 --lifetime 0 --warmup 0 \
        --substeps 1 -n 6 "$@" | awk '{ printf "%.0f\n", $3 }' | xargs; }
    same "$(path)" '-100 -40 20 80 -100 -40'
    same "$(path --edges wrap)" '-100 -40 20 80 -60 0'
    same "$(path --edges bounce --bounce 0.5)" '-100 -40 20 80 80 50'
    same "$(path --edges none)" '-100 -40 20 80 140 200'
}

@test "no speed tunnels through a wall or an obstacle" {
    # Four overlapping circles fence the emitter in.
    rows --size 9x9 --count 200 --emitter point --speed 900 --force 0 --damping 1 --bounce 1 --lifetime 0 --warmup 0 \
        --substeps 1 -n 5 --obstacle 30,0,22 --obstacle -30,0,22 --obstacle 0,30,22 --obstacle 0,-30,22 |
        awk '$3 ^ 2 + $4 ^ 2 > 22 ^ 2 || (sqrt($6 ^ 2 + $7 ^ 2) - 900) ^ 2 > 0.01 { bad++ } END { exit bad || NR != 1000 }'
    rows --scene fountain --size 9x9 --count 200 --speed 5000 --edges bounce -n 5 --warmup 0 |
        awk '$3 ^ 2 > 1e4 || $4 < -100 || $4 > 62 || $5 ^ 2 > 1e4 { bad++ } END { exit bad || NR != 1000 }'
}

@test "--curl does not clump, and the plain slope does" {
    crowd() { rows --size 9x9 --count 8000 --emitter area --lifetime 0 --warmup 300 --substeps 1 "$@" |
        awk '$3 ^ 2 < 3600 && $4 ^ 2 < 3600 { if (++n[int($3 / 10 + 6), int($4 / 10 + 6)] > most) most++ } END { print most }'; }
    # An even spread has 20 in each square.
    holds "$(crowd --curl) < 50 && $(crowd) > 200"
}

@test "a well holds a circular orbit" {
    # v^2 / r = strength * r / (r^2 + 81)^1.5, for the ring's r of 70.
    rows --scene swarm --well 0,0,71.74 --wander 0 --speed 1 --damping 1 --lifetime 0 --count 50 --warmup 700 --substeps 1 |
        awk '(sqrt($3 ^ 2 + $4 ^ 2) - 70) ^ 2 > 9 { bad++ } END { exit bad || NR != 50 }'
}

@test "in the image scene, density follows the picture's brightness, and keeps up with a video" {
    convert-im6 -seed 3 -size 8x8 xc: +noise Random -channel G -separate +channel -depth 8 tiles.pgm
    convert-im6 tiles.pgm -scale 96x96 a.ppm
    convert-im6 a.ppm -negate b.ppm
    correlation() {
        { tail -c 64 tiles.pgm | od -An -v -tu1 -w1; rows --scene image --count 10000 "$@"; } |
            awk 'NF == 1 { level[NR - 1] = $1; next } { n[int($4 / 25 + 4) * 8 + int($3 / 25 + 4)]++ }
                 END { for (i = 0; i < 64; i++) { a = level[i]; b = n[i]; A += a; B += b; AA += a * a; BB += b * b; AB += a * b }
                       print (64 * AB - A * B) / sqrt((64 * AA - A * A) * (64 * BB - B * B)) }'
    }
    holds "$(correlation a.ppm) > 0.9"
    holds "$(correlation a.ppm --emitter area --force 0.01) > 0.5"
    holds "$(correlation a.ppm b.ppm b.ppm --substeps 70 --frame-range 2:) < -0.9"
    particles-render --scene image a.ppm --count 4000 | convert-im6 - -scale 8x8 -colorspace gray got.pgm
    holds "$(metric NCC tiles.pgm got.pgm) > 0.9"
}

@test "automatic exposure gives any count about the same brightness, and -v tells how to fix it" {
    level() { particles-render --size 96x54 --substeps 100 --curl "$@" | convert-im6 - -format '%[fx:mean]' info:; }
    holds "($(level --count 500) / $(level --count 10000) - 1) ^ 2 < 0.15 ^ 2"
    gain=$(particles-render "${SMALL[@]}" -v 2>&1 -o auto.png | sed -n 's/.*--exposure //p')
    particles-render "${SMALL[@]}" --exposure "$gain" -o fixed.png
    holds "$(worst auto.png fixed.png) <= 1"
}

@test "a trail fades fully to the background" {
    particles-render --size 40x30 --count 99 --emitter point --speed 9 --edges none --force 0 --damping 1 --lifetime 0 \
        --warmup 0 --substeps 1 --trail 0.9 --exposure 1e4 --background 123456 -n 250 -o f%d.ppm
    holds "$(identify-im6 -format %k f30.ppm) > 20"
    same "$(identify-im6 -format %k f249.ppm) $(pixel f249.ppm 5 5)" '1 123456ff'
}

@test "--frame-range gives the frames of the whole run, and memory is flat" {
    for scene in flow fluid; do
        particles-render --scene "$scene" "${SMALL[@]}" -n 6 -f ppm >whole
        for range in 0:2 2:5 5:; do particles-render --scene "$scene" "${SMALL[@]}" -n 6 -f ppm --frame-range "$range"; done | identical - whole
    done
    need_plain_build
    holds "$(peak_megabytes particles-render "${SMALL[@]}" -n 600 -f ppm) <= $(peak_megabytes particles-render "${SMALL[@]}" -n 9 -f ppm) + 1"
}

@test "a point's light lands on its place, to a part of a pixel" {
    options=(--size 50x40 --count 1 --emitter disc --force 0 --palette white --exposure 9 "${PLAIN[@]}")
    read -r _ _ x y _ < <(rows "${options[@]}")
    particles-render "${options[@]}" --exposure 90 | convert-im6 - -gamma 0.5 light.png
    read -r got_x got_y _ < <(blot light.png R)
    holds "($got_x - 25 - $x / 5) ^ 2 + ($got_y - 20 - $y / 5) ^ 2 < 0.01"
}

@test "place, size and stereo disparity follow f/(f+z)" {
    for seed in 1 2 3; do
        options=(--scene orbit --size 360x200 --count 1 -s "$seed" --rotate '0,0' --focal 400 --sprite disc --radius 8
            --blend over --palette white "${PLAIN[@]}")
        read -r _ _ x y z _ < <(rows "${options[@]}")
        scale="(400 / (400 + $z))"
        particles-render "${options[@]}" -o one.png
        read -r got_x got_y area < <(blot one.png R)
        holds "($got_x - 180 - $x * $scale) ^ 2 + ($got_y - 100 - $y * $scale) ^ 2 < 0.01"
        holds "(sqrt($area / 3.14159) - 8 * $scale) ^ 2 < 0.01"
        particles-render "${options[@]}" --anaglyph --eye-distance 30 -o two.png
        read -r left _ < <(blot two.png R)
        read -r right _ < <(blot two.png B)
        holds "($right - $left - 30 * $z / (400 + $z)) ^ 2 < 0.01"
    done
}

@test "near sprites cover far ones" {
    # Two particles take the top two of the orbit's six colours; seen from very far, their large discs meet midway.
    for seed in 1 2 3 4 5 6; do
        for yaw in 0 180; do
            options=(--scene orbit --size 800x200 --count 2 -s "$seed" --rotate "$yaw,0" --focal 1e6 --sprite disc
                --radius 100 --blend over --palette 'lime,lime,lime,lime,lime,lime,lime,lime,lime,lime,lime,red,red,red'
                "${PLAIN[@]}")
            read -r x y colour apart < <(rows "${options[@]}" | xargs | awk -v side=$((yaw ? -1 : 1)) '{
                print int(400 + side * ($3 + $11) / 2), int(100 + ($4 + $12) / 2),
                    side * $5 < side * $13 ? "ff0000ff" : "00ff00ff", int(sqrt(($3 - $11) ^ 2 + ($4 - $12) ^ 2)) }')
            ((apart < 190)) || continue
            particles-render "${options[@]}" -o out.ppm
            same "$(pixel out.ppm "$x" "$y")" "$colour"
            checked=$((${checked:-0} + 1))
        done
    done
    ((checked >= 4))
}

@test "blur and stretch spread a sprite without adding to it" {
    options=(--scene orbit --size 400x240 --count 1 --rotate '0,0' --sprite disc --radius 4 --blend over --palette white "${PLAIN[@]}")
    lit() { convert-im6 "$1" -threshold 0 -format '%[fx:mean*w*h]' info:; }
    particles-render "${options[@]}" -o sharp.png
    particles-render "${options[@]}" --aperture 3 --focus 250 -o blurred.png
    particles-render "${options[@]}" --motion-blur 40 -o stretched.png
    read -r _ _ sharp < <(blot sharp.png R)
    for name in blurred stretched; do
        read -r _ _ spread < <(blot $name.png R)
        holds "($spread / $sharp - 1) ^ 2 < 0.002 && $(lit $name.png) > 1.5 * $(lit sharp.png)"
    done
    read -r _ _ _ _ z _ < <(rows "${options[@]}")
    particles-render "${options[@]}" --aperture 3 --focus "$z" -o focused.png
    holds "$(worst sharp.png focused.png) <= 1"
}

@test "blends, picture sprites, gradients and --over give the colours of their formulas" {
    middle() { particles-render --size 21x21 --count 1 --emitter point --force 0 --radius 60 "${PLAIN[@]}" "$@" -o out.png && pixel out.png 10 10; }
    disc=(--sprite disc --palette ff8000 --background 40c080)
    same "$(middle "${disc[@]}" --blend over)" ff8000ff
    same "$(middle "${disc[@]}" --blend screen)" ffe080ff
    same "$(middle "${disc[@]}" --blend difference)" bf4080ff
    same "$(middle "${disc[@]}" --blend over --sprite ring --radius 95)" 40c080ff
    same "$(middle "${disc[@]}" --blend over --background 0000) $(pixel out.png 0 0)" 'ff8000ff 00000000'
    convert-im6 -size 8x8 xc:teal sprite.png
    same "$(middle --sprite sprite.png --blend over)" 008080ff
    middle --brightness 0 --background red --gradient blue
    convert-im6 -size 21x21 gradient:red-blue -depth 8 want.png
    holds "$(worst want.png out.png) <= 7"
    video 64x48 3 -c:v ppm -f image2pipe clip.ppm
    particles-render --count 9 --brightness 0 --over - <clip.ppm >got.ppm
    identical got.ppm clip.ppm
    particles-render --count 9 --brightness 0 --scene image --over - <clip.ppm >got.ppm
    identical got.ppm clip.ppm
    particles-render --count 9 --brightness 0 --scene image sprite.png --size 64x48 -n 3 --over clip.ppm -f ppm | identical - clip.ppm
    particles-render --count 9 --brightness 0 --size 32x24 --over clip.ppm -o f%d.ppm
    differ f0.ppm f2.ppm
}

@test "orbits circle the upright axis" {
    rows --scene orbit --count 30 --wander 0 --speed 2 --substeps 1 -n 4 |
        awk '$1 { n++; turn = atan2(x[$2] * $5 - z[$2] * $3, x[$2] * $3 + z[$2] * $5)
                  bad += (turn - 2 / 112) ^ 2 > 1e-9 || (sqrt($3 ^ 2 + $5 ^ 2) - 112) ^ 2 > 1e-4 || $4 != y[$2] }
             { x[$2] = $3; y[$2] = $4; z[$2] = $5 } END { exit bad || n != 90 }'
}

@test "the fluid settles level and calm, and keeps its volume" {
    # It fills 30% of the tank, so it is 60 units deep and its middle is at y = 70.
    for emitter in dam pour; do
        rows --scene fluid --size 9x9 --count 600 --emitter $emitter --warmup 1500 >rest.tsv
        awk '{ side = $3 > 0; n[side]++; y[side] += $4; fast += $6 ^ 2 + $7 ^ 2 > 0.01; high += $4 < 37 }
             END { depth = 2 * (100 - (y[0] + y[1]) / NR); tilt = y[0] / n[0] - y[1] / n[1]; print depth, tilt, fast, high
                   exit NR != 600 || fast || high || tilt ^ 2 > 0.25 || (depth / 60 - 1) ^ 2 > 0.05 ^ 2 }' rest.tsv
    done
    particles-render --scene fluid --size 50x50 --count 600 --warmup 1500 --palette white --background black |
        convert-im6 - -threshold 30% surface.png
    holds "($(convert-im6 surface.png -format '%[fx:mean]' info:) - 0.3) ^ 2 < 0.025 ^ 2"
}

@test "the fluid leaks through nothing when it is shaken hard" {
    rows --scene fluid --size 9x9 --count 400 --obstacle 20,50,25 --gravity '9,3..-9,9..0,-9..5,9' -n 80 |
        awk '!($3 ^ 2 <= 1e4 && $4 ^ 2 <= 1e4 && ($3 - 20) ^ 2 + ($4 - 50) ^ 2 >= 625) { bad++ } END { exit bad || NR != 32000 }'
    refuses 2 'do not fit' particles-render --scene fluid --radius 9
}

@test "notes land on their frames, a snare switches the gradient, and the length is the song's" {
    song >song.mid
    still=(--midi song.mid --size 16x9 --count 300 --emitter area --force 0 --damping 0 --lifetime 0 --warmup 0 --substeps 1)
    moves() { rows "${still[@]}" "$@" | awk '$1 && $3 != x[$2] { print $1 } { x[$2] = $3 } END { print "of", $1 + 1 }' | uniq | xargs; }
    same "$(moves)" '6 12 25 36 of 50'
    same "$(moves --fps 60)" '15 30 60 86 of 120'
    same "$(moves -n 13)" '6 12 of 13'
    particles-render "${still[@]}" --brightness 0 -o f%d.ppm
    identical f0.ppm f24.ppm
    differ f24.ppm f25.ppm
    identical f25.ppm f49.ppm
    # The highest note strikes on the right, and the lowest, the snare, on the left.
    rows "${still[@]}" | awk '$1 == 12 && $3 != x[$2] && x[$2] < 0 || $1 == 25 && $3 != x[$2] && x[$2] > 0 { exit 1 } { x[$2] = $3 }'
}

@test "real songs play to their ends" {
    need_corpus
    for file in "$CORPUS"/midi/*.mid; do
        particles-render --midi "$file" --scene fountain --count 1 --dump -v 2>notes.log >out.tsv
        holds "$(wc -l <notes.log) > 100 && $(tail -1 out.tsv | cut -f1) >= $(tail -1 notes.log | tr -d : | cut -d' ' -f3)"
    done
}

@test "bad files and options are named" {
    head -c 50 <(song) >cut.mid
    echo text >text.mid
    refuses 1 'cut.mid: the file ends before the end of track 2' particles-render --midi cut.mid
    refuses 1 'text.mid: not a Standard MIDI file' particles-render --midi text.mid
    refuses 1 '--sprite' particles-render --sprite star
    refuses 2 '--count takes' particles-render --count 50000001
    refuses 2 '--well takes X,Y,STRENGTH' particles-render --well 1,2
    refuses 2 '--obstacle takes' particles-render --obstacle 1,2,0
    refuses 2 '--rotate takes' particles-render --rotate 1
    refuses 2 '--palette takes' particles-render --palette red,nope
    refuses 2 'only --scene image' particles-render text.mid
    refuses 2 '3D scene' particles-render --anaglyph
    refuses 2 'for --scene fluid' particles-render --emitter pour
}

@test "the contract: manual and config" {
    song >song.mid
    ffmpeg -v error -f lavfi -i sine=d=2 song.wav
    check_manual particles-render
    check_config particles-render '' --scene swarm "${SMALL[@]}" --well 1,2,3 --well -40,0,9 --rotate 10,20 --palette red,gold
}

@test "the contract: limits and odd pictures" {
    tiny=(--size 24x16 --count 40 --warmup 2 --substeps 2)
    SLOW='size count warmup substeps' check_option_limits particles-render "${tiny[@]}"
    for scene in fountain orbit fluid discs; do
        for option in speed=1e4 gravity=100,-100 radius=0.01 radius=100 focal=1 aperture=50 motion-blur=100 viscosity=1 \
            size=1x1 size=1x900 size=900x1 count=1 obstacle=0,0,1e5 well=0,0,1e5; do
            survives particles-render --scene $scene "${tiny[@]}" "--$option"
        done
    done
    check_odd_pictures particles-render --scene image --count 99 --warmup 2 --substeps 2
}
