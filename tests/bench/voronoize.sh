# shellcheck shell=bash
within '1080p PPM, 5,000 cells' 60 'voronoize --cells 5000 1080p.ppm >/dev/null'
for cells in 50 500; do
    few=$(seconds "voronoize --cells $cells 1080p.ppm >/dev/null")
    many=$(seconds "voronoize --cells ${cells}00 1080p.ppm >/dev/null")
    row "the same with ${cells}00 cells" "$(calc %.1f "$many * 1000") ms" "$cells cells, $(calc %.1f "$few * 1000") ms" \
        "$(calc %.2f "$many / $few")x the time" '2x at most' "$(calc %d "$many <= 2 * $few")"
done
