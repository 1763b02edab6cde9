#!/usr/bin/env bats
# The toolbox as a whole: its manual and its installation.
load helpers

tools() { basename -s .c "$ROOT"/cmd/*.c; }

@test "the README's examples run, and it shows every tool" {
    example_files
    awk '/^```$/ { block = 0 } block; /^```sh/ { block = 1 }' "$ROOT/README.md" >readme.sh
    [[ -s readme.sh ]]
    bash -ex -o pipefail readme.sh </dev/null
    [[ -s tape.mp4 && -s looks.png && -s song.mp4 && -s warn.wav ]]
    for tool in $(tools); do
        grep -qF "(man/gallery/$tool.jpg) | \`$tool\`" "$ROOT/README.md"
        [[ -s $ROOT/man/gallery/$tool.jpg && -s $ROOT/tests/bench/$tool.sh ]]
    done
    holds "$(cat "$ROOT"/man/gallery/* | wc -c) < 4e6"
}

@test "the manual lists exactly the shared options, and its cookbook runs" {
    diff <(for tool in $(tools); do option_rows "$tool" shared; done | cut -f1 | sort -u) \
        <(grep -h '^\.It' "$ROOT"/man/*.7 | grep -oP 'Fl -\K[-a-z0-9]+' | sort -u)
    example_files
    # A ProTracker module of one pattern, in which one note plays a square wave.
    {
        head -c 42 /dev/zero
        printf '\0\x10\0\x40\0\0\0\x10'
        head -c 900 /dev/zero
        printf '\1\x7f'
        head -c 128 /dev/zero
        printf 'M.K.\1\xac\x1f\1'
        head -c 1020 /dev/zero
        printf '\x60%.0s' {1..16}
        printf '\xa0%.0s' {1..16}
    } >tune.mod
    video 64x48 50 -pix_fmt yuv420p silent.mp4
    ff -i silent.mp4 -f lavfi -i sine=d=2 -c:v copy long.mp4
    run_examples "$ROOT/man/bendkit-cookbook.7"
    same "$(probe joined.mp4 v nb_read_packets) $(probe joined.mp4 a codec_name)" '50 aac'
    near "$(seconds joined.mp4)" 2 0.05
}

@test "the examples of the file formats run" {
    example_files
    for page in bendkit-config tilemap-room; do run_examples "$ROOT/man/$page.5"; done
    [[ -s pulse.mp4 && -s row.png && -s cells.png ]]
}

@test "the effects of architecture.md build, and do what they say" {
    need_plain_build
    awk '/^```$/ { file = "" } file { print >file } /^```c/ { file = "effect" ++count ".c" }' "$ROOT/man/architecture.md"
    read -ra libraries < <(pkg-config --libs libpng zlib libisal libjpeg libexif lcms2 libwebp libwebpdemux libwebpmux)
    mkdir bin
    ln -s "$BIN/../lib" lib
    for effect in effect1.c:invert effect2.c:fuzzbox; do
        sed "/fx.halftone/d; s/halftone/${effect#*:}/" "$ROOT/cmd/halftone.c" | cat "${effect%:*}" - >tool.c
        cc -D_GNU_SOURCE -Wall -Werror -I"$ROOT/common" tool.c "$BIN/../libbendkit.a" "${libraries[@]}" -lm -o "bin/${effect#*:}"
    done
    photo 40x30 in.png
    bin/invert in.png -f ppm | identical - <(convert-im6 in.png -negate ppm:-)
    bin/invert in.png | cmxskin -f ppm | bin/invert -f ppm | identical - <(convert-im6 in.png ppm:-)
    sox -n in.wav synth 0.2 sine 200
    near "$(bin/fuzzbox in.wav | sox -t wav - -n stat 2>&1 | awk '/^Maximum amp/ { print $3 }')" 0.1 0.001
}

@test "every option that takes a quantity has a unit" {
    for tool in $(tools); do "$tool" --list-options; done >rows.tsv
    same "$(head -n 1 rows.tsv | cut -f10-)" $'scope\tunit'
    same "$(ntscify --list-options | awk -F'\t' '$1 ~ /^(hue|duration|mask)$/ { print $11 }' | xargs)" 'degrees - seconds'
    # shellcheck disable=SC2016
    silent awk -F'\t' 'NF != 11 || ($3 ~ /^(int|numbers?|size|crop|range)$/ && $11 == "-")' rows.tsv
}

# bats test_tags=threads
@test "every tool's shared options refuse values past their limits" {
    for tool in cmxskin lpcsay; do
        while IFS=$'\t' read -r name _ type _ min max _; do
            [[ $type == int || $type == number ]] || continue
            refuses 2 "--$name takes" "$tool" "--$name" "$(awk "BEGIN { printf \"%.0f\", $max + 1 }")"
            refuses 2 "--$name takes" "$tool" "--$name" "$(awk "BEGIN { print $min - 1 }")"
        done < <(option_rows "$tool" shared)
    done
    photo 9x7 in.ppm
    refuses 2 '--quality takes' cmxskin -q 0 in.ppm
    for format in jpeg webp gif y4m; do
        survives cmxskin in.ppm -f "$format" -n 2 -q 1 --fps 0.01 --loop 65535 -j 256 --fit 1x1
        survives cmxskin in.ppm -f "$format" -n 2 -q 100 --fps 1000 --loop 0 -j 1 --fit 65500x65500 --max-pixels 63
    done
}

@test "work too large for the memory is refused with a message" {
    need_plain_build
    photo 9x7 in.ppm
    ulimit -v 400000
    for generator in 'juliatile in.ppm' 'vectext-render Hi' attractor-render particles-render; do
        # shellcheck disable=SC2086
        refuses 1 'over the limit of 300 megapixels' timeout 20 $generator --size 60000x60000
        # shellcheck disable=SC2086
        refuses 1 'out of memory' timeout 20 $generator --size 17000x17000
    done
    refuses 1 'out of memory' timeout 20 particles-render --size 64x64 --count 50000000
    refuses 1 'out of memory' timeout 20 brickify --studs 32 --stud-size 512 in.ppm
    refuses 1 'out of memory' timeout 20 aquasound-render --set voice.duration=3600
}

@test "make install gives working tools, pages and completions, and uninstall takes them away" {
    need_plain_build
    make -s -C "$ROOT" install DESTDIR="$PWD/a b" PREFIX=/opt
    photo 9x7 in.ppm
    'a b/opt/bin/cmxskin' in.ppm -f gif | identical - <(cmxskin in.ppm -f gif)
    cd 'a b/opt'
    for tool in $(tools); do
        same "$("bin/$tool" --version)" "$("$tool" --version)"
        identical "share/man/man1/$tool.1" "$ROOT/man/$tool.1"
        bash -n "share/bash-completion/completions/$tool"
        zsh -n "share/zsh/site-functions/_$tool"
        fish -n "share/fish/vendor_completions.d/$tool.fish"
    done
    make -s -C "$ROOT" uninstall DESTDIR="$BATS_TEST_TMPDIR/a b" PREFIX=/opt
    silent find . -type f
}

@test "the demo's song has the tempo and the shape that it was written with, and its page keeps text as text" {
    "$ROOT/scripts/demo-song" song.wav
    beatcut --audio song.wav --print-beats >beats.tsv
    near "$(awk 'NR == 22 { print $1 }' beats.tsv)" 10 0.02
    holds "$(awk 'NR == 3 { print $5 }' beats.tsv) < 0.2 && $(awk 'NR == 38 { print $5 }' beats.tsv) > 0.6"
    printf 'tool\tA & B\ttool "<b>" >out.wav\tout.wav\n' | "$ROOT/scripts/demo-page" >index.html
    same "$(xmllint --html --xpath 'concat(//section//code, " ", //audio/@src)' index.html 2>/dev/null)" 'tool "<b>" >out.wav out.wav'
}
