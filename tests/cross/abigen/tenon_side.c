/* Reads the description of a batch from standard input, and makes of it what is asked. A TARGET is
 * a triple, and may have a comma and features after it.
 *
 *   tenon_side TARGET layouts            a line for each record: size, alignment, bit offsets
 *   tenon_side TARGET routes             a line for each call: where its arguments are
 *   tenon_side TARGET llvm OUT           the functions, as LLVM IR
 *   tenon_side TARGET MODE OUT           the functions, as an object; see support/mode.h
 *   tenon_side TARGET link OUT INPUT...  a program, linked as Tenon links for the target */
#include "tenon_side.h"
#include "tests/support/mode.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TYPES = 65536 };

typedef struct Reader {
    Side side;
    const char *mode;
    tn_type types[MAX_TYPES];
    uint32_t type_count, record_count, call_count;
} Reader;

static bool is(const char *word, const char *other) {
    return strcmp(word, other) == 0;
}

static uint32_t read_number(void) {
    char word[16];
    if (scanf("%15s", word) != 1) abort();
    return (uint32_t)strtoul(word, NULL, 10);
}

static tn_type read_type(const Reader *reader) {
    return reader->types[read_number()];
}

static Member read_field(const Reader *reader, tn_type record) {
    uint32_t c_index = read_number();
    char name[16];
    snprintf(name, sizeof name, "f%u", c_index);
    tn_type type = read_type(reader);
    bool is_named = read_number();
    tn_field_options options = {.size = sizeof options, .alignment = read_number()};
    options.is_bit_field = read_number();
    options.bit_width = read_number();
    options.has_offset = read_number();
    options.offset = read_number();
    options.min_alignment = read_number();
    options.c_packed = read_number();
    tn_typedef_options aligned = {.size = sizeof aligned, .alignment = read_number()};
    if (aligned.alignment) type = tn_typedef(reader->side.cx, "aligned", type, &aligned);
    tn_add_field(reader->side.cx, record, is_named ? name : NULL, type, &options);
    return (Member){c_index, options.is_bit_field};
}

static void print_layout(tn_context *cx, tn_type record) {
    printf("%" PRIu64 " %u", tn_size_of(cx, record), tn_align_of(cx, record));
    for (uint32_t index = 0; index < tn_field_count(cx, record); index++)
        printf(" %" PRIu64, tn_field_bit_offset(cx, record, index));
    putchar('\n');
}

static tn_type note_record(Reader *reader, tn_type record, const Member *members) {
    if (is(reader->mode, "layouts"))
        print_layout(reader->side.cx, record);
    else if (!is(reader->mode, "routes"))
        build_probe(&reader->side, record, members, reader->record_count++);
    return record;
}

static tn_type read_record(Reader *reader, tn_kind kind) {
    tn_context *cx = reader->side.cx;
    tn_record_options options = {.size = sizeof options, .layout = TN_LAYOUT_C};
    options.alignment = read_number();
    options.max_alignment = read_number();
    options.c_packed = read_number();
    char name[16];
    snprintf(name, sizeof name, "T%u", reader->type_count);
    tn_type record = tn_record(cx, kind, name, &options);
    Member members[MAX_NOTES];
    for (uint32_t index = 0, count = read_number(); index < count; index++)
        members[index] = read_field(reader, record);
    tn_finish_record(cx, record);
    return note_record(reader, record, members);
}

static tn_type read_new_type(Reader *reader, const char *kind) {
    tn_context *cx = reader->side.cx;
    if (is(kind, "struct")) return read_record(reader, TN_KIND_STRUCT);
    if (is(kind, "union")) return read_record(reader, TN_KIND_UNION);
    uint32_t number = read_number();
    if (is(kind, "complex"))
        return note_record(reader, tn_complex(cx, reader->types[number]),
                           (Member[]){{0, false}, {1, false}});
    if (is(kind, "array")) return tn_array(cx, reader->types[number], read_number());
    if (is(kind, "vector")) return tn_vector(cx, reader->types[number], read_number());
    if (is(kind, "bool")) return tn_bool(cx);
    if (is(kind, "int")) return tn_int(cx, number);
    if (is(kind, "uint")) return tn_uint(cx, number);
    if (is(kind, "float")) return tn_float(cx, number);
    if (is(kind, "long_double")) return tn_c(cx, TN_C_LONG_DOUBLE);
    return tn_optional(cx, tn_pointer(cx, tn_uint(cx, 8), 0));
}

static void print_route(const tn_route *route) {
    for (uint32_t index = 0; index < route->piece_count; index++)
        printf(" %s:%" PRIu64, route->pieces[index].name, route->pieces[index].size);
}

static void print_routes(tn_context *cx, const Call *call) {
    const tn_call_routes *routes = tn_routes_of(cx, call->signature, NULL, 0);
    if (!routes) return;
    if (routes->result.passing == TN_PASS_INDIRECT) print_route(&routes->result);
    for (uint32_t index = 0; index < routes->param_count; index++)
        print_route(&routes->params[index]);
    putchar('\n');
}

static void read_call(Reader *reader) {
    tn_context *cx = reader->side.cx;
    Call call = {.fixed_count = read_number()};
    call.argument_count = read_number();
    uint32_t flags = read_number() ? TN_SIGNATURE_VARIADIC : 0;
    call.has_result = read_number();
    for (uint32_t slot = 0; slot < call.argument_count + call.has_result; slot++)
        call.types[slot] = read_type(reader);
    tn_type result = call.has_result ? call.types[call.argument_count] : tn_void(cx);
    call.signature = tn_signature(cx, result, call.types, call.fixed_count, flags);
    if (is(reader->mode, "routes")) {
        print_routes(cx, &call);
    } else if (!is(reader->mode, "layouts")) {
        build_callee(&reader->side, &call, reader->call_count);
        build_caller(&reader->side, &call, reader->call_count++);
    }
}

static void emit(const Reader *reader, const char *const *paths, int count) {
    tn_compile_options compile = options_for_mode(reader->mode);
    tn_link_options link = {.size = sizeof link, .inputs = paths + 1, .input_count = count - 1};
    tn_format format = is(reader->mode, "llvm")   ? TN_FORMAT_LLVM_IR
                       : is(reader->mode, "link") ? TN_FORMAT_EXECUTABLE
                                                  : TN_FORMAT_OBJECT;
    tn_emit(reader->side.m, format, paths[0], &compile, &link);
}

int main(int argc, char **argv) {
    static Reader reader;
    if (argc < 3) return 2;
    char *features = argv[1];
    const char *triple = strsep(&features, ",");
    tn_context *cx =
        tn_context_new(TN_OPTIONS(tn_context_options, .target = triple, .features = features));
    reader.side = side_new(cx);
    reader.mode = argv[2];
    for (char word[16]; scanf("%15s", word) == 1 && !tn_context_error(cx);) {
        if (is(word, "call")) {
            read_call(&reader);
        } else {
            tn_type type = read_new_type(&reader, word);
            reader.types[reader.type_count++] = type;
        }
    }
    if (argc > 3) emit(&reader, (const char *const *)argv + 3, argc - 3);
    const tn_error *error = tn_context_error(cx);
    if (error) fprintf(stderr, "%s\n", error->message);
    tn_module_release(reader.side.m);
    tn_context_release(cx);
    return error != NULL;
}
