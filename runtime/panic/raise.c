/* A panic: its message with the values in it, and where that goes. */
#include "runtime/panic.h"

#include "runtime/guard.h"
#include "runtime/panic/frames.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#define CALLBACK_NOTE \
    "note: a panic does not cross the host's callback; guard the call that it makes\n"

enum { NUMBER_SIZE = 48, LONGEST_KEPT_PATH = 240 };

/* Standard error, or a guard's message, which is cut short where it is full. */
typedef struct PanicOutput {
    char *kept;
    size_t room;
} PanicOutput;

static void say_bytes(PanicOutput *out, const char *bytes, size_t length) {
    if (!out->kept) {
        fwrite(bytes, 1, length, stderr);
        return;
    }
    if (length > out->room) {
        length = out->room;
        while (length > 0 && (bytes[length] & 0xc0) == 0x80) length--; /* whole characters */
        out->room = length;
    }
    if (length) memcpy(out->kept, bytes, length);
    out->kept += length;
    out->room -= length;
}

static void say(PanicOutput *out, const char *text) {
    say_bytes(out, text, strlen(text));
}

/* ---- Values ---- */

/* In 32-bit pieces, since not every target's C has a wider integer than 64 bits. */
static void say_magnitude(PanicOutput *out, uint64_t low, uint64_t high) {
    uint32_t pieces[] = {(uint32_t)(high >> 32), (uint32_t)high, (uint32_t)(low >> 32),
                         (uint32_t)low};
    char text[NUMBER_SIZE], *end = text + sizeof text, *digit = end;
    do {
        uint64_t rest = 0;
        for (int i = 0; i < 4; i++) {
            rest = rest << 32 | pieces[i];
            pieces[i] = (uint32_t)(rest / 10);
            rest %= 10;
        }
        *--digit = (char)('0' + rest);
    } while (pieces[0] | pieces[1] | pieces[2] | pieces[3]);
    say_bytes(out, digit, (size_t)(end - digit));
}

static void say_integer(PanicOutput *out, uint64_t low, uint64_t high, unsigned bits,
                        bool is_signed) {
    if (bits <= 64) {
        uint64_t above = bits < 64 ? UINT64_MAX << bits : 0;
        high = is_signed && low >> (bits - 1) & 1 ? UINT64_MAX : 0;
        low = (low & ~above) | (high & above);
    }
    if (is_signed && high >> 63) {
        say(out, "-");
        high = ~high + (low == 0);
        low = -low;
    }
    say_magnitude(out, low, high);
}

/* Not every target's C has the type. */
static float widen_half(uint32_t half) {
    uint32_t exponent = half >> 10 & 31, fraction = half & 1023;
    float size = exponent == 31  ? (fraction ? __builtin_nanf("") : __builtin_inff())
                 : exponent == 0 ? (float)fraction * 0x1p-24F
                                 : (float)(1024 + fraction) * 0x1p-25F * (float)(1U << exponent);
    return half >> 15 & 1 ? -size : size;
}

/* In the fewest digits that give the number back, and with a point in every locale. */
static void say_float(PanicOutput *out, uint64_t word, unsigned bits) {
    uint32_t narrow_word = (uint32_t)word;
    float narrow;
    double number;
    memcpy(&narrow, &narrow_word, sizeof narrow);
    memcpy(&number, &word, sizeof number);
    if (bits == 16) narrow = widen_half(narrow_word);
    if (bits <= 32) number = narrow;
    char text[NUMBER_SIZE] = "nan";
    for (int digits = 6; digits <= 17 && !__builtin_isnan(number); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (bits <= 32 ? (float)strtod(text, NULL) == narrow : strtod(text, NULL) == number) break;
    }
    size_t whole = strspn(text, "+-0123456789aefin");
    say_bytes(out, text, whole);
    if (!text[whole]) return;
    say(out, ".");
    say(out, text + whole + strcspn(text + whole, "0123456789"));
}

/* Returns how many words it took. */
static size_t say_value(PanicOutput *out, PanicValue kind, unsigned bits, const uint64_t *words) {
    char text[NUMBER_SIZE];
    switch (kind) {
    case PANIC_TEXT: say_bytes(out, (const char *)(uintptr_t)words[0], (size_t)words[1]); return 2;
    case PANIC_FLOAT: say_float(out, *words, bits); return 1;
    case PANIC_BOOL: say(out, *words ? "true" : "false"); return 1;
    case PANIC_ADDRESS:
        snprintf(text, sizeof text, "0x%llx", (unsigned long long)*words);
        say(out, text);
        return 1;
    default:
        say_integer(out, *words, bits > 64 ? words[1] : 0, bits, kind == PANIC_SIGNED);
        return bits > 64 ? 2 : 1;
    }
}

static void say_detail(PanicOutput *out, const char *detail, const uint64_t *words) {
    size_t at = 0;
    for (const char *next; (next = strchr(detail, PANIC_VALUE)); detail = next + 2) {
        say_bytes(out, detail, (size_t)(next++ - detail));
        const uint64_t *value = &words[at];
        uint64_t operand;
        if (*next == PANIC_LESS_OTHER || *next == PANIC_PLUS_OTHER) {
            operand = *next++ == PANIC_LESS_OTHER ? *value - words[!at] : *value + words[!at];
            value = &operand;
        }
        at += say_value(out, (PanicValue)next[0], (uint8_t)next[1], value);
    }
    say(out, detail);
}

/* ---- The message ---- */

static void say_message(PanicOutput *out, const PanicSite *site) {
    const char *file = site->file;
    if (out->kept && strlen(file) > LONGEST_KEPT_PATH) {
        say(out, "...");
        file += strlen(file) - LONGEST_KEPT_PATH;
        while ((*file & 0xc0) == 0x80) file++;
    }
    say(out, file);
    say(out, ":");
    say_magnitude(out, site->line, 0);
    say(out, ":");
    say_magnitude(out, site->column, 0);
    say(out, ": panic: ");
    say(out, site->cause);
    if (site->words) say_detail(out, site->cause + strlen(site->cause) + 1, site->words);
}

static const char *keep_message(const PanicSite *site, tn_problem *storage) {
    PanicOutput out = {storage->message, sizeof storage->message - 1};
    say_message(&out, site);
    *out.kept = '\0';
    return storage->message;
}

/* It returns if there is no guard, or with a note on why the one that there is cannot be used. */
#if TN_RT_MARKED_GUARDS
static const char *leave_through_guard(const PanicSite *site, const void *handler) {
    tn_problem storage;
    FoundGuard guard = tn_rt_find_guard();
    if (!guard.leave) return "";
    if (!tn_rt_is_in_callback(handler)) guard.leave(guard.base, keep_message(site, &storage));
    return CALLBACK_NOTE;
}
#elif defined(_WIN64)
static const char *leave_through_guard(const PanicSite *site, const void *handler) {
    tn_problem storage;
    FoundGuard guard = tn_rt_find_guard(handler);
    if (!guard.base) return "";
    if (!guard.is_past_callback) tn_rt_leave_guard(&guard, keep_message(site, &storage));
    return CALLBACK_NOTE;
}
#else
_Thread_local ChainedGuard *tn_rt_innermost_guard;

static const char *leave_through_guard(const PanicSite *site, const void *handler) {
    (void)handler;
    tn_problem storage;
    ChainedGuard *guard = tn_rt_innermost_guard;
    if (guard) guard->leave(guard, keep_message(site, &storage));
    return "";
}
#endif

_Noreturn void tn_rt_raise_panic(const PanicSite *site, const void *handler, CodeNamer namer) {
    const char *note = leave_through_guard(site, handler);
    fflush(NULL); /* what the program has printed comes out first, and abort would drop it */
#if defined(_WIN32)
    _setmode(_fileno(stderr), _O_BINARY);
#elif !defined(__wasm__)
    flockfile(stderr); /* so that threads that panic together do not mix their lines */
#endif
    PanicOutput out = {NULL, 0};
    say_message(&out, site);
    say(&out, "\n");
    fflush(stderr);
    tn_rt_print_trace(handler, namer);
    say(&out, note);
    fflush(stderr);
#if !defined(_WIN32) && !defined(__wasm__)
    funlockfile(stderr);
#endif
    abort();
}

_Noreturn void tn_rt_panic(const char *cause, const char *file, uint32_t line, uint32_t column,
                           const uint64_t *words) {
#ifdef __wasm__
    const void *handler = NULL;
#else
    const void *handler = __builtin_return_address(0);
#endif
    tn_rt_raise_panic(&(PanicSite){cause, file, line, column, words}, handler, NULL);
}
