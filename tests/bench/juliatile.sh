# shellcheck shell=bash
warp='a=3*x/w-1.5;b=2*y/h-1;for(k=0,k<4,++k,u0=a*a-b*b-0.4;b=2*a*b+0.6;a=u0);I((a+1.5)*w/3,(b+1)*h/2,0,1,3)'
race '1080p PPM, 4 iterations, smooth' 15 'juliatile -c -0.4,0.6 -i 4 1080p.ppm -o out.ppm' \
    "G'MIC" "gmic -v -1 1080p.ppm f '$warp' o peer.ppm"
pace 'a sweep over one 1080p still' 120 60 'juliatile -c -0.4,0.6 -i 0..6 -n 120 1080p.ppm >/dev/null'
movie
pace '1080p MP4, before encoding' 100 60 'juliatile 1080p.mp4 -f y4m >/dev/null'
