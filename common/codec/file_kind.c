#include "codec/file_kind.h"

#include "base/text.h"

bool file_kind_is_named(const char *extension) {
    static const char kinds[] =
        "ai apng arw avif bmp cr2 cr3 cur dds dib dng emf eps exr fits gif hdr heic heif hif icns ico j2k jfif jp2 jpe "
        "jpeg jpg jxl jxr kra nef ora pam pbm pcx pdf pfm pgm png pnm ppm ps psd qoi sgi svg svgz tga tif tiff wbmp "
        "webp wmf xbm xcf xpm ase aseprite "
        "264 265 3g2 3gp asf avi dv f4v flv gifv h264 h265 hevc ivf m2ts m2v m3u m3u8 m4v mkv mov mp4 mpeg mpg mts mxf "
        "nut ogv qt rm swf ts vob webm wmv y4m yuv "
        "aac ac3 aif aifc aiff alac amr ape au caf flac it m4a m4b m4r mid midi mka mod mp2 mp3 oga ogg opus s3m w64 "
        "wav wma wv xm "
        "3ds 3mf blend dae dwg dxf fbx gcode glb gltf hpgl ldr obj ply step stl stp usdz "
        "7z bz2 gz rar tar tgz xz zip zst "
        "ass css csv doc docx epub htm html js json md odt otf ppt pptx rtf srt tex tmx toml tsv ttf txt vtt xls xlsx "
        "xml yaml yml";
    return text_lists(kinds, extension);
}
