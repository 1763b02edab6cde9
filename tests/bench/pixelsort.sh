# shellcheck shell=bash
clip 1920x1080 100 pan100.y4m
pace '1080p Y4M, rows' 100 60 'pixelsort pan100.y4m -f y4m >/dev/null'
pace '1080p Y4M, columns' 100 60 'pixelsort --angle 90 pan100.y4m -f y4m >/dev/null'
pace '1080p Y4M, at 40 degrees' 100 30 'pixelsort --angle 40 pan100.y4m -f y4m >/dev/null'
race '1080p PPM, rows between thresholds' 25 'pixelsort --threshold 0.25,0.8 --length 0 1080p.ppm -o ours.ppm' \
    "G'MIC" 'gmic -v -1 1080p.ppm +luminance +ir[1] 64,204 pixelsort[0] +,x,[1],[2] o[0] peer.ppm'
