#!/usr/bin/env bats
# Generators as stages and as layers, and the blend modes.
# bats file_tags=parsers
load helpers

cube() { printf 'v %s\n' '0 0 0' '1 0 0' '0 1 0' '0 0 1' && printf 'f %s\n' '1 3 2' '1 2 4' '1 4 3' '2 3 4'; }

@test "every generator is a first stage, with its operands" {
    cube >'a model.obj'
    tilemap-render --print-room >room.txt
    while read -r stage; do
        bash -c "$stage -n 2 -f ppm" | identical - <(bendkit -e "$stage" -n 2 -f ppm)
    done <<'END'
attractor-render --size 48x32 clifford
kinetext-render --size 48x32 'hold on' tight
mesh-render --size 48x32 'a model.obj' --rotate 0..360,20
particles-render --size 48x32 --count 99
tilemap-render room.txt
vectext-render --size 48x32 'a|b' c
END
}

# bats test_tags=threads
@test "a later generator is a layer: itself at the frame's size on a clear ground, laid over the picture" {
    photo 96x64 in.png
    cube >a.obj
    while IFS='|' read -r mode stage; do
        bash -c "$stage --size 96x64 --background transparent -n 1 -f png" >layer.png
        convert-im6 in.png layer.png -compose "$mode" -composite expected.png
        bendkit -e "cmxskin | $stage" in.png -o got.png
        holds "$(worst got.png expected.png) <= 1"
        holds "$(worst got.png in.png) > 60"
    done <<'END'
over|attractor-render clifford
over|kinetext-render hold on
over|mesh-render a.obj
screen|particles-render --count 999
screen|vectext-render hi
END
}

@test "a first generator with operands or mixing of its own lies over the files that are named" {
    photo 96x64 in.png
    bendkit -e 'vectext-render hi' in.png | identical - <(bendkit -e 'cmxskin | vectext-render hi' in.png)
    bendkit -e 'attractor-render --opacity .5' in.png | identical - <(bendkit -e 'cmxskin | attractor-render --opacity .5' in.png)
    bendkit -e 'cmxskin | particles-render --count 99' in.png | identical - <(particles-render --count 99 --over in.png)
    refuses 2 'no words' bendkit -e 'cmxskin | kinetext-render' in.png
    refuses 2 'one subject' bendkit -e 'cmxskin | attractor-render clifford henon' in.png
    refuses 2 'outside the quotes' bendkit -e 'cmxskin in.png' in.png
    refuses 2 'there are none' attractor-render --blend-mode add
}

@test "a layer fits each file of a batch, and gives a photo its length where the output moves" {
    mkdir in
    photo 96x64 in/wide.png
    photo 40x90 in/tall.png
    bendkit -e "cmxskin | kinetext-render 'hold on tight'" in -d out
    same "$(size out/wide.png) $(size out/tall.png)" '96x64 40x90'
    bendkit -e "cmxskin | kinetext-render 'hold on tight'" in/tall.png | identical - out/tall.png
    bendkit -e "cmxskin | kinetext-render 'hold on tight'" in/tall.png -o words.y4m
    kinetext-render --size 40x90 'hold on tight' -o alone.y4m
    same "$(probe words.y4m v nb_read_packets)" "$(probe alone.y4m v nb_read_packets)"
}

# bats test_tags=threads
@test "layers keep a clip's sound and length, from a pipe too, and a part is that of the whole" {
    ff -f lavfi -i testsrc=64x48:d=1 -f lavfi -i sine=d=1 -pix_fmt yuv420p in.mp4
    chain="ntscify --preset vhs --scale 1 | kinetext-render --style neon 'hold on' | vectext-render hi | attractor-render --points 1000"
    bendkit -e "$chain" in.mp4 -o out.mp4
    same "$(probe out.mp4 v nb_read_packets) $(probe out.mp4 a codec_name)" '25 aac'
    cmxskin in.mp4 | bendkit -e "$chain" -o piped.mp4
    same "$(probe piped.mp4 v nb_read_packets) $(probe piped.mp4 a codec_name)" '25 aac'
    bendkit -e "$chain" in.mp4 -o 'f%d.ppm'
    bendkit -e "$chain" in.mp4 --frame-range 17:18 -f ppm | identical - f17.ppm
}

@test "--blend-mode mixes any stage as ImageMagick does" {
    photo 96x64 in.png
    juliatile in.png -o top.png
    for pair in normal:over add:plus screen:screen multiply:multiply overlay:overlay difference:difference lighten:lighten darken:darken; do
        convert-im6 in.png top.png -compose "${pair#*:}" -composite expected.png
        juliatile --blend-mode "${pair%:*}" in.png -o got.png
        holds "$(worst got.png expected.png) <= 1"
        bendkit -e juliatile --blend-mode "${pair%:*}" in.png | identical - got.png
    done
}

@test "a stage with --during counts its reveal over that span" {
    convert-im6 -size 96x64 xc:gray in.ppm
    lolcaption -t 'one two three' --reveal word in.ppm -n 10 --fps 10 -f ppm >short.ppm
    lolcaption -t 'one two three' --reveal word --during 2,3 in.ppm -n 60 --fps 10 --frame-range 20:30 -f ppm | identical - short.ppm
    bendkit -e 'cmxskin | kinetext-render one two --motion-blur 0' in.ppm -n 16 --fps 8 -f ppm >short.ppm
    bendkit -e 'cmxskin | kinetext-render one two --motion-blur 0 --during 2,4' in.ppm -n 60 --fps 8 --frame-range 16:32 -f ppm | identical - short.ppm
}

@test "a look holds a stage's operands, and finds its files beside it" {
    photo 96x64 in.png
    mkdir looks
    cube >looks/a.obj
    chain="cmxskin | mesh-render looks/a.obj | vectext-render 'a.b \"c\"' d"
    bendkit -e "$chain" in.png >expected.png
    bendkit -e "$chain" --print-config >saved.look
    bendkit --look saved.look in.png | identical - expected.png
    printf 'version = 1\n[cmxskin]\n[mesh-render]\noperand = a.obj\n[vectext-render]\noperand = a.b "c"\noperand = d\n' >looks/b.look
    bendkit --look looks/b.look in.png | identical - expected.png
}

@test "corpus: layers lie on real clips" {
    need_corpus
    bendkit -e "ntscify --preset vhs | kinetext-render --style neon 'hold on tight'" --fit 320x320 --duration 1 "$CORPUS/video/cockatoo.mp4" -o out.mp4
    same "$(probe out.mp4 v nb_read_packets) $(probe out.mp4 a codec_name)" '20 mp3'
}

@test "a halo darkens round kinetic type, and nothing far from it" {
    convert-im6 -size 320x180 xc:white -depth 8 in.png
    bendkit -e 'kinetext-render --color white --accent white --halo 1 --scale 0.5 on' in.png -o out.png
    holds "$(worst out.png in.png) > 80"
    same "$(pixel out.png 85 50)" ffffffff
}
