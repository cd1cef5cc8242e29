/* Resolving a type as far as it is needed, and running the front end's callbacks on the way.
 *
 * Only a callback's failure is remembered, since a callback runs once. Any other failure is found
 * again, and reported again, each time the type is asked. */
#include "types/internal.h"

/* ---- Frames ---- */

static bool meet(tn_context *cx, Type *type, Need need, Need asked,
                 bool (*work)(tn_context *, Frame *)) {
    Frame frame = {.outer = cx->resolving, .type = type, .need = need, .asked = asked};
    if (type->failure) return context_raise(cx, type->failure);
    if (type->busy & 1 << need) return cycle_report(cx, &frame);
    if (!type_descend(cx)) return false;
    type->busy |= 1 << need;
    cx->resolving = &frame;
    bool is_met = work(cx, &frame);
    cx->resolving = frame.outer;
    type->busy &= ~(1 << need);
    cx->depth--;
    return is_met;
}

/* ---- Callbacks ---- */

/* What a callback's own calls would overwrite. */
typedef struct Interruption {
    OuterCall call;
    bool was_waiting;
    uint64_t failure_count;
} Interruption;

static Interruption begin_callback(tn_context *cx, Frame *frame) {
    frame->in_callback = true;
    Interruption before = {outer_call(cx), cx->site->is_waiting, cx->failure_count};
    cx->site->is_waiting = true;
    return before;
}

bool type_keep_failure(tn_context *cx, Type *type, uint64_t failures_before) {
    static const tn_error earlier = {.code = TN_ERROR_STATE,
                                     .text = "the type failed to resolve earlier"};
    bool is_own = cx->error_number > failures_before;
    tn_error *kept =
        is_own && cx->error.code ? arena_copy(&cx->arena, &cx->error, sizeof *kept) : NULL;
    if (kept) kept->text = arena_string(&cx->arena, kept->text, strlen(kept->text));
    type->failure = kept && kept->text ? kept : &earlier;
    return false;
}

/* An answer is not trusted if one of the callback's calls failed and its error still stands: it
 * may have been made from the zero which that call returned. */
static bool end_callback(tn_context *cx, Frame *frame, const Interruption *before,
                         bool has_answered) {
    frame->in_callback = false;
    outer_call_resume(&before->call, false)->site->is_waiting = before->was_waiting;
    bool has_error = cx->failure_count != before->failure_count && cx->error.code != TN_OK;
    if (has_answered && !has_error) return true;
    context_fail_at(cx, frame_location(frame), TN_ERROR_CALLBACK, "the callback for %s failed",
                    frame_subject(cx, frame));
    return type_keep_failure(cx, frame->type, before->failure_count);
}

static bool ask_number(tn_context *cx, Frame *frame, Callbacks *callbacks, uint64_t *number) {
    Interruption before = begin_callback(cx, frame);
    *number = 0;
    return end_callback(cx, frame, &before, callbacks->number(cx, callbacks->data, number));
}

bool frame_ask_alignment(tn_context *cx, Frame *frame, Callbacks *callbacks, uint32_t *alignment) {
    uint64_t failures = cx->failure_count;
    uint64_t number;
    if (!ask_number(cx, frame, callbacks, &number)) return false;
    if (!type_check_alignment(cx, number, frame_location(frame)))
        return type_keep_failure(cx, frame->type, failures);
    *alignment = (uint32_t)number;
    TYPE_PUBLISH(callbacks->number, NULL);
    return true;
}

static bool ask_fields(tn_context *cx, Frame *frame) {
    Type *record = frame->type;
    Callbacks *callbacks = record->callbacks;
    if (type_is_instance(record)) return instance_take_fields(cx, record);
    if (!callbacks)
        return context_fail(cx, TN_ERROR_STATE, "%s is needed before its fields are finished",
                            record->name);
    Interruption before = begin_callback(cx, frame);
    bool has_answered = callbacks->fields(cx, callbacks->data, type_handle(cx, record));
    return end_callback(cx, frame, &before, has_answered) && record_finish(cx, record);
}

static bool ask_pointee(tn_context *cx, Frame *frame) {
    Type *pointer = frame->type;
    Interruption before = begin_callback(cx, frame);
    tn_type answer = pointer->callbacks->pointee(cx, pointer->callbacks->data);
    if (!end_callback(cx, frame, &before, answer.owner != 0)) return false;
    Type *pointee = type_from_handle(cx, answer);
    if (!pointee || !type_check_bit_range(cx, pointee, pointer->pointer_bits))
        return type_keep_failure(cx, pointer, before.failure_count);
    TYPE_PUBLISH(pointer->child, pointee);
    return true;
}

static bool ask_pointer_alignment(tn_context *cx, Frame *frame) {
    return frame_ask_alignment(cx, frame, frame->type->callbacks, &frame->type->stated_alignment);
}

static bool ask_length(tn_context *cx, Frame *frame) {
    Type *array = frame->type;
    uint64_t length;
    if (!ask_number(cx, frame, array->callbacks, &length)) return false;
    array->length = length;
    TYPE_PUBLISH(array->callbacks->number, NULL);
    return true;
}

static bool ask_witnesses(tn_context *cx, Frame *frame) {
    Callbacks *lazy = &frame->type->witnesses->lazy;
    Interruption before = begin_callback(cx, frame);
    bool has_answered = lazy->fields(cx, lazy->data, type_handle(cx, frame->type));
    if (!end_callback(cx, frame, &before, has_answered)) return false;
    lazy->fields = NULL;
    return true;
}

/* ---- What the rest of the library asks ---- */

bool type_resolve(tn_context *cx, Type *type, Stage stage) {
    if (type->stage >= stage) return true;
    Need asked = (Need)stage;
    if (type->stage < STAGE_FIELDS && type_is_record(type) &&
        !meet(cx, type, NEED_FIELDS, asked, ask_fields))
        return false;
    if (stage == STAGE_FIELDS) return true;
    if (!type_check_sized(cx, type)) return false;
    if (type->stage < STAGE_ALIGNED &&
        !meet(cx, type, NEED_ALIGNMENT, asked, layout_find_alignment))
        return false;
    return type->stage >= stage || meet(cx, type, NEED_SIZE, asked, layout_find_size);
}

bool type_resolve_length(tn_context *cx, Type *array) {
    return !type_awaits_number(array) || meet(cx, array, NEED_LENGTH, NEED_LENGTH, ask_length);
}

bool type_resolve_witnesses(tn_context *cx, Type *record) {
    return !record->witnesses || !record->witnesses->lazy.fields ||
           meet(cx, record, NEED_WITNESSES, NEED_WITNESSES, ask_witnesses);
}

Type *type_child(tn_context *cx, Type *type) {
    if (type->kind == TN_KIND_TAGGED_UNION)
        return type_resolve(cx, type, STAGE_FIELDS) ? type->child : NULL;
    if (type->layout == TN_LAYOUT_PACKED) return type_lay_out(cx, type) ? type->child : NULL;
    if (LIKELY(type->child)) return type->child;
    if (type->kind == TN_KIND_SLICE) {
        Type *element = type_child(cx, type->fields[0].type);
        return type_check_sized(cx, element) ? type->child = element : NULL;
    }
    if (type->kind == TN_KIND_POINTER)
        return meet(cx, type, NEED_POINTEE, NEED_POINTEE, ask_pointee) ? type->child : NULL;
    context_fail_types(cx, NULL, type, "%s has no child type", type_name(cx, type));
    return NULL;
}

uint32_t type_pointer_alignment(tn_context *cx, Type *pointer) {
    pointer = type_pointer_within(pointer);
    if (type_awaits_number(pointer) &&
        !meet(cx, pointer, NEED_POINTER_ALIGNMENT, NEED_POINTER_ALIGNMENT, ask_pointer_alignment))
        return 0;
    if (pointer->stated_alignment) return pointer->stated_alignment;
    Type *pointee = type_child(cx, pointer);
    if (!pointee) return 0;
    if (!type_has_size(pointee)) return 1;
    return type_resolve(cx, pointee, STAGE_ALIGNED) ? pointee->alignment : 0;
}
