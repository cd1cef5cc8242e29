/* Linked with an object that uses a DLL. Each of the two has thread-locals. */
#include <stdio.h>
#include <windows.h>

int count_in_library(void), count_in_program(void), count_in_thread(void);
int count_in_own_thread(void);
extern int *const pointer_into_library;

static DWORD WINAPI count(void *unused) {
    (void)unused;
    count_in_thread();
    count_in_own_thread();
    printf("%d %d\n", count_in_thread(), count_in_own_thread());
    return 0;
}

int main(void) {
    printf("%d ", count_in_library());
    printf("%d ", count_in_program());
    printf("%d\n", *pointer_into_library);
    count(NULL);
    WaitForSingleObject(CreateThread(NULL, 0, count, NULL, 0, NULL), INFINITE);
    count(NULL);
}
