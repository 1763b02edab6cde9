# shellcheck shell=bash
tilemap-render --print-room >room.txt
pace '600 scrolling frames at 1024x960' 600 60 'tilemap-render --scale 4 --scroll 1,0 -n 600 room.txt -f ppm >/dev/null'
pace 'A walk through a 9x9 maze, 400 frames at 1280x720' 400 60 'tilemap-render --maze 9x9 --view walk -f ppm >/dev/null'
pace 'A walk through the sample room, 400 frames at 1280x720' 400 60 'tilemap-render room.txt --view walk -f ppm >/dev/null'
pace '200 frames of a tower at 328x960' 200 60 'tilemap-render --wrap tower --scale 4 --scroll 1,0 -n 200 room.txt -f ppm >/dev/null'

# Debian compresses the larger of Tiled's examples.
cp -rL /usr/share/doc/tiled/examples tiled
gunzip -rq tiled
for map in desert isometric_grass_and_water orthogonal-outside sticker-knight/map/sandbox; do
    race "Tiled's ${map##*/}.tmx to PNG" 3 "tilemap-render tiled/$map.tmx -o out.png" \
        tmxrasterizer "QT_QPA_PLATFORM=offscreen tmxrasterizer tiled/$map.tmx out.png"
done
