/* Stands in for libFuzzer in an ordinary build: runs a target on each file it is given. */
#include "host/file.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int main(int count, char **paths) {
    Heap heap = {0};
    require(count > 1, "there are no inputs");
    for (int i = 1; i < count; i++) {
        Buffer input = {.heap = &heap};
        require(file_read(paths[i], &input) == 0, paths[i]);
        /* In a block of its own size, a sanitizer sees a read past its end. */
        uint8_t *exact = malloc(input.length ? input.length : 1);
        if (input.length) memcpy(exact, input.bytes, input.length);
        fprintf(stderr, "%s\n", paths[i]);
        LLVMFuzzerTestOneInput(exact, input.length);
        free(exact);
        buffer_free(&input);
    }
    return 0;
}
