#!/usr/bin/env bats
load helpers

# Usage: spread FILE CROP; the largest range of any channel within it, in levels.
spread() { convert-im6 "$1" -crop "$2" -separate -format '%[fx:round(255*(maxima-minima))]\n' info: | sort -n | tail -n 1; }

# Usage: colourfulness FILE; mean chroma, in levels.
colourfulness() { convert-im6 "$1" -colorspace HCL -channel G -separate -format '%[fx:255*mean]' info:; }

# Usage: wave MHZ RED GREEN BLUE; a sine across one line of 753 samples, with these amplitudes about middle grey.
wave() {
    awk -v f="$1" -v r="$2" -v g="$3" -v b="$4" 'BEGIN {
        print "P3 753 8 255"
        for (i = 0; i < 753 * 8; i++) { s = sin(6.2831853 * f * (i % 753) / 14.31818); printf "%.0f %.0f %.0f\n", 128 + r * s, 128 + g * s, 128 + b * s }
    }'
}

# Usage: gain_at MHZ RED GREEN BLUE OPTION...; of the red channel.
gain_at() {
    wave "${@:1:4}" | ntscify --preset svideo --noise 0 "${@:5}" |
        convert-im6 - -crop 600x1+70+4 -format "%[fx:255*sqrt(2)*standard_deviation.r/$2]" info:
}

@test "75% colour bars come back within 3 levels, with no ripple" {
    convert-im6 -size 1x1 'xc:#bfbfbf' 'xc:#bfbf00' 'xc:#00bfbf' 'xc:#00bf00' 'xc:#bf00bf' 'xc:#bf0000' 'xc:#0000bf' +append -depth 8 colours.ppm
    convert-im6 colours.ppm -sample '630x48!' bars.ppm
    for options in composite svideo vhs pal 'composite --decoder comb' 'composite --decoder comb3' 'composite --interlace' 'nes --nes-rgb'; do
        echo "$options"
        # shellcheck disable=SC2086
        ntscify --noise 0 --preset $options bars.ppm -o out.ppm
        convert-im6 out.ppm -sample '7x1!' centres.ppm
        holds "$(worst colours.ppm centres.ppm) <= 3"
    done
}

@test "flat colour ripples by at most 1 up to the edges, and grey stays grey" {
    convert-im6 -size 256x30 'xc:#b53120' -depth 8 flat.ppm
    convert-im6 -size 256x30 'xc:#666666' -depth 8 grey.ppm
    for options in composite svideo rf vhs vhs-lp vhs-ep pal mono nes 'nes --window 8' 'nes --window 8 --emphasis green' 'nes --merge-fields'; do
        echo "$options"
        # shellcheck disable=SC2086
        ntscify --noise 0 --preset $options flat.ppm -o out.ppm
        holds "$(spread out.ppm 100%x100%) <= 1"
        # shellcheck disable=SC2086
        [[ $options == *emphasis* ]] || holds "$(ntscify --noise 0 --preset $options grey.ppm | colourfulness -) < 0.1"
    done
}

@test "stripes near the subcarrier turn coloured in composite, and not in S-Video or through a comb" {
    wave 3.5 100 100 100 >stripes.ppm
    holds "$(ntscify --noise 0 stripes.ppm | colourfulness -) > 60"
    holds "$(ntscify --noise 0 --preset svideo stripes.ppm | colourfulness -) < 0.1"
    holds "$(ntscify --noise 0 --decoder comb stripes.ppm | colourfulness -) < 1"
}

@test "the stated bandwidths are 3 dB down" {
    near_half_power() { holds "$1 > 0.67 && $1 < 0.74"; }
    near_half_power "$(gain_at 4.2 90 90 90)"
    near_half_power "$(gain_at 2 90 90 90 --luma-bandwidth 2)"
    near_half_power "$(gain_at 1.4 90 90 90 --luma-bandwidth 7 --tape-speed ep)"
    # Along I, then along Q.
    near_half_power "$(gain_at 1.3 57.4 -16.3 -66.4)"
    near_half_power "$(gain_at 0.6 37.3 -38.8 102.2)"
    holds "$(gain_at 0.5 90 90 90) > 0.98 && $(gain_at 4 90 90 90 --tape-speed sp) < 0.2"
}

@test "NES artifacts repeat every three rows, and its colours are near the published palette" {
    convert-im6 -size 32x12 xc:black -fill white -draw 'line 9,0 9,11' -depth 8 line.ppm
    ntscify --preset nes --scale 1 line.ppm -o out.ppm
    same "$(size out.ppm)" 37x12
    same "$(worst 'out.ppm[37x6+0+0]' 'out.ppm[37x6+0+3]')" 0
    holds "$(worst 'out.ppm[37x6+0+0]' 'out.ppm[37x6+0+1]') > 30"
    for colour in 4240ff b53120 388700 64b0ff ffffff; do
        convert-im6 -size 4x4 "xc:#$colour" -depth 8 flat.ppm
        ntscify --preset nes --scale 1 flat.ppm | convert-im6 - -crop 4x4+0+0 out.ppm
        holds "$(worst flat.ppm out.ppm) < 45"
    done
    same "$(photo 256x240 ppm:- | ntscify --preset nes | size -)" 585x480
}

@test "size and alpha are kept, and a big picture gets a television's detail" {
    convert-im6 -size 700x500 gradient:red-none -depth 8 in.png
    ntscify --preset vhs in.png -o out.png
    identical <(convert-im6 in.png -alpha extract gray:-) <(convert-im6 out.png -alpha extract gray:-)
    convert-im6 -size 3000x1000 pattern:gray50 -depth 8 fine.ppm
    ntscify --preset composite --noise 0 fine.ppm -o out.ppm
    same "$(size out.ppm)" 3000x1000
    holds "$(spread out.ppm 2000x800+500+100) < 8"
}

@test "dots crawl in a stream, --scroll moves a still, and --interlace weaves two frames" {
    photo 320x240 in.ppm
    ntscify --preset composite --noise 0 -n 3 in.ppm -o 'f%d.ppm'
    differ f0.ppm f1.ppm
    identical f0.ppm f2.ppm
    ntscify --preset composite --noise 0 --scroll 5,-3 -n 3 --frame-range 2: in.ppm | identical - <(convert-im6 in.ppm -roll +10-6 ppm:- | ntscify --preset composite --noise 0)
    convert-im6 -size 640x32 xc:black xc:white -depth 8 ppm:- | ntscify --preset composite --noise 0 --interlace --frame-range 1: -o woven.ppm
    same "$(pixel woven.ppm 9 10) $(pixel woven.ppm 9 11)" '000000ff ffffffff'
}

# Usage: moire FILE; the range of its middle's light, in levels, once lines and mask are blurred away.
moire() {
    ff -i "$1" -vf 'crop=600:600,format=gbrp16le,lutrgb=r=val*val/maxval:g=val*val/maxval:b=val*val/maxval,gblur=sigma=9:steps=4,lutrgb=r=sqrt(val*maxval):g=sqrt(val*maxval):b=sqrt(val*maxval)' light.png
    spread light.png 480x480+60+60
}

# Usage: scanlines FILE X; how many times that column rises through its mean.
scanlines() {
    convert-im6 "$1" -crop "1x9999+$2+0" -depth 8 gray:- | od -An -v -tu1 -w1 |
        awk '{ v[NR] = $1; sum += $1 } END { for (i = 1; i <= NR; i++) n += v[i] > sum / NR && v[i - 1] <= sum / NR; print n }'
}

@test "scanlines and masks have no moire at an awkward size, at 1080p or at 4K" {
    convert-im6 -size 1002x1110 xc:gray -depth 8 in.ppm
    ntscify --noise 0 --scanlines 1 --mask grille in.ppm -o out.ppm
    holds "$(spread out.ppm 100%x100%) > 60 && $(moire out.ppm) <= 2"
    convert-im6 -size 256x224 xc:gray -depth 8 game.ppm
    for shape in 1920x1080 3840x2160; do
        ntscify --preset crt --size "$shape" game.ppm -o out.ppm
        same "$(size out.ppm)" "$shape"
        holds "$(moire out.ppm) <= 2"
    done
}

@test "crt has a scanline for each row, --lines has as many as it says, and a bright beam is wider" {
    convert-im6 -size 32x224 xc:gray30 xc:white +append -depth 8 game.ppm
    ntscify --preset crt --size 400x1080 --mask none --curve 0 --glow 0 game.ppm -o out.ppm
    same "$(scanlines out.ppm 100) $(scanlines out.ppm 300) $(pixel out.ppm 5 500)" '224 224 000000ff'
    lit() { convert-im6 out.ppm -crop "1x1080+$1+0" -format '%[fx:mean/maxima]' info:; }
    holds "$(lit 300) > 1.2 * $(lit 100)"
    ntscify --noise 0 --lines 150 --scanlines 1 --scale 4 game.ppm -o out.ppm
    same "$(scanlines out.ppm 50)" 150
}

@test "copies wear: detail fades, and colour slides further each time" {
    # 80 cycles across the picture.
    holds "$(gain_at 1.52 60 60 60 --preset vhs) > 0.9 && $(gain_at 1.52 60 60 60 --preset vhs --generations 8) < 0.5"
    convert-im6 -size 320x8 'xc:#b06060' 'xc:#609090' +append -depth 8 edge.ppm
    last=320
    for copies in 1 2 4 8; do
        reddish=$(ntscify --preset vhs --noise 0 --generations "$copies" edge.ppm -f ppm | tail -c 1920 | od -An -v -tu1 -w3 | awk '$1 > $2 + 16' | wc -l)
        holds "$reddish > $last"
        last=$reddish
    done
}

@test "most frames of vhs have no dropouts, and those that do come together" {
    convert-im6 -size 64x480 xc:gray20 -depth 8 in.ppm
    streaked() {
        ntscify --preset vhs --luma-noise 0 --chroma-noise 0 --head-switch 0 -n 90 "$@" in.ppm -f ppm |
            ff -f ppm_pipe -i - -vf signalstats,metadata=print:key=lavfi.signalstats.YMAX:file=- -f null - |
            awk -F= '/YMAX/ { hit = $2 > 75; frames += hit; bursts += hit && !last; last = hit } END { print frames, bursts }'
    }
    read -r frames bursts < <(streaked)
    holds "$frames > 5 && $frames < 35 && $bursts < $frames / 2"
    read -r frames bursts < <(streaked --bursts 0)
    holds "$frames > 60"
}

@test "nes keeps the hue of skin, and a game's colours stay flat" {
    hue() { convert-im6 "$1" -scale 1x1! -colorspace HSL -format '%[fx:360*r]' info:; }
    for skin in f1c8a8 d2a078 a87850 70482c; do
        convert-im6 -size 8x8 "xc:#$skin" -depth 8 skin.ppm
        ntscify --preset nes --dither always skin.ppm -o out.ppm
        near "$(hue skin.ppm)" "$(hue out.ppm)" 10
    done
    ntscify --preset nes skin.ppm | identical - <(ntscify --preset nes --dither never skin.ppm)
    photo 128x96 in.ppm
    ntscify --preset nes in.ppm | identical - <(ntscify --preset nes --dither always in.ppm)
}

@test "nes gives a photo 240 lines, and a grey sky no colour" {
    photo 300x720 in.ppm
    ntscify --preset nes in.ppm -o out.ppm
    convert-im6 out.ppm -sample '100%x33.3333%' -sample '100%x300%' held.ppm
    same "$(worst out.ppm held.ppm)" 0
    convert-im6 -size 32x64 'gradient:#9a98a6-#dcd8e2' -depth 8 sky.ppm
    holds "$(ntscify --preset nes --dither always sky.ppm | colourfulness -) < 0.1"
    # A dull purple has colour in every row, not in one of four.
    convert-im6 -size 32x16 'xc:#8a6f9c' -depth 8 dusk.ppm
    ntscify --preset nes --dither always --scale 1 dusk.ppm -o out.ppm
    for row in 4 5 6 7; do holds "$(colourfulness "out.ppm[16x1+8+$row]") > 25"; done
}

@test "fine scanlines repeat exactly at any height" {
    for height in 410 450 530 610 700 790; do
        convert-im6 -size "16x$height" xc:gray -depth 8 in.ppm
        ntscify --noise 0 --glow 0 --scale 1 in.ppm -o out.ppm
        holds "$(spread out.ppm 1x300+8+20) > 8"
        holds "$(worst 'out.ppm[1x300+8+20]' 'out.ppm[1x300+8+32]') <= 1"
    done
}

# bats test_tags=threads
@test "every CPU level agrees" {
    photo 131x97 in.ppm
    repeatable ntscify --preset vhs-ep --ghost 0.3 -n 3 --scale 1 in.ppm
    repeatable ntscify --preset camcorder -n 3 --scale 1 in.ppm
    repeatable ntscify --preset crt --size 401x300 in.ppm
    repeatable ntscify --preset nes --scale 2 --curve 0.5 --glow 0.5 --mask slot --scanlines 0.5 in.ppm
}

@test "the manual matches the options, and its examples run" { check_manual ntscify; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 9x7 in.ppm
    SLOW=size check_option_limits ntscify --preset vhs --scale 2 in.ppm
    check_odd_pictures ntscify --preset vhs-ep
    SANITIZED=1 check_odd_pictures ntscify --preset nes --curve 1 --glow 1 --interlace
    SANITIZED=1 check_odd_pictures ntscify --preset camcorder --scale 1
    SANITIZED=1 check_odd_pictures ntscify --preset crt --size 90x70
    check_config ntscify in.ppm --preset rf --ghost 0
}
