/* Large pages take a right that few users have. */
#include "cli/huge_pages.h"

tn_allocator huge_page_allocator(void) {
    return NULL;
}

void prepare_pages(void) {
}
