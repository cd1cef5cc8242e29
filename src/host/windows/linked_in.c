/* What a MinGW program takes from archives, and so no library in the process exports, or exports in
 * another form: libgcc's helpers, most of what C99 added to C, and POSIX's names for Microsoft's
 * functions. Tenon's own link finds each, as the link of a program would. */
#include "host/windows/system.h"

#include <string.h>

/* clang-format off */
#define EACH_FLOAT(X, name) X(name) X(name##f) X(name##l)
#define EACH_MODE(X, before, after) \
    X(before##hf##after) X(before##sf##after) X(before##df##after) X(before##xf##after) \
    X(before##tf##after)

#define MATHEMATICS(X, F)                                                                          \
    F(X, acos) F(X, acosh) F(X, asin) F(X, asinh) F(X, atan) F(X, atan2) F(X, atanh) F(X, cbrt)    \
    F(X, ceil) F(X, copysign) F(X, cos) F(X, cosh) F(X, erf) F(X, erfc) F(X, exp) F(X, exp2)       \
    F(X, expm1) F(X, fabs) F(X, fdim) F(X, floor) F(X, fma) F(X, fmax) F(X, fmin) F(X, fmod)       \
    F(X, frexp) F(X, hypot) F(X, ilogb) F(X, ldexp) F(X, lgamma) F(X, llrint) F(X, llround)        \
    F(X, log) F(X, log10) F(X, log1p) F(X, log2) F(X, logb) F(X, lrint) F(X, lround) F(X, modf)    \
    F(X, nan) F(X, nearbyint) F(X, nextafter) F(X, nexttoward) F(X, pow) F(X, remainder)           \
    F(X, remquo) F(X, rint) F(X, round) F(X, scalbln) F(X, scalbn) F(X, sin) F(X, sincos)          \
    F(X, sinh) F(X, sqrt) F(X, tan) F(X, tanh) F(X, tgamma) F(X, trunc) F(X, isnan) F(X, signbit)  \
    F(X, __fpclassify) F(X, __isnan) F(X, __signbit) X(__fp_unordered_compare) X(signgam)          \
    F(X, cabs) F(X, cacos) F(X, cacosh) F(X, carg) F(X, casin) F(X, casinh) F(X, catan)            \
    F(X, catanh) F(X, ccos) F(X, ccosh) F(X, cexp) F(X, cimag) F(X, clog) F(X, conj) F(X, cpow)    \
    F(X, cproj) F(X, creal) F(X, csin) F(X, csinh) F(X, csqrt) F(X, ctan) F(X, ctanh)              \
    X(feclearexcept) X(fegetenv) X(fegetexceptflag) X(fegetround) X(feholdexcept)                  \
    X(feraiseexcept) X(fesetenv) X(fesetexceptflag) X(fesetround) X(fetestexcept) X(feupdateenv)   \
    X(j0) X(j1) X(jn) X(y0) X(y1) X(yn)

#define LATER_C(X)                                                                                 \
    X(atoll) X(btowc) X(fwide) X(imaxabs) X(imaxdiv) X(isblank) X(iswblank) X(llabs) X(lldiv)      \
    X(mbrlen) X(mbrtowc) X(mbsinit) X(mbsrtowcs) X(snprintf) X(strtod) X(strtof) X(strtoimax)      \
    X(strtold) X(strtoll) X(strtoull) X(strtoumax) X(vfscanf) X(vscanf) X(vsnprintf) X(vsscanf)    \
    X(wcrtomb) X(wcsrtombs) X(wcstof) X(wcstold) X(wcstoll) X(wcstoull) X(wctob) X(wmemchr)        \
    X(wmemcmp) X(wmemcpy) X(wmemmove) X(wmemset) X(_Exit) X(wcstoimax) X(wcstoumax) X(wctrans)      \
    X(towctrans) X(wctype) X(c16rtomb) X(c32rtomb) X(mbrtoc16) X(mbrtoc32) X(vfwscanf) X(vswscanf) \
    X(vwscanf)

/* What MinGW's headers put in place of C's names, which so reaches imported IR. */
#define IN_HEADERS(X)                                                                              \
    X(__acrt_iob_func) X(_CRT_MT) X(_fseeki64) X(_ftelli64) X(_lock_file) X(_unlock_file)          \
    X(_stat64i32) X(_fstat64i32) X(fopen64) X(fseeko64) X(ftello64) X(fgetpos64) X(fsetpos64)      \
    X(ftruncate64) X(lseek64) X(__strtod) X(__ms_vsnprintf) X(__mingw_printf) X(__mingw_fprintf)   \
    X(__mingw_sprintf) X(__mingw_snprintf) X(__mingw_asprintf) X(__mingw_vprintf)                  \
    X(__mingw_vfprintf) X(__mingw_vsprintf) X(__mingw_vsnprintf) X(__mingw_vasprintf)              \
    X(__mingw_vfscanf) X(__mingw_vsscanf) X(__mingw_vfwprintf) X(__mingw_vswprintf)                \
    X(__mingw_vsnwprintf) X(__mingw_vfwscanf) X(__mingw_vswscanf) X(__mingw_strtod)                \
    X(__mingw_strtof) X(__mingw_strtold) X(__mingw_wcstod) X(__mingw_wcstof) X(__mingw_wcstold)    \
    X(__mingw_access)

#define POSIX(X)                                                                                   \
    X(access) X(asprintf) X(basename) X(chdir) X(chmod) X(close) X(closedir) X(creat) X(dirname)   \
    X(dup) X(dup2) X(execl) X(execlp) X(execv) X(execve) X(execvp) X(fdopen) X(fileno) X(fseeko)   \
    X(fstat) X(ftello) X(ftruncate) X(getcwd) X(getopt) X(getopt_long) X(getpid) X(gettimeofday)   \
    X(isascii) X(isatty) X(itoa) X(lseek) X(memccpy) X(mempcpy) X(mkdir) X(mkstemp) X(mktemp)      \
    X(open) X(opendir) X(optarg) X(opterr) X(optind) X(optopt) X(pclose) X(popen) X(putenv)        \
    X(read) X(readdir) X(rewinddir) X(rmdir) X(setmode) X(sleep) X(stat) X(strcasecmp) X(strdup)   \
    X(stricmp) X(strncasecmp) X(strnicmp) X(strnlen) X(strtok_r) X(swab) X(toascii) X(truncate)    \
    X(tzset) X(umask) X(unlink) X(usleep) X(utime) X(vasprintf) X(wcsdup) X(wcsnlen) X(write)

#define HELPERS(X, M)                                                                              \
    X(___chkstk_ms) X(__main) X(__ashlti3) X(__ashrti3) X(__lshrti3) X(__multi3) X(__divti3)       \
    X(__udivti3) X(__modti3) X(__umodti3) X(__divmodti4) X(__udivmodti4) X(__popcountdi2)          \
    M(X, __fix, ti) M(X, __fixuns, ti) M(X, __floatti, ) M(X, __floatunti, )                       \
    X(__addtf3) X(__subtf3) X(__multf3) X(__divtf3) X(__negtf2) X(__eqtf2) X(__netf2) X(__lttf2)   \
    X(__letf2) X(__gttf2) X(__getf2) X(__unordtf2) X(__fixtfsi) X(__fixtfdi) X(__fixunstfsi)       \
    X(__fixunstfdi) X(__floatsitf) X(__floatditf) X(__floatunsitf) X(__floatunditf)                \
    X(__extendhfsf2) X(__extendhfdf2) X(__extendhfxf2) X(__extendhftf2) X(__extendsftf2)           \
    X(__extenddftf2) X(__extendxftf2) X(__truncsfhf2) X(__truncdfhf2) X(__truncxfhf2)              \
    X(__trunctfhf2) X(__trunctfsf2) X(__trunctfdf2) X(__trunctfxf2)                                \
    X(__powisf2) X(__powidf2) X(__powixf2) X(__powitf2) X(__mulsc3) X(__muldc3) X(__mulxc3)        \
    X(__divsc3) X(__divdc3) X(__divxc3) X(__emutls_get_address)                                    \
    X(_Unwind_Resume) X(_Unwind_RaiseException) X(_Unwind_DeleteException)                         \
    X(_GCC_specific_handler) X(__gcc_personality_seh0)

#define LINKED_IN(X) \
    MATHEMATICS(X, EACH_FLOAT) LATER_C(X) IN_HEADERS(X) POSIX(X) HELPERS(X, EACH_MODE)
/* clang-format on */

/* Under names of their own, since no header's idea of their types matters. */
#define DECLARE(name) extern char linked_##name[] __asm__(#name);
LINKED_IN(DECLARE)

void *linked_in_find(const char *name) {
#define ROW(name) {#name, linked_##name},
    static const struct {
        const char *name;
        void *address;
    } rows[] = {LINKED_IN(ROW)};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].name[0] == name[0] && strcmp(rows[i].name, name) == 0) return rows[i].address;
    return NULL;
}
