# shellcheck shell=bash
# What the command-line tests share. Each test runs in an empty folder of its own, with the tools on its PATH.
bats_require_minimum_version 1.5.0

ROOT=$(realpath "$BATS_TEST_DIRNAME/../..")
BIN=${BIN:-$ROOT/build/bin}
PATH=$BIN:$PATH:$ROOT/tests/imagemagick7

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
}

need_corpus() { [[ ${CORPUS:-} ]] || skip 'CORPUS is not set'; }
need_plain_build() { [[ -z ${SANITIZED:-} ]] || skip 'not under a sanitizer'; }

# Usage: photo WxH FILE [SEED]; a picture with smooth areas and fine detail.
photo() { convert-im6 -seed "${3:-1}" -size "$1" plasma:fractal -depth 8 -strip "$2"; }

# Usage: video WxH FRAMES FFMPEG_OUTPUT_OPTION...
video() { ffmpeg -v error -nostdin -f lavfi -i "testsrc=size=$1:rate=25" -frames:v "$2" "${@:3}"; }

ff() { ffmpeg -v error -nostdin -y "$@"; }

# melt's writer starts its thread before it marks itself as running. On a busy machine the thread can end first, and
# melt then waits for ever, so it gets a second try.
melt() { timeout -s KILL 30 melt "$@" || { (($? == 137)) && timeout -s KILL 60 melt "$@"; }; }
export -f melt

# Usage: probe FILE v|a FIELD,...; of its first stream of that kind, parted by commas, in ffprobe's order.
probe() { ffprobe -v error -count_packets -select_streams "$2:0" -show_entries "stream=$3" -of default=nw=1:nk=1 "$1" | paste -sd,; }

# Usage: seconds FILE; how long it plays.
seconds() { ffprobe -v error -show_entries format=duration -of csv=p=0 "$1"; }

# Usage: reds FILE; the mean red of each frame, on one line.
reds() { ff -i "$1" -map 0:v:0 -vsync passthrough -vf format=gbrp,extractplanes=r,scale=1:1:flags=area -f rawvideo - | od -An -v -tu1 | xargs; }

# Usage: near A B TOLERANCE
near() { holds "($1) - ($2) <= $3 && ($2) - ($1) <= $3"; }

# Usage: size FILE; of its first frame, as WxH.
size() { identify-im6 -format '%wx%h' "$1[0]"; }

# Usage: frames FILE
frames() { identify-im6 -ping -format '%p\n' "$1" | wc -l; }

# Usage: pixel FILE X Y; as rrggbbaa.
pixel() { convert-im6 "$1" -crop "1x1+$2+$3" -depth 8 rgba:- | od -An -tx1 | tr -d ' \n'; }

# Usage: metric NAME A B; what ImageMagick measures between two pictures.
metric() { { compare-im6 -metric "$1" "$2" "$3" null: 2>&1 || true; } | awk '/^[0-9]/ { print $1 }'; }

# Usage: psnr A B; in decibels, 99 if they are the same.
psnr() { metric RMSE "$1" "$2" | awk '{ print $1 == 0 ? 99 : 20 * log(65535 / $1) / log(10) }'; }

# Usage: worst A B; the largest difference of any channel, 0 to 255.
worst() { metric PAE "$1" "$2" | awk '{ printf "%.0f", $1 / 257 }'; }

# Usage: holds 'AWK CONDITION'
holds() { awk "BEGIN { exit !($1) }" || { echo "does not hold: $1" && return 1; }; }

# Usage: same ACTUAL EXPECTED; they are equal, and not empty.
same() { [[ $1 && $1 == "$2" ]] || { printf 'got      %s\nexpected %s\n' "$1" "$2" && return 1; }; }

# Usage: silent COMMAND...; it succeeds, and prints nothing on either stream.
silent() {
    local said
    said=$("$@" 2>&1) || { echo "$*: exit $?, '$said'" && return 1; }
    [[ -z $said ]] || { echo "$*: expected nothing, got '$said'" && return 1; }
}

# Usage: lacks PATTERN FILE; the file holds something, and no line that matches.
lacks() { [[ -s $2 ]] && ! grep -E -- "$1" "$2"; }

# Usage: identical A B; the files hold the same bytes, and some. Either may be a pipe, or - for standard input.
identical() {
    local copy
    copy=$(mktemp -p "$BATS_TEST_TMPDIR" .identical.XXXXXX)
    cat -- "$1" >"$copy"
    [[ -s $copy ]] || { echo "$1 is empty" && return 1; }
    cmp -- "$copy" "$2" || return
    rm "$copy"
}

# Usage: differ A B; both files exist and are not the same.
differ() { [[ -s $1 && -s $2 ]] && ! cmp -s "$1" "$2"; }

# Usage: refuses STATUS TEXT COMMAND...; it exits with STATUS and one line on standard error that holds TEXT.
refuses() {
    local status=0 message
    message=$("${@:3}" 2>&1 >/dev/null) || status=$?
    [[ $status == "$1" && $message == *"$2"* && $message != *$'\n'* ]] ||
        { echo "${*:3}: exit $status, '$message'; expected $1, '$2'" && return 1; }
}

# Usage: repeatable COMMAND...; its standard output is the same at every CPU level and number of threads.
repeatable() {
    BENDKIT_CPU=avx2 "$@" -j 2 >repeatable.reference
    # One thread has no races.
    [[ ${SANITIZED:-} == thread ]] || BENDKIT_CPU=baseline "$@" -j 1 | identical - repeatable.reference
    BENDKIT_CPU=avx512 "$@" -j 5 | identical - repeatable.reference
}

# Usage: peak_megabytes COMMAND...
peak_megabytes() { command time -f %M -o peak.txt "$@" >/dev/null && echo $(($(<peak.txt) / 1024)); }

load contract
