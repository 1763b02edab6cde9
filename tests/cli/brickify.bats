#!/usr/bin/env bats
load helpers

studs_listed() { awk -F'\t' 'NR > 1 { sum += $5 * $6 * $7 } END { print sum }'; }

@test "the parts list covers the grid exactly, in standard sizes" {
    for seed in 1 2 3; do
        photo 90x60 in.png "$seed"
        for extra in --dither=no --dither --singles --palette=gameboy; do
            brickify --studs $((seed * 15)) --parts "$extra" in.png >parts.tsv
            same "$(studs_listed <parts.tsv)" $((seed * seed * 150))
            same "$(tail -n +2 parts.tsv | cut -f5,6 | grep -cvP '^(1\t[123468]|2\t[23468])$')" 0
        done
    done
}

@test "flat colour takes the nearest brick in the largest size, and transparency none" {
    convert-im6 -size 8x4 'xc:#d02010' xc:none +append -depth 8 in.png
    same "$(brickify --studs 16 --parts in.png | tail -n +2)" $'0\t5\t#c91a09\tred\t2\t8\t2'
    brickify --studs 16 --stud-size 20 in.png -o out.png
    same "$(size out.png) $(pixel out.png 23 18) $(pixel out.png 300 40)" '320x80 c91a09ff 00000000'
    brickify --studs 16 --plan in.png -o plan.png
    same "$(pixel plan.png 60 60) $(pixel plan.png 28 40) $(pixel plan.png 400 60)" 'c91a09ff 141414ff ffffffff'
}

@test "dithering mixes bricks towards a colour between them" {
    convert-im6 -size 32x32 'xc:#606060' -depth 8 in.png
    echo '000000 ffffff' >two.hex
    white=$(brickify --studs 32 --palette two.hex --dither --parts in.png | grep -v '#000000' | studs_listed)
    holds "$white > 0.4 * 1024 && $white < 0.6 * 1024"
    same "$(brickify --studs 32 --palette two.hex --parts in.png | grep -c '#ffffff')" 0
}

# Usage: brick_for COLOUR; the name of the brick that it gets.
brick_for() { convert-im6 -size 1x1 "xc:$1" -depth 8 ppm:- | brickify --studs 1 --parts | tail -n 1 | cut -f4; }

@test "skin and sky keep their hue, and grey stays grey" {
    for skin in '#dcbeaa' '#c8a08c' '#a07864' '#6e4632'; do [[ $(brick_for "$skin") =~ nougat|tan|brown ]]; done
    for sky in '#b4c8dc' '#8ca0be' '#5a6e8c' '#28384e'; do [[ $(brick_for "$sky") =~ blue ]]; done
    for grey in 20 48 70 98 c0 e8; do [[ $(brick_for "#$grey$grey$grey") =~ black|grey|white ]]; done
}

@test "fair hair is not grey, teeth are not pink, and dither puts no blue on skin" {
    for hair in '#a08755' '#8c7346' '#b49b69'; do [[ $(brick_for "$hair") =~ ^(tan|.*nougat)$ ]]; done
    [[ $(brick_for '#dcb4af') =~ nougat|tan ]]
    convert-im6 -size 32x32 'gradient:#f0d2c3-#96695a' -depth 8 skin.ppm
    brickify --studs 32 --dither --parts skin.ppm >parts.tsv
    lacks 'blue\b|azure|aqua|lavender' parts.tsv
}

@test "a wanted list has BrickLink's numbers, and as many pieces as the table" {
    convert-im6 -size 4x2 'xc:#c91a09' \( -size 1x2 'xc:#ac78ba' \) +append -depth 8 in.png
    items() { xmllint --xpath '/INVENTORY/ITEM[ITEMTYPE="P"]/*[self::ITEMID or self::COLOR or self::MINQTY]/text()' "$1" | xargs; }
    brickify --studs 5 --parts in.png -o plates.xml
    same "$(items plates.xml)" '3020 5 1 3023 157 1'
    same "$(brickify --studs 5 --parts --pieces bricks -f xml in.png | items -)" '3001 5 1 3004 157 1'
    convert-im6 hald:4 -depth 8 all.png
    brickify --parts all.png -o all.xml
    same "$(xmllint --xpath 'sum(//MINQTY)' all.xml)" "$(brickify --parts all.png | awk '{ sum += $NF } END { print sum }')"
    same "$(xmllint --xpath 'count(//COLOR[. = 0 or . = 49])' all.xml)" 0
    refuses 1 'gameboy: colour 1 (#0f380f) has no BrickLink number' brickify --palette gameboy --parts -f xml in.png
    refuses 1 'a wanted list is for one picture' brickify --parts -f xml in.png in.png
    printf 'GIMP Palette\n200 0 0 Red\n170 120 190 RED\n' >two.gpl
    same "$(brickify --studs 5 --singles --palette two.gpl --parts -f xml in.png | items -)" '3024 5 10'
}

@test "colours' names stay text in TSV, CSV and XML" {
    printf 'GIMP Palette\n255 255 255 =1+1\n201 26 9 a "b", <c> & d\n0 85 191 %s\n' "$(printf 'é%.0s' {1..20})" >odd.gpl
    echo 'P3 3 1 255 255 255 255 201 26 9 0 85 191' >in.ppm
    for format in tsv csv xml; do brickify --studs 3 --palette odd.gpl --parts in.ppm -o "parts.$format"; done
    same "$(sed -n 2,3p parts.tsv | cut -f4)" $'\'=1+1\n"a ""b"", <c> & d"'
    same "$(sed -n 2,3p parts.csv)" $'0,1,#ffffff,\'=1+1,1,1,1\n0,2,#c91a09,"a ""b"", <c> & d",1,1,1'
    same "$(xmllint --xpath 'concat(//ITEM[1]/REMARKS, "|", //ITEM[2]/REMARKS)' parts.xml)" '=1+1|a "b", <c> & d'
}

@test "a limit on colours keeps those that matter most" {
    convert-im6 -size 8x4 'xc:#c91a09' 'xc:#0055bf' \( -size 1x4 'xc:#720e0f' \) +append -depth 8 in.png
    same "$(brickify --studs 17 --colors 2 --parts in.png | tail -n +2 | cut -f4 | uniq | xargs)" 'red blue'
    photo 90x60 in.png
    same "$(brickify --colors 5 --dither --parts in.png | tail -n +2 | cut -f2 | sort -u | wc -l)" 5
}

# bats test_tags=threads
@test "every CPU level agrees" {
    photo 90x60 in.png
    repeatable brickify --studs 5..30 --stud-size 13 -n 3 in.png -f ppm
}

@test "the manual matches the options, and its examples run" { check_manual brickify; }

@test "--colors finds a picture's own two colours in the largest palette" {
    for i in {1..1024}; do printf '%06x\n' $((i * 16381)); done >large.hex
    convert-im6 -size 64x32 "xc:#$(sed -n 300p large.hex)" "xc:#$(sed -n 900p large.hex)" -append -depth 8 halves.ppm
    same "$(brickify --palette large.hex --colors 2 --parts halves.ppm | tail -n +2 | cut -f2 | uniq | xargs)" '300 900'
}

@test "it takes every option at its limits, and pictures of every shape" {
    photo 20x3 in.ppm
    check_option_limits brickify --studs 6 --stud-size 4 in.ppm
    check_odd_pictures brickify
    check_config brickify in.ppm --studs 9 --dither
}
