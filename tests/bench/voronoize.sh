# shellcheck shell=bash
within '1080p PPM, 5,000 cells' 60 'voronoize --cells 5000 1080p.ppm >/dev/null'
sites=$(awk 'BEGIN { srand(1); for (i = 0; i < 500; i++) printf "%d,%d #%06x ", 1920 * rand(), 1080 * rand(), 2 ^ 24 * rand() }')
race '1080p PPM, 500 cells' 10 'voronoize --cells 500 1080p.ppm >/dev/null' \
    'ImageMagick -sparse-color' "convert-im6 1080p.ppm -sparse-color voronoi '$sites' ppm:- >/dev/null"
for cells in 50 500; do
    grows "the same with ${cells}00 cells" 2 "voronoize --cells ${cells}00 1080p.ppm >/dev/null" \
        "$cells cells" "voronoize --cells $cells 1080p.ppm >/dev/null"
done
