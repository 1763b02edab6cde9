// The segment walker and the baker. Whatever opens must bake to a file that decodes without a fault.
#include "fuzz.h"

#include "codec/jpeg/jpeg.h"
#include "fx/jpgglitch/bake.h"
#include "fx/jpgglitch/schedule.h"
#include "fx/jpgglitch/segment_map.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer file = {0}, other = {0}, baked = {0};
    ParsedJpeg parsed = {0};
    Error error;
    frame_max_pixels = 1 << 13;
    if (buffer_append(&file, data, size, &error) && segment_map_write(&file, &other, &error) &&
        parsed_jpeg_open(&parsed, &file, &(Poke){size * size / 7 % (size + 1), (uint8_t)size}, size % 3 == 0, true,
                         &error)) {
        Schedule schedule = {.hits = {2, 1, size % 8 == 0}, .style = {{0, 1}, 0.5, 0.2, 1}, .mode = MODE_HOLD};
        Damage damage;
        JpegCoefficients again = {0};
        if (schedule_damage(&damage, &parsed, &schedule, (FrameTiming){0}, size, &error) &&
            damage_write_raw(&damage, &parsed, &other, &error) &&
            !(bake_damage(&parsed, &damage, &baked, &error) &&
              jpg_coefficients_read(&again, baked.data, baked.size, false, &error))) {
            fprintf(stderr, "%s\n", error.text);
            abort();
        }
        jpg_coefficients_free(&again);
        damage_free(&damage);
    }
    parsed_jpeg_close(&parsed);
    buffer_free(&baked);
    buffer_free(&other);
    buffer_free(&file);
    return 0;
}
