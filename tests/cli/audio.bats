#!/usr/bin/env bats
# The audio driver and codecs, by way of lpcsay.
load helpers

tone() { sox -R -n -r 22050 -b 16 "$@" synth 0.5 sawtooth 120 gain -6; }
play_stream() { lpcsay --from hex "$@" <<<'49 29 C6 C3 C3 E2 74 2D 00 C3 59 16 D3 15 CD F0 74 0C 0F'; }
codec() { ffprobe -v error -show_entries stream=codec_name -of csv=p=0 "$1"; }

@test "audio tools link no image library" {
    readelf -d "$BIN/lpcsay" | grep NEEDED >needed.txt
    grep -q sndfile needed.txt
    run ! grep -E 'png|jpeg|webp|gif|lcms|exif|isal|imagequant|cairo|pango' needed.txt
}

@test "a piped WAV has an exact header, and each format is what its name says" {
    play_stream | cat >piped
    same "$(soxi -s piped) $(soxi -r piped) $(wc -c <piped)" "1175 8000 $((44 + 2 * 1175))"
    for pair in wav:pcm_s16le flac:flac ogg:vorbis AIFF:pcm_s16be; do
        play_stream >"out.${pair%:*}"
        same "$(codec "out.${pair%:*}")" "${pair#*:}"
        ffmpeg -v error -nostdin -xerror -err_detect crccheck+explode -i "out.${pair%:*}" -f null -
        play_stream -f "${pair%:*}" | identical - "out.${pair%:*}"
    done
    identical <(sox out.flac -t s16 -) <(sox out.wav -t s16 -)
    refuses 2 'cannot write wma' play_stream -o out.wma
    refuses 2 'not a sweep' play_stream --pitch 0..3
}

@test "--rate keeps the length and agrees with SoX" {
    play_stream --rate 48000 >ours.wav
    same "$(soxi -s ours.wav) $(soxi -r ours.wav)" '7050 48000'
    play_stream | sox -D - -r 48000 theirs.wav
    holds "$(sox -m -v 1 ours.wav -v -1 theirs.wav -n stat 2>&1 | awk '/^RMS +amp/ { print $3 }') < 0.003"
}

@test "input is the same from a file or a pipe, in any container" {
    tone in.wav
    lpcsay --from audio in.wav >want.wav
    for format in wav flac aiff; do
        ffmpeg -v error -nostdin -i in.wav -f $format - | lpcsay --from audio | identical - want.wav
    done
    refuses 1 'empty input' lpcsay --from audio </dev/null
    refuses 1 'not a known kind of audio' lpcsay --from audio <<<'this is some text and no sound'
    sox in.wav in.flac
    head -c 3000 in.flac | refuses 1 truncated lpcsay --from audio
}

@test "a batch passes over other files, and goes on after a bad one" {
    mkdir in
    tone in/a.flac
    tone in/c.wav
    echo notes >in/notes.txt
    : >in/b.wav
    refuses 1 'in/b.wav: empty input' lpcsay --from audio in -d out -f c
    same "$(echo out/*)" 'out/a.h out/c.h'
    lpcsay --from audio in/c.wav -f c | identical - out/c.h
}

@test "on a terminal it says how to save or play" {
    run script -qec 'lpcsay hi' /dev/null
    [[ $status == 2 && $output == *'-o out.wav'* ]]
}

@test "truncated sound is an error in each format, and --lenient keeps what decodes" {
    ff -f lavfi -i anoisesrc=d=2:r=16000 -rf64 always rf64.wav
    for name in a.wav a.w64 a.aiff a.au a.caf a.flac a.ogg a.m4a; do ff -i rf64.wav -movflags faststart "$name"; done
    for name in rf64.wav a.*; do
        head -c $(($(stat -c %s "$name") * 3 / 4)) "$name" >./cut
        refuses 1 --lenient lpcsay --from audio cut -f hex
        lpcsay --from audio --lenient cut -f hex 2>/dev/null | grep -c . >/dev/null
    done
}

@test "voice memos, Ogg FLAC and a video's sound are read, and an inverted channel does not cancel" {
    flite -t 'hello there' -o plain.wav
    lpcsay --from audio plain.wav -o expected.wav
    ff -i plain.wav -c:a flac lossless.oga
    ff -i plain.wav -c:a alac memo.m4a
    ff -f lavfi -i color=s=16x16 -i plain.wav -shortest -c:a pcm_s16le clip.mov
    ff -i plain.wav -af 'pan=stereo|c0=c0|c1=-1*c0' inverted.wav
    for name in lossless.oga memo.m4a inverted.wav; do lpcsay --from audio "$name" 2>/dev/null | identical - expected.wav; done
    lpcsay --from audio clip.mov -o out.wav
    near "$(seconds out.wav)" "$(seconds expected.wav)" 0.1
}
