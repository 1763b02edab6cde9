#!/usr/bin/env bats
load helpers

filters() { pixscript --list-presets | awk -F'\t' '$2 != "-" { print $1 }'; }
generators() { pixscript --list-presets | awk -F'\t' '$2 == "-" { print $1 }'; }

# Makes in.png, and alpha.png whose lowest rows are wholly clear.
pictures() {
    photo 301x23 in.png
    convert-im6 in.png \( -size 301x23 gradient: -level 20%,100% \) -alpha off -compose copy-opacity -composite -depth 8 alpha.png
}

# Makes steps.ppm: six frames whose reds are 0, 10 and so on.
steps() { pixscript --size 20x2 -e 't * 250 / 255' -n 6 -f ppm >steps.ppm; }

# Usage: row OPTION...; the bytes of the first frame's first row.
row() { pixscript "$@" -f pam | convert-im6 'pam:-[0]' -crop x1+0+0 -depth 8 rgba:- | od -An -v -tx4 --endian=big | xargs; }

@test "c is the input exactly, and 1 - c its negative" {
    pictures
    for file in in.png alpha.png; do
        cmxskin $file -o plain.pam
        pixscript -e c $file -f pam | identical - plain.pam
        pixscript -e 'src(1 - (1 - x), 2 - y)' $file -f pam | identical - plain.pam
        convert-im6 $file -channel RGB -negate rgba:negative.raw
        pixscript -e 'rgb(1-c.r, 1-c.g, 1-c.b)' $file | convert-im6 - rgba:- | identical - negative.raw
        pixscript -e '1 - c' $file | convert-im6 - rgba:- | identical - negative.raw
    done
    pixscript -e 0.2 alpha.png -o grey.png
    same "$(pixel grey.png 5 9)" "333333$(pixel alpha.png 5 9 | cut -c7-)"
}

@test "src interpolates as ImageMagick does, at each kind of edge" {
    photo 40x30 in.png
    for pair in clamp:edge mirror:mirror wrap:tile; do
        pixscript -e 'src(2 * x - 0.4 + 0.1 * y, 1.7 * y - 0.3 * x - 0.2)' --edges "${pair%:*}" in.png -o ours.png
        convert-im6 in.png -virtual-pixel "${pair#*:}" -interpolate bilinear \
            -fx 'xx = (i + 0.5) / w; yy = (j + 0.5) / h; p{(2 * xx - 0.4 + 0.1 * yy) * w - 0.5, (1.7 * yy - 0.3 * xx - 0.2) * h - 0.5}' theirs.png
        holds "$(worst ours.png theirs.png) <= 1"
    done
    convert-im6 -size 1x1 xc:red xc:red xc:blue +append three.png
    same "$(row three.png --edges clear -e 'src(x + 1.5 / w, y)')" '800080ff 0000ff80 00000000'
}

@test "past is the frame that showed then, for each pixel, and prev is the last output" {
    steps
    pixscript -e 'past(x, y, 0.08)' steps.ppm -o past.apng
    same "$(reds past.apng)" '0 0 0 10 20 30'
    pixscript -e 'past(x, y, 0.05)' steps.ppm -o between.apng
    same "$(reds between.apng)" '0 0 0 10 20 30'
    same "$(row steps.ppm --frame-range 5:6 -e 'past(x, y, floor(x * w) % 4 * dt).r' | cut -c1-44)" \
        '323232ff 282828ff 1e1e1eff 141414ff 323232ff'
    pixscript -e 'prev(x, y) + c' steps.ppm -o sum.apng
    same "$(reds sum.apng)" '0 10 30 60 100 150'
    pixscript -e 'prev(x, y) + past(x, y, 0.08)' steps.ppm -o both.apng
    same "$(reds both.apng)" '0 0 0 10 30 60'
}

@test "past has a limit in time and in memory" {
    steps
    refuses 2 'reaches back 4 seconds at most' pixscript -e 'past(x, y, 5)' steps.ppm
    refuses 2 'reaches back 4 seconds at most' pixscript -e 'knob k = 1, 0, 9; past(x, y, k)' --set k=5 steps.ppm
    convert-im6 -size 2000x2000 xc:red large.ppm
    for script in 'past(x, y, 4)' 'past(x, y, 4) + prev(x, y)'; do
        refuses 1 'over the limit of 1000 MB' pixscript -e "$script" large.ppm --fps 100 -n 400 --frame-range 0:2 -f ppm
    done
    pixscript -e 'past(x, y, 4)' large.ppm -f ppm | identical - <(cmxskin large.ppm -f ppm)
}

@test "--set takes a number, a sweep, a follower or a formula, and each needs what it does elsewhere" {
    convert-im6 -size 4x4 xc:white white.png
    knob=(pixscript -e 'knob k = 0.2, 0, 0.8; k' white.png)
    for pair in 'k=0.4:102 102 102' 'k=0..0.8:0 102 204' 'k=0@0..0.4@0.04:0 102 102' 'k==15 * t:0 153 204'; do
        "${knob[@]}" --set "${pair%:*}" -n 3 -o out.apng
        same "$(reds out.apng)" "${pair#*:}"
    done
    ff -f lavfi -i 'sine=80:d=0.4' -af afade=out:d=0.1 song.wav
    "${knob[@]}" --set 'k=0..0.8~bass' --audio song.wav -o set.apng
    pixscript -e '0.8 * bass' white.png --audio song.wav | identical - <("${knob[@]}" --set 'k==0.8 * bass' --audio song.wav)
    holds "$(reds set.apng | awk '{ print $1 - $NF }') > 50"
    refuses 2 'the sweep of --set needs --frames' "${knob[@]}" --set k=0..0.8
    refuses 2 '--set follows the sound' "${knob[@]}" --set 'k==beat' -n 2
    refuses 2 '--expression follows the sound' pixscript -e bass white.png -n 2
    refuses 2 '--set k takes a number from 0 to 0.8' "${knob[@]}" --set k=1
    refuses 2 "no knob 'j'; it has k" "${knob[@]}" --set j=1
}

@test "faults and limits exit 2 at once, with the place" {
    refuses 2 'line 1, column 8: expected a value' pixscript -e 'src(x +'
    printf '\xef\xbb\xbf# é\r\na = 1\r\nsmoothstpe(0, a, x)\r\n' >bad.pix
    refuses 2 "bad.pix: line 3, column 1: unknown function 'smoothstpe'; did you mean 'smoothstep'?" pixscript --script bad.pix
    refuses 2 "column 11: unknown function 'f'" pixscript -e 'fn f(a) { f(a) }; 1'
    refuses 2 "'src' takes 2 arguments, not 1" pixscript -e 'src(x)'
    refuses 2 "argument 1 of 'src' is a colour" pixscript -e 'src(c, y)'
    refuses 2 "'−' has no meaning" pixscript -e '1 − c'
    refuses 2 'must be a constant' pixscript -e 'repeat t { 1 }'
    refuses 2 'nested more than 64' pixscript -e "$(printf '(%.0s' {1..999})"
    refuses 2 'too long' pixscript -e 'repeat 999 { repeat 999 { repeat 999 { 1 } } }'
    refuses 2 'and the limit is 4000' pixscript -e 's = c; repeat 200 { s = src(s.r, s.g) }'
    refuses 2 'at most 65536 bytes' pixscript -e "$(printf '%70000s' c)"
    refuses 2 'cannot be used together' pixscript -e c --preset melt
}

@test "with --size and no input it is a generator, and in a chain a layer" {
    same "$(row --size 2x1 -e 'rgb(x, y, w / 10)' </dev/null)" '408033ff bf8033ff'
    pixscript --size 8x8 --preset plasma --fps 5 -o plasma.apng
    same "$(probe plasma.apng v nb_read_packets)" 20
    convert-im6 -size 8x8 xc:blue blue.png
    pixscript --size 3x2 -e c <blue.png >small.png
    same "$(size small.png) $(pixel small.png 1 1)" '3x2 0000ffff'
    bendkit -e 'cmxskin | pixscript --size 8x8 -e "rgb(1, 0, 0, 0.2)"' blue.png -o layer.png
    same "$(pixel layer.png 1 1)" 3300ccff
}

@test "each filter changes the picture, and gives the input at an amount of 0" {
    video 48x32 4 -f image2pipe -c:v ppm in.ppm
    pictures
    cmxskin in.ppm -f ppm >plain.ppm
    cmxskin alpha.png -o plain.pam
    same "$(filters | wc -l)" 22
    for preset in $(filters); do
        echo "$preset"
        pixscript --preset "$preset" --set amount=0 in.ppm -f ppm | identical - plain.ppm
        pixscript --preset "$preset" --set amount=0 alpha.png -f pam | identical - plain.pam
        pixscript --preset "$preset" in.ppm -f ppm >out.ppm
        differ out.ppm plain.ppm
    done
}

@test "each preset gives the same in a --frame-range, from its printed script and on every CPU" {
    video 45x32 12 -f image2pipe -c:v ppm in.ppm
    local bytes=$(($(wc -c <in.ppm) / 12))
    for preset in $(filters) $(generators); do
        echo "$preset"
        repeatable pixscript --preset "$preset" in.ppm -f ppm
        pixscript --preset "$preset" --print-script >own.pix
        pixscript --script own.pix in.ppm --frame-range 9:12 -f ppm | identical - <(tail -c $((3 * bytes)) repeatable.reference)
    done
    pictures
    repeatable pixscript --preset kaleido --edges wrap alpha.png -f pam
}

@test "what moves by itself is back after 4 seconds, and a generator has at most 140 characters" {
    photo 48x32 in.png
    for preset in wobble shake slices kaleido edges grain light-leak strobe melt $(generators); do
        echo "$preset"
        pixscript --preset "$preset" in.png --fps 3.25 -n 14 -o 'f%02d.ppm'
        frames=(f??.ppm)
        differ "${frames[0]}" "${frames[1]}"
        holds "$(psnr "${frames[0]}" "${frames[13]}") > 45"
    done
    same "$(generators | wc -l)" 6
    for preset in $(generators); do
        holds "$(pixscript --preset "$preset" --print-script | tail -n +2 | tr -d '\n' | wc -c) <= 140"
    done
}

@test "the contract of every tool" {
    check_manual pixscript
    SLOW=size check_option_limits pixscript photo.jpg
    check_config pixscript photo.jpg --preset bulge --set amount=-0.5 --edges wrap
    check_odd_pictures pixscript --preset wobble
}
