# shellcheck shell=bash
# Songs whose beats are known.

# Usage: drums FILE SECONDS BPM [LATER_BPM] [QUIET_SECONDS]; bars of four from 0.25 s on: a kick on 1 and 3, a snare on 2
# and 4, a hi-hat between, and a chord for each bar. The second tempo is that of the second half.
drums() {
    local beats="if(lt(t,$2/2),(t-0.25)*$3,($2/2-0.25)*$3+(t-$2/2)*${4:-$3})/60"
    ff -f lavfi -i "aevalsrc='st(0,$beats); st(1,mod(ld(0),1)*60/$3); st(2,mod(floor(ld(0)),2));
        st(3,220*pow(2,mod(floor(ld(0)/4)*5,12)/12));
        gte(ld(0),0)*if(lt(t,${5:-0}),0.12,1)*((1-ld(2))*0.6*sin(2*PI*55*ld(1))*exp(-ld(1)*18)
        +ld(2)*0.3*(2*random(4)-1)*exp(-ld(1)*30)+0.06*(2*random(4)-1)*exp(-mod(ld(0)+0.5,1)*50)
        +0.06*(sin(2*PI*ld(3)*t)+sin(2*PI*ld(3)*1.26*t)+sin(2*PI*ld(3)*1.5*t)))':s=16000:d=$2" "$1"
}
