/* Errors in analysis, with the notes that say how it came to be where it failed. */
#include "lang/analysis/analysis.h"

enum { MOST_TRACE_NOTES = 8 };

/* A step on the way to an error. */
typedef struct Step {
    Position at;
    const char *text;
} Step;

typedef struct Trace {
    Step steps[MOST_TRACE_NOTES];
    uint32_t first, count; /* a step before the first has been shown already */
} Trace;

static bool is_in_library(Sema *s, Position at) {
    return !at || source_at(&s->syntax, at)->is_library;
}

/* The steps within the standard library would mean nothing to a reader. */
static void add_step(Sema *s, Trace *trace, Position at, const char *text) {
    if (trace->count < MOST_TRACE_NOTES && !is_in_library(s, at))
        trace->steps[trace->count++] = (Step){at, text};
}

static void trace_calls(Sema *s, Trace *trace, const Frame *frame) {
    for (; frame && frame->caller; frame = frame->caller)
        add_step(s, trace, frame->called_at, "called from here");
}

static void trace_instances(Sema *s, Trace *trace, const Function *function) {
    for (; function; function = function->referrer) {
        if (!function->generic && !is_in_library(s, function->node->node.at)) return;
        add_step(s, trace, function->referred_at,
                 function->generic ? "generic function instantiated here" : "referenced here");
    }
}

static Trace trace_work(Sema *s) {
    Trace trace = {.count = 0};
    trace_calls(s, &trace, s->now.frame);
    for (const Task *task = s->task; task; task = task->outer) {
        if (task->kind == TASK_BODY) {
            trace_instances(s, &trace, task->subject);
            break;
        }
        if (task->space && is_in_library(s, task->space->node->node.at))
            add_step(s, &trace, task->needed_at, "referenced here");
        trace_calls(s, &trace, task->interrupted.frame);
    }
    return trace;
}

static _Noreturn void end_with(Sema *s, const Trace *trace) {
    for (uint32_t i = trace->first; i < trace->count; i++)
        report_note(&s->syntax, trace->steps[i].at, "%s", trace->steps[i].text);
    give_up(&s->syntax);
}

void fail_reported(Sema *s) {
    Trace trace = trace_work(s);
    end_with(s, &trace);
}

/* An error in the standard library is shown at the user's code that led to it. */
static Trace begin_failure(Sema *s, Position at, const char *text) {
    Trace trace = trace_work(s);
    bool is_moved = is_in_library(s, at) && trace.count > 0;
    report_error(&s->syntax, is_moved ? trace.steps[trace.first++].at : at, "%s", text);
    if (is_moved && at) report_note(&s->syntax, at, "in the standard library, here");
    return trace;
}

PRINTF_LIKE(3, 0)
static _Noreturn void fail_list(Sema *s, Position at, const char *format, va_list arguments) {
    Trace trace = begin_failure(s, at, syntax_format_list(&s->syntax, format, arguments));
    end_with(s, &trace);
}

void fail_at(Sema *s, Position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_list(s, at, format, arguments);
}

void fail(Sema *s, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_list(s, s->at, format, arguments);
}

void fail_for_good(Sema *s, Position at, const char *format, ...) {
    s->syntax.is_exhausted = true;
    va_list arguments;
    va_start(arguments, format);
    fail_list(s, at, format, arguments);
}

void fail_unsupported(Sema *s, const char *what) {
    fail(s, "%s is unsupported", what);
}

void fail_expected(Sema *s, const char *expected, Type *found) {
    fail(s, "expected %s, found '%s'", expected, type_text(s, found));
}

/* ---- Two types that differ ---- */

static void note_declaration(Sema *s, Type *type, const char *which) {
    const Record *record = type->record;
    Position at = record->space ? record->space->node->node.at : record->described_at;
    if (at) report_note(&s->syntax, at, "the %s '%s' is declared here", which, type_text(s, type));
}

/* A function's parameter or a tuple's item; NULL past the last, or if it is not known. */
static Type *part_of(const Type *type, uint32_t index) {
    if (type->kind == TYPE_FUNCTION)
        return index < type->signature->count ? type->signature->parameters[index].type : NULL;
    bool is_item = type_is_tuple(type) && index < type->record->field_count;
    return is_item ? type->record->fields[index].type : NULL;
}

/* What a pointer, an array or a wrapper is of, through any number of them. */
static Type *innermost(Type *type) {
    while (type->child && type->kind != TYPE_FUNCTION) type = type->child;
    return type;
}

/* Follows the first difference down to two records. If they have one name, only their places can
 * tell them apart. */
static void note_namesakes(Sema *s, Type *a, Type *b) {
    while (a && b && (a = innermost(a)) != (b = innermost(b))) {
        if (type_has_record(a) && type_has_record(b) && !type_is_tuple(a)) {
            if (strcmp(type_text(s, a), type_text(s, b)) != 0) return;
            note_declaration(s, a, "first");
            note_declaration(s, b, "second");
            return;
        }
        uint32_t index = 0;
        while (part_of(a, index) && part_of(a, index) == part_of(b, index)) index++;
        a = part_of(a, index) ? part_of(a, index) : a->child;
        b = part_of(b, index) ? part_of(b, index) : b->child;
    }
}

void fail_mismatch(Sema *s, const char *text, Type *first, Type *second, const char *reason) {
    Trace trace = begin_failure(s, s->at, text);
    if (reason && !is_in_library(s, s->at)) report_note(&s->syntax, s->at, "%s", reason);
    note_namesakes(s, first, second);
    end_with(s, &trace);
}

/* ---- Cycles ---- */

static const char *describe_task(Sema *s, const Task *task) {
    const char *owner = task->space ? type_text(s, task->space->type) : "a record";
    const char *name = task->name ? text_of(s, task->name) : "";
    switch (task->kind) {
    case TASK_DECLARATION: return syntax_format(&s->syntax, "'%s'", name);
    case TASK_FIELD_TYPE:
        return syntax_format(&s->syntax, "the type of field '%s' of '%s'", name, owner);
    case TASK_FIELD_ALIGNMENT:
        return syntax_format(&s->syntax, "the alignment of field '%s' of '%s'", name, owner);
    case TASK_FIELD_VALUE:
        return syntax_format(&s->syntax, "the default value of field '%s' of '%s'", name, owner);
    case TASK_TAG: return syntax_format(&s->syntax, "the tag or backing type of '%s'", owner);
    case TASK_LAYOUT: return syntax_format(&s->syntax, "the layout of '%s'", owner);
    default: return syntax_format(&s->syntax, "the body of '%s'", name);
    }
}

/* Notes each link from `first` to `task`, which needs `next` at `at`. */
static void report_links(Sema *s, const Task *first, const Task *task, const Task *next,
                         Position at) {
    if (task != first) report_links(s, first, task->outer, task, task->needed_at);
    report_note(&s->syntax, at, "%s depends on %s here", describe_task(s, task),
                describe_task(s, next));
}

void fail_cycle(Sema *s, const void *subject) {
    const Task *first = s->task;
    while (first->subject != subject && first->outer) first = first->outer;
    if (first->subject != subject && s->syntax.error_count) give_up(&s->syntax);
    report_error(&s->syntax, s->at, "dependency loop detected: %s depends on itself",
                 describe_task(s, first));
    report_links(s, first, s->task, first, s->at);
    give_up(&s->syntax);
}

/* ---- The library's errors ---- */

static Position position_of(Sema *s, tn_location location) {
    if (!location.file) return location.line; /* from layout_location */
    VECTOR_EACH (each, &s->syntax.sources) {
        const Source *source = *each;
        if (source->library_file != location.file) continue;
        uint32_t offset = source->lines.items[location.line - 1];
        for (uint32_t column = 1; column < location.column; column++)
            while ((source->text[++offset] & 0xC0) == 0x80) continue;
        return source->start + offset;
    }
    return 0;
}

/* The declarations that were being evaluated for the innermost layout are links of its cycle too.
 */
static void report_evaluated_links(Sema *s) {
    const Task *first = s->task;
    while (first && first->kind != TASK_LAYOUT && first->kind != TASK_FIELD_TYPE)
        first = first->outer;
    if (first && first != s->task)
        report_links(s, first, s->task->outer, s->task, s->task->needed_at);
}

/* A cycle has the same links wherever it is entered. */
static uint64_t library_error_hash(const tn_error *error) {
    uint64_t hash = error->note_count ? 0 : hash_bytes(error->text, strlen(error->text));
    for (const tn_note *note = error->notes; note && note < error->notes + error->note_count;
         note++)
        hash += hash_mix(hash_mix(0, note->location.line), note->location.column);
    return hash;
}

/* The library reports a broken type again at each use. */
static bool follows_from_earlier(Sema *s, const tn_error *error) {
    uint64_t hash = library_error_hash(error);
    bool is_known = map_get(&s->library_errors, hash);
    map_set(&s->syntax.heap, &s->library_errors, hash, true);
    return is_known || (s->syntax.error_count &&
                        (error->code == TN_ERROR_CALLBACK || error->code == TN_ERROR_STATE ||
                         error->code == TN_ERROR_HANDLE));
}

static _Noreturn void fail_for_library(Sema *s, const tn_error *error) {
    s->syntax.is_exhausted |= error->code == TN_ERROR_MEMORY;
    if (follows_from_earlier(s, error)) give_up(&s->syntax);
    bool is_stale = error->location.file && !s->options.debug_information;
    Position at = is_stale ? 0 : position_of(s, error->location);
    if (error->code != TN_ERROR_CYCLE) fail_at(s, at ? at : s->at, "%s", error->text);
    report_error(&s->syntax, at ? at : s->at, "%s", error->text);
    for (uint32_t i = 0; i < error->note_count; i++) {
        Position link = position_of(s, error->notes[i].location);
        report_note(&s->syntax, link ? link : s->at, "%s", error->notes[i].text);
    }
    report_evaluated_links(s);
    report_note(&s->syntax, s->at, "its layout is needed here");
    give_up(&s->syntax);
}

void check_library(Sema *s) {
    if (s->syntax.has_given_up) give_up(&s->syntax);
    const tn_error *error = tn_context_error(s->cx);
    if (error) fail_for_library(s, error);
}
