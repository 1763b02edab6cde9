# shellcheck shell=bash
captions="lolcaption -t 'one does not simply' -b 'caption a picture quickly'"
font=$(fc-match -f '%{file}' 'Bebas Neue:bold')
layer() {
    echo "\\( -background none -font $font -fill white -stroke black -strokewidth 5 -size 1850x290 -gravity center caption:'$2'" \
        "\\( +clone -background black -shadow 60x10+8+8 \\) +swap -background none -layers merge +repage \\) -gravity $1 -composite"
}
race 'two captions on a 1080p JPEG' 8 "$captions 1080p.jpg -o out.jpg" 'ImageMagick caption:' \
    "convert-im6 1080p.jpg $(layer north 'ONE DOES NOT SIMPLY') $(layer south 'CAPTION A PICTURE QUICKLY') -quality 90 peer.jpg"

clip 1920x1080 100 1080p-100.ppm
stream='1080p-100.ppm 1080p-100.ppm 1080p-100.ppm 1080p-100.ppm 1080p-100.ppm >/dev/null'
race '500 frames of 1080p PPM' 0.667 "$captions $stream" 'cmxskin copying them' "cmxskin $stream"
