/* The reader as a program of its own, for a system without forks. Its words are the target's triple
 * and three options, any of which may be empty. */
#include "import/listing.h"

#include <stdio.h>

int main(int count, char **words) {
    if (count != 5) return fputs("Tenon runs this program to import LLVM IR.\n", stderr), 2;
    Heap heap = {0};
    Buffer input = {.heap = &heap};
    if (offshoot_read_input(&input) != 0) return 1;
    tn_import_options options = {
        .omit_lines = *words[2], .omit_promises = *words[3], .alias_classes = *words[4]};
    read_module(&(ReadRequest){buffer_text(&input), input.length, options,
                               *words[1] ? target_find(words[1]) : NULL});
    return 0;
}
