/* Parses and verifies the module, and sends it off a few functions at a time. */
#include "import/reader/reader.h"
#include "libllvm/load.h"

#include <stdio.h>

enum { BATCH_NODES = 4096 };

LlvmReading reading;

void refuse_construct(Reader *r, const char *format, ...) {
    char construct[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(construct, sizeof construct, format, arguments);
    va_end(arguments);
    if (!r->subject) llvm_stop(TN_ERROR_TARGET, "%s is not supported", construct);
    size_t length;
    llvm_stop(TN_ERROR_TARGET, "in %s '%.400s': %s is not supported",
              reading.IsAFunction(r->subject) ? "function" : "global",
              reading.GetValueName2(r->subject, &length), construct);
}

Text list_text(Reader *r, const char *text, size_t length) {
    if (length == 0) return 0;
    Text first = r->listing.text.count;
    vector_resize(&r->heap, &r->listing.text, first + length + 1);
    memcpy(r->listing.text.items + first, text, length);
    vector_last(&r->listing.text) = '\0';
    return first;
}

Text list_lasting_text(Reader *r, const char *text, size_t length) {
    Text known = recall(&r->texts, text);
    return known || !length ? known : remember(r, &r->texts, text, list_text(r, text, length));
}

/* ---- Parsing ---- */

static bool load_library(char failure[LLVM_FAILURE_SIZE]) {
#define ROW(name) {"LLVM" #name, offsetof(LlvmReading, name)},
    static const LlvmFunction rows[] = {
        {"_ZN4llvm11GlobalValue11materializeEv", offsetof(LlvmReading, materialize)},
        {"_ZN4llvm8Function14deleteBodyImplEb", offsetof(LlvmReading, delete_body)},
        {"_ZNK4llvm22ConstantDataSequential16getRawDataValuesEv", offsetof(LlvmReading, raw_data)},
        {"_ZNK4llvm6Comdat7getNameEv", offsetof(LlvmReading, comdat_name)},
        READING_FUNCTIONS(ROW)};
#undef ROW
    return llvm_load(&reading, rows, COUNT_OF(rows), failure);
}

static _Noreturn void refuse_bitcode(const char *reason) {
    llvm_stop(TN_ERROR_ARGUMENT, "LLVM %d cannot read the bitcode: %s", TENON_LLVM_MAJOR, reason);
}

static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *data) {
    (void)data;
    if (reading.GetDiagInfoSeverity(diagnostic) == LLVMDSError)
        refuse_bitcode(reading.GetDiagInfoDescription(diagnostic));
}

static bool starts_with(const ReadRequest *request, const char *mark) {
    return request->size >= strlen(mark) && memcmp(request->bytes, mark, strlen(mark)) == 0;
}

/* Bodies stay unread until they are asked for. */
static void parse_bitcode(Reader *r) {
    reading.ContextSetDiscardValueNames(r->context, true);
    LLVMMemoryBufferRef buffer =
        reading.CreateMemoryBufferWithMemoryRange(r->request->bytes, r->request->size, "", false);
    if (reading.GetBitcodeModuleInContext2(r->context, buffer, &r->module))
        refuse_bitcode("it is damaged");
}

static void parse_text(Reader *r) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const ReadRequest *request = r->request;
    size_t skipped = starts_with(request, byte_order_mark) ? strlen(byte_order_mark) : 0;
    if (request->size == 0) llvm_stop(TN_ERROR_ARGUMENT, "it is empty");
    if (memchr(request->bytes, '\0', request->size))
        llvm_stop(TN_ERROR_ARGUMENT, "it is neither LLVM's bitcode nor text");
    LLVMMemoryBufferRef buffer = reading.CreateMemoryBufferWithMemoryRangeCopy(
        request->bytes + skipped, request->size - skipped, "input");
    char *message;
    if (!reading.ParseIRInContext(r->context, buffer, &r->module, &message)) return;
    /* It begins as "input:3:14: error: ". */
    size_t start = strspn(message, "input:"), place = strspn(message + start, "0123456789:");
    const char *reason = strstr(message, "error: ");
    reason = reason ? reason + strlen("error: ") : message;
    llvm_stop(TN_ERROR_ARGUMENT, "line %.*s %.*s", (int)place, message + start,
              (int)strcspn(reason, "\n"), reason);
}

/* ---- The target ---- */

static void check_triple(const Reader *r) {
    const char *triple = reading.GetTarget(r->module);
    const Target *own = r->request->target;
    if (*triple && target_find(triple) != own)
        llvm_stop(TN_ERROR_TARGET, "it is for %.100s, and the target is %s", triple,
                  own->facts.triple);
}

/* What is written by hand often has none, and means the target's. */
static void settle_layout(Reader *r) {
    const Target *target = r->request->target;
    uint32_t word = 8 * target->facts.pointer_size;
    char usual[80];
    snprintf(usual, sizeof usual, "%c-p:%u:%u-i64:%u-f64:%u-i128:%u-f80:%u",
             target->facts.big_endian ? 'E' : 'e', word, word, 8U * target->i64_alignment,
             8U * target->i64_alignment, 8U * target->i128_alignment, word == 64 ? 128 : word);
    if (!*reading.GetDataLayoutStr(r->module)) reading.SetDataLayout(r->module, usual);
    r->layout = reading.GetModuleDataLayout(r->module);
    if (reading.PointerSize(r->layout) != target->facts.pointer_size ||
        (reading.ByteOrder(r->layout) == LLVMBigEndian) != target->facts.big_endian)
        llvm_stop(TN_ERROR_TARGET, "its data layout is not that of %s", target->facts.triple);
}

/* ---- Verifying ---- */

/* NULL if the fault is in none. */
static const char *first_broken_function(const Reader *r) {
    size_t length;
    for (LLVMValueRef function = reading.GetFirstFunction(r->module); function;
         function = reading.GetNextFunction(function))
        if (reading.GetFirstBasicBlock(function) &&
            reading.VerifyFunction(function, LLVMReturnStatusAction))
            return reading.GetValueName2(function, &length);
    return NULL;
}

/* It covers the bodies that are in memory. Its first line says what is wrong, and the next where.
 */
static void verify_module(const Reader *r) {
    char *message;
    if (!reading.VerifyModule(r->module, LLVMReturnStatusAction, &message)) return;
    int length = (int)strcspn(message, "\n");
    const char *place = message + length + strspn(message + length, "\n ");
    const char *name = first_broken_function(r);
    llvm_stop(TN_ERROR_ARGUMENT, "%s%.300s%s fails LLVM's verifier: %.*s%s%.*s%s",
              name ? "function '" : "it", name ? name : "", name ? "'" : "", length, message,
              *place ? " (" : "", (int)strcspn(place, "\n"), place, *place ? ")" : "");
}

static void verify_function(const Reader *r, LLVMValueRef function) {
    if (reading.VerifyFunction(function, LLVMReturnStatusAction)) verify_module(r);
}

/* ---- Functions ---- */

static void materialize(LLVMValueRef function) {
    LLVMErrorRef error = (LLVMErrorRef)(reading.materialize(function).payload & ~(uintptr_t)1);
    if (error) refuse_bitcode(reading.GetErrorMessage(error));
}

static bool is_wanted(Reader *r, LLVMValueRef function) {
    if (reading.IsDeclaration(function)) return false;
    return reading.GetLinkage(function) != LLVMAvailableExternallyLinkage || r->has_promises ||
           is_always_inlined(r, function);
}

/* To verify one function is to verify all the debug information that it can reach. So a module that
 * keeps its lines is read and verified whole. */
static void read_whole(Reader *r) {
    for (LLVMValueRef function = reading.GetFirstFunction(r->module); function;
         function = reading.GetNextFunction(function))
        materialize(function);
}

static void list_functions(Reader *r) {
    for (LLVMValueRef function = reading.GetFirstFunction(r->module); function;
         function = reading.GetNextFunction(function)) {
        if (!is_wanted(r, function)) continue;
        if (!reading.GetFirstBasicBlock(function)) {
            materialize(function);
            verify_function(r, function);
        }
        r->subject = function;
        list_body(r, function);
        if (!r->has_lines && !r->body.has_labels) reading.delete_body(function, false);
        if (r->listing.nodes.count >= BATCH_NODES) listing_send(&r->listing, false);
    }
}

/* ---- The module ---- */

static void check_module(Reader *r) {
    check_triple(r);
    settle_layout(r);
    r->has_lines = !r->request->options.omit_lines &&
                   reading.GetNamedMetadataNumOperands(r->module, "llvm.dbg.cu") > 0;
    if (r->has_lines)
        read_whole(r);
    else
        reading.StripModuleDebugInfo(r->module);
    verify_module(r);
}

static void list_module(Reader *r) {
    r->folder = reading.CreateBuilderInContext(r->context);
    r->has_promises = !r->request->options.omit_promises;
    learn_attributes(r);
    learn_metadata(r);
    list_basic_types(r);
    (void)LIST(r, symbols, {0});
    (void)LIST(r, signatures, {0});
    (void)LIST(r, class_parents, 0);
    (void)LIST(r, files, 0);
    list_data(r);
    list_functions(r);
}

static void read_guarded(void *state) {
    Reader *r = state;
    r->context = reading.ContextCreate();
    reading.ContextSetDiagnosticHandler(r->context, on_diagnostic, NULL);
    bool is_bitcode =
        starts_with(r->request, "BC\xc0\xde") || starts_with(r->request, "\xde\xc0\x17\x0b");
    (is_bitcode ? parse_bitcode : parse_text)(r);
    (void)LIST(r, text, '\0');
    if (r->request->target) {
        check_module(r);
        list_module(r);
    } else {
        const char *triple = reading.GetTarget(r->module);
        list_text(r, triple, strlen(triple) + 1);
    }
    listing_send(&r->listing, true);
}

void read_module(void *request) {
    Reader reader = {request, .heap.exhausted = llvm_on_exhausted};
    Stop stop = {.code = TN_ERROR_BACKEND};
    if (load_library(stop.message) && llvm_guard(&stop, read_guarded, &reader) == OUTCOME_FINISHED)
        return;
    BatchHeader header = {.error = stop.code};
    memcpy(header.message, stop.message, sizeof header.message);
    offshoot_send(&header, sizeof header);
}
