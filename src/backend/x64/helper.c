/* The helpers' names. Those with underscores are in GCC's manual of internals, chapter 4. */
#include "backend/x64/helper.h"

#define MATH_FAMILY(name, text) text "f", text, text "l", text "f128",

const char *helper_name(Helper helper) {
    /* clang-format off */
    static const char names[HELPER_COUNT][16] = {
        "memcpy", "memmove", "memset", "__tls_get_addr",
        "__udivti3", "__divti3", "__umodti3", "__modti3",
        "__addtf3", "__subtf3", "__multf3", "__divtf3", "__letf2", "__getf2", "sqrtf128",
        "__floatuntisf", "__floatuntidf", "__floatuntixf", "__floatuntitf",
        "__floattisf", "__floattidf", "__floattixf", "__floattitf",
        "__fixunssfti", "__fixunsdfti", "__fixunsxfti", "__fixunstfti",
        "__fixsfti", "__fixdfti", "__fixxfti", "__fixtfti",
        "__extendsftf2", "__extenddftf2", "__extendxftf2", "",
        "__trunctfsf2", "__trunctfdf2", "__trunctfxf2", "",
        IR_MATH_FUNCTIONS(MATH_FAMILY)
    };
    /* clang-format on */
    return names[helper];
}
