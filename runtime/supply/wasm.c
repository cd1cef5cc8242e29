/* What a WebAssembly link may lack. */

/* Debian builds compiler-rt with a stack protector, which its wasi-libc lacks. */
__attribute__((weak, visibility("hidden"))) unsigned long __stack_chk_guard = 0xff0a0d00;

__attribute__((weak, visibility("hidden"))) void __stack_chk_fail(void) {
    __builtin_trap();
}

#ifndef __wasi__
void __wasm_call_ctors(void);

/* Unless something calls the constructors, the linker has every export run them again. */
__attribute__((weak, visibility("default"))) void _initialize(void) {
    __wasm_call_ctors();
}
#endif
