#!/usr/bin/env bats
# libbendkit, from C.
load helpers
load hosts

# Usage: guest CASE STAGES...; see tests/hosts/guest.c.
guest() {
    local program=$BATS_FILE_TMPDIR/guest
    [[ -e $program ]] ||
        cc -D_GNU_SOURCE -I"$ROOT/common" ${SANITIZED:+"-fsanitize=$SANITIZED"} "$ROOT/tests/hosts/guest.c" -pthread -ldl -o "$program"
    same "$("${RUNNER[@]}" "$program" "$LIB/libbendkit.so.1" "$@" 2>&1 || echo "exit $?")" ok
}

@test "the manual's program, built against an installed copy, gives the command's pixels" {
    need_plain_build
    install_copy "$PWD/opt" install-library
    awk '/^\.Ed/ { block = 0 } block; /^\.Bd -literal/ { block = 1 }' opt/share/man/man3/libbendkit.3 | sed 's/\\e/\\/g' >filter.c
    holds "$(wc -l <filter.c) <= 20"
    read -ra flags < <(PKG_CONFIG_PATH=opt/lib/pkgconfig pkg-config --cflags --libs bendkit)
    cc -std=c99 -Wall -Wextra -Werror filter.c "${flags[@]}" -o filter
    raw_frames 640x480 4 in
    photo 40x30 logo.png
    video 64x48 3 -pix_fmt yuv420p inset.mp4
    for stages in 'ntscify --preset vhs' 'jpgglitch | datamosh --mode bloom' 'pixelsort --matte motion' \
        'lolcaption -t "ça va" | cmxskin --hue 0..90~sine:2' 'pixscript -e "past(x, y, 0.1 * x)"' \
        'overlay --with logo.png --scale 0.3 | overlay --with inset.mp4 --scale 0.2' \
        'voronoize | particles-render --count 200 --warmup 5'; do
        echo "$stages"
        ./filter "$stages" <in.rgb | identical - <(command_pixels in.ppm -e "$stages")
    done
    refuses 1 'ntscify: --noise takes a number from 0 to 1' ./filter 'ntscify --noise 7'
    refuses 1 'retime changes which frames there are' ./filter 'retime --speed 2'
    refuses 1 'only the commands' ./filter 'overlay --with -' <in.rgb
    refuses 1 'only the commands' ./filter 'pixscript --list-presets'
    make -s -C "$ROOT" PREFIX="$PWD/opt" uninstall-library
    silent find opt ! -type d ! -path '*/bendkit/*'
}

@test "it has a soname, exports its header's functions alone, and each module only its tables" {
    need_plain_build
    objdump -p "$LIB/libbendkit.so" | grep -E 'SONAME +libbendkit\.so\.1$'
    diff <(nm -D --defined-only "$LIB/libbendkit.so" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort) \
        <(grep -oP 'bendkit_\w+(?=\()' "$ROOT/common/hosts/library/bendkit.h" | sort)
    same "$(nm -D --defined-only "$LIB"/bendkit/*.so | awk '$2 == "T" { print $3 }' | sort -u)" module_attach
    diff <(objdump -p "$LIB/libbendkit.so" | grep 'NEEDED *lib' | sort) <(objdump -p "$BIN/bendkit" | grep 'NEEDED *lib' | sort)
}

# bats test_tags=parsers
@test "opening and closing 1,000 chains leaks nothing" {
    echo '102030 ffffff 804020' >mine.hex
    printf 'version = 1\n[pixelize]\npalette = mine.hex\n' >mine.look
    [[ ${SANITIZED:-} ]] || RUNNER=(env MALLOC_PERTURB_=85)
    guest many 'ntscify --preset vhs' mine.look 'home-video --strength 0.5' 'datamosh | wavbend' \
        'pixscript -e "prev(x, y) * bass"' 'lolcaption -t hi' 'jpgglitch --amount 0..1~sine:1'
}

# bats test_tags=threads
@test "two chains run at once, and give what each gives alone" {
    guest together 'ntscify --preset vhs | lolcaption -t one' 'pixelsort | datamosh --mode bloom | lolcaption -b two'
}

@test "it leaves the locale, signals and environment alone, and reads numbers under a decimal comma" {
    need_plain_build
    printf 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n' >comma.txt
    localedef -c -i ./comma.txt ./comma 2>/dev/null || [[ -s comma/LC_NUMERIC ]]
    RUNNER=(env -u LC_ALL "LOCPATH=$PWD" LC_NUMERIC=comma LANGUAGE=de)
    guest guest 'cmxskin --saturation 1.5 --during 0.03,0.07 | lolcaption -t hi | pixscript -e "c * 0.75"'
}

@test "it can be unloaded and loaded again, with and without modules" {
    need_plain_build
    guest unload ntscify 'lolcaption -t hi | vectext-render Hi'
}
