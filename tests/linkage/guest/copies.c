/* Comes before two objects of ../copies.c, and prints copies.out. */
#include <stdint.h>
#include <stdio.h>
#include <unwind.h>

int weak0(int), weak1(int), left_alone(int), sum0(int), sum1(int);
int shared_too(int), shared_alias(int), public_member(int);
extern int weak_number, shared_number, common_number;

int overridden(int unused) {
    (void)unused;
    return 500;
}

static uintptr_t return_from_main;

static _Unwind_Reason_Code look_for_main(struct _Unwind_Context *context, void *is_found) {
    *(int *)is_found |= _Unwind_GetIP(context) == return_from_main;
    return _URC_NO_REASON;
}

/* Gives the number, if every frame up to here can be unwound. */
int unwinding(int number) {
    int is_found = 0;
    _Unwind_Backtrace(look_for_main, &is_found);
    return is_found ? number : -1000;
}

int main(void) {
    return_from_main = (uintptr_t)__builtin_return_address(0);
    int *volatile common = &common_number;
    printf("%d %d %d %d\n", weak0(0), weak1(0), left_alone(0), weak_number);
    printf("%d ", sum0(1));
    printf("%d\n", sum1(1));
    printf("%d ", shared_too(1));
    printf("%d %d\n", shared_alias(1), shared_number);
    printf("%d %d\n", public_member(1), (int)((uintptr_t)common % 256));
}
