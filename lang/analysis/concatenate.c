/* `++` and `**`, on arrays, tuples, and pointers and slices whose lengths are known now. */
#include "lang/analysis/forms.h"

/* An operand, as an array or a tuple. */
typedef struct Run {
    Value items;
    uint64_t length;
    bool is_behind_pointer;
} Run;

static Run run_of(Sema *s, Value operand, const Node *node) {
    Type *type = operand.type;
    Run run = {operand, .is_behind_pointer = type->kind == TYPE_POINTER};
    Value length = length_of(s, operand);
    if (!length.type) fail_at(s, node->at, "expected indexable; found '%s'", type_text(s, type));
    if (!is_constant(length))
        fail_at(
            s, node->at,
            "unable to resolve comptime value: slice being concatenated must be comptime-known");
    run.length = (uint64_t)integer_bits(length);
    if (type_is_pointer(type, POINTER_SLICE)) {
        Type *array = make_array_type(s, type->child, run.length, type->sentinel);
        run.items = value_reference(array, operand.slice->pointer, type->access);
    } else if (run.is_behind_pointer && operand.kind != VALUE_UNDEFINED) {
        run.items = dereference(s, operand);
    } else if (run.is_behind_pointer) {
        run.items = value_undefined(type->child);
    }
    run.items = run.length || !is_location(run.items) ? load(s, run.items)
                                                      : value_items(run.items.type, NULL);
    return run;
}

static uint64_t checked_length(Sema *s, uint128 length) {
    if (length > LIMIT_CONSTANT_ITEMS)
        fail(s, "an array that is built at compile time is limited to %d elements",
             LIMIT_CONSTANT_ITEMS);
    return (uint64_t)length;
}

static Value run_item(Sema *s, const Run *run, uint64_t index) {
    return load(s, element_within(s, run->items, value_integer(s->types.usize, (int64_t)index)));
}

/* False if an element is not a known byte. */
static bool copy_bytes(Sema *s, const Run *run, char *bytes) {
    if (run->items.kind == VALUE_BYTES) {
        memcpy(bytes, run->items.bytes, run->length);
        return true;
    }
    if (!is_constant(run->items)) return false;
    for (uint64_t i = 0; i < run->length; i++) {
        Value item = coerce(s, value_item(s, run->items, i), s->types.u8);
        if (item.kind != VALUE_INTEGER) return false;
        bytes[i] = (char)item.integer;
    }
    return true;
}

/* The runs one after another, `repeats` times over, as an array of `type`, or as a tuple if that is
 * NULL. */
static Value join_runs(Sema *s, Type *type, const Run *runs, int count, uint64_t repeats) {
    uint64_t period = runs[0].length + (count > 1 ? runs[1].length : 0);
    uint64_t length = checked_length(s, (uint128)period * repeats);
    if (type && type->child == s->types.u8 && length > 0) {
        char *bytes = arena_allocate_aligned(&s->syntax.arena, length, 1);
        if (copy_bytes(s, &runs[0], bytes) &&
            (count == 1 || copy_bytes(s, &runs[1], bytes + runs[0].length))) {
            for (uint64_t i = period; i < length; i++) bytes[i] = bytes[i - period];
            return (Value){.type = type, .kind = VALUE_BYTES, .bytes = bytes};
        }
    }
    Value *items = SCRATCH_ARRAY(s, Value, length);
    for (uint64_t i = 0; i < length; i++) {
        bool is_first = i < runs[0].length;
        items[i] = i >= period ? items[i - period]
                               : run_item(s, &runs[!is_first], is_first ? i : i - runs[0].length);
        if (type) items[i] = coerce(s, items[i], type->child);
    }
    return type ? aggregate_of(s, type, items, length) : tuple_of(s, items, (uint32_t)length);
}

static Type *concatenated_type(Sema *s, const Run *runs) {
    Type *a = runs[0].items.type, *b = runs[1].items.type;
    if (a->kind == TYPE_STRUCT && b->kind == TYPE_STRUCT) return NULL;
    if (a->kind == TYPE_STRUCT) a = b;
    if (b->kind == TYPE_STRUCT) b = a;
    Value elements[] = {{.type = a->child, .kind = VALUE_RUNTIME},
                        {.type = b->child, .kind = VALUE_RUNTIME}};
    Type *element = peer_type(s, elements, COUNT_OF(elements));
    Value sentinels[2];
    const Value *first =
        a->sentinel ? (sentinels[0] = coerce(s, *a->sentinel, element), &sentinels[0]) : NULL;
    const Value *second =
        b->sentinel ? (sentinels[1] = coerce(s, *b->sentinel, element), &sentinels[1]) : NULL;
    const Value *sentinel = !first                                       ? second
                            : !second || same_sentinel(s, first, second) ? first
                                                                         : NULL;
    return make_array_type(s, element, checked_length(s, (uint128)runs[0].length + runs[1].length),
                           sentinel);
}

Value analyze_concatenation(Sema *s, const Binary *node) {
    Run runs[2];
    runs[0] = run_of(s, analyze(s, node->left, NULL), node->left);
    runs[1] = run_of(s, analyze(s, node->right, NULL), node->right);
    Value joined = join_runs(s, concatenated_type(s, runs), runs, 2, 1);
    return runs[0].is_behind_pointer || runs[1].is_behind_pointer ? address_of(s, joined) : joined;
}

static Value repeat_one(Sema *s, Type *type, Value item) {
    if (is_constant(item)) return value_repeated(s, type, item);
    Value array = emit_temporary(s, type),
          length = integer_from_u64(s, s->types.usize, type->length);
    tn_place first = element_within(s, array, value_integer(length.type, 0)).place;
    tn_memory_fill(builder(s), first, item.runtime, emit(s, length));
    if (type->sentinel) store(s, element_within(s, array, length), *type->sentinel);
    return load(s, array);
}

/* A tuple that is to become an array does so before it is repeated, which keeps it small. */
static Run analyze_repeated(Sema *s, const Node *node, Type *want) {
    want = result_payload(want);
    bool is_list = node->kind == NODE_LIST_LITERAL && !AS(const Literal, node)->type;
    Type *type =
        is_list && want && type_is_sequence(want)
            ? make_array_type(s, want->child, AS(const Literal, node)->items.count, want->sentinel)
            : NULL;
    return run_of(s, analyze(s, node, type), node);
}

Value analyze_repetition(Sema *s, const Binary *node, Type *want) {
    Run run = analyze_repeated(s, node->left, want);
    uint64_t repeats = evaluate_unsigned(s, node->right, s->types.usize), length;
    if (__builtin_mul_overflow(run.length, repeats, &length))
        fail(s, "operation results in overflow");
    Type *own = run.items.type;
    Type *type =
        own->kind == TYPE_STRUCT ? NULL : make_array_type(s, own->child, length, own->sentinel);
    bool is_uniform = type && length > 0 && (run.length == 1 || run.items.kind == VALUE_REPEATED);
    Value joined = is_uniform ? repeat_one(s, type, run_item(s, &run, 0))
                              : join_runs(s, type, &run, 1, repeats);
    return run.is_behind_pointer ? address_of(s, joined) : joined;
}
