#!/usr/bin/env bats
# Files come out as players show them, and what players accept is accepted.
load helpers

clip() { ff -f lavfi -i "testsrc2=s=64x48:d=$1" -f lavfi -i "sine=d=$1" "${@:2}"; }

# Usage: close_to FILE COLOUR TOLERANCE; all of it is near that colour.
close_to() {
    convert-im6 -size "$(size "$1")" "xc:$2" expected.png
    holds "$(worst "$1" expected.png) <= $3"
}

# Usage: overwrite FILE OFFSET BYTES; the bytes are as printf's %b takes them.
overwrite() { printf %b "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

# Usage: offset_of TEXT FILE
offset_of() { grep -abo "$1" "$2" | awk -F: 'NR == 1 { print $1 }'; }

@test "untagged video is BT.709 from 720 rows up, and P3 video is converted" {
    for pair in 960x720:bt709 64x48:bt601; do
        ff -f lavfi -i "color=0xe51818:${pair%:*},format=rgb24" -frames:v 1 -vf "scale=out_color_matrix=${pair#*:}" -pix_fmt yuv420p -f rawvideo frame.yuv
        ff -f rawvideo -s "${pair%:*}" -i frame.yuv -preset ultrafast in.mp4
        cmxskin --crop 8x8+0+0 in.mp4 -o out.png
        close_to out.png '#e51818' 3
    done
    # sRGB's red is 234,51,35 in Display P3.
    ff -f lavfi -i color=0xea3323:16x16,format=rgb24,setparams=color_primaries=smpte432 -frames:v 1 -c:v ffv1 -pix_fmt gbrp -color_primaries smpte432 p3.mkv
    cmxskin p3.mkv -o out.png
    close_to out.png red 4
}

# Usage: grey_png COLOUR DEPTH GAMMA; with a gAMA chunk, in units of 1/100,000, after its header.
grey_png() {
    convert-im6 -size 4x4 "xc:$1" -strip -define "png:bit-depth=$2" -define png:color-type=2 png:- |
        GAMMA=$3 perl -0777 -MCompress::Zlib -pe '$c = pack "a4N", "gAMA", $ENV{GAMMA}; substr($_, 33, 0) = pack "Na*N", 4, $c, crc32($c)'
}

@test "a PNG's gAMA counts where it is far from sRGB's" {
    for depth in 8 16; do
        grey_png '#808080' $depth 100000 >in.png
        cmxskin in.png -o out.png
        close_to out.png '#bcbcbc' 1
    done
    grey_png '#101010' 8 45455 >in.png
    cmxskin in.png -o out.png
    close_to out.png '#101010' 0
}

@test "a container's crop is applied" {
    convert-im6 -size 64x48 xc:blue -fill red -draw 'rectangle 16,8 47,39' in.png
    ff -i in.png -pix_fmt yuv444p -crf 1 in.mp4
    perl -0777 -pe '
        my $clap = pack "Na4N8", 40, "clap", 32, 1, 32, 1, 0, 1, 0, 1;
        s/(....)avcC/$clap$1avcC/s;
        for my $box (qw(moov trak mdia minf stbl stsd)) { s/(....)$box/pack("N", 40 + unpack "N", $1) . $box/se }
        s/(stsd.{8})(....)/$1 . pack("N", 40 + unpack "N", $2)/se' in.mp4 >cropped.mp4
    cmxskin cropped.mp4 -o out.png
    same "$(size out.png)" 32x32
    close_to out.png red 12
    # Matroska's DisplayUnit gives way to a PixelCropBottom of 8.
    ff -i in.png -vf setsar=0 -c:v ffv1 in.mkv
    perl -0777 -pe 's/\x54\xb2\x81\x04/\x54\xaa\x81\x08/' in.mkv >cropped.mkv
    cmxskin cropped.mkv -o out.png
    same "$(size out.png)" 64x40
}

@test "a TIFF's alpha is kept in every layout, and another extra channel is not alpha" {
    convert-im6 -size 20x20 'xc:#c8c8c880' in.png
    for layout in '-type TrueColorAlpha' '-type TrueColorAlpha -interlace plane' '-type GrayscaleAlpha -depth 16' \
        '-type GrayscaleAlpha -interlace plane' '-colorspace CMYK' '-type GrayscaleAlpha -define tiff:tile-geometry=16x16'; do
        # shellcheck disable=SC2086
        convert-im6 in.png $layout in.tif
        cmxskin in.tif -o out.png
        [[ $(pixel out.png 19 19) == c[789]c[789]c[789]80 ]]
    done
    # ImageMagick 7 premultiplies twice, so the tag ExtraSamples is changed here.
    convert-im6 -size 20x20 'xc:#64646480' -type TrueColorAlpha -define tiff:alpha=unassociated -define tiff:endian=lsb tif:- |
        perl -0777 -pe 's/(\x52\x01\x03\0\x01\0\0\0)\x02/$1\x01/' >in.tif
    cmxskin in.tif -o out.png
    [[ $(pixel out.png 19 19) == c[789]c[789]c[789]80 ]]
    convert-im6 in.png -type TrueColorAlpha -define tiff:alpha=unspecified in.tif
    cmxskin in.tif -o out.png
    same "$(pixel out.png 0 0)" c8c8c8ff
}

@test "an uncompressed TIFF in tiles is read" {
    photo 300x260 in.png
    convert-im6 in.png -compress none -define tiff:tile-geometry=240x240 in.tif
    cmxskin in.tif -o out.png
    same "$(worst in.png out.png)" 0
}

@test "a spin through whole turns does not repeat its first frame" {
    photo 24x24 in.png
    juliatile --rotate 0..360 -n 4 in.png -f ppm >spin.ppm
    juliatile --rotate 0..270 -n 4 in.png -f ppm | identical - spin.ppm
}

@test "copied Opus stays where it is" {
    clip 0.4 -deadline realtime -c:a libopus 0.webm
    cmxskin 0.webm -o 1.webm
    cmxskin 1.webm >piped.nut
    cmxskin piped.nut -o 2.webm
    for file in 1.webm 2.webm; do
        near "$(probe $file v start_time) - $(probe $file a start_time)" "$(probe 0.webm v start_time) - $(probe 0.webm a start_time)" 0.0011
    done
}

@test "--max-bytes gives up frames before pixels, and fits video with its sound" {
    ff -f lavfi -i 'testsrc2=s=64x48:r=15:d=1,noise=alls=40:allf=t' -f lavfi -i sine=d=1 -crf 5 in.mp4
    cmxskin --max-bytes 22k in.mp4 -o out.gif
    same "$(size out.gif) $(frames out.gif)" '64x48 8'
    for kind in mp4 webm; do
        cmxskin --max-bytes 9k in.mp4 -o out.$kind 2>said
        grep 'made to fit' said
        holds "$(wc -c <out.$kind) <= 9000"
        near "$(seconds out.$kind)" 1 0.1
        same "$(probe out.$kind a channels)" 1
    done
}

@test "open-GOP H.264 is cut as it plays, and real damage in it is still reported" {
    ff -f lavfi -i testsrc2=s=160x120:d=5 -x264-params open-gop=1:keyint=25 in.mp4
    cmxskin in.mp4 -o all%d.ppm
    for start in 1.6 2.6 3.6; do
        cmxskin -j 4 --start $start in.mp4 -f ppm >cut.ppm
        seq -f all%g.ppm "$(awk "BEGIN { print $start * 25 }")" 124 | xargs cat | identical - cut.ppm
    done
    position=$(ffprobe -v error -show_entries packet=pos,flags -of csv=p=0 in.mp4 | awk -F, '/K/ { last = $1 } END { print last }')
    overwrite in.mp4 $((position + 200)) "$(printf '\\377%.0s' {1..400})"
    refuses 1 damaged cmxskin -j 4 --start 2.6 in.mp4 -f ppm
}

@test "sound that a muxer will not take is encoded, and many channels are mixed" {
    clip 0.4 -c:a eac3 in.mp4
    cmxskin in.mp4 | cmxskin -o out.mp4
    ff -i in.mp4 -c copy theirs.nut
    cmxskin theirs.nut -o theirs.mp4
    same "$(probe out.mp4 a codec_name) $(probe theirs.mp4 a codec_name)" 'aac aac'
    sox -n -r 8000 -c 10 -b 16 ten.wav synth 0.4 sine 440
    for kind in mp4 webm mov; do
        cmxskin --audio ten.wav in.mp4 -o ten.$kind
        ffmpeg -nostdin -i ten.$kind -af volumedetect -f null - 2>&1 | grep -E 'max_volume: -?[0-9]\.'
    done
}

@test "parts of other sizes are fitted to the first" {
    convert-im6 -size 64x32 xc:red wide.png
    convert-im6 -size 16x16 xc:lime square.png
    cmxskin wide.png square.png -o out.gif
    convert-im6 out.gif -coalesce out%d.png
    same "$(size out1.png) $(pixel out1.png 32 0) $(pixel out1.png 8 16)" '64x32 00ff00ff 000000ff'
    video 64x48 2 a.mp4
    video 32x48 2 b.mp4
    cmxskin a.mp4 b.mp4 -o out.mp4
    same "$(probe out.mp4 v width,height,nb_read_packets)" 64,48,4
}

@test "old containers, and a slow AVI, are read" {
    clip 0.4 -ar 44100 in.nut
    for kind in flv wmv rm wtv m2v h264 ivf; do
        ff -i in.nut in.$kind
        same "$(cmxskin in.$kind -f ppm | frames -)" 10
    done
    ff -i in.nut -t 0.08 -target pal-dv in.dv
    ff -i in.nut -ar 48000 in.mxf
    for kind in flv wmv dv mxf; do
        cmxskin --fit 64x64 in.$kind -o out.mkv
        holds "$(probe out.mkv a nb_read_packets) > 0"
    done
    ff -f lavfi -i testsrc=s=32x32:r=0.5:d=6 slow.avi
    same "$(cmxskin slow.avi -f ppm | frames -)" 3
}

@test "a GIF with wide codes, a MIDI value over 127 and an unfinished WAV are accepted" {
    # One blue pixel in 12-bit codes: clear, 1, end.
    printf 'GIF89a\1\0\1\0\200\0\0\377\0\0\0\0\377,\0\0\0\0\1\0\1\0\0\13\5\0\30\0\1\10\0;' >wide.gif
    cmxskin wide.gif -o out.png
    same "$(pixel out.png 0 0)" 0000ffff
    for value in 177 377; do
        printf 'MThd\0\0\0\6\0\0\0\1\0\140MTrk\0\0\0\14\0\260\12%b\0\220\100%b\140\377\57\0' "\\0$value" "\\0$value" >$value.mid
        particles-render --midi $value.mid --size 32x32 -n 3 -f ppm >$value.ppm
    done
    identical 177.ppm 377.ppm
    sox -n -r 8000 -b 16 whole.wav synth 0.3 sine 200
    cp whole.wav cut.wav
    overwrite cut.wav 4 '\044\0\0\0'
    overwrite cut.wav $(($(offset_of data cut.wav) + 4)) '\0\0\0\0'
    lpcsay --from audio whole.wav >whole.out
    lpcsay --from audio cut.wav | identical - whole.out
    photo 16x16 in.png
    cmxskin --audio cut.wav in.png -o out.nut
    same "$(probe out.nut v nb_read_packets)" 8
}

@test "a Tiled map may hold its pictures" {
    photo 16x16 tile.png
    for image in '<image source="tile.png"/>' "<image format=\"png\"><data encoding=\"base64\">$(base64 tile.png)</data></image>"; do
        echo "<map width='1' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' tileheight='16'>
            <tile id='0'>$image</tile></tileset><layer><data encoding='csv'>1</data></layer></map>" >map.tmx
        tilemap-render map.tmx >"${#image}.out"
    done
    identical ./*.out
}

@test "captions come from CSV, and each row makes a picture" {
    photo 96x64 a.png
    photo 96x64 b.png 2
    lolcaption -t 'one, two' a.png >1.png
    lolcaption -t three a.png >2.png
    printf '\357\273\277File,Top,Bottom,Output\r\na.png,"one, two",,\r\nb.png,x,y,best.jpg\r\na.png,three,,\r\n' >commas.csv
    printf 'a.png;one, two\na.png;three\n' >semicolons.csv
    silent lolcaption --captions commas.csv -d out
    same "$(cd out && echo *)" 'a-2.png a.png best.jpg'
    same "$(identify-im6 -format %m out/best.jpg)" JPEG
    identical out/a.png 1.png
    identical out/a-2.png 2.png
    silent lolcaption --captions semicolons.csv a.png -d named
    identical named/a-2.png 2.png
    lolcaption --captions semicolons.csv -o f%d.png
    identical f1.png 2.png
    refuses 1 'several rows' lolcaption --captions semicolons.csv a.png
    printf 'file,top,output\na.png,x,../a.png\n' >escape.csv
    refuses 1 'outside the folder' lolcaption --captions escape.csv -d out
}

@test "a follower hears the same from a file and a pipe" {
    ff -f lavfi -i testsrc2=s=64x48:r=30:d=1 -f lavfi -i 'anoisesrc=d=1:r=44100:seed=1,tremolo=f=3:d=1' in.mov
    cmxskin --black black..red~level in.mov -f ppm >file.ppm
    cmxskin in.mov | cmxskin --black black..red~level -f ppm | identical - file.ppm
    need_corpus
    jpgglitch --fit 160x160 -a 0..1~level "$CORPUS/video/iphone-hdr-portrait.mov" -f ppm >file.ppm
    cmxskin --fit 160x160 "$CORPUS/video/iphone-hdr-portrait.mov" | jpgglitch -a 0..1~level -f ppm | identical - file.ppm
}

@test "numbers that name a thing are no range" {
    lpcsay 'Level two one' >name.wav
    lpcsay 'Level 2-1' | identical - name.wav
    lpcsay 'levels two to four' >range.wav
    lpcsay 'levels 2-4' | identical - range.wav
}
