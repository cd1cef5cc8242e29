/* Telling the user how a type came to depend on itself, link by link. */
#include "types/internal.h"

static const char *const need_names[] = {
    [NEED_FIELDS] = "fields",       [NEED_ALIGNMENT] = "alignment",
    [NEED_SIZE] = "size",           [NEED_LENGTH] = "length",
    [NEED_POINTEE] = "pointee",     [NEED_POINTER_ALIGNMENT] = "pointee's alignment",
    [NEED_WITNESSES] = "witnesses",
};

tn_location frame_location(const Frame *frame) {
    return frame->field && frame->field->location.line ? frame->field->location
                                                       : frame->type->location;
}

const char *frame_subject(tn_context *cx, const Frame *frame) {
    const char *name = type_name(cx, frame->type), *need = need_names[frame->need];
    const char *subject =
        frame->field && frame->field->name
            ? context_format(cx, "the %s of field '%s' of %s", need, frame->field->name, name)
            : context_format(cx, "the %s of %s", need, name);
    return subject ? subject : name;
}

/* An array, optional or tuple stands nowhere in the source, and shows in the link before it. */
static bool is_link(const Frame *frame) {
    return frame->type->name || frame->in_callback;
}

static const char *describe_link(tn_context *cx, const Frame *frame, const Frame *inner) {
    const char *needed = type_name(cx, inner->type);
    if (frame->field && !frame->in_callback)
        return context_format(cx, "%s contains %s in its field '%s'", frame->type->name, needed,
                              frame->field->name);
    return context_format(cx, "finding %s needs the %s of %s", frame_subject(cx, frame),
                          need_names[inner->asked], needed);
}

static bool starts_cycle(const Frame *frame, const Frame *closing) {
    return frame->type == closing->type && frame->need == closing->need;
}

static uint32_t count_links(const Frame *closing) {
    uint32_t count = 0;
    const Frame *frame = closing;
    do {
        frame = frame->outer;
        count += is_link(frame);
    } while (!starts_cycle(frame, closing));
    return count;
}

bool cycle_report(tn_context *cx, const Frame *closing) {
    tn_error error = {.code = TN_ERROR_CYCLE};
    if (cx->error.code != TN_OK) return context_raise(cx, &error);
    error.note_count = count_links(closing);
    tn_note *notes = ARENA_ARRAY(&cx->arena, tn_note, error.note_count);
    if (!notes) return false;

    /* The frames run from the inside out, and the notes from the outside in. */
    const Type *first = closing->type;
    uint32_t left = error.note_count;
    for (const Frame *inner = closing; left > 0; inner = inner->outer) {
        const Frame *frame = inner->outer;
        if (!is_link(frame)) continue;
        notes[--left] = (tn_note){frame_location(frame), describe_link(cx, frame, inner)};
        if (!notes[left].text) return false;
        if (frame->type->name) first = frame->type;
    }
    error.notes = notes;
    error.location = first->location;
    error.actual = type_handle(cx, first);
    error.text = context_format(cx, "%s depends on itself", type_name(cx, first));
    return error.text && context_raise(cx, &error);
}
