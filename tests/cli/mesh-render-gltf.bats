#!/usr/bin/env bats
# Each way to store a model gives the same picture.
load helpers

draw() { mesh-render --size 32x32 --rotate 0,0 "$@"; }

# Usage: accessor TYPE COMPONENT PERL_TEMPLATE NUMBER...; adds one of three elements, in a buffer of its own.
accessor() {
    local number=${#accessors[@]}
    perl -e 'print pack shift, @ARGV' "${@:3}" >"$number.bin"
    accessors+=("{\"bufferView\": $number, \"count\": 3, \"type\": \"$1\", \"componentType\": $2}")
    views+=("{\"buffer\": $number, \"byteLength\": $(wc -c <"$number.bin")}")
    buffers+=("{\"uri\": \"$number.bin\", \"byteLength\": $(wc -c <"$number.bin")}")
}

# Usage: triangle ATTRIBUTES MATERIAL [MORE]; a glTF of the accessors so far.
triangle() {
    local IFS=,
    echo "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": ${roots:-[0]}}], \"nodes\": ${nodes:-[{\"mesh\": 0\}]},
        \"meshes\": [{\"primitives\": [{\"attributes\": {$1}, \"material\": 0}]}], \"materials\": [{$2}], ${3:+$3,}
        \"accessors\": [${accessors[*]}], \"bufferViews\": [${views[*]}], \"buffers\": [${buffers[*]}]}"
}

# Usage: alike A B; the models give the same picture, with no warning.
alike() {
    silent draw "$1" -o a.png
    silent draw "$2" -o b.png
    identical a.png b.png
}

positions() { accessor VEC3 5126 'f<*' 0 0 0 100 0 0 0 100 0; }

@test "whole numbers, and colours without alpha, are drawn as floats are" {
    positions
    accessor VEC3 5122 's<*' 0 0 0 100 0 0 0 100 0
    accessor VEC4 5126 'f<*' 1 0 0 1 0 1 0 1 0 0 1 1
    accessor VEC3 5126 'f<*' 1 0 0 0 1 0 0 0 1
    accessor VEC3 5121 'C*' 255 0 0 0 255 0 0 0 255
    triangle '"POSITION": 0, "COLOR_0": 2' '"alphaMode": "MASK"' >float.gltf
    triangle '"POSITION": 0, "COLOR_0": 3' '"alphaMode": "MASK"' >rgb.gltf
    triangle '"POSITION": 1, "COLOR_0": 4' '"alphaMode": "MASK"' '"extensionsRequired": ["KHR_mesh_quantization"]' >whole.gltf
    alike float.gltf rgb.gltf
    alike float.gltf whole.gltf
    triangle '"POSITION": 0' '' '"extensionsRequired": ["EXT_meshopt_compression"]' >packed.gltf
    refuses 1 EXT_meshopt_compression draw packed.gltf
}

@test "16-bit texture coordinates and WebP textures are drawn" {
    photo 8x8 t.png
    cmxskin --lossless t.png -o t.webp
    positions
    accessor VEC2 5126 'f<*' 0 0 1 0 0 1
    accessor VEC2 '5123, "normalized": true' 'S<*' 0 0 65535 0 0 65535
    material='"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}}'
    triangle '"POSITION": 0, "TEXCOORD_0": 1' "$material" '"images": [{"uri": "t.png"}], "textures": [{"source": 0}]' >float.gltf
    triangle '"POSITION": 0, "TEXCOORD_0": 2' "$material" "\"images\": [{\"uri\": \"data:image/webp;base64,$(base64 -w0 t.webp)\"}],
        \"textures\": [{\"extensions\": {\"EXT_texture_webp\": {\"source\": 0}}}]" >short.gltf
    alike float.gltf short.gltf
}

@test "joints may share a name" {
    positions
    accessor VEC4 5121 'C*' 0 0 0 0 0 0 0 0 1 0 0 0
    accessor VEC4 5126 'f<*' 1 0 0 0 1 0 0 0 1 0 0 0
    identity=(1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1)
    accessor MAT4 5126 'f<*' "${identity[@]}" "${identity[@]}" "${identity[@]}"
    for name in a b; do
        roots='[0, 1]' nodes='[{"mesh": 0, "skin": 0}, {"name": "a", "children": [2]}, {"name": "'$name'", "translation": [90, 0, 0]}]' \
            triangle '"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2' '' '"skins": [{"joints": [1, 2], "inverseBindMatrices": 3}]' >$name.gltf
    done
    alike a.gltf b.gltf
}

@test "an MTL's name may stand in quotes, and -u sees it and a .bin change" {
    printf 'newmtl m\nKd 1 0 0\n' | tee 'a b.mtl' >plain.mtl
    for pair in 'quoted:"a b.mtl"' plain:plain.mtl; do
        printf 'mtllib %s\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' "${pair#*:}" >"${pair%:*}.obj"
    done
    alike quoted.obj plain.obj
    positions
    triangle '"POSITION": 0' '' >model.gltf
    draw -d out ./*.obj model.gltf
    touch -d tomorrow plain.mtl 0.bin
    draw -u -v -d out ./*.obj model.gltf 2>said
    same "$(grep 'up to date' said)" 'mesh-render: out/quoted.png is up to date'
}

@test "empty input is an error, and a small file cannot take gigabytes" {
    : | refuses 1 'empty input' draw
    need_plain_build
    accessors=('{"count": 30000000, "type": "MAT4", "componentType": 5126, "sparse": {"count": 1,
        "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}}')
    views=('{"buffer": 0, "byteLength": 64}')
    buffers=('{"uri": "0.bin", "byteLength": 64}')
    head -c 64 /dev/zero >0.bin
    triangle '"POSITION": 0' '' >bomb.gltf
    refuses 1 'more memory' draw bomb.gltf
}
