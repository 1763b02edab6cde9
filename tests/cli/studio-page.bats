#!/usr/bin/env bats
# The studio's page in headless Chromium; the steps are in tests/studio/*.test.js.
load helpers

in_browser() {
    command -v "${CHROMIUM:-chromium}" >/dev/null || skip 'there is no Chromium'
    if ! command -v node >/dev/null || [[ ! -d $ROOT/build/node/node_modules ]]; then
        skip 'there is nothing to drive Chromium; see scripts/setup test'
    fi
    photo 480x320 photo.jpg
    node "$ROOT/tests/studio/$1.test.js"
}

@test "the page edits a chain" {
    convert-im6 -size 60x40 xc:red -fill blue -draw 'rectangle 0,0 20,39' '<img src=x onerror=alert(1)>.heic'
    in_browser chain
}

@test "the page drags captions, overlays and mattes" {
    convert-im6 -size 480x320 xc:gray50 -write grey.png -resize 50% half.png
    convert-im6 -size 60x30 xc:red logo.png
    in_browser hands
}

@test "the page scrubs, plays, takes keys and exports a clip" {
    video 160x120 100 -g 10 -pix_fmt yuv420p clip.mov
    ff -f lavfi -i 'aevalsrc=0.8*sin(2*PI*90*t)*exp(-30*mod(t\,0.5)):d=8' song.wav
    in_browser time
}
