#!/usr/bin/env bats
# Looks that bend, looks of one's own, and invented ones.
load helpers

looks() { bendkit | awk '/^Looks/ { on = 1; next } on && $1 != "random" { print $1 }'; }

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    export XDG_CONFIG_HOME=$PWD/config
    photo 96x64 in.ppm
}

@test "each look is the input at strength 0, follows it by its values, and moves on a still" {
    holds "$(looks | wc -l) >= 24"
    for look in $(looks); do
        bendkit --look "$look" --strength 0 in.ppm | identical - in.ppm
        bendkit --look "$look" --print-config | grep -c strength >/dev/null
        bendkit --look "$look" -n 3 --fps 3 in.ppm -o 'f%d.ppm' 2>/dev/null
        differ f0.ppm f2.ppm
    done
}

@test "strength is a signal that sweeps and nests, and a look without it is faded" {
    printf 'version = 1\n[pixscript]\nexpression = "strength / 2"\n' >grey.look
    bendkit --look grey.look --strength 0.8..2 -n 4 in.ppm -o out.apng
    same "$(reds out.apng)" '102 153 204 255'
    bendkit --look grey.look --strength 0.5 --print-config >half.look
    bendkit -e 'half.look --strength 0.8' in.ppm -o out.png
    same "$(pixel out.png 1 1)" 333333ff
    bendkit -e 'grey.look --strength 0.4 | pixscript -e strength' in.ppm -o out.png
    same "$(pixel out.png 1 1)" ffffffff
    printf 'version = 1\n[cmxskin]\nmono\n' >mono.look
    bendkit --look mono.look --strength 0.3 in.ppm | identical - <(cmxskin --mono --opacity 0.3 in.ppm)
}

@test "a look is a stage, and two run in turn" {
    bendkit --look photocopy --look hologram in.ppm | identical - <(bendkit --look photocopy in.ppm | bendkit --look hologram)
    bendkit -e 'photocopy | hologram' in.ppm | identical - <(bendkit --look photocopy --look hologram in.ppm)
    bendkit -e 'thermal --during ,0.04 | melt --during 0.08,' -n 3 in.ppm -o 'f%d.ppm'
    identical f0.ppm <(bendkit --look thermal in.ppm)
    identical f1.ppm in.ppm
    identical f2.ppm <(bendkit --look melt -n 3 --frame-range 2: in.ppm)
    printf 'version = 1\n[look]\nstages = 2\n[cmxskin]\n' >short.look
    refuses 2 'fewer follow it' bendkit --look short.look in.ppm
    printf 'version = 1\n[retime]\nreverse\n' >back.look
    refuses 2 'a look with retime in it' bendkit --look back.look --strength 0.5 in.ppm
}

@test "--set changes a look's stage" {
    bendkit --look home-video --set ntscify.date=1994-12-25 --print-config >xmas.look
    grep -qx 'date = "1994-12-25"' xmas.look
    bendkit -e 'home-video --set ntscify.date=1994-12-25' in.ppm | identical - <(bendkit --look xmas.look in.ppm)
    bendkit --look xmas.look in.ppm -o xmas.ppm
    bendkit --look home-video in.ppm -o usual.ppm
    differ xmas.ppm usual.ppm
    refuses 2 'the look has no brickify' bendkit --look home-video --set brickify.studs=9 in.ppm
    refuses 2 "ntscify has no option 'studs'" bendkit --look home-video --set ntscify.studs=9 in.ppm
    refuses 2 'TOOL.OPTION=VALUE' bendkit --look home-video --set glow=1 in.ppm
    refuses 2 '--strength is for --look' bendkit -e cmxskin --strength 0.5 in.ppm
}

@test "one's own looks are found by name, listed and completed" {
    mkdir -p config/bendkit/looks
    printf 'version = 1\n[cmxskin]\nmono\n' | tee config/bendkit/looks/mine.look >"config/bendkit/looks/\$(odd).look"
    bendkit --look mine in.ppm | identical - <(cmxskin --mono in.ppm)
    bendkit -e 'mine --opacity 0.5' in.ppm | identical - <(cmxskin --mono --opacity 0.5 in.ppm)
    same "$(looks | tail -n 1)" mine
    bendkit --completion bash >completion
    grep -qw mine completion
    lacks odd completion
}

@test "of 30 random looks, none is nearly flat, nearly the input or like another" {
    for seed in $(seq 30); do bendkit --look random --seed "$seed" in.ppm | reframe --size 12x8; done >all.ppm
    reframe --size 12x8 in.ppm >>all.ppm
    ff -f ppm_pipe -i all.ppm -f rawvideo - | od -An -v -tu1 -w288 >levels.txt
    same "$(awk '{ for (i = 1; i <= NF; i++) level[NR, i] = $i } END {
        for (a = 1; a <= 30; a++) {
            spread = 0
            for (i = 4; i <= NF; i++) spread += (level[a, i] - level[a, (i - 1) % 3 + 1]) ^ 2
            bad += sqrt(spread / NF) < 8
            for (b = a + 1; b <= NR; b++) {
                sum = 0
                for (i = 1; i <= NF; i++) sum += (level[a, i] - level[b, i]) ^ 2
                bad += sqrt(sum / NF) < 12
            }
        }
        print NR, bad }' levels.txt)" '31 0'
    bendkit --look random --seed 7 --print-config >mine.look
    bendkit --look mine.look in.ppm | identical - <(bendkit --look random --seed 7 in.ppm)
}

@test "with no sound, followers rest on a photo, and in a look" {
    mkdir photos
    cp in.ppm photos
    cmxskin --mono --opacity 0..1~bass photos -d out
    identical out/in.ppm <(cmxskin --mono --opacity 0.6 in.ppm)
    video 32x32 3 silent.mp4
    bendkit --look club --look equalizer silent.mp4 -o out.mp4
    refuses 2 'follows the sound' cmxskin --opacity 0..1~bass silent.mp4
}

@test "--compare on a video takes a telling frame" {
    ff -f lavfi -i color=black:s=96x64:d=2 -loop 1 -t 1 -i in.ppm -filter_complex concat -g 10 in.mp4
    cmxskin --compare opacity=0,1 in.mp4 -o sheet.png
    cmxskin --start 2.4 -n 1 in.mp4 -o frame.png
    cmxskin --compare opacity=0,1 frame.png -o expected.png
    holds "$(psnr sheet.png expected.png) > 32"
}

@test "a part of a look that spares faces is that of the whole" {
    video 48x36 40 -c:v png in.mov
    bendkit --look sorted in.mov -o 'f%d.ppm'
    bendkit --look sorted --frame-range 35:36 in.mov -f ppm | identical - f35.ppm
}
