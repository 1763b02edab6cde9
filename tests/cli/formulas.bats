#!/usr/bin/env bats
load helpers

white() { convert-im6 -size 4x4 xc:white white.png; }

# Usage: reds_of FORMULA OPTION...; the red of each frame when white is multiplied by it.
reds_of() {
    cmxskin white.png --multiply "$1,1,1,1" "${@:2}" -o reds.apng
    reds reds.apng
}

@test "a formula follows time and progress, and is held to the option's range" {
    white
    same "$(reds_of '=5 * t' -n 4)" '0 51 102 153'
    same "$(reds_of '=progress' -n 4)" '0 85 170 255'
    same "$(reds_of '=ramp(0.04, 0.24)' -n 4)" '0 0 51 102'
    pixscript -e 0 white.png --opacity '=50 * t - 1.6' -n 3 -o held.apng
    same "$(reds held.apng)" '255 153 0'
}

@test "a formula of progress that ends where it began stops one frame short" {
    white
    same "$(reds_of '=0.8 * abs(1 - 2 * progress)' -n 4)" '204 102 0 102'
    pixscript -e '0.8 * abs(1 - 2 * progress)' white.png -n 4 -o loop.apng
    same "$(reds loop.apng)" '204 102 0 102'
}

@test "a formula needs only what it names" {
    white
    refuses 2 'the sweep of --multiply needs --frames' cmxskin white.png --multiply '=progress,1,1,1'
    refuses 2 '--multiply follows the sound' cmxskin white.png --multiply '=1,bass,1,1' -n 2
    cat white.png white.png | cmxskin --multiply '=0.2 + t,1,1,1' -o piped.apng
    same "$(reds piped.apng)" '51 61'
}

@test "a follower in a formula is the same as after a tilde" {
    white
    ff -f lavfi -i 'sine=80:d=0.4' -af afade=out:d=0.1 song.wav
    cmxskin white.png --audio song.wav --multiply '0,1,1,1..1,1,1,1~bass' -o tilde.apng
    same "$(reds_of '=bass' --audio song.wav)" "$(reds tilde.apng)"
    holds "$(reds tilde.apng | awk '{ print $1 - $NF }') > 50"
}

@test "colours, whole numbers and single parts of a list take formulas" {
    convert-im6 -size 4x4 xc:none clear.png
    cmxskin clear.png --background '=1, 0.2, 2^-1' -o parts.ppm
    same "$(pixel parts.ppm 0 0)" ff3380ff
    cmxskin clear.png --background '=hsv(2 / 3, 1, 1)' -o hsv.ppm
    same "$(pixel hsv.ppm 0 0)" 0000ffff
    photo 16x16 in.png
    juliatile in.png --power '=2.6 + t' -c '0.25,=1 / 2' | identical - <(juliatile in.png --power 3 -c 0.25,0.5)
}

@test "faults give the option, the place and the nearest name" {
    refuses 2 "--amount: line 1, column 8: unknown name 'base'; did you mean 'bass'?" jpgglitch --amount '=0.1 + base'
    refuses 2 "column 2: 'x' belongs to a pixel" jpgglitch --amount '=x'
    refuses 2 'gives 2 numbers' jpgglitch --amount '=0,5'
    refuses 2 'gives 1 number' cmxskin --background '=1'
    refuses 2 "takes no '..'" jpgglitch --amount '=0..1'
    refuses 2 'a rate above 0' jpgglitch --amount '=sine(0)'
}

@test "config files and looks keep formulas, with their semicolons, comments and lines" {
    photo 16x16 in.png
    local formula=$'=a = 2 ; b = 3 # two names\na + b * t #fade'
    check_config juliatile 'in.png -n 3 -f ppm' --zoom "$formula"
    check_config pixscript 'in.png -n 3 -f ppm' -e $'knob k = 1, 0, 9 # "k"\nsrc(x * k, y) ; # end' --set "k=$formula"
    local chain="juliatile --zoom '$formula' | pixscript -e 'a = c ; # keep"$'\n'"1 - a'"
    bendkit -e "$chain" --print-config >saved.look
    bendkit --look saved.look in.png -n 3 -f ppm | identical - <(bendkit -e "$chain" in.png -n 3 -f ppm)
}

@test "the examples in the language's manual run" {
    example_files
    run_examples "$ROOT/man/bendkit-formula.7"
    same "$(frames round.gif)" 25
}
