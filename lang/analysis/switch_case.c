/* The items of a switch: their values, and whether they cover the operand's type just once. */
#include "lang/analysis/switch.h"
#include "lang/generic/generic.h"

#include <stdlib.h>

enum { MOST_MISSING_NOTES = 10 };

Type *switch_item_type(Sema *s, Type *operand) {
    switch (operand->kind) {
    case TYPE_UNION:
        if (!operand->record->is_tagged) fail(s, "switch on union with no attached enum");
        return record_tag(s, operand);
    case TYPE_POINTER:
        if (operand->pointer_size == POINTER_SLICE) break;
        return operand;
    case TYPE_TYPE:
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_INT:
    case TYPE_COMPTIME_INT:
    case TYPE_ENUM:
    case TYPE_ENUM_LITERAL:
    case TYPE_ERROR_SET:
    case TYPE_FUNCTION: return operand;
    default: break;
    }
    fail(s, "switch on type '%s'", type_text(s, operand));
}

static bool is_counted(const Type *type) {
    return type_is_integer(type) || type->kind == TYPE_BOOL || type->kind == TYPE_ENUM ||
           type->kind == TYPE_ERROR_SET;
}

Case evaluate_case(Sema *s, const Node *item, Type *type) {
    Position at = s->at;
    s->at = item->at;
    bool is_range = item->kind == NODE_RANGE;
    if (is_range && !type_is_integer(type))
        fail(s, "ranges not allowed when switching on type '%s'", type_text(s, type));
    Case result = {.at = item->at};
    result.first =
        require_defined(s, evaluate(s, is_range ? AS(const Binary, item)->left : item, type));
    result.last = is_range ? require_defined(s, evaluate(s, AS(const Binary, item)->right, type))
                           : result.first;
    if (is_range && integer_compare(result.first, result.last) > 0)
        fail(s, "range start value is greater than the end value");
    s->at = at;
    return result;
}

bool case_holds(Sema *s, const Case *item, Value value) {
    if (s->dyn) check_comparable(s, item->first, value);
    if (!is_counted(value.type)) return value_same(s, item->first, value);
    return integer_compare(item->first, value) <= 0 && integer_compare(value, item->last) <= 0;
}

Value successor(Sema *s, Value value) {
    Type *unbounded = s->types.comptime_int;
    return value_retyped(fold_arithmetic(s, OPERATOR_ADD, value_retyped(value, unbounded),
                                         value_integer(unbounded, 1)),
                         value.type);
}

/* ---- Repeats ---- */

static _Noreturn void fail_for_repeat(Sema *s, const Case *a, const Case *b) {
    report_error(&s->syntax, a->at > b->at ? a->at : b->at, "duplicate switch value");
    report_note(&s->syntax, a->at > b->at ? b->at : a->at, "previous value here");
    fail_reported(s);
}

static int compare_cases(const void *a, const void *b) {
    return integer_compare(((const Case *)a)->first, ((const Case *)b)->first);
}

static bool is_ascending(const Case *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (integer_compare(items[i - 1].last, items[i].first) >= 0) return false;
    return true;
}

static void sort_cases(Sema *s, Cases *cases) {
    cases->sorted = cases->items;
    if (is_ascending(cases->items, cases->count)) return;
    Case *sorted = cases->sorted =
        arena_copy(&s->scratch, cases->items, cases->count * sizeof(Case));
    qsort(sorted, cases->count, sizeof(Case), compare_cases);
    for (uint32_t i = 1; i < cases->count; i++)
        if (!is_ascending(sorted + i - 1, 2)) fail_for_repeat(s, &sorted[i - 1], &sorted[i]);
}

typedef struct HashedCase {
    uint64_t hash;
    const Case *item;
} HashedCase;

static int compare_hashes(const void *a, const void *b) {
    uint64_t x = ((const HashedCase *)a)->hash, y = ((const HashedCase *)b)->hash;
    return (x > y) - (x < y);
}

/* Types, pointers and the like have no order, but equal ones have equal hashes. */
static void check_uncounted_repeats(Sema *s, const Cases *cases) {
    if (cases->count < 2) return;
    HashedCase *hashed = SCRATCH_ARRAY(s, HashedCase, cases->count);
    for (uint32_t i = 0; i < cases->count; i++)
        hashed[i] = (HashedCase){value_hash(s, cases->items[i].first), &cases->items[i]};
    qsort(hashed, cases->count, sizeof *hashed, compare_hashes);
    for (uint32_t i = 0; i < cases->count; i++)
        for (uint32_t j = i + 1; j < cases->count && hashed[j].hash == hashed[i].hash; j++)
            if (value_same(s, hashed[i].item->first, hashed[j].item->first))
                fail_for_repeat(s, hashed[i].item, hashed[j].item);
}

/* ---- Coverage ---- */

static const Case *find_case(const Cases *cases, Value value) {
    for (uint32_t low = 0, high = cases->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const Case *item = &cases->sorted[middle];
        if (integer_compare(value, item->first) < 0)
            high = middle;
        else if (integer_compare(value, item->last) > 0)
            low = middle + 1;
        else
            return item;
    }
    return NULL;
}

static bool next_unhandled_integer(Sema *s, const Cases *cases, Value *cursor, Value *value) {
    Type *type = cases->type;
    if (!cursor->type) *cursor = integer_minimum(s, type);
    for (const Case *item; (item = find_case(cases, *cursor));) *cursor = successor(s, item->last);
    if (!integer_fits(*cursor, type)) return false;
    *value = *cursor;
    *cursor = successor(s, *cursor);
    return true;
}

/* Value `index` of a bool, an enum or an error set; false past the last. */
static bool listed_value(Sema *s, Type *type, uint32_t index, Value *value) {
    if (type->kind == TYPE_ENUM) {
        if (index >= type->record->field_count) return false;
        *value = enum_value(s, type, index);
    } else if (type->kind == TYPE_ERROR_SET) {
        if (index >= type->errors->count) return false;
        *value = value_integer(type, type->errors->codes[index]);
    } else {
        if (index >= 2) return false;
        *value = value_integer(type, index);
    }
    return true;
}

bool next_unhandled(Sema *s, const Cases *cases, Value *cursor, Value *value) {
    if (cases->type->kind == TYPE_INT) return next_unhandled_integer(s, cases, cursor, value);
    while (listed_value(s, cases->type, (uint32_t)cursor->integer++, value))
        if (!find_case(cases, *value)) return true;
    return false;
}

static _Noreturn void fail_for_gaps(Sema *s, const Cases *cases) {
    report_error(&s->syntax, s->at, "switch must handle all possibilities");
    Value cursor = {0}, missing;
    Type *type = cases->type;
    for (int i = 0; i < MOST_MISSING_NOTES && next_unhandled(s, cases, &cursor, &missing); i++) {
        if (type->kind == TYPE_ENUM)
            report_note(&s->syntax, s->at, "unhandled enumeration value: '%s'",
                        text_of(s, type->record->fields[enum_index(s, missing)].name));
        else if (type->kind == TYPE_ERROR_SET)
            report_note(&s->syntax, s->at, "unhandled error value: '%s'", value_name(s, missing));
    }
    fail_reported(s);
}

static bool has_listed_values(Sema *s, Type *type) {
    if (type->kind == TYPE_ERROR_SET) return !error_set_resolve(s, type)->is_any;
    return is_counted(type) && type->kind != TYPE_COMPTIME_INT;
}

/* Generic code cannot know which errors are left, so it may pass on whatever there is. */
static bool may_stand_for_nothing(const Cases *cases) {
    const Node *body = cases->otherwise->body;
    if (cases->count == 0) return true;
    return cases->type->kind == TYPE_ERROR_SET &&
           (cases->type->errors->is_inferred || body->kind == NODE_RETURN ||
            body->kind == NODE_UNREACHABLE);
}

static void check_coverage(Sema *s, Cases *cases) {
    Type *type = cases->type;
    bool is_open_enum = type->kind == TYPE_ENUM && type->record->is_non_exhaustive;
    if (cases->unnamed && !is_open_enum)
        fail(s, "'_' prong only allowed when switching on non-exhaustive enums");
    if (!has_listed_values(s, type)) {
        if (cases->otherwise || (type->kind == TYPE_VOID && cases->count)) return;
        fail(s, "else prong required when switching on type '%s'", type_text(s, type));
    }
    Value missing;
    bool has_gaps = next_unhandled(s, cases, &(Value){0}, &missing);
    if (has_gaps && !cases->otherwise) fail_for_gaps(s, cases);
    if (is_open_enum && !cases->otherwise && !cases->unnamed && !cases->is_of_union)
        fail(s, "switch on non-exhaustive enum must include 'else' or '_' prong or both");
    if (has_gaps || !cases->otherwise || (is_open_enum && !cases->unnamed)) return;
    if (!may_stand_for_nothing(cases))
        fail_at(s, cases->otherwise->at, "unreachable else prong; all cases already handled");
    cases->otherwise = NULL;
}

Cases evaluate_cases(Sema *s, const Switch *node, Type *operand) {
    Cases cases = {.type = switch_item_type(s, operand),
                   .is_of_union = operand->kind == TYPE_UNION};
    size_t count = 0;
    for (uint32_t i = 0; i < node->count; i++) count += node->prongs[i].items.count;
    cases.items = SCRATCH_ARRAY(s, Case, count);
    for (uint32_t i = 0; i < node->count; i++) {
        const Prong *prong = &node->prongs[i];
        if (prong->is_else) cases.otherwise = prong;
        if (prong->takes_unnamed) cases.unnamed = prong;
        for (uint32_t j = 0; j < prong->items.count; j++)
            cases.items[cases.count++] = evaluate_case(s, prong->items.items[j], cases.type);
    }
    if (is_counted(cases.type))
        sort_cases(s, &cases);
    else
        check_uncounted_repeats(s, &cases);
    check_coverage(s, &cases);
    const Prong *rest = cases.otherwise;
    if (rest && rest->is_inline && !has_listed_values(s, cases.type) && !s->now.comptime &&
        !type_is_comptime_only(s, cases.type))
        fail_at(s, rest->at, "cannot enumerate values of type '%s' for 'inline else'",
                type_text(s, cases.type));
    return cases;
}
