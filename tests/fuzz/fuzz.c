#include "fuzz/fuzz.h"

const struct fuzz_target fuzz_targets[] = {
#define TARGET(name, most_bytes) {#name, most_bytes, fuzz_##name##_seeds, fuzz_##name},
#include "fuzz/targets.def"
#undef TARGET
    {0},
};

bool piece_next(struct reader *input, struct piece *piece)
{
    heap_free(piece->bytes);
    *piece = (struct piece){0};
    size_t size = reader_u16(input);
    if (input->failed)
        return false;
    piece->size = MIN(size, reader_remaining(input));
    piece->bytes = heap_allocate(NULL, piece->size, 1);
    memcpy(piece->bytes, reader_bytes(input, piece->size), piece->size);
    return true;
}
