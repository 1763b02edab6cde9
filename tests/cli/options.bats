#!/usr/bin/env bats
# The command line, config files, the terminal and completion.
# bats file_tags=parsers
load helpers

matrix() { cmxskin --print-matrix "$@"; }

@test "wrong usage exits with 2 and names the option and what it takes" {
    refuses 2 "unknown option '--nope'" cmxskin --nope=1
    refuses 2 "unknown option '-Z'" cmxskin -Z
    refuses 2 "unknown option '--qual'" cmxskin --qual 5
    refuses 2 '--quality takes a whole number from 1 to 100' cmxskin -q 101
    refuses 2 '--red takes a colour' cmxskin --red redd
    refuses 2 '--multiply takes 4 numbers' cmxskin --multiply 1,1,nan,1
    refuses 2 '--seed needs a value' cmxskin -s
    refuses 2 '--recursive needs -d' cmxskin -r .
    refuses 2 'cannot be used together' cmxskin -o a -d b c
    refuses 2 'BENDKIT_CPU takes' env BENDKIT_CPU=z80 cmxskin
}

@test "a random seed is reported, and repeats the result" {
    matrix --random -s random >drawn 2>said
    same "$(matrix --random -s "$(sed 's/cmxskin: seed //' said)")" "$(cat drawn)"
}

@test "a config file as people save it reads as a clean one, and the command line wins" {
    printf '\xef\xbb\xbf# mine\r\n\r\n  BLACK = "Navy" ; dark\r\nred=#FF8000 #warm\r\n--green : '\''#0f8'\''\r\n' >c.conf
    printf 'Multiply =\xc2\xa01, 0.5 ,1,1\t\r\nmono # flag\r\nblue = red' >>c.conf
    same "$(matrix --blue teal --config c.conf)" "$(matrix --black navy --red ff8000 --green 0f8 --multiply 1,.5,1,1 --mono --blue teal)"
    same "$(matrix --config <(echo 'mono = on') --mono=no)" "$(matrix)"
}

@test "a mistake in a config file is named with its line" {
    printf 'mono\n\nblak = red\n' >a.conf
    printf '# x\nfps = 12,5\n' >b.conf
    printf 'mono\n' | iconv -t UTF-16 >c.conf
    refuses 2 "a.conf: line 3: unknown option 'blak'" matrix --config a.conf
    refuses 2 'b.conf: line 2: --fps takes' matrix --config b.conf
    refuses 2 'decimal comma' matrix --config b.conf
    refuses 1 'save it as UTF-8' matrix --config c.conf
}

@test "--print-config round-trips sweeps and awkward text" {
    name=$' a "b" ; #c = \'d\' .hex'
    echo '102030 ffffff 804020 00ff00' >"$name"
    photo 8x8 in.ppm
    options=(--palette "$name" --red 'red..#00f' -n 3 --ease smooth -s 9)
    cmxskin "${options[@]}" --print-config >c.conf
    cmxskin --config c.conf --print-config | identical - c.conf
    identical <(cmxskin --config c.conf in.ppm) <(cmxskin "${options[@]}" in.ppm)
}

@test "on a terminal: a preview and how to save it, or the usage" {
    convert-im6 -size 2x1 xc:red xc:blue -append in.png
    script -qec 'cmxskin in.png' /dev/null </dev/null >screen
    grep -F '38;2;255;0;0;48;2;0;0;255m▀' screen
    grep -F -- '-o out.png' screen
    script -qec 'cmxskin in.png -n 3 --fps 50' /dev/null </dev/null >screen
    same "$(grep -c ▀ screen)" 3
    run -2 script -qec 'cmxskin' /dev/null </dev/null
    [[ $output == Usage:* ]]
}

@test "long work shows progress on a terminal only" {
    photo 8x8 in.ppm
    slow='{ cat in.ppm; sleep 1; cat in.ppm; } | cmxskin -n 4 -o out.gif'
    script -qec "$slow" /dev/null </dev/null | grep -E '2 of 4 frames, [0-9.]+ a second, 0:0[0-9] left'
    silent bash -c "$slow"
}

@test "bash and fish complete options and their choices" {
    # shellcheck source=/dev/null
    source <(cmxskin --completion bash)
    _bendkit_cmxskin cmxskin --mul cmxskin
    same "${COMPREPLY[*]}" --multiply
    _bendkit_cmxskin cmxskin em --skin
    same "${COMPREPLY[*]}" ember
    cmxskin --completion fish >c.fish
    fish -c 'source c.fish; complete -C "cmxskin --skin oc"' | grep ^ocean
}

@test "palettes read the same as programs and sites save them" {
    photo 64x48 in.png
    echo '#ff8064, #102030, #00c8ff' >clean.hex
    printf '255 128 100\n16 32 48\n0 200 255\n' >numbers.txt
    printf 'JASC-PAL\r\n0100\r\n3\r\n255 128 100\r\n16 32 48\r\n0 200 255\r\n' >jasc.pal
    printf ';paint.net Palette File\nFFFF8064\nFF102030\nFF00C8FF\n' >paint.txt
    printf 'GIMP Palette\nChannels: RGBA\n#\n255 128 100 255\tcoral\n16 32 48 255\tink\n0 200 255 255\tsky\n' >aseprite.gpl
    { printf '\xff\x80\x64\x10\x20\x30\x00\xc8\xff'; head -c 759 /dev/zero; printf '\0\3\xff\xff'; } >photoshop.act
    printf 'RIFF\x1c\0\0\0PAL data\x10\0\0\0\0\3\3\0\xff\x80\x64\0\x10\x20\x30\0\x00\xc8\xff\0' >riff.pal
    convert-im6 -size 8x8 xc:'#ff8064' xc:'#102030' xc:'#00c8ff' +append swatch.png
    brickify --palette clean.hex in.png >expected.png
    for name in numbers.txt jasc.pal paint.txt aseprite.gpl photoshop.act riff.pal swatch.png; do
        brickify --palette "$name" in.png | identical - expected.png
    done
    brickify --palette aseprite.gpl --parts in.png | grep -cP '(^|\t)coral\t' >/dev/null
}

@test "text in another encoding is an error that names the line, and --encoding reads it" {
    photo 96x64 in.png
    printf '# ours\ntop = caf\xe9\n' >latin.conf
    refuses 1 'line 2' lolcaption --config latin.conf in.png
    refuses 1 --encoding lolcaption --config latin.conf in.png
    lolcaption --config latin.conf --encoding cp1252 in.png | identical - <(lolcaption -t café in.png)
    refuses 2 '--encoding takes' lolcaption --encoding klingon in.png
}
