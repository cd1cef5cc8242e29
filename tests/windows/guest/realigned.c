/* For clang, whose thread-locals are those of Tenon. */
#include <stdint.h>
#include <stdio.h>

int *find_numbers(void), *find_zero(void), *find_exported(void), *find_weak(void);
const char **find_text(void);
extern _Thread_local int exported;

/* Windows' header takes longer to compile than the whole test. */
uintptr_t _beginthreadex(void *, unsigned, unsigned (*)(void *), void *, unsigned, unsigned *);
unsigned long WaitForSingleObject(uintptr_t, unsigned long);

static unsigned show(void *unused) {
    (void)unused;
    int sum = 0;
    for (int i = 0; i < 100; i++) find_numbers()[i] *= -1;
    for (int i = 0; i < 100; i++) sum -= find_numbers()[i];
    exported++;
    printf("%d %d %d ", (int)((uintptr_t)find_numbers() % 256),
           (int)((uintptr_t)find_text() % 4096), (int)((uintptr_t)find_zero() % 32));
    printf("%d %s %d %d\n", sum, *find_text(), (*find_zero())++, *find_exported());
    return 0;
}

int main(void) {
    show(NULL);
    for (int i = 0; i < 2; i++)
        WaitForSingleObject(_beginthreadex(NULL, 0, show, NULL, 0, NULL), -1UL);
    printf("%d\n", find_weak() ? *find_weak() : -1);
}
