#!/usr/bin/env bats
# Nothing is lost without a word.
load helpers

# Usage: clip SECONDS FFMPEG_OUTPUT_OPTION...; with a tone.
clip() { ff -f lavfi -i "testsrc2=s=64x48:d=$1" -f lavfi -i "sine=d=$1" "${@:2}"; }

# Usage: kinds FILE; the codec of each stream.
kinds() { ffprobe -v error -show_entries stream=codec_name -of csv=p=0 "$1" | xargs; }

# Usage: level FILE FROM [TRACK]; the peak of 0.2 s of its sound, 0 to 32767.
level() {
    ff -i "$1" -map "0:a:${3:-0}" -ss "$2" -t 0.2 -ac 1 -f s16le - | od -An -v -td2 -w2 | awk '$1 > most { most = $1 } END { print most + 0 }'
}

# Usage: alpha FILE [FRAME]; at the top left corner.
alpha() { ff -i "$1" -vf "select=eq(n\,${2:-0}),format=rgba,crop=1:1:0:0" -frames:v 1 -f rawvideo - | od -An -tu1 | awk '{ print $4 }'; }

tracks() {
    printf '1\n00:00:00,600 --> 00:00:00,900\nhello\n' >cues.srt
    printf ';FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/10\nSTART=0\nEND=10\ntitle=opening\n' >chapters.txt
    clip 1 -f lavfi -i sine=880:d=1 -i cues.srt -i chapters.txt -map 0 -map 1 -map 2 -map 3 -map_chapters 4 \
        -c:a aac -c:s srt -metadata:s:a:1 language=fra "$@"
}

@test "numbered outputs do not overwrite inputs, by any name" {
    for i in 0 1 2; do photo 8x8 "f$i.png" "$i"; done
    cat f?.png >before
    ln -s . here
    refuses 1 'would overwrite the input' cmxskin f2.png f1.png f0.png -o f%d.png
    refuses 1 'would overwrite the input' cmxskin f2.png f1.png -o here/f%d.png
    refuses 1 'would overwrite the input' particles-render --sprite f1.png --size 8x8 -n 3 -o f%d.png
    cat f?.png | identical - before
    silent cmxskin f?.png -o f%03d.png
}

@test "a join keeps each part's sound, channels and alpha, whatever the order" {
    video 64x48 10 silent.mp4
    clip 0.4 mono.mp4
    clip 0.4 -ac 2 stereo.mp4
    cmxskin silent.mp4 mono.mp4 <(cmxskin stereo.mp4) -o all.mkv
    same "$(probe all.mkv a channels)" 2
    same "$(level all.mkv 0.1)" 0
    holds "$(level all.mkv 0.5) > 1000 && $(level all.mkv 0.9) > 1000"
    photo 16x16 solid.png
    convert-im6 -size 16x16 xc:none clear.png
    cmxskin solid.png clear.png -o both.mov
    same "$(alpha both.mov 0) $(alpha both.mov 1)" '255 0'
}

@test "a container that can keep alpha does, and one that cannot is flattened" {
    convert-im6 -size 33x33 xc:none -fill red -draw 'rectangle 16,16 32,32' clear.png
    for container in mov mkv; do
        cmxskin -n 2 clear.png -o "a.$container"
        cmxskin "a.$container" -o "b.$container"
        same "$(alpha "b.$container")" 0
    done
    particles-render --background transparent --size 32x32 -n 2 -o drawn.mov
    same "$(kinds drawn.mov)" prores
    cmxskin --codec vp9 clear.png -o flat.mp4
    ff -i flat.mp4 flat.png
    [[ $(pixel flat.png 2 2) == f?f?f?ff ]]
    cmxskin --background blue a.mov -o chosen.mov
    convert-im6 -size 16x16 xc:red PNG32:solid.png
    cmxskin solid.png -o solid.mov
    same "$(kinds chosen.mov) $(kinds solid.mov)" 'h264 h264'
}

@test "HDR video and turned AVIF keep their alpha" {
    convert-im6 -size 40x24 xc:none -fill red -draw 'rectangle 0,0 15,11' clear.png
    ff -i clear.png -c:v ffv1 -pix_fmt yuva444p10le -color_trc smpte2084 -color_primaries bt2020 hdr.mkv
    cmxskin hdr.mkv -o hdr.png
    same "$(pixel hdr.png 2 2 | cut -c7-) $(pixel hdr.png 30 20 | cut -c7-)" 'ff 00'
    command -v avifenc || skip 'no avifenc'
    for turn in '--irot 1' '--irot 2' '--imir 0' '--irot 3 --imir 1'; do
        convert-im6 clear.png -alpha extract PNG24:mask.png
        # shellcheck disable=SC2086
        for name in clear mask; do avifenc -s 10 -l $turn $name.png $name.avif >/dev/null; done
        cmxskin clear.avif | convert-im6 - -alpha extract got.png
        cmxskin mask.avif -o expected.png
        same "$(worst got.png expected.png)" 0
    done
}

@test "further sounds, subtitles and chapters are carried, and cut with the picture" {
    tracks in.mkv
    silent cmxskin in.mkv -o out.mkv
    same "$(kinds out.mkv)" 'h264 aac aac subrip'
    silent cmxskin out.mkv -o out.mp4
    same "$(ffprobe -v error -select_streams a:1 -show_entries stream_tags=language -of csv=p=0 out.mp4)" fra
    same "$(ffprobe -v error -show_entries chapter_tags=title -of csv=p=0 out.mp4)" opening
    silent cmxskin --start 0.4 out.mp4 -o out.webm
    same "$(kinds out.webm)" 'vp9 opus opus webvtt'
    holds "$(level out.webm 0.2 1) > 1000"
    ff -i out.webm -f srt - | tr -d '\r' | grep -A1 '^00:00:00,2[0-4]. --> 00:00:00,5' | grep hello
}

@test "what an output cannot hold is named, and never replaces the only copy" {
    tracks in.mkv
    cmxskin in.mkv -o out.gif 2>said
    grep 'leaves out 1 further sound track and 1 subtitle track' said
    retime --speed 2 in.mkv -o fast.mkv 2>said
    grep 'leaves out 1 further sound track' said
    cp in.mkv before
    refuses 1 'would replace it' cmxskin in.mkv in.mkv -o ./in.mkv
    identical in.mkv before
    video 16x16 3 -f apng moving.png
    refuses 1 'would replace it' cmxskin moving.png -o moving.png
}

@test "a TIFF's pages stay together" {
    convert-im6 -size 8x8 xc:red -size 12x6 xc:lime xc:blue in.tif
    silent cmxskin in.tif -o in.tif
    same "$(identify-im6 -format '%wx%h ' in.tif)" '8x8 12x6 12x6 '
    same "$(pixel 'in.tif[2]' 0 0)" 0000ffff
    silent cmxskin in.tif -d out
    same "$(frames out/in.tif)" 3
    cmxskin in.tif -o one.png 2>said
    grep 'leaves out 2 further pages' said
    refuses 1 'would replace it' cmxskin -f png in.tif -o in.tif
}

@test "--fps keeps the length of whatever has timing" {
    for kind in gif y4m apng; do
        ff -f lavfi -i testsrc=s=16x16:r=30:d=1,format=yuv420p "in.$kind"
        same "$(cmxskin --fps 10 "in.$kind" -f ppm | frames -)" 10
    done
    echo 'keep-length = yes' >stored.conf
    silent cmxskin --config stored.conf in.gif -o out.gif
    refuses 2 'unknown option' cmxskin --keep-length in.gif
}

@test "photos share the time, and one among clips lasts 3 s" {
    convert-im6 -size 64x48 xc:red red.png
    convert-im6 -size 64x48 xc:black black.png
    silent cmxskin --duration 4 --fps 1 red.png black.png -o two.nut
    same "$(reds two.nut)" '255 255 0 0'
    ff -f lavfi -i sine=d=2 song.wav
    silent cmxskin --audio song.wav red.png black.png -o song.mp4
    same "$(probe song.mp4 v nb_read_packets)" 50
    clip 1 -vf fps=10 clip.mp4
    cmxskin red.png clip.mp4 black.png -o mixed.mp4
    near "$(seconds mixed.mp4)" 7 0.15
    holds "$(level mixed.mp4 3.4) > 1000"
}

@test "a shortfall is named, and sound that outlasts the picture fills --duration" {
    clip 1 clip.mp4
    ff -f lavfi -i sine=d=4 song.wav
    cmxskin --duration 4 clip.mp4 -o out.mp4 2>said
    grep 'ends at 1.00 s, short of --duration 4' said
    cmxskin --audio song.wav clip.mp4 -o out.mp4 2>said
    grep '4.00 s of --audio are cut short' said
    ff -i clip.mp4 -i song.wav -map 0:v -map 1 -c:v copy long.mp4
    silent cmxskin --duration 3 long.mp4 -o out.mp4
    near "$(seconds out.mp4)" 3 0.05
    cmxskin long.mp4 clip.mp4 -o out.mp4 2>said
    grep 'long.mp4: warning: the 3.0. s of sound after its picture' said
}

@test "an option that the format has no use for is named, once" {
    photo 16x16 a.png
    cp a.png b.png
    for pair in 'jpg --lossless' 'mp4 --loop=2' 'webp --dpi=300' 'gif --keep=all' 'png --quality=50' 'gif --y4m-chroma=444'; do
        option=${pair#* }
        cmxskin "$option" -f "${pair% *}" a.png b.png -d out 2>said
        same "$(grep -c -- "no use for ${option%=*}" said)" 1
    done
    silent jpgglitch -q 30 a.png -o out.png
    refuses 2 '8 bits' bendkit -e 'attractor-render | cmxskin' --bit-depth 16 -o deep.png
}

@test "a reveal is timed by each cue, and by the span" {
    ff -f lavfi -i color=black:160x90:r=10:d=6 black.nut
    printf '1\n00:00:00,000 --> 00:00:01,000\none two three\n\n2\n00:00:05,000 --> 00:00:06,000\nfour five six\n' >cues.srt
    for timing in '--subtitles cues.srt' '--during 0,1 --during 5,6 --top one_two_three'; do
        # shellcheck disable=SC2086
        for reveal in none type; do lolcaption $timing --reveal $reveal black.nut -o "$reveal%d.ppm"; done
        identical type9.ppm none9.ppm
        identical type59.ppm none59.ppm
        differ type51.ppm none51.ppm
    done
}

@test "particles over a clip hear its sound" {
    clip 0.4 -c:v ffv1 -c:a pcm_s16le loud.mkv
    ff -i loud.mkv -c:v copy -an silent.mkv
    particles-render -n 4 --over loud.mkv -f ppm >heard.ppm
    particles-render -n 4 --over silent.mkv --audio loud.mkv -f ppm | identical - heard.ppm
    particles-render -n 4 --over silent.mkv -f ppm >deaf.ppm
    differ heard.ppm deaf.ppm
}
