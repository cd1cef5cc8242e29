/* The helpers' names. Those with underscores are in GCC's manual of internals, chapter 4. */
#include "code/helper.h"

#define MATH_FAMILY(name, text) text "f", text, text "l",

const char *helper_name(Helper helper) {
    /* clang-format off */
    static const char names[HELPER_COUNT][16] = {
        "memcpy", "memmove", "memset", "__tls_get_addr",
        "__udivti3", "__divti3", "__umodti3", "__modti3",
        "__floatuntisf", "__floatuntidf", "__floatuntixf",
        "__floattisf", "__floattidf", "__floattixf",
        "__fixunssfti", "__fixunsdfti", "__fixunsxfti",
        "__fixsfti", "__fixdfti", "__fixxfti",
        IR_MATH_FUNCTIONS(MATH_FAMILY)
    };
    /* clang-format on */
    return names[helper];
}
