#!/usr/bin/env bats
# -d DIR.
load helpers

listing() { (cd "$1" && find . -type f | LC_ALL=C sort | tr '\n' ' '); }

@test "a tree is mirrored, formats and names are kept, and other files are passed over" {
    mkdir -p in/deep/er
    photo 30x20 in/a.JPEG
    photo 30x20 in/deep/er/b.png 2
    photo 30x20 in/c.pgm
    echo 'P2 is a note' >in/notes.txt
    ln -s .. in/deep/loop
    cmxskin --random in -d flat
    same "$(listing flat)" './a.JPEG ./c.ppm '
    cmxskin --random -r in/ -d in/out
    cmxskin --random -r in/ -d in/out
    same "$(listing in/out)" './a.JPEG ./c.ppm ./deep/er/b.png '
    cmxskin --random in/a.JPEG -f jpeg | identical - in/out/a.JPEG
    cmxskin --random in/deep/er/b.png | identical - in/out/deep/er/b.png
    cmxskin in/a.JPEG in/deep/er/b.png -f jpeg -d converted
    same "$(listing converted)" './a.JPEG ./b.jpg '
}

@test "odd names stay text" {
    mkdir in
    photo 8x8 plain.png
    # shellcheck disable=SC2016
    names=('-x.png' 'a b.png' '%d%s%n.png' $'line\nbreak.png' '$(touch no).png' 'кот.png' $'\xff.png' 'bare')
    for name in "${names[@]}"; do cp plain.png "in/$name"; done
    cmxskin in -d out
    for name in "${names[@]}"; do cmxskin plain.png | identical - "out/$name"; done
    refuses 1 'no?such.png: No such file' cmxskin $'no\nsuch.png'
}

@test "colliding names stop the run before anything is written" {
    mkdir in
    photo 8x8 in/a.jpg
    photo 8x8 in/a.png
    photo 8x8 in/0.png
    refuses 1 'would both be written to out/a.png' cmxskin in -f png -d out
    [[ ! -e out ]]
    cp in/0.png before.png
    ln -s in alias
    refuses 1 'would overwrite the input' cmxskin --mono in -d alias
    identical in/0.png before.png
}

@test "a bad file is reported and the rest go on" {
    mkdir in
    photo 80x80 in/a.png
    photo 80x80 in/z.png
    head -c 300 in/a.png >in/cut.png
    refuses 1 'in/cut.png: truncated' cmxskin in -d out
    same "$(listing out)" './a.png ./z.png '
    refuses 1 'gone.png: No such file' cmxskin gone.png in/a.png -d more
    same "$(listing more)" './a.png '
}

@test "--update skips outputs newer than their input" {
    mkdir in out
    photo 8x8 in/a.png
    photo 8x8 in/b.png
    echo old | tee out/a.png >out/b.png
    touch -d '1 hour ago' in/a.png out/b.png
    cmxskin -u in -d out
    same "$(cat out/a.png) $(size out/b.png)" 'old 8x8'
}

@test "memory does not grow with the number of files" {
    need_plain_build
    mkdir few many
    photo 300x300 one.jpg
    for i in {1..400}; do ln one.jpg "many/$i.jpg"; done
    cp many/?.jpg few
    holds "$(peak_megabytes cmxskin many -d out) <= $(peak_megabytes cmxskin few -d out) + 3"
    same "$(find out -type f | wc -l)" 400
}

@test "a dead link is reported, and our own leftovers are not input" {
    mkdir in
    photo 8x8 in/a.png
    cp in/a.png in/.bendkit-Ab12Cd
    ln -s nowhere in/dead.png
    refuses 1 dead.png cmxskin in -d out
    same "$(ls -A out)" a.png
}

@test "--update redoes outputs whose config, palette, matte, captions or look is newer" {
    mkdir in
    photo 32x32 in/a.png
    cp in/a.png matte.png
    echo 'skin = ice' >my.conf
    echo 'red, blue, gold, navy' >my.hex
    printf 'a.png\tHI\tHO\n' >captions.tsv
    printf 'version = 1\n[cmxskin]\nmono\n' >my.look
    while read -r file command; do
        touch -d '3 hours ago' in/a.png "$file"
        $command in -d out
        touch -d '2 hours ago' out/a.png
        $command -u in -d out
        silent find out -type f -mmin -60
        touch "$file"
        $command -u in -d out
        same "$(find out -type f -mmin -60)" out/a.png
    done <<<'my.conf cmxskin --config my.conf
        my.hex brickify --palette my.hex
        matte.png cmxskin --matte matte.png
        captions.tsv lolcaption --captions captions.tsv
        my.look bendkit --look my.look'
}

@test "control characters in a name do not reach the terminal" {
    run -1 cmxskin $'a\e[2J\xc2\x9b2Jb.png'
    [[ $output == *b.png* && $output != *$'\e'* && $output != *$'\xc2\x9b'* ]]
}

@test "--vary gives each file a seed of its own, in a batch or alone" {
    mkdir in
    photo 64x48 in/a.png
    cp in/a.png in/b.png
    jpgglitch in -d same
    identical same/a.png same/b.png
    jpgglitch --vary in -d varied
    differ varied/a.png varied/b.png
    jpgglitch --vary in/b.png -f png | identical - varied/b.png
}

@test "-u makes again what other options made" {
    photo 16x16 a.png
    cmxskin --mono a.png -d out
    cmxskin --mono -j 1 -u -v a.png -d out 2>&1 | grep 'up to date'
    cmxskin -u a.png -d out
    cmxskin a.png | identical - out/a.png
    bendkit -e 'cmxskin --mono' -u a.png -d out
    bendkit -e cmxskin -u a.png -d out
    cmxskin a.png | identical - out/a.png
}

@test "a full disk stops a batch with one line" {
    mkdir out
    for name in a b c d e f; do
        photo 8x8 $name.png
        ln -s /dev/full out/$name.png
    done
    refuses 1 'No space left' cmxskin ./?.png -d out
}
