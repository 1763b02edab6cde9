#!/usr/bin/env bats
# Hearing a song: its beats, the followers that go by them, and its lyrics.
load helpers
load beats

# Usage: follow SIGNAL OPTION...; its value at each frame, 0 to 100.
follow() {
    pixscript -e "$1" --size 2x2 "${@:2}" -o followed.apng
    reds followed.apng | xargs -n 1 | awk '{ printf "%.0f\n", $1 / 2.55 }'
}

@test "beats and bars are found at any tempo" {
    for bpm in 96 124 171; do
        drums song.wav 12 $bpm
        beatcut --print-beats --audio song.wav >beats.tsv
        same "$(head -n 1 beats.tsv | cut -f 1,2)" $'time\tbeat'
        same "$(awk -v bpm=$bpm 'NR > 1 && $1 > 0.2 {
            beat = ($1 - 0.25) * bpm / 60; whole = int(beat + 0.5)
            good += (beat - whole) ^ 2 < (0.02 * bpm / 60) ^ 2 && $2 == whole % 4 + 1; all++
        } END { print all - good, (all >= 11.5 * bpm / 60) }' beats.tsv)" '0 1'
    done
}

@test "a tempo that changes is followed, and a quiet part is less intense" {
    drums song.wav 30 110 140 15
    beatcut --print-beats --audio song.wav >beats.tsv
    same "$(awk 'NR > 1 && $1 > 2 && $1 < 12 && ($4 < 108 || $4 > 112 || $5 > 0.2) { bad++ } END { print bad + 0 }' beats.tsv)" 0
    same "$(awk 'NR > 1 && $1 > 19 && $1 < 28 && ($4 < 137 || $4 > 143 || $5 < 0.8) { bad++ } END { print bad + 0 }' beats.tsv)" 0
    holds "$(wc -l <beats.tsv) > 60"
}

@test "--bpm and --beat-offset correct it, and speech or silence gets a note" {
    drums song.wav 4 120
    same "$(beatcut --print-beats --audio song.wav --bpm 60 --beat-offset 1.5 | cut -f 1,2 | xargs)" 'time beat 0.500 4 1.500 1 2.500 2 3.500 3'
    near "$(beatcut --print-beats --audio song.wav --bpm 120 | awk 'NR == 3 { print $1 }')" 0.75 0.02
    near "$(beatcut --print-beats --audio song.wav --beat-offset 0.1 | awk 'NR > 1 && $1 > 0.6 { print $1; exit }')" 0.85 0.02
    sox -n silence.wav trim 0 5
    flite -t 'It was the best of times, and nobody quite knew what would happen when the old harbour finally closed.' -o speech.wav
    for sound in silence speech; do
        beatcut --print-beats --audio $sound.wav >beats.tsv 2>said.txt
        grep -q 'no beat was heard' said.txt
        same "$(sed -n 2,4p beats.tsv | cut -f 1 | xargs)" '0.000 0.500 1.000'
    done
}

@test "pulse jumps on the beat and falls to 0, and bar runs down each bar" {
    same "$(follow pulse --bpm 150 -n 21 | xargs)" '100 70 47 30 17 9 4 1 0 0 100 70 47 30 17 9 4 1 0 0 100'
    same "$(follow 'pulse(2)' --bpm 150 -n 41 | grep -nx 100 | cut -d: -f1 | xargs)" '1 21 41'
    same "$(follow bar --bpm 150 -n 41 | sed -n '1p;11p;21p;41p' | xargs)" '100 75 50 100'
    drums song.wav 8 150
    same "$(follow pulse --audio song.wav --audio-start 2.05 -n 30 | grep -nx 100 | cut -d: -f1 | xargs)" '6 16 26'
}

@test "followers read ahead in a file, and a pipe needs a song or a tempo" {
    drums song.wav 6 150
    ff -f lavfi -i color=black:s=16x16 -i song.wav -shortest -c:v png -c:a pcm_s16le in.mov
    pixscript -e 1 --opacity 0..1~pulse:2 in.mov --frame-range :120 -f ppm >own.ppm
    cmxskin in.mov -n 120 -f ppm | pixscript -e 1 --opacity 0..1~pulse:2 --audio song.wav -f ppm | identical - own.ppm
    refuses 2 'give --audio FILE or --bpm' pixscript -e pulse < <(cmxskin in.mov 2>/dev/null)
    refuses 2 'nothing follows them' cmxskin --bpm 100 in.mov
}

@test "a hit counts by its strength, and beat falls to 0 between hits" {
    ff -f lavfi -i "aevalsrc='0.8*sin(2*PI*55*t)*exp(-mod(t,1)*18)+0.15*(2*random(0)-1)*exp(-mod(t+0.5,1)*60)':d=3" song.wav
    follow beat --audio song.wav >beat.txt
    holds "$(sed -n 26p beat.txt) > 90"
    holds "$(sed -n 38,40p beat.txt | sort -n | tail -n 1) < 15"
    same "$(sed -n '35p;49p' beat.txt | xargs)" '0 0'
}

@test "--audio-start moves the song and leaves the picture" {
    ff -f lavfi -i "aevalsrc='0.5*sin(2*PI*440*t)*gte(t,1)':d=2" song.wav
    video 16x16 20 -c:v png in.mov
    cmxskin --audio song.wav --audio-start 0.6 in.mov -o out.nut
    identical <(cmxskin out.nut -f ppm) <(cmxskin in.mov -f ppm)
    ff -i out.nut out.wav
    near "$(soxi -D out.wav) - $(sox out.wav -p silence 1 1s 1% | sox -p -n stat 2>&1 | awk '/^Length/ { print $3 }')" 0.4 0.002
    refuses 1 '--audio-start is past its end' cmxskin --audio song.wav --audio-start 3 in.mov
    refuses 2 '--audio-start needs --audio' cmxskin --audio-start 3 in.mov
}

@test "LRC is read with its offset and repeated times, however it was saved" {
    printf '1\n00:00:00,200 --> 00:00:00,400\none\n\n2\n00:00:00,400 --> 00:00:00,600\ntwo words\n\n3\n00:00:00,800 --> 00:00:05,800\none\n' >a.srt
    printf '[ar:Nobody]\n[offset:+200]\n[00:00.40][00:01.00] one\n[00:00.600]<00:00.60>two <00:00.70>words\n[00:00:80]\n' >a.lrc
    sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' a.lrc >windows.lrc
    iconv -t UTF-16 a.lrc >wide.lrc
    photo 96x64 in.png
    lolcaption --subtitles a.srt -n 25 in.png -f ppm >expected.ppm
    for lyrics in a windows wide; do
        lolcaption --subtitles $lyrics.lrc -n 25 in.png -f ppm | identical - expected.ppm
    done
    printf '[offset:soon]\n[00:01.00]a\n' >bad.lrc
    refuses 1 'should be milliseconds' lolcaption --subtitles bad.lrc in.png
}

@test "kinetic type shows each word at its own time" {
    echo '[00:00.00]<00:00.00>one <00:02.00>two' >timed.lrc
    echo '[00:00.00]one two' >plain.lrc
    accent() { kinetext-render --size 96x54 --accent lime --color white --subtitles "$1" --frame-range "$2:$(($2 + 1))" -f png | convert-im6 - -fx 'g > 0.8 && r < 0.3' -format '%[max]' info:; }
    same "$(accent plain.lrc 45) $(accent timed.lrc 45) $(accent timed.lrc 65)" '65535 0 65535'
}
