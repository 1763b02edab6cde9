#!/usr/bin/env bats
# Video in and out: the picture, its time and its sound, as ffmpeg sees them.
load helpers

# Usage: pattern FFMPEG_OUTPUT_OPTION...; three frames of smooth colour that no turn or mirror maps onto itself.
pattern() {
    [[ -e pattern.png ]] || convert-im6 -size 96x64 xc: -sparse-color bilinear '0,0 #d03030 95,0 #30c040 0,63 #3040d0 95,63 #e0d060' -depth 8 pattern.png
    ff -loop 1 -i pattern.png -frames:v 3 "$@"
}

# Usage: shows_as_ffmpeg FILE [FILTER]
shows_as_ffmpeg() {
    cmxskin -n 1 "$1" -o ours.png
    ff -i "$1" -frames:v 1 -sws_flags accurate_rnd+full_chroma_int+bicubic -vf "${2:-null}" -pix_fmt rgb24 theirs.png
    same "$(size ours.png)" "$(size theirs.png)"
    holds "$(psnr ours.png theirs.png) > 36"
}

# Usage: clapper FILE [VIDEO_FILTER [FFMPEG_OUTPUT_OPTION...]]; three seconds, with a flash and a beep at 2.002 s.
clapper() {
    ff -f lavfi -i "color=black:64x48:r=30000/1001:d=3,drawbox=c=white:t=fill:enable='between(n,60,65)',${2:-null}" \
        -f lavfi -i "aevalsrc='0.8*sin(2*PI*1000*t)*between(t,2.002,2.2)':s=48000:d=3" -vsync passthrough "${@:3}" "$1"
}

flash_time() {
    ffprobe -v error -f lavfi "movie=$1,signalstats" -show_entries frame=pts_time:frame_tags=lavfi.signalstats.YAVG -of csv=p=0 |
        awk -F, '$2 > 100 && !found++ { print $1 }'
}

beep_time() {
    ff -copyts -i "$1" -vn -af aresample=8000:first_pts=0:min_comp=0.001:min_hard_comp=0.001 -ac 1 -f s16le - | od -An -v -td2 -w2 |
        awk '$1 > 8000 && !found++ { print NR / 8000 }'
}

# Usage: in_step FILE SECONDS; the flash comes then, and the beep within 25 ms of it.
in_step() {
    local flash
    flash=$(flash_time "$1")
    near "$flash" "$2" 0.04
    near "$flash" "$(beep_time "$1")" 0.025
}

sound_digest() { ff -i "$1" -map 0:a:0 -c copy -f data - | md5sum; }

@test "every container is known by its content, from a file and from a pipe" {
    for name in a.mp4 a.mov a.mkv a.webm a.avi a.mpg a.ts a.ogv a.nut; do
        pattern -vf hue=h=n*20 -pix_fmt yuv420p -q:v 2 -frames:v 9 "$name"
        shows_as_ffmpeg "$name"
        mv "$name" clip
        cmxskin clip -f ppm >file.ppm
        same "$(frames file.ppm)" 9
        cmxskin -f ppm < <(cat clip) | identical - file.ppm
    done
}

@test "a clip is turned and mirrored as its matrix says" {
    pattern -pix_fmt yuv420p plain.mp4
    for degrees in 90 180 270; do
        ff -i plain.mp4 -c copy -metadata:s:v "rotate=$degrees" turned.mp4
        shows_as_ffmpeg turned.mp4
    done
    # The matrix begins 44 bytes after the name of the track's header; -1 in its first cell mirrors.
    cp plain.mp4 mirrored.mp4
    printf '\xff\xff' | dd of=mirrored.mp4 bs=1 conv=notrunc seek=$(($(grep -abo tkhd plain.mp4 | cut -d: -f1) + 44)) status=none
    cmxskin -n 1 mirrored.mp4 -o ours.png
    convert-im6 pattern.png -flop expected.png
    holds "$(psnr ours.png expected.png) > 36"
}

@test "matrix, range, depth, wide pixels and fields are those of the clip" {
    pattern -vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 hd.mp4
    pattern -pix_fmt yuvj420p full.mp4
    pattern -pix_fmt yuv422p10le deep.mkv
    for name in hd.mp4 full.mp4 deep.mkv; do
        shows_as_ffmpeg "$name"
        holds "$(psnr ours.png pattern.png) > 36"
    done
    pattern -vf setsar=4/3 -pix_fmt yuv420p wide.mp4
    shows_as_ffmpeg wide.mp4 scale=128:64

    ff -f lavfi -i 'color=black:64x64:r=50:d=0.4[b];color=white:16x64:r=50[w];[b][w]overlay=n*2:shortest=1,interlace=lowpass=0' \
        -flags +ildct+ilme -top 1 -crf 4 fields.mp4
    comb() { convert-im6 "$1" \( +clone -roll +0+1 \) -compose difference -composite -format '%[fx:mean]' info:; }
    cmxskin --frame-range 4:5 fields.mp4 -o ours.png
    ff -i fields.mp4 -vf 'select=eq(n\,4)' -frames:v 1 combed.png
    holds "$(comb ours.png) < $(comb combed.png) / 4"
    # Its last frame lasts as long as the others.
    ff -i fields.mp4 -c copy fields.mkv
    cmxskin fields.mkv -o whole.mp4
    near "$(seconds whole.mp4)" 0.4 0.005
}

@test "HLG and PQ keep their colour" {
    for transfer in arib-std-b67 smpte2084; do
        pattern -vf "format=gbrp,zscale=tin=iec61966-2-1:pin=709:t=$transfer:p=2020:m=2020_ncl:r=tv:npl=203,format=yuv420p10le" \
            -color_trc "$transfer" -color_primaries bt2020 -colorspace bt2020nc -c:v ffv1 hdr.mkv
        cmxskin -n 1 hdr.mkv -o ours.png
        ff -i hdr.mkv -frames:v 1 -pix_fmt rgb24 washed.png
        holds "$(psnr ours.png pattern.png) > 29 && $(psnr washed.png pattern.png) < 25"
    done
}

@test "Y4M of 10 and 16 bits is read" {
    for format in yuv420p10le yuv444p16le; do
        pattern -pix_fmt "$format" -strict -1 deep.y4m
        shows_as_ffmpeg deep.y4m
    done
}

@test "cover art and further tracks are passed over, and a size may change midway" {
    pattern -pix_fmt yuv420p plain.mp4
    photo 200x200 cover.jpg
    ff -i cover.jpg -i plain.mp4 -f lavfi -i sine=440:d=0.12 -f lavfi -i sine=880:d=0.12 -map 0 -map 1 -map 2 -map 3 \
        -c:v copy -disposition:v:0 attached_pic tracks.mp4
    cmxskin tracks.mp4 -o out.mp4
    same "$(probe out.mp4 v width,height,nb_read_packets)" 96,64,3
    same "$(sound_digest out.mp4)" "$(sound_digest tracks.mp4)"

    pattern -pix_fmt yuv420p first.h264
    pattern -s 48x32 -pix_fmt yuv420p second.h264
    ff -i 'concat:first.h264|second.h264' -c copy both.avi
    cmxskin both.avi -o out.mp4
    same "$(probe out.mp4 v width,height,nb_read_packets)" 96,64,6
}

@test "each output has its codec, tags and colours" {
    pattern -frames:v 1 still.png
    while read -r name codec options; do
        # shellcheck disable=SC2086
        cmxskin -n 3 still.png $options -o "$name"
        same "$(probe "$name" v codec_name,nb_read_packets)" "$codec,3"
        ff -i "$name" -frames:v 1 -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgb24 back.png
        holds "$(psnr back.png still.png) > 36"
    done <<<'a.mov h264
        a.mkv h264
        a.webm vp9
        a.nut rawvideo
        b.mov prores --codec prores
        a.mp4 h264
        b.mkv ffv1 --lossless'
    same "$(worst back.png still.png)" 0
    same "$(probe a.mp4 v pix_fmt,color_space,color_primaries)" yuv420p,bt709,bt709
    same "$(grep -aoE 'moov|mdat' a.mp4 | xargs)" 'moov mdat'
    grep -aq 'crf=20.0' a.mp4
    cmxskin -n 2 --crop 95x63+0+0 still.png -o odd.mp4
    same "$(probe odd.mp4 v width,height)" 94,62
    refuses 2 'cannot hold prores' cmxskin still.png --codec prores -o c.mp4
}

@test "alpha goes through WebM, ProRes and a NUT pipe" {
    convert-im6 -size 32x32 xc:none -fill red -draw 'rectangle 0,0 15,31' half.png
    cmxskin -n 2 half.png -o a.webm
    cmxskin -n 2 half.png --codec prores -o a.mov
    for name in a.webm a.mov; do
        cmxskin "$name" | cmxskin -n 1 -o back.png
        [[ $(pixel back.png 4 4) == f?0?0?ff && $(pixel back.png 28 4) == *00 ]]
    done
}

# bats test_tags=threads
@test "a flash and a beep stay together through three tools, and the sound is copied" {
    clapper even.mp4
    clapper uneven.mp4 "select='not(mod(n,3))+between(n,20,62)+gt(n,86)'"
    for name in even.mp4 uneven.mp4; do
        jpgglitch -a 0 "$name" | tee middle | ntscify --scale 1 | cmxskin -o out.mp4
        same "$(head -c 3 middle)" nut
        in_step out.mp4 2.002
        near "$(seconds out.mp4)" "$(seconds "$name")" 0.04
        same "$(probe out.mp4 v nb_read_packets)" "$(probe "$name" v nb_read_packets)"
        same "$(sound_digest out.mp4)" "$(sound_digest "$name")"
    done
}

@test "a --start that leaves no whole frame is refused, with the clip's length" {
    ff -f lavfi -i testsrc=d=1:r=10:s=32x32 -pix_fmt yuv420p in.mp4
    cmxskin --start 0.9 in.mp4 -o last.png
    same "$(size last.png)" 32x32
    refuses 1 'leaves no whole frame: it ends at 1.00 s' cmxskin --start 0.95 in.mp4 -o out.png
    refuses 1 'leaves no whole frame: it ends at 1.00 s' cmxskin --start 5 in.mp4 -o out.png
    [[ ! -e out.png ]]
}

@test "they stay together after --start, at another rate, in another codec, and when the sound starts late" {
    clapper in.mp4
    cmxskin --start 1.25 in.mp4 | cmxskin | cmxskin -o out.mp4
    in_step out.mp4 0.752
    cmxskin --start 0:01.5 --duration 1 in.mp4 -o out.webm
    in_step out.webm 0.502
    same "$(probe out.webm a codec_name)" opus
    near "$(seconds out.webm)" 1 0.05
    cmxskin --fps 60 in.mp4 -o out.mkv
    in_step out.mkv 2.002
    same "$(probe out.mkv v nb_read_packets)" 180
    clapper late.mkv null -af atrim=1:2.5
    cmxskin late.mkv | cmxskin -o out.mp4
    in_step out.mp4 2.002
    near "$(seconds out.mp4)" 3 0.05
}

@test "--audio gives a still or a generator its sound and length, and --mute drops the sound" {
    ff -f lavfi -i sine=440:d=1.2 song.mp3
    photo 32x32 still.png
    cmxskin --audio song.mp3 still.png -o a.mp4
    particles-render --size 32x32 --count 50 --audio song.mp3 -o b.mp4
    for name in a.mp4 b.mp4; do
        near "$(probe "$name" v duration)" 1.2 0.08
        near "$(probe "$name" a duration)" 1.2 0.08
    done
    cmxskin --mute a.mp4 -o mute.mp4
    silent ffprobe -v error -select_streams a -show_entries stream=codec_name -of csv mute.mp4
    cmxskin --duration 0.4 still.png -o short.gif
    same "$(frames short.gif)" 10
    refuses 1 'no sound' cmxskin --audio mute.mp4 still.png -o c.mp4
}

@test "--fps repeats the frames of a stream but not a photo, and a sweep spans a clip" {
    video 32x32 10 -pix_fmt yuv420p in.y4m
    same "$(cmxskin --fps 50 in.y4m -f ppm | frames -)" 20
    photo 8x8 still.png
    same "$(cmxskin --fps 50 still.png -f ppm | frames -)" 1
    ff -f lavfi -i color=black:16x16:d=0.24 black.mp4
    cmxskin --black black..red black.mp4 -o out.nut
    same "$(reds out.nut)" '0 51 102 153 204 255'
}

@test "parts made with --frame-range hold the frames of the whole" {
    video 64x48 60 -pix_fmt yuv420p -g 12 in.mp4
    ntscify --scale 1 --preset vhs --hue 0..90 in.mp4 -f ppm >whole.ppm
    for range in :17 17:41 41:; do ntscify --scale 1 --preset vhs --hue 0..90 --frame-range "$range" in.mp4 -f ppm; done | identical - whole.ppm
}

@test "damaged video is an error that leaves the old file, and --lenient keeps what decodes" {
    for name in in.mp4 in.mkv in.nut; do
        video 160x120 50 -pix_fmt yuv420p -c:v libx264 -crf 5 -movflags faststart "$name"
        head -c $(($(stat -c %s "$name") * 2 / 3)) "$name" >./cut
        echo old >out.mp4
        refuses 1 '--lenient' cmxskin cut -o out.mp4
        same "$(<out.mp4)" old
        cmxskin --lenient cut -o out.mp4 2>/dev/null
        holds "$(probe out.mp4 v nb_read_packets) > 10"
    done
    refuses 1 'No space left' cmxskin in.mp4 -f mkv -o /dev/full
    silent find . -name '.bendkit*'
}

@test "an interrupted encode leaves the old file" {
    photo 64x48 still.png
    echo old >out.mp4
    run -124 timeout -s INT 0.7 cmxskin -n 10000000 still.png -o out.mp4
    same "$(<out.mp4)" old
    silent find . -name '.bendkit*'
}

@test "what is not a clip to show is refused by name" {
    video 64x48 3 -pix_fmt yuv420p in.mp4
    ff -f lavfi -i sine=d=0.2 memo.m4a
    refuses 1 'no picture' cmxskin memo.m4a
    refuses 1 'over the limit' cmxskin --max-pixels 3000 in.mp4
    printf 'ffconcat version 1.0\nfile in.mp4\n' >list.mp4
    printf '#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nin.mp4\n#EXT-X-ENDLIST\n' >playlist.mp4
    for name in list.mp4 playlist.mp4; do
        refuses 1 "$name" cmxskin "$name"
        refuses 1 "$name" cmxskin --audio "$name" in.mp4
    done
    video 64x48 3 -c:v mpeg4 in.avi
    sed 's/FMP4/QQQQ/g' in.avi >unknown.avi
    refuses 1 QQQQ cmxskin unknown.avi
}

@test "a batch converts videos with --videos, each to its own container, and otherwise counts them" {
    mkdir phone
    photo 32x32 phone/a.jpg
    video 32x32 3 -pix_fmt yuv420p phone/b.MOV
    video 32x32 3 -pix_fmt yuv420p phone/c.webm
    run -0 cmxskin phone -d stills
    [[ $output == *'2 videos'*--videos* ]]
    same "$(cd stills && echo *)" a.jpg
    cmxskin --videos phone -d all
    same "$(cd all && echo *)" 'a.jpg b.MOV c.webm'
    same "$(probe all/c.webm v codec_name,nb_read_packets)" vp9,3
    cmxskin --videos -f png phone -d png
    same "$(cd png && echo *)" 'a.png b.MOV c.webm'
    cmxskin --videos -f gif phone -d gifs
    same "$(frames gifs/b.gif)" 3
}

@test "a clip's date and place are kept only when asked, and {date} is when it was taken" {
    video 160x120 2 -pix_fmt yuv420p -metadata creation_time=2019-07-04T12:30:00Z -metadata location=+48.8584+002.2945/ in.mp4
    tags() { ffprobe -v error -show_entries format_tags -of flat "$1"; }
    cmxskin in.mp4 -o bare.mp4
    [[ $(tags bare.mp4) != *2019* && $(tags bare.mp4) != *48.85* ]]
    cmxskin --keep date in.mp4 -o dated.mp4
    [[ $(tags dated.mp4) == *2019-07-04T12:30:00* && $(tags dated.mp4) != *48.85* ]]
    same "$(stat -c %Y dated.mp4)" "$(date -d 2019-07-04T12:30:00Z +%s)"
    cmxskin --keep all in.mp4 -o all.mp4
    [[ $(tags all.mp4) == *+48.8584+002.2945* ]]
    TZ=UTC lolcaption --template -b '{date}' in.mp4 -f ppm | identical - <(lolcaption -b 2019-07-04 in.mp4 -f ppm)
}

@test "a long clip needs no more memory than a short one" {
    need_plain_build
    ff -f lavfi -i testsrc=64x48:d=30 -f lavfi -i anoisesrc=d=30 -pix_fmt yuv420p -preset ultrafast short.mp4
    ff -stream_loop 9 -i short.mp4 -c copy long.mp4
    holds "$(peak_megabytes cmxskin long.mp4 -o out.mp4) < $(peak_megabytes cmxskin short.mp4 -o out.mp4) + 8"
    near "$(seconds out.mp4)" 30 0.1
}

@test "the corpus's SDR clips match ffmpeg, and all keep their length" {
    need_corpus
    for name in cockatoo.mp4 mpeg4-mp3.avi portrait-4k60-full-range.mp4 odd-size.webm; do shows_as_ffmpeg "$CORPUS/video/$name"; done
    need_plain_build
    for name in "$CORPUS"/video/*; do
        cmxskin --fit 64x64 "$name" -o out.mp4
        near "$(seconds out.mp4)" "$(seconds "$name")" 0.1
    done
}
