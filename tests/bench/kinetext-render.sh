# shellcheck shell=bash
head -n 3 "$ROOT/tests/bench/sentences.txt" >words.txt
for style in bold neon; do
    pace "300 frames of 720p, $style" 300 60 "kinetext-render -i words.txt --style $style -n 300 -f ppm >/dev/null"
done
