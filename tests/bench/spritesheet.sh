# shellcheck shell=bash
clip 256x256 64 sprites.ppm
race '64 frames of 256x256 to a PNG' 1 'spritesheet sprites.ppm -o out.png' \
    'ImageMagick montage' 'montage-im6 sprites.ppm -tile 8x -geometry +0+0 peer.png'
