#!/usr/bin/env bats
# How lpcsay reads text and melodies.
load helpers

# Standard input has lines of TEXT|WORDS.
reads() {
    cat >cases.txt
    cut -d'|' -f1 cases.txt | lpcsay --each-line --print-words | cut -f2 >words.txt
    same "$(<words.txt)" "$(cut -d'|' -f2 cases.txt)"
}
rows() { lpcsay -f frames "$@" | tail -n +3; }
pitches() { rows "$@" | awk '$3 + 0 { print $3 }' | uniq | xargs; }

# Usage: tune TRACKS_PROMISED; at 60 beats a minute, chords on track 1, and C4, E4, a rest and G4 on track 2.
tune() {
    printf 'MThd\0\0\0\6\0\1\0%b\0\x60' "\\x$1"
    printf 'MTrk\0\0\0\x1b\0\xff\x51\3\x0f\x42\x40\0\x90\x30\x40\0\x34\x40\0\x37\x40\x60\x30\0\0\x34\0\0\xff\x2f\0'
    printf 'MTrk\0\0\0\x1c\0\x91\x3c\x40\x60\x81\x3c\0\0\x91\x40\x40\x60\x81\x40\0\x60\x91\x43\x40\x60\x81\x43\0\0\xff\x2f\0'
}

@test "capitals are words or letters" {
    reads <<'END'
I AM READY|i am ready
DON'T PRESS IT|don't press it
Plug in the USB LED, it is ON|plug in the u s b l e d it is on
the US and the BBC|the u s and the b b c
Say Hi, Help Me|say hi help me
Henry VIII met Dr. Smith|henry the eighth met doctor smith
END
    identical <(lpcsay 'I AM READY' -f hex) <(lpcsay 'I am ready' -f hex)
    identical <(lpcsay 'A Big Dog' -f hex) <(lpcsay 'a big dog' -f hex)
    lpcsay "we're" -o one.hex
    lpcsay were -o other.hex
    differ one.hex other.hex
}

@test "units, signs and money" {
    reads <<'END'
3.3V|three point three volts
1 kHz at 4.7kΩ|one kilohertz at four point seven kilo ohms
-40°C or 72F|minus forty degrees celsius or seventy two degrees fahrenheit
9.8 m/s², 60 km/h, 5KG|nine point eight meters per second squared sixty kilometers per hour five kilograms
5 in a row|five in a row
-$5|minus five dollars
$1,234.01 or $0.99|one thousand two hundred thirty four dollars one cent or ninety nine cents
5€, £1.2m|five euros one point two million pounds
50% < 1920x2|fifty percent less than one thousand nine hundred twenty by two
END
}

@test "dates, times, decades, ordinals, fractions and ranges" {
    reads <<'END'
2024-03-05|march fifth twenty twenty four
3/14/1905, 25/12/2001|march fourteenth nineteen oh five december twenty fifth two thousand one
Jan. 21 or 5 May|january twenty first or the fifth of may
7:05pm, 12:00, 7 a.m. sharp|seven oh five p m twelve o'clock seven a m sharp
the 1980s, '90s, wait 30s|the nineteen eighties nineties wait thirty seconds
1st 22nd 12th 40th|first twenty second twelfth fortieth
3/4 or 2 1/2 or 1⅓|three quarters or two and a half or one and a third
5-10 kg, $5-$9, 1990–1995|five to ten kilograms five to nine dollars nineteen ninety to nineteen ninety five
.25-.5 V, $.00|point two five to point five volts zero dollars
5 - 3 = 2|five minus three equals two
call 555-0123|call five five five zero one two three
END
}

@test "a character that cannot be spoken is named, with its line" {
    same "$(printf 'one\ntwo 😀 three' | lpcsay --print-words 2>notes.txt)" 'one two three'
    grep -q "line 2: cannot say '😀' (U+1F600)" notes.txt
    printf 'one\r\n\r\nдва\r\n' | refuses 1 "line 3: cannot say 'д'" lpcsay --each-line
}

@test "more than four hours is refused before it is spoken" {
    printf '9876543 and 1234567 are numbers.\n%.0s' {1..5000} >long.txt
    refuses 1 'limit of 4 hours' timeout 30 lpcsay -i long.txt -o out.wav
    head -400 long.txt | refuses 1 'limit of 4 hours' timeout 30 lpcsay --sing C4:64 -o out.wav
    head -c 200001 /dev/zero | tr '\0' a | refuses 1 'limit' lpcsay
}

@test "each syllable has a note, and its first consonant comes after a rest" {
    same "$(pitches --sing 'C3 D3 E3 G3 C4' university)" '38 35 31 27 17'
    same "$(pitches --sing 'C3 E3 G3' "Bob's dog")" '38 31'
    rows --sing 'C3 R:2 E3' la see | awk '$1 == 0 { rest++ } rest > 20 && $3 == "0" { hiss++ } END { exit !hiss }'
}

@test "a MIDI file's melody is sung, even if its header promises more tracks" {
    tune 02 >tune.mid
    tune 05 >promises.mid
    lpcsay --sing 'C4 E4 R G4' --tempo 60 la la la -f hex >typed.hex
    lpcsay --sing tune.mid la la la -f hex | identical - typed.hex
    lpcsay --sing promises.mid la la la -f hex | identical - typed.hex
    identical <(lpcsay --sing tune.mid --tempo 120 la la la -f hex) <(lpcsay --sing 'C4 E4 R G4' la la la -f hex)
    same "$(pitches --sing tune.mid --track 1 la)" 27
    refuses 1 'track 3 of 2 has no tune' lpcsay --sing tune.mid --track 3 la
    refuses 1 'missing.mid' lpcsay --sing missing.mid la
}

@test "the corpus's songs are sung" {
    need_corpus
    for name in arena-rock bach-format0 gears; do
        holds "$(pitches --sing "$CORPUS/midi/$name.mid" la la la la la la la la la la la la | wc -w) > 1"
    done
}
