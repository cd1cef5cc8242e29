#include "tests/saved/subject.h"

#include <stdlib.h>

typedef struct Subject {
    tn_context *cx;
    tn_module *m;
    tn_builder *b;
    tn_type i64;
    tn_value x;
    tn_location place;
} Subject;

static tn_func begin(Subject *s, const char *name) {
    tn_func function = tn_declare(s->m, name, unary_type(s->cx));
    s->place.line += 10;
    tn_set_source(s->m, function.symbol, name, s->place);
    s->b = tn_begin(s->m, function);
    tn_name_param(s->b, 0, "x");
    tn_set_location(s->b, (tn_location){s->place.file, s->place.line + 1, 5});
    s->x = tn_param(s->b, 0);
    return function;
}

static void end(Subject *s, tn_value result) {
    tn_return(s->b, result);
    tn_end(s->b);
    assert_no_error(s->cx);
}

static tn_value number(const Subject *s, int64_t value) {
    return tn_int_value(s->b, s->i64, value);
}

/* ---- Types ---- */

static tn_type give_type(tn_context *cx, void *type) {
    (void)cx;
    return *(const tn_type *)type;
}

static bool never_asked(tn_context *cx, void *data, tn_type record) {
    (void)cx, (void)data, (void)record;
    abort();
}

static tn_type c_record(Subject *s) {
    tn_context *cx = s->cx;
    tn_type wide = tn_typedef(cx, "wide", s->i64, TN_OPTIONS(tn_typedef_options, .alignment = 16));
    tn_type record = tn_record(cx, TN_KIND_STRUCT, "Header",
                               TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C, .alignment = 32,
                                          .location = s->place));
    tn_add_field(cx, record, "low", tn_uint(cx, 32),
                 TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = 5));
    tn_add_field(cx, record, NULL, tn_uint(cx, 32),
                 TN_OPTIONS(tn_field_options, .is_bit_field = true));
    tn_add_field(cx, record, "close", s->i64, TN_OPTIONS(tn_field_options, .c_packed = true));
    tn_add_field(cx, record, "aligned", wide, NULL);
    tn_add_field(cx, record, "far", tn_array(cx, tn_pointer(cx, wide, TN_POINTER_CONST), 2),
                 TN_OPTIONS(tn_field_options, .has_offset = true, .offset = 64));
    tn_add_field(cx, record, "z", tn_complex(cx, tn_float(cx, 32)),
                 TN_OPTIONS(tn_field_options, .min_alignment = 16));
    tn_finish_record(cx, record);
    return record;
}

static tn_type node_record(Subject *s) {
    static tn_type node;
    tn_context *cx = s->cx;
    tn_type u3 = tn_uint(cx, 3), code = tn_enum(cx, "Code", tn_uint(cx, 16), NULL, 0, false);
    tn_name_enum_value(cx, code, (tn_wide){7, 0}, "seven");
    tn_type unknown = tn_record(cx, TN_KIND_STRUCT, "Unknown",
                                TN_OPTIONS(tn_record_options, .lazy_fields = never_asked));
    tn_type next = tn_pointer_with(
        cx, (tn_type){0}, TN_OPTIONS(tn_pointer_options, .lazy_pointee = give_type, .data = &node));
    tn_field_spec choices[] = {{"none", tn_void(cx)}, {"text", tn_slice(cx, u3, TN_POINTER_CONST)}};
    tn_field_spec bits[] = {{"three", u3}, {"flag", tn_bool(cx)}};
    tn_field_spec fields[] = {
        {"next", tn_optional(cx, next)},
        {"header", c_record(s)},
        {"code", code},
        {"unknown", tn_pointer(cx, unknown, 0)},
        {"opaque", tn_pointer(cx, tn_opaque(cx, "File"), TN_POINTER_VOLATILE)},
        {"choice", tn_tagged_union(cx, "Choice", choices, 2)},
        {"either", tn_union(cx, "Either", TN_LAYOUT_C, bits, 2)},
        {"bits", tn_struct(cx, "Bits", TN_LAYOUT_PACKED, bits, 2)},
        {"pair", tn_tuple(cx, TN_LAYOUT_AUTO, TN_TYPES(u3, tn_vector(cx, tn_float(cx, 32), 4)))},
        {"raw", tn_raw_bytes(cx, 12, 4)},
        {"list", tn_c(cx, TN_C_VA_LIST)},
    };
    node = tn_struct(cx, "Node", TN_LAYOUT_AUTO, fields, COUNT_OF(fields));
    tn_child_type(cx, next);
    return node;
}

static void build_fields(Subject *s) {
    tn_type type = node_record(s);
    begin(s, "fields");
    tn_scope_begin_inlined(s->b, "expanded", s->place);
    tn_place header = tn_field(s->b, tn_local(s->b, type, "node"), "header");
    tn_place low = tn_field(s->b, header, "low");
    tn_store(s->b, low, tn_cast(s->b, TN_WRAPPING, tn_uint(s->cx, 32), s->x));
    tn_value kept = tn_cast(s->b, TN_CHECKED, s->i64, tn_load(s->b, low));
    tn_scope_end(s->b);
    end(s, kept);
}

/* ---- Symbols ---- */

static void build_startup(Subject *s, tn_global counter) {
    tn_func start = tn_declare(s->m, NULL, TN_SIGNATURE(s->cx, tn_void(s->cx)));
    tn_builder *b = tn_begin(s->m, start);
    tn_store(b, tn_global_place(b, counter), tn_int_value(b, s->i64, 1000));
    tn_return_void(b);
    tn_end(b);
    tn_add_constructor(s->m, start, 200);
}

static void build_symbols(Subject *s) {
    tn_module *m = s->m;
    tn_global started = define_counter(m, "started", 0, 0);
    tn_set_linkage(m, started.symbol, TN_LINKAGE_COMMON);
    build_startup(s, started);
    define_bumper(m, "bump_started", started);

    tn_global own = define_counter(m, "own", TN_GLOBAL_THREAD_LOCAL, 40);
    tn_set_thread_model(m, own, TN_THREAD_LOCAL_DYNAMIC);
    tn_set_linkage(m, own.symbol, TN_LINKAGE_INTERNAL);
    tn_func bump = define_bumper(m, "bump_own", own);
    tn_set_linkage(m, bump.symbol, TN_LINKAGE_DISCARDABLE);
    tn_set_group(m, bump.symbol, "bump_own");
    tn_set_group(m, own.symbol, "bump_own");
    tn_keep(m, bump.symbol);
    tn_set_visibility(m, tn_export(m, bump.symbol, "bump_alias"), TN_VISIBILITY_PROTECTED);

    tn_func adder = define_adder(m, "adder", NULL, -3);
    tn_set_linkage(m, adder.symbol, TN_LINKAGE_WEAK);
    tn_add_attributes(m, adder, TN_FUNC_COLD | TN_FUNC_NO_UNWIND);
    tn_const entries[] = {tn_const_address(m, adder.symbol), tn_const_string(m, "text", 4)};
    tn_const table = tn_const_tuple(m, entries, 2);
    tn_global listed = tn_declare_global(m, "listed", tn_const_type(m, table), 0);
    tn_define_global(m, listed, table);
    tn_set_section(m, listed.symbol, "entries");
    tn_set_alignment(m, listed.symbol, 64);
    begin(s, "through_table");
    tn_value callee = tn_load(s->b, tn_field_at(s->b, tn_global_place(s->b, listed), 0));
    end(s, tn_call_indirect(s->b, callee, TN_VALUES(s->x)));
    tn_drop(m, define_adder(m, "dropped", NULL, 0));
}

/* ---- Code ---- */

static void build_exceptions(Subject *s) {
    tn_func thrower = begin(s, NULL);
    tn_throw(s->b, tn_add(s->b, s->x, s->x));
    tn_end(s->b);
    begin(s, "caught");
    tn_block caught = tn_catch_new(s->b, s->i64);
    tn_set_handler(s->b, caught);
    tn_block cleanup = tn_cleanup_new(s->b);
    tn_set_handler(s->b, cleanup);
    tn_return(s->b, tn_call(s->b, thrower, TN_VALUES(s->x)));
    tn_position(s->b, cleanup);
    tn_resume(s->b, cleanup);
    tn_position(s->b, caught);
    tn_set_handler(s->b, (tn_block){0});
    end(s, tn_block_param(s->b, caught, 0));
}

static void build_promises(Subject *s) {
    tn_alias_class any = tn_alias_class_new(s->m, (tn_alias_class){0});
    tn_alias_class narrow = tn_alias_class_new(s->m, any);
    tn_global cell = define_counter(s->m, NULL, 0, 0);
    begin(s, "promises");
    tn_builder *b = s->b;
    tn_place place = tn_global_place(b, cell);
    tn_assume_range(b, s->x, number(s, 0), number(s, 99));
    tn_assume(b, tn_compare(b, TN_NE, s->x, number(s, 50)));
    tn_store_in_class(b, place, s->x, narrow);
    tn_atomic_update(b, TN_ATOMIC_MAX, place, number(s, -1), TN_ACQUIRE_RELEASE);
    tn_atomic_fence(b, TN_SEQUENTIAL);
    tn_atomic_compare_exchange(b, place, s->x, number(s, 8), TN_RELEASE, TN_ACQUIRE, NULL);
    tn_atomic_store(b, place, tn_add(b, tn_atomic_load(b, place, TN_ACQUIRE), s->x), TN_RELEASE);
    end(s, tn_load_in_class(b, place, any));
}

static void build_frames(Subject *s) {
    tn_context *cx = s->cx;
    tn_func second =
        tn_declare(s->m, NULL, tn_signature(cx, s->i64, TN_TYPES(s->i64), TN_SIGNATURE_VARIADIC));
    tn_builder *b = tn_begin(s->m, second);
    tn_place list = tn_local(b, tn_c(cx, TN_C_VA_LIST), "list");
    tn_va_start(b, list);
    tn_return(b, tn_va_arg(b, list, s->i64));
    tn_end(b);

    begin(s, "frames");
    b = s->b;
    tn_value mark = tn_stack_save(b), one = tn_uint_value(b, tn_usize(cx), 1);
    tn_place cell = tn_deref(b, tn_stack_allocate(b, s->i64, one));
    tn_store(b, cell, tn_call(b, second, TN_VALUES(number(s, 0), s->x)));
    tn_value kept = tn_load(b, cell);
    tn_stack_restore(b, mark);
    tn_return_address(b);
    tn_frame_address(b);
    tn_tail_call(b, tn_find_func(s->m, "adder"), TN_VALUES(kept));
    tn_end(b);
}

static void build_roots(Subject *s) {
    tn_type managed = tn_pointer(s->cx, s->i64, TN_POINTER_MANAGED);
    tn_func keeps = tn_declare(s->m, NULL, TN_SIGNATURE(s->cx, s->i64, managed));
    tn_add_param_attributes(s->m, keeps, 0, TN_PARAM_NONNULL);
    tn_builder *b = tn_begin(s->m, keeps);
    tn_value less = tn_call(b, tn_find_func(s->m, "adder"), TN_VALUES(tn_int_value(b, s->i64, 0)));
    tn_return(b, tn_add(b, less, tn_load(b, tn_deref(b, tn_param(b, 0)))));
    tn_end(b);
    begin(s, "roots");
    tn_value address = tn_address(s->b, tn_local_from(s->b, s->i64, NULL, s->x));
    tn_value root = tn_bit_cast(s->b, managed, tn_bit_cast(s->b, tn_usize(s->cx), address));
    end(s, tn_call(s->b, keeps, TN_VALUES(root)));
}

/* A Box(T) counts how often one is destroyed. */
static void build_generics(Subject *s) {
    tn_context *cx = s->cx;
    tn_module *m = s->m;
    tn_type t = tn_type_parameter(cx, "T"), n = tn_count_parameter(cx, "N");
    tn_type box = tn_generic_record(cx, TN_KIND_STRUCT, "Box", TN_TYPES(t, n), NULL);
    tn_add_field(cx, box, "items", tn_array_counted(cx, t, n), NULL);
    tn_finish_record(cx, box);
    tn_type signature = tn_generic_signature(cx, TN_TYPES(t, n),
                                             TN_SIGNATURE(cx, tn_void(cx), tn_pointer(cx, box, 0)));
    tn_func destroy = tn_declare(m, "destroy_box", signature);
    tn_set_witnesses(m, box, TN_OPTIONS(tn_witnesses, .destroy = destroy, .non_copyable = true));
    tn_global destroyed = define_counter(m, "destroyed", 0, 0);
    tn_builder *b = tn_begin(m, destroy);
    tn_store(b, tn_global_place(b, destroyed),
             tn_cast(b, TN_CHECKED, s->i64, tn_size_value(b, box)));
    tn_return_void(b);
    tn_end(b);

    begin(s, "generics");
    tn_destroy(s->b,
               tn_local(s->b, tn_instantiate(cx, box, TN_TYPES(s->i64, tn_count(cx, 3))), "box"));
    end(s, tn_add(s->b, s->x, tn_load(s->b, tn_global_place(s->b, destroyed))));
}

static Subject start(tn_module *m) {
    tn_context *cx = tn_module_context(m);
    return (Subject){cx, m, .i64 = i64_type(cx),
                     .place = {tn_source_file(cx, "subject.src"), 1, 1}};
}

void build_subject(tn_module *m) {
    Subject s = start(m);
    build_fields(&s);
    build_symbols(&s);
    build_exceptions(&s);
    build_promises(&s);
    build_frames(&s);
    build_roots(&s);
    build_generics(&s);
}

const Expectation expectations[] = {{"fields", 35, 3},
                                    {"bump_started", 1, 1001},
                                    {"bump_own", 1, 41},
                                    {"bump_alias", 1, 42},
                                    {"through_table", 10, 7},
                                    {"caught", 21, 42},
                                    {"promises", 5, 13},
                                    {"frames", 12, 9},
                                    {"roots", 20, 17},
                                    {"generics", 100, 124},
                                    {0}};

void check_subject(tn_module *m, const tn_compile_options *options) {
    tn_jit *jit = tn_jit_new(tn_module_context(m), options);
    tn_code *code = tn_jit_add(jit, m);
    for (const Expectation *at = expectations; at->name; at++)
        assert_int_equal(call(m, code, at->name, at->given), at->wanted);
    tn_code_release(code);
    tn_jit_release(jit);
}

void build_statements(tn_module *m) {
    Subject s = start(m);
    tn_set_features(m, begin(&s, "statements"), "+popcnt");
    tn_place sum = tn_local_from(s.b, s.i64, "sum", s.x),
             other = tn_local_from(s.b, s.i64, NULL, s.x);
    tn_asm_operand operands[] = {{"+r", .place = sum}, {"m", .place = other}};
    tn_asm(s.b, "addq $1, $0", operands, 2, "cc", TN_ASM_VOLATILE);
    end(&s, tn_intrinsic(s.b, "llvm.bitreverse", s.i64, TN_VALUES(tn_load(s.b, sum))));
}

void check_statements(tn_module *m) {
    tn_jit *jit = tn_jit_new(tn_module_context(m), NULL);
    tn_code *code = tn_jit_add(jit, m);
    assert_int_equal(call(m, code, "statements", 1), (int64_t)1 << 62);
    tn_code_release(code);
    tn_jit_release(jit);
}
