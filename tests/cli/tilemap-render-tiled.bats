#!/usr/bin/env bats
load helpers

EXAMPLES=/usr/share/doc/tiled/examples
export QT_QPA_PLATFORM=offscreen

rasterize() { XDG_RUNTIME_DIR=$BATS_TEST_TMPDIR tmxrasterizer "$@" 2>/dev/null; }

# Usage: agrees MAP [SIZE]; we draw it as Tiled's own tool does, over two backgrounds so that alpha counts.
# Its versions frame offset layers differently, so such a map's SIZE is given, as version 1.8 has it.
agrees() {
    rasterize "$1" want.pam.png
    tilemap-render "$1" -o got.pam
    same "$1 $(size got.pam)" "$1 ${2:-$(size want.pam.png)}"
    convert-im6 want.pam.png -crop "$(size got.pam)+0+0" +repage \( +clone -background black -flatten \) -background white -append -flatten want.ppm
    convert-im6 got.pam -crop "$(size want.pam.png)+0+0" +repage \( +clone -background black -flatten \) -background white -append -flatten got.ppm
    holds "$(psnr want.ppm got.ppm) > 45"
}

# Four 8x6 tiles, with a margin and spacing.
sheet() {
    mkdir -p art maps
    photo 19x15 art/sheet.png
    cat >art/set.tsx <<'END'
<tileset name="set" tilewidth="8" tileheight="6" margin="1" spacing="1">
 <image source="sheet.png"/>
 <tile id="3"><animation><frame tileid="0" duration="80"/><frame tileid="1" duration="40"/></animation></tile>
</tileset>
END
}

# Usage: map CONTENT [ATTRIBUTES]; of 3x2 cells.
map() {
    echo "<map ${2:-orientation=\"orthogonal\"} width=\"3\" height=\"2\" tilewidth=\"8\" tileheight=\"6\">"
    echo "<tileset firstgid=\"1\" source=\"../art/set.tsx\"/>$1</map>"
}

# Usage: layer CELLS [ATTRIBUTES]
layer() { echo "<layer width=\"3\" height=\"2\" ${2:-}><data encoding=\"csv\">$1</data></layer>"; }

@test "every encoding of cells, in XML and JSON, gives the sheet's tiles" {
    sheet
    map "$(layer 1,2,3,0,2147483650,1)" >maps/csv.tmx
    tilemap-render maps/csv.tmx -o want.png
    same "$(pixel want.png 8 0) $(pixel want.png 16 0) $(pixel want.png 15 6) $(pixel want.png 0 6)" \
        "$(pixel art/sheet.png 10 1) $(pixel art/sheet.png 1 8) $(pixel art/sheet.png 10 1) 00000000"
    printf '\1\0\0\0\2\0\0\0\3\0\0\0\0\0\0\0\2\0\0\x80\1\0\0\0' >cells
    declare -A packed=(['-']=$(base64 cells) [gzip]=$(gzip <cells | base64) [zstd]=$(zstd -q <cells | base64)
        [zlib]=eJxjZGBgYAJiZgYIALIbGIE0AAMcAIo=)
    for how in "${!packed[@]}"; do
        map "<layer><data encoding=\"base64\" compression=\"${how#-}\"> ${packed[$how]} </data></layer>" >maps/packed
        tilemap-render maps/packed | identical - want.png
    done
    map "<layer><data>$(printf '<tile gid="%s"/>' 1 2 3)<tile/><tile gid=\"2147483650\"/><tile gid=\"1\"/></data></layer>" >maps/plain
    tilemap-render maps/plain | identical - want.png
    { printf '\xef\xbb\xbf\r\n<?xml version="1.0"?>\n'; sed 's|/art/|\\art\\|; s/$/\r/' maps/csv.tmx; } >maps/windows
    tilemap-render maps/windows | identical - want.png
    echo '{"image": "art/sheet.png", "tilewidth": 8, "tileheight": 6, "margin": 1, "spacing": 1}' >set.tsj
    for tileset in '{"firstgid": 1, "source": "set.tsj"}' "$(<set.tsj)"; do
        for data in '[1,2,3,0,2147483650,1]' "\"${packed[zlib]}\", \"encoding\": \"base64\", \"compression\": \"zlib\""; do
            echo "{\"width\": 3, \"height\": 2, \"tilewidth\": 8, \"tileheight\": 6, \"tilesets\": [$tileset],
                \"layers\": [{\"type\": \"tilelayer\", \"data\": $data}]}" | tilemap-render | identical - want.png
        done
    done
}

@test "flips, groups, offsets, tints, pictures, objects and chunks are drawn as tmxrasterizer draws them" {
    sheet
    flips=$(layer 536870913,1073741826,1610612739,2684354561,3221225474,3758096387)
    group="<group offsetx=\"-3\" opacity=\"0.8\" tintcolor=\"#ff8040\">$(layer 1,0,2,0,3,0 'offsety="5" opacity="0.5"')
        <imagelayer offsetx=\"9\" offsety=\"2\" tintcolor=\"#80ffff\"><image source=\"../art/sheet.png\"/></imagelayer></group>"
    objects='<objectgroup><object gid="2" x="4" y="12" width="16" height="12"/><object gid="1" x="9" y="3" rotation="90"/>
        <object gid="2147483651" x="2" y="7"/><object gid="1" x="1" y="9" visible="0"/></objectgroup>'
    for grid in '33x17 orientation="orthogonal" renderorder="left-up"' '29x20 orientation="isometric"' \
        '25x20 orientation="staggered" staggeraxis="x" staggerindex="even"'; do
        map "$flips$group$objects$(layer 1,1,1,1,1,1 'visible="0"')" "${grid#* }" >maps/all.tmx
        agrees maps/all.tmx "${grid%% *}"
    done
    # tmxrasterizer 1.8 shifts an infinite isometric map by the height that it states.
    for grid in orthogonal isometric; do
        map '<layer><data encoding="csv"><chunk x="-2" y="-1" width="3" height="1">1,2,3</chunk>
            <chunk x="17" y="3" width="1" height="1">2</chunk></data></layer>' "orientation=\"$grid\" infinite=\"1\"" |
            sed '1s/height="2"/height="0"/' >maps/endless.tmx
        agrees maps/endless.tmx
    done
}

# tmxrasterizer outlines the shapes among the objects, which we leave out.
@test "Tiled's own examples match tmxrasterizer" {
    [[ -d $EXAMPLES ]] || skip "Tiled's examples are not installed"
    cp -rL "$EXAMPLES"/{orthogonal-outside.tmx*,buch-outdoor.png,hexagonal-mini.tmx,hexmini.png,perspective_walls.*} .
    gunzip -fq ./*.gz || true
    perl -0pi -e 's|<object (?![^>]*gid=)([^>]*/>\|.*?</object>)||gs' orthogonal-outside.tmx
    agrees orthogonal-outside.tmx
    agrees hexagonal-mini.tmx
    [[ -z ${CORPUS:-} || ${SANITIZED:-} ]] || for name in perspective_walls isometric_grass_and_water; do agrees "$EXAMPLES/$name.tmx"; done
}

@test "a template gives an object its tile, from a tileset of its own" {
    sheet
    echo '<template><tileset firstgid="7" source="set.tsx"/><object gid="8" width="16" height="12"/></template>' >art/big.tx
    map '<objectgroup><object gid="2" x="3" y="12" width="16" height="6"/></objectgroup>' >maps/plain.tmx
    map '<objectgroup><object template="../art/big.tx" x="3" y="12" height="6"/></objectgroup>' >maps/made.tmx
    tilemap-render maps/plain.tmx maps/made.tmx -d out
    identical out/plain.png out/made.png
    same "$(pixel out/made.png 3 6)" "$(pixel art/sheet.png 10 1)"
}

# bats test_tags=threads
@test "animated tiles keep their times; skins, scrolling and towers apply" {
    sheet
    map "$(layer 4,4,4,4,4,4)" >maps/moving.tmx
    tilemap-render maps/moving.tmx -n 4 -o 'at%d.png'
    first=$(pixel art/sheet.png 1 1)
    same "$(for i in 0 1 2 3; do pixel at$i.png 0 0; done)" "$first$first$(pixel art/sheet.png 10 1)$first"
    tilemap-render maps/moving.tmx --scroll 3,1 --size 9x9 -n 2 -o 'moved%d.png'
    same "$(size moved1.png) $(pixel moved1.png 3 1)" "9x9 $first"
    tilemap-render maps/moving.tmx --skin teal,teal,teal,teal -o teal.png
    same "$(pixel teal.png 5 5)" 008080ff
    repeatable tilemap-render maps/moving.tmx --wrap tower --scroll 1,0 --scale 3 -n 7 -f pam
}

@test "layers are picked by name, and what is not drawn is named" {
    sheet
    map "$(layer 1,1,1,1,1,1 'name="Low"')<group name=\"Up\" visible=\"0\">$(layer 2,2,2,2,2,2 'name="High"')</group>
        <objectgroup name=\"Marks\"><object x=\"1\"><ellipse/></object><object><text>Hi</text></object></objectgroup>" >maps/two.tmx
    tilemap-render maps/two.tmx -o all.png 2>log
    same "$(<log)" "tilemap-render: warning: maps/two.tmx: not drawn: 1 shape in 'Marks', 1 text in 'Marks'"
    tilemap-render maps/two.tmx --layer up -o up.png 2>log
    tilemap-render maps/two.tmx --hide-layer Low --hide-layer Marks -o none.png 2>>log
    silent cat log
    same "$(pixel all.png 0 0) $(pixel up.png 0 0) $(pixel none.png 0 0)" "$(pixel art/sheet.png 1 1) $(pixel art/sheet.png 10 1) 00000000"
    refuses 1 "no layer is named 'Top'; it has 'Low', 'Up', 'High', 'Marks'" tilemap-render maps/two.tmx --layer Top
}

@test "a layer may have over 10 MB of text" {
    sheet
    map "$(layer 1,2,3,0,2,1)" >maps/small.tmx
    tilemap-render maps/small.tmx -o want.png
    for ending in '\n' '\r\n'; do
        perl -pe "s/1,2,3,/\$& . (' ' x 998 . qq($ending)) x 11000/e" maps/small.tmx >maps/large.tmx
        holds "$(wc -c <maps/large.tmx) > 10900000"
        tilemap-render maps/large.tmx | identical - want.png
    done
}

@test "a fault in a map is named" {
    sheet
    cd maps
    refuses 1 "layer 'L': cell 1,1: tile number 9: tileset 'set' has no tile 8" tilemap-render < <(map "$(layer 1,1,1,1,9,1 'name="L"')")
    refuses 1 'it has 5 cells, but its size calls for 6' tilemap-render < <(map "$(layer 1,1,1,1,1)")
    refuses 1 "cell 2 is 'x'" tilemap-render < <(map "$(layer 1,x,1,1,1,1)")
    refuses 1 'opacity is "0,5"' tilemap-render < <(map "$(layer 1 'opacity="0,5"')")
    refuses 1 'compressed cells are damaged' tilemap-render < <(map '<layer><data encoding="base64" compression="zlib">eJxjZGBg</data></layer>')
    refuses 1 'limit of 16777216 cells' tilemap-render < <(map '<layer width="9000" height="9000"/>')
    refuses 1 'tileset: gone.tsx: No such file' tilemap-render < <(map '<tileset firstgid="9" source="gone.tsx"/>')
    refuses 1 '/dev/null: not a regular file' tilemap-render < <(map '<tileset firstgid="9" source="/dev/null"/>')
    refuses 1 'line 2: ' tilemap-render < <(map '<layer>')
    refuses 1 'line 2: ' tilemap-render <<<'{"layers": ['
    refuses 1 'line 2: elements are nested too deeply' tilemap-render < <(map "$(printf '<group>%.0s' {1..300})")
    refuses 1 'not a map' tilemap-render <<<'{"name": 1}'
    refuses 1 'this is a tileset' tilemap-render ../art/set.tsx
    refuses 1 'only a room' tilemap-render --view walk < <(map '')
    echo 1,1,1,1,1,1 >cells.txt
    refuses 1 'entities are not read' tilemap-render < <(echo '<!DOCTYPE map [<!ENTITY c SYSTEM "cells.txt">]>' && map "$(layer '&c;')")
    rm ../art/sheet.png
    refuses 1 "tileset 'set': ../art/sheet.png: No such file" tilemap-render < <(map '')
}
