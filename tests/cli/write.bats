#!/usr/bin/env bats
# Choosing a format, and putting files in place.
load helpers

kind() { identify-im6 -format '%m' - <"$1"; }

# bats test_tags=threads
@test "other programs read what we write, at sizes that need several bands" {
    photo 1001x1100 in.ppm
    cmxskin in.ppm -o fast.png
    cmxskin in.ppm --fit 200x200 -o small.ppm
    cmxskin small.ppm --compression small -o small.png
    pngcheck -q fast.png small.png
    same "$(worst in.ppm fast.png) $(worst small.ppm small.png)" '0 0'
    for options in '90 2x2' '95 1x1'; do
        cmxskin in.ppm -q "${options% *}" -o out.jpg
        djpeg out.jpg >got.ppm
        cjpeg -quality "${options% *}" -sample "${options#* }" in.ppm | djpeg | identical - got.ppm
    done
    repeatable cmxskin in.ppm -f png
    repeatable cmxskin in.ppm -f jpeg
}

@test "the format comes from -f, then -o, then the redirection, then the input" {
    photo 8x8 in.jpg
    photo 8x8 in.pam
    cmxskin in.jpg -f gif -o a.png
    cmxskin in.jpg -o b.WEBP
    cmxskin in.pam >c.jpeg
    cmxskin in.pam | cat >d
    cmxskin in.jpg | cat >e
    same "$(kind a.png) $(kind b.WEBP) $(kind c.jpeg) $(kind d) $(kind e)" 'GIF WEBP JPEG PAM PNG'
    refuses 2 'cannot write .avi' cmxskin in.jpg -o out.avi
}

@test "alpha is kept where the format has it, and flattened on --background elsewhere" {
    convert-im6 -size 4x4 'xc:#ff000080' in.png
    for name in a.png a.pam a.webp; do
        cmxskin in.png --lossless -o "$name"
        same "$(pixel "$name" 0 0)" ff000080
    done
    cmxskin in.png -o white.ppm
    cmxskin in.png --background blue -o blue.ppm
    same "$(pixel white.ppm 0 0) $(pixel blue.ppm 0 0)" 'ff7f7fff 80007fff'
}

@test "several frames do not go in one PNG or JPEG file" {
    photo 8x8 in.png
    refuses 1 'numbered files' cmxskin in.png in.png -o out.png
    refuses 1 'numbered files' cmxskin in.png -n 2 -o out.jpg
    same "$(ls -A)" in.png
    refuses 1 'numbered files' bash -c 'cmxskin in.png in.png >out.png'
    cmxskin in.png in.png -o 'f%04d.png'
    cmxskin in.png -o '100%s %n%20d.png'
    same "$(echo f* 100*)" 'f0000.png f0001.png 100%s %n%20d.png'
}

@test "-o may name the input, and keeps modes, links and FIFOs" {
    photo 8x8 in.png
    cmxskin --mono in.png >want.png
    chmod 640 in.png
    ln -s in.png link.png
    cmxskin --mono link.png -o link.png
    identical in.png want.png
    [[ -L link.png ]]
    same "$(stat -c %a in.png)" 640
    mkfifo pipe
    cmxskin in.png -o pipe &
    identical pipe want.png
    wait $!
    [[ -p pipe ]]
    { echo first; cmxskin in.png -o /dev/stdout; } >both
    same "$(head -n 1 both)" first
    cmxskin in.png -o "$(printf 'n%.0s' {1..251}).png"
}

@test "a full disk or a failed run leaves the old file and nothing else" {
    photo 200x200 in.ppm
    mkdir out
    echo old >out/a.ppm
    refuses 1 'No space left on device' cmxskin in.ppm -o /dev/full
    refuses 1 'standard output: No space left' bash -c 'cmxskin in.ppm --fit 1x1 >/dev/full'
    refuses 1 'out/a.ppm: File too large' bash -c 'ulimit -f 10; cmxskin in.ppm -o out/a.ppm'
    refuses 1 'missing.png: No such file' cmxskin in.ppm missing.png -o out/a.ppm
    same "$(ls -A out) $(cat out/a.ppm)" 'a.ppm old'
}

@test "a signal in mid-write leaves the old file and nothing else" {
    photo 8x8 in.ppm
    cmxskin in.ppm -f ppm | identical - in.ppm
    mkdir out
    echo old >out/a.ppm
    mkfifo pipe
    for signal in INT TERM HUP; do
        env --default-signal cmxskin pipe -o out/a.ppm &
        exec 7>pipe
        cat in.ppm >&7
        until [[ $(find out -name '.*' -size +0) ]]; do sleep 0.01; done
        kill -s "$signal" $!
        code=0
        wait $! || code=$?
        exec 7>&-
        same "$(kill -l "$code") $(ls -A out) $(cat out/a.ppm)" "$signal a.ppm old"
    done
}

@test "a closed pipe stops the run quietly, whether or not SIGPIPE is ignored" {
    photo 200x200 in.ppm
    for how in --default-signal=PIPE --ignore-signal=PIPE; do
        { timeout 20 env "$how" cmxskin in.ppm -n 100000000 2>errors || echo $? >code; } | head -c 1 >/dev/null
        silent cat errors
        grep -qxE '1|141' code
    done
}

@test "a 20-megapixel JPEG peaks under 150 MB" {
    need_plain_build
    { printf 'P6 5472 3648 255\n'; head -c $((5472 * 3648 * 3)) /dev/zero; } | cjpeg >big.jpg
    holds "$(peak_megabytes cmxskin --mono big.jpg -o out.jpg) < 150"
    [[ -s out.jpg ]]
}

@test "a name is a pattern only when it plainly is one" {
    photo 8x8 in.ppm
    mkdir out
    for name in '100%done.png' '50% off.png' 'a%20b.png' '%s%n.png'; do
        cmxskin in.ppm -o "out/$name"
        pngcheck -q "out/$name"
    done
    cmxskin in.ppm -n 2 -o 'f%04d.png'
    cmxskin in.ppm -n 2 -o 'g%d.png'
    same "$(echo *.png)" 'f0000.png f0001.png g0.png g1.png'
}

@test "an extension of a kind that we do not write is refused, and others keep the default" {
    photo 8x8 in.ppm
    for extension in stl mpg heic pdf wav; do refuses 2 "$extension" cmxskin in.ppm -o "x.$extension"; done
    for extension in wma mp4 jpg; do refuses 2 "$extension" lpcsay hi -o "x.$extension"; done
    silent find . -name 'x.*'
    for name in x.tmp x; do
        cmxskin in.ppm -o "$name"
        identical "$name" in.ppm
    done
}

@test "a replaced file keeps its group when its owner cannot be kept" {
    ((EUID == 0)) || skip 'only root can be two users'
    need_plain_build
    photo 8x8 in.ppm
    cp "$BIN/cmxskin" .
    echo old >out.ppm
    chown 1234:4321 out.ppm
    chmod 664 out.ppm
    chmod 777 .
    chmod o+x "$BATS_RUN_TMPDIR"
    setpriv --reuid 1235 --regid 1235 --groups 4321 ./cmxskin in.ppm -o out.ppm
    same "$(stat -c '%u:%g %a' out.ppm)" '1235:4321 664'
}

@test "what a format cannot hold is refused before the work" {
    refuses 1 16383 timeout 3 attractor-render --size 17000x1000 -o out.webp
    refuses 1 'several frames' timeout 3 attractor-render --size 6000x6000 -n 50 -o out.png
}
