/* Tells a panic's trace about code that is in no file. That happens only on the way to abort, so
 * nothing here is given back. */
#include "jit/panic.h"

#include "code/runtime.h"
#include "host/memory_file.h"
#include "jit/known.h"
#include "object/elf.h"
#include "runtime/panic.h"

#include <string.h>

static bool write_debug_file(const KnownFunction *function, char *path, size_t capacity) {
    char *file = memory_file_map(function->debug_file_size, path, capacity);
    if (!file) return false;
    memcpy(file, function->debug_file, function->debug_file_size);
    elf_settle_debug_sections(file, elf_machine(target_host()));
    return true;
}

static bool name_code(const void *address, NamedCode *code) {
    KnownFunction function;
    if (!jit_function_at(address, &function)) return false;
    code->function = function.name;
    if (code->module == function.debug_file) return true;
    code->module = function.debug_file;
    if (!code->module || !write_debug_file(&function, code->debug_path, sizeof code->debug_path))
        code->debug_path[0] = '\0';
    return true;
}

static _Noreturn void raise_in_jit(const char *cause, const char *file, uint32_t line,
                                   uint32_t column, const uint64_t *words) {
    tn_rt_raise_panic(&(PanicSite){cause, file, line, column, words}, __builtin_return_address(0),
                      name_code);
}

void *jit_runtime_find(const char *name) {
    const RuntimeFunction *function = runtime_find(name);
    void *address = function ? function->address : NULL;
    return address == (void *)tn_rt_panic ? (void *)raise_in_jit : address;
}
