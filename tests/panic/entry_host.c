/* Calls the entry point of script.zig, which it is linked with, on any target. */
#include <stdio.h>
#include <stdlib.h>
#include <tenon/runtime.h>

tn_entry_result call(const uint8_t *bytes, size_t length);

static void divide_seven(uint8_t by) {
    uint8_t input[] = {6,   0,   0,   0, 0, 0, 0, 0,  'd', 'i', 'v',
                       'i', 'd', 'e', 7, 0, 0, 0, by, 0,   0,   0};
    tn_entry_result result = call(input, sizeof input);
    if (result.status == TN_STATUS_OK)
        printf("%d\n", result.bytes[0]);
    else
        printf("%u %.*s\n", result.status, (int)result.length, result.bytes);
    free(result.bytes);
}

int main(void) {
    divide_seven(0);
    divide_seven(2);
    divide_seven(0);
    return 0;
}
