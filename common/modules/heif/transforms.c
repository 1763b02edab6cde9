#include "modules/heif/transforms.h"

#include "codec/boxes.h"

enum { MOST_TRANSFORMS = 8 };

// Properties count from 1.
static bool find_transform(Bytes properties, uint64_t number, IsoBox *box) {
    bool is_found = number > 0;
    for (; is_found && number > 0; number--)
        is_found = box_next(&properties, box);
    return is_found && box->body.size > 0 && (box_is(box, "irot") || box_is(box, "imir") || box_is(box, "clap"));
}

// Returns how many there are.
static int list_transforms(Bytes file, uint32_t item, IsoBox transforms[MOST_TRANSFORMS]) {
    Bytes meta = bytes_after(box_find(file, "meta"), FULL_BOX_HEAD_BYTES);
    Bytes links = box_find(meta, "iprp/ipma"), properties = box_find(meta, "iprp/ipco");
    size_t item_bytes = bytes_take_number(&links, 1) == 0 ? 2 : 4;
    size_t link_bytes = bytes_take_number(&links, 3) & 1 ? 2 : 1;
    int found = 0;
    for (links = bytes_after(links, 4); links.size > 0;) {
        bool is_wanted = bytes_take_number(&links, item_bytes) == item;
        for (uint64_t count = bytes_take_number(&links, 1); count > 0; count--) {
            uint64_t number = bytes_take_number(&links, link_bytes) & (link_bytes == 2 ? 0x7fff : 0x7f);
            if (is_wanted && found < MOST_TRANSFORMS)
                found += find_transform(properties, number, &transforms[found]);
        }
    }
    return found;
}

bool transforms_exist(Bytes file, uint32_t item) {
    IsoBox transforms[MOST_TRANSFORMS];
    return list_transforms(file, item, transforms) > 0;
}

static bool apply_transform(const IsoBox *box, Frame *frame, Error *error) {
    static const int turns_anticlockwise[] = {1, 8, 3, 6}, mirrors[] = {4, 2}; // as in EXIF
    if (box_is(box, "irot"))
        return frame_orient(frame, turns_anticlockwise[box->body.data[0] & 3], error);
    if (box_is(box, "imir"))
        return frame_orient(frame, mirrors[box->body.data[0] & 1], error);
    return frame_crop(frame, box_clean_aperture(box->body, frame_size(frame)), error);
}

bool transforms_apply(Bytes file, uint32_t item, Frame *frame, Error *error) {
    IsoBox transforms[MOST_TRANSFORMS];
    int count = list_transforms(file, item, transforms);
    for (int i = 0; i < count; i++)
        if (!apply_transform(&transforms[i], frame, error))
            return false;
    return true;
}
