/* Tenon's own exceptions: a value on the heap, behind the unwinder's header. */
#include "runtime/exception.h"

#if TN_RT_EXCEPTIONS

#include <stdlib.h>
#include <string.h>

#define EXCEPTION_CLASS "TNONVAL1"
enum { TAG_DIGITS = 16, CLASS_SIZE = 8 };

/* Libraries that users have built read it, so under this class it never changes. */
typedef struct Thrown {
    UnwindHeader header;
    char identity[TAG_DIGITS];
    const char *name;
    void *value, *block; /* the block from malloc holds both this and the value */
    size_t size;
    tn_witness destroy;
    const tn_metadata *type; /* for `destroy`, or NULL */
    ThrownRoots roots;
    size_t table_size; /* a copy follows the value, for the thrower may be unloaded first */
} Thrown;

static bool is_own_exception(const UnwindHeader *exception) {
    return memcmp(&exception->exception_class, EXCEPTION_CLASS, CLASS_SIZE) == 0;
}

static void spell_identity(const tn_metadata *type, char digits[TAG_DIGITS]) {
    for (int i = 0; i < TAG_DIGITS; i++)
        digits[i] = "0123456789abcdef"[type->descriptor.identity >> 4 * (TAG_DIGITS - 1 - i) & 15];
}

/* ---- Catching ---- */

bool tn_rt_holds(const UnwindHeader *exception, const char *tag) {
    return is_own_exception(exception) &&
           memcmp(((const Thrown *)exception)->identity, tag, TAG_DIGITS) == 0;
}

bool tn_rt_holds_dependent(const UnwindHeader *exception, const tn_metadata *type) {
    char digits[TAG_DIGITS];
    spell_identity(type, digits);
    return tn_rt_holds(exception, digits);
}

/* On Windows each library may have a heap of its own, so the thrower's copy frees the block. */
void tn_rt_catch(UnwindHeader *exception, void *value) {
    Thrown *thrown = (Thrown *)exception;
    memcpy(value, thrown->value, thrown->size);
    thrown->destroy = NULL;
    _Unwind_DeleteException(exception);
}

static void end_exception(_Unwind_Reason_Code reason, UnwindHeader *exception) {
    (void)reason;
    const Thrown *thrown = (Thrown *)exception;
    if (thrown->destroy) thrown->destroy(thrown->value, thrown->value, thrown->type);
    tn_rt_unlist_roots(&thrown->roots);
    free(thrown->block);
}

#ifdef __APPLE__
/* Its linker refuses even a weak import that nothing defines. */
#define begin_cxx_catch NULL
#define end_cxx_catch NULL
#else
__attribute__((weak)) void *begin_cxx_catch(void *exception) __asm__("__cxa_begin_catch");
__attribute__((weak)) void end_cxx_catch(void) __asm__("__cxa_end_catch");
#endif

#if defined(_WIN32) && !defined(__clang__)
/* MinGW's gcc forgets that an import is weak if only its address is taken. */
__asm__(".weak __cxa_begin_catch\n.weak __cxa_end_catch");
#endif

#ifdef __APPLE__
#include <dlfcn.h>

static void *find_cxx_function(const char *name) {
    return dlsym(RTLD_DEFAULT, name);
}
#elif defined(__ELF__)
__attribute__((weak)) void *find_loaded(void *library, const char *name) __asm__("dlsym");

static void *find_cxx_function(const char *name) {
    return find_loaded ? find_loaded(NULL, name) : NULL;
}
#else
void *find_library(const char *name) __asm__("GetModuleHandleA");
void *find_loaded(void *library, const char *name) __asm__("GetProcAddress");

static void *find_cxx_function(const char *name) {
    void *library = find_library("libstdc++-6.dll");
    return library ? find_loaded(library, name) : NULL;
}
#endif

/* The last four bytes of a class name the language. Except on ARM it is a number, read downward. */
static bool is_cxx_exception(const UnwindHeader *exception) {
#ifdef __arm__
    return memcmp((const char *)&exception->exception_class + 4, "C++", 3) == 0;
#else
    return (exception->exception_class >> 8 & 0xffffff) == ('C' << 16 | '+' << 8 | '+');
#endif
}

/* C++ counts an exception as uncaught until it has itself been told of a catch. Its library may
 * have been loaded after this code. */
static bool release_through_cxx(UnwindHeader *exception) {
    void *(*begin)(void *exception) = begin_cxx_catch;
    void (*end)(void) = end_cxx_catch;
    if (!begin) {
        begin = (void *(*)(void *))find_cxx_function("__cxa_begin_catch");
        end = (void (*)(void))find_cxx_function("__cxa_end_catch");
    }
    if (!begin || !end) return false;
    begin(exception);
    end();
    return true;
}

void tn_rt_release_exception(UnwindHeader *exception) {
    if (is_cxx_exception(exception) && release_through_cxx(exception)) return;
    _Unwind_DeleteException(exception);
}

/* ---- Throwing ---- */

static size_t report_uncaught(const char **uncaught, const char *text) {
    *uncaught = text;
    return strlen(text);
}

size_t tn_rt_rethrow(const char **uncaught, UnwindHeader *exception) {
    _Unwind_Resume_or_Rethrow(exception);
    const char *name =
        is_own_exception(exception) ? ((Thrown *)exception)->name : "one of another language";
    tn_rt_release_exception(exception);
    return report_uncaught(uncaught, name);
}

static char *aligned_within(char *block, size_t alignment) {
    return block + (-(uintptr_t)block & (alignment - 1));
}

static void list_roots(Thrown *thrown) {
    ThrownRoots *roots = &thrown->roots;
    roots->value = thrown->value;
    roots->table = memcpy((char *)thrown->value + thrown->size, roots->table, thrown->table_size);
    tn_rt_list_roots(roots, roots->link);
}

/* `model` has all but what depends on the block. */
static size_t throw_copy(const char **uncaught, const Thrown *model, const void *value,
                         size_t alignment) {
    char *block =
        malloc(_Alignof(Thrown) + sizeof(Thrown) + alignment + model->size + model->table_size);
    if (!block) return report_uncaught(uncaught, "there was no memory to throw it");
    Thrown *thrown = memcpy(aligned_within(block, _Alignof(Thrown)), model, sizeof *model);
    memcpy(&thrown->header.exception_class, EXCEPTION_CLASS, CLASS_SIZE);
    thrown->header.exception_cleanup = end_exception;
    thrown->block = block;
    thrown->value = aligned_within((char *)(thrown + 1), alignment);
    if (model->size) memcpy(thrown->value, value, model->size);
    if (model->roots.link) list_roots(thrown);
    _Unwind_RaiseException(&thrown->header);
    _Unwind_DeleteException(&thrown->header);
    return report_uncaught(uncaught, model->name);
}

size_t tn_rt_throw(const char **uncaught, const void *value, const char *tag, size_t size,
                   size_t alignment, tn_witness destroy) {
    return tn_rt_throw_roots(uncaught, value, tag, size, alignment, destroy, NULL, NULL, 0);
}

size_t tn_rt_throw_roots(const char **uncaught, const void *value, const char *tag, size_t size,
                         size_t alignment, tn_witness destroy, ThrownRoots **list,
                         const unsigned char *table, size_t table_size) {
    Thrown model = {.name = tag + TAG_DIGITS + 1,
                    .size = size,
                    .destroy = destroy,
                    .roots = {.link = list, .table = table},
                    .table_size = table_size};
    memcpy(model.identity, tag, TAG_DIGITS);
    return throw_copy(uncaught, &model, value, alignment);
}

size_t tn_rt_throw_dependent(const char **uncaught, const void *value, const tn_metadata *type) {
    const tn_descriptor *described = &type->descriptor;
    Thrown model = {
        .name = described->name, .size = described->size, .destroy = type->destroy, .type = type};
    spell_identity(type, model.identity);
    return throw_copy(uncaught, &model, value, described->alignment);
}

#endif
