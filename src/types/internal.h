/* What the files of src/types share among themselves. */
#pragma once

#include "types/alias.h"
#include "types/generic.h"

/* ---- Making ---- */

/* A zeroed type of that kind, in the context's table. */
Type *type_new(tn_context *cx, tn_kind kind);
/* `name` is copied, and may be NULL. */
Type *type_new_named(tn_context *cx, tn_kind kind, const char *name);
bool type_make_basics(tn_context *cx);
/* Another thread may be comparing its own types with this one (likeness.h). So the store that says
 * that a stage, a lazy pointee or a lazy number is there comes last, and goes through this. */
#define TYPE_PUBLISH(member, value) __atomic_store_n(&(member), value, __ATOMIC_RELEASE)

/* Gives a type its layout. One with no size has no machine type, whatever `machine` says. */
void type_settle(Type *type, LayoutShape shape, Machine machine);

void type_settle_dynamic(Type *type, uint32_t least_alignment);

/* Each checks an argument of a public call. */
bool type_fail_unsized(tn_context *cx, const Type *type) __attribute__((cold));

static inline bool type_check_sized(tn_context *cx, const Type *type) {
    return type && (type_has_size(type) || type_fail_unsized(cx, type));
}

/* Whether a `type` can lie in these bits of a host. An empty range takes any. */
bool type_check_bit_range(tn_context *cx, Type *type, tn_bit_range bits);
bool type_check_list(tn_context *cx, const void *items, size_t count);
bool type_check_layout(tn_context *cx, tn_layout layout);
/* Puts the types that the handles stand for in the context's `parts`. */
bool type_gather(tn_context *cx, const tn_type *handles, size_t count);

Callbacks *callbacks_keep(tn_context *cx, Callbacks callbacks);

/* ---- Fields ---- */

bool fields_reserve(tn_context *cx, Type *record, uint32_t capacity);
/* `name` must live as long as the context. */
Field *fields_add(tn_context *cx, Type *record, const char *name, Type *type);
/* Prepares for type_find_field, and fails if two fields have one name. */
bool fields_index(tn_context *cx, Type *record);

Type *record_from_options(tn_context *cx, tn_kind kind, const char *name,
                          const tn_record_options *options);
/* Gives an instance its origin's fields, with its arguments in place. */
bool instance_take_fields(tn_context *cx, Type *instance);
bool record_finish(tn_context *cx, Type *record);
/* An enum with the names of a tagged union's fields, numbered from 0. */
Type *enum_for_variants(tn_context *cx, const Type *tagged_union);

/* ---- Resolving ---- */

/* What may be asked of a type. The first three are the stages. */
typedef enum Need {
    NEED_FIELDS = STAGE_FIELDS,
    NEED_ALIGNMENT = STAGE_ALIGNED,
    NEED_SIZE = STAGE_LAID_OUT,
    NEED_LENGTH,
    NEED_POINTEE,
    NEED_POINTER_ALIGNMENT,
    NEED_WITNESSES,
} Need;

/* A need that is being met. The frames lie on the C stack, and are the links of a cycle. */
typedef struct Frame {
    struct Frame *outer;
    Type *type;
    Need need;
    Need asked;         /* what the outer frame wants, of which `need` may be an earlier stage */
    const Field *field; /* the one being worked on */
    bool in_callback;
} Frame;

/* Reports that `closing` needs what one of the context's frames is already working on. */
bool cycle_report(tn_context *cx, const Frame *closing);
/* Counts one more level of recursion, unless that is too deep. The caller counts it off. */
bool type_descend(tn_context *cx);
/* Runs the alignment callback of the frame's type or field. */
bool frame_ask_alignment(tn_context *cx, Frame *frame, Callbacks *callbacks, uint32_t *alignment);
tn_location frame_location(const Frame *frame);
/* For messages: "the length of [(unresolved)]u8". */
const char *frame_subject(tn_context *cx, const Frame *frame);

/* Whether an array's length or a pointer's alignment is still to be asked for. */
static inline bool type_awaits_number(const Type *type) {
    return type->callbacks && type->callbacks->number;
}

/* Makes the error that has just stopped `type` its answer from now on. */
bool type_keep_failure(tn_context *cx, Type *type, uint64_t failures_before);

/* ---- Layout. Each settles one stage of the frame's type, whose earlier ones are settled. ---- */

bool layout_find_alignment(tn_context *cx, Frame *frame);
bool layout_find_size(tn_context *cx, Frame *frame);

/* Lays out a type that `whole` holds by value. */
bool layout_contain(tn_context *cx, Type *whole, Type *part);

/* In C's terms, an alignment that replaces the type's own is `packed` and `aligned` at once. */
static inline bool field_is_packed(const Type *record, const Field *field) {
    return record->c_packed || field->c_packed || field->stated_alignment;
}

static inline uint32_t field_asked_alignment(const Field *field) {
    return (uint32_t)max_u64(field->stated_alignment, field->min_alignment);
}

static inline uint32_t field_type_alignment(const Field *field) {
    return alias_alignment(field->alias) ? field->alias->alignment : field->type->alignment;
}

/* A field's alignment once its own wish and the record's packing are heard. */
uint32_t field_packed_alignment(const Type *record, const Field *field);

/* These ask nothing of other types, which have reached the same stage. */
void c_record_align(const Target *target, Type *record);
bool c_record_place(tn_context *cx, Type *record, LayoutShape *shape);
/* A packed record's alignment is its integer's, so this settles both stages. */
bool packed_record_place(tn_context *cx, Type *record);
