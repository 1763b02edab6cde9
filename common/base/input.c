#include "base/input.h"

#include <stdlib.h>

void input_free(Input *input) {
    if (input->value && input->empty_value)
        input->empty_value(input->value);
    free(input->value);
    buffer_free(&input->bytes);
    *input = (Input){0};
}
