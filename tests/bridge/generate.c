/* Builds a module of random samples for one target.
 *
 *   generate TARGET SEED COUNT program OUT C C       a program that exports run_suite to C files
 *   generate TARGET SEED COUNT shared|header OUT     their library, or its C header
 *   generate TARGET SEED COUNT jit                   runs check.c on them in this process */
#include "host/file.h"
#include "tenon/derive.h"
#include "tenon/reflect.h"
#include "tests/bridge/samples.h"
#include "tests/bridge/suite.h"

#include <stdio.h>
#include <stdlib.h>

TN_DESCRIBE_POINTER(SuitePointer, Suite);
TN_DERIVE_FUNCTION(Checker, int, SuitePointer);

/* Each stand-in address, and each text, lasts until the suite has been converted. */
typedef struct Room {
    char name[32];
    char type, value;
    Buffer borsh;
} Room;

static Sample add_sample(Sampler *s, Room *room, size_t number) {
    tn_module *m = s->m;
    tn_type type = sample_type(s, 3);
    tn_const value = sample_value(s, type, &room->borsh);
    snprintf(room->name, sizeof room->name, "value %zu", number);
    tn_host_bind(m, (uintptr_t)&room->value,
                 tn_const_global(m, room->name, value, TN_GLOBAL_CONST));
    tn_host_bind(m, (uintptr_t)&room->type, TN_CONST(m, tn_descriptor_global(m, type)));

    snprintf(room->name, sizeof room->name, "echo %zu", number);
    tn_builder *b = tn_begin(m, tn_declare(m, room->name, TN_SIGNATURE(s->cx, type, type)));
    tn_return(b, tn_param(b, 0));
    tn_end(b);
    return (Sample){room->name,
                    (const void *)&room->type,
                    &room->value,
                    {(const uint8_t *)room->borsh.bytes, room->borsh.length}};
}

static tn_const add_suite(Sampler *s, size_t count) {
    static const tn_table table;
    static const tn_descriptor table_type;
    tn_module *m = s->m;
    Heap heap = {0};
    Sample *samples = calloc(count, sizeof *samples);
    Room *rooms = calloc(count, sizeof *rooms);
    for (size_t i = 0; i < count; i++) {
        rooms[i].borsh.heap = &heap;
        samples[i] = add_sample(s, &rooms[i], i);
    }
    tn_add_entry_point(m, "entry", NULL, 0);
    tn_global table_global = tn_add_table(m);
    tn_global described = tn_descriptor_global(m, tn_symbol_type(m, table_global.symbol));
    tn_host_bind(m, (uintptr_t)&table, TN_CONST(m, table_global));
    tn_host_bind(m, (uintptr_t)&table_type, TN_CONST(m, described));
    Suite suite = {{samples, count}, &mixed_ring, &table_type, &table};
    tn_const value = tn_host_const(m, TN_DESCRIPTOR(Suite), &suite);
    for (size_t i = 0; i < count; i++) buffer_free(&rooms[i].borsh);
    free(rooms);
    free(samples);
    return tn_const_global(m, NULL, value, TN_GLOBAL_CONST);
}

/* Referring to the runtime's functions is all it takes for the link to supply them. */
static void import_runtime(tn_context *cx, tn_module *m) {
    tn_type pointer = tn_pointer(cx, tn_void(cx), 0), size = tn_usize(cx);
    tn_field_spec functions[] = {
        {"tn_encode", TN_SIGNATURE(cx, tn_int(cx, 32), pointer, pointer, pointer, pointer)},
        {"tn_values_equal", TN_SIGNATURE(cx, tn_bool(cx), pointer, pointer, pointer)},
        {"tn_format_value", TN_SIGNATURE(cx, size, pointer, pointer, pointer, size)},
        {"tn_lookup", TN_SIGNATURE(cx, pointer, pointer, pointer, pointer, pointer)}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        tn_func function = tn_declare(m, functions[i].name, functions[i].type);
        tn_const_global(m, functions[i].name + strlen("tn_"), TN_CONST(m, function),
                        TN_GLOBAL_CONST);
    }
}

static void add_runner(tn_context *cx, tn_module *m, tn_const suite) {
    import_runtime(cx, m);
    tn_func check = tn_declare(m, "check_suite", Checker_signature(cx));
    tn_builder *b = tn_begin(m, tn_declare(m, "run_suite", TN_SIGNATURE(cx, tn_int(cx, 32))));
    tn_const argument = tn_const_as(m, tn_host_type(cx, TN_DESCRIPTOR(SuitePointer)), suite);
    tn_return(b, tn_call(b, check, TN_VALUES(tn_const_value(b, argument))));
    tn_end(b);
}

static bool run_in_jit(tn_context *cx, tn_module *m) {
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_jit_define_function(jit, "check_suite", Checker_signature(cx),
                           (tn_function_pointer)check_suite);
    tn_code *code = tn_jit_add(jit, m);
    tn_function_pointer run = tn_code_function(code, "run_suite", TN_SIGNATURE(cx, tn_int(cx, 32)));
    bool passed = run && ((int (*)(void))run)() == 0;
    tn_code_release(code);
    tn_jit_release(jit);
    return passed;
}

static bool write_output(tn_context *cx, tn_module *m, tn_const suite, char **words) {
    if (strcmp(words[0], "shared") == 0) return tn_emit(m, TN_FORMAT_SHARED, words[1], NULL, NULL);
    if (strcmp(words[0], "header") == 0) {
        const char *text = tn_c_header(m);
        return text && file_replace(words[1], text, strlen(text), FILE_PLAIN) == 0;
    }
    add_runner(cx, m, suite);
    if (strcmp(words[0], "jit") == 0) return run_in_jit(cx, m);
    const char *inputs[] = {words[2], words[3]};
    return tn_emit(m, TN_FORMAT_EXECUTABLE, words[1], NULL,
                   TN_OPTIONS(tn_link_options, .inputs = inputs, .input_count = 2));
}

int main(int count, char **words) {
    if (count < 5) return 2;
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = words[1]));
    Sampler sampler = {cx, tn_module_new(cx, "samples"), strtoull(words[2], NULL, 10), 0};
    tn_const suite = add_suite(&sampler, strtoul(words[3], NULL, 10));
    bool done = write_output(cx, sampler.m, suite, words + 4);
    if (tn_context_error(cx)) fprintf(stderr, "%s\n", tn_context_error(cx)->message);
    tn_module_release(sampler.m);
    tn_context_release(cx);
    return !done;
}
