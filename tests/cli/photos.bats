#!/usr/bin/env bats
# HEIC, AVIF, TIFF, BMP and APNG, and the metadata that --keep carries.
load helpers

@test "HEIC, AVIF, TIFF and BMP read as ImageMagick reads them, from a file or a pipe" {
    photo 64x48 in.png
    for name in a.heic a.avif a.tif a.bmp; do convert-im6 in.png "$name"; done
    convert-im6 in.png -depth 16 -compress lzw deep.tif
    convert-im6 in.png -orient RightTop turned.tif
    convert-im6 in.png \( +clone -negate \) pages.tif
    for name in a.* ./*.tif; do
        cmxskin "$name" -o ours.png 2>/dev/null
        convert-im6 "${name}[0]" -auto-orient theirs.png
        holds "$(psnr ours.png theirs.png) > 36"
        cmxskin -f png < <(cat "$name") 2>/dev/null | identical - ours.png
        refuses 1 'over the limit' cmxskin --max-pixels 3000 "$name"
    done
    for name in a.*; do refuses 1 '' cmxskin < <(head -c $(($(stat -c %s "$name") * 3 / 4)) "$name"); done
}

@test "an AVIF with premultiplied alpha keeps its colours" {
    convert-im6 -size 32x32 'xc:rgba(200,100,50,0.4)' PNG32:in.png
    avifenc --premultiply --min 0 --max 0 in.png a.avif >/dev/null
    cmxskin a.avif -o ours.png
    holds "$(worst ours.png in.png) <= 3"
}

@test "APNG is read and written with its times, and gives its first frame to a still" {
    video 32x24 4 -f apng in.png
    cmxskin in.png -f ppm -o all.ppm
    ff -i in.png -c:v ppm -f image2pipe - | identical - all.ppm
    cmxskin in.png -o out.apng
    ff -i out.apng -c:v ppm -f image2pipe - | identical - all.ppm
    same "$(probe out.apng v r_frame_rate)" 25/1
    run -0 cmxskin in.png -o first.jpg
    [[ $output == *'first frame'* ]]
}

@test "TIFF is written exactly, and --dpi is stated" {
    photo 33x21 in.png
    for name in a.tiff a.png a.jpg; do
        cmxskin --dpi 300 in.png -o "$name"
        near "$(convert-im6 "$name" -units PixelsPerInch -format %x info:)" 300 0.1
    done
    same "$(worst a.tiff in.png)" 0
}

@test "in a batch a format that we only read becomes JPEG or PNG, and keeps its extension if the name is taken" {
    mkdir in
    photo 64x48 in/a.jpg
    for name in a.heic b.heic c.bmp; do convert-im6 in/a.jpg "in/$name"; done
    cmxskin in -d out
    same "$(cd out && echo *)" 'a.heic.jpg a.jpg b.jpg c.png'
}

@test "corpus: phone photos match libvips or ImageMagick, turned and in sRGB" {
    need_corpus
    for name in "$CORPUS"/heif/{iphone8-rotated-p3.heic,grid.avif} "$CORPUS"/bmp/* "$CORPUS"/tiff/{hopper,tiff_16,tiff_tiled}*; do
        echo "$name"
        cmxskin "$name" -o ours.ppm
        profile=()
        [[ $name != *.heic ]] || profile=(-profile /usr/share/color/icc/colord/sRGB.icc)
        convert-im6 "$name" "${profile[@]}" -depth 8 theirs.ppm
        holds "$(psnr ours.ppm theirs.ppm) > 36"
    done
}

@test "corpus: --keep carries only the metadata that it names" {
    need_corpus
    exif() { identify-im6 -format '%[EXIF:DateTimeOriginal]|%[EXIF:Model]|%[EXIF:GPSLatitudeRef]' "$1" 2>/dev/null; }
    in=$CORPUS/jpeg/nikon-p6000-gps.jpg
    IFS='|' read -r date model north < <(exif "$in" && echo)
    for name in bare date camera,location all; do
        if [[ $name == bare ]]; then cmxskin "$in" -o bare.jpg; else cmxskin --keep "$name" "$in" -o "$name.jpg"; fi
    done
    same "$(exif bare.jpg)" '||'
    same "$(exif date.jpg)" "$date||"
    same "$(exif camera,location.jpg)" "|$model|$north"
    same "$(exif all.jpg)" "$(exif "$in")"
    same "$(date -r date.jpg '+%Y:%m:%d %T')" "$date"
}
