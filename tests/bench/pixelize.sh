# shellcheck shell=bash
pixelize --colors 16 --pixel 8 --native 1080p.ppm | convert-im6 - -unique-colors sixteen.png
race 'Floyd-Steinberg to 16 colours, 1080p PNG to PNG' 4 \
    'pixelize --palette sixteen.png --dither floyd --pixel 1 1080p.png -o out.png' \
    'ImageMagick -remap' 'convert-im6 1080p.png -dither FloydSteinberg -remap sixteen.png peer.png'
race 'the same, PPM to PPM' 4 'pixelize --palette sixteen.png --dither floyd --pixel 1 1080p.ppm -o out.ppm' \
    'ImageMagick -remap' 'convert-im6 1080p.ppm -dither FloydSteinberg -remap sixteen.png peer.ppm'
clip 1920x1080 100 1080p-100.ppm
pace 'ordered dither of each pixel, 100 frames of 1080p PPM' 100 100 \
    'pixelize --palette pico8 --dither bayer8 --pixel 1 1080p-100.ppm >/dev/null'
pace 'the same in blocks of 10' 100 100 'pixelize --palette pico8 --dither bayer8 1080p-100.ppm >/dev/null'
