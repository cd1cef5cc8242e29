/* Tenon's personality: it tells the unwinder where an exception lands in a frame, if anywhere.
 *
 * It reads the same tables as C++'s does, which is what LLVM writes for any personality. Their
 * types are tags, or null for anything. Each phase reads them afresh, so nothing is kept in an
 * exception, which may be another language's. */
#include "runtime/exception.h"
#include "runtime/guard.h"

#if TN_RT_EXCEPTIONS

#include <string.h>

/* ---- Numbers: the Linux Standard Base's "DWARF Exception Header Encoding" ---- */

enum {
    ENCODED_ADDRESS = 0x00,
    ENCODED_UNSIGNED_LEB = 0x01,
    ENCODED_8_BYTES = 0x04,
    ENCODED_WIDTH = 0x07, /* a mask; what is left of it is 3, for 4 bytes */
    ENCODED_4_SIGNED = 0x0b,
    ENCODED_RELATIVE = 0x10,
    ENCODED_INDIRECT = 0x80,
    ENCODED_NOTHING = 0xff,
};

static uintptr_t read_leb(const uint8_t **at, bool is_signed) {
    uintptr_t number = 0;
    unsigned shift = 0, byte;
    do {
        byte = *(*at)++;
        if (shift < 8 * sizeof number) number |= (uintptr_t)(byte & 0x7f) << shift;
        shift += 7;
    } while (byte & 0x80);
    bool is_negative = is_signed && byte & 0x40 && shift < 8 * sizeof number;
    return is_negative ? number | UINTPTR_MAX << shift : number;
}

static size_t encoded_size(unsigned encoding) {
    unsigned width = encoding & ENCODED_WIDTH;
    return width == ENCODED_ADDRESS ? sizeof(void *) : width == ENCODED_8_BYTES ? 8 : 4;
}

static uintptr_t read_number(const uint8_t **at, unsigned encoding) {
    if (encoding == ENCODED_UNSIGNED_LEB) return read_leb(at, false);
    union {
        int32_t narrow;
        int64_t wide;
    } number;
    size_t size = encoded_size(encoding);
    memcpy(&number, *at, size);
    *at += size;
    return size == 4 ? (uintptr_t)(intptr_t)number.narrow : (uintptr_t)number.wide;
}

static const char *read_address(const uint8_t *field, unsigned encoding) {
    uintptr_t base = encoding & ENCODED_RELATIVE ? (uintptr_t)field : 0;
    uintptr_t number = read_number(&field, encoding);
    if (number == 0) return NULL;
    return encoding & ENCODED_INDIRECT ? *(const char **)(base + number)
                                       : (const char *)(base + number);
}

/* ---- The table ---- */

typedef struct LandingTable {
    const uint8_t *ranges, *actions, *types_end;
    unsigned range_encoding, type_encoding;
} LandingTable;

static LandingTable read_landing_table(const uint8_t *at) {
    LandingTable table = {.type_encoding = at[1]};
    at += 2; /* no table of Tenon's moves the origin of its landings */
    if (table.type_encoding != ENCODED_NOTHING) {
        uintptr_t distance = read_leb(&at, false);
        table.types_end = at + distance;
    }
#ifdef __arm__
    /* Whatever the table says, R_ARM_TARGET2 means this on Linux. */
    table.type_encoding = ENCODED_INDIRECT | ENCODED_RELATIVE | ENCODED_4_SIGNED;
#endif
    table.range_encoding = *at++;
    uintptr_t size = read_leb(&at, false);
    table.ranges = at;
    table.actions = at + size;
    return table;
}

typedef struct Verdict {
    uintptr_t landing; /* zero if the exception passes the frame by */
    intptr_t selector; /* zero if it only cleans up there */
} Verdict;

/* Nothing may catch what is forced through the frames: a panic, or a thread's cancellation. */
typedef struct Passing {
    const UnwindHeader *exception;
    bool is_forced;
} Passing;

static bool is_caught(const LandingTable *table, intptr_t selector, Passing passing) {
    if (selector <= 0 || passing.is_forced) return false;
    const uint8_t *field = table->types_end - (size_t)selector * encoded_size(table->type_encoding);
    const char *tag = read_address(field, table->type_encoding);
    return !tag || tn_rt_holds(passing.exception, tag);
}

static Verdict follow_actions(const LandingTable *table, const uint8_t *at, uintptr_t landing,
                              Passing passing) {
    Verdict verdict = {0, 0};
    for (;;) {
        intptr_t selector = (intptr_t)read_leb(&at, true);
        if (is_caught(table, selector, passing)) return (Verdict){landing, selector};
        if (selector == 0) verdict.landing = landing;
        const uint8_t *link = at;
        intptr_t distance = (intptr_t)read_leb(&at, true);
        if (distance == 0) return verdict;
        at = link + distance;
    }
}

static Verdict judge_landing(struct _Unwind_Context *frame, Passing passing) {
    const uint8_t *data = (const uint8_t *)_Unwind_GetLanguageSpecificData(frame);
    if (!data) return (Verdict){0, 0};
    LandingTable table = read_landing_table(data);
    uintptr_t function = _Unwind_GetRegionStart(frame);
    uintptr_t offset = _Unwind_GetIP(frame) - 1 - function; /* of the call's last byte */
    for (const uint8_t *at = table.ranges; at < table.actions;) {
        uintptr_t start = read_number(&at, table.range_encoding);
        uintptr_t size = read_number(&at, table.range_encoding);
        uintptr_t landing = read_number(&at, table.range_encoding), action = read_leb(&at, false);
        if (offset - start >= size) continue;
        if (!landing) break;
        if (!action) return (Verdict){function + landing, 0};
        return follow_actions(&table, table.actions + action - 1, function + landing, passing);
    }
    return (Verdict){0, 0};
}

static _Unwind_Reason_Code decide(struct _Unwind_Context *frame, UnwindHeader *exception,
                                  bool is_searching, bool is_forced) {
    Verdict verdict = judge_landing(frame, (Passing){exception, is_forced});
    if (is_searching) return verdict.selector ? _URC_HANDLER_FOUND : _URC_CONTINUE_UNWIND;
    if (!verdict.landing) return _URC_CONTINUE_UNWIND;
    _Unwind_SetGR(frame, __builtin_eh_return_data_regno(0), (uintptr_t)exception);
    _Unwind_SetGR(frame, __builtin_eh_return_data_regno(1), (uintptr_t)verdict.selector);
    _Unwind_SetIP(frame, verdict.landing);
    return _URC_INSTALL_CONTEXT;
}

/* ---- The unwinders ---- */

#ifdef __arm__

_Unwind_Reason_Code leave_arm_frame(UnwindHeader *exception,
                                    struct _Unwind_Context *frame) __asm__("__gnu_unwind_frame");

/* In ARM's exception handling ABI the personality itself steps over a frame. libgcc finds the
 * frame's table through the exception, which it expects in r12. */
_Unwind_Reason_Code tn_rt_personality(_Unwind_State state, UnwindHeader *exception,
                                      struct _Unwind_Context *frame) {
    unsigned phase = state & _US_ACTION_MASK;
    _Unwind_SetGR(frame, 12, (uintptr_t)exception);
    _Unwind_Reason_Code reason =
        phase == _US_UNWIND_FRAME_RESUME
            ? _URC_CONTINUE_UNWIND
            : decide(frame, exception, phase == _US_VIRTUAL_UNWIND_FRAME, state & _US_FORCE_UNWIND);
    /* C++'s personality would take an earlier catch's note for its own, and land there again. */
    if (reason == _URC_HANDLER_FOUND) exception->barrier_cache.sp = _Unwind_GetGR(frame, 13);
    if (reason != _URC_CONTINUE_UNWIND) return reason;
    return leave_arm_frame(exception, frame) == _URC_OK ? reason : _URC_FAILURE;
}

#else

static _Unwind_Reason_Code decide_by_actions(int version, _Unwind_Action actions,
                                             _Unwind_Exception_Class language,
                                             UnwindHeader *exception,
                                             struct _Unwind_Context *frame) {
    if (version != 1) return _URC_FATAL_PHASE1_ERROR;
    /* Windows' unwinder does not say that a panic is forced. */
    bool is_forced =
        actions & _UA_FORCE_UNWIND || memcmp(&language, PANIC_CLASS, sizeof language) == 0;
    return decide(frame, exception, actions & _UA_SEARCH_PHASE, is_forced);
}

#ifdef __SEH__

int adapt_windows_call(void *record, void *frame, void *registers, void *dispatcher,
                       _Unwind_Personality_Fn personality) __asm__("_GCC_specific_handler");

int tn_rt_personality(void *record, void *frame, void *registers, void *dispatcher) {
    return adapt_windows_call(record, frame, registers, dispatcher, decide_by_actions);
}

#else

_Unwind_Reason_Code tn_rt_personality(int version, _Unwind_Action actions,
                                      _Unwind_Exception_Class language, UnwindHeader *exception,
                                      struct _Unwind_Context *frame) {
    return decide_by_actions(version, actions, language, exception, frame);
}

#endif
#endif
#endif
