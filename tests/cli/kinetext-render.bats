#!/usr/bin/env bats
load helpers

small=(--size 96x54)

# Usage: ink OPTION...; the mean alpha of each frame on a clear background, one a line, after the filters in $VF.
ink() {
    kinetext-render --background transparent --motion-blur 0 -f pam "$@" |
        ff -f pam_pipe -i - -vf "alphaextract,${VF:-null},scale=1:1:flags=area" -pix_fmt gray -f rawvideo - | od -An -v -tu1 -w1
}

# Usage: area COLOUR FILE; how many pixels have it.
area() { convert-im6 "$2" -fill black +opaque "$1" -fill white -opaque "$1" -format '%[fx:round(mean*w*h)]' info:; }

# Usage: extent COLOUR FILE; the width, height, left and top of the pixels that have it.
extent() { convert-im6 "$2" -fill black +opaque "$1" -format '%@' info: | tr 'x+' '  '; }

@test "the text sets the length, by the reading speed, and a given length is filled" {
    text='Plain words, at an even pace, for anyone to read.'
    slow=$(kinetext-render "${small[@]}" --reading-speed 100 -f ppm "$text" | frames -)
    fast=$(kinetext-render "${small[@]}" --reading-speed 200 -f ppm "$text" | frames -)
    near "$slow" "2 * $fast" 2
    holds "$slow / 25 > 10 * 60 / 100"
    kinetext-render "${small[@]}" --fps 50 --reading-speed 200 "$text" -o fifty.mp4
    near "$(seconds fifty.mp4)" "$fast / 25" 0.05
    kinetext-render "${small[@]}" --duration 12 --frame-range 299: --palette black,white,red "$text" -o last.png
    holds "$(area red last.png) > 100"
    kinetext-render "${small[@]}" -n 5 -f ppm "$text" 2>log >/dev/null
    grep -q 'too fast to be read' log
}

@test "arguments, a file and standard input agree, however the file was saved" {
    kinetext-render "${small[@]}" -f ppm 'One more' '*time*,\nfriend' >want.ppm
    printf 'One more *time*,\nfriend' | kinetext-render "${small[@]}" -f ppm | identical - want.ppm
    printf '\xef\xbb\xbf  One\tmore\xc2\xa0 **time**, \r\n\r\n\e[1;31mfriend\e[0m\r\n' >windows.txt
    kinetext-render "${small[@]}" -f ppm -i windows.txt | identical - want.ppm
}

@test "spaces round a palette's commas do not count" {
    kinetext-render "${small[@]}" --palette black,white,red 'a *word*' -o want.png
    kinetext-render "${small[@]}" --palette ' black , white, red ' 'a *word*' -o out.png
    identical out.png want.png
}

@test "stars and capitals make a word the largest, and give it the accent" {
    for text in 'we are *not* going home' 'we are NOT going home'; do
        for seed in 1 2 3 4; do
            kinetext-render --style elegant --font 'Bebas Neue' --palette black,white,red --size 320x180 --seed "$seed" "$text" -o out.png
            red=$(area red out.png)
            white=$(area white out.png)
            holds "$red / 3 > 2 * $white / 14"
        done
    done
}

@test "markup, lone stars and format strings are drawn as they are typed" {
    kinetext-render "${small[@]}" x -o plain.png
    for text in '<b>x</b>' 'x*' '*x' '%s%n' '&amp;' '{name}'; do
        kinetext-render "${small[@]}" "$text" -o typed.png
        differ plain.png typed.png
    done
}

@test "no word crosses the picture's edge while its block is read" {
    for style in bold poster elegant; do
        for seed in 1 2; do
            for text in 'I saw *extraordinarily* big things' 'Go on and SHOUT it out!'; do
                options=(--size 128x72 --style "$style" --seed "$seed" "$text")
                same "$(VF='drawbox=2:2:124:68:black:fill,lut=c0=255*gt(val\,40),dilation,dilation' ink "${options[@]}" | sort -u | xargs)" 0
            done
        done
    done
    holds "$(ink "${options[@]}" | tail -n 1) > 20"
}

@test "words do not overlap, in any script" {
    # Two coats of half-clear ink would be more opaque than one.
    for text in 'Pack my box with five dozen *jugs*, quickly!' 'gypsy jig, (fj) Ångström élan' '吾輩は猫である。名前はまだ無い。' \
        'مرحبا بالعالم هذا نص من New York' 'नमस्ते दुनिया สวัสดีครับยินดีต้อนรับ'; do
        for style in bold elegant; do
            kinetext-render --size 400x300 --style "$style" --background transparent --color '#ffffff80' --accent '#ff000080' \
                "$text" -o out.png 2>log
            silent cat log
            near "$(convert-im6 out.png -alpha extract -format '%[fx:round(255*maxima)]' info:)" 128 1
        done
    done
}

@test "Hebrew runs from right to left" {
    for pair in '*one* two:<' '*אחת* שתיים:>'; do
        kinetext-render --style elegant --palette black,white,red --size 900x100 "${pair%:*}" -o out.png
        read -r _ _ first _ < <(extent red out.png && echo)
        read -r _ _ second _ < <(extent white out.png && echo)
        holds "$first ${pair#*:} $second"
    done
}

@test "subtitles give the timing, with the sound, and after --start" {
    printf '1\n00:00:01,000 --> 00:00:02,000\nFirst line\n\n2\n00:00:05,000 --> 00:00:06,000\n<i>Second</i>\n' >lyrics.srt
    mapfile -t alpha < <(ink "${small[@]}" --fps 10 --subtitles lyrics.srt)
    holds "${#alpha[@]} == 65 && ${alpha[7]} == 0 && ${alpha[10]} > 5 && ${alpha[19]} > 20"
    holds "${alpha[25]} == 0 && ${alpha[45]} == 0 && ${alpha[50]} > 20"
    ff -f lavfi -i sine=d=7 song.wav
    kinetext-render "${small[@]}" --subtitles lyrics.srt --audio song.wav -o lyrics.mp4
    near "$(seconds lyrics.mp4)" 7 0.05
    same "$(probe lyrics.mp4 a codec_name)" aac
    mapfile -t alpha < <(ink "${small[@]}" --fps 10 --subtitles lyrics.srt --audio song.wav --start 4)
    holds "${alpha[2]} == 0 && ${alpha[12]} > 20"
}

@test "motion blur smears a move, and keeps its amount of ink" {
    for share in 0 1; do
        kinetext-render --size 160x90 --palette mono --motion-blur "$share" -f ppm 'Go, now' >"$share.ppm"
    done
    solid() { convert-im6 "$1" -threshold "$2" -append -format '%[fx:mean]' info:; }
    holds "$(solid 1.ppm 90%) < 0.97 * $(solid 0.ppm 90%)"
    near "$(convert-im6 0.ppm -append -format '%[fx:mean]' info:)" "$(convert-im6 1.ppm -append -format '%[fx:mean]' info:)" 0.004
}

@test "ink stays readable on any background, and emoji keep their colours" {
    kinetext-render "${small[@]}" --background white --palette white,yellow 'dark ink' -o out.png
    holds "$(area black out.png) > 200"
    kinetext-render "${small[@]}" --palette mono '🍏' -o apple.png
    holds "$(convert-im6 apple.png -format '%[fx:mean.g-mean.b]' info:) > 0.05"
}

@test "an empty text, two texts, a bad palette and too much text are refused" {
    refuses 2 'there are no words' kinetext-render ' '
    refuses 2 'there are no words' kinetext-render </dev/null
    echo words >words.txt
    refuses 2 'not both' kinetext-render -i words.txt more
    refuses 2 '--palette takes' kinetext-render --palette embers words
    refuses 2 'not valid UTF-8' kinetext-render $'caf\xe9'
    refuses 1 'try --list-fonts' kinetext-render --font 'No Such Face' words
    head -c 100001 /dev/zero | tr '\0' a >long.txt
    refuses 1 'limit' kinetext-render -i long.txt
}

# bats test_tags=threads
@test "it is repeatable, also in parts" {
    options=("${small[@]}" --fps 8 -f ppm 'Turn it *up*, and up 🎉 again')
    for style in poster neon; do repeatable kinetext-render --style "$style" "${options[@]}"; done
    { kinetext-render --style neon --frame-range :13 "${options[@]}"; kinetext-render --style neon --frame-range 13: "${options[@]}"; } |
        identical - repeatable.reference
}

@test "it keeps the contract of options, config files and the manual" {
    SLOW=size check_option_limits kinetext-render --size 40x30 --fps 2 Hi there, you
    check_config kinetext-render 'some words' --size 40x30 --style neon --palette navy,gold -f ppm
    check_manual kinetext-render
}
