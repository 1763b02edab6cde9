#!/usr/bin/env bats
load helpers

TEST_MODELS=/usr/share/assimp/models

draw() { mesh-render --size 96x96 "$@"; }

# From the front, with no perspective and no shadow, on nothing. A square model covers 82 pixels from 9, 7.5.
front() { mesh-render --size 100x100 --rotate 0,0 --focal 1e6 --shadow-opacity 0 --background transparent "$@"; }

# Usage: covered FILE; the box round what is not transparent, as "W H X Y".
covered() { convert-im6 "$1" -alpha extract -threshold 45% -bordercolor black -border 1 -format '%@' info: | awk -F'[x+]' '{ print $1, $2, $3 - 1, $4 - 1 }'; }

# Usage: hue FILE X Y; which of red, green and blue are strong there, as 100 for red.
hue() { convert-im6 "$1" -crop "1x1+$2+$3" -format '%[fx:r>0.45]%[fx:g>0.45]%[fx:b>0.45]' info:; }

# Usage: box X Y Z; an OBJ of quadrilaterals.
box() {
    local x y z
    for x in 0 "$1"; do for y in 0 "$2"; do for z in 0 "$3"; do echo "v $x $y $z"; done; done; done
    printf 'f %s\n' '1 2 4 3' '5 7 8 6' '1 5 6 2' '3 4 8 7' '1 3 7 5' '2 6 8 4'
}

# Usage: prism SIDES; an upright OBJ tube.
prism() {
    awk -v n="$1" 'BEGIN {
        for (i = 0; i < n; i++) for (y = 0; y < 2; y++) print "v", sin(6.2831853 * i / n), 2 * y, cos(6.2831853 * i / n)
        for (i = 0; i < n; i++) print "f", 2 * i + 1, (2 * i + 2) % (2 * n) + 1, (2 * i + 3) % (2 * n) + 1, 2 * i + 2 }'
}

# An OBJ of quadrilaterals on standard input becomes an STL with the same coordinates.
to_stl() {
    awk 'function facet(a, b, c) { print "facet normal 0 0 0\nouter loop\nvertex" v[a] "\nvertex" v[b] "\nvertex" v[c] "\nendloop\nendfacet" }
        BEGIN { print "solid part" } END { print "endsolid part" }
        /^v/ { v[++n] = substr($0, 2) } /^f/ { facet($2, $3, $4); facet($2, $4, $5) }'
}

# Usage: floats HEX...; each is the top half of a 32-bit float: 0000 is 0, 3f80 is 1 and 7fc0 is NaN.
floats() { for word in "$@"; do printf '%b' "\\x00\\x00\\x${word:2}\\x${word:0:2}"; done; }

# Usage: binary_stl [HEX]; one triangle, under a header that starts as a text STL does.
binary_stl() { printf 'solid%75s\1\0\0\0' '' && floats 0000 0000 0000 0000 0000 0000 "${1:-3f80}" 0000 0000 0000 0000 3f80 && printf '\0\0'; }

# Red and green above, blue and white below.
quarters() { convert-im6 \( xc:red xc:lime +append \) \( xc:blue xc:white +append \) -append -scale 32x32 -depth 8 "$1"; }

# Usage: textured FOLDER TEXTURE; FOLDER/square.obj.
textured() {
    mkdir -p "$1"
    printf 'newmtl skin\nmap_Kd %s\n' "$2" >"$1/square.mtl"
    printf '%s\n' 'mtllib square.mtl' 'usemtl skin' 'v '{'0 0','1 0','1 1','0 1'}' 0' 'vt '{'0 0','1 0','1 1','0 1'} 'f 1/1 2/2 3/3 4/4' >"$1/square.obj"
}

# Usage: gltf IMAGE_URI NODES [MATERIAL_MEMBERS]; node 0 is the scene, and mesh 0 an unlit textured unit square.
gltf() {
    local data
    data=$(floats 0000 0000 0000 3f80 0000 0000 0000 3f80 0000 3f80 3f80 0000 0000 3f80 3f80 3f80 0000 0000 3f80 0000 | base64 -w0)
    cat <<END
{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": $2,
 "extensionsUsed": ["KHR_materials_unlit"],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
 "materials": [{${3:-} "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "extensions": {"KHR_materials_unlit": {}}}],
 "textures": [{"source": 0}], "images": [{"uri": "$1"}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
               {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
 "bufferViews": [{"buffer": 0, "byteLength": 80}],
 "buffers": [{"byteLength": 80, "uri": "data:application/octet-stream;base64,$data"}]}
END
}

colored_ply() {
    printf '%s\n' ply 'format ascii 1.0' 'element vertex 3' 'property float '{x,y,z} 'property uchar '{red,green,blue} \
        'element face 1' 'property list uchar int vertex_indices' end_header '0 0 0 255 0 0' '2 0 0 0 255 0' '1 2 0 0 0 255' '3 0 1 2'
}

@test "a model is upright, in proportion and framed, at any scale and from a pipe" {
    box 2 4 1 >tall.obj
    front tall.obj -o tall.png
    read -r width height left _ < <(covered tall.png)
    holds "$height >= 82 && $height <= 83 && $width >= 41 && $width <= 42 && $left == 29"
    box 2 1 4 | to_stl | front -o stl.png
    same "$(covered stl.png)" "$(covered tall.png)"
    box 4 2 1 | front --up -x -o x.png
    same "$(covered x.png)" "$(covered tall.png)"
    for scale in e-30 e30; do
        box "2$scale" "4$scale" "1$scale" | front - -o scaled.png
        same "$(covered scaled.png)" "$(covered tall.png)"
    done
    front tall.obj --zoom 0.5 -o half.png
    holds "$(covered half.png | cut -d' ' -f2) <= 42"
}

@test "files as people save them read as clean ones" {
    box 1 2 3 >clean.obj
    draw clean.obj -o clean.png
    { printf '\xef\xbb\xbf'; sed 's/$/\r/' clean.obj; } >'a %s "b".OBJ'
    draw 'a %s "b".OBJ' | identical - clean.png
    iconv -t UTF-16 clean.obj | draw | identical - clean.png
    binary_stl >exact.stl
    { binary_stl; printf '\0\0\n'; } >padded.stl
    draw padded.stl | identical - <(draw <exact.stl)
    printf 'v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n' | draw --up z | identical - <(draw exact.stl)
}

@test "textures, vertex colours and node transforms are where the file puts them" {
    textured . 'C:\Users\me\my skin.png'
    quarters 'my skin.png'
    front square.obj -o obj.png
    same "$(hue obj.png 30 30) $(hue obj.png 70 30) $(hue obj.png 30 70) $(hue obj.png 70 70)" '100 010 001 111'
    gltf "data:image/png;base64,$(base64 -w0 'my skin.png')" '[{"mesh": 0}]' | front -o embedded.png
    same "$(pixel embedded.png 30 30) $(pixel embedded.png 70 30) $(pixel embedded.png 30 70)" 'ff0000ff 00ff00ff 0000ffff'
    # Stretched along x, and then turned a quarter to the left.
    gltf 'my%20skin.png' '[{"rotation": [0, 0, 0.7071068, 0.7071068], "children": [1]}, {"scale": [2, 1, 1], "mesh": 0}]' >nodes.gltf
    front nodes.gltf -o nodes.png
    same "$(pixel nodes.png 40 70) $(pixel nodes.png 40 30) $(pixel nodes.png 20 50)" 'ff0000ff 00ff00ff 00000000'
    colored_ply | front -o ply.png
    same "$(hue ply.png 14 86) $(hue ply.png 86 86) $(hue ply.png 50 14)" '100 010 001'
    front square.obj --color lime -o painted.png
    same "$(hue painted.png 30 30) $(hue painted.png 70 70)" '010 010'
}

@test "a texture's alpha counts as its material says" {
    convert-im6 -size 16x32 xc:'#ff000040' xc:red +append -depth 8 skin.png
    for mode in OPAQUE:ff MASK:00 BLEND:40; do
        gltf skin.png '[{"mesh": 0}]' "\"alphaMode\": \"${mode%:*}\"," >a.gltf
        front a.gltf -o a.png
        same "$(pixel a.png 30 50 | cut -c7-) $(pixel a.png 70 50)" "${mode#*:} ff0000ff"
    done
}

@test "curves are smooth and creases sharp" {
    # The largest step between neighbours along the middle row.
    step() { front --style clay "$@" | convert-im6 - -crop 56x1+22+50 -depth 8 gray:- | od -An -tu1 -v -w1 |
        awk 'NR > 1 { d = $1 - last; if (d * d > most * most) most = d } { last = $1 } END { print most < 0 ? -most : most }'; }
    prism 12 | to_stl >round.stl
    prism 4 | to_stl >square.stl
    holds "$(step --up y round.stl) <= 4"
    holds "$(step --up y --crease 0 round.stl) >= 12"
    holds "$(step --up y square.stl) >= 30"
}

@test "edges have their true coverage, flat faces no noise, and the shadow lies below" {
    binary_stl | front -o triangle.png
    holds "($(convert-im6 triangle.png -alpha extract -format '%[fx:mean*w*h]' info:) - 82 * 82 / 2) ^ 2 < 10 ^ 2"
    holds "$(convert-im6 triangle.png -alpha extract -fx 'u > 0.1 && u < 0.9' -format '%[fx:mean*w*h]' info:) > 150"
    box 1 1 1 >cube.obj
    draw cube.obj --style clay --background transparent -o cube.png
    convert-im6 cube.png -crop 16x16+28+36 +repage -write face.png -blur 0x1 blurred.png
    holds "$(worst face.png blurred.png) <= 1"
    convert-im6 cube.png -crop 96x30+0+66 +repage low.png
    draw cube.obj --style clay --background transparent --shadow-opacity 0 | convert-im6 - -crop 96x30+0+66 +repage bare.png
    holds "$(convert-im6 low.png bare.png -alpha extract -format '%[fx:u.mean-v.mean] ' info: | cut -d' ' -f1) > 0.01"
    same "$(pixel cube.png 48 2) $(pixel cube.png 48 95)" '00000000 00000000'
    draw cube.obj --background '#123456' -o dark.png
    same "$(pixel dark.png 0 0)" 123456ff
}

@test "a wireframe hides what is behind, and the diagonals of flat faces" {
    { box 4 4 1; printf '%s\n' 'v 1 1 -1' 'v 3 1 -1' 'v 2 3 -1' 'f 9 10 11'; } >hidden.obj
    front --style wireframe --color red hidden.obj -o front.png
    same "$(convert-im6 front.png -crop 70x70+15+14 -alpha extract -format '%[fx:maxima]' info:)" 0
    front --style wireframe --color red --rotate 180,0 hidden.obj -o back.png
    holds "$(convert-im6 back.png -crop 70x70+15+14 -alpha extract -format '%[fx:maxima]' info:) > 0.5"
}

@test "psx has large pixels of five bits, and textures without perspective" {
    quarters skin.png
    gltf skin.png '[{"mesh": 0}]' >square.gltf
    mesh-render --style psx --size 480x480 --shadow-opacity 0 --background black square.gltf -o psx.png
    convert-im6 psx.png -sample 50% -sample 200% blocks.png
    same "$(worst psx.png blocks.png)" 0
    same "$(convert-im6 psx.png -depth 8 rgb:- | od -An -tu1 -w1 | awk '/[0-9]/ && $1 % 8 != int($1 / 32) { bad++ } END { print bad + 0 }')" 0
    # In perspective the near half of a turned square is the larger. Along the top edge psx makes them alike.
    red_share() { front --rotate 60,0 --focal 150 "$@" square.gltf | convert-im6 - -fx 'a > 0.9 && b < 0.3 && r > 0.7' -format '%[fx:mean.r]' info:; }
    holds "$(red_share) > 1.15 * $(red_share --style psx)"
}

@test "an anaglyph parts the eyes by depth" {
    box 1 1 4 >long.obj
    draw long.obj --anaglyph --eye-distance 0 --color gray --style toon | convert-im6 - -channel R -separate flat.png
    draw long.obj --anaglyph --color gray --style toon | convert-im6 - -channel R -separate deep.png
    holds "$(psnr flat.png deep.png) < 30"
    gltf "data:image/png;base64,$(convert-im6 xc:white -depth 8 png:- | base64 -w0)" '[{"mesh": 0}]' >screen.gltf
    front screen.gltf --focal 400 --anaglyph --background black | convert-im6 - -separate eye%d.png
    holds "$(psnr eye0.png eye1.png) > 45"
}

@test "a turntable builds once, keeps one framing, and can be made in shards" {
    box 4 2 1 >slab.obj
    front -v --rotate 0..360,0 -n 8 slab.obj -o turn%d.png 2>log
    same "$(grep -c 'built 12 triangles' log)" 1
    same "$(for frame in turn*.png; do covered "$frame" | cut -d' ' -f2,4; done | uniq -c | awk '{ print $1 }')" 8
    front --rotate 0,0..360,0 -n 8 --frame-range 5:6 slab.obj | identical - turn5.png
    # Eight frames are 45 degrees apart, so the third shows the slab's end.
    holds "($(covered turn2.png | cut -d' ' -f1) * 4 - $(covered turn0.png | cut -d' ' -f1)) ^ 2 <= 16"
    # A tube looks the same from every side, so any change is flicker.
    prism 180 | draw --rotate 0..7,20 -n 2 -o tube%d.png
    holds "$(psnr tube0.png tube1.png) > 46"
}

@test "a model opens only files in its folder and below, and goes without the rest" {
    quarters outside.png
    textured model none.png
    front model/square.obj -o bare.png 2>log
    grep -q 'warning: model/square.obj: a texture is left out: model/none.png: No such file' log
    mkdir model/maps model-other
    cp outside.png model-other/
    ln -s ../outside.png model/link.png
    mkfifo model/pipe.png
    for name in ../outside.png "$PWD/outside.png" link.png maps/../../outside.png ../model-other/outside.png pipe.png; do
        textured model "$name"
        front model/square.obj 2>log | identical - bare.png
        grep -qE 'outside the folder|not a regular file' log
    done
    cp outside.png model/maps/inside.png
    textured model 'maps\inside.png'
    cd model
    front square.obj -o ../inside.png
    same "$(hue ../inside.png 30 30)" 100
    front <square.obj 2>../log >../piped.png
    same "$(pixel ../piped.png 30 30)" "$(pixel ../piped.png 70 70)"
    grep -q 'standard input has no folder' ../log
}

@test "a bad model is a clear error" {
    : >empty.stl
    refuses 1 'empty.stl: empty input' draw empty.stl
    refuses 1 'standard input: empty input' draw - </dev/null
    refuses 1 'the model is empty' draw <<<$'solid a\nendsolid a'
    refuses 1 'none of its faces has an area' draw <<<$'v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3'
    refuses 1 'not a model' draw <<<'hello'
    refuses 1 'not a finite number' draw < <(binary_stl 7fc0)
    refuses 1 'not a finite number' draw < <(box 1 inf 1)
    refuses 1 'truncated STL: 120 bytes of 134' draw < <(binary_stl | head -c 120)
    refuses 1 'truncated STL' draw < <(box 1 1 1 | to_stl | head -n 22)
    refuses 1 'truncated OBJ' draw < <(box 1 1 1 | head -c -5)
    refuses 1 'truncated PLY: it ends at face 1 of 1' draw < <(colored_ply | head -c -3)
    refuses 1 'truncated PLY: it ends at vertex 3 of 3' draw < <(colored_ply | sed '/end_header/q; s/ascii/binary_little_endian/' && head -c 40 /dev/zero)
    refuses 1 'truncated glTF' draw < <(gltf a.png '[{"mesh": 0}]' | head -c 100)
    refuses 1 'truncated GLB: 12 bytes of 256' draw < <(printf 'glTF\2\0\0\0\0\1\0\0')
    refuses 1 'a vertex that the model does not have' draw < <(colored_ply | sed '$s/2/7/')
    refuses 1 'over the limit of 10000000' draw < <(colored_ply | sed 's/face 1/face 10000001/')
    refuses 1 'is a folder' draw .
}

@test "a batch goes on past a model that crashes the loader" {
    mkdir -p models/deep
    box 1 2 3 >models/a.obj
    { printf '{"a":'; head -c 2000000 /dev/zero | tr '\0' '['; printf '}'; } >models/b.gltf
    binary_stl >models/deep/c.STL
    echo notes >models/readme.txt
    run -1 draw -r models -d out
    [[ $output == *'models/b.gltf: the loader'* && $output != *$'\n'* ]]
    same "$(find out -type f | sort | xargs)" 'out/a.png out/deep/c.png'
    draw models/a.obj | identical - out/a.png
}

# bats test_tags=threads
@test "every style differs, and is the same for any number of threads" {
    prism 9 >tube.obj
    for style in material clay chrome glass toon wireframe psx; do
        mesh-render --size 40x30 --style "$style" -j 1 tube.obj >"$style.png"
        mesh-render --size 40x30 --style "$style" -j 3 tube.obj | identical - "$style.png"
    done
    same "$(cksum ./*.png | cut -d' ' -f1 | sort -u | wc -l)" 7
    repeatable mesh-render --size 40x30 --rotate 0..90,20 -n 3 -f ppm </dev/null
}

@test "assimp's test models render whole and framed, but for the damaged ones" {
    need_plain_build
    [[ -d $TEST_MODELS ]] || skip 'assimp-testmodels is not installed'
    local damaged='number_formats|pond.0|/glTF/BoxTextured-glTF-Binary|Infinites|AllIndicesOutOfRange|MissingBin|RecursiveNodes|SchemaFailures|TestNoRootNode|issue_3269|wrongTypes'
    local count=0
    while read -r model; do
        mesh-render --size 48x48 --shadow-opacity 0 --background transparent "$model" -o "$((count++)).pam"
    done < <(find "$TEST_MODELS"/{OBJ,STL,PLY,glTF,glTF2} -iregex '.*\.\(obj\|stl\|ply\|gltf\|glb\)' | grep -vE "$damaged")
    holds "$count >= 70"
    convert-im6 ./*.pam -alpha extract -threshold 0 -format '%@ %f\n' info: >boxes
    same "$(awk -F'[x+ ]' '$3 > 0 && $4 > 0 && $1 + $3 < 48 && $2 + $4 < 48 && ($1 > 24 || $2 > 24) { good++; next } { print } END { print good }' boxes)" "$count"
}

@test "options hold at their limits, and go through a config file" {
    box 1 2 3 >a.obj
    SLOW=size check_option_limits mesh-render --size 16x12 a.obj
    check_config mesh-render a.obj --size 32x24 --style toon --color gold --up -z --rotate 10,20,30
}

@test "the manual is complete and its examples run" {
    need_plain_build
    mkdir models
    box 3 2 1 | to_stl | tee bracket.stl >models/bracket.stl
    check_manual mesh-render
}
