# shellcheck shell=bash
words='Warrior needs food, badly'
for _ in {1..8}; do echo 'The green elf has shot the food. Save your keys to open doors, and find the exit.'; done >words.txt

race 'a phrase to WAV' 1 "lpcsay '$words' -o out.wav" 'flite -voice rms' "flite -voice rms -t '$words' -o peer.wav"
race '16 sentences to WAV' 1 'lpcsay -i words.txt -o out.wav' 'flite -voice rms' 'flite -voice rms -f words.txt -o peer.wav'
# At most 3 times flite's time is 0.333 times its speed.
race 'a phrase for Talkie' 0.333 "lpcsay --chip talkie '$words' -o out.wav" 'flite -voice rms' "flite -voice rms -t '$words' -o peer.wav"
race '16 sentences for Talkie' 0.333 'lpcsay --chip talkie -i words.txt -o out.wav' 'flite -voice rms' 'flite -voice rms -f words.txt -o peer.wav'

sox -R peer.wav -r 44100 six-minutes.wav repeat 12 trim 0 360
within 'six minutes of 44.1 kHz speech to a stream, at 100x real time' 3600 'lpcsay --from audio six-minutes.wav -o out.bin'

sox six-minutes.wav hour.wav repeat 9
short='lpcsay --from audio six-minutes.wav -o out.wav' long='lpcsay --from audio hour.wav -o out.wav'
grows 'an hour against six minutes, time' 11 "$long" 'six minutes' "$short"
growth=$(calc %.1f "$(peak "$long") / $(peak "$short")")
row 'an hour against six minutes, memory' '' '' "${growth}x" 'at most 10x' "$(calc %d "$growth <= 10")"
rm hour.wav
