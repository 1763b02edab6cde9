#!/usr/bin/env bats
load helpers

walk() { tilemap-render --view walk --size 96x54 "$@"; }

# Usage: level FILE GEOMETRY; the mean of that part, 0 to 255.
level() { convert-im6 "$1" -crop "$2" -format '%[fx:255*mean]' info:; }

@test "a block is as large as perspective says, and its edges are outlined" {
    printf '%s\n' '..B..' ..... ..... ..... >room.txt
    printf '[skins]\nblock = red, red, red, red\n' >red.ini
    # At 90 degrees, a face 2 cells away is a quarter of the picture wide.
    tilemap-render --cell 1 room.txt --legend red.ini --view walk --size 800x400 --fov 90 --position 2.5,3 -o north.png
    same "$(convert-im6 north.png -crop 800x1+0+200 -fx 'r > 2 * b || g > 0.4' -format '%[fx:round(w*mean)]' info:)" 200
    holds "16 * $((16#$(pixel north.png 310 200 | cut -c3-4))) < $((16#$(pixel north.png 301 200 | cut -c3-4)))"
    printf '%s\n' .... .... ...B .... .... >turned.txt
    tilemap-render --cell 1 turned.txt --legend red.ini --view walk --size 800x400 --fov 90 --position 1,2.5 --heading 90 -o east.png
    holds "$(level east.png 100x100+350+150) > 30"
    same "$(pixel east.png 400 200 | cut -c3-6)" "$(pixel north.png 400 200 | cut -c3-6)"
}

@test "a bulb lights the floor round it, but not through a wall, and brightens when it is near" {
    printf '%s\n' '###' '#B#' '###' ... ... >dark.txt
    printf '%s\n' '###' '#*#' '###' ... ... >hidden.txt
    printf '%s\n' '###' '#B#' '#*#' ... ... >lit.txt
    for room in dark hidden lit; do walk --cell 1 $room.txt --position 1.5,4.9 -o $room.png; done
    identical dark.png hidden.png
    holds "$(level lit.png 10x6+14+42) > 1.3 * $(level dark.png 10x6+14+42)"
    printf '[skins]\nbulb = gray, gray, gray, gray\n' >grey.ini
    walk --cell 1 lit.txt --legend grey.ini --position 1.5,3.4..1.5,7 -n 2 -o 'bulb%d.png'
    holds "$(level bulb0.png 4x4+46+23) > 128"
    differ bulb0.png bulb1.png
}

# bats test_tags=threads
@test "the walk is a loop with no jump" {
    for seed in 1 2; do
        tilemap-render --maze 5x5 -s $seed --view walk --size 16x9 --duration 6 -f ppm >walk.ppm
        # The change from each frame to the next, and from the last to the first.
        ff -f image2pipe -i <(cat walk.ppm walk.ppm) -frames:v 150 -vf format=gbrp,tblend=all_mode=difference -c:v ppm -f image2pipe changes.ppm
        read -ra changes < <(reds changes.ppm)
        same "${#changes[@]}" 150
        holds "${changes[149]} <= 2 * ${changes[148]} + 3 && $(printf '%s\n' "${changes[@]}" | sort -n | tail -n 1) >= 5"
    done
    repeatable walk --maze 4x4 -n 3 -f ppm
    walk --maze 4x4 -n 3 --frame-range 2: -o last.ppm
    tail -c "$(stat -c %s last.ppm)" repeatable.reference | identical - last.ppm
}

@test "a maze's floor does not burn white" {
    for seed in 1 3 8; do
        tilemap-render --view walk --maze 9x9 --seed "$seed" --size 96x54 -n 12 -o walk.nut
        ff -i walk.nut -vf crop=32:4:32:50,tile=1x12 -frames:v 1 -y floors.png
        holds "$(convert-im6 floors.png -separate -evaluate-sequence min -threshold 92% -format '%[fx:mean]' info:) < 0.01"
    done
}

@test "a still is the walk's first frame, and any room with a floor can be walked" {
    walk --maze 4x4 -o still.png
    walk --maze 4x4 --frame-range :1 -o 'first%d.png'
    identical still.png first0.png
    for room in . .. '~~' '#.#' '@' '.*.+.'; do
        walk --cell 1 -n 2 -o 'odd%d.png' <<<"$room"
        differ odd0.png odd1.png
    done
    refuses 1 'no floor to walk on' walk --cell 1 <<<'##'
    refuses 1 'limit of 256 cells a side' walk < <(printf '. %.0s' {1..257})
    refuses 2 '--heading needs --view walk' tilemap-render --maze 2x2 --heading 9
    refuses 2 'not both' walk --maze 2x2 room.txt
}

@test "a maze comes from the seed, and all of it can be reached" {
    printf '[skins]\n' >flat.ini
    for tile in wall block bulb aquabulb rosebulb water; do echo "$tile = black, black, black, black"; done >>flat.ini
    for seed in 1 2 3 4; do
        tilemap-render --maze 9x6 -s $seed --legend flat.ini --skin white,white,white,white --tile 1x1 -o $seed.png
        # Filling from the first open cell leaves none.
        first=$(convert-im6 $seed.png txt: | grep -m 1 -i '#FFFFFF' | cut -d: -f1 || true)
        same "$(size $seed.png) $(convert-im6 $seed.png -threshold 99% -fill black -draw "color $first floodfill" -format '%[fx:maxima.r]' info:)" '19x13 0'
    done
    differ 1.png 2.png
}

@test "a walk takes every option at its limits" {
    SLOW='tile size maze scale' check_option_limits tilemap-render --maze 2x2 --view walk --size 9x5 -n 2 -f ppm
    check_config tilemap-render '' --maze 3x3 --view walk --size 32x18 --speed 2 --fov 60 -n 2
}
