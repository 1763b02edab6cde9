#!/usr/bin/env bats
load helpers

plain() { vectext-render --size 200x200 --glow 0 --flicker 0 --color white --flicker-color white --background black --rotate 0,0 --depth 0 "$@"; }

# The width, height, left and top of what is lit in the picture on standard input.
lit() { convert-im6 - "$@" -threshold 30% -trim -format '%w %h %[fx:page.x] %[fx:page.y]\n' info:; }

light() { convert-im6 "$1" -format '%[fx:1000*mean]' info:; }

@test "text is centred, and what is extruded shrinks by f / (f + z)" {
    read -r width height left top < <(plain H | lit)
    holds "($left + $width / 2 - 100) ^ 2 <= 1 && ($top + $height / 2 - 100) ^ 2 <= 1"
    # Seen from behind, the back of the letter is nearer by one letter's height.
    read -r _ near _ < <(plain H --depth 1 --focal 300 --rotate 180,0 | lit)
    holds "($near - ($height - 1) * 300 / (300 - $height + 1) - 1) ^ 2 <= 6"
}

@test "an anaglyph parts the eyes by depth" {
    read -r _ _ red _ < <(plain I --layout cube --anaglyph --eye-distance 28 | lit -crop 40x20+80+90 -channel R -separate +channel -level 50%,100%)
    read -r _ _ cyan _ < <(plain I --layout cube --anaglyph --eye-distance 28 | lit -crop 40x20+80+90 -channel G -separate +channel -level 50%,100%)
    # The near face is at z = -50, so the right eye sees it 28 * 50 / 350 units further left.
    same $((red - cyan)) 4
}

@test "words come from operands or standard input, and a missing character is named" {
    printf '\xef\xbb\xbfit\xe2\x80\x99s 5%%s\r\nok\r\n' | plain | identical - <(plain "it's" '5%s\nok')
    refuses 0 'lacks these characters: 猫й' plain 'café 猫 й 猫'
    refuses 1 'empty input' plain ' '
    refuses 1 'not valid UTF-8 at byte 2' plain $'a\xff'
}

@test "accents sit over or under their letters, however they are encoded, in every font" {
    plain 'éüñ' | identical - <(plain $'e\xcc\x81u\xcc\x88n\xcc\x83')
    read -r _ height _ top < <(plain c | lit)
    read -r _ acute_height _ acute_top < <(plain ć | lit)
    read -r _ cedilla_height _ cedilla_top < <(plain ç | lit)
    holds "$acute_top < $top - 15 && $acute_top + $acute_height == $top + $height"
    holds "$cedilla_top == $top && $cedilla_height > $height + 15"
    # The accent takes the dot's place: a stem and one stroke.
    same "$(plain -f svg í | grep -o L | wc -l)" 2
    for font in futural timesib scriptc gothicger; do
        silent plain --font "$font" 'àâäãåæçèêëìîïðñòôöõøùûýÿþßœ ÀÆÇÐÑØÞŒ ¡¿ āăąćčďđėęěğģħıİķľłńņőřśşšșťțůűźżž ệởữ' -o out.png
    done
}

# The length that the pen draws, the length that it travels between paths, and the number of paths.
pen() {
    grep -o ' d="[^"]*' | tr -c '0-9.ML\n-' ' ' | sed 's/[ML]/\n& /g' |
        awk 'NF == 3 { if (n++) sum[$1] += sqrt(($2 - x) ^ 2 + ($3 - y) ^ 2); x = $2; y = $3; paths += $1 == "M" }
            END { print sum["L"], sum["M"] + 0, paths }'
}

@test "SVG looks like the picture, and keeps the pen's travel short" {
    for options in '--glow 0' '--layout cube' '--layout marquee' --anaglyph; do
        read -ra words <<<"$options"
        for format in png svg; do vectext-render --size 400x240 "${words[@]}" 'Café\nOVER' -o "out.$format"; done
        rsvg-convert out.svg >drawn.png
        holds "$(psnr out.png drawn.png) > 25"
    done
    read -r drawn travel _ < <(plain -f svg 'THE QUICK BROWN FOX\nJUMPS OVER THE LAZY\nDOG AND RUNS AWAY' | pen)
    holds "$drawn > 500 && $travel < 0.5 * $drawn"
    # The font has M as four strokes, each drawn downward.
    read -r _ travel paths < <(plain -f svg M | pen)
    same "$travel $paths" '0 1'
    same "$(plain -f svg --dpi 254 M | xmllint --xpath 'string(/*/@width)' -)" 20mm
    plain --reveal -n 3 M -o 'f%d.svg'
    xmllint --noout f0.svg f2.svg
    differ f0.svg f2.svg
    refuses 1 'several frames cannot go in one file' plain -n 3 M -o all.svg
}

# bats test_tags=threads
@test "a reveal grows, strokes flicker, the phosphor lingers, and shards equal the whole" {
    plain --reveal --trail 0 -n 6 WORD -o 'r%d.ppm'
    holds "$(light r0.ppm) == 0 && $(light r1.ppm) > 0 && $(light r2.ppm) > $(light r1.ppm)"
    plain --trail 0 WORD -f ppm | identical - r5.ppm
    plain --color white..black --flicker-color white..black --trail 0.5 -n 2 WORD -o 't%d.ppm'
    holds "$(light t1.ppm) > 0.3 * $(light t0.ppm) && $(light t1.ppm) < $(light t0.ppm)"
    vectext-render --size 90x60 --trail 0 -n 2 WORD -o 'f%d.ppm'
    differ f0.ppm f1.ppm
    vectext-render --size 90x60 --layout marquee -n 4 WORD -o 'f%d.ppm'
    vectext-render --size 90x60 --layout marquee -n 4 WORD --frame-range 3: -f ppm | identical - f3.ppm
    repeatable vectext-render --size 190x160 --layout cube -n 3 WORD
}

@test "a marquee of very many short lines is drawn in little memory" {
    need_plain_build
    for _ in {1..300}; do echo a; done >column.txt
    holds "$(peak_megabytes vectext-render --size 32x18 --layout marquee -o out.png <column.txt) < 100"
    vectext-render --size 32x18 --layout marquee --color black --flicker-color black a -o blank.png
    holds "$(worst out.png blank.png) > 10"
}

@test "the manual matches the options, and its examples run" { check_manual vectext-render; }

@test "it takes every option at its limits" {
    SLOW=size check_option_limits vectext-render --size 40x30 Hi
    for shape in 1x5000 5000x1; do
        for layout in line cube marquee; do vectext-render --size "$shape" --layout "$layout" Hi | pngcheck -q; done
    done
    check_config vectext-render Hi --size 40x30 --font timesi
}
