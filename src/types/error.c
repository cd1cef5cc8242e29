/* Recording a context's first error. */
#include "base/options.h"
#include "types/type.h"

#include <stdio.h>

enum { KEPT_MESSAGES = 256 };

static const tn_error no_context = {
    .code = TN_ERROR_MEMORY,
    .message = "tn_context_new: out of memory",
    .call = "tn_context_new",
    .text = "out of memory",
};

const tn_error *tn_context_error(const tn_context *cx) {
    if (!cx) return &no_context;
    return cx->error.code == TN_OK ? NULL : &cx->error;
}

void tn_clear_error(tn_context *cx) {
    if (cx) cx->error = (tn_error){0};
}

/* Fails the running call, and tells whether this is the error to keep. */
static bool is_first_failure(tn_context *cx) {
    cx->site->failed = true;
    cx->failure_count++;
    if (cx->error.code != TN_OK) return false;
    cx->error_number = cx->failure_count;
    return true;
}

void context_out_of_memory(void *context) {
    tn_context *cx = context;
    if (!is_first_failure(cx)) return;
    snprintf(cx->memory_message, sizeof cx->memory_message, "%s: %s", cx->site->name,
             no_context.text);
    cx->error = no_context;
    cx->error.message = cx->memory_message;
    cx->error.call = cx->site->name;
    cx->error.location = cx->site->location;
}

PRINTF_LIKE(2, 0)
static const char *phrase_list(tn_context *cx, const char *format, va_list arguments) {
    Buffer phrase = {.heap = &cx->heap};
    buffer_format_list(&phrase, format, arguments);
    buffer_free(&cx->phrase); /* only now, for it may have been an argument */
    cx->phrase = phrase;
    return phrase.failed ? NULL : buffer_text(&phrase);
}

const char *context_phrase(tn_context *cx, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = phrase_list(cx, format, arguments);
    va_end(arguments);
    return text;
}

const char *context_format(tn_context *cx, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = phrase_list(cx, format, arguments);
    va_end(arguments);
    return text ? arena_string(&cx->arena, text, cx->phrase.length) : NULL;
}

/* Takes the phrase, in place of the oldest that was kept. */
static const char *keep_message(tn_context *cx) {
    uint32_t place = cx->message_count % KEPT_MESSAGES;
    if (place == cx->messages.count && !vector_push(&cx->heap, &cx->messages, NULL)) return NULL;
    heap_free(&cx->heap, cx->messages.items[place]);
    cx->message_count++;
    cx->messages.items[place] = cx->phrase.bytes;
    cx->phrase = (Buffer){0};
    return cx->messages.items[place];
}

/* "file:line:column: call: text", with as much of the location as is known. */
static const char *compose_message(tn_context *cx, const tn_error *error) {
    const char *path = tn_source_path(cx, error->location.file);
    char position[32] = "";
    if (error->location.line)
        snprintf(position, sizeof position, error->location.column ? ":%u:%u" : ":%u",
                 error->location.line, error->location.column);
    if (!path && !position[0]) return context_phrase(cx, "%s: %s", error->call, error->text);
    return context_phrase(cx, "%s%s: %s: %s", path ? path : "", path ? position : position + 1,
                          error->call, error->text);
}

bool context_raise(tn_context *cx, const tn_error *error) {
    if (!is_first_failure(cx)) return false;
    tn_error raised = *error;
    raised.call = cx->site->name;
    if (!raised.location.file && !raised.location.line) raised.location = cx->site->location;
    size_t text_length = strlen(raised.text);
    if (!compose_message(cx, &raised)) return false;
    size_t length = cx->phrase.length;
    if (!(raised.message = keep_message(cx))) return false;
    raised.text = raised.message + length - text_length;
    cx->error = raised;
    return false;
}

PRINTF_LIKE(3, 0)
static bool raise_list(tn_context *cx, tn_error error, const char *format, va_list arguments) {
    if (!is_first_failure(cx)) return false;
    error.text = phrase_list(cx, format, arguments);
    return error.text && context_raise(cx, &error);
}

bool context_fail_list(tn_context *cx, tn_error_code code, const Type *expected, const Type *actual,
                       const char *format, va_list arguments) {
    tn_error error = {
        .code = code, .expected = type_handle(cx, expected), .actual = type_handle(cx, actual)};
    return raise_list(cx, error, format, arguments);
}

bool context_fail(tn_context *cx, tn_error_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    context_fail_list(cx, code, NULL, NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool context_fail_types(tn_context *cx, const Type *expected, const Type *actual,
                        const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    context_fail_list(cx, TN_ERROR_TYPE, expected, actual, format, arguments);
    va_end(arguments);
    return false;
}

bool context_fail_at(tn_context *cx, tn_location location, tn_error_code code, const char *format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    raise_list(cx, (tn_error){.code = code, .location = location}, format, arguments);
    va_end(arguments);
    return false;
}

bool context_fail_handle(tn_context *cx, const char *what, uint32_t handle_owner) {
    return context_fail(cx, TN_ERROR_HANDLE, "the %s handle is %s", what,
                        handle_owner ? "foreign or stale" : "null");
}

bool context_read_options(tn_context *cx, void *known, size_t known_size, const void *given,
                          const char *struct_name) {
    return options_read(known, known_size, given) ||
           context_fail(cx, TN_ERROR_ARGUMENT,
                        "the %s has no size, or sets a member that this version does not know",
                        struct_name);
}
