# shellcheck shell=bash
within '1080p PPM, 5,000 cells' 60 'voronoize --cells 5000 1080p.ppm >/dev/null'
for cells in 50 500; do
    grows "the same with ${cells}00 cells" 2 "voronoize --cells ${cells}00 1080p.ppm >/dev/null" \
        "$cells cells" "voronoize --cells $cells 1080p.ppm >/dev/null"
done
