# shellcheck shell=bash
sox -R -n -r 44100 -c 2 -b 16 minute.wav synth 60 pluck A2 pluck E3 synth 60 pinknoise mix pinknoise mix gain -9
sox minute.wav song.wav repeat 3
race 'band-pass, overdrive and reverb on four minutes of stereo' 2 \
    'wavbend --highpass 300 --lowpass 3000 --slope 12 --drive 0.5 --reverb 0.4 song.wav -o out.wav' \
    sox 'sox -V1 song.wav peer.wav highpass 300 lowpass 3000 overdrive 10 reverb 50'
for preset in $(wavbend --list-options | awk -F'\t' '$1 == "preset" { gsub(",", " ", $8); print $8 }'); do
    times=$([[ $preset == chip ]] && echo 50 || echo 100)
    within "$preset on a minute of stereo, at ${times}x real time" $((60000 / times)) "wavbend --preset $preset minute.wav -o out.wav"
done
growth=$(calc %.1f "$(peak 'sox -V1 minute.wav -t wav - repeat 59 | wavbend') / $(peak 'sox -V1 minute.wav -t wav - | wavbend')")
row 'an hour against a minute, memory' '' '' "${growth}x" 'at most 1.1x' "$(calc %d "$growth <= 1.1")"
