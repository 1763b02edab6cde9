# shellcheck shell=bash
# The Python module and --live; bendkit's rows end with these.
make -s -C "$ROOT" BUILD="$BUILD" library
read -r python_ms c_ms < <(PYTHONPATH=$ROOT/common/hosts/python /usr/bin/python3 -B "$ROOT/tests/bench/python-overhead.py")
row 'a 1080p frame from Python' "$python_ms ms" "the bare call, $c_ms ms" "$(calc %.2f "$python_ms - $c_ms") ms more" 'under 1 ms' \
    "$(calc %d "$python_ms - $c_ms < 1")"

slow_chain='pixscript -e "v = 0; repeat 60 { v = noise(9 * x + v, 9 * y, t) }; c * v" --matte box:50,60,100,80'
read -r early_ms early_mb late_ms late_mb fps < <(/usr/bin/python3 "$ROOT/tests/bench/live-delay.py" 60 bendkit --live -e "$slow_chain" 2>/dev/null)
row "--live, 720p at 30 fps through a chain that manages $fps" "$late_ms ms late after 60 s" "after 5 s, $early_ms ms and $early_mb MB" \
    "$(calc %.2f "$late_ms / $early_ms")x the delay" 'the same' \
    "$(calc %d "$fps < 25 && $late_ms < 1.2 * $early_ms && $late_mb < 1.1 * $early_mb")" "$late_mb"
