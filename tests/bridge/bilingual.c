/* A host that is both C and C++. bilingual_test.py builds it as each, and the outputs must agree.
 */
#include "tenon/derive.h"
#include "tenon/runtime.h"
#include "tenon/tenon.h"

#include <stdio.h>
#include <sys/time.h>

TN_DERIVE(Vec2, TN_FIELD(float, x), TN_FIELD(float, y));
TN_DECLARE(Owner);
TN_DERIVE(Node, TN_FIELD(Vec2, at), TN_STRING_FIELD(name), TN_POINTER_FIELD(Node, next),
          TN_MUTABLE_POINTER_FIELD(Owner, owner), TN_ARRAY_FIELD(bool, flags, 2),
          TN_MATRIX_FIELD(int8_t, grid, 1, 2), TN_SLICE_FIELD(uint16_t, marks));
TN_DERIVE(Owner, TN_POINTER_FIELD(Node, first), TN_FIELD(tn_long_double, weight));
typedef struct timeval Timeval;
TN_DERIVE_EXISTING(Timeval, TN_FIELD(long, tv_sec), TN_FIELD(long, tv_usec));
TN_DERIVE_TUPLE(Pair, TN_FIELD(int32_t, first), TN_FIELD(size_t, second));
TN_DERIVE_POINTER(NodePointer, Node);
TN_DERIVE_FUNCTION(Scale, float, Vec2, float);
TN_DESCRIBE_FUNCTION(Nothing, void, void);

typedef struct Count {
    int number;
} Count;

static Pair count_as_pair(Count count) {
    Pair pair = {count.number, 0};
    return pair;
}

TN_TRANSPARENT(Count, Pair, count_as_pair);

static void dump(const tn_descriptor *type, int depth) {
    if (!type || depth == 0) return;
    printf("%s %u %u %x %zu %zu %zu %u %u %d\n", type->name, type->kind, type->bits, type->flags,
           type->size, type->alignment, type->length, type->tag.size, type->tag.untagged,
           type->tag.in_niche);
    for (size_t i = 0; i < type->fields.len; i++) {
        const tn_field_descriptor *field = &type->fields.ptr[i];
        printf(".%s %zu %d ", field->name ? field->name : "", field->offset, (int)field->value_low);
        dump(field->type, depth - 1);
    }
    dump(type->child, depth - 1);
}

static void show(tn_module *m, tn_const constant) {
    puts(tn_type_name(tn_module_context(m), tn_const_type(m, constant)));
}

static void show_constants(tn_module *m) {
    static const short primes[] = {2, 3, 5};
    static const char *words[] = {"a", "b"};
    Vec2 corners[] = {{0, 0}, {1, 1}};
    Count count = {3};
    show(m, TN_CONST_TUPLE(m, 7, 1.5F, "seven", (uint8_t)1, 2UL, TN_CONST(m, 0.5)));
    show(m, TN_CONST_ARRAY(m, primes));
    show(m, TN_CONST_ARRAY(m, words));
    show(m, TN_CONST_ARRAY_OF(m, Vec2, corners));
    show(m, Vec2_global(m, "corner", Vec2_to_const(m, corners[1]), TN_GLOBAL_CONST).constant);
    show(m, Count_to_const(m, count).constant);
}

static int calls;

static tn_type counted(tn_type type) {
    calls++;
    return type;
}

static void build_scale(tn_module *m) {
    tn_context *cx = tn_module_context(m);
    tn_type f32 = tn_float(cx, 32);
    tn_type vec2 = tn_struct(cx, "V", TN_LAYOUT_C, TN_FIELDS({"x", counted(f32)}, {"y", f32}));
    tn_func same = tn_declare(m, NULL, TN_SIGNATURE(cx, f32, f32));
    tn_builder *b = tn_begin(m, same);
    tn_return(b, tn_param(b, 0));
    tn_end(b);
    b = tn_begin(m, tn_declare(m, "scale", TN_SIGNATURE(cx, f32, vec2, f32)));
    tn_value y = tn_load(b, tn_field(b, tn_value_place(b, tn_param(b, 0)), "y"));
    tn_return(b, tn_call(b, same, TN_VALUES(tn_binary(b, TN_MUL, TN_CHECKED, y, tn_param(b, 1)))));
    tn_end(b);
    tn_type aligned = tn_pointer_with(
        cx, vec2, TN_OPTIONS(tn_pointer_options, .flags = TN_POINTER_CONST, .alignment = 16));
    printf("%s, evaluated %d\n", tn_type_name(cx, aligned), calls);
}

int main(void) {
    const tn_descriptor *types[] = {TN_DESCRIPTOR(NodePointer), TN_DESCRIPTOR(Timeval),
                                    TN_DESCRIPTOR(Scale),       TN_DESCRIPTOR(Nothing),
                                    TN_DESCRIPTOR(Count),       TN_DESCRIPTOR(tn_entry_point)};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) dump(types[i], 7);

    tn_context *cx = tn_context_new(NULL);
    tn_module *m = tn_module_new(cx, "bilingual");
    show_constants(m);
    build_scale(m);
    tn_type table_type = tn_symbol_type(m, tn_add_table(m).symbol);
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_code *code = tn_jit_add(jit, m);
    const tn_table *table = (const tn_table *)tn_code_global(code, TN_TABLE_SYMBOL, table_type);
    Scale scale = TN_LOOKUP(table, "scale", Scale, NULL);
    Vec2 point = {1, 3};
    if (scale) printf("%g\n", scale(point, 2.5F));
    tn_code_release(code);
    tn_jit_release(jit);
    tn_module_release(m);
    tn_context_release(cx);
    return !scale;
}
