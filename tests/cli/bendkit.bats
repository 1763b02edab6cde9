#!/usr/bin/env bats
# Chains and looks.
# bats file_tags=parsers
load helpers

looks() { option_rows bendkit tool | awk -F'\t' '$1 == "look" { gsub(",", " ", $8); print $8 }'; }

# bats test_tags=threads
@test "a chain gives the pixels of the same pipe, for a still and a clip" {
    photo 96x64 in.png
    video 64x48 6 -pix_fmt yuv420p in.mp4
    while read -r pipeline; do
        lossless="${pipeline// | / -f pam | } -f pam"
        bash -o pipefail -c "<in.png $lossless" | identical - <(bendkit -e "$pipeline" in.png -f pam)
        lossless="${pipeline// | / -f nut | } -f pam"
        bash -o pipefail -c "<in.mp4 $lossless" | identical - <(bendkit -e "$pipeline" in.mp4 -f pam)
    done <<'END'
jpgglitch -a .2 --seed 4 | ntscify --preset vhs --scale 1 | lolcaption -t 'a|b' -b "it's $"
cmxskin --skin vapor --fit 40x40 | voronoize --cells 30 --matte ellipse | voronoize --cells 9 --opacity .5
juliatile --zoom 1@0..2@0.2 | brickify --studs 8 --stud-size 8
END
}

@test "no shell runs, and errors name the stage and the option" {
    photo 96x64 in.png
    # shellcheck disable=SC2016
    words='$(touch ran) `touch ran` *'
    bendkit -e "lolcaption -t \"$words\"" in.png | identical - <(lolcaption -t "$words" in.png)
    [[ ! -e ran ]]
    refuses 2 'ntscify: --hue takes' bendkit -e 'cmxskin | ntscify --hue red' in.png
    refuses 2 'cannot be a stage' bendkit -e 'cmxskin | rm in.png' in.png
    refuses 2 'stage 2 is empty' bendkit -e 'cmxskin | | ntscify' in.png
    refuses 2 quote bendkit -e "lolcaption -t 'hi" in.png
    refuses 2 'whole chain' bendkit -e 'cmxskin -o out.png' in.png
    refuses 2 'at most 32' bendkit -e "$(printf 'cmxskin | %.0s' {1..32}) cmxskin" in.png
    refuses 2 home-video bendkit --look no-such in.png
    refuses 2 'give -e' bendkit in.png
}

@test "each built-in look changes a photo, and is the file that --print-config shows" {
    photo 96x64 in.png
    holds "$(looks | wc -w) >= 24"
    for look in $(looks); do
        bendkit | grep -c "^  $look " >/dev/null
        bendkit --look "$look" --print-config >saved.look
        bendkit --look "$look" in.png -o out.png
        bendkit --look saved.look in.png -f png | identical - out.png
        convert-im6 out.png -resize 96x64! small.png
        holds "$(psnr in.png small.png) < 30"
    done
}

@test "a look's paths are relative to it, the command line wins, and it reads as people save it" {
    photo 64x48 in.png
    mkdir looks
    echo 'red, navy, gold' >looks/mine.hex
    printf 'version = 1\nfit = 32x32\n[brickify]\npalette = mine.hex\n[cmxskin]\nmono\n' >looks/a.look
    brickify --fit 32x32 --palette looks/mine.hex in.png | cmxskin --mono >expected.png
    bendkit --look looks/a.look in.png | identical - expected.png
    { printf '\xef\xbb\xbf# mine\r\n'; sed 's/^\[b/ [B/; s/ = /=/; s/$/ \r/' looks/a.look; } >looks/b.look
    bendkit --look looks/b.look in.png | identical - expected.png
    bendkit --look looks/a.look --fit 20x20 in.png | identical - <(brickify --fit 20x20 --palette looks/mine.hex in.png | cmxskin --mono)
    bendkit --look looks/a.look -e juliatile --print-config >c.look
    bendkit --look c.look in.png | identical - <(juliatile expected.png)
}

@test "a look needs its version, and can name no output or other look" {
    photo 8x8 in.png
    while IFS='|' read -r message text; do
        printf '%b' "$text" >bad.look
        refuses 2 "$message" bendkit --look bad.look in.png
    done <<'END'
version = 1|[cmxskin]
reads version 1|version = 2\n[cmxskin]
no stage|version = 1
cannot set output|version = 1\noutput = x.png\n[cmxskin]
cannot set out-dir|version = 1\nout-dir = x\n[cmxskin]
cannot set look|version = 1\nlook = bad.look\n[cmxskin]
line 3|version = 1\n[cmxskin]\noutput = x.png
cannot be a stage|version = 1\n[sh]
END
    silent find . -name 'x*'
}

@test "the manual matches the options, and its examples run" { check_manual bendkit; }
