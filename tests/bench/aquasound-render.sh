# shellcheck shell=bash
# The same voice in both: a gliding pitch with vibrato, and two formants whose grains last 10 ms and 5 ms.
cat >voice.ini <<'END'
[voice]
duration = 60
pitch = 0:120 0.4:300 1:90
pitch_lfo = 0.1
amp = 0:0 0.1:1 1:0
[formant1]
freq = 900
width = 200
[formant2]
freq = 2200
width = 400
amp = 0.5
END
cat >voice.csd <<'END'
<CsoundSynthesizer>
<CsInstruments>
sr = 48000
ksmps = 32
nchnls = 1
0dbfs = 1
giSine ftgen 1, 0, 4096, 10, 1
giRise ftgen 2, 0, 1024, 19, 0.5, 0.5, 270, 0.5
instr 1
kglide linseg 120, 24, 300, 36, 90
klfo oscil 0.1, 6, 1
kamp linseg 0, 6, 0.3, 54, 0
kpitch = kglide * (1 + klfo)
a1 fof kamp, kpitch, 900, 0, 0, 0.005, 0.01, 0.005, 20, 1, 2, p3
a2 fof kamp / 2, kpitch, 2200, 0, 0, 0.0025, 0.005, 0.0025, 20, 1, 2, p3
out a1 + a2
endin
</CsInstruments>
<CsScore>
i 1 0 60
</CsScore>
</CsoundSynthesizer>
END
race '60 s of a two-formant voice' 2 'aquasound-render voice.ini -o out.wav' 'Csound, two fof' 'csound -d -m0 -W -s -o peer.wav voice.csd'

# Usage: real_time WORK TARGET FILES COMMAND; TARGET is seconds of sound in the FILES for each second of work.
real_time() {
    local ours length
    ours=$(seconds "$4")
    length=$(find "$3" -name '*.wav' -exec soxi -T -D {} +)
    row "$1" "$(calc %.1f "$ours * 1000") ms" '' "$(calc %.0f "$length / $ours")x real time" "$2x" \
        "$(calc %d "$length / $ours >= $2")" "$(peak "$4")"
}
# shellcheck disable=SC2016
real_time '1,002 effects, 167 of each kind' 200 effects \
    'for kind in coin laser jump explosion hit powerup; do aquasound-render --kind $kind --count 167 -d effects; done'
real_time 'a minute of reef, in stereo' 50 reef.wav 'aquasound-render --preset reef --set duration=60 --stereo 1 -o reef.wav'
