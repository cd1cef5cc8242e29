/* What a context holds, and how a call reports an error to it. */
#pragma once

#include "base/buffer.h"
#include "base/intern.h"
#include "target/target.h"
#include "tenon/context.h"

#include <stdatomic.h>

typedef struct Type Type;

/* The public call that is running. Whatever fails beneath it, an allocation included, is reported
 * under its name and location, and sets `failed`. */
typedef struct CallSite {
    const char *name;
    tn_location location;
    bool failed;
} CallSite;

struct tn_context {
    uint32_t serial;
    atomic_uint references;
    const Target *target;       /* never NULL; the host's after an unknown triple */
    const char *cpu, *features; /* as chosen, or NULL */

    /* Its failures are recorded as errors, so another thread uses a copy with its own hook. */
    Heap heap;
    Arena arena;
    Interner files; /* a tn_file is a Name here */

    /* A builder points this at its own site. It is put back after each callback. */
    CallSite *site;
    CallSite own_site;
    tn_error error; /* its code is TN_OK when there is none */

    Table types; /* of Type; a handle's index is the position here */
    Type *void_type, *bool_type, *usize_type, *byte_type;
};

void context_retain(tn_context *cx);

/* Begins a public call that no builder makes. False for a null context. */
static inline bool context_enter(tn_context *cx, const char *call) {
    if (!cx) return false;
    cx->own_site = (CallSite){.name = call};
    cx->site = &cx->own_site;
    return true;
}

/* Both record an error unless there is one already, and return false. */
bool context_fail(tn_context *cx, tn_error_code code, const char *format, ...) PRINTF_LIKE(3, 4)
    __attribute__((cold));
bool context_fail_list(tn_context *cx, tn_error_code code, const Type *expected, const Type *actual,
                       const char *format, va_list arguments) PRINTF_LIKE(5, 0);

/* Reports why a handle of `what` ("type", "value") is not one of its owner's. */
bool context_fail_handle(tn_context *cx, const char *what, uint32_t handle_owner)
    __attribute__((cold));
