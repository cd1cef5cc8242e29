/* One key serves every copy of the runtime in a process, and the C library frees its blocks. So a
 * library that is unloaded has nothing to give back, and leaves nothing behind. */
#include "runtime/per_thread.h"

#ifdef __APPLE__
#include "runtime/life.h"
#include "runtime/section_macos.h"

#include <mach-o/dyld.h>
#include <pthread.h>
#include <stdlib.h>

#define KEY_SECTION "__tenon_thread1"

/* One more than the key, once this copy knows it. */
__attribute__((used, section("__DATA," KEY_SECTION))) static uintptr_t known_key;

static uintptr_t key_of_other_copy(void) {
    for (uint32_t i = 0; i < _dyld_image_count(); i++) {
        const struct mach_header *header = _dyld_get_image_header(i);
        if (!header || header->flags & MH_DYLIB_IN_CACHE) continue;
        const uintptr_t *key = tn_rt_section_of(header, "__DATA", KEY_SECTION);
        if (key && *key) return *key;
    }
    return 0;
}

/* The copy that makes the key stays, to tell the later ones. A host's is the first. */
static void find_key(void) {
    uintptr_t found = key_of_other_copy();
    if (!found) {
        pthread_key_t key;
        if (pthread_key_create(&key, free) != 0) abort();
        found = key + 1;
        tn_rt_pin_library(&known_key);
    }
    __atomic_store_n(&known_key, found, __ATOMIC_RELEASE);
}

/* While constructors run, dyld lets no other thread load or unload anything. */
__attribute__((constructor)) static void learn_key(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_key);
}

/* Without memory the process ends, as it does for a thread-local of dyld's. */
PerThread *tn_rt_per_thread(void) {
    if (!__atomic_load_n(&known_key, __ATOMIC_ACQUIRE)) learn_key();
    PerThread *own = pthread_getspecific(known_key - 1);
    if (!own && (!(own = calloc(1, sizeof *own)) || pthread_setspecific(known_key - 1, own) != 0))
        abort();
    return own;
}
#endif
