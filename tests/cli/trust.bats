#!/usr/bin/env bats
# A stranger's look reads nothing of the user's, and lets nothing through.
load helpers

# Usage: look LINE...; writes theirs/a.look, whose second line is the first given.
look() {
    mkdir -p theirs
    [[ -e in.png ]] || photo 32x32 in.png
    printf '%s\n' 'version = 1' "$@" >theirs/a.look
}

try() { bendkit --look theirs/a.look "$@" -o out.png; }

@test "a look cannot keep metadata or raise a limit, unless it is trusted" {
    look 'keep = all' '[cmxskin]'
    refuses 2 'line 2: a look cannot set keep' try in.png
    silent try in.png --trust
    mkdir -p config/bendkit
    cp -r theirs config/bendkit/looks
    XDG_CONFIG_HOME=$PWD/config silent bendkit --look config/bendkit/looks/a.look in.png -o out.png
    look 'Max_Pixels = 4e9' '[cmxskin]'
    refuses 2 'line 2: a look cannot raise max-pixels' try in.png
    look 'max-pixels = 1e6' '[cmxskin]'
    silent try in.png
}

@test "a look names only what lies under its own folder" {
    look
    cp in.png private
    ln -s ../in.png theirs/link.png
    for name in ../in.png "$PWD/in.png" link.png private ../missing.png -; do
        look "audio = $name" '[cmxskin]'
        refuses 2 'line 2: a look can name only files' try in.png
        for stage in 'cmxskin] matte' 'particles-render] sprite' 'mesh-render] operand' 'overlay] with' 'lolcaption] font'; do
            look "[${stage% *}" "${stage#* } = $name"
            refuses 2 'a look can name only files' try in.png
        done
    done
    mkdir theirs/art
    cp in.png theirs/art
    look '[cmxskin]' 'matte = art/in.png'
    silent try in.png
    look '[cmxskin]' 'matte = box:50.5,50,40,20'
    silent try in.png
    look '[cmxskin]' 'matte = in.png'
    refuses 2 'a look can name only files' bendkit --look - in.png -o out.png <theirs/a.look
}

@test "nor do the files that it names" {
    look '[lolcaption]' 'captions = rows.csv'
    echo '../in.png,hello' >theirs/rows.csv
    refuses 1 'outside the folder' try
    silent try --trust
    look '[tilemap-render]' 'operand = map.tmx'
    echo '<map width="1" height="1" tilewidth="32" tileheight="32"><imagelayer><image source="../in.png"/></imagelayer></map>' >theirs/map.tmx
    refuses 1 'outside the folder' try
    silent try --trust
}

@test "a printed look has relative paths" {
    look
    cp in.png theirs/bright
    bendkit -e "cmxskin --matte $PWD/theirs/bright" --print-config >theirs/b.look
    grep -Fx 'matte = "./bright"' theirs/b.look
    silent bendkit --look theirs/b.look in.png -o out.png
    bendkit -e 'cmxskin --matte theirs/bright' --print-config | grep -Fx 'matte = "theirs/bright"'
}

@test "a look that ends inside a quote is refused" {
    look '[lolcaption]' 'top = "cut sho'
    refuses 2 'line 3: a quote (") is not closed' try in.png
    look '[lolcaption]' "top = 'tis the season"
    silent try in.png
}
