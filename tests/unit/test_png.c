#include "unit.h"

#include "codec/writer.h"

#include <pthread.h>
#include <sys/mman.h>

extern const ImageWriter writer_png;

static Error error;
static Frame frame;

static void *encode(void *encoding) {
    return writer_png.encode(&frame, encoding, &error) ? encoding : NULL;
}

static void encode_on_stack(Encoding *encoding, uint8_t *stack, size_t size) {
    pthread_attr_t attributes;
    pthread_t thread;
    void *encoded = NULL;
    encoding->bytes.size = 0;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, size), 0);
    assert_int_equal(pthread_create(&thread, &attributes, encode, encoding), 0);
    assert_int_equal(pthread_join(thread, &encoded), 0);
    assert_non_null(encoded);
    pthread_attr_destroy(&attributes);
    assert_int_equal(madvise(stack, size, MADV_DONTNEED), 0);
}

// ISA-L can hash the address of its state, from bit 16 up, into one of 8192 slots in place of the bytes at offset 2.
// Filtered, this ramp repeats those bytes, so the file shows whether the slot was theirs.
TEST(a_png_has_the_same_bytes_wherever_the_stack_lies) {
    enum { PLACES = 8192, STEP = 1 << 16, STACK_BYTES = 1 << 21 };
    Encoding first = {0}, moved = {0};
    assert_true(frame_shape(&frame, 64, 1, 3, &error));
    for (int i = 0; i < 64 * 3; i++)
        frame.pixels[i] = (uint8_t)((i % 3 + 1) * (i / 3 + 1) + (i % 3 ? 0 : 8));
    assert_non_null(encode(&first));

    size_t span = (size_t)PLACES * STEP + STACK_BYTES;
    uint8_t *stacks = mmap(NULL, span, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(stacks != MAP_FAILED);
    for (size_t place = 0; place < PLACES; place++) {
        encode_on_stack(&moved, stacks + place * STEP, STACK_BYTES);
        assert_int_equal(moved.bytes.size, first.bytes.size);
        assert_memory_equal(moved.bytes.data, first.bytes.data, first.bytes.size);
    }
    munmap(stacks, span);
    frame_free(&frame);
    buffer_free(&first.bytes);
    buffer_free(&moved.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_png_has_the_same_bytes_wherever_the_stack_lies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
