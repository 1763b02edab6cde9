#!/usr/bin/env bats
load helpers

VECTOR='49 29 C6 C3 C3 E2 74 2D 00 C3 59 16 D3 15 CD F0 74 0C 0F'

recording() { flite -voice "${1:-rms}" -t 'Many lemons are yellow, six are green' -o in.wav; }
buzz() { sox -R -n -r 16000 "$2" synth 0.6 sawtooth "$1" gain -6; }
hex() { lpcsay --from hex -f hex; }
rows() { lpcsay -f frames "$@" | tail -n +3; }
# The commonest pitch index of the voiced rows, and the strongest frequency of a sound.
pitch() { awk '$3 + 0 && ++seen[$3] > most { most = seen[$3]; best = $3 } END { print best }'; }
strongest() { sox "$1" -n stat -freq 2>&1 | awk 'NF == 2 && $1 + 0 > 50 && $2 + 0 > most { most = $2; best = $1 } END { print best }'; }
bit_rate() { echo "$(lpcsay --from audio -f bin "$@" | wc -c) * 8 / $(soxi -D "$1")"; }

@test "a version 1 table, as released, gives the known stream and samples" {
    cat >v1.tsv <<'END'
# lpcsay frames 1 tms5220
energy	repeat	pitch	k1	k2	k3	k4	k5	k6	k7	k8	k9	k10
9	0	20	20	12	7	8	7	8	6	4	3	4
11	1	22	-	-	-	-	-	-	-	-	-	-
8	0	0	24	14	6	9	-	-	-	-	-	-
10	0	25	14	20	5	9	8	7	9	3	4	3
0	-	-	-	-	-	-	-	-	-	-	-	-
15	-	-	-	-	-	-	-	-	-	-	-	-
END
    same "$(lpcsay --from frames v1.tsv -f hex)" "$VECTOR"
    lpcsay --from hex -f frames <<<"$VECTOR" | identical - v1.tsv
    same "$(sed s/5220/5100/ v1.tsv | lpcsay --from frames -f hex)" 'A9 14 E3 E1 61 71 7A 0B 60 38 CB 32 5D D1 0C 4F C7 F0'
    same "$(lpcsay --from frames v1.tsv | sox -D - -t s8 - | gzip | tail -c 8 | od -An -tx4 -N4)" ' 71d946e4'
    for edit in 's/\t/,/g; s/-//g; s/$/\r/' 's/\t/;/g; s/[^;]*/"&"/g' 's/\t/   /g' '2,$ s/^/note\t/; 1d; 8d' '1s/^/\xef\xbb\xbfMy word\n\n/'; do
        same "$(sed "$edit" v1.tsv | lpcsay --from frames -f hex)" "$VECTOR"
    done
    sed 's/^9\t0\t20/9\t0\t64/' v1.tsv | refuses 1 'line 3: pitch takes a whole number from 0 to 63' lpcsay --from frames
    sed 's/^11\t1/11\t0/' v1.tsv | refuses 1 'line 4: k1 is missing' lpcsay --from frames
    sed 's/^9/#REF!/' v1.tsv | refuses 1 'line 3: energy takes' lpcsay --from frames
    sed 's/frames 1/frames 2/' v1.tsv | refuses 1 "version '2'" lpcsay --from frames
    refuses 1 'is for the tms5220' lpcsay --from frames v1.tsv --chip tms5100
}

@test "hex is taken as people paste it" {
    for text in "${VECTOR// /}" "0x${VECTOR// /, 0x}," "${VECTOR// /$'\r\n'}" "\\x${VECTOR// /\\x}" "{${VECTOR,,}}" "$VECTOR FF 12" \
        "#include <a.h>"$'\n'"const uint8_t spA[19] PROGMEM = { /* 12 { */ 0x${VECTOR// /,0x} }; // 34"; do
        same "$(hex <<<"$text")" "$VECTOR"
    done
    printf '49 29\n C6 G3' | refuses 1 "line 2, column 5: 'G3'" hex
    refuses 1 'never closed' hex <<<'{ 0x49'
    refuses 1 'empty input' hex <<<'// nothing'
}

# bats test_tags=threads
@test "every stage can be left and entered" {
    lpcsay hello there >direct.wav
    for pair in hex:hex c:hex bin:bin frames:frames; do
        lpcsay hello there --chip tms5220 -f "${pair%:*}" | lpcsay --from "${pair#*:}" | identical - direct.wav
    done
    echo hello there | lpcsay | identical - direct.wav
    repeatable lpcsay 'Hello there, this is a longer line, which takes more than one piece.'
}

@test "bad words get a message that says where" {
    refuses 1 "line 2: phoneme 2: 'QQ'" lpcsay --from phonemes <<<$'HH AY\nB QQ'
    refuses 1 'empty input' lpcsay ' ... '
    refuses 1 'standard input: empty input' lpcsay </dev/null
    refuses 1 "line 1: cannot say '日'" lpcsay 日本
    printf 'ok\ncaf\xe9' | refuses 1 'line 2: not UTF-8' lpcsay
    refuses 2 "note 2 is 'H4'" lpcsay --sing 'C4 H4' la
}

@test "typography, money and spelling are read as their plain forms" {
    identical <(LC_ALL=C lpcsay "It’s £2—café") <(lpcsay "It's two pounds, cafe")
    identical <(lpcsay --spell ok) <(lpcsay --spell O-K)
    holds "$(rows --spell cat | wc -l) > 2 * $(rows cat | wc -l)"
}

@test "a word list gives files, or a header that compiles" {
    printf 'Yes\r\n\r\ngame over!\r\nyes\r\n' >list.txt
    lpcsay --each-line -i list.txt -d out
    same "$(echo out/*)" 'out/game_over.wav out/yes.wav out/yes__2.wav'
    lpcsay --each-line 'game over!' | identical - out/game_over.wav
    lpcsay --each-line -i list.txt -f c >words.h
    printf '#include "words.h"\n#include <stdio.h>\nint main(void) { fwrite(spGAME_OVER, 1, sizeof spGAME_OVER, stdout); }' | cc -xc - -o dump
    ./dump | identical - <(lpcsay --each-line --chip talkie 'game over!' -f bin)
    identical <(lpcsay --from hex words.h) <(lpcsay --each-line --chip talkie -i list.txt)
}

@test "the encoder finds the pitch, and effects move it" {
    buzz 100 in.wav # a period of 80 samples is index 45, 40 is 26, and 50 is 32
    same "$(rows --from audio in.wav | pitch)" 45
    same "$(rows --from audio in.wav --pitch 12 | pitch)" 26
    same "$(rows --from audio in.wav --monotone 160 | pitch)" 32
    rows --from audio in.wav --whisper >whispered
    [[ -s whispered ]]
    silent pitch <whispered
    buzz 400 high.wav
    same "$(rows --from audio high.wav | pitch)" 6
    same "$(rows --from audio high.wav --chip tms5100 | pitch)" 1
}

@test "a formant comes back, and --formant-shift moves it" {
    buzz 80 in.wav
    sox in.wav vowel.wav bandpass 1000 100 bandpass 1000 300
    lpcsay --from audio vowel.wav >same.wav
    lpcsay --from audio vowel.wav --formant-shift 7 >up.wav
    holds "($(strongest same.wav) - 1000) ^ 2 < 100 ^ 2 && ($(strongest up.wav) - 1498) ^ 2 < 150 ^ 2"
}

@test "speed, song and voices" {
    same "$(rows hello --speed 0.5 | wc -l)" $((2 * $(rows hello | wc -l) - 1))
    same "$(rows --sing 'C4 E4 G4' la la la | awk '$3 + 0 { print $3 }' | uniq | xargs)" '17 10 6'
    holds "$(rows --sing 'C4:4' la | wc -l) >= 80"
    same "$(rows --voice robot hello | awk '$3 + 0 { print $3 }' | uniq)" 51
    holds "$(rows --voice phoneme --from phonemes M AA1 M | awk '$4 != "-"' | wc -l) <= 5"
}

# bats test_tags=threads
@test "recordings fit 1800 bit/s with repeats and silence, at any level, and never clip" {
    recording slt
    holds "$(bit_rate in.wav) <= 1800 && $(bit_rate in.wav --bit-rate 1000) <= 1000"
    sox in.wav -e float -c 2 -r 44100 quiet.wav gain -50
    sox -R in.wav -p synth whitenoise gain -30 | sox -R -m in.wav - noisy.wav
    for name in in quiet noisy; do
        rows --from audio $name.wav | awk '$1 == 0 { silent++ } $3 + 0 { voiced++ } END { exit !(silent > 3 && voiced > 40) }'
        peak=$(lpcsay --from audio $name.wav | sox - -n stat 2>&1 | awk '/^Maximum amp/ { print $3 }')
        holds "$peak > 0.3"
    done
    sox -n -r 8000 silence.wav trim 0 0.2
    same "$(rows --from audio silence.wav | cut -f1 | uniq | xargs)" '0 15'
    repeatable lpcsay --from audio noisy.wav
}

@test "a recording cut short is an error unless --lenient, and one written to a pipe is not" {
    for type in wav aiff flac; do
        sox -R -n -r 8000 -b 16 whole.$type synth 4 pinknoise
        head -c $(($(wc -c <whole.$type) * 6 / 10)) whole.$type >cut.$type
        refuses 1 'truncated audio after 2.' lpcsay --from audio cut.$type
        refuses 1 'truncated audio after 2.' lpcsay --from audio <cut.$type
        lpcsay --from audio --lenient cut.$type -o kept.wav
        holds "$(soxi -D kept.wav) > 2 && $(soxi -D kept.wav) < 2.6"
        lpcsay --from audio whole.$type -o expected.bin
        sox whole.$type -t raw - | sox -V1 -t s16 -r 8000 -c 1 - -t $type - | lpcsay --from audio -f bin | identical - expected.bin
    done
    ffmpeg -v error -i whole.wav -f wav - | lpcsay --from audio -f bin | identical - expected.bin
}

@test "the corpus's recordings encode within 1800 bit/s" {
    need_corpus
    need_plain_build
    for file in "$CORPUS"/audio/pluck*; do lpcsay --from audio "$file" -o out.wav; done
    lpcsay --from audio "$CORPUS"/audio/{speech,derived,surround,trumpet,float}* -d out -f bin
    for file in "$CORPUS"/audio/speech-*.{wav,flac}; do
        name=${file##*/}
        holds "$(wc -c <"out/${name%.*}.bin") * 8 / $(soxi -D "$file") <= 1800"
    done
}

@test "the contract" {
    check_manual lpcsay
    check_option_limits lpcsay a
    check_config lpcsay hello --chip tms5100 --pitch -2 --sing 'C#3 E3' -f hex
}
