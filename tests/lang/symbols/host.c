/* Sees library.zig as it would see the same library written in C. */
#include <stdint.h>
#include <stdio.h>

extern int counter, pair[2], other_name;
extern const int limit;
extern _Thread_local int own_to_thread;
int replaced = 50;

int answer(void);
int other_answer(void);
void bump(void);
const void *address_of(int which);

int main(void) {
    counter = 10;
    pair[1] = 20;
    other_name = 30;
    own_to_thread = 40;
    bump();
    printf("%d %d %d %d %d\n", counter, pair[1], other_name, own_to_thread, replaced);
    const uintptr_t own[] = {(uintptr_t)&counter, (uintptr_t)&limit, (uintptr_t)answer,
                             (uintptr_t)answer, (uintptr_t)other_answer};
    for (int i = 0; i < 5; i++) putchar((uintptr_t)address_of(i) == own[i] ? '=' : '!');
    return 0;
}
