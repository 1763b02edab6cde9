#!/usr/bin/env bats
# wavbend, measured by SoX and FFmpeg.
load helpers

presets() { option_rows wavbend tool | awk -F'\t' '$1 == "preset" { gsub(",", " ", $8); print $8 }'; }

# Usage: tone HZ SECONDS FILE [CHANNELS]; at half of full scale.
tone() { sox -R -D -n -r 44100 -c "${4:-1}" -b 16 "$3" synth "$2" sine "$1" vol 0.5; }

tune() { sox -R -D -n -r 32000 -c 2 -b 16 "$1" synth 0.5 pluck A2 pluck E4 synth 0.5 saw mix 330 saw mix 220 repeat 3 gain -8; }

# Usage: level FILE [SOX_EFFECT...]; its RMS in decibels.
level() { sox -V1 "$1" -n "${@:2}" stats 2>&1 | awk '/^RMS lev/ { print $4 == "-inf" ? -200 : $4 }'; }
peak() { sox -V1 "$1" -n stats 2>&1 | awk '/^Pk lev/ { print $4 }'; }
samples() { sox -V1 "$1" -t s16 - "${@:2}" | od -An -v -td2 -w2; }

# Usage: pitches FILE [SOX_EFFECT...]; in Hz at 44.1 kHz, over each 50 cycles, sorted.
pitches() {
    samples "$@" | awk 'last < 0 && $1 >= 0 && cycles++ % 50 == 0 { at = NR - $1 / ($1 - last); if (start) print 50 * 44100 / (at - start); start = at }
        { last = $1 }' | sort -n
}

# Usage: loudest_at FILE; in milliseconds.
loudest_at() { ff -i "$1" -ac 1 -ar 16000 -f s16le - | od -An -v -td2 -w2 | awk '$1 * $1 > most { most = $1 * $1; at = NR } END { print at / 16 }'; }

clicking_video() { ff -f lavfi -i testsrc=64x48:d=0.6 -f lavfi -i 'aevalsrc=0.8*between(t\,0.313\,0.3133):s=48000:d=0.6' -pix_fmt yuv420p "$@"; }
picture_sum() { ff -i "$1" -map 0:v -c copy -f data - | md5sum; }

@test "the manual, the options' limits and a config file hold" {
    check_manual wavbend
    tone 440 0.05 in.wav
    check_option_limits wavbend --preset radio in.wav
    check_config wavbend in.wav --preset vinyl --bits 6 -f aiff
}

@test "alone it is a cassette, a part acts alone, and an amount of 0 is the input" {
    tune in.wav
    wavbend in.wav | identical - <(wavbend --preset cassette in.wav)
    wavbend --print-config | grep -qx '# wow = 0.3'
    wavbend --bits 16 in.wav -o out.wav
    identical in.wav out.wav
    for preset in cave chip codec; do
        wavbend --preset "$preset" --amount 0 in.wav >out.wav
        identical in.wav out.wav
    done
}

@test "a telephone is 30 dB down at 100 Hz and at 6 kHz" {
    for hertz in 100 1000 6000; do
        tone "$hertz" 1 in.wav
        wavbend --preset telephone in.wav -o "$hertz.wav"
    done
    near "$(level 1000.wav trim 0.2)" -9 1
    holds "$(level 100.wav trim 0.2) < -39"
    holds "$(level 6000.wav trim 0.2) < -39"
}

@test "a cassette's wow is 0.1 to 1%, and --pitch is in semitones" {
    tone 1000 3 in.wav
    wavbend in.wav -o out.wav
    swing=$(pitches out.wav trim 0.1 2.8 | sed -n '1p;$p' | paste -sd-)
    holds "-($swing) / 20 > 0.1 && -($swing) / 20 < 1"
    for shift in 7:1498.3 -12:500 24:4000; do
        wavbend --pitch "${shift%:*}" in.wav -o out.wav
        near "$(pitches out.wav trim 0.1 1 | sed -n 5p) / ${shift#*:}" 1 0.005
        same "$(soxi -s out.wav)" 132300
    done
}

@test "--bits 4 leaves at most 16 levels" {
    sox -R -n -r 8000 -b 16 in.wav synth 1 whitenoise gain -n
    for preset in cassette cave; do
        wavbend --preset "$preset" --bits 4 in.wav -o out.wav
        levels=$(samples out.wav | sort -u | wc -l)
        holds "$levels > 8 && $levels <= 16"
    done
}

@test "each preset changes speech and music, keeps their loudness and their shape, and never clips" {
    tune music.wav
    lpcsay 'Save your keys to open doors' --rate 16000 -o speech.wav
    inputs=(music.wav speech.wav ${CORPUS:+"$CORPUS/audio/speech-male-0880.wav"})
    for input in "${inputs[@]}"; do
        for preset in $(presets); do
            wavbend --preset "$preset" "$input" -o "$preset.out.wav"
            differ "$input" "$preset.out.wav"
            same "$(soxi -r "$preset.out.wav") $(soxi -c "$preset.out.wav")" "$(soxi -r "$input") $(soxi -c "$input")"
            holds "$(peak "$preset.out.wav") <= -0.99"
        done
        # One run of FFmpeg measures them all.
        files=("$input" ./*.out.wav) arguments=()
        for file in "${files[@]}"; do arguments+=(-i "$file"); done
        ffmpeg -nostdin "${arguments[@]}" -filter_complex "$(printf '[%d]ebur128;' "${!files[@]}" | sed 's/;$//')" -f null - 2>&1 |
            awk '/^    I:/ { print $2 }' | tail -n 17 >loudness.txt
        same "$(wc -l <loudness.txt)" 17
        # shellcheck disable=SC2016
        silent awk 'NR == 1 { own = $1 } own < -60 || ($1 - own) ^ 2 > 9' loudness.txt
    done
}

@test "a file and a pipe give the same bytes, however it arrives" {
    tune in.wav
    sox in.wav in.flac
    for options in '--preset cave' '--preset chip' '--preset codec --pitch 3' '--wow 0..1 --fade 0.1,0.5' '--drive 0..1~level'; do
        read -ra options <<<"$options"
        wavbend "${options[@]}" in.wav -o file.wav
        dd if=in.wav bs=333 status=none | wavbend "${options[@]}" >pipe.wav
        identical file.wav pipe.wav
        wavbend "${options[@]}" <(cat in.flac) -o pipe.wav
        identical file.wav pipe.wav
    done
    repeatable wavbend --preset gramophone in.wav -f ogg
    wavbend in.wav -s 2 -o pipe.wav
    wavbend in.wav -o file.wav
    differ pipe.wav file.wav
}

@test "sound comes out before a pipe ends, and memory does not grow" {
    tone 440 1 in.wav
    sox in.wav in.flac
    for input in in.wav in.flac; do
        : >heard
        # shellcheck disable=SC2094
        {
            head -c -2000 "$input"
            for _ in {1..200}; do [[ $(wc -c <heard) -gt 4000 ]] && touch "$input.early" && break || sleep 0.05; done
            tail -c 2000 "$input"
        } | wavbend | cat >>heard
        [[ -e $input.early ]]
    done
    need_plain_build
    short=$(sox -V1 in.wav -t wav - repeat 19 | peak_megabytes wavbend --bits '4..8~level')
    near "$(sox -V1 in.wav -t wav - repeat 199 | peak_megabytes wavbend --bits '4..8~level')" "$short" 2
}

@test "a sweep makes no zipper noise" {
    tone 300 1 in.wav
    wavbend --lowpass '=200 + 3000 * (fract(t * 4) > 0.5)' --makeup 0 in.wav --bit-depth 24 -o out.wav
    holds "$(level out.wav trim 0.03 0.06) < $(level out.wav trim 0.18 0.06) - 6"
    holds "$(level out.wav sinc 4000 trim 0.1 0.8) < -70"
}

@test "a tail rings out, unless a picture or --duration sets the length" {
    tone 440 0.5 in.wav
    wavbend --echo 0.5 --echo-time 1 --echo-feedback 0 --makeup 0 in.wav -o out.wav
    near "$(soxi -D out.wav)" 1.5 0.001
    near "$(level out.wav trim 1.1 0.3)" -15 0.5
    wavbend --preset cave --start 0.1 --duration 0.8 in.wav -o out.wav
    near "$(soxi -D out.wav)" 0.8 0.001
    clicking_video -c:a pcm_s16le in.mov
    wavbend --preset cave in.mov -o out.nut
    ff -i out.nut out.wav
    near "$(soxi -D out.wav)" 0.6 0.001
}

@test "a click stays where it was, and the picture is copied" {
    clicking_video -c:a pcm_s16le in.mov
    for preset in $(presets); do
        wavbend --preset "$preset" --stutter 0 --damage 0 --crackle 0 in.mov -o out.mp4
        near "$(loudest_at out.mp4)" 313 5
    done
    same "$(picture_sum out.mp4)" "$(picture_sum in.mov)"
    wavbend in.mov -o out.mkv
    wavbend out.mkv -o again.mp4
    same "$(picture_sum again.mp4)" "$(picture_sum in.mov)"
    wavbend in.mov -o out.webm
    same "$(probe out.webm v codec_name,nb_read_packets)" vp9,15
    bendkit -e 'ntscify --preset camcorder | wavbend --preset radio --opacity 0.9' in.mov | wavbend --preset telephone -o out.mp4
    near "$(loudest_at out.mp4)" 313 5
    wavbend in.mov -o out.flac
    same "$(probe out.flac a codec_name,sample_rate)" flac,48000
}

@test "--with loops and ducks, and --fade fades" {
    tone 300 1 short.wav
    sox short.wav voice.wav pad 1 2
    tone 5000 0.3 bed.wav
    wavbend --with bed.wav voice.wav -o out.wav
    same "$(soxi -D out.wav)" 4.000000
    near "$(level out.wav sinc 3000 trim 3.5)" -15 0.3
    wavbend --with bed.wav --with bed.wav --with-level -20 --duck voice.wav -o out.wav
    near "$(level out.wav sinc 3000 trim 0.1 0.8)" -23 0.3
    near "$(level out.wav sinc 3000 trim 1.2 0.7)" -35 0.5
    wavbend --with bed.wav --with-level 20 voice.wav -o out.wav
    holds "$(peak out.wav) <= -0.99"
    wavbend --fade 0.2,0.4 short.wav -o out.wav
    near "$(level out.wav trim 0.09 0.02)" -15 0.5
    near "$(level out.wav trim 0.3 0.2)" -9 0.1
    near "$(level out.wav trim 0.79 0.02)" -15 0.5
    video 64x48 10 -pix_fmt yuv420p silent.mp4
    refuses 1 'holds no sound' wavbend silent.mp4 -o out.mp4
    wavbend --with bed.wav silent.mp4 -o out.mp4
    same "$(probe out.mp4 a codec_name)" aac
}

@test "--audio, given twice, mixes" {
    tone 300 0.4 low.wav
    tone 5000 0.8 high.wav
    photo 32x32 in.png
    cmxskin in.png --audio high.wav --audio low.wav -o out.nut
    ff -i out.nut out.wav
    near "$(soxi -D out.wav)" 0.8 0.01
    near "$(level out.wav sinc -1000 trim 0.1 0.2)" -9 0.5
    near "$(level out.wav sinc 3000 trim 0.1 0.2)" -9 0.5
}

@test "every format is written by every sound tool, with the channels in their places" {
    tune in.wav
    for pair in mp3:mp3,32000 opus:opus,48000 m4a:aac,32000 ogg:vorbis,32000 aiff:pcm_s16be,32000; do
        wavbend in.wav -f "${pair%:*}" | cat >piped
        same "$(probe piped a codec_name,sample_rate)" "${pair#*:}"
        aquasound-render --kind blip --rate 32000 -o "out.${pair%:*}"
        same "$(probe "out.${pair%:*}" a codec_name,sample_rate)" "${pair#*:}"
    done
    wavbend in.wav --bit-depth 24 -o out.flac
    lpcsay hello --bit-depth 24 -o out.wav
    same "$(soxi -b out.flac out.wav | xargs) $(soxi -s out.flac)" '24 24 64000'
    ff -f lavfi -i 'aevalsrc=0|0|sin(3000*t)/2|0|0|0:c=5.1:d=0.3' six.wav
    wavbend --amount 0 six.wav -o six.ogg
    ff -i six.ogg theirs.wav
    wavbend --amount 0 six.ogg -o ours.wav
    near "$(level theirs.wav remix 3)" -9 0.5
    near "$(level ours.wav remix 3)" -9 0.5
}

@test "a batch takes the sounds of a folder, and a chain of sound effects runs on one" {
    mkdir -p album/b
    tone 440 0.2 album/a.flac
    ff -i album/a.flac album/b/c.mp3 album/d.wma
    photo 16x16 album/cover.jpg
    wavbend --wow 0..1 -r album -d tapes
    same "$(find tapes -type f ! -name '.*' -printf '%f\n' | sort | xargs)" 'a.flac c.mp3 d.wav'
    bendkit -e 'wavbend --pitch 12 | wavbend --pitch 12' album/a.flac -o out.wav
    same "$(soxi -s out.wav)" 8820
    near "$(pitches out.wav trim 0.03 0.12 | sed -n 2p)" 1760 20
}

@test "four looks have a sound" {
    clicking_video -c:a pcm_s16le in.mov
    for look in security late-show pirate-signal console; do
        bendkit --look "$look" --print-config | grep -qx '\[wavbend\]'
        bendkit --look "$look" in.mov -o out.mov
        same "$(probe out.mov a codec_name)" aac
    done
}

@test "what cannot work is refused, and loses nothing" {
    tone 440 0.5 in.wav
    cp in.wav out.wav
    head -c 20000 in.wav >cut.wav
    refuses 1 'truncated' wavbend cut.wav -o out.wav
    refuses 1 'truncated' wavbend <(cat cut.wav) -o out.wav
    identical in.wav out.wav
    refuses 1 'empty input' wavbend </dev/null
    refuses 1 'missing.wav' wavbend --with missing.wav in.wav
    refuses 1 'past its end' wavbend --start 3 in.wav
    refuses 2 '--duck needs --with' wavbend --duck in.wav
    refuses 2 '--echo-time needs --echo' wavbend --echo-time 1 in.wav
    refuses 2 '--crop is for pictures' wavbend --crop 2x2+0+0 in.wav
    refuses 2 'several sounds' wavbend in.wav in.wav
    refuses 2 'cannot write a sound as mp4' wavbend in.wav -o out.mp4
    refuses 2 '--bit-depth is for' wavbend in.wav --bit-depth 24 -f mp3
    mkdir shared
    printf 'version = 1\n[wavbend]\nwith = ../in.wav\n' >shared/spy.look
    refuses 2 'its own folder' bendkit --look shared/spy.look in.wav
}

@test "lpcsay and aquasound-render say what to use for a sound file" {
    tone 440 0.1 in.wav
    refuses 1 'lpcsay --from audio' lpcsay in.wav
    refuses 1 'lpcsay --from audio' lpcsay <in.wav
    refuses 1 'wavbend changes a sound' aquasound-render in.wav
    same "$(lpcsay --print-words missing.wav | wc -l)" 1
}

@test "ambiences loop, and a blip and a footstep are short" {
    for preset in wind rain fire; do
        aquasound-render --preset "$preset" --set duration=3 --rate 22050 -o out.wav
        grep -q smpl out.wav
        same "$(soxi -D out.wav)" 3.000000
        near "$(level out.wav trim 2.8)" "$(level out.wav trim 0 0.2)" 8
    done
    aquasound-render --kind blip -o blip.wav
    aquasound-render --kind footstep -o step.wav
    holds "$(soxi -D blip.wav) < 0.15 && $(soxi -D step.wav) < 0.3"
    holds "$(level step.wav sinc -600) > $(level step.wav sinc 600)"
}
