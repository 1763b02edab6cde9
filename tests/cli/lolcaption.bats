#!/usr/bin/env bats
load helpers

blank() { convert-im6 -size "$1" 'xc:#406080' -depth 8 "${2:-in.ppm}"; }

# Usage: ink FILE; the width, height, left and top of what differs from the ground.
ink() { convert-im6 "$1" -bordercolor '#406080' -border 1 -trim -format '%w %h %[fx:page.x-1] %[fx:page.y-1]\n' info:; }

# Usage: count COLOUR FILE
count() { convert-im6 "$2" -fill black -opaque "$1" -fill white +opaque black -negate -format '%[fx:round(mean*w*h)]' info:; }

# Usage: line_widths FILE; of each line of letters, top to bottom.
line_widths() {
    convert-im6 "$1" -threshold 80% -morphology dilate rectangle:61x1 -define connected-components:verbose=true -connected-components 4 null: |
        awk -F'[ x+]+' '/255|white/ && NR > 1 && $NF !~ /\(0/ { print $6, $3 - 60 }' | sort -n | cut -d' ' -f2 | xargs
}

@test "captions stay inside pictures of any shape, however long they are" {
    long=$(printf 'all work and no play %.0s' {1..60})
    for shape in 300x200 60x400 400x50; do
        blank "$shape"
        for words in W "$long" "$(printf 'W%.0s' {1..300})" 'Ågj\nÅgj\n\nÅgj'; do
            for extra in --angle=0 --angle=35 --font-size=300; do
                lolcaption -t "$words" --text "100,100:$words" --shadow 0 --margin 8 "$extra" in.ppm -o out.ppm 2>/dev/null
                read -r w h x y < <(ink out.ppm)
                holds "$x > 0 && $y > 0 && $x + $w < ${shape%x*} && $y + $h < ${shape#*x} && $w * $h > 9"
            done
        done
    done
}

@test "a caption fills the width in balanced lines, and leaves the rest untouched" {
    blank 600x600
    lolcaption -t 'one does not simply walk into mordor' --shadow 0 in.ppm -o out.ppm
    read -r first second third <<<"$(line_widths out.ppm)"
    holds "$first > 480 && $second > 0.8 * $first && $second < 1.25 * $first && ${third:-0} == 0"
    photo 300x300 in.ppm
    lolcaption -t top -b bottom in.ppm -o out.ppm
    same "$(worst 'in.ppm[300x140+0+80]' 'out.ppm[300x140+0+80]')" 0
}

@test "the outline lies outside the letters, as wide as asked, and goes round emoji too" {
    blank 400x300
    for words in HOH 😀; do
        for width in 0 8; do
            lolcaption --text "50,50:$words" --font-size 100 --outline "$width" --outline-color red --shadow 0 in.ppm -o "o$width.ppm"
        done
        read -r bare _ < <(ink o0.ppm)
        read -r outlined _ < <(ink o8.ppm)
        holds "$outlined - $bare >= 14 && $outlined - $bare <= 17 && $(count red o8.ppm) > 1500"
        same "$(count white o8.ppm)" "$(count white o0.ppm)"
    done
}

@test "capitals follow Unicode, and text stays text unless --markup is given" {
    blank 300x200
    identical <(lolcaption -t 'straße éñ кот' in.ppm) <(lolcaption -t 'STRASSE ÉÑ КОТ' in.ppm)
    identical <(lolcaption -t '<b>%s & @in.ppm' in.ppm) <(lolcaption --markup -t '&lt;b&gt;%s &amp; @in.ppm' in.ppm)
    identical <(lolcaption --markup -t 'ŉıŉ <span color="red">x</span>y' in.ppm) <(lolcaption --markup -t 'ʼNIʼN <span color="red">X</span>Y' in.ppm)
    identical <(lolcaption -t $'cafe\xcc\x81' in.ppm) <(lolcaption -t café in.ppm)
    refuses 2 '--top: bad markup: Error on line 1 char' lolcaption --markup -t '<b>x' in.ppm
    refuses 2 '--bottom: not valid UTF-8 at byte 3' lolcaption -b $'ab\xff' in.ppm
    refuses 2 'limit of 10000 characters' lolcaption -t "$(printf 'x%.0s' {1..10001})" in.ppm
}

@test "every script has a font under any locale, and a missing character is named" {
    blank 300x200
    words='Привет مرحبا שלום नमस्ते 你好世界 🐱'
    LANG=C LC_ALL=C lolcaption -t "$words" in.ppm 2>said >c.ppm
    silent cat said
    LANG=ja_JP.UTF-8 LANGUAGE=ja lolcaption -t "$words" in.ppm | identical - c.ppm
    refuses 0 'no font has U+10FFFD' lolcaption -t $'a\xf4\x8f\xbf\xbd' in.ppm
    lolcaption -t "$(printf '猫が好きです%.0s' {1..6})" in.ppm -o out.ppm
    read -r _ height _ < <(ink out.ppm)
    holds "$height > 35"
}

@test "--font takes a family or a file, and nothing else" {
    blank 300x200
    cp "$(fc-match -f '%{file}' 'Noto Serif:bold')" 'my font.ttf'
    identical <(lolcaption --font 'my font.ttf' -t Hi in.ppm) <(lolcaption --font 'noto serif' -t Hi in.ppm)
    refuses 1 "'Nope Sans' is neither" lolcaption --font 'Nope Sans' in.ppm
    refuses 1 'is neither' lolcaption --font in.ppm in.ppm
    lolcaption --list-fonts | grep -x 'Bebas Neue'
}

@test "banner and poster add to the picture without touching it" {
    photo 200x100 in.ppm
    lolcaption --style banner -t 'When the build is green' in.ppm -o out.ppm
    same "$(pixel out.ppm 0 0)" ffffffff
    tail -c 60000 out.ppm | identical - <(tail -c 60000 in.ppm)
    lolcaption --style poster -t Title -b small in.ppm -o out.ppm
    same "$(pixel out.ppm 0 0) $(worst in.ppm 'out.ppm[200x100+14+14]')" '000000ff 0'
}

# bats test_tags=threads
@test "a reveal grows from nothing to the whole caption, in shards too" {
    blank 200x100
    lolcaption -t 'a b c d' in.ppm >whole.ppm
    for how in type word pop; do
        lolcaption -t 'a b c d' --reveal "$how" -n 9 in.ppm -o 'f%d.ppm'
        identical f0.ppm in.ppm
        identical f8.ppm whole.ppm
        holds "$(count white f2.ppm) > 0 && $(count white f2.ppm) < $(count white whole.ppm)"
        lolcaption -t 'a b c d' --reveal "$how" -n 9 in.ppm --frame-range 2:3 | identical - f2.ppm
    done
    repeatable lolcaption -t 'a b' --angle 0..20 --color '#ff000080' -n 3 in.ppm
    repeatable lolcaption -t 'a b' -n 4 in.ppm
}

@test "subtitles show on the frames that their times cover" {
    blank 200x100
    printf '\xef\xbb\xbf1\r\n00:00:00,100 --> 00:00:00,300\r\n<i>1 < 2</i>\r\n\r\n\r\n2\r\n00:00:00.4 --> 00:00:00.5 X1:2\r\n{\\an8}42\r\nb' >s.srt
    lolcaption --subtitles s.srt --fps 10 -n 6 in.ppm -o 'f%d.ppm'
    for frame in 0 3 5; do identical "f$frame.ppm" in.ppm; done
    for frame in 1 2; do lolcaption --style subtitle -b '1 < 2' in.ppm | identical - "f$frame.ppm"; done
    lolcaption --style subtitle -t '42\nb' in.ppm | identical - f4.ppm
    echo 'only prose' >bad.srt
    refuses 1 'bad.srt: holds no subtitles' lolcaption --subtitles bad.srt in.ppm
}

@test "a table of captions reads as a spreadsheet saves it, and {name} is plain text" {
    mkdir in
    blank 200x100 'in/a&b.png'
    blank 200x100 in/c.png
    printf '\xef\xbb\xbfMy memes\t\t\r\nBottom\tFile\tTop\r\n"say ""hi""\nnow"\ta&b.png\t{name}\r\n\t\t\r\n"x" y\tc.png\t\r\n' >in/list.tsv
    lolcaption --captions in/list.tsv --template --markup -d listed
    lolcaption --captions in/list.tsv --template in -d walked
    diff -r listed walked
    lolcaption -t 'a&b' -b 'say "hi"\nnow' in/c.png | identical - 'listed/a&b.png'
    lolcaption -b '"x" y' in/c.png | identical - listed/c.png
    echo 'c.png  top  bottom' >spaces.tsv
    refuses 1 'line 1: the columns must be parted by tabs' lolcaption --captions spaces.tsv in/c.png
    blank 9x9 other.png
    refuses 1 'other.png: in/list.tsv has no row' lolcaption --captions in/list.tsv other.png
}

@test "the manual matches the options, and its examples run" { check_manual lolcaption; }

@test "it takes every option at its limits, and pictures of every shape" {
    blank 40x30
    check_option_limits lolcaption -t a in.ppm
    check_odd_pictures lolcaption -t 'some words' -b more
    check_config lolcaption in.ppm -t ' "a" #b ; c' --text 9,9:x --text 50,50:y
}

@test "SubRip, WebVTT, ASS and UTF-16 give the same frames, and an odd cue costs only itself" {
    convert-im6 -size 160x120 xc:navy in.png
    printf '1\n00:00:00,000 --> 00:00:01,000\nAt 5: go -> left\nnow\n' >a.srt
    printf 'WEBVTT\n\nNOTE mine\n\n00:00.000 --> 00:01.000\n<v Ann>At 5: go -&gt; left\nnow\n' >a.vtt
    printf '[Script Info]\nScriptType: v4.00+\n\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\nDialogue: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,At 5: go -> left\\Nnow\n' >a.ass
    iconv -t utf-16 a.srt >wide.srt
    { cat a.srt; printf '\n2\n00:00:09,000 --> 00:00:08,000\nbackwards\n'; } >odd.srt
    subtitled() { lolcaption --subtitles "$1" -n 2 --fps 1 in.png -f ppm; }
    { lolcaption --style subtitle -b 'At 5: go -> left\nnow' in.png -f ppm; cmxskin in.png -f ppm; } >expected.ppm
    for name in a.srt a.vtt a.ass wide.srt odd.srt; do subtitled "$name" 2>/dev/null | identical - expected.ppm; done
    sed 's/^At/{\\an8}At/' a.srt >top.srt
    lolcaption --subtitles top.srt -n 1 in.png -o top.png
    same "$(convert-im6 top.png -crop 160x50+0+70 -format %k info:)" 1
    holds "$(convert-im6 top.png -crop 160x50+0+0 -format %k info:) > 10"
}

@test "subtitles advance on a GIF whose delays are 0" {
    convert-im6 -size 96x64 -delay 0 xc:navy xc:navy xc:navy in.gif
    printf '1\n00:00:00,150 --> 00:00:01,000\nlate\n' >a.srt
    lolcaption --subtitles a.srt in.gif -o frame%d.png
    identical frame0.png frame1.png
    differ frame1.png frame2.png
}

@test "capitals follow the language" {
    convert-im6 -size 160x120 xc:navy in.png
    lolcaption -t 'καλημέρα' in.png | identical - <(lolcaption --keep-case -t 'ΚΑΛΗΜΕΡΑ' in.png)
    lolcaption --language tr -t 'iyi ılık' in.png | identical - <(lolcaption -t 'İYİ ILIK' in.png)
}

@test "a font file is used though an installed font has its name" {
    convert-im6 -size 160x120 xc:navy in.png
    # The same font, with half as many units to the em, so that its letters are twice as large.
    cp "$(fc-match -f '%{file}' 'Noto Sans:bold')" mine.ttf
    lolcaption --font mine.ttf --font-size 20 -t hi in.png >before.png
    entry=$(grep -abom1 head mine.ttf | awk -F: 'NR == 1 { print $1 }')
    table=$(od -An -tu4 --endian=big -j $((entry + 8)) -N4 mine.ttf)
    printf '\x01\xf4' | dd of=mine.ttf bs=1 conv=notrunc seek=$((table + 18)) status=none
    lolcaption --font mine.ttf --font-size 20 -t hi in.png >after.png
    differ before.png after.png
}

@test "a caption goes on a generator's picture, which has no file's name" {
    pixscript --size 80x60 -e 0.5 </dev/null | lolcaption --template -t 'hi{name}' >piped.png
    bendkit -e 'pixscript --size 80x60 -e 0.5 | lolcaption --template -t hi{name}' </dev/null | identical - piped.png
}
