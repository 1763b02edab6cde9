#!/usr/bin/env bats
# What every effect gets from the driver, and formats from the module loader.
load helpers

@test "parameters are checked at every key of a sweep" {
    photo 32x32 in.jpg
    refuses 2 --block-scale jpgglitch --raw --block-scale 4 in.jpg
    refuses 2 --block-scale jpgglitch --raw --block-scale 1..4 -n 3 in.jpg
    refuses 2 --block-scale jpgglitch --raw --block-scale 1..4..1 -n 2 in.jpg
    refuses 2 'stays in its tank' particles-render --scene fluid --lifetime 0..9 -n 2
}

@test "--lenient and --max-pixels reach every input" {
    photo 64x64 whole.jpg
    head -c -200 whole.jpg >cut.jpg
    for option in --over --sprite; do
        refuses 1 'cut.jpg: ' particles-render --size 32x32 --count 9 "$option" cut.jpg
        particles-render --size 32x32 --count 9 "$option" cut.jpg --lenient -o out.png
        same "$(size out.png)" 32x32
        refuses 1 'whole.jpg: ' particles-render --size 32x32 --count 9 "$option" whole.jpg --max-pixels 2000
    done
    particles-render --scene image --count 9 whole.jpg --over cut.jpg --lenient -o out.png
    same "$(size out.png)" 64x64
}

@test "generators count against the memory budget" {
    need_plain_build
    big=(attractor-render --size 5000x5000 --supersample 1 --points 1000 --smooth 0 -f ppm -j 64)
    same "$("${big[@]}" clifford | sed -n 1p)" P6
    holds "$(peak_megabytes "${big[@]}" clifford dejong svensson bedhead henon lorenz -d out) < 1500"
}

@test "a tool links only its own libraries" {
    need_plain_build
    readelf -d "$BIN/cmxskin" >picture.txt
    readelf -d "$BIN/lpcsay" >sound.txt
    grep -q libpng picture.txt
    grep -q libsndfile sound.txt
    lacks 'lib(c?gif|imagequant|sndfile|pango|flite|glib|av)' picture.txt
    readelf -d "$BIN/bendkit" >chain.txt
    lacks 'lib(pango|assimp|embree|hershey|glib|av)' chain.txt
    lacks 'lib(png|jpeg|webp|pango|av)' sound.txt
}

@test "without its module, a format is refused by naming the packages, and the rest work" {
    mkdir bin
    cp "$BIN/cmxskin" bin
    photo 9x7 in.gif
    photo 9x7 in.png
    refuses 1 libgif-dev bin/cmxskin in.gif -o out.png
    refuses 1 libgif-dev bin/cmxskin in.png -o out.gif
    [[ ! -e out.gif ]]
    bin/cmxskin in.png | identical - <(cmxskin in.png)
}

@test "a missing library costs only its own tool, and make says so" {
    need_plain_build
    same "$(lolcaption --version | cut -d' ' -f1)" lolcaption
    printf '#!/bin/sh\ncase "$*" in *pangocairo*) exit 1 ;; esac\nexec pkg-config "$@"\n' >pkg-config
    chmod +x pkg-config
    make -n -C "$ROOT" BUILD="$PWD/build" PKG_CONFIG="$PWD/pkg-config" WITHOUT=gif >plan
    grep -q 'left out lolcaption, which needs pangocairo' plan
    grep -q -- '-o .*/bin/vectext-render$' plan
    lacks 'fx/lolcaption|modules/gif' plan
}
