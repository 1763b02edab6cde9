#!/usr/bin/env bats
# ntscify's camera, display and sound.
load helpers

# Usage: level FILE CROP [EXPRESSION]; the mean within it, or that expression, in levels.
level() { convert-im6 "$1" -crop "$2" -format "%[fx:255*(${3:-mean})]" info:; }

clean() { ntscify --preset svideo --noise 0 --scale 1 "$@"; }

# Usage: tone HZ PEAK; makes in.nut, a second of it.
tone() { ff -f lavfi -i color=s=16x16:d=1 -f lavfi -i "aevalsrc=$2*sin(2*PI*$1*t):s=32000:d=1" -c:v rawvideo -c:a pcm_s16le in.nut; }

# Usage: taped OPTION...; the sound of in.nut after ntscify, a sample a line, without its first tenth of a second.
taped() { ntscify --scale 1 "$@" in.nut -f nut | ff -i - -ss 0.1 -f s16le - | od -An -v -td2 -w2; }

decibels() { awk '{ sum += $1 * $1 } END { print 10 * log(sum / NR / 2 ^ 30 + 1e-12) / log(10) }'; }

@test "camcorder is 4:3, and far from its input even as a thumbnail with no display" {
    for seed in 1 2 3; do
        photo 400x225 in.ppm "$seed"
        ntscify --preset camcorder --osd none --subject center -s "$seed" in.ppm -o out.ppm
        same "$(size out.ppm)" 600x450
        cmxskin --cover 160x120 in.ppm -o before.ppm
        cmxskin --fit 160x120 out.ppm -o after.ppm
        score=$(psnr before.ppm after.ppm)
        holds "$score > 15 && $score < 28"
    done
}

@test "each part of the camera does its own job" {
    convert-im6 -size 200x60 xc:black xc:gray50 xc:white +append -depth 8 steps.ppm
    clean --lift 0.5 steps.ppm -o out.ppm
    near "$(level out.ppm 9x9+90+20)" 32 3
    clean --exposure 1 steps.ppm -o out.ppm
    near "$(level out.ppm 9x9+290+20)" '127 * 2 ^ (1 / 2.2)' 3
    clean --warmth 1 steps.ppm -o out.ppm
    holds "$(level out.ppm 9x9+290+20 mean.r-mean.b) > 25"
    clean --bloom 1 steps.ppm -o out.ppm
    holds "$(level out.ppm 4x9+390+20) > 140 && $(level out.ppm 9x9+290+20) < 130"
    clean --halo 1 steps.ppm -o out.ppm
    holds "$(level out.ppm 2x9+202+20) > 140 && $(level out.ppm 2x9+396+20) < 115"
}

@test "exposure, white balance and the view wander smoothly" {
    convert-im6 -size 64x48 xc:gray50 -depth 8 grey.ppm
    for drift in exposure-drift white-drift; do
        clean "--$drift" 1 -n 150 grey.ppm -o out.nut
        read -r range step < <(reds out.nut | tr ' ' '\n' | awk 'NR == 1 { low = high = last = $1 } $1 < low { low = $1 } $1 > high { high = $1 }
            ($1 - last) ^ 2 > step ^ 2 { step = $1 - last } { last = $1 } END { print high - low, step }')
        holds "$range >= 5 && ($step) ^ 2 <= 9"
    done
    photo 160x120 in.ppm
    clean --shake 1 -n 30 in.ppm -o 'shaken%d.ppm'
    holds "$(psnr shaken0.ppm shaken29.ppm) < $(psnr shaken0.ppm shaken1.ppm) - 3"
}

@test "the clock runs with the video into a new year, and shows the file's own date only if asked, in local time" {
    convert-im6 -size 320x240 xc:navy -depth 8 in.ppm
    clean --date '1999-12-31 23:59:59' --fps 2 -n 3 in.ppm -o 'f%d.ppm'
    identical f0.ppm f1.ppm
    differ f1.ppm f2.ppm
    clean --date 2000-01-01 in.ppm -f ppm | identical - f2.ppm
    ff -i in.ppm -metadata creation_time=2019-07-04T12:30:00Z -pix_fmt yuv420p dated.mp4
    TZ=EST5 clean --date file dated.mp4 -f ppm | identical - <(clean --date '2019-07-04 07:30' dated.mp4 -f ppm)
    clean --osd date,clock dated.mp4 -f ppm | identical - <(clean --date '1994-07-23 16:05' dated.mp4 -f ppm)
}

@test "camcorder keeps an upright picture upright, and a bright sky blue" {
    convert-im6 -size 360x640 'xc:#c8dcf5' -depth 8 sky.ppm
    ntscify --preset camcorder --osd none sky.ppm -o out.ppm
    same "$(size out.ppm)" 360x480
    holds "$(level out.ppm 99x99+99+99 mean.r) < 222 && $(level out.ppm 99x99+99+99 mean.b-mean.r) > 12"
}

@test "the display smears with the tape, and a bad date is a usage error" {
    convert-im6 -size 320x240 xc:black -depth 8 in.ppm
    clean --osd play in.ppm -o sharp.ppm
    clean --osd play --tape-speed ep --luma-bandwidth 0.5 in.ppm -o worn.ppm
    holds "$(level sharp.ppm 99x30+10+10 standard_deviation) > 1.15 * $(level worn.ppm 99x30+10+10 standard_deviation)"
    holds "$(level worn.ppm 99x30+10+10) > 10 && $(level worn.ppm 320x180+0+60) == 0"
    for date in 1994-02-29 1994-13-01 '1994-07-23 25:00' 23/7/94 yesterday ''; do
        refuses 2 '--date takes' ntscify --date "$date" in.ppm
    done
    refuses 2 'not both' ntscify --osd play,rec in.ppm
}

@test "tape narrows the sound, more when slow or copied, and vhs leaves it alone" {
    tone 1000 0.2
    near "$(taped --preset camcorder | decibels)" -17 1
    taped --preset vhs | identical - <(ff -i in.nut -ss 0.1 -f s16le - | od -An -v -td2 -w2)
    tone 40 0.2
    holds "$(taped --preset camcorder | decibels) < -32"
    tone 6000 0.2
    first=$(taped --preset camcorder | decibels)
    holds "$first < -21 && $(taped --preset camcorder --tape-speed ep | decibels) < $first - 6"
    holds "$(taped --preset camcorder --generations 4 | decibels) < $first - 6"
}

@test "tape hisses, saturates and wavers in pitch" {
    tone 1000 0
    hiss=$(taped --tape-sound 0.5 | decibels)
    holds "$hiss > -56 && $hiss < -42 && $(taped --tape-sound 0.5 --generations 4 | decibels) > $hiss + 2"
    tone 1000 0.9
    holds "$(taped --tape-sound 0.5 | decibels) < -3.9 - 1.5"
    # The range of the pitch over stretches of 25 cycles, in parts of a thousand.
    wow=$(taped --tape-sound 0.5 | awk 'last < 0 && $1 >= 0 && cycles++ % 25 == 0 { at = NR - $1 / ($1 - last); if (start) print 8e5 / (at - start); start = at }
        { last = $1 }' | sort -n | sed -n '1p;$p' | paste -sd-)
    holds "-($wow) > 2 && -($wow) < 15"
}
