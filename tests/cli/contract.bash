# shellcheck shell=bash
# What every tool promises, checked from its own option table. Each tool's tests call these.

# Usage: option_rows TOOL SCOPE; its rows of --list-options whose scope matches.
option_rows() { "$1" --list-options | awk -F'\t' -v scope="$2" 'NR > 1 && $10 ~ scope'; }

# The files that examples in the manual may use.
example_files() {
    photo 96x64 photo.jpg
    convert-im6 -size 16x16 xc:none -fill red -draw 'circle 8,8 8,2' sprite.png
    mkdir -p photos
    cp photo.jpg photos/a.jpg
    cp photo.jpg photos/b.jpg
    cmxskin photo.jpg --red red..gold -n 4 -o dancing.gif
    ff -f lavfi -i testsrc=64x48:d=0.2 -f lavfi -i sine=d=0.2 -pix_fmt yuv420p clip.mp4 -map 1 song.mp3
}

# Usage: run_examples PAGE; runs the literal blocks under EXAMPLES, in order, as one script.
run_examples() {
    awk '/^\.Sh/ { examples = $2 == "EXAMPLES" } /^\.Ed/ { block = 0 } block; examples && /^\.Bd -literal/ { block = 1 }' "$1" |
        sed 's/\\&//g; s/\\-/-/g; s/\\e/\\/g' >examples.sh
    [[ -s examples.sh ]]
    bash -ex -o pipefail examples.sh </dev/null >examples.out
}

# Usage: check_manual TOOL; the page lists exactly the tool's options and their choices, and its examples run.
# Make any files that the examples need beyond example_files first.
check_manual() {
    local page=$ROOT/man/$1.1 choice
    diff <(option_rows "$1" tool | cut -f1 | sort) \
        <(grep '^\.It' "$page" | grep -oP 'Fl -\K[-a-z0-9]+' | sort -u | grep -vxFf <(option_rows "$1" shared | cut -f1))
    for choice in $(option_rows "$1" tool | cut -f8 | grep -vx -- - | tr , ' '); do
        grep -qwF -- "$choice" "$page" || { echo "$page lacks $choice" && return 1; }
    done
    example_files
    "$1" --help | sed -n '1s/^Example: //p' >example.sh
    [[ -s example.sh ]]
    bash -e -o pipefail example.sh </dev/null >/dev/null
    run_examples "$page"
}

# Usage: survives COMMAND...; it succeeds, or says why it cannot; it neither crashes, hangs nor refuses a value itself.
survives() {
    local status=0
    timeout 120 "$@" >/dev/null 2>survives.log </dev/null || status=$?
    ((status == 0)) || { ((status <= 2)) && lacks '^[a-z-]+: --[a-z0-9-]+ takes ' survives.log; } ||
        { echo "$*: exit $status" && cat survives.log && return 1; }
}

# Usage: [SLOW='NAME...'] [RISING='NAME...'] check_option_limits COMMAND...; the command is a quick run that succeeds.
# Each of the tool's options is added at its limits, past them, and with each choice. Options named in SLOW skip their
# maximum, and those in RISING take both limits as one pair.
check_option_limits() {
    local name type count min max choices value
    "$@" >limits.out
    [[ -s limits.out ]]
    spell() { if [[ $type == size ]]; then echo "$1x$1"; else seq "$count" | sed "s/.*/$1/" | paste -sd,; fi; }
    while IFS=$'\t' read -r name _ type count min max _ choices _; do
        [[ $type != numbers ]] || count=2
        case $type in
        flag) survives "$@" "--$name" ;;
        choice | set)
            for value in ${choices//,/ }; do survives "$@" "--$name" "$value"; done
            refuses 2 "--$name takes" "$@" "--$name" no-such-choice
            ;;
        int | number | numbers | size)
            if [[ " ${RISING:-} " == *" $name "* ]]; then
                survives "$@" "--$name" "$min,$max"
            else
                survives "$@" "--$name" "$(spell "$min")"
                [[ " ${SLOW:-} " == *" $name "* ]] || survives "$@" "--$name" "$(spell "$max")"
            fi
            refuses 2 "--$name takes" "$@" "--$name" "$(spell "$(awk "BEGIN { printf \"%.0f\", $min - 2 }")")"
            refuses 2 "--$name takes" "$@" "--$name" "$(spell "$(awk "BEGIN { printf \"%.0f\", $max + 2 }")")"
            ;;
        esac
    done < <(option_rows "$1" tool)
}

# Usage: check_config TOOL 'OPERANDS' OPTION...; the options give the same output by way of --print-config.
check_config() {
    local operands
    read -ra operands <<<"$2"
    "$1" "${@:3}" --print-config >saved.conf
    "$1" "${@:3}" "${operands[@]}" >direct.out
    "$1" --config saved.conf "${operands[@]}" | identical - direct.out
}

# Usage: check_odd_pictures COMMAND...; a filter takes pictures of every shape and kind.
check_odd_pictures() {
    local name
    photo 1x1 dot.png
    photo 3x2 tiny.jpg
    photo 50x50 square.png
    convert-im6 square.png -resize 1x5000! tall.png
    convert-im6 square.png -resize 5000x1! wide.png
    convert-im6 -size 41x31 gradient: -depth 8 grey.png
    convert-im6 grey.png grey.jpg
    convert-im6 -size 41x31 xc:none clear.png
    convert-im6 -size 41x31 gradient:red-none -depth 8 fading.png
    for name in dot.png tall.png wide.png tiny.jpg grey.png grey.jpg clear.png fading.png; do
        echo "$name"
        "$@" "$name" -o odd.png
        pngcheck -q odd.png
    done
    [[ -z ${SANITIZED:-} ]] || return 0
    { printf 'P5 5472 3648 255\n'; head -c $((5472 * 3648)) /dev/zero | tr '\0' x; } >huge.pgm
    "$@" huge.pgm -f ppm -o /dev/null
}
