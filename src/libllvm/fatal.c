/* LLVM can be told a handler, but not asked for the one that it has. So its two variables are found
 * once, by watching what installing a handler changes, and are read from then on. */
#include "libllvm/fatal.h"

#include "base/heap.h"
#include "host/image.h"
#include "host/library.h"
#include "host/thread.h"

#include <stdio.h>
#include <string.h>

typedef void (*HandlerFunction)(void *data, const char *reason, bool wants_diagnostics);
typedef void (*Installer)(HandlerFunction function, void *data);
typedef void (*PlainHandler)(const char *reason);

typedef struct Handler {
    HandlerFunction function;
    void *data;
} Handler;

static struct {
    Installer install;
    void (*install_plain)(PlainHandler handler);
    void (*reset)(void);
    const uintptr_t *function, *data; /* LLVM's variables */
    Lock lock;
    uint32_t borrowers;
    Handler hosts;
    void (*on_fatal)(const char *reason);
} loan;

static void handle_error(void *data, const char *reason, bool wants_diagnostics) {
    (void)data;
    if (loan.on_fatal) loan.on_fatal(reason);
    if (loan.hosts.function)
        loan.hosts.function(loan.hosts.data, reason, wants_diagnostics);
    else
        fprintf(stderr, "LLVM ERROR: %s\n", reason);
}

static const uintptr_t *find_word(Words words, uintptr_t value) {
    for (size_t i = 0; i < words.count; i++)
        if (words.first[i] == value) return &words.first[i];
    return NULL;
}

/* ---- A library with the C API alone, such as LLVM-C.dll. Each handler is then a plain one. ----
 */

static void call_plain(void *handler, const char *reason, bool wants_diagnostics) {
    (void)wants_diagnostics;
    ((PlainHandler)handler)(reason);
}

static void handle_plainly(const char *reason) {
    handle_error(NULL, reason, false);
}

static void install_plainly(HandlerFunction function, void *data) {
    if (function)
        loan.install_plain(function == handle_error ? handle_plainly : (PlainHandler)data);
    else
        loan.reset();
}

/* ---- The loan ---- */

/* Gives the installer's address. The C API's cannot put back a handler that came through C++'s. */
static void *find_installer(void *handle) {
    void *install = library_find(handle, "_ZN4llvm27install_fatal_error_handlerEPFvPvPKcbES0_");
    loan.install = install ? (Installer)install : install_plainly;
    if (install) return install;
    loan.reset = library_find(handle, "LLVMResetFatalErrorHandler");
    loan.install_plain = library_find(handle, "LLVMInstallFatalErrorHandler");
    return loan.reset ? (void *)loan.install_plain : NULL;
}

/* What LLVM's variable holds while the handler is borrowed. */
static uintptr_t own_handler(void) {
    return loan.install_plain ? (uintptr_t)handle_plainly : (uintptr_t)handle_error;
}

static Handler handler_from(uintptr_t function, uintptr_t data) {
    return (Handler){loan.install_plain && function ? call_plain : (HandlerFunction)function,
                     (void *)data};
}

bool llvm_find_fatal_handler(void *handle) {
    Words now = image_zeroed_variables(find_installer(handle));
    Heap heap = {0};
    uintptr_t *before = now.count ? heap_allocate(&heap, now.count * sizeof *before) : NULL;
    if (!before) return false;
    memcpy(before, now.first, now.count * sizeof *before);
    loan.install(handle_error, &loan);
    loan.function = find_word(now, own_handler());
    loan.data = loan.install_plain ? loan.function : find_word(now, (uintptr_t)&loan);
    bool is_found = loan.function && loan.data;
    if (is_found)
        loan.hosts = handler_from(before[loan.function - now.first], before[loan.data - now.first]);
    loan.install(loan.hosts.function, loan.hosts.data);
    heap_free(&heap, before);
    return is_found;
}

static bool is_borrowed(void) {
    return *loan.function == own_handler();
}

void llvm_borrow_fatal_handler(void (*on_fatal)(const char *reason)) {
    lock_take(&loan.lock);
    loan.borrowers++;
    if (!is_borrowed()) {
        loan.on_fatal = on_fatal;
        loan.hosts = handler_from(*loan.function, *loan.data);
        loan.install(handle_error, &loan);
    }
    lock_drop(&loan.lock);
}

/* A handler that the host has installed meanwhile stays. */
void llvm_return_fatal_handler(void) {
    lock_take(&loan.lock);
    if (--loan.borrowers == 0 && is_borrowed()) loan.install(loan.hosts.function, loan.hosts.data);
    lock_drop(&loan.lock);
}
