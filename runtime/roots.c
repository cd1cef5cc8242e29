/* Finds the frames that have roots with the system's unwinder. */
#include "runtime/root_walk.h"

#include <stdbool.h>
#include <string.h>

#ifdef TN_RT_ROOTS

typedef struct RootFrame {
    uintptr_t function, resumes_at;
    uintptr_t bottom, top;
    uintptr_t address; /* as IR_FRAME_ADDRESS */
} RootFrame;

static bool has_root_mark(uintptr_t function) {
    return function &&
           memcmp((const char *)function + ROOT_MARK_SIZE, OWN_ROOT_MARK, ROOT_MARK_SIZE) == 0;
}

/* Nothing is read through a word until it is known to point into the function. */
__attribute__((no_sanitize_address)) static bool is_record_of(const RootFrame *frame,
                                                              const uintptr_t *words) {
    uintptr_t code = words[RECORD_CODE], key;
    if (words[RECORD_FRAME] != frame->address || code <= frame->function ||
        code > frame->resumes_at - sizeof key)
        return false;
    memcpy(&key, (const void *)code, sizeof key);
    return words[RECORD_SELF] == (uintptr_t)words + key;
}

static void visit_frame(RootWalk *walk, const RootFrame *frame) {
    size_t header_size = RECORD_HOMES * sizeof(void *);
    for (uintptr_t at = frame->bottom; at + header_size < frame->top; at += sizeof(void *)) {
        if (!is_record_of(frame, (const uintptr_t *)at)) continue;
        tn_rt_visit_record(walk, (void **)at);
        return;
    }
}

#ifdef _WIN64

#include <windows.h>

static void walk_frames(RootWalk *walk) {
    CONTEXT registers;
    RtlCaptureContext(&registers);
    for (;;) {
        DWORD64 image, established;
        void *handler_data;
        RUNTIME_FUNCTION *entry = RtlLookupFunctionEntry(registers.Rip, &image, NULL);
        if (!entry) return;
        RootFrame frame = {image + entry->BeginAddress, registers.Rip, registers.Rsp, 0, 0};
        RtlVirtualUnwind(UNW_FLAG_NHANDLER, image, registers.Rip, entry, &registers, &handler_data,
                         &established, NULL);
        frame.top = registers.Rsp;
        frame.address = established;
        if (has_root_mark(frame.function)) visit_frame(walk, &frame);
    }
}

#elif defined(__APPLE__)

#include <unwind.h>

#ifdef __aarch64__
enum { FRAME_POINTER = 29 };
#else
enum { FRAME_POINTER = 6 };
#endif

/* Apple's unwinder may not show the caller of `main`, but there each frame ends with the saved
 * frame pointer and the return address. Its linkers merge the compact entries of neighbouring
 * functions, and so a marked one never has such an entry. */
static _Unwind_Reason_Code meet_frame(struct _Unwind_Context *context, void *walk) {
    uintptr_t function = _Unwind_GetRegionStart(context);
    if (!has_root_mark(function)) return _URC_NO_REASON;
    uintptr_t address = _Unwind_GetGR(context, FRAME_POINTER);
    visit_frame(walk, &(RootFrame){function, _Unwind_GetIP(context), _Unwind_GetCFA(context),
                                   address + 2 * sizeof(void *), address});
    return _URC_NO_REASON;
}

static void walk_frames(RootWalk *walk) {
    _Unwind_Backtrace(meet_frame, walk);
}

#else

#include <unwind.h>

/* A frame waits for its caller's, which tells where it ends. */
typedef struct RootUnwinding {
    RootWalk *walk;
    RootFrame waiting; /* its function is zero when there is none */
} RootUnwinding;

/* On AArch64 the saved frame pointer lies at no fixed distance from the frame's end. */
static uintptr_t root_frame_address(const RootFrame *frame) {
#if defined(__aarch64__)
    return frame->address;
#elif defined(__riscv)
    return frame->top;
#elif defined(__s390x__)
    return frame->top - 160;
#else
    return frame->top - 2 * sizeof(void *);
#endif
}

/* What the unwinder calls a frame's address is that of its callee, and so its own bottom. */
static _Unwind_Reason_Code meet_frame(struct _Unwind_Context *context, void *data) {
    RootUnwinding *unwinding = data;
    RootFrame *frame = &unwinding->waiting;
    uintptr_t boundary = _Unwind_GetCFA(context), function = _Unwind_GetRegionStart(context);
    if (frame->function) {
        frame->top = boundary;
        frame->address = root_frame_address(frame);
        visit_frame(unwinding->walk, frame);
    }
    *frame = (RootFrame){0};
    if (!_Unwind_GetIP(context) || !has_root_mark(function)) return _URC_NO_REASON;
    *frame = (RootFrame){function, _Unwind_GetIP(context), boundary, 0, 0};
#ifdef __aarch64__
    frame->address = _Unwind_GetGR(context, 29);
#endif
    return _URC_NO_REASON;
}

static void walk_frames(RootWalk *walk) {
    _Unwind_Backtrace(meet_frame, &(RootUnwinding){.walk = walk});
}

#endif

size_t tn_visit_roots(tn_root_visitor visit, void *data) {
    RootWalk walk = {.visit = visit, .data = data};
    walk_frames(&walk);
    tn_rt_visit_exceptions(&walk);
    return walk.count;
}

#else

/* This target has no managed pointers. */
size_t tn_visit_roots(tn_root_visitor visit, void *data) {
    (void)visit, (void)data;
    return 0;
}

#endif
