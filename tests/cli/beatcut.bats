#!/usr/bin/env bats
load helpers
load beats

# Usage: footage FILE SECONDS RED [SPEED]; a pattern that slides, and whose red tells the clip.
footage() {
    ff -f lavfi -i "color=s=64x36:r=25:d=$2,format=gbrp,geq=r=$3:g='128+100*sin((X+N*${4:-1})/4)':b='128+100*sin(Y/3)'" \
        -c:v libx264rgb -qp 0 -preset ultrafast -g 25 "$1"
}

# Usage: shots EDIT; a line of file, start, duration, transition and speed for each.
shots() {
    awk -F ' = ' '/^\[shot/ { if (n++) print f, s, d, t, v; t = "cut"; v = 1 } { gsub(/"/, "") }
        $1 == "file" { f = $2 } $1 == "start" { s = $2 } $1 == "duration" { d = $2 } $1 == "transition" { t = $2 }
        $1 == "speed" { v = $2 } END { print f, s, d, t, v }' "$1"
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    mkdir clips
    drums song.wav 24 120 120 12.2
    for n in 1 2 3; do footage clips/$n.mp4 14 $((60 * n)); done
}

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    cp -r "$BATS_FILE_TMPDIR"/{clips,song.wav} .
}

@test "every cut is within a frame of a beat, and the video is as long as the song" {
    beatcut --audio song.wav --transition cut clips -o out.nut
    reds out.nut | xargs -n 1 | awk 'NR > 1 && $1 != last { print (NR - 1) / 25 } { last = $1 } END { print NR >"count.txt" }' >cuts.txt
    same "$(<count.txt)" 600
    holds "$(wc -l <cuts.txt) >= 10"
    same "$(awk '{ off = ($1 - 0.25) % 0.5; bad += off > 0.04 && off < 0.46 } END { print bad }' cuts.txt)" 0
    holds "$(awk '$1 > 12.3' cuts.txt | wc -l) >= 2 * $(awk '$1 < 12.3' cuts.txt | wc -l)"
    same "$(awk '$1 < 12.3 { off = ($1 - 0.25) % 2; bad += off > 0.04 && off < 1.96 } END { print bad }' cuts.txt)" 0
    identical <(ff -i out.nut -f s16le -) <(ff -i song.wav -f s16le -)
}

@test "every source is used before one is again, and no piece twice" {
    beatcut --audio song.wav --every 4 --transition cut clips --print-edit >video.edit
    shots video.edit >shots.txt
    same "$(head -n 3 shots.txt | cut -d' ' -f1 | sort | xargs)" 'clips/1.mp4 clips/2.mp4 clips/3.mp4'
    same "$(sed '1d;$d' shots.txt | cut -d' ' -f3 | sort -u)" 2
    same "$(sort -k1,1 -k2,2n shots.txt | awk '$1 == file && $2 < end - 0.001 { bad++ } { file = $1; end = $2 + $3 } END { print bad + 0 }')" 0
    beatcut --audio song.wav --every 4 --transition cut clips --print-edit | identical - video.edit
    beatcut --audio song.wav --every 4 --transition cut clips --print-edit --seed 5 >other.edit
    shots other.edit >two.txt
    differ shots.txt two.txt
}

@test "no piece is black or flat, or spans a cut; sharp and lively ones come first" {
    footage fast.mp4 4 250 6
    ff -i clips/1.mp4 -f lavfi -i color=black:s=64x36:d=3 -f lavfi -i color=gray:s=64x36:d=3 -i fast.mp4 \
        -filter_complex '[0]trim=0:3.3[a];[1][a][3][2]concat=4' -g 250 -sc_threshold 0 mixed.mp4
    beatcut --audio song.wav --every 3 --transition cut mixed.mp4 --print-edit >video.edit
    same "$(shots video.edit | awk '{ end = $2 + $3 * $5 } !($2 >= 2.99 && end <= 6.33 || $2 >= 6.31 && end <= 10.33) { bad++ } END { print bad + 0 }')" 0
    photo 320x180 sharp.png
    convert-im6 sharp.png -blur 0x6 blurred.png
    convert-im6 sharp.png -evaluate multiply 0.2 dark.png
    same "$(beatcut --audio song.wav --duration 1 blurred.png dark.png sharp.png --print-edit | shots - | cut -d' ' -f1)" sharp.png
    footage slow.mp4 30 10 0
    footage quick.mp4 30 20 3
    footage still.mp4 30 30 0
    beatcut --audio song.wav --every 4 slow.mp4 quick.mp4 still.mp4 --print-edit | shots - | cut -d' ' -f1 >files.txt
    holds "$(tail -n 6 files.txt | grep -c quick) > $(head -n 6 files.txt | grep -c quick)"
}

@test "a phone's folder: bad files are reported, a Live Photo counts once, and dates sort" {
    mkdir -p phone/DCIM/100APPLE phone/.thumbnails
    photo 48x64 phone/DCIM/100APPLE/IMG_1.JPG
    photo 48x64 phone/.thumbnails/1.jpg
    footage phone/DCIM/100APPLE/IMG_1.MOV 2 10
    photo 48x64 phone/b.png 2
    cp clips/1.mp4 phone/a.mp4
    head -c 500 clips/1.mp4 >phone/broken.mp4
    echo '<plist/>' >phone/IMG_1.AAE
    touch -d 2001-01-01 phone/b.png
    touch -d 2002-01-01 phone/a.mp4
    beatcut --each 1 --order date phone --print-edit >video.edit 2>said.txt
    same "$(shots video.edit | cut -d' ' -f1,3 | xargs)" 'phone/b.png 1 phone/a.mp4 1 phone/DCIM/100APPLE/IMG_1.JPG 1'
    grep -qx 'size = 48x64' video.edit
    same "$(grep -c 'broken.mp4.*left out' said.txt) $(wc -l <said.txt)" '1 1'
    mkdir empty
    refuses 1 'no photo or clip' beatcut empty
}

@test "an edit gives the same video, from any folder, and so does a part" {
    photo 90x60 clips/photo.png
    echo '[00:13.00]la la' >song.lrc
    options=(--audio song.wav --audio-start 10 --duration 5 --size 36x64 --style wild --look console --title 'A "b"; #c'
        --subtitles song.lrc -e 'cmxskin --opacity 0..1~bar' --seed 3 clips)
    beatcut "${options[@]}" -o direct.nut
    mkdir edits
    beatcut "${options[@]}" --print-edit -o edits/video.edit
    (cd clips && beatcut --edit ../edits/video.edit -o ../again.nut)
    identical direct.nut again.nut
    same "$(probe direct.nut v width,height,nb_read_packets)" 36,64,125
    beatcut --edit edits/video.edit --frame-range 70:73 -f ppm | identical - <(beatcut --edit edits/video.edit -f ppm | cmxskin --frame-range 70:73)
}

@test "an edit written by hand" {
    printf '%s\r\n' 'version=1' 'size = 64x36' '[shot]' 'file = clips/1.mp4' 'start = 0:01' 'duration = 0.2' \
        '[Shot]' 'file = clips/2.mp4  # twice as fast' 'start = 2' 'duration = 0.12' 'speed = 2' 'effects = cmxskin --opacity 0' >hand.edit
    beatcut --edit hand.edit -f ppm >out.ppm
    identical out.ppm <(cmxskin --start 1 -n 5 clips/1.mp4 -f ppm && cmxskin --start 2 -n 6 clips/2.mp4 -f ppm | retime --speed 2)
    edit() { printf '%s\n' "$@" >bad.edit; }
    edit 'version = 2'
    refuses 2 "line 1: this edit is of version '2'" beatcut --edit bad.edit
    edit 'version = 1' 'output = x.mp4'
    refuses 2 'an edit cannot set output' beatcut --edit bad.edit
    edit 'version = 1' 'effects = spritesheet --atlas x.json' '[shot]' 'file = clips/1.mp4' 'duration = 1'
    refuses 2 'an edit cannot give --atlas' beatcut --edit bad.edit
    edit 'version = 1' '[shot]' 'file = clips/1.mp4'
    refuses 2 'the shot at line 2 needs a duration' beatcut --edit bad.edit
    edit 'version = 1' '[shot]' 'file = clips/1.mp4' 'duration = 1' 'file = clips/2.mp4'
    refuses 2 'line 5: this shot has a file already' beatcut --edit bad.edit
    edit 'version = 1' '[shot]' 'file = clips/1.mp4' 'start = 99' 'duration = 1'
    refuses 1 'is past its end' beatcut --edit bad.edit
    edit 'version = 1' '[shot]' 'file = gone.mp4' 'duration = 1'
    refuses 1 'gone.mp4' beatcut --edit bad.edit
}

@test "each transition shows at its cut, and nowhere else" {
    render() { printf 'version = 1\n[shot]\nfile = clips/1.mp4\nduration = 1\n[shot]\nfile = clips/3.mp4\nduration = 2\ntransition = %s\n' "$1" | beatcut --edit - "${@:2}"; }
    render cut -o 'cut%d.ppm'
    for transition in dissolve flash whip zoom glitch mosh; do
        render $transition -o 'f%d.ppm'
        differ f26.ppm cut26.ppm
        identical f18.ppm cut18.ppm
        identical f74.ppm cut74.ppm
        render $transition --frame-range 27:28 -f ppm | identical - f27.ppm
    done
}

@test "the song fades where it is cut, and the clips' sound comes with their shots" {
    ff -f lavfi -i sine=440:d=9 tone.wav
    level() { sox "$1" -n trim "$2" 0.1 stat 2>&1 | awk '/RMS +amp/ { print $3 }'; }
    beatcut --audio tone.wav --duration 4 --each 2 clips -f nut | ff -i - faded.wav
    near "$(level faded.wav 0)" 0.088 0.002
    holds "$(level faded.wav 3.9) < 0.003"
    ff -i clips/2.mp4 -i tone.wav -t 5 -c:v copy -c:a pcm_s16le voiced.mov
    beatcut --each 1 clips/1.mp4 voiced.mov clips/3.mp4 -f nut | ff -i - slides.wav
    same "$(soxi -D slides.wav) $(level slides.wav 0.85) $(level slides.wav 2.05)" '3.000000 0.000000 0.000000'
    holds "$(level slides.wav 1.05) > 0.06"
}

@test "melt plays the MLT project with the same cuts" {
    mv clips/2.mp4 'clips/<2> & "b".mp4'
    beatcut --audio song.wav --audio-start 12 --duration 4 --transition cut clips --print-edit >video.edit
    beatcut --edit video.edit --print-edit -f mlt >video.mlt
    xmllint --noout video.mlt
    beatcut --edit video.edit -o ours.nut
    melt -silent -quiet video.mlt -consumer avformat:theirs.mkv vcodec=ffv1 acodec=pcm_s16le 2>/dev/null
    same "$(reds theirs.mkv | xargs -n 1 | awk '{ print int($1 / 60 + 0.5) }' | xargs)" "$(reds ours.nut | xargs -n 1 | awk '{ print $1 / 60 }' | xargs)"
    holds "$(ff -i theirs.mkv theirs.wav && sox theirs.wav -n stat 2>&1 | awk '/RMS +amp/ { print $3 }') > 0.05"
}

@test "many sources need few open files and little memory" {
    need_plain_build
    mkdir few many
    footage one.mp4 0.4 90
    for n in $(seq 100); do ln one.mp4 "many/$n.mp4"; done
    cp many/?.mp4 few
    ulimit -n 40
    same "$(beatcut --each 0.12 many -f ppm | frames ppm:-)" 300
    holds "$(peak_megabytes beatcut --each 0.12 many -f ppm) <= 1.5 * $(peak_megabytes beatcut --each 0.12 few -f ppm)"
}

@test "what can have no effect is refused" {
    refuses 2 'name some clips' beatcut --audio song.wav
    refuses 2 '--every needs a song' beatcut --every 2 clips
    refuses 2 '--audio-start moves the song' beatcut --start 2 clips
    refuses 1 'would replace its own footage' beatcut clips/1.mp4 -o clips/1.mp4
    refuses 2 'takes no footage' beatcut --print-beats --audio song.wav clips
}

# bats test_tags=threads
@test "every CPU level and number of threads agrees" {
    repeatable beatcut --audio song.wav --audio-start 11 --duration 3 --every 1 --transition dissolve --size 36x36 --clip-sound 1 clips
}

@test "the manual matches the options, and its examples run" { check_manual beatcut; }
