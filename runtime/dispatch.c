/* The body of every entry point: find the function, decode, call, encode. */
#include "runtime/dispatch.h"

#include "runtime/borsh.h"
#include "runtime/guard.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_LENGTH_SIZE = 8 };

typedef struct CalleeName {
    const uint8_t *text; /* may hold zeros, and does not end in one */
    size_t length;
} CalleeName;

static int compare_callee(const void *key, const void *callee) {
    const CalleeName *wanted = key;
    const char *name = ((const tn_rt_callee *)callee)->name;
    size_t length = strlen(name);
    int order = memcmp(wanted->text, name, wanted->length < length ? wanted->length : length);
    return order ? order : (wanted->length > length) - (wanted->length < length);
}

static uint8_t *align_for(const tn_descriptor *type, uint8_t *address) {
    return address + (-(uintptr_t)address & (type->alignment - 1));
}

typedef struct ThunkCall {
    tn_rt_thunk thunk;
    void *arguments, *result;
} ThunkCall;

static void call_thunk(void *data) {
    const ThunkCall *call = data;
    call->thunk(call->arguments, call->result);
}

/* If there is no memory for the text, the status alone says what happened. */
static void hand_over_text(const char *text, tn_bytes *output) {
    size_t length = strlen(text);
    uint8_t *copy = malloc(length + 1);
    if (copy) *output = (tn_bytes){memcpy(copy, text, length + 1), length};
}

/* The result is encoded before the arguments' storage goes, since it may point into it. */
static tn_status call_in(uint8_t *frame, const tn_rt_callee *callee, const uint8_t *bytes,
                         size_t length, tn_bytes *output) {
    uint8_t *arguments = align_for(callee->arguments, frame);
    uint8_t *result = align_for(callee->result, arguments + callee->arguments->size);
    tn_storage *storage;
    tn_status status = tn_rt_decode(callee->arguments, bytes, length, arguments, &storage, NULL);
    if (status) return status;
    tn_problem panic;
    status = tn_rt_guard(call_thunk, &(ThunkCall){callee->call, arguments, result}, &panic);
    if (status)
        hand_over_text(panic.message, output);
    else
        status = tn_rt_encode(callee->result, result, output, NULL);
    tn_storage_release(storage);
    return status;
}

static tn_entry_result call(const tn_rt_callee *callee, const uint8_t *bytes, size_t length) {
    uint8_t small[256];
    size_t size = callee->arguments->size + callee->arguments->alignment + callee->result->size +
                  callee->result->alignment;
    uint8_t *frame = size <= sizeof small ? small : malloc(size);
    tn_bytes output = {NULL, 0};
    tn_status status = frame ? call_in(frame, callee, bytes, length, &output) : TN_STATUS_NO_MEMORY;
    if (frame != small) free(frame);
    return (tn_entry_result){status, output.bytes, output.length};
}

tn_entry_result tn_rt_dispatch(const tn_rt_callee *callees, size_t count, const uint8_t *bytes,
                               size_t length) {
    if (length < NAME_LENGTH_SIZE) return (tn_entry_result){.status = TN_STATUS_CUT_SHORT};
    uint64_t stated = 0;
    for (int i = 0; i < NAME_LENGTH_SIZE; i++) stated |= (uint64_t)bytes[i] << 8 * i;
    if (stated > length - NAME_LENGTH_SIZE) return (tn_entry_result){.status = TN_STATUS_CUT_SHORT};

    CalleeName name = {bytes + NAME_LENGTH_SIZE, (size_t)stated};
    const tn_rt_callee *callee = bsearch(&name, callees, count, sizeof *callees, compare_callee);
    if (!callee) return (tn_entry_result){.status = TN_STATUS_NO_FUNCTION};
    return call(callee, name.text + name.length, length - NAME_LENGTH_SIZE - name.length);
}
