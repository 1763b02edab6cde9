#!/usr/bin/env bats
load helpers

aqua() { aquasound-render "$@" </dev/null; }
# Usage: rms FILE [EFFECT]...; in dB.
rms() { sox "$1" -n "${@:2}" stats 2>&1 | awk '/^RMS lev/ { print $4 == "-inf" ? -200 : $4 }'; }
# Usage: strongest FILE [EFFECT]...; in Hz.
strongest() {
    sox "$1" -n "${@:2}" stat -freq 2>&1 | awk 'NF == 2 && $1 + 0 > 0 && $2 + 0 > most { most = $2; best = $1 } END { print best }'
}
# Usage: is_as_loud FILE LUFS; by ffmpeg's meter, with the true peak under -1 dB.
is_as_loud() {
    local loudness peak
    read -r loudness peak < <(ffmpeg -nostdin -nostats -i "$1" -af apad=whole_dur=0.45,ebur128=peak=true -f null - 2>&1 |
        awk '$1 == "I:" { loudness = $2 } $1 == "Peak:" { print loudness, $2 }')
    holds "($loudness - $2)^2 < 0.25 && $peak < -1"
}
scene() {
    printf '%s\n' 'duration = 0.1' 'pitch = 2000' '[formant1]' 'harmonic = 1' >high.ini
    printf '%s\n' '[scene]' 'duration = 2' 'water = 0' '[theme one]' 'phrase = low, high' 'gap = 0.1' \
        '[layer low]' 'voice.duration = 0.2' 'voice.pitch = 300' 'formant1.harmonic = 1' 'vary = 0' 'pan = -1' 'spread = 0' \
        '[layer high]' 'patch = high.ini' 'pan = 1' 'spread = 0' >song.scene
}

@test "--loudness agrees with ffmpeg, for tones, clicks, short calls and speech" {
    for row in 'dolphin angry -14' 'sperm-whale happy -20' 'shrimp sleepy -23' 'blue-whale scared -16' 'bloop sad -50'; do
        read -r preset emotion lufs <<<"$row"
        aqua --preset "$preset" --emote "$emotion" --loudness "$lufs" -o a.wav
        is_as_loud a.wav "$lufs"
    done
    aqua --kind hit --stereo 1 --loudness -16 -o a.wav
    is_as_loud a.wav -16
    same "$(soxi -s a.wav)" "$(aqua --kind hit --stereo 1 | soxi -s -)"
    lpcsay --loudness -15 --rate 22050 hello there -o a.wav
    is_as_loud a.wav -15
    same "$(soxi -r a.wav)" 22050
}

@test "a loudness out of reach stops a whole batch before it writes" {
    aqua --preset toadfish -o a.ini
    aqua --preset shrimp -o b.ini
    refuses 1 'b.wav: cannot reach -12 LUFS' aqua a.ini b.ini --loudness -12 -d out
    [ ! -e out ]
    refuses 1 'the sound is silent' aqua a.ini --set amp=0 --loudness -20 -o a.wav
    [ ! -e a.wav ]
    refuses 2 'not for the format patch' aqua a.ini --loudness -20 -f patch
}

@test "a loop has its length and its loop points, and neither a click nor a dip at the seam" {
    printf '%s\n' 'pitch = 330.3' 'jitter = 0.002' '[formant1]' 'harmonic = 1' >drone.ini
    for source in drone.ini --preset=whale --preset=humpback-song; do
        aqua "$source" --seamless 1.25 --stereo 0.5 --loudness -14 -o loop.wav
        same "$(soxi -s loop.wav)" 60000
        # The smpl chunk: one loop, forward, from the first sample to the last.
        same "$(od -An -c -j36 -N4 loop.wav | tr -d ' ') $(od -An -tu4 -j72 -N24 loop.wav | xargs)" 'smpl 1 0 0 0 0 59999'
        sox loop.wav loop.wav twice.wav remix 1
        holds "$(rms twice.wav sinc 9k trim 1.245 0.01) < -85"
        holds "$(rms twice.wav trim 1.22 0.06) > $(rms twice.wav) - 1.5"
    done
    aqua drone.ini --seamless 1 -o loop.wav
    holds "$(sox loop.wav -n stats -w 0.02 2>&1 | awk '/^RMS Pk/ { top = $4 } /^RMS Tr/ { print top - $4 }') < 2.5"
    refuses 2 'one loop' aqua --kind coin --count 2 --seamless 1
}

@test "stereo is wide and balanced, and its sum is the mono sound" {
    for preset in toadfish bubbles; do
        aqua --preset $preset --stereo 1 -o wide.wav
        holds "($(rms wide.wav remix 1) - $(rms wide.wav remix 2))^2 < 0.1"
        holds "$(rms wide.wav remix 1v0.5,2v-0.5) > $(rms wide.wav remix 1) - 7"
        holds "$(rms wide.wav remix 1v0.5,2v0.5) > $(rms wide.wav remix 1) - 2"
        sox -D wide.wav sum.wav remix 1v0.5,2v0.5 norm -1
        aqua --preset $preset -o mono.wav
        sox -D -m -v 1 sum.wav -v -1 mono.wav difference.wav
        holds "$(rms difference.wav) < $(rms mono.wav) - 35"
    done
    aqua --kind coin --stereo 0 -o same.wav
    same "$(soxi -c same.wav) $(rms same.wav remix 1v0.5,2v-0.5)" '2 -200'
}

@test "distance dulls and wets" {
    aqua --preset orca -o near.wav
    aqua --preset orca --distance 0.8 -o far.wav
    holds "$(rms far.wav sinc 5k) - $(rms far.wav) < $(rms near.wav sinc 5k) - $(rms near.wav) - 10"
    holds "$(rms far.wav trim 1.5 0.5) > $(rms near.wav trim 1.5 0.5) + 10"
}

@test "twenty seeds of a kind differ, and have its shape" {
    for kind in coin laser jump explosion hit powerup; do
        aqua --kind $kind --count 20 -d $kind
        same "$(cksum $kind/* | cut -d' ' -f1 | sort -u | wc -l)" 20
    done
    for row in 'coin > 1.2' 'laser < 0.5' 'jump > 1.3' 'powerup > 1.8'; do
        read -r kind shape <<<"$row"
        for file in "$kind"/*0[1-5].wav; do
            holds "$(strongest "$file" trim -0.08 0.05) / $(strongest "$file" trim 0.005 0.035) $shape"
        done
    done
    holds "$(soxi -D hit/* | sort -n | tail -1) <= 0.2"
    file=explosion/explosion-001.wav
    holds "$(rms $file sinc 2k trim 0 0.1) - $(rms $file trim 0 0.1) > $(rms $file sinc 2k trim 0.6) - $(rms $file trim 0.6) + 10"
    aqua --kind laser -s 3 -o laser.ini
    aqua laser.ini | identical - laser/laser-003.wav
    aqua --kind laser -s 3 --combine whale -o cross.wav
    holds "$(soxi -D cross.wav) > 2 * $(soxi -D laser/laser-003.wav)"
}

@test "--name fills its fields, and refuses what is unknown or would clash" {
    aqua --kind jump --emote sad -s 9 --count 2 --name '{preset}-{emote}-{seed} 100%s' -d out
    same "$(cd out && echo *)" 'jump-sad-10 100%s.wav jump-sad-9 100%s.wav'
    mkdir -p in/deep
    aqua --kind coin -o in/deep/a.b.ini
    aqua --kind hit -o in/c.ini
    aqua -r in --name '{emote}.{preset}' -d files
    same "$(cd files && find . -type f | sort | xargs)" './deep/neutral.a.b.wav ./neutral.c.wav'
    refuses 2 "unknown field '{mood}'" aqua --name '{mood}' -d none
    refuses 2 'would clash' aqua --count 2 --name '{preset}' -d none
    refuses 1 'would both be written' aqua in/c.ini in/deep/a.b.ini --name '{seed}' -d none
    refuses 2 'give -d' aqua --name x
    [ ! -e none ]
}

@test "a chart puts a tone on its frequency's row, and a sheet holds every take" {
    printf '%s\n' 'pitch = 2000' '[formant1]' 'harmonic = 1' >tone.ini
    aqua tone.ini -o tone.png
    pngcheck -q tone.png
    # 420 rows run from 24 kHz down to 30 Hz, so 2 kHz is at 420 ln(12) / ln(800).
    row=$(convert-im6 tone.png -crop 1x420+610+140 -colorspace gray -depth 8 gray:- | od -An -v -tu1 -w1 |
        awk '$1 > most { most = $1; row = NR - 1 } END { print row }')
    holds "($row - 156)^2 <= 4"
    aqua --kind coin --count 6 -o sheet.png
    same "$(size sheet.png)" 1952x788
    refuses 2 'a sheet holds 400' aqua --kind coin --count 401 -o big.png
}

# bats test_tags=threads
@test "a scene plays its phrase in order and in place, and reads back" {
    scene
    aqua song.scene --stereo 1 -o song.wav
    same "$(soxi -s song.wav)" 96000
    holds "($(strongest song.wav remix 1 trim 0.03 0.15) - 300)^2 < 400"
    holds "$(strongest song.wav remix 2 trim 0.3 0.1) > 1500"
    holds "$(rms song.wav remix 1 sinc -600) > $(rms song.wav remix 2 sinc -600) + 10"
    aqua song.scene --stereo 1 -j 1 | identical - song.wav
    mkdir away
    aqua song.scene --mutate 0.2 --emote sad --combine orca -o away/saved.ini
    aqua away/saved.ini | identical - <(aqua song.scene --mutate 0.2 --emote sad --combine orca)
    aqua song.scene --set layer.low.voice.pitch=500 --set duration=1 -o set.wav
    holds "($(strongest set.wav trim 0.03 0.15) - 500)^2 < 400 && $(soxi -s set.wav) == 48000"
}

@test "the reef has shrimp, fish and swell, and only its creatures feel" {
    aqua --preset reef --set duration=4 -o a.wav
    for band in -120 300-900 3k-15k; do holds "$(rms a.wav sinc $band) > -50"; done
    aqua --preset reef --set duration=4 -s 2 -o b.wav
    differ a.wav b.wav
    layer() { aqua --preset reef -f patch "${@:2}" | sed -n "/layer $1/,/^$/p" | cksum; }
    for change in --emote=angry --mutate=0.3 --combine=whale; do
        same "$(layer swell $change)" "$(layer swell)"
        [ "$(layer croaker $change)" != "$(layer croaker)" ]
    done
    same "$(aqua --kind coin --combine humpback-song -f patch | grep -c '^\[theme')" 3
}

@test "a faulty scene is refused with its line" {
    for row in "[layer a]|rate = 201|line 3: rate: takes values from 0 to 200" "[layer a]|pitch = 3|as in voice.pitch" \
        "[layer a]|[layer A]|already" "[layer a]|preset = reef|not a creature" "[layer a]|patch = gone.ini|gone.ini" \
        "[layer a]|[theme t]|needs a phrase" "[theme t]|phrase = b|there is no layer 'b'" "version = 2||version '2' is unknown" \
        "duration = 1|Duration = 2|already set" "[layer two words]||one word" "||needs a [layer"; do
        IFS='|' read -r first second message <<<"$row"
        printf '%s\n' '[scene]' "$first" "$second" >bad.ini
        refuses 1 "$message" aqua bad.ini
    done
    refuses 1 'the limits are 100000 calls' aqua --preset reef --set duration=3600 --set layer.shrimp.rate=200
    refuses 2 "there is no layer 'cod'" aqua --preset reef --set layer.cod.rate=1
    refuses 2 'this is a patch' aqua --preset whale --set scene.duration=1
}

@test "the dolphin clicks, anger keeps a whistle high, and curiosity rises" {
    aqua --preset dolphin --set formant1.active=no --set formant2.active=no --set repeat=1 --water 0 -o clicks.wav
    # The rate's mean over 0.62 s is 39 a second.
    count=$(sox clicks.wav -t dat - | awk '$2^2 > 0.0004 && $1 > last + 0.004 { count++; last = $1 } END { print count }')
    holds "$count >= 21 && $count <= 25"
    for preset in dolphin beluga; do
        aqua --preset $preset --emote angry -o a.wav
        holds "$(rms a.wav sinc -1k) < $(rms a.wav) - 35"
    done
    for preset in whale dolphin orca beluga seal toadfish bubbles bloop; do
        aqua --preset $preset --emote curious --set repeat=1 --set duration=2 --set pitch_lfo=0 --water 0 \
            --set formant1.harmonic=1 --set formant2.active=no --set formant3.active=no -o a.wav
        holds "$(strongest a.wav trim 2.05 0.1) > 1.2 * $(strongest a.wav trim 1.45 0.1)"
    done
}
