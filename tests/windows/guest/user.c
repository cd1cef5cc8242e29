/* Linked with an object that uses a DLL. Each of the two has thread-locals. */
#include <stdio.h>
#include <windows.h>

int count_in_library(int), count_in_program(int), count_in_thread(int);
int count_in_own_thread(int);
extern int *const pointer_into_library;

static DWORD WINAPI count(void *unused) {
    (void)unused;
    count_in_thread(1);
    count_in_own_thread(1);
    printf("%d %d\n", count_in_thread(1), count_in_own_thread(1));
    return 0;
}

int main(void) {
    printf("%d ", count_in_library(1));
    printf("%d ", count_in_program(1));
    printf("%d\n", *pointer_into_library);
    count(NULL);
    WaitForSingleObject(CreateThread(NULL, 0, count, NULL, 0, NULL), INFINITE);
    count(NULL);
}
