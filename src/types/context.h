/* What a context holds, and how a call reports an error to it. */
#pragma once

#include "base/buffer.h"
#include "base/intern.h"
#include "base/vector.h"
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
    bool is_waiting; /* for a front end's callback */
} CallSite;

/* State that a higher layer keeps in a context or a module; `release` runs before their memory
 * goes. */
typedef struct Attachment {
    void *state;
    void (*release)(void *state);
} Attachment;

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
    tn_error error;           /* its code is TN_OK when there is none */
    uint64_t failure_count;   /* of all failures, recorded or not */
    uint64_t error_number;    /* which of them `error` is */
    char memory_message[256]; /* the one message that must need no allocation */
    VECTOR(char *) messages;  /* of the latest errors, as a ring */
    uint32_t message_count;
    Buffer phrase;

    Table types; /* of Type; a handle's index is the position here */
    Type *void_type, *bool_type, *usize_type, *byte_type;
    Type *integers[2][129];             /* by sign and width, once made */
    Type *floats[MACHINE_SCALAR_COUNT]; /* by their machine types */
    Type *complexes[MACHINE_SCALAR_COUNT];
    Type *va_list_type;
    Table aliases; /* of Alias */
    Index spellings;
    Index structural_types, instances;
    bool has_parameters;   /* until it has, no type is dynamic */
    bool has_loaded_types; /* from a saved module, which may be copies of its own */
    bool has_managed;      /* until it has such a pointer, no type has roots */
    Map host_types; /* a fingerprint of a host's named C type, to the index of its Tenon type */

    Attachment spare_builder;

    struct Frame *resolving; /* the innermost of the needs that are being met */
    uint32_t depth;
    /* Scratch space, never held across a callback. */
    VECTOR(struct LayoutMember) members;
    VECTOR(Type *) parts;
};

void context_retain(tn_context *cx);

/* Begins a public call that no builder makes. False for a null context. */
static inline bool context_enter(tn_context *cx, const char *call) {
    if (!cx) return false;
    cx->own_site = (CallSite){.name = call};
    cx->site = &cx->own_site;
    return true;
}

/* Holds the running call while others are made beneath it, by a callback or by the library itself,
 * so that an error found afterwards is reported under its name. */
typedef struct OuterCall {
    tn_context *cx;
    CallSite *site;
    CallSite own_site;
} OuterCall;

static inline OuterCall outer_call(tn_context *cx) {
    return (OuterCall){cx, cx->site, cx->own_site};
}

static inline tn_context *outer_call_resume(const OuterCall *outer, bool has_failed) {
    outer->cx->site = outer->site;
    outer->cx->own_site = outer->own_site;
    outer->site->failed |= has_failed;
    return outer->cx;
}

/* Both record an error unless there is one already, and return false. */
bool context_fail(tn_context *cx, tn_error_code code, const char *format, ...) PRINTF_LIKE(3, 4)
    __attribute__((cold));
bool context_fail_list(tn_context *cx, tn_error_code code, const Type *expected, const Type *actual,
                       const char *format, va_list arguments) PRINTF_LIKE(5, 0);

/* As context_fail, with two types at odds. */
bool context_fail_types(tn_context *cx, const Type *expected, const Type *actual,
                        const char *format, ...) PRINTF_LIKE(4, 5) __attribute__((cold));
/* As context_fail, at `location` if that is known and otherwise at the call's own. */
bool context_fail_at(tn_context *cx, tn_location location, tn_error_code code, const char *format,
                     ...) PRINTF_LIKE(4, 5) __attribute__((cold));
/* Records `error` as the running call's. Its notes live as long as the context. */
bool context_raise(tn_context *cx, const tn_error *error) __attribute__((cold));
/* The `exhausted` hook of a context's heap. */
void context_out_of_memory(void *context);

/* Formatted text that lives as long as the context, or NULL. */
const char *context_format(tn_context *cx, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same, but it lasts only until the next such text or error. It may be an argument of that. */
const char *context_phrase(tn_context *cx, const char *format, ...) PRINTF_LIKE(2, 3);

/* As options_read, with an error that names the struct. */
bool context_read_options(tn_context *cx, void *known, size_t known_size, const void *given,
                          const char *struct_name);

/* For an argument of a public call; zero is no file. */
static inline bool context_check_file(tn_context *cx, tn_file file) {
    return file <= cx->files.entries.count ||
           context_fail(cx, TN_ERROR_HANDLE, "file %u is none of this context's", file);
}

/* Reports why a handle of `what` ("type", "value") is not one of its owner's. */
bool context_fail_handle(tn_context *cx, const char *what, uint32_t handle_owner)
    __attribute__((cold));
