#!/usr/bin/env bats
load helpers

# Two 2x2 tiles: pure green, and a red dot on nothing.
sheet() {
    mkdir -p art
    convert-im6 -size 4x2 xc:none -fill lime -draw 'rectangle 0,0 1,1' -fill red -draw 'point 2,0' art/sheet.png
    printf '[room]\ntileset = sheet.png\ntile = 2x2\n[tiles]\nlawn = 0,0\ndot = 1,0\n' >art/legend.ini
}

# Usage: red FILE X Y
red() { echo $((16#$(pixel "$@" | cut -c1-2))); }

@test "a floor is drawn under its block, with each tile's own skin or the room's" {
    sheet
    echo 'dot,lawn dot' | tilemap-render --legend art/legend.ini --scale 3 -o out.png
    same "$(size out.png) $(pixel out.png 2 2) $(pixel out.png 3 3) $(pixel out.png 9 3)" '12x6 ff0000ff 00ff00ff 00000000'
    printf '[skins]\ndot = black, gold, black, black\n' >>art/legend.ini
    echo 'dot,lawn' | tilemap-render --legend art/legend.ini --skin black,red,navy,blue -o out.png
    same "$(pixel out.png 0 0) $(pixel out.png 1 1)" 'ffd700ff 000080ff'
}

@test "maps and legends as people save them read as clean ones" {
    sheet
    printf '\xef\xbb\xbf; mine\r\n[Room]\r\n  TileSet = "sheet.png"\r\nTILE = 2 X 2\r\n[ tiles ]\r\nlawn = 0, 0 # soft\r\ndot: 1 0\r\n' >art/messy.ini
    printf '\xef\xbb\xbf\r\n  "DOT,Lawn"\tlawn \r\n\r\nlawn   dot' | tilemap-render --legend art/messy.ini >messy.png
    printf 'dot,lawn lawn\nlawn dot\n' | tilemap-render --legend art/legend.ini | identical - messy.png
}

@test "a mistake is reported with its line and column" {
    sheet
    refuses 1 "line 2, column 9: unknown tile 'lava'" tilemap-render <<<$'# # #\n.  hero,lava #'
    refuses 1 'line 2, column 4: the row has 2 cells, but the first has 3' tilemap-render <<<$'# # #\n# #'
    refuses 1 'line 2, column 3: the row has more than' tilemap-render <<<$'#\n# #'
    refuses 1 'empty input' tilemap-render </dev/null
    echo 'far = 2,0' >>art/legend.ini
    refuses 1 "legend.ini: line 7: 'far' lies outside" tilemap-render --legend art/legend.ini <<<'dot'
    refuses 1 'line 2: this program reads legends of version 1' tilemap-render --legend <(printf '[room]\nversion = 2\n') <<<'#'
    refuses 1 'pixels a side' tilemap-render < <(printf '# %.0s' {1..5000})
}

# bats test_tags=threads
@test "--scroll rolls the room, and a tower is as wide as its cylinder" {
    tilemap-render --print-room >room.txt
    tilemap-render room.txt -o flat.png
    tilemap-render --scroll 3,-2 -n 5 --frame-range 4: room.txt -o moved.png
    convert-im6 flat.png -roll +12-8 want.png
    same "$(size flat.png) $(worst want.png moved.png)" '256x240 0'
    echo 'wall wall water wall wall' | tilemap-render --wrap tower --skin red,red,red,red -o tower.png
    same "$(size tower.png)" 26x16
    holds "$(red tower.png 8 0) > 250 && $(red tower.png 22 0) < 140"
    cp room.txt other.map
    tilemap-render room.txt other.map -d out
    identical out/room.png out/other.png
    repeatable tilemap-render --skin ember --tile 9x7 room.txt
}

@test "a tower's ledges stand out from its wall, and shade it" {
    printf '%s\n' '############' '============' '############' '############' >tower.txt
    tilemap-render --cell 1 --wrap tower --skin gray,gray,gray,gray tower.txt -o tower.png
    same "$(size tower.png) $(pixel tower.png 2 20 | cut -c7-) $(pixel tower.png 2 44)" '62x64 ff 00000000'
    holds "$(red tower.png 31 32) < 0.7 * $(red tower.png 31 50)"
    tilemap-render --cell 1 --wrap tower --scale 2 --scroll 48,16 -n 5 tower.txt -o 'turn%d.png'
    identical turn0.png turn4.png
    differ turn0.png turn1.png
}

@test "--cell 1 reads a roguelike's map, however it was saved" {
    printf '%s\n' '- # # # #' '# # @,: : door' '# . - - -' | tilemap-render >want.png
    printf '%s\n' ' ####' '##@:+' '#.' | tilemap-render --cell 1 | identical - want.png
    printf '\xef\xbb\xbf\r\n ####  \r\n##@:+\r\n#.      \r\n\r\n' | tilemap-render --cell 1 | identical - want.png
    refuses 1 "line 2, column 2: unknown tile 'b'" tilemap-render --cell 1 <<<$'###\n#b#'
    refuses 1 'a tab has no one width' tilemap-render --cell 1 <<<$'#\t#'
    refuses 1 'give --cell 1' tilemap-render <<<'#..#'
}

@test "cells of four characters name a block and a floor by any signs" {
    printf '[signs]\ntree = "[P é="\nwall = "#a"\ncoin = "#A"\nsand = ",d ,a"\nwater = ";n"\n' >signs.ini
    printf '%s\n' 'tree,sand water' 'wall,sand coin,sand' | tilemap-render >want.png
    printf '%s\n' '[P,d ..;n' '#a,a #A,d' | tilemap-render --cell 4 --legend signs.ini | identical - want.png
    printf '%s\n' 'é=,d..;n' '#a,a#A,d' | tilemap-render --cell 4 --legend signs.ini | identical - want.png
    refuses 1 "line 1, column 6: unknown floor ',D'" tilemap-render --cell 4 --legend signs.ini <<<'#a,a #a,D'
    refuses 1 'fewer than 4 characters' tilemap-render --cell 4 --legend signs.ini <<<'#a,a#a,'
    refuses 1 'put quotes round' tilemap-render --legend <(printf '[signs]\nwall = ;n\n') <<<'#'
}

@test "a legend's own names come before newer built-in tiles and before Tiled's marks" {
    sheet
    printf 'Bulb = 0,0\n<map = 0,0\n' >>art/legend.ini
    tilemap-render --legend art/legend.ini <<<'lawn lawn' >want.png
    tilemap-render --legend art/legend.ini <<<'<map bulb' | identical - want.png
}

@test "corpus: tiles come from a real sheet unchanged" {
    need_corpus
    printf '[tiles]\na = 1,1\nb = 2,1\n' >legend.ini
    echo 'a b' | tilemap-render --legend legend.ini --tileset "$CORPUS/sprites/tileset.png" -o got.ppm
    cmxskin --crop 32x16+16+16 "$CORPUS/sprites/tileset.png" -f ppm | identical - got.ppm
}

@test "the manual matches the options, and its examples run" { check_manual tilemap-render; }

@test "it takes every option at its limits" {
    echo '# @,.' >room.txt
    SLOW='tile maze' check_option_limits tilemap-render room.txt -n 1 --size 32x16
    check_config tilemap-render room.txt --skin 'navy, #f00, #0f0, white' --scale 2
}
