/* `++` and `**`, on arrays, tuples, and pointers and slices whose lengths are known now. */
#include "lang/analysis/forms.h"

enum { MOST_JOINED_ONE_BY_ONE = 16 };

/* An operand, as an array or a tuple. */
typedef struct Run {
    Value items;
    uint64_t length;
    bool is_behind_pointer;
    const Value *sentinel;
} Run;

/* Growing a text a piece at a time would make types of every length, so this takes the type that
 * the array has already, whatever its sentinel, if the slice is all of it. */
static Value sliced_array(Sema *s, Value slice) {
    const Type *type = slice.type;
    const Pointer *first = slice.slice->pointer;
    const Pointer *whole =
        first->kind == POINTER_TO_ELEMENT && first->index == 0 ? first->parent : first;
    Type *array = whole->type;
    if (whole->kind == POINTER_TO_CELL && array->kind == TYPE_ARRAY &&
        array->child == type->child && array->length == slice.slice->length)
        return value_reference(array, whole, type->access);
    return value_reference(make_array_type(s, type->child, slice.slice->length, type->sentinel),
                           first, type->access);
}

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
        run.items = sliced_array(s, operand);
    } else if (run.is_behind_pointer && operand.kind != VALUE_UNDEFINED) {
        run.items = dereference(s, operand);
    } else if (run.is_behind_pointer) {
        run.items = value_undefined(type->child);
    }
    run.items = run.length || !is_location(run.items) ? load(s, run.items)
                                                      : value_items(run.items.type, NULL);
    run.sentinel = (type_is_pointer(type, POINTER_SLICE) ? type : run.items.type)->sentinel;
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

/* Where the room from `start` on ends, if it has `size` bytes; otherwise zero. */
static uintptr_t take_room(Sema *s, uintptr_t start, size_t size) {
    bool is_latest = s->latest_room.start == start;
    uintptr_t limit = is_latest ? s->latest_room.limit : map_get(&s->spare_room, start);
    if (limit < start + size) return 0;
    if (is_latest)
        s->latest_room = (Room){0};
    else
        map_set(&s->syntax.heap, &s->spare_room, start, start);
    return limit;
}

/* The latest is mostly the next to be taken, so it stays out of the map. */
static void offer_room(Sema *s, Room room) {
    if (s->latest_room.start)
        map_set(&s->syntax.heap, &s->spare_room, s->latest_room.start, s->latest_room.limit);
    s->latest_room = room;
}

/* Gives room for `size` bytes that begins with a copy of the `kept` at `start`.
 *
 * A text or a table is often built by appending to it again and again. So a long one is given spare
 * room, which the first result to be made from it takes over with no copy: the two then share the
 * bytes that they have in common. */
static void *extended(Sema *s, const void *start, size_t kept, size_t size) {
    enum { LEAST_WORTH_SPARE_ROOM = 256 };
    char *room = (char *)start;
    uintptr_t limit = kept ? take_room(s, (uintptr_t)room + kept, size - kept) : 0;
    if (!limit) {
        size_t capacity = kept < LEAST_WORTH_SPARE_ROOM ? size : size + size / 2;
        room = arena_allocate(&s->syntax.arena, capacity);
        limit = (uintptr_t)room + capacity;
        if (kept) memcpy(room, start, kept);
    }
    if (limit > (uintptr_t)room + size) offer_room(s, (Room){(uintptr_t)room + size, limit});
    return room;
}

/* A run, or two one after the other, repeated until there are `length` elements. */
typedef struct Joining {
    Run first, second;
    uint64_t length;
} Joining;

static uint64_t period_of(const Joining *joining) {
    return joining->first.length + joining->second.length;
}

/* False if an element is not a known byte. */
static bool join_bytes(Sema *s, Type *type, const Joining *joining, Value *joined) {
    const Run *first = &joining->first, *second = &joining->second;
    uint64_t kept = first->items.kind == VALUE_BYTES ? first->length : 0;
    char *bytes = extended(s, first->items.bytes, kept, joining->length);
    if ((!kept && !copy_bytes(s, first, bytes)) ||
        (second->length && !copy_bytes(s, second, bytes + first->length)))
        return false;
    for (uint64_t period = period_of(joining), i = period; i < joining->length; i++)
        bytes[i] = bytes[i - period];
    *joined = (Value){.type = type, .kind = VALUE_BYTES, .bytes = bytes};
    return true;
}

/* Fills in the items from `from` on, as elements of `type` unless that is NULL. */
static void join_items(Sema *s, Type *type, const Joining *joining, Value *items, uint64_t from) {
    uint64_t period = period_of(joining), split = joining->first.length;
    for (uint64_t i = from; i < joining->length; i++) {
        items[i] = i >= period ? items[i - period]
                   : i < split ? run_item(s, &joining->first, i)
                               : run_item(s, &joining->second, i - split);
        if (type) items[i] = coerce(s, items[i], type->child);
    }
}

static Value join_constants(Sema *s, Type *type, const Joining *joining) {
    Value first = joining->first.items;
    bool is_kept = first.kind == VALUE_ITEMS && first.type->child == type->child;
    uint64_t kept = is_kept ? joining->first.length : 0;
    Value *items = extended(s, first.items, kept * sizeof(Value), joining->length * sizeof(Value));
    join_items(s, type, joining, items, kept);
    return value_items(type, items);
}

/* The value of an array in run-time memory, once it has its sentinel. */
static Value terminated(Sema *s, Value array) {
    const Type *type = array.type;
    if (type->sentinel)
        store(s, element_within(s, array, integer_from_u64(s, s->types.usize, type->length)),
              *type->sentinel);
    return load(s, array);
}

static void copy_elements(Sema *s, Value array, uint64_t start, Value source, uint64_t count) {
    Type *usize = s->types.usize;
    if (count == 0) return;
    tn_place to = element_within(s, array, integer_from_u64(s, usize, start)).place;
    tn_place from = emit_place(s, element_within(s, locate(s, source), value_integer(usize, 0)));
    tn_memory_copy(builder(s), to, from, emit(s, integer_from_u64(s, usize, count)));
}

static bool can_be_copied(const Run *run, const Type *type) {
    return run->length == 0 ||
           (run->items.type->kind == TYPE_ARRAY && run->items.type->child == type->child);
}

/* At run time, with code that does not grow with the length. */
static Value join_in_memory(Sema *s, Type *type, const Joining *joining) {
    Value array = emit_temporary(s, type);
    copy_elements(s, array, 0, joining->first.items, joining->first.length);
    copy_elements(s, array, joining->first.length, joining->second.items, joining->second.length);
    for (uint64_t done = period_of(joining); done < joining->length; done *= 2)
        copy_elements(s, array, done, array, min_u64(done, joining->length - done));
    return terminated(s, array);
}

/* An array of `type`, or a tuple if that is NULL. */
static Value join_runs(Sema *s, Type *type, const Joining *joining) {
    uint64_t length = checked_length(s, joining->length);
    if (type && length && is_constant(joining->first.items) && is_constant(joining->second.items)) {
        Value text;
        if (type->child == s->types.u8 && join_bytes(s, type, joining, &text)) return text;
        return join_constants(s, type, joining);
    }
    if (type && length > MOST_JOINED_ONE_BY_ONE && can_be_copied(&joining->first, type) &&
        can_be_copied(&joining->second, type))
        return join_in_memory(s, type, joining);
    Value *items = SCRATCH_ARRAY(s, Value, length);
    join_items(s, type, joining, items, 0);
    return type ? aggregate_of(s, type, items, length) : tuple_of(s, items, (uint32_t)length);
}

/* The sentinel that the operands have, unless they have two that differ. */
static const Value *joined_sentinel(Sema *s, const Run *a, const Run *b, Type *element,
                                    Value *storage) {
    if (!a->sentinel && !b->sentinel) return NULL;
    *storage = coerce(s, *(a->sentinel ? a : b)->sentinel, element);
    if (!a->sentinel || !b->sentinel) return storage;
    return value_same(s, *storage, coerce(s, *b->sentinel, element)) ? storage : NULL;
}

/* NULL for two tuples. */
static Type *concatenated_type(Sema *s, const Run *left, const Run *right, uint64_t length) {
    Type *a = left->items.type, *b = right->items.type;
    if (a->kind == TYPE_STRUCT && b->kind == TYPE_STRUCT) return NULL;
    if (a->kind == TYPE_STRUCT) a = b;
    if (b->kind == TYPE_STRUCT) b = a;
    Value elements[] = {value_stub(a->child), value_stub(b->child)}, sentinel;
    Type *element = peer_type(s, elements, COUNT_OF(elements));
    return make_array_type(s, element, length, joined_sentinel(s, left, right, element, &sentinel));
}

/* A constant that is wanted as a plain slice becomes one at once, which spares a pointer's type. */
static Value joined_address(Sema *s, Value joined, Type *want) {
    if (!want || want->kind != TYPE_POINTER || !is_constant(joined) ||
        joined.type->kind != TYPE_ARRAY ||
        want != make_pointer_type(s, POINTER_SLICE, joined.type->child, (Access){.is_const = true},
                                  NULL))
        return address_of(s, joined);
    Value place = locate(s, joined);
    if (place.kind != VALUE_REFERENCE) return address_of(s, place);
    return slice_of(s, want, value_pointer(many_pointer_type(s, want), place.pointer),
                    length_of(s, joined));
}

Value analyze_concatenation(Sema *s, const Binary *node, Type *want) {
    Run left = run_of(s, analyze(s, node->left, NULL), node->left);
    Run right = run_of(s, analyze(s, node->right, NULL), node->right);
    uint64_t length = checked_length(s, (uint128)left.length + right.length);
    Type *type = concatenated_type(s, &left, &right, length);
    Value joined = join_runs(s, type, &(Joining){left, right, length});
    return left.is_behind_pointer || right.is_behind_pointer ? joined_address(s, joined, want)
                                                             : joined;
}

static Value repeat_one(Sema *s, Type *type, Value item) {
    if (is_constant(item)) return value_repeated(s, type, item);
    Value array = emit_temporary(s, type),
          length = integer_from_u64(s, s->types.usize, type->length);
    tn_place first = element_within(s, array, value_integer(length.type, 0)).place;
    tn_memory_fill(builder(s), first, item.runtime, emit(s, length));
    return terminated(s, array);
}

/* A tuple that is to become an array does so before it is repeated, which keeps it small. */
static Run analyze_repeated(Sema *s, const Node *node, Type *want) {
    want = result_payload(want);
    Type *type =
        is_untyped_list(node) && want && type_is_sequence(want)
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
        own->kind == TYPE_STRUCT ? NULL : make_array_type(s, own->child, length, run.sentinel);
    bool is_uniform = type && length > 0 && (run.length == 1 || run.items.kind == VALUE_REPEATED);
    Value joined = is_uniform ? repeat_one(s, type, run_item(s, &run, 0))
                              : join_runs(s, type, &(Joining){run, .length = length});
    return run.is_behind_pointer ? address_of(s, joined) : joined;
}
