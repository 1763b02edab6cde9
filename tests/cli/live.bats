#!/usr/bin/env bats
# --live. Most tests hand a tool one frame and read one back, so they go by order and never by the clock.
load helpers

teardown() { [[ -z ${PLAYER:-} ]] || kill -KILL "$PLAYER" 2>/dev/null || true; }

# Usage: eventually COMMAND...; it succeeds within a minute.
eventually() {
    local end=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < end)) && kill -0 "$PLAYER" || return
        sleep 0.01
    done
}

# Usage: play COMMAND...; starts it between two FIFOs, on grey frames of 2x2. Its messages go to the file "said".
play() {
    mkfifo frames.in frames.out
    "$@" --live -f ppm <frames.in >frames.out 2>said 3>&- &
    PLAYER=$!
    exec {FEED}>frames.in {SCREEN}<frames.out
}

feed() { printf 'P6\n2 2\n255\ndddddddddddd' >&"$FEED"; }

# The red of the next frame that comes out.
watch_red() { timeout 60 head -c 23 <&"$SCREEN" | od -An -j11 -N1 -tu1 | xargs; }

next_red() { feed && watch_red; }
shows() { [[ $(next_red) == "$1" ]]; }

# Ends the input, and waits for a clean exit.
finish() {
    exec {FEED}>&-
    wait "$PLAYER"
    PLAYER=
}

find_port() {
    eventually grep -q 'port [0-9]' said
    PORT=$(grep -oP 'port \K[0-9]+' said)
}

send_bytes() { printf '%b' "$1" >packet && cat packet >"/dev/udp/127.0.0.1/$PORT"; }

# bats test_tags=threads
@test "an OSC message shows in the next frame, and follows its first number" {
    play pixscript -e 'osc("/level")' --osc 0
    find_port
    same "$(next_red)" 0
    for case in 'f 0.2:51' 'i 1:255' 'sdf word 0.4 0.9:102' 'F:0' 'h 7:255' 'f -3:0' 'Ti 0:255'; do
        read -ra message <<<"${case%:*}"
        oscsend 127.0.0.1 "$PORT" /level "${message[@]}"
        oscsend 127.0.0.1 "$PORT" /other f 0.7
        same "$(next_red)" "${case#*:}"
    done
    send_bytes '#bundle\0\0\0\0\0\0\0\0\x01\0\0\0\x10/level\0\0,f\0\0\x3f\x4c\xcc\xcd'
    same "$(next_red)" 204
    finish
    same "$(tail -n 1 said)" 'pixscript: 9 frames made, 0 dropped'
}

# bats test_tags=parsers
@test "OSC listens on loopback, and passes over malformed packets" {
    play cmxskin --multiply '0,0,0,1..1,1,1,1~osc:/a' --osc 0
    find_port
    grep -E "^ *[0-9]+: 0100007F:$(printf %04X "$PORT") " /proc/net/udp
    refuses 1 'Address already in use' cmxskin --live --osc "localhost:$PORT" - </dev/null
    oscsend 127.0.0.1 "$PORT" /a f 1
    for packet in '/a' '/a\0\0' '/a\0\0,f\0\0' '/a\0\0,f\0\0\0\0\0' '/a\0\0,f\0\0\x7f\xc0\0\0' '/a\0\0f\0\0\0\0\0\0\0' \
        '/a\0\0,bf\0\xff\xff\xff\xff\0\0\0\0' '/a\0\0,fs\0\0\0\0\0abcd' '/a\0\0,?f\0\0\0\0\0' '/*\0\0,f\0\0\0\0\0\0' \
        '#bundle\0\0\0\0\0\0\0\0\0\x7f\0\0\0/a\0\0,f\0\0\0\0\0\0' '#bundle\0'; do
        send_bytes "$packet"
        same "$(next_red)" 100
    done
    finish
}

# bats test_tags=threads
@test "MIDI's controllers and notes show in the next frame, through running status and other bytes" {
    mkfifo midi
    play pixscript -e 'max(cc(7), note)' --midi-in midi
    same "$(next_red)" 0
    for case in '\xb0\x07\x7f:255' '\x07\xf8\x40:129' '\xb3\x08\x7f:129' '\xf0\x07\x10\xf7\x07\x10:129' '\xb0\x07\xc0\x01\x07\x01:129' \
        '\xbf\x07\x00:0' '\x90\x3c\x00\x80\x3c\x7f:0' '\x99\x26\x60:193'; do
        printf '%b' "${case%:*}" >midi
        same "$(next_red)" "${case#*:}"
    done
    sleep 0.02
    holds "$(next_red) < 193"
    eventually shows 0
    finish
}

@test "a fader moshes at once, with no cut" {
    play datamosh --amount 0..1~osc:/mosh --osc 0
    find_port
    shade() { printf 'P6\n2 2\n255\n%s' "$(printf "$1%.0s" {1..12})" >&"$FEED" && watch_red; }
    same "$(shade d) $(shade e) $(shade f)" '100 101 102'
    oscsend 127.0.0.1 "$PORT" /mosh f 1
    same "$(shade h) $(shade j)" '102 102'
    oscsend 127.0.0.1 "$PORT" /mosh f 0
    same "$(shade l)" 108
    finish
}

@test "live notes strike the particles" {
    mkfifo midi
    for notes in '\xf8' '\x90\x3c\x7f\x30\x70\x50\x7f'; do
        play particles-render --scene discs --over - --midi-in midi -v
        before+=("$(next_red) $(next_red) $(next_red)")
        printf '%b' "$notes" >midi
        after+=("$(next_red) $(next_red) $(next_red)")
        finish
        rm frames.in frames.out
    done
    same "$(grep -c 'frame 3: note' said)" 3
    same "${before[0]}" "${before[1]}"
    [[ ${after[0]} != "${after[1]}" ]]
}

# bats test_tags=threads
@test "a FIFO's sound drives the followers as it arrives, and frames flow before it does" {
    mkfifo microphone
    play pixscript -e 'step(0.5, level)' --audio microphone
    same "$(next_red)" 0
    exec {sound}>microphone
    ff -f lavfi -i sine=r=44100:d=60 -f wav - >tone.wav
    head -c 12000 tone.wav >&"$sound"
    eventually shows 255
    head -c 30000 /dev/zero >&"$sound"
    eventually shows 0
    finish
}

@test "a generator carries the sound of standard input, and ends with it" {
    ff -f lavfi -i sine=440:d=1 -f wav - | timeout 60 pixscript -e level --size 8x8 --live --audio - >out.nut 2>said
    same "$(probe out.nut a sample_rate,channels)" 48000,2
    holds "$(reds out.nut | xargs -n 1 | sort -n | tail -n 1) > 200"
    ff -f lavfi -i sine=d=0.1 -f wav - | timeout 60 pixscript -e level --size 900x900 --fps 1000 --live --audio - >/dev/null
    refuses 1 'only WAV and FLAC' pixscript -e level --size 8x8 --live --audio <(echo 'not sound')
}

# bats test_tags=threads
@test "a look or a script that is saved takes effect, and one with an error is reported once" {
    printf 'version = 1\n[pixscript]\nscript = grey.pix\n' >my.look
    echo 0.2 >grey.pix
    play bendkit --look my.look
    same "$(next_red)" 51
    echo 0.4 >grey.pix
    eventually shows 102
    echo '0.4 +' >grey.pix
    reported() { same "$(next_red)" 102 && (($(grep -c 'the old one goes on' said) == $1)); }
    eventually reported 1
    printf 'version = 1\n[cmxskin]\ncrop = 1x1+50+50\n' >saved
    mv saved my.look
    eventually reported 2
    printf 'version = 1\n[pixscript]\nexpression = 0.8\nsize = 6x6\n' >my.look
    eventually shows 204
    same "$(next_red)" 204
    finish
    grep -F 'grey.pix: line' said
    same "$(wc -l <said)" 3
}

@test "a tool reloads its own script, and keeps what was typed" {
    echo 'knob k = 0, 0, 1; k' >my.pix
    play pixscript --script my.pix --set k=0.2
    same "$(next_red)" 51
    echo 'knob k = 0, 0, 1; 2 * k' >my.pix
    eventually shows 102
    finish
}

# bats test_tags=threads
@test "when the output is held up, frames are dropped, the newest comes out, and all are counted" {
    mkfifo frames.out
    ff -f lavfi -i 'nullsrc=8x8:d=2,format=gbrp,geq=r=N:g=0:b=0,scale=640:640:flags=neighbor' -c:v ppm -f image2pipe in.ppm
    { cat in.ppm && touch sent; } | pixscript -e c --live >frames.out 2>said 3>&- &
    PLAYER=$!
    exec {SCREEN}<frames.out
    eventually test -e sent
    cat <&"$SCREEN" >out.ppm
    wait "$PLAYER"
    made=$(frames out.ppm)
    holds "$made <= 5"
    same "$(tail -c 3 out.ppm | od -An -tu1 | xargs)" '49 0 0'
    same "$(cat said)" "pixscript: $made frames made, $((50 - made)) dropped"
}

@test "a NUT pipe's frame comes out before the next goes in" {
    ff -f lavfi -i 'nullsrc=64x48:d=2,geq=r=N:g=0:b=0,format=rgb24' -c:v rawvideo in.nut
    end=$(ffprobe -v error -show_entries packet=pos,size -of csv=p=0 in.nut | awk -F, 'NR == 8 { print $1 + $2 }')
    mkfifo camera
    bendkit --live -e 'pixscript -e c' -o 'f%d.ppm' <camera 2>said 3>&- &
    PLAYER=$!
    exec {FEED}>camera
    head -c "$end" in.nut >&"$FEED"
    has_eighth() { tail -qc 3 f*.ppm 2>/dev/null | od -An -w3 -tu1 | grep -q '^ *7 '; }
    eventually has_eighth
    kill -TERM "$PLAYER"
    wait "$PLAYER"
    grep -E '^bendkit: [0-9] frames? made, [0-9] dropped$' said
}

@test "a generator and a photo go by the clock until they are stopped, and the file is whole" {
    photo 32x24 in.png
    began=$EPOCHREALTIME
    pixscript -e t --size 8x8 --live --fps 50 -n 21 -o short.nut 2>said
    holds "$EPOCHREALTIME - $began >= 0.38"
    holds "$(seconds short.nut) <= 0.42"
    same "$(awk '{ print $2 + $5 }' said)" 21
    for tool in 'pixscript -e t --size 32x32' 'jpgglitch in.png' 'attractor-render --size 32x32 --points 1000 --zoom 1..2'; do
        # shellcheck disable=SC2086
        $tool --live --fps 1000 -f ppm 2>said | head -c 100000 >stream.ppm
        same "$(wc -c <stream.ppm)" 100000
        grep -E ': [0-9]+ frames made, [0-9]+ dropped$' said
    done
    mkdir out
    ntscify in.png --live -o out/tape.mp4 2>said 3>&- &
    PLAYER=$!
    has_begun() { [[ $(find out -type f -size +0) ]]; }
    eventually has_begun
    kill -TERM "$PLAYER"
    wait "$PLAYER"
    same "$(probe out/tape.mp4 v nb_read_packets)" "$(cut -d' ' -f2 said)"
}

@test "a video keeps its length and its sound, through sound effects, retime and beatcut" {
    ff -f lavfi -i testsrc=64x48:d=0.6 -f lavfi -i sine=d=0.6 -c:v ffv1 -c:a pcm_s16le in.mkv
    bendkit --live -e 'cmxskin --hue 0..90~pulse --exposure 0..1 | wavbend --echo 0.3' in.mkv -o out.mkv
    near "$(seconds out.mkv)" 0.6 0.05
    holds "$(ff -i out.mkv -f wav - | sox -t wav - -n stat 2>&1 | awk '/RMS +amp/ { print $3 }') > 0.04"
    retime --live --speed 2 in.mkv -o fast.mkv
    holds "$(seconds fast.mkv) > 0 && $(seconds fast.mkv) < 0.4"
    beatcut --live --audio in.mkv --bpm 240 --size 64x48 in.mkv -o cut.mkv </dev/null
    same "$(probe cut.mkv v width) $(probe cut.mkv a channels)" '64 1'
}

@test "options that have no use without each other, or with --live, are refused" {
    photo 9x7 in.png
    refuses 2 '--osc needs --live' cmxskin in.png --osc 9000
    refuses 2 '--hue follows OSC; give --live and --osc PORT' cmxskin in.png --hue 0..9~osc:/a
    refuses 2 '--hue follows MIDI' cmxskin in.png --live --hue '=cc(1)'
    refuses 2 'begins with /' cmxskin in.png --hue 0..9~osc:a
    refuses 2 'from 0 to 127' cmxskin in.png --hue 0..9~cc:128
    for address in 65536 port example.invalid:9000 ''; do refuses 2 '--osc takes a port' cmxskin in.png --live --osc "$address"; done
    refuses 2 'takes a device or a FIFO' cmxskin in.png --live --midi-in in.png
    refuses 2 'can be standard input' cmxskin --live --audio - </dev/null
    refuses 2 '--live and --out-dir' cmxskin in.png --live -d out
    refuses 2 'only from files' retime --live < <(cat in.png)
    printf 'version = 1\nosc = 9000\n[cmxskin]\n' >open.look
    refuses 2 'a look cannot set osc' bendkit --look open.look in.png
}

@test "the cookbook's live recipes run, with pipes in place of the devices" {
    need_plain_build
    mkfifo midi
    awk '/^\.Sh/ { live = $2 == "LIVE" } /^\.Ed/ { block = 0 } block; live && /^\.Bd -literal/ { block = 1 }' \
        "$ROOT/man/bendkit-cookbook.7" | sed 's/\\e/\\/g; s|/dev/snd/midiC1D0|midi|; s|-f v4l2 /dev/video10|call.y4m|
            s|-f v4l2 -i /dev/video0|-re -f lavfi -i testsrc2=160x120:r=30:d=0.3,format=yuyv422|' >recipes.sh
    mpv() { cat >"shown$BASHPID.nut"; }
    arecord() { sox -V0 -n -r 48000 -c 2 -b 16 -t wav - synth 0.2 sine 60; }
    export -f mpv arecord
    bash -e -o pipefail recipes.sh </dev/null 2>said
    same "$(grep -c 'frames\? made' said) $(find . -name 'shown*' -size +50k | wc -l)" '3 2'
    [[ -s call.y4m ]]
}
