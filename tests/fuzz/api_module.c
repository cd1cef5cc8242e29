/* The API fuzzer's steps outside any function: types, constants and symbols. */
#include "tests/fuzz/api.h"

/* Larger types are legal, but only make each run slow. */
enum { LARGEST_TYPE = 1 << 14 };

static const char *const field_names[MOST_PARTS] = {"a", "b", "c", "int", "e f", "\"", "g", "h"};

/* Some are names that the library or a back end uses by itself. */
static const char *symbol_name(uint8_t choice) {
    static const char *const names[] = {
        NULL,    "f",         "g",    "h",   "a b",   "\"q\"", "\1x", "memcpy",       "main",
        "abort", "llvm.trap", "fmod", ".L0", "write", "a@b",   "0",   "llvm.unknown", "__multi3"};
    return choice & 128 ? NULL : names[choice % (sizeof names / sizeof *names)];
}

void module_start(Fuzzer *f) {
    tn_context *cx = f->cx;
    tn_type byte = tn_uint(cx, 8);
    f->parameters[0] = tn_type_parameter(cx, "T");
    f->parameters[1] = tn_count_parameter(cx, "n");
    KEEP(f->types, f->parameters[0]);
    tn_type types[] = {
        tn_void(cx),
        tn_c(cx, TN_C_VA_LIST),
        tn_c(cx, TN_C_LONG_DOUBLE),
        tn_int(cx, 128),
        tn_uint(cx, 3),
        tn_slice(cx, byte, 0),
        tn_optional(cx, tn_pointer(cx, byte, 0)),
        tn_vector(cx, tn_int(cx, 16), 4),
        tn_float(cx, 32),
        tn_pointer(cx, byte, TN_POINTER_MANY),
        tn_struct(cx, "S", TN_LAYOUT_C, TN_FIELDS({"a", byte}, {"b", tn_float(cx, 64)})),
        tn_float(cx, 64),
        tn_bool(cx),
        tn_usize(cx),
        tn_int(cx, 32),
        byte};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) KEEP(f->types, types[i]);
    f->file = tn_source_file(cx, "fuzz.src");
}

/* ---- Types ---- */

static size_t pick_types(Fuzzer *f, Step s, tn_type *types) {
    size_t count = s.e % MOST_PARTS;
    for (size_t i = 0; i < count; i++)
        types[i] = PICK(f->types, i % 2 ? s.b + i / 2 * s.d : s.a + i / 2 * s.d);
    return count;
}

static tn_type make_record(Fuzzer *f, Step s, tn_kind kind, bool has_options) {
    tn_type types[MOST_PARTS];
    size_t count = pick_types(f, s, types);
    tn_record_options options = {.size = sizeof options, .layout = s.c % 3};
    if (has_options && s.c & 4) options.alignment = 1U << s.d % 8;
    if (has_options && s.c & 8) options.max_alignment = 1U << s.a % 4;
    options.c_packed = has_options && s.c & 16;
    const char *name = field_names[s.d % MOST_PARTS];
    tn_type record = s.b >= 224 ? tn_generic_record(f->cx, kind, name, f->parameters, 2, &options)
                                : tn_record(f->cx, kind, name, &options);
    for (size_t i = 0; i < count; i++) {
        tn_field_options field = {.size = sizeof field};
        if (has_options && s.e >> (3 + i % 5) & 1) {
            field.alignment = s.c & 32 ? 1U << (s.b + i) % 7 : 0;
            field.is_bit_field = s.c & 64;
            field.bit_width = field.is_bit_field ? (s.d + 5 * i) % 34 : 0;
            field.has_offset = s.c & 128;
            field.offset = field.has_offset ? i * s.d : 0;
        }
        bool is_unnamed = field.is_bit_field && field.bit_width % 8 == 0;
        bool is_link = !has_options && i == 3;
        tn_type type = is_link ? tn_optional(f->cx, tn_pointer(f->cx, record, s.d & 1)) : types[i];
        tn_add_field(f->cx, record, is_unnamed ? NULL : field_names[i], type, &field);
    }
    tn_finish_record(f->cx, record);
    return record;
}

static tn_type make_enum(Fuzzer *f, Step s) {
    tn_enumerator items[MOST_PARTS];
    for (int i = 0; i < MOST_PARTS; i++) {
        int64_t value = (int64_t)((uint64_t)edge_number(s.b) + (uint64_t)i * (s.c % 4));
        items[i] = (tn_enumerator){field_names[i], {value, value < 0 ? -1 : 0}};
    }
    tn_type type = tn_enum(f->cx, "E", PICK(f->types, s.a), items, s.e % MOST_PARTS, s.d & 1);
    if (s.d & 128) tn_name_enum_value(f->cx, type, items[s.d / 2 % MOST_PARTS].value, "late");
    return type;
}

static tn_type make_signature(Fuzzer *f, Step s) {
    tn_type types[MOST_PARTS];
    size_t count = pick_types(f, s, types);
    uint32_t flags = (s.e >> 3 & 3) | (s.e >> 5 == 7 ? TN_SIGNATURE_TAIL : 0);
    return tn_signature(f->cx, PICK(f->types, s.c), types, count, flags);
}

static tn_type make_generic_type(Fuzzer *f, Step s) {
    tn_context *cx = f->cx;
    tn_type child = PICK(f->types, s.a), count = s.c & 1 ? f->parameters[1] : tn_count(cx, s.c % 8);
    switch (s.e % 5) {
    case 0: return tn_array_counted(cx, child, count);
    case 1: return tn_raw_bytes(cx, s.b, 1U << s.d % 7);
    case 2: return tn_raw_like(cx, child, s.d & 1);
    case 3: return tn_raw_like_array(cx, child, count, s.d & 1);
    default: return tn_instantiate(cx, child, TN_TYPES(PICK(f->types, s.b), count));
    }
}

static tn_type make_rare_type(Fuzzer *f, Step s) {
    static const uint32_t widths[] = {16, 80, 128, 32};
    tn_context *cx = f->cx;
    tn_type child = PICK(f->types, s.a);
    switch (s.e % 5) {
    case 0: return tn_float(cx, widths[s.b % 4]);
    case 1: return tn_complex(cx, child);
    case 2: return tn_pointer(cx, child, TN_POINTER_MANAGED | (s.b & 15));
    case 3: return tn_slice(cx, child, TN_POINTER_MANAGED);
    default:
        return tn_typedef(cx, field_names[s.b % MOST_PARTS], child,
                          TN_OPTIONS(tn_typedef_options, .alignment = s.c & 8 ? 1U << s.c % 8 : 0));
    }
}

static tn_type make_type(Fuzzer *f, Step s, int form) {
    tn_context *cx = f->cx;
    tn_type child = PICK(f->types, s.a), types[MOST_PARTS];
    tn_pointer_options pointer = {sizeof pointer, s.b & 15,
                                  .alignment = s.c & 8 ? 1U << s.c % 8 : 0};
    if ((s.b & 48) == 48) pointer.flags |= TN_POINTER_MANAGED;
    if (s.b & 128) pointer.bits = (tn_bit_range){s.e % 18, s.d % 64, s.c >> 4};
    switch (form) {
    case 0: return (s.b & 1 ? tn_int : tn_uint)(cx, s.a % 130);
    case 1:
        if (s.call & 1) return make_rare_type(f, s);
        return s.b & 1 ? tn_c(cx, s.a % 12) : tn_opaque(cx, "O");
    case 2: return tn_pointer_with(cx, child, &pointer);
    case 3: return tn_slice_with(cx, child, &pointer);
    case 4: return tn_array(cx, child, edge_number(s.b));
    case 5: return tn_vector(cx, child, s.b % 34);
    case 6: return tn_optional(cx, child);
    case 7: return make_enum(f, s);
    case 8: return make_record(f, s, TN_KIND_STRUCT, false);
    case 9: return make_record(f, s, TN_KIND_STRUCT, true);
    case 10: return make_record(f, s, TN_KIND_UNION, s.d & 1);
    case 11: return make_record(f, s, TN_KIND_TAGGED_UNION, s.d & 1);
    case 12: return tn_tuple(cx, s.c % 3, types, pick_types(f, s, types));
    case 13: return make_generic_type(f, s);
    default: return tn_pointer(cx, make_signature(f, s), 0);
    }
}

static void keep_type(Fuzzer *f, tn_type type) {
    bool is_sized = tn_kind_of(f->cx, type) != TN_KIND_OPAQUE && !tn_is_dynamic(f->cx, type);
    bool is_small = !is_sized || tn_size_of(f->cx, type) <= LARGEST_TYPE;
    if (!take_error(f->cx) && is_small) KEEP(f->types, type);
}

/* ---- Constants ---- */

/* The newest of that type from `choice` on, or else one whose bytes are zero or undefined. */
static tn_const constant_of(Fuzzer *f, tn_type type, uint32_t choice) {
    for (uint32_t i = 0; i < f->constants.count; i++) {
        tn_const constant = PICK(f->constants, choice + i);
        if (tn_same_type(f->cx, tn_const_type(f->m, constant), type)) return constant;
    }
    return (choice & 1 ? tn_const_zero : tn_const_undefined)(f->m, type);
}

static tn_const make_aggregate(Fuzzer *f, tn_type type, Step s) {
    tn_kind kind = tn_kind_of(f->cx, type);
    if (kind == TN_KIND_ARRAY || kind == TN_KIND_VECTOR)
        return tn_const_repeat(f->m, type, constant_of(f, tn_child_type(f->cx, type), s.b));
    if (kind == TN_KIND_OPTIONAL)
        return tn_const_some(f->m, type, constant_of(f, tn_child_type(f->cx, type), s.b));
    tn_const items[MOST_PARTS] = {0};
    uint32_t count = tn_field_count(f->cx, type) % MOST_PARTS, variant = s.c % (count ? count : 1);
    for (uint32_t i = 0; i < count; i++)
        items[i] = constant_of(f, tn_field_type(f->cx, type, i), s.b + i);
    if (kind == TN_KIND_STRUCT || kind == TN_KIND_SLICE)
        return tn_const_aggregate(f->m, type, items, count);
    return tn_const_variant(f->m, type, variant, items[variant]);
}

static tn_symbol pick_symbol(Fuzzer *f, uint8_t choice) {
    return choice & 128 ? PICK(f->globals, choice).symbol : PICK(f->functions, choice).symbol;
}

static tn_const make_constant(Fuzzer *f, Step s, int form) {
    tn_module *m = f->m;
    tn_type type = PICK(f->types, s.a);
    switch (form) {
    case 0: return tn_const_int(m, type, edge_number(s.b));
    case 1: return tn_const_float_bits(m, type, (tn_wide){edge_number(s.b), edge_number(s.c)});
    case 2:
        return (s.b & 1 ? tn_const_zero : s.b & 2 ? tn_const_null : tn_const_undefined)(m, type);
    case 3: return tn_const_address(m, pick_symbol(f, s.b));
    case 4: return tn_const_string(m, "a\0\"b", s.b % 5);
    case 5: return tn_const_pointer(m, type, edge_number(s.b));
    case 6: return tn_const_pointer_cast(m, type, PICK(f->constants, s.b), edge_number(s.c));
    case 7: return make_aggregate(f, type, s);
    case 8: return tn_const_bit_cast(m, type, PICK(f->constants, s.b));
    default:
        return tn_const_bytes(m, type, (uint8_t[]){s.b, 0, 0, s.c}, s.e % 5,
                              &(tn_relocation){s.d % 32, PICK(f->constants, s.b)}, s.e >> 7);
    }
}

/* ---- Symbols ---- */

static void make_global(Fuzzer *f, Step s) {
    tn_const value = s.d & 1 ? PICK(f->constants, s.a) : constant_of(f, PICK(f->types, s.a), s.e);
    const char *name = symbol_name(s.b);
    tn_global global = tn_declare_global(f->m, name, tn_const_type(f->m, value), s.c & 3);
    if (!name || s.d & 6) tn_define_global(f->m, global, value);
    if (!take_error(f->cx)) KEEP(f->globals, global);
}

static void adjust_symbol(Fuzzer *f, Step s) {
    static const char *const sections[] = {".mine", "a b", "__DATA,__mine", ".text", ".bss", ""};
    tn_module *m = f->m;
    tn_symbol symbol = pick_symbol(f, s.a);
    switch (s.e % 9) {
    case 0: return tn_set_linkage(m, symbol, s.b % 4);
    case 1: return tn_set_visibility(m, symbol, s.b % 4);
    case 2: return tn_set_section(m, symbol, sections[s.b % 6]);
    case 3: return tn_set_alignment(m, symbol, 1U << s.b % 14);
    case 4: return tn_set_source(m, symbol, symbol_name(s.b), (tn_location){f->file, s.c, s.d});
    case 5: return (void)tn_export(m, symbol, symbol_name(s.b));
    case 6: return tn_add_attributes(m, (tn_func){symbol}, s.b % 128);
    case 7: return tn_add_param_attributes(m, (tn_func){symbol}, s.c % 4, s.b % 8);
    default:
        return s.b & 1 ? tn_set_panic_handler(m, (tn_func){symbol}) : tn_drop(m, (tn_func){symbol});
    }
}

static void link_symbol(Fuzzer *f, Step s) {
    static const char *const features[] = {NULL, "+avx2", "+sve", "-sse2", "+neon", "nonsense"};
    tn_module *m = f->m;
    tn_symbol symbol = pick_symbol(f, s.a);
    switch (s.e % 8) {
    case 0: return tn_set_linkage(m, symbol, s.b & 1 ? TN_LINKAGE_DISCARDABLE : TN_LINKAGE_COMMON);
    case 1: return tn_set_group(m, symbol, symbol_name(s.b));
    case 2: return tn_keep(m, symbol);
    case 3: return tn_add_constructor(m, (tn_func){symbol}, (uint32_t)edge_number(s.b));
    case 4: return tn_add_destructor(m, (tn_func){symbol}, (uint32_t)edge_number(s.b));
    case 5: return tn_set_thread_model(m, (tn_global){symbol}, s.b % 5);
    case 6: return tn_complete(m, symbol, s.a & 128 ? PICK(f->types, s.b) : make_signature(f, s));
    default:
        f->has_machine_code = true;
        return tn_set_features(m, (tn_func){symbol}, features[s.b % 6]);
    }
}

static tn_func make_function(Fuzzer *f, Step s) {
    const char *name = symbol_name(s.call == 0 ? 1 + s.d % 3 : s.d);
    tn_type signature = make_signature(f, s);
    if (s.e >= 192) signature = tn_generic_signature(f->cx, f->parameters, 2, signature);
    tn_func function = tn_declare(f->m, name, signature);
    if (take_error(f->cx)) return (tn_func){0};
    KEEP(f->functions, function);
    return function;
}

tn_func module_step(Fuzzer *f, Step step) {
    enum { FUNCTIONS = 6, TYPES = FUNCTIONS + 30, CONSTANTS = TYPES + 10, GLOBALS = CONSTANTS + 6 };
    if (step.call < FUNCTIONS) return make_function(f, step);
    if (step.call < TYPES) {
        keep_type(f, make_type(f, step, (step.call - FUNCTIONS) / 2));
    } else if (step.call < CONSTANTS) {
        tn_const constant = make_constant(f, step, step.call - TYPES);
        if (!take_error(f->cx)) KEEP(f->constants, constant);
    } else {
        (step.call < GLOBALS       ? make_global
         : step.call < GLOBALS + 6 ? adjust_symbol
                                   : link_symbol)(f, step);
        take_error(f->cx);
    }
    return (tn_func){0};
}
