/* What subject.c builds, but for the second name of a thread-local, which C cannot give here. */
__attribute__((visibility("hidden"))) int hidden = 1;
__attribute__((section("__DATA,__mine"))) int named = 2;
__attribute__((used)) static int kept = 4;
_Thread_local int per_thread = 8, per_thread_zero;
const int constant = 16;
__attribute__((weak)) int weak = 32, weak_zero;
__attribute__((common)) int common;

extern int outside;
extern _Thread_local int per_thread_outside;
__attribute__((weak)) extern int optional;
int *const pointer = &optional;

int sum(void) {
    return hidden + named + kept + per_thread + constant + weak + weak_zero + common +
           per_thread_zero + outside + per_thread_outside;
}
