/* Linked with two objects that have the same weak symbols, groups and common variable. */
#include <stdint.h>
#include <stdio.h>

int weak0(void), weak1(void), group0(void), group1(void), in_named_section(void);
extern int common_number;

int one(void) {
    return 1;
}

int overridden(void) {
    return 500;
}

int main(void) {
    int *volatile common = &common_number;
    printf("%d %d ", weak0(), weak1());
    printf("%d ", group0());
    printf("%d ", group1());
    printf("%d %d\n", in_named_section(), (int)((uintptr_t)common % 256));
}
