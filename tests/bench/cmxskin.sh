# shellcheck shell=bash
printf '3 3\n0.8 0.3 0.1\n0.2 0.7 0.1\n0.1 0.2 0.6\n' >matrix.mat
skin='cmxskin --matrix 0.8,0.3,0.1,0,0,0.2,0.7,0.1,0,0,0.1,0.2,0.6,0,0,0,0,0,1,0'
mixer='colorchannelmixer=0.8:0.3:0.1:0:0.2:0.7:0.1:0:0.1:0.2:0.6:0'

race '20-megapixel JPEG to JPEG' 3.5 "$skin 20mp.jpg -o out.jpg" \
    'vips recomb' "vips recomb 20mp.jpg 'peer.jpg[Q=90,subsample-mode=on]' matrix.mat"

race '1080p PNG to PNG' 7 "$skin 1080p.png -o out.png" 'vips recomb' 'vips recomb 1080p.png peer.png matrix.mat'
growth=$(calc %.2f "$(stat -c %s out.png) / $($skin 1080p.png -f ppm | pnmtopng | wc -c)")
row 'size of that PNG' '' "libpng's defaults" "${growth}x" 'at most 1.25x' "$(calc %d "$growth <= 1.25")"

clip 1920x1080 100 1080p-100.ppm
race '100 frames of 1080p PPM' 3 "$skin 1080p-100.ppm >/dev/null" \
    'ffmpeg colorchannelmixer' "ffmpeg -v error -f ppm_pipe -i 1080p-100.ppm -vf $mixer -c:v ppm -f image2pipe - >/dev/null"

clip 1920x1080 100 1080p-100.y4m
race '100 frames of 1080p Y4M' 2 "$skin 1080p-100.y4m >/dev/null" \
    'ffmpeg colorchannelmixer' "ffmpeg -v error -i 1080p-100.y4m -vf $mixer -pix_fmt yuv420p -f yuv4mpegpipe - >/dev/null"

cmxskin --warmth 0.4 --contrast 1.3 --saturation 1.2 -o film.cube
race 'a LUT on 100 frames of 1080p Y4M' 2 'cmxskin --lut film.cube 1080p-100.y4m >/dev/null' \
    'ffmpeg lut3d' 'ffmpeg -v error -i 1080p-100.y4m -vf lut3d=film.cube -pix_fmt yuv420p -f yuv4mpegpipe - >/dev/null'

mkdir -p photos mogrified
for i in {1..40}; do cp 1080p.jpg "photos/$i.jpg"; done
race 'folder of 40 2-megapixel JPEGs' 2.5 "$skin photos -d skinned" 'two mogrify processes' \
    "ls photos/* | xargs -P 2 -n 20 mogrify-im6 -path mogrified -quality 90 -color-matrix '.8 .3 .1 .2 .7 .1 .1 .2 .6'"

clip 640x480 50 vga-50.ppm
race '50 frames of 640x480 to GIF' 1 'cmxskin vga-50.ppm -o out.gif' 'ffmpeg palettegen, paletteuse' \
    "ffmpeg -v error -y -f ppm_pipe -i vga-50.ppm -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' peer.gif"
gif_psnr() {
    ffmpeg -i "$1" -f ppm_pipe -i vga-50.ppm -lavfi '[0]format=rgb24[a];[a][1]psnr' -f null - 2>&1 |
        sed -n 's/.*average:\([0-9.]*\).*/\1/p'
}
ours=$(gif_psnr out.gif) peer=$(gif_psnr peer.gif)
row 'PSNR of that GIF' '' "ffmpeg, $(calc %.1f "$peer") dB" "$(calc %.1f "$ours") dB" 'no lower' "$(calc %d "$ours >= $peer")"

printf 'P3 1 1 255 1 2 3\n' >dot.ppm
RUNS=200 within 'start-up, on one pixel' 3 'cmxskin dot.ppm'

race '--fit 1200x1200 of a 20-megapixel JPEG' 3 'cmxskin --fit 1200x1200 20mp.jpg -o out.jpg' \
    vipsthumbnail "vipsthumbnail 20mp.jpg -s 1200 -o '$PWD/peer.jpg[Q=90,subsample-mode=on]'"

vips thumbnail 20mp.jpg '12mp.heic[Q=60,effort=0,bitdepth=8]' 4032 --height 3024 --crop centre
race '12-megapixel HEIC to JPEG' 1.2 'cmxskin 12mp.heic -o out.jpg' 'vips copy' "vips copy 12mp.heic 'peer.jpg[Q=90,subsample-mode=on]'"

movie
grows '100 frames of 1080p, MP4 to MP4' 1.05 'cmxskin --skin ocean 1080p.mp4 -o out.mp4' \
    'a bare ffmpeg transcode' 'ffmpeg -v error -y -i 1080p.mp4 -preset veryfast -crf 20 -c:a copy peer.mp4'
