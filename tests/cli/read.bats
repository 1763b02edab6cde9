#!/usr/bin/env bats
# Reading pictures, judged by other decoders.
# bats file_tags=parsers
load helpers

# Usage: on_grey FILE OUT; shows the alpha too, and hides the colours under transparent pixels.
on_grey() { convert-im6 "$1" -set colorspace sRGB -background '#4080c0' -alpha remove -depth 8 "$2"; }

@test "every kind of PNG and Netpbm file reads as ImageMagick reads it" {
    photo 37x23 in.png
    convert-im6 in.png \( -size 37x23 gradient: \) -alpha off -compose copy-opacity -composite -depth 8 alpha.png
    while read -r source name options; do
        # shellcheck disable=SC2086
        convert-im6 "$source" $options "$name"
        cmxskin "$name" -o out.pam
        on_grey "$name" want.ppm
        on_grey out.pam got.ppm
        holds "$(worst want.ppm got.ppm) <= 1"
    done <<'END'
in.png a.png -interlace PNG
in.png b.png -colors 16 -type palette
in.png c.png -colorspace gray -depth 2
alpha.png d.png -define png:bit-depth=16
alpha.png e.png -colorspace gray
in.png f.pbm
in.png g.pbm -compress none
in.png h.pgm -depth 16
in.png i.pgm -compress none
in.png j.ppm -compress none
in.png k.ppm -depth 5
alpha.png l.pam
alpha.png m.pam -colorspace gray
END
}

@test "Netpbm headers may hold comments and CRLF" {
    printf 'P3\r\n# made by hand\r\n1 1 # size\r\n15\r\n15 0 5\r\n' | cmxskin -o out.png
    same "$(pixel out.png 0 0)" ff0055ff
}

# Usage: exif ORIENTATION; a TIFF block with that one tag.
exif() { printf 'MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0%b\0\0\0\0\0\0' "\\x0$1"; }

@test "all eight EXIF orientations come out upright, from JPEG and WebP, and the tag is dropped" {
    photo 70x40 in.jpg
    cwebp -quiet -lossless in.jpg -o in.webp
    for turn in 1 2 3 4 5 6 7 8; do
        exif "$turn" >block
        { printf '\xff\xd8\xff\xe1\0\x22Exif\0\0'; cat block; tail -c +3 in.jpg; } >turned.jpg
        webpmux -set exif block in.webp -o turned.webp 2>/dev/null
        convert-im6 turned.jpg -auto-orient want.ppm
        for input in turned.jpg turned.webp; do
            cmxskin "$input" -o got.ppm
            same "$(worst want.ppm got.ppm)" 0
        done
    done
    same "$(cmxskin turned.jpg -f jpeg | grep -ac Exif)" 0
}

@test "an ICC profile is converted to sRGB, and sRGB itself is left alone" {
    profiles=/usr/share/color/icc/colord
    photo 64x48 in.png
    for format in png jpg webp; do
        convert-im6 in.png -profile "$profiles/AdobeRGB1998.icc" "wide.$format"
        convert-im6 "wide.$format" -profile "$profiles/sRGB.icc" want.ppm
        cmxskin "wide.$format" -o got.ppm
        holds "$(psnr want.ppm got.ppm) > 45 && $(psnr "wide.$format" got.ppm) < 38"
    done
    convert-im6 in.png -profile "$profiles/sRGB.icc" tagged.png
    identical <(cmxskin tagged.png) <(cmxskin in.png)
}

@test "CMYK without a profile keeps its colours" {
    convert-im6 -size 16x16 'xc:#c83214' -colorspace CMYK -quality 100 ink.jpg
    convert-im6 -size 16x16 'xc:#c83214' want.ppm
    cmxskin ink.jpg -o got.ppm
    holds "$(worst want.ppm got.ppm) <= 2"
}

@test "images back to back are frames, whatever their formats and names" {
    for format in png jpg ppm pam webp gif; do
        photo 20x10 "a.$format"
        cat "a.$format" "a.$format" >>stream
    done
    cmxskin -f ppm <stream >out.ppm
    same "$(frames out.ppm)" 12
    cp a.jpg 'lies.png'
    identical <(cmxskin lies.png) <(cmxskin a.jpg)
}

@test "a JPEG's thumbnail, trailing bytes and MPF companion are not frames" {
    photo 32x16 a.jpg
    photo 8x8 small.jpg
    length=$(($(stat -c %s small.jpg) + 2))
    {
        head -c 20 a.jpg
        printf '\xff\xe5%b' "$(printf '\\x%02x\\x%02x' $((length >> 8)) $((length & 255)))"
        cat small.jpg
        printf '\xff\xe2\0\x1cMPF\0MM\0*\0\0\0\10\0\1\xb0\1\0\4\0\0\0\1\0\0\0\2'
        tail -c +21 a.jpg
        cat small.jpg
        printf 'camera trailer \xff\xd8\xff\xdb and more than sixteen bytes'
    } >camera.jpg
    identical <(cmxskin camera.jpg) <(cmxskin a.jpg)
    identical <(cat camera.jpg camera.jpg | cmxskin) <(cmxskin a.jpg a.jpg)
}

@test "truncated input is an error in every format, and --lenient keeps what decoded" {
    for format in png jpg ppm pam webp gif y4m; do
        photo 200x200 in.png
        cmxskin in.png -o "whole.$format"
        head -c $(($(stat -c %s "whole.$format") * 2 / 3)) "whole.$format" >"cut.$format"
        refuses 1 "cut.$format: truncated" cmxskin "cut.$format"
        cmxskin --lenient "cut.$format" --crop 200x16+0+0 --mono -o got.ppm
        cmxskin "whole.$format" --crop 200x16+0+0 --mono -o want.ppm
        holds "$(psnr want.ppm got.ppm) > 30"
    done
    refuses 1 'standard input: empty input' cmxskin </dev/null
}

@test "a fault in a stream names the frame, after the good frames are written" {
    video 16x16 3 -c:v ppm -f image2pipe three.ppm
    head -c -10 three.ppm >cut.ppm
    refuses 1 'cut.ppm: frame 2: truncated' cmxskin cut.ppm
    cmxskin cut.ppm >out.ppm || true
    same "$(frames out.ppm)" 2
}

@test "other formats are named, with a command that converts them" {
    printf '\xff\x0a and so on' >a.jxl
    printf '\0\0\0\30ftypcrx \0\0\0\0' >a.cr3
    echo '%PDF-1.4' >a.pdf
    for pair in jxl:XL 'cr3:raw file' pdf:PDF; do
        refuses 1 "${pair#*:} is not supported; convert it with" cmxskin "a.${pair%:*}"
    done
}

@test "limits are refused before memory is taken" {
    printf 'P6 60000 60000 255\n' >a.ppm
    printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xea\x60\0\0\xea\x60\10\2\0\0\0crc!' >a.png
    printf '\xff\xd8\xff\xc0\0\13\10\xea\x60\xea\x60\1\1\21\0' >a.jpg
    printf 'GIF89a\x60\xea\x60\xea\0\0\0,\0\0\0\0\1\0\1\0\0\2' >a.gif
    printf 'YUV4MPEG2 W60000 H60000\nFRAME\n' >a.y4m
    [[ ${SANITIZED:-} ]] || ulimit -v 200000
    for format in ppm png jpg gif y4m; do
        refuses 1 '60000x60000 is over the limit of 300 megapixels' cmxskin "a.$format"
    done
    refuses 1 '65500 pixels a side' cmxskin <<<'P6 65501 1 255'
    refuses 1 '--max-pixels' cmxskin --max-pixels 99 <<<'P6 10 10 255'
    { printf '\xff\xd8'; printf '\xff\xda\0\3\1%.0s' {1..501}; } >scans.jpg
    refuses 1 '500 JPEG scans' cmxskin scans.jpg
    [[ ${SANITIZED:-} ]] || refuses 1 'out of memory' cmxskin <<<'P6 17000 17000 255'
}

# bats test_tags=threads
@test "--crop comes before --fit, which only shrinks and leaves no fringe" {
    photo 300x200 in.png
    cmxskin in.png --crop 200x100+50+60 --fit 50x50 -o got.png
    convert-im6 in.png -crop 200x100+50+60 +repage -filter Catrom -resize 50x50 want.png
    holds "$(worst want.png got.png) <= 2"
    identical <(cmxskin in.png --fit 999x999) <(cmxskin in.png)
    refuses 1 'lies outside the 300x200 picture' cmxskin in.png --crop 9x9+300+0
    convert-im6 -size 2x2 xc:none -fill red -draw 'point 0,0' dot.png
    cmxskin dot.png --fit 1x1 -o small.png
    same "$(pixel small.png 0 0)" ff000040
    repeatable cmxskin in.png --fit 77x77
}

@test "corpus: every JPEG and still WebP reads upright and in sRGB" {
    need_corpus
    for file in "$CORPUS"/{jpeg,orientation}/*.{jpg,mpo} "$CORPUS"/photos/{*.png,rocket*,canyon*} "$CORPUS"/webp/loss*; do
        [[ -e $file && $file != */12bit.jpg ]] || continue
        echo "$file"
        cmxskin "$file" -o got.ppm
        same "$(frames got.ppm)" 1
        [[ -z ${SANITIZED:-} ]] || continue
        convert-im6 -quiet "${file}[0]" -auto-orient -profile /usr/share/color/icc/colord/sRGB.icc -colorspace sRGB \
            -background white -alpha remove -depth 8 want.ppm
        holds "$(psnr want.ppm got.ppm) > 42"
    done
    refuses 1 '12-bit JPEG' cmxskin "$CORPUS/jpeg/12bit.jpg"
}

@test "corpus: PngSuite and the sprites read as ImageMagick reads them" {
    need_corpus
    for file in "$CORPUS"/{pngsuite,sprites}/*.png; do
        echo "$file"
        # ImageMagick does not apply these chunks.
        perl -0777 -pe 's/\0\0\0\x04gAMA.{8}//s; s/\0\0\0 cHRM.{36}//s' "$file" | cmxskin -o got.pam
        [[ -z ${SANITIZED:-} ]] || continue
        convert-im6 -quiet \( "$file" got.pam \) -set colorspace sRGB -background '#4080c0' -alpha remove \
            -compose difference -composite -format '%[fx:maxima.r<1.1/255&&maxima.g<1.1/255&&maxima.b<1.1/255]' info: | grep -qx 1
    done
}

@test "a stale MPF index or trailing bytes swallow no picture, in a file or a pipe" {
    photo 32x24 a.jpg
    { cat a.jpg; head -c 100 /dev/zero; cat a.jpg; } >both.jpg
    same "$(cmxskin both.jpg -f ppm | frames -) $(cmxskin -f ppm < <(cat both.jpg) | frames -)" '2 2'
    need_corpus
    same "$(jpegtran -copy all "$CORPUS/jpeg/nintendo-3ds-stereo.mpo" | cat - a.jpg a.jpg | cmxskin -f ppm | frames -)" 3
}

@test "--fit of a large JPEG, which is decoded small, agrees with ImageMagick, turned and in a chain too" {
    photo 50x33 small.png
    convert-im6 small.png -resize 1003x661! -quality 95 big.jpg
    { head -c 2 big.jpg; printf '\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0'; tail -c +3 big.jpg; } >turned.jpg
    for name in big.jpg turned.jpg; do
        for box in 400x400 200x900 101x57; do
            cmxskin --fit "$box" "$name" -o ours.png
            convert-im6 "$name" -auto-orient -filter catrom -resize "$box" theirs.png
            same "$(size ours.png)" "$(size theirs.png)"
            holds "$(psnr ours.png theirs.png) > 36"
            bendkit -e "cmxskin --fit $box" "$name" | identical - ours.png
        done
    done
}

# bats test_tags=threads
@test "a PNG of several bands reads exactly with each filter, and a damaged one is an error" {
    photo 601x500 in.png
    for format in rgb24 rgba; do
        for filter in none sub up avg paeth mixed; do
            ff -i in.png -pix_fmt "$format" -pred "$filter" filtered.png
            cmxskin filtered.png -f ppm | identical - <(ff -i in.png -f image2pipe -c:v ppm -)
        done
    done
    repeatable cmxskin filtered.png -f pam
    printf 'oops' | dd of=filtered.png bs=1 seek=90000 conv=notrunc status=none
    refuses 1 'damaged PNG' cmxskin filtered.png
}

# bats test_tags=threads
@test "a large JPEG is read by two threads as djpeg reads it, and damage in either half is found" {
    photo 1403x807 large.ppm
    for sampling in 1x1 2x1 1x2 2x2 4x1; do
        cjpeg -quality 50 -sample $sampling large.ppm >large.jpg
        cmxskin -j 2 large.jpg -f ppm | identical - <(djpeg large.jpg)
    done
    for percent in 20 90; do
        cp large.jpg damaged.jpg
        printf '\xff\xd3' | dd of=damaged.jpg bs=1 seek=$(($(stat -c %s large.jpg) * percent / 100)) conv=notrunc status=none
        refuses 1 damaged.jpg cmxskin -j 2 damaged.jpg
    done
}

@test "a PNG is left uncompressed only for another of our tools, which gets the same pictures" {
    photo 300x200 in.png
    convert-im6 in.png -alpha set -channel A -fx 'i/w' clear.png
    cmxskin in.png -o file.png
    # Usage: once_marked COMMAND...; runs it when the reader holds its lock on the pipe.
    once_marked() {
        local pipe
        pipe=$(stat -L -c %i "/proc/$BASHPID/fd/3")
        for _ in {1..1000}; do grep -q ":$pipe " /proc/locks && break || sleep 0.01; done
        "$@"
    } 3>&1
    cmxskin in.png | cat | identical - file.png
    once_marked cmxskin in.png clear.png | cmxskin -f pam | identical - <(cmxskin in.png clear.png -f pam)
    # The reader gets the raw rows, and says so when they are cut short.
    { head -c 33 file.png && printf '\0\0\0\0IDAT\x35\xaf\x06\x1e\0\0\0\0BaRE\0\0\0\0'; } >head.png
    convert-im6 in.png rgb:- | cat head.png - | cmxskin | identical - file.png
    refuses 1 truncated cmxskin head.png
    # shellcheck disable=SC2016
    once_marked sh -c 'cmxskin in.png; grep wchar /proc/$$/io >written' | cmxskin >/dev/null
    holds "$(cut -d' ' -f2 written) >= 300 * 200 * 3 && $(stat -c %s file.png) < 300 * 200 * 3"
}
