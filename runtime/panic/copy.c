/* The copy of the panic code that a link gives one executable or library. Nearly every program has
 * a check, so libtenon carries this compiled for its own machine. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#undef _FORTIFY_SOURCE

#include <string.h>

/* The program may export a function of its own as `open` or `strlen`. glibc has second names. */
#ifdef __GLIBC__
#pragma redefine_extname open __open
#pragma redefine_extname close __close
#pragma redefine_extname fflush _IO_fflush
#pragma redefine_extname fwrite _IO_fwrite
#pragma redefine_extname fprintf _IO_fprintf

const char *find_byte(const void *bytes, int byte) __asm__("__rawmemchr");
void copy_bytes(void *to, const void *from, size_t length) __asm__("__mempcpy");
#define strlen(text) ((size_t)(find_byte(text, 0) - (text)))
#define memcpy copy_bytes
#endif

#ifdef __ELF__
#define TN_RT_PANIC_API __attribute__((weak, visibility("hidden")))
#else
#define TN_RT_PANIC_API
#endif
#define TN_RT_PANIC_INNER static

#include "runtime/panic/frames.c"         /* NOLINT(bugprone-suspicious-include) */
#include "runtime/panic/frames_windows.c" /* NOLINT(bugprone-suspicious-include) */
#include "runtime/panic/raise.c"          /* NOLINT(bugprone-suspicious-include) */
#include "runtime/panic/trace.c"          /* NOLINT(bugprone-suspicious-include) */

#if defined(__APPLE__)
__attribute__((used, section("__TEXT," LINKED_MACHO_SECTION))) static const char linked_note[] =
    LINKED_NOTE_NAME;
#elif TN_RT_MARKED_GUARDS
__attribute__((used, section(".note.tenon"), aligned(4))) static const struct {
    ElfW(Nhdr) header;
    char name[8];
} linked_note = {{sizeof LINKED_NOTE_NAME, 0, 1}, LINKED_NOTE_NAME};
#elif defined(_WIN64)
__attribute__((used, section(LINKED_SECTION_NAME))) static const char linked_note[] = "Tenon";
#endif
