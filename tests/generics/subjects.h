/* The generic types and functions that several tests are made on. */
#pragma once

#include "tests/support/running.h"

static inline tn_type pointer_to(Fixture *f, tn_type type) {
    return tn_pointer(f->cx, type, 0);
}

static inline tn_func declare_over(Fixture *f, const char *name, tn_type parameter,
                                   tn_type signature) {
    return tn_declare(f->m, name, tn_generic_signature(f->cx, &parameter, 1, signature));
}

/* struct Node(T) { flag: bool, value: T, next: ?*Node(T) } */
static inline tn_type node_of(Fixture *f, tn_type t) {
    tn_type node = tn_generic_record(f->cx, TN_KIND_STRUCT, "Node", &t, 1, NULL);
    tn_add_field(f->cx, node, "flag", f->boolean, NULL);
    tn_add_field(f->cx, node, "value", t, NULL);
    tn_add_field(f->cx, node, "next", tn_optional(f->cx, pointer_to(f, node)), NULL);
    tn_finish_record(f->cx, node);
    return node;
}

/* fn twice(dyn T, f: *const fn (T) T, x: T) T */
static inline tn_func define_twice(Fixture *f) {
    tn_type t = tn_type_parameter(f->cx, "T"), callback = pointer_to(f, TN_SIGNATURE(f->cx, t, t));
    tn_func twice = declare_over(f, "twice", t, TN_SIGNATURE(f->cx, t, callback, t));
    tn_builder *b = tn_begin(f->m, twice);
    tn_value once = tn_call_indirect(b, tn_param(b, 0), TN_VALUES(tn_param(b, 1)));
    tn_return(b, tn_call_indirect(b, tn_param(b, 0), &once, 1));
    tn_end(b);
    return twice;
}

/* struct Handle { id: u32 }, whose destroy witness sets the id to `mark`. */
static inline tn_type marking_handle(Fixture *f, uint32_t mark) {
    tn_type handle = tn_struct(f->cx, "Handle", TN_LAYOUT_C, TN_FIELDS({"id", f->u32}));
    tn_func destroy = tn_declare(f->m, "mark", TN_SIGNATURE(f->cx, f->none, pointer_to(f, handle)));
    tn_builder *b = tn_begin(f->m, destroy);
    tn_store(b, tn_field(b, tn_deref(b, tn_param(b, 0)), "id"), tn_uint_value(b, f->u32, mark));
    tn_return_void(b);
    tn_end(b);
    tn_set_witnesses(f->m, handle, TN_OPTIONS(tn_witnesses, .destroy = destroy));
    return handle;
}
