#!/usr/bin/env bats
load helpers

# Usage: conforms FILE; libjpeg has no warning, and its SIMD and plain decoders agree.
conforms() {
    djpeg "$1" >simd.pnm
    JSIMD_FORCENONE=1 djpeg "$1" | identical - simd.pnm
}

# Usage: ffmpeg_accepts FILE...
ffmpeg_accepts() { cat "$@" | silent ffmpeg -v error -f jpeg_pipe -i - -s 8x8 -pix_fmt gray -f null -; }

# Usage: no_grey_tail FILE
no_grey_tail() { [[ $(djpeg -rgb "$1" | tail -c 96 | tr -d '\200' | wc -c) -gt 0 ]]; }

kinds() {
    photo 203x150 in.ppm
    cjpeg in.ppm >plain.jpg
    cjpeg -progressive in.ppm >progressive.jpg
    cjpeg -grayscale -sample 2x2 in.ppm >grey.jpg
    cjpeg -restart 3B -sample 2x1 -optimize -quality 100 in.ppm >restart.jpg
    cjpeg -arithmetic -quality 8 in.ppm >arithmetic.jpg 2>/dev/null
    KINDS=(plain.jpg progressive.jpg grey.jpg restart.jpg arithmetic.jpg)
}

@test "every kind of JPEG, zone and amount gives a changed file that conforms" {
    kinds
    seed=0
    for file in "${KINDS[@]}"; do
        djpeg "$file" >clean.pnm
        for options in scan:0.01 quant:0.01 huffman:0.01 quant-luma:1 quant-chroma:1 huffman:1 scan,quant,huffman:1; do
            seed=$((seed + 1))
            echo "$file $options"
            jpgglitch -s "$seed" --zones "${options%:*}" --amount "${options#*:}" "$file" -o "out$seed.jpg"
            conforms "out$seed.jpg"
            no_grey_tail "out$seed.jpg"
            differ simd.pnm clean.pnm
        done
    done
    ffmpeg_accepts out*.jpg
}

@test "amount 0 changes nothing" {
    kinds
    for file in "${KINDS[@]}"; do
        jpgglitch --amount 0 "$file" | djpeg | identical - <(djpeg "$file")
    done
    jpgglitch --amount 0 --raw progressive.jpg | identical - progressive.jpg
}

@test "--raw changes bytes only in the named zone, never to 0, 1 or 255, and more amount keeps earlier hits" {
    kinds
    for file in plain.jpg progressive.jpg restart.jpg; do
        jpgglitch --map "$file" >map.tsv
        for zone in scan quant huffman; do
            jpgglitch --raw --zones "$zone" "$file" -o raw.jpg
            same "$(stat -c %s raw.jpg)" "$(stat -c %s "$file")"
            cmp -l "$file" raw.jpg >changes || true
            awk -v zone="$zone" 'NR == FNR { if ($4 == zone) for (i = 1; i <= $2; i++) inside[$1 + i]; next }
                { seen++ } !($1 in inside) || $2 == 377 || $3 == 377 || $3 < 2 { bad++ } END { exit bad || !seen }' map.tsv changes
        done
    done
    for hits in 2 5; do
        jpgglitch --raw --zones scan --scan-hits "$hits" plain.jpg | { cmp -l plain.jpg - || true; } | awk '{ print $1 }' | sort >"at$hits"
    done
    holds "$(comm -23 at2 at5 | wc -l) < 3 && $(wc -l <at5) > $(wc -l <at2)"
}

@test "--map accounts for every byte" {
    kinds
    jpgglitch --map progressive.jpg | awk -v size="$(stat -c %s progressive.jpg)" \
        'NR > 1 { if ($1 != end) bad++; end = $1 + $2; scans += $3 == "SOS" } END { exit bad || end != size || scans != 10 }'
}

@test "--rows confines scan damage" {
    photo 320x320 in.jpg
    jpgglitch --zones scan --amount 1 --rows 0.4,0.6 in.jpg -o out.jpg
    holds "$(worst 'in.jpg[320x126+0+0]' 'out.jpg[320x126+0+0]') + $(worst 'in.jpg[320x126+0+194]' 'out.jpg[320x126+0+194]') == 0"
    holds "$(psnr in.jpg out.jpg) < 30"
}

@test "a poked table looks as libjpeg shows it, and lost data is refilled" {
    kinds
    table=$(jpgglitch --map plain.jpg | awk '$3 == "DQT" { print $1 + 6; exit }')
    jpgglitch --poke "$table=0x20" --raw plain.jpg -o raw.jpg
    same "$(cmp -l plain.jpg raw.jpg | awk '{ print $1 - 1, $3 }')" "$table 40"
    jpgglitch --poke "$table=32" plain.jpg | djpeg | identical - <(djpeg raw.jpg)
    jpgglitch --poke 2000=255 --poke 2001=0xd9 plain.jpg -o cut.jpg
    conforms cut.jpg
    same "$(worst 'plain.jpg[203x8+0+140]' 'cut.jpg[203x8+0+140]')" 0
    refuses 1 'no decoder could open' jpgglitch --poke 1=7 plain.jpg
    refuses 1 "past the JPEG's last byte" jpgglitch --poke 999999=7 plain.jpg
    refuses 2 '--poke takes' jpgglitch --poke 5=256 plain.jpg
}

@test "the default is plain but leaves the subject, for every seed and size" {
    for shape in 160x120 1200x900; do
        convert-im6 -size "$shape" radial-gradient:orange-navy -seed 1 -attenuate 0.3 +noise Gaussian -depth 8 in.jpg
        cmxskin in.jpg --fit 40x30 -o clean.ppm
        for seed in {1..12}; do
            jpgglitch -s "$seed" in.jpg | cmxskin --fit 40x30 -o out.ppm
            score=$(psnr clean.ppm out.ppm)
            holds "$score > 13 && $score < 28"
        done
    done
}

# Usage: harm SEEDS OPTION...; the mean change to in.jpg, in levels, over that many seeds.
harm() {
    for seed in $(seq "$1"); do jpgglitch -s "$seed" "${@:2}" in.jpg -f ppm; done |
        convert-im6 - null: \( in.jpg -duplicate $(($1 - 1)) \) -compose difference -layers composite -append -format '%[fx:255*mean]' info:
}

@test "harm rises steadily from nothing, and the Huffman zone is drastic" {
    photo 320x240 in.jpg
    last=0
    for amount in 0.001 0.02 0.05 0.15 0.35; do
        now=$(harm 4 --amount "$amount")
        holds "$now > 1.4 * $last"
        last=$now
    done
    holds "$(harm 4 --amount 0.001) < 0.2 && $(harm 4 --amount 0.02) < $last / 8"
    holds "$(harm 4 --zones huffman) > 10"
}

@test "each burst of a follower or of timed keys falls in new places" {
    photo 160x160 in.jpg
    for amount in '0..0.3~sine:1' '0@0..0.3@0.5..0@1..0.3@1.5'; do
        jpgglitch --zones scan --amount "$amount" --fps 20 -n 31 in.jpg -o 'new%d.ppm'
        holds "$(psnr new10.ppm new30.ppm) < 25"
        jpgglitch --zones scan --amount "$amount" --fps 20 -n 31 --mode hold in.jpg -o 'held%d.ppm'
        holds "$(psnr held10.ppm held30.ppm) > 40"
    done
}

@test "alpha is kept where the output can hold it" {
    convert-im6 -size 64x48 gradient:red-none -depth 8 in.png
    for scale in 1 2; do
        jpgglitch --block-scale "$scale" in.png -o out.png
        identical <(convert-im6 in.png -alpha extract gray:-) <(convert-im6 out.png -alpha extract gray:-)
        holds "$(psnr in.png out.png) < 40"
    done
}

# bats test_tags=threads
@test "decay builds up, materialize ends clean, crackle is mostly clean, and video hits last" {
    photo 160x160 in.jpg
    djpeg in.jpg >clean.ppm
    jpgglitch -n 9 in.jpg -o 'decay%d.ppm'
    jpgglitch -n 10 --mode materialize in.jpg -o 'back%d.ppm'
    holds "$(psnr clean.ppm decay0.ppm) < 40 && $(psnr clean.ppm decay8.ppm) < $(psnr clean.ppm decay0.ppm) - 2"
    identical back9.ppm clean.ppm
    identical back0.ppm decay8.ppm
    jpgglitch -n 50 --mode crackle --burst-rate 2 in.jpg -o 'crackle%d.ppm'
    clean=$(md5sum crackle*.ppm | grep -c "$(md5sum <clean.ppm | cut -c1-32)")
    holds "$clean >= 34 && $clean <= 46"
    cmxskin -n 30 clean.ppm | jpgglitch --zones scan --scan-hits 1 -o 'video%02d.ppm'
    looks=$(md5sum video*.ppm | cut -c1-32 | uniq | wc -l)
    holds "$looks >= 3 && $looks <= 9"
    repeatable jpgglitch -n 4 --amount 1 in.jpg
}

@test "corpus: every JPEG gives conforming files of its upright size" {
    need_corpus
    seed=0
    for file in "$CORPUS"/jpeg/* "$CORPUS"/orientation/*6.jpg "$CORPUS"/photos/{rocket*,*.png}; do
        [[ $file != */12bit.jpg ]] || continue
        echo "$file"
        seed=$((seed + 1))
        jpgglitch -s "$seed" --amount "$((seed % 2)).$((seed % 2 ? 0 : 35))" "$file" -o "out$seed.jpg"
        conforms "out$seed.jpg"
        no_grey_tail "out$seed.jpg"
        same "$(head -n 2 simd.pnm | tail -n 1)" "$(cmxskin "$file" -o in.ppm && head -n 2 in.ppm | tail -n 1)"
    done
    ffmpeg_accepts out*.jpg
}

@test "the manual matches the options, and its examples run" { check_manual jpgglitch; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 40x30 in.jpg
    SLOW=sheet RISING=rows check_option_limits jpgglitch in.jpg
    check_odd_pictures jpgglitch
    check_config jpgglitch in.jpg --preset wreck --poke 30=9 --poke 31=9
}
