/* The functions that compiled code calls even without a C library. They are small rather than
 * quick, and a program's own take their place. */
#include <stddef.h>
#include <stdint.h>

#define SUPPLIED __attribute__((weak, visibility("hidden")))

SUPPLIED void *memcpy(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

SUPPLIED void *memmove(void *to, const void *from, size_t size) {
    if ((uintptr_t)to < (uintptr_t)from)
        for (size_t i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
    else
        while (size--) ((char *)to)[size] = ((const char *)from)[size];
    return to;
}

SUPPLIED void *memset(void *to, int byte, size_t size) {
    for (size_t i = 0; i < size; i++) ((char *)to)[i] = (char)byte;
    return to;
}

SUPPLIED int memcmp(const void *left, const void *right, size_t size) {
    for (const unsigned char *a = left, *b = right; size > 0; size--, a++, b++)
        if (*a != *b) return *a - *b;
    return 0;
}

#ifdef __ARM_EABI__
/* ARM's run-time ABI has names of its own, for each alignment. */
#define ARM_FUNCTIONS(alignment)                                                        \
    SUPPLIED void __aeabi_memcpy##alignment(void *to, const void *from, size_t size) {  \
        memcpy(to, from, size);                                                         \
    }                                                                                   \
    SUPPLIED void __aeabi_memmove##alignment(void *to, const void *from, size_t size) { \
        memmove(to, from, size);                                                        \
    }                                                                                   \
    SUPPLIED void __aeabi_memset##alignment(void *to, size_t size, int byte) {          \
        memset(to, byte, size);                                                         \
    }                                                                                   \
    SUPPLIED void __aeabi_memclr##alignment(void *to, size_t size) {                    \
        memset(to, 0, size);                                                            \
    }

ARM_FUNCTIONS()
ARM_FUNCTIONS(4)
ARM_FUNCTIONS(8)
#endif
