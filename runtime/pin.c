/* A library that someone else linked may lack `-z nodelete`, and so is held open from when it first
 * makes metadata. On Linux only the prebuilt runtime has this, for Tenon's own links set the flag.
 * Apple's linker has no such flag. */
#include "runtime/life.h"

#if defined(__linux__) && defined(_GNU_SOURCE)
#include <dlfcn.h>
#include <sys/auxv.h>

void tn_rt_pin_library(const void *address) {
    Dl_info own, program;
    if (dladdr(address, &own) && dladdr((const void *)getauxval(AT_PHDR), &program) &&
        own.dli_fbase != program.dli_fbase)
        dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}
#elif defined(__APPLE__)
#include <dlfcn.h>
#include <mach-o/loader.h>

void tn_rt_pin_library(const void *address) {
    Dl_info own;
    if (dladdr(address, &own) &&
        ((const struct mach_header_64 *)own.dli_fbase)->filetype != MH_EXECUTE)
        dlopen(own.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
}
#endif
