#!/usr/bin/env bats
# Sweeps, timing, shards and streams.
load helpers

black_dot() { printf 'P3 1 1 255 0 0 0\n'; }

# The red level of each one-pixel frame on standard input.
corner_reds() { convert-im6 - -format '%[fx:round(255*r)] ' info:; }

@test "sweep keys are evenly spaced, and a loop has no doubled frame" {
    same "$(black_dot | cmxskin --black 000..c80000 -n 5 | corner_reds)" '0 50 100 150 200 '
    same "$(black_dot | cmxskin --black 000..c80000..000 -n 4 | corner_reds)" '0 100 200 100 '
    same "$(black_dot | cmxskin --offset 0,0,0,0..64,0,0,0 -n 5 --ease smooth | corner_reds)" '0 10 32 54 64 '
}

@test "a sweep finds the length of files, and needs --frames on a pipe or a still" {
    black_dot >one.ppm
    cat one.ppm one.ppm one.ppm >three.ppm
    same "$(cmxskin --black 000..c80000 three.ppm | corner_reds)" '0 100 200 '
    same "$(cmxskin --black 000..c80000 <three.ppm | corner_reds)" '0 100 200 '
    same "$(cmxskin --black 000..c80000 -n 2 three.ppm | corner_reds)" '0 200 '
    refuses 2 'the sweep of --black needs --frames' cmxskin --black red..blue <(cat three.ppm)
    refuses 2 'the sweep of --black needs --frames' cmxskin --black red..blue one.ppm
}

@test "shards made under GNU parallel join into the whole run" {
    photo 40x30 still.ppm
    video 40x30 12 -c:v ppm -f image2pipe clip.ppm
    for input in still.ppm clip.ppm; do
        cmxskin --red red..gold -n 12 "$input" -f png >whole
        parallel --will-cite -k cmxskin --red red..gold -n 12 "$input" -f png --frame-range ::: :1 1:7 7: | identical - whole
    done
    cmxskin --red red..gold -n 12 clip.ppm -f y4m >whole
    identical whole <(cmxskin --red red..gold -n 12 clip.ppm -f y4m --frame-range 0:5 &&
        cmxskin --red red..gold -n 12 clip.ppm -f y4m --frame-range 5:12 | tail -n +2)
    cmxskin clip.ppm --frame-range 9:11 -o 'f%d.png'
    same "$(echo f*.png)" 'f10.png f9.png'
    refuses 1 'the last frame is 11' cmxskin clip.ppm --frame-range 12:
}

# bats test_tags=threads
@test "frames come out in order whatever the threads" {
    video 64x48 40 -c:v ppm -f image2pipe clip.ppm
    cmxskin -j 7 clip.ppm | identical - clip.ppm
    repeatable cmxskin --red red..gold clip.ppm -f gif
    repeatable cmxskin --red red..gold clip.ppm -f y4m
}

@test "a consumer gets each frame before the next has arrived" {
    photo 16x16 in.ppm
    mkfifo in out
    for pair in ppm:cmxskin png:cmxskin jpeg:cmxskin 'jpeg:jpgglitch --amount 0'; do
        read -ra tool <<<"${pair#*:}"
        cmxskin in.ppm -f "${pair%:*}" >frame
        cmxskin frame -f ppm >want
        [[ -s want ]]
        "${tool[@]}" -f ppm <in >out &
        exec 7>in 8<out
        for _ in 1 2 3; do
            cat frame >&7
            timeout 20 head -c "$(stat -c %s want)" <&8 | identical - want
        done
        exec 7>&- 8<&-
        wait $!
    done
}

@test "10,000 piped frames need no more memory than 100" {
    need_plain_build
    photo 48x32 in.ppm
    for format in png gif y4m; do
        few=$(cmxskin --red red..blue -n 100 in.ppm --fit 16x16 -f "$format" | peak_megabytes cmxskin -f "$format")
        many=$(cmxskin --red red..blue -n 10000 in.ppm --fit 16x16 -f "$format" | peak_megabytes cmxskin -f "$format")
        holds "$many <= $few + 1"
    done
    same "$(cmxskin -n 10000 in.ppm --fit 1x1 -f y4m | cmxskin | grep -ac FRAME)" 10000
}

@test "a frame that changes size in a GIF, WebP or Y4M is fitted to the first" {
    photo 8x8 a.png
    photo 9x8 b.png
    for format in gif webp y4m; do
        cmxskin a.png a.png b.png -o "out.$format"
        same "$(cmxskin "out.$format" -f ppm | identify-im6 -format '%wx%h\n' - | uniq)" 8x8
    done
}

@test "Y4M of every layout and range, at odd sizes, agrees with ffmpeg and keeps its header" {
    convert-im6 -size 131x75 'gradient:#c04030-#3060b0' -swirl 60 -depth 8 in.png
    for layout in yuv420p yuv422p yuv444p yuvj420p yuvj444p gray; do
        ff -loop 1 -r 30000/1001 -i in.png -vf setsar=10/11 -frames:v 3 -pix_fmt "$layout" -strict -1 in.y4m
        cmxskin in.y4m | cat >out.y4m
        probe=(ffprobe -v error -count_frames -of csv -show_entries 'stream=width,height,pix_fmt,r_frame_rate,sample_aspect_ratio,color_range,nb_read_frames')
        same "$("${probe[@]}" out.y4m)" "$("${probe[@]}" in.y4m | sed s/unknown/tv/)"
        ff -i in.y4m -frames:v 1 -sws_flags accurate_rnd+full_chroma_int want.ppm
        ff -i out.y4m -frames:v 1 -sws_flags accurate_rnd+full_chroma_int back.ppm
        cmxskin -n 1 -o got.ppm < <(sed '1s/ A10:11 / A1:1 /' in.y4m)
        holds "$(psnr want.ppm got.ppm) > 44 && $(psnr want.ppm back.ppm) > 50"
    done
}

@test "Y4M holds the textbook levels of red" {
    levels() { printf 'P3 1 1 255 255 0 0\n' | cmxskin -f y4m "$@" | tail -c 3 | od -An -tu1 | xargs; }
    same "$(levels)" '81 90 240'
    same "$(levels --y4m-bt709 --y4m-chroma 444)" '63 102 240'
}

@test "video goes from ffmpeg through a tool and back" {
    video 64x48 10 -pix_fmt yuv420p clip.webm
    ffmpeg -v error -i clip.webm -f yuv4mpegpipe - | cmxskin --skin ember | ffmpeg -v error -xerror -i - a.mp4
    ffmpeg -v error -i clip.webm -c:v ppm -f image2pipe - | cmxskin -f pam | ffmpeg -v error -xerror -f pam_pipe -i - b.mp4
    for file in a.mp4 b.mp4; do
        same "$(ffprobe -v error -of csv=p=0 -show_entries stream=nb_frames "$file")" 10
    done
}

@test "Y4M with wide pixels is stretched, and grey Y4M without a range is full" {
    { echo 'YUV4MPEG2 W54 H36 F25:1 A32:27 Cmono'; echo FRAME; head -c $((54 * 36)) /dev/zero | tr '\0' '\20'; } >in.y4m
    cmxskin in.y4m -o out.png
    same "$(size out.png) $(pixel out.png 9 9)" '64x36 101010ff'
}
