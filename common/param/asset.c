#include "param/asset.h"

#include <stdlib.h>

void asset_free(Asset *input) {
    if (input->value && input->empty_value)
        input->empty_value(input->value);
    free(input->value);
    buffer_free(&input->bytes);
    *input = (Asset){0};
}
