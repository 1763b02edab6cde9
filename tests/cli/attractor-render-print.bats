#!/usr/bin/env bats
# Solids, prints and the pace of morphs.
load helpers

FEW=(--points 3e4)

# Usage: box FILE; the width, height, left and top of what is not the ground.
box() { convert-im6 "$1" -fuzz 8% -trim -format '%w %h %X %Y\n' info:; }

@test "the flows of Aizawa, Thomas and Halvorsen follow their equations" {
    # The bounds that Euler's method finds, in short steps.
    reach() {
        awk -v h="$1" "BEGIN { x = $2; for (i = 0; i < 150000; i++) { u = $3; v = $4; w = $5; x += h * u; y += h * v; z += h * w
            if (i == 30000 || z < low) low = z; if (i == 30000 || z > high) high = z } print low, high }"
    }
    check() {
        read -r low high < <(attractor-render --info "$1" | sed 's/.*\[\(.*\),\(.*\)\]\]}/\1 \2/')
        read -r want_low want_high < <(reach "${@:2}")
        near "$low" "$want_low" "0.06 * ($high - $low)"
        near "$high" "$want_high" "0.06 * ($high - $low)"
    }
    check aizawa 0.002 0.1 '(z - .7) * x - 3.5 * y' '3.5 * x + (z - .7) * y' \
        '.6 + .95 * z - z^3 / 3 - (x^2 + y^2) * (1 + .25 * z) + .1 * z * x^3'
    check thomas 0.006 0.1 'sin(y) - .18 * x' 'sin(z) - .18 * y' 'sin(x) - .18 * z'
    check halvorsen 0.0005 -5 '-1.4 * x - 4 * y - 4 * z - y^2' '-1.4 * y - 4 * z - 4 * x - z^2' '-1.4 * z - 4 * x - 4 * y - x^2'
}

@test "a solid is opaque, has the outline of the light, and is lit from the upper left" {
    ball=(aizawa --size 80x80 --points 3e5 --palette white --background transparent)
    attractor-render "${ball[@]}" --render solid --thickness 4 -o solid.png
    attractor-render "${ball[@]}" -o light.png
    same "$(pixel solid.png 40 40 | cut -c7-) $(pixel solid.png 2 2 | cut -c7-)" 'ff 00'
    width() { convert-im6 "$1" -alpha extract -threshold 20% -trim -format %w info:; }
    near "$(width solid.png)" "$(width light.png)" 3
    level() { convert-im6 solid.png -alpha off -crop "12x12$1" -format '%[fx:mean]' info:; }
    holds "$(level +20+22) > 1.1 * $(level +50+50)"
}

@test "a solid sheet has no crumbs or pinholes, and a flow shows its turns" {
    patches() {
        attractor-render "$@" --render solid --size 300x300 --background transparent -o solid.png
        convert-im6 solid.png -alpha extract -threshold 50% -define connected-components:verbose=true -connected-components 8 null: | wc -l
    }
    holds "$(patches --seed 4) < 12"
    holds "$(patches lorenz) > 30"
}

@test "a solid needs depth" {
    refuses 2 'a solid needs a 3D attractor, and clifford is flat' attractor-render --map clifford --render solid
    [[ $(attractor-render --render solid --search 1) == I* ]]
}

@test "papers and lengths give their pixels, and the file has the resolution" {
    pixels() { attractor-render henon "${FEW[@]}" -o out.png "$@" && size out.png; }
    same "$(pixels --size A4 --dpi 10)" 83x117
    same "$(pixels --size a0-landscape --dpi 2)" 94x66
    same "$(pixels --size letter --dpi 10)" 85x110
    same "$(pixels --size 30x40cm --dpi 5)" 59x79
    same "$(pixels --size 0.2x0.1in)" 60x30
    near "$(identify-im6 -units PixelsPerInch -format %x out.png)" 300 0.1
    for bad in A7 A4-sideways 30x40km 30cm 0x5 1.5x2; do refuses 2 '--size takes' attractor-render --size $bad; done
    refuses 1 'limit' timeout 20 attractor-render henon --size A0 --dpi 1200
}

@test "the margin is clear, and ink is dark on white" {
    attractor-render clifford --size 100x200 --points 3e5 --margin 20 --background white -o ink.png
    read -r width _ left _ < <(box ink.png)
    near "$width" 60 3
    near "$left" 20 2
    same "$(pixel ink.png 5 100)" ffffffff
    holds "$(convert-im6 ink.png -colorspace gray -format '%[fx:minima]' info:) < 0.2"
}

@test "16 bits hold the same picture in finer steps" {
    for render in light solid; do
        grey=(lorenz --render "$render" --size 80x60 --points 1e6 --palette mono --background black)
        attractor-render "${grey[@]}" -o 8.png
        attractor-render "${grey[@]}" --bit-depth 16 -o 16.png
        holds "$(worst 8.png 16.png) <= 1 && $(convert-im6 16.png -channel G -separate -format %k info:) > 600"
    done
}

@test "a morph changes by even steps, and stays in the frame" {
    attractor-render clifford --morph clifford:-1.7,1.8,-1.9,-0.4 -n 10 --size 64x48 --points 1e5 --palette mono \
        --background black -o f%d.png
    for i in {0..8}; do psnr "f$i.png" "f$((i + 1)).png"; done | sort -n >steps.txt
    # Six decibels are a factor of two.
    holds "$(sed -n 5p steps.txt) - $(head -n 1 steps.txt) < 6"
    convert-im6 f?.png -evaluate-sequence max all.png
    read -r width height left top < <(box all.png)
    holds "$left > 0 && $top > 0 && $left + $width < 64 && $top + $height < 48"
}

@test "a search prints each code as it is found" {
    same "$(timeout 60 attractor-render --search 100000 | head -n 1)" "$(attractor-render --search 1)"
}
