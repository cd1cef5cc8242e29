/* The API fuzzer's steps within a function. A builder stops at its first error, so a step that it
 * refuses is struck out, and the function is built again from the start. */
#include "tests/fuzz/api_body.h"

enum { MOST_STEPS = 48, EXCEPTION_CALLS = 192, MACHINE_CALLS = 244 };

/* ---- Operands ---- */

/* No builder can fold it. */
static tn_value unknown_value(Body *body, tn_type type) {
    return tn_load(body->b, tn_local(body->b, type, NULL));
}

/* Half of all steps start from a type, so that a call needs no earlier one to make its operand. */
tn_value first_value(Body *body, Step s) {
    return s.e & 64 ? unknown_value(body, PICK(body->f->types, s.a)) : PICK(body->values, s.a);
}

static tn_place first_place(Body *body, Step s) {
    return s.e & 64 ? tn_local(body->b, PICK(body->f->types, s.a), NULL) : PICK(body->places, s.a);
}

/* A value of that type where there is one. Now and then it is any value, to try the checks. */
tn_value value_of(Body *body, tn_type type, uint8_t choice) {
    for (uint32_t i = 0; i < body->values.count; i++) {
        tn_value value = PICK(body->values, choice + i);
        if (choice >= 248 || tn_same_type(body->f->cx, tn_value_type(body->b, value), type))
            return value;
    }
    if (choice & 2) return unknown_value(body, type);
    return choice & 1 ? tn_undefined_value(body->b, type)
                      : tn_const_value(body->b, tn_const_zero(body->f->m, type));
}

static tn_value value_like(Body *body, tn_value like, uint8_t choice) {
    return value_of(body, tn_value_type(body->b, like), choice);
}

static tn_value condition(Body *body, uint8_t choice) {
    return value_of(body, tn_bool(body->f->cx), choice);
}

static tn_value count_of(Body *body, uint8_t choice) {
    if (choice & 64) return tn_uint_value(body->b, tn_usize(body->f->cx), choice % 16);
    return choice & 32 ? PICK(body->values, choice) : value_of(body, tn_usize(body->f->cx), choice);
}

/* ---- Values ---- */

static tn_value make_aggregate(Body *body, tn_type type, Step s) {
    tn_context *cx = body->f->cx;
    tn_kind kind = tn_kind_of(cx, type);
    if (kind == TN_KIND_OPTIONAL)
        return s.c & 1 ? tn_make_null(body->b, type)
                       : tn_make_some(body->b, type, value_of(body, tn_child_type(cx, type), s.a));
    bool is_sequence = kind == TN_KIND_ARRAY || kind == TN_KIND_VECTOR;
    size_t count = (is_sequence ? tn_length_of(cx, type) : tn_field_count(cx, type)) % MOST_PARTS;
    tn_value items[MOST_PARTS] = {0};
    for (uint32_t i = 0; i < count; i++)
        items[i] = value_of(
            body, is_sequence ? tn_child_type(cx, type) : tn_field_type(cx, type, i), s.a + i);
    uint32_t variant = s.c % (count ? count : 1);
    bool is_union = kind == TN_KIND_UNION || kind == TN_KIND_TAGGED_UNION;
    return is_union ? tn_make_variant(body->b, type, variant, items[variant])
                    : tn_make_aggregate(body->b, type, items, count);
}

static tn_value make_call(Body *body, Step s, int form) {
    tn_context *cx = body->f->cx;
    tn_func callee = PICK(body->f->functions, s.a);
    tn_value pointer = {0};
    if (form > 0) pointer = s.d & 1 ? first_value(body, s) : tn_func_value(body->b, callee);
    tn_type signature = form > 0 ? tn_child_type(cx, tn_value_type(body->b, pointer))
                                 : tn_symbol_type(body->f->m, callee.symbol);
    tn_value arguments[MOST_PARTS + 3];
    uint32_t fixed = tn_param_count(cx, signature);
    uint32_t count =
        fixed + (tn_signature_flags(cx, signature) & TN_SIGNATURE_VARIADIC ? s.e % 4 : 0);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = i < fixed ? value_of(body, tn_param_type(cx, signature, i), s.b + i * s.c)
                                 : PICK(body->values, s.c + i);
    tn_type types[] = {PICK(body->f->types, s.c), tn_count(cx, s.e % 4)};
    if (form == 0 && s.d & 2) return tn_call_generic(body->b, callee, types, 2, arguments, count);
    if (form == 0) return tn_call(body->b, callee, arguments, count);
    if (form == 1) return tn_call_indirect(body->b, pointer, arguments, count);
    if (s.d & 1)
        tn_tail_call_indirect(body->b, pointer, arguments, count);
    else
        tn_tail_call(body->b, callee, arguments, count);
    return (tn_value){0};
}

static tn_value ask_machine(Body *body, tn_type type, Step s) {
    switch (s.c % 7) {
    case 0: return tn_return_address(body->b);
    case 1: return tn_frame_address(body->b);
    case 2: return tn_size_value(body->b, type);
    case 3: return tn_align_value(body->b, type);
    case 4: return tn_offset_value(body->b, type, s.d % MOST_PARTS);
    case 5: return tn_count_value(body->b, body->f->parameters[1]);
    default: return tn_metadata_value(body->b, type);
    }
}

static tn_value compute(Body *body, Step s, int form) {
    tn_builder *b = body->b;
    tn_value x = first_value(body, s),
             y = s.e & 128 ? PICK(body->values, s.b) : value_like(body, x, s.b);
    tn_type type = PICK(body->f->types, s.b);
    tn_value flag = {0}, result;
    switch (form) {
    case 0:
    case 1: return tn_binary(b, s.c % 20, s.d % 4, x, y);
    case 2: result = tn_binary_flagged(b, s.c % 20, x, y, &flag); break;
    case 3: return tn_binary_or_jump(b, s.c % 20, x, y, PICK(body->blocks, s.d));
    case 4: return s.c < 32 ? tn_negate(b, s.d % 4, x) : tn_unary(b, s.c % 21, x);
    case 5: return tn_multiply_add(b, x, y, value_like(body, x, s.c));
    case 6: return tn_compare(b, s.c % 7, x, y);
    case 7: return tn_select(b, s.d & 1 ? PICK(body->values, s.c) : condition(body, s.c), x, y);
    case 8: return tn_cast(b, s.d % 4, type, x);
    case 9: result = tn_cast_flagged(b, type, x, &flag); break;
    case 10: return tn_bit_cast(b, type, x);
    case 11: return tn_splat(b, type, value_of(body, tn_child_type(body->f->cx, type), s.a));
    case 12: return tn_replace_lane(b, x, count_of(body, s.c), tn_item(b, y, count_of(body, s.d)));
    case 13: return tn_shuffle(b, x, y, (uint32_t[]){s.c % 9, s.d % 9, 0, 1, 3}, s.e % 6);
    case 14: return tn_reduce(b, s.c % 20, x);
    case 15: return tn_member_at(b, x, s.c % MOST_PARTS);
    case 16: return tn_item(b, x, count_of(body, s.c));
    case 17: return s.c & 1 ? tn_unwrap(b, x) : tn_tag(b, x);
    case 18: return tn_advance(b, x, count_of(body, s.c));
    case 19: return make_aggregate(body, type, s);
    case 20: return tn_int_value(b, type, edge_number(s.c));
    case 21: return tn_float_value(b, type, (double)edge_number(s.c) / s.d);
    case 22: return tn_const_value(b, PICK(body->f->constants, s.c));
    case 23: return value_of(body, type, s.a);
    case 24: return ask_machine(body, type, s);
    case 25: return s.c & 1 ? tn_stack_save(b) : tn_stack_allocate(b, type, count_of(body, s.a));
    default: return make_call(body, s, form - 26);
    }
    if (flag.owner) KEEP(body->values, flag);
    return result;
}

/* ---- Places ---- */

static tn_place derive_place(Body *body, Step s, int form) {
    tn_builder *b = body->b;
    tn_place place = first_place(body, s);
    switch (form) {
    case 0: return tn_local(b, PICK(body->f->types, s.a), s.b & 1 ? "local" : NULL);
    case 1: return tn_local_aligned(b, PICK(body->f->types, s.a), "aligned", 1U << s.b % 13);
    case 2: return s.b & 1 ? tn_result_place(b) : tn_global_place(b, PICK(body->f->globals, s.a));
    case 3:
        return s.b & 1 ? tn_deref(b, first_value(body, s))
                       : tn_value_place(b, first_value(body, s));
    case 4: return tn_field_at(b, place, s.b % MOST_PARTS);
    case 5: return s.b & 1 ? tn_payload(b, place) : tn_raw_contents(b, place);
    case 6: return tn_element(b, place, count_of(body, s.b));
    default: return tn_index(b, first_value(body, s), count_of(body, s.b));
    }
}

static void run_witness(Body *body, Step s, tn_place to) {
    static void (*const witnesses[])(tn_builder *, tn_place,
                                     tn_place) = {tn_copy, tn_take, tn_assign_copy, tn_assign_take};
    tn_builder *b = body->b;
    if (s.c & 4) return tn_destroy(b, to);
    witnesses[s.c % 4](b, to,
                       s.d & 1 ? PICK(body->places, s.b) : tn_local(b, tn_place_type(b, to), NULL));
}

static tn_value access_place(Body *body, Step s, int form) {
    tn_builder *b = body->b;
    tn_place place = first_place(body, s), other = PICK(body->places, s.b);
    tn_value x = value_of(body, tn_place_type(b, place), s.b), exchanged;
    switch (form) {
    case 0: return tn_load(b, place);
    case 1: return tn_address(b, place);
    case 2: return tn_load_tag(b, place);
    case 3: return tn_atomic_load(b, place, s.c % 6);
    case 4: return tn_atomic_update(b, s.d % 10, place, x, s.c % 6);
    case 5:
        return tn_atomic_compare_exchange(b, place, x, value_like(body, x, s.e), s.c % 6, s.d % 6,
                                          &exchanged);
    case 6: return tn_va_arg(b, place, PICK(body->f->types, s.c));
    case 7: tn_va_start(b, place); break;
    case 8: tn_set_tag(b, place, s.c % MOST_PARTS); break;
    case 9:
        (s.d & 1 ? tn_memory_copy : tn_memory_move)(b, place, other, count_of(body, s.c));
        break;
    case 10: tn_memory_fill(b, place, x, count_of(body, s.c)); break;
    case 11: tn_atomic_store(b, place, x, s.c % 6); break;
    case 12: run_witness(body, s, place); break;
    default: tn_store(b, place, x);
    }
    return (tn_value){0};
}

/* ---- Control ---- */

static void make_switch(Body *body, Step s) {
    tn_value x = first_value(body, s);
    tn_type type = tn_value_type(body->b, x);
    tn_case cases[MOST_PARTS] = {0};
    uint64_t next = (uint64_t)edge_number(s.b);
    for (int i = 0; i < s.e % MOST_PARTS; i++, next += 1 + s.d % 4) {
        cases[i].first = tn_int_value(body->b, type, (int64_t)next);
        if (s.d & 4) cases[i].last = tn_int_value(body->b, type, (int64_t)(next += s.d >> 3));
        cases[i].target = PICK(body->blocks, s.c + i);
    }
    tn_switch(body->b, x, cases, s.e % MOST_PARTS, PICK(body->blocks, s.c / 16));
}

/* A jump to a new block that takes the newest values as its parameters. */
static void pass_values(Body *body, Step s) {
    tn_builder *b = body->b;
    tn_value values[2] = {PICK(body->values, s.a), PICK(body->values, s.b)};
    tn_block block =
        tn_block_new_with(b, TN_TYPES(tn_value_type(b, values[0]), tn_value_type(b, values[1])));
    tn_jump_with(b, block, values, 2);
    tn_position(b, block);
    for (uint32_t i = 0; i < 2; i++) KEEP(body->values, tn_block_param(b, block, i));
    tn_block next = tn_block_new(b), again = tn_block_new(b);
    tn_branch(b, condition(body, s.c), again, next);
    tn_position(b, again);
    tn_jump_with(b, block,
                 TN_VALUES(value_like(body, values[0], s.d), value_like(body, values[1], s.e)));
    tn_position(b, next);
}

static void leave(Body *body, uint8_t choice) {
    tn_return(body->b, value_of(body, tn_child_type(body->f->cx, body->signature), choice));
}

static void jump_through_address(Body *body, Step s) {
    tn_const address = tn_block_address(body->b, PICK(body->blocks, s.b));
    if (address.owner) KEEP(body->f->constants, address);
    tn_block targets[] = {PICK(body->blocks, s.c), PICK(body->blocks, s.c / 4),
                          PICK(body->blocks, s.c / 16)};
    tn_jump_indirect(body->b, s.a & 128 ? first_value(body, s) : tn_const_value(body->b, address),
                     targets, s.e % 4);
}

/* Promises, jumps through addresses, and the rarer calls on places and pointers. */
static void refine(Body *body, Step s) {
    tn_builder *b = body->b;
    Fuzzer *f = body->f;
    tn_value x = first_value(body, s);
    tn_type type = tn_value_type(b, x);
    tn_place place = first_place(body, s);
    tn_alias_class in = s.c & 128 ? (tn_alias_class){0} : PICK(f->alias_classes, s.c);
    if (s.b & 1) in = tn_alias_class_new(f->m, in);
    if (s.b & 1) KEEP(f->alias_classes, in);
    switch (s.d % 8) {
    case 0: return jump_through_address(body, s);
    case 1: return tn_assume(b, condition(body, s.b));
    case 2:
        return tn_assume_range(b, x, tn_int_value(b, type, edge_number(s.b)),
                               tn_int_value(b, type, edge_number(s.c)));
    case 3: return KEEP(body->values, tn_load_in_class(b, place, in));
    case 4: return tn_store_in_class(b, place, value_of(body, tn_place_type(b, place), s.b), in);
    case 5: return KEEP(body->places, tn_volatile(b, place));
    case 6: return KEEP(body->values, tn_pointer_difference(b, x, value_like(body, x, s.b)));
    default:
        KEEP(body->values, tn_stack_allocate_aligned(b, type, count_of(body, s.b), 1U << s.c % 13));
    }
}

static void direct_flow(Body *body, Step s, int form) {
    tn_builder *b = body->b;
    tn_block target = PICK(body->blocks, s.b);
    switch (form) {
    case 0: return tn_jump(b, target);
    case 1:
        return tn_branch_hinted(b, condition(body, s.a), target, PICK(body->blocks, s.c), s.d % 3);
    case 2: return make_switch(body, s);
    case 3: return pass_values(body, s);
    case 4: return leave(body, s.a);
    case 5: return s.a & 1 ? tn_panic(b, "panic") : s.a & 2 ? tn_trap(b) : tn_unreachable(b);
    case 6:
        if (s.b < 128) return tn_check(b, condition(body, s.a), "check");
        return tn_check_with(b, condition(body, s.a), "check", "{} and {}",
                             TN_VALUES(first_value(body, s), PICK(body->values, s.c)));
    case 7: return tn_position(b, target);
    case 8:
        if (s.a % 8 == 7) return tn_scope_begin_inlined(b, "inlined", (tn_location){.line = s.b});
        return s.a & 1 ? tn_scope_begin(b) : tn_scope_end(b);
    case 9:
        return s.b & 1 ? tn_name_param(b, s.a % 4, "p")
                       : tn_name_value(b, PICK(body->values, s.a), "v");
    case 10:
        return s.b & 1 ? tn_atomic_fence(b, s.a % 6) : tn_stack_restore(b, PICK(body->values, s.a));
    case 11: return s.b & 1 ? tn_print_line(b, first_value(body, s)) : tn_set_fast_math(b, s.a & 1);
    default:
        if (s.d >= 32) return refine(body, s);
        return tn_set_location(b, (tn_location){s.c & 1 ? body->f->file : 0, s.a, s.b});
    }
}

/* ---- Whole functions ---- */

static void run_step(Body *body, Step s) {
    enum { VALUES = 29, PLACES = VALUES + 8, ACCESSES = PLACES + 14, FORMS = ACCESSES + 13 };
    int form = (s.call - MODULE_CALLS) % FORMS;
    if (tn_is_terminated(body->b)) tn_position(body->b, PICK(body->blocks, s.e));
    if (s.call >= MACHINE_CALLS) return machine_step(body, s, s.call - MACHINE_CALLS);
    if (s.call >= EXCEPTION_CALLS) return exception_step(body, s, s.call - EXCEPTION_CALLS);
    tn_value value = {0};
    tn_place place = {0};
    if (form < VALUES)
        value = compute(body, s, form);
    else if (form < PLACES)
        place = derive_place(body, s, form - VALUES);
    else if (form < ACCESSES)
        value = access_place(body, s, form - PLACES);
    else
        direct_flow(body, s, form - ACCESSES);
    if (value.owner) KEEP(body->values, value);
    if (place.owner) KEEP(body->places, place);
}

static void begin(Body *body, tn_func function) {
    Fuzzer *f = body->f;
    tn_builder *b = body->b = tn_begin(f->m, function);
    body->signature = tn_symbol_type(f->m, function.symbol);
    for (uint32_t i = 0; i < tn_param_count(f->cx, body->signature); i++)
        KEEP(body->values, tn_param(b, i));
    for (int i = 0; i < 4; i++) KEEP(body->blocks, tn_block_new(b));
    KEEP(body->places, tn_local(b, PICK(f->types, 0), NULL));
}

static void trap_in_open_blocks(Body *body, const tn_block *blocks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tn_position(body->b, blocks[i]);
        if (!tn_is_terminated(body->b)) tn_trap(body->b);
    }
}

static bool finish(Body *body) {
    if (!tn_is_terminated(body->b)) leave(body, 0);
    trap_in_open_blocks(body, body->blocks.items, body->blocks.count);
    trap_in_open_blocks(body, body->handlers.items, body->handlers.count);
    return tn_end(body->b);
}

void define_function(Fuzzer *f, tn_func function, const Step *steps, size_t count) {
    bool is_struck[MOST_STEPS] = {0};
    if (count > MOST_STEPS) count = MOST_STEPS;
    for (size_t next = 0; next < count;) {
        Body body = {.f = f};
        begin(&body, function);
        if (take_error(f->cx)) return tn_drop(f->m, function);
        for (next = 0; next < count; next++) {
            if (!is_struck[next]) run_step(&body, steps[next]);
            if (take_error(f->cx)) break;
        }
        if (next == count && finish(&body) && !take_error(f->cx)) return;
        take_error(f->cx);
        tn_drop(f->m, function);
        if (next < count) is_struck[next] = true;
    }
}
