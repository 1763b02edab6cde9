#!/usr/bin/env bats
load helpers

aqua() { aquasound-render "$@"; }
measure() { sox "$1" -n stats 2>&1 | awk -v name="$2" 'index($0, name) == 1 { print $NF }'; }
value() { awk -v key="$1" '$1 == key { sub(/.*= /, ""); print; exit }'; }
strongest() { sox "$1" -n stat -freq 2>&1 | awk 'NF == 2 && $1 + 0 > 0 && $2 + 0 > most { most = $2; best = $1 } END { print best }'; }
example() {
    printf '%s\n' '[voice]' 'duration = 0.3' 'pitch = 0:120 0.4:300^2 1:90' 'lfo_freq = 6' 'lfo_weight = 0:0 1:1' \
        'pitch_lfo = 0.1' '[formant1]' 'tonal = yes' 'freq = 900' 'width = 200' 'skirt = 0' 'amp = 0:0 0.1:1 1:0' >a.ini
}

@test "version 1 keeps its keys and their defaults" {
    same "$(aqua -f patch <<<$'[voice]\nversion = 1' | tr -d ' ' | xargs)" "[voice] version=2 duration=1.5 pitch=150 pitch_lfo=0 \
lfo_freq=6 lfo_weight=1 amp=1 jitter=0 clicks=0 repeat=1 gap=0.1 repeat_pitch=1 repeat_amp=1 scatter=0 compress=0 \
water=0 peak=-1 seed=1 [formant1] active=yes tonal=yes freq=900 freq_lfo=0 harmonic=0 width=200 width_lfo=0 skirt=0 \
skirt_lfo=0 amp=1 amp_lfo=0 noise=0 fm=0 fm_ratio=0.5"
    refuses 1 "line 2: version '3' is unknown" aqua <<<$'[voice]\nversion = 3'
    for key in $(aqua --preset dolphin -f patch | awk '$2 == "=" { print $1 }'); do
        grep -q "^\.It $key\*\? Ta" "$ROOT/man/aquasound-patch.5"
    done
}

@test "each preset is clean, lies in its range, and reads back" {
    aqua </dev/null | identical - <(aqua --preset whale)
    for row in whale:110:600 dolphin:5000:15000 orca:900:2600 beluga:2000:6000 seal:250:3500 blue-whale:15:100 \
        sperm-whale:600:12000 walrus:440:550 croaker:300:1000 toadfish:180:220 shrimp:2000:15000 bubbles:400:3000 bloop:40:310; do
        IFS=: read -r name low high <<<"$row"
        aqua --preset "$name" >a.wav
        same "$name $(soxi -r a.wav) $(soxi -c a.wav) $(measure a.wav 'Pk lev')" "$name 48000 1 -1.00"
        holds "($(measure a.wav DC))^2 < 1e-8"
        hz=$(strongest a.wav)
        holds "$hz >= $low && $hz <= $high"
        aqua --preset "$name" -f patch | aqua - | identical - a.wav
    done
    same "$(aqua --list-presets | wc -l)" 18
}

@test "a patch carries its seed, and steps chain" {
    aqua --random -s 9 --mutate 0.3 --combine orca -f patch >a.ini
    aqua --random -s 9 --mutate 0.3 --combine orca --emote angry | identical - <(aqua a.ini --emote angry)
    aqua a.ini --emote sad --intensity 0 -f patch | identical - a.ini
}

@test "mix 0 and 1 give the parents, and between them is a child" {
    for mode in splice morph; do
        cross() { aqua --preset croaker --combine-mode $mode -f patch --combine "$@"; }
        cross orca --mix 0 | identical - <(aqua --preset croaker -f patch)
        cross orca --mix 1 | identical - <(aqua --preset orca -f patch)
        cross croaker | identical - <(aqua --preset croaker -f patch)
    done
    echo 'pitch = 400' >high.ini
    same "$(aqua --combine high.ini --combine-mode morph -f patch <<<'pitch = 100' | value pitch)" 200
    for seed in 1 2 3; do aqua --combine high.ini -s $seed -o $seed.ini <<<'pitch = 100'; done
    differ 1.ini 2.ini
    same "$(value pitch <3.ini | grep -oP ':\K\d+' | sort -u | xargs)" '100 400'
}

@test "a patch is taken as people save it" {
    example
    aqua a.ini >a.wav
    for edit in 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/.*/\U&/' 's/ = /=/; s/^/\t/; s/$/ ; note/' 's/\([0-9]\) \([0-9]\)/\1, \2/g' \
        's/formant1/Formant 1/' '1s/^/version = 1\n/' "\$a[formant2]\nactive = no"; do
        sed "$edit" a.ini | aqua - | identical - a.wav
    done
}

@test "mistakes are named, and limits are refused at once" {
    example
    wrong() { sed "$1" a.ini >b.ini && refuses 1 "b.ini: $2" aqua b.ini; }
    wrong 's/^freq/frek/' "line 9: unknown key 'frek'"
    wrong 's/^skirt = 0/skirt = 8/' 'line 11: formant1.skirt: takes values from 0 to 7'
    wrong 's/0.4:300/0,4:300/' 'line 3: voice.pitch: expected'
    wrong 's/1:90/0.2:90/' 'line 3: voice.pitch: time 0.2 comes after 0.4'
    wrong 's/900/nan/' 'line 9: formant1.freq'
    wrong 's/^width/freq/' 'line 10: formant1.freq: already set on line 9'
    wrong 's/formant1/formant9/' 'line 7: unknown section'
    wrong 's/0.3/3601/' 'line 2: voice.duration'
    wrong d 'empty input'
    refuses 1 'one hour' aqua a.ini --set duration=2000 --set repeat=2
    refuses 1 'one hour' aqua a.ini --set duration=2000 --count 2
    points() { echo "pitch = $(seq "$1" | awk '{ printf "%.5f:%d^2 ", $1 / 10001, 100 + $1 % 50 }')"; }
    points 10000 | aqua --combine whale --emote sad -f patch | aqua --set duration=0.1 >/dev/null
    points 10001 | refuses 1 'more than 10000 points' aqua
    refuses 2 "--set: unknown key 'pich'" aqua a.ini --set pich=3
    refuses 2 '--combine takes' aqua a.ini --combine kraken
    refuses 2 'only one of' aqua a.ini --random
    refuses 2 'use -d' aqua --random --count 2 -f patch
}

@test "counts and folders give what single runs give" {
    example
    aqua --random --count 3 -s 5 -d out
    aqua --random -s 7 | identical - out/random-007.wav
    differ out/random-005.wav out/random-006.wav
    aqua a.ini --mutate 0.2 --count 2 -f patch -d kin
    touch kin/notes.txt
    aqua kin -d sounds
    aqua a.ini --mutate 0.2 -s 2 | identical - sounds/a-002.wav
    same "$(aqua a.ini --set repeat=3 --set gap=0.05 --rate 8000 | soxi -s -)" 8000
}

@test "another program draws the plot" {
    aqua --preset toadfish -o a.svg
    grep -q formant2.freq a.svg
    ffmpeg -v error -nostdin -i a.svg a.png
    holds "$(identify-im6 -format %k a.png) > 50"
}

@test "the contract holds" {
    example
    check_manual aquasound-render
    SLOW="count ${SANITIZED:+seamless}" check_option_limits aquasound-render a.ini --combine bloop --emote sad --set duration=0.05 --water 0
    check_config aquasound-render a.ini --combine seal --mix 0.3 --set 'formant1.freq=0:700 1:900' --emote happy -s 4
}

# bats test_tags=threads
@test "the sound is the same at any CPU level and number of threads" {
    repeatable aquasound-render --preset orca --emote angry --set clicks=30
}
