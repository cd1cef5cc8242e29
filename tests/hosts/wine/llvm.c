/* Stands for LLVM's DLL: each function calls that of Linux's LLVM. With ONLY_C it has the exports
 * of LLVM-C.dll, and otherwise those of MSYS2's libLLVM. */
#include "backend/llvm/functions.h"
#include "forward.h"

#define FORWARD_FAMILY(name)                \
    FORWARD_C(Initialize##name##TargetInfo) \
    FORWARD_C(Initialize##name##Target)     \
    FORWARD_C(Initialize##name##TargetMC)   \
    FORWARD_C(Initialize##name##AsmPrinter) \
    FORWARD_C(Initialize##name##AsmParser)

/* It takes a callback, and so is written out below. */
#define ContextSetDiagnosticHandler GetVersion
#define FORWARD_RENAMED(name) FORWARD_C(name)

/* clang-format off */
LLVM_FUNCTIONS(FORWARD_RENAMED)
FORWARD_FAMILY(X86) FORWARD_FAMILY(AArch64) FORWARD_FAMILY(ARM)
FORWARD_FAMILY(RISCV) FORWARD_FAMILY(SystemZ) FORWARD_FAMILY(WebAssembly)
    /* clang-format on */

    /* ---- Callbacks ---- */

    static void (*on_diagnostic)(void *diagnostic, void *data);
static void (*on_error)(void *data, const char *reason, bool wants_diagnostics);
static void *error_data;

static LINUX void pass_diagnostic(void *diagnostic, void *data) {
    on_diagnostic(diagnostic, data);
}

EXPORT void LLVMContextSetDiagnosticHandler(void *context, void *handler, void *data) {
    on_diagnostic = handler;
    ((void(LINUX *)(void *, void *, void *))find(__func__))(context, pass_diagnostic, data);
}

static LINUX void pass_error(const char *reason) {
    on_error(error_data, reason, false);
}

static void install(void *handler, void *data) {
    on_error = handler;
    error_data = data;
    ((void(LINUX *)(void))find("LLVMResetFatalErrorHandler"))();
    if (handler) ((void(LINUX *)(void *))find("LLVMInstallFatalErrorHandler"))(pass_error);
}

#ifdef ONLY_C

static void call_plain(void *handler, const char *reason, bool wants_diagnostics) {
    (void)wants_diagnostics;
    ((void (*)(const char *))handler)(reason);
}

EXPORT void LLVMInstallFatalErrorHandler(void *handler) {
    install(call_plain, handler);
}

EXPORT void LLVMResetFatalErrorHandler(void) {
    install(0, 0);
}

#else

EXPORT void
install_for_cxx(void *handler,
                void *data) __asm__("_ZN4llvm27install_fatal_error_handlerEPFvPvPKcbES0_");
void install_for_cxx(void *handler, void *data) {
    install(handler, data);
}

FORWARD(match_intrinsic, "_ZN4llvm9Intrinsic21getIntrinsicSignatureEjPNS_12FunctionTypeERNS_"
                         "15SmallVectorImplIPNS_4TypeEEE")

#endif
