# shellcheck shell=bash
ffmpeg -v error -f lavfi -i 'sine=80:beep_factor=8:d=180' -f lavfi -i 'anoisesrc=d=180:a=0.1:c=pink:seed=1' -filter_complex amix -ac 2 song.mp3
within 'the beats of a three-minute MP3' 1000 'beatcut --print-beats --audio song.mp3 >/dev/null'

# Ten minutes of 1080p: a pan there and back, with a key frame every two seconds, as a phone saves it.
movie
retime --boomerang pan100.y4m | ffmpeg -v error -i - -preset veryfast -b:v 10M -g 50 swing.mp4
ffmpeg -v error -stream_loop -1 -i swing.mp4 -t 600 -c copy ten.mp4
race 'choosing 30 s from ten minutes of 1080p' 5 'beatcut --audio song.mp3 --bpm 120 --duration 30 ten.mp4 --print-edit >/dev/null' \
    'decoding it all' 'ffmpeg -v error -i ten.mp4 -f null -'

beatcut --audio song.mp3 --bpm 120 --duration 12 --every 4 --transition cut ten.mp4 --print-edit >cuts.edit
beatcut --edit cuts.edit --print-edit -o cuts.mlt
race 'rendering six shots, 12 s of 1080p' 1.3 'beatcut --edit cuts.edit -o out.mp4' \
    melt 'melt -silent -quiet cuts.mlt -consumer avformat:peer.mp4 vcodec=libx264 preset=veryfast crf=20 acodec=aac real_time=-2'
rm ten.mp4
