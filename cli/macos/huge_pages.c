/* macOS gives a program no huge pages unless it wires them, so malloc serves. */
#include "cli/huge_pages.h"

tn_allocator huge_page_allocator(void) {
    return NULL;
}

void prepare_pages(void) {
}
