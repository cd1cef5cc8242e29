/* Follows pointers that each lead to the next. */
#include <stdio.h>

extern void *const chain;

int main(void) {
    void *link = chain;
    for (int i = 0; i < 70000; i++) link = *(void **)link;
    puts(link);
}
