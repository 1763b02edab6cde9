# shellcheck shell=bash
within '1080p PPM, 5,000 cells' 60 'voronoize --cells 5000 1080p.ppm >/dev/null'
for cells in 50 50000; do
    time=$(seconds "voronoize --cells $cells 1080p.ppm >/dev/null")
    row "the same with $cells cells" "$(calc %.1f "$time * 1000") ms" '' '' '' 1
done
