# shellcheck shell=bash
# What the tests of the library, the Python module and the plug-ins share.

LIB=${BIN%/bin}/lib

# Usage: install_copy FOLDER TARGET...; with the commands' modules. All of make install would copy every tool too.
install_copy() {
    make -s -C "$ROOT" BUILD="$(realpath --relative-to "$ROOT" "$BIN/..")" PREFIX="$1" "${@:2}"
    mkdir -p "$1/lib"
    cp -r "$LIB/bendkit" "$1/lib"
}

# Usage: raw_frames WxH FRAMES NAME; a clip as NAME.ppm, for the commands, and as NAME.rgb.
raw_frames() {
    ff -f lavfi -i "testsrc2=size=$1:rate=25,format=rgb24" -frames:v "$2" -c:v ppm -f image2pipe "$3.ppm" \
        -frames:v "$2" -f rawvideo "$3.rgb"
}

# Usage: command_pixels FILE OPTION...; what bendkit makes of it, as raw RGB.
command_pixels() { bendkit "$@" -f ppm | ff -f ppm_pipe -i pipe: -f rawvideo -pix_fmt rgb24 -; }
