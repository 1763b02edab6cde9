#!/usr/bin/env bats
# Speech for the Talkie library: its encoder, vocabularies, and sketches.
load helpers

CORE=/usr/share/arduino/hardware/arduino/avr
for_uno() {
    avr-g++ -mmcu=atmega328p -Os -std=gnu++11 -DF_CPU=16000000L -DDECIMAL_DIG=17 -I. -I$CORE/cores/arduino \
        -I$CORE/variants/standard -include Arduino.h -x c++ "$@"
}
samples() { sox -D - -t s8 - | od -An -v -td1 -w1; }
arrays() { sed -n 's/^const uint8_t \(.*\)\[.*/\1/p' | xargs; }

# bats test_tags=threads
@test "new speech in a header is for Talkie, and a converted stream keeps its bytes" {
    lpcsay hello -o hello.h
    lpcsay hello --chip talkie -f c | identical - hello.h
    lpcsay --from hex hello.h | identical - <(lpcsay hello --chip talkie)
    lpcsay hello --chip talkie -f frames | lpcsay --from frames | identical - <(lpcsay hello --chip talkie)
    lpcsay hello -o chip.bin
    lpcsay --from bin chip.bin -f c | lpcsay --from hex -f bin | identical - chip.bin
    lpcsay hello -f frames | lpcsay --from frames --chip talkie -f bin | identical - chip.bin
    repeatable lpcsay --chip talkie 'Hello there, this is a longer line, which takes more than one piece.'
}

@test "loud words use Talkie's range and never wrap" {
    for effect in --pitch=0 --pitch=12 --whisper --voice=robot; do
        peak=$(lpcsay --chip talkie $effect 'five, nine, ah, all are out' | samples | tr -d ' -' | sort -n | tail -1)
        holds "$peak > 16 && $peak <= 110"
    done
}

@test "a scale is sung within 30 cents on Talkie" {
    for note in C3:130.8 D3:146.8 E3:164.8 F3:174.6 G3:196 A3:220 B3:246.9 C4:261.6 E4:329.6 A4:440; do
        period=$(lpcsay --chip talkie --sing "${note%:*}:2" ah | samples | awk '
            { x[NR] = $1 }
            END {
                for (lag = 15; lag < 70; lag++) {
                    miss = 0
                    for (i = 3220; i < 3320; i++) miss += (x[i] - x[i + lag]) ^ 2
                    if (!best || miss < least / 4) { least = miss; best = lag }
                }
                print best
            }')
        holds "(1200 * log(8000 / $period / ${note#*:}) / log(2)) ^ 2 < 30 ^ 2"
    done
}

@test "the manual's clock compiles for an Uno, from short words with no silence at their ends" {
    awk '/^\.Sh/ { clock = /TALKING CLOCK/ } /^\.Ed/ { block = 0 } block; clock && /^\.Bd/ { block = 1 }' "$ROOT/man/bendkit-cookbook.7" |
        sed 's/\\e/\\/g' >clock.txt
    sed '/^#include/,$d' clock.txt | bash -e
    sed -n '/^#include/,$p' clock.txt >clock.ino
    echo 'struct Talkie { void say(const uint8_t *); };' >Talkie.h
    for_uno -Wall -Werror -c clock.ino -o clock.o
    total=$(sed -n 's|^// \([0-9]*\) bytes in all.|\1|p' words.h)
    same "$total" "$(lpcsay --from hex words.h -f hex | wc -w)"
    holds "$(avr-size -A clock.o | awk '/progmem/ { print $2 }') >= $total"
    count=$(arrays <words.h | wc -w)
    lpcsay --from hex words.h -f frames | tail -n +3 | cut -f1 >energies.txt
    holds "$count > 25 && $(wc -l <energies.txt) / 40 / $count <= 0.59 && $total / $count <= 120"
    [[ " 15 $(xargs <energies.txt)" != *' 15 0 '* && $(xargs <energies.txt) != *' 0 15'* ]]
}

@test "lines name their arrays, and signs keep names apart" {
    same "$(lpcsay --each-line -f c -- 5 \$5 -5 5% '[morning] a.m.' | arrays)" 'sp5 sp5_DOLLARS spMINUS_5 sp5_PERCENT morning'
    lpcsay --each-line '[morning] a.m.' -d out
    lpcsay --each-line a.m. | identical - out/morning.wav
    refuses 1 'lines 2 and 1 are both named spYES' lpcsay --each-line yes '[spYES] aye'
    refuses 1 "line 1: the name in brackets cannot be 'loop'" lpcsay --each-line '[loop] again'
}

@test "-v warns of speech that an Uno cannot hold" {
    lpcsay hello there -o one.hex
    lpcsay --from hex one.hex -f c -v 2>&1 >/dev/null | grep -v flash
    bytes=$(<one.hex)
    for _ in {1..300}; do echo "$bytes"; done >many.hex
    lpcsay --from hex many.hex -o many.h -v 2>notes.txt
    grep -q "$(wc -w <many.hex) bytes of speech exceed the 32256" notes.txt
}

@test "every name that is accepted compiles in a sketch" {
    for name in int class setup HIGH Serial PORTB uint8_t sin B0101 9lives; do
        refuses 2 '--name' lpcsay -f c --name $name hi
    done
    need_plain_build
    for name in $(for_uno -E -dD -P /dev/null | grep -oE '\b[A-Za-z_][A-Za-z0-9_]*' | grep -v '^B[01]*$\|^__' | sort -u | awk 'NR % 12 == 0'); do
        if lpcsay --name "$name" --from hex <<<0F -f c >one.h 2>/dev/null; then
            cat one.h
        fi
    done >all.h
    holds "$(arrays <all.h | wc -w) > 10"
    for_uno -fsyntax-only all.h
}

@test "the speech in a sketch is read, and its other arrays are not" {
    lpcsay --each-line yes no -o words.h
    cat >sketch.ino <<END
#include "Talkie.h" // { see http://example.com
#define TWICE(x) { x; \\
    x; }
const byte pins[] = {2, 3, A0};
const uint8_t heart[] PROGMEM = {0x66, 0xFF, 0xFF, 0xFF, 0x7E, 0x3C, 0x18, 0x00};
const char *text = "/* }", brace = '{';
enum Mode { IDLE, BUSY };
#if 0
const uint8_t old[] = {0x49, 0x29, 0xC6, 0xC3, 0xC3, 0xE2, 0x74, 0x2D, 0x00, 0xC3, 0x59, 0x16, 0xD3, 0x15, 0xCD, 0xF0, 0x74, 0x0C, 0x0F};
#endif
$(sed 's/^const/extern const/; s/$/\r/' words.h)
const uint8_t *const all[] = {spYES, spNO};
void setup() { if (digitalRead(pins[0])) { voice.say(spYES); } }
void loop() {}
END
    lpcsay --from hex sketch.ino -f hex | identical - <(lpcsay --from hex words.h -f hex)
    refuses 1 'no array of speech' lpcsay --from hex <<<'void loop() { delay(1); }'
    sed '/spYES\[/{n;s/0x/0y/}' sketch.ino | refuses 1 "is not a hex byte" lpcsay --from hex
}
