# shellcheck shell=bash
fake='format=yuv444p,gblur=sigma=2:sigmaV=0.01,chromashift=cbh=3:crh=3,noise=alls=8:allf=t,format=rgb24'
clip 640x480 300 vga-300.ppm
race '300 frames of 640x480, vhs' 2 'ntscify --preset vhs vga-300.ppm >/dev/null' \
    'ffmpeg faking the look' "ffmpeg -v error -f ppm_pipe -i vga-300.ppm -vf $fake -c:v ppm -f image2pipe - >/dev/null"

# The target is nes_ntsc's 0.4 ms a frame.
clip 256x240 100 console.ppm
for _ in {1..10}; do cat console.ppm; done >console-1000.ppm
pace '256x240 to 585x480, nes, one core' 1000 2500 'ntscify --preset nes -j 1 console-1000.ppm >/dev/null'

movie
camcorder='ntscify --preset camcorder 1080p.mp4 -f y4m >/dev/null'
pace 'camcorder, 1080p MP4, before encoding' 100 30 "$camcorder"
grows 'the same' 1.5 "$camcorder" vhs 'ntscify --preset vhs 1080p.mp4 -f y4m >/dev/null'
